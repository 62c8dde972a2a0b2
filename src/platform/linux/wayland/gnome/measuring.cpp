#include "platform/linux/wayland/gnome/measuring.hpp"

#include <algorithm>
#include <cmath>

#include "imaging/picture.hpp"
#include "platform/linux/wayland/gnome/session.hpp"
#include "platform/linux/wayland/pixels.hpp"
#include "platform/platform.hpp"

namespace deskhand::wayland::gnome {
namespace {

/// Returns the box around the opaque pixels, relative to the buffer. A shadow is never opaque.
Rect opaque_part(const WindowFrame& frame) {
  const auto is_opaque = [](Pixel pixel) { return pixel >> 24U == 0xFFU; };
  Rect box;
  for (int y = 0; y < frame.image.height; ++y) {
    const std::span row(frame.image.row(y), static_cast<std::size_t>(frame.image.width));
    const auto left = std::ranges::find_if(row, is_opaque);
    const auto right = std::find_if(row.rbegin(), row.rend(), is_opaque).base();
    box = enclosure(box,
                    {static_cast<int>(left - row.begin()), y, static_cast<int>(right - left), 1});
  }
  const auto units = [&](int pixels) {
    return static_cast<int>(std::lround(1.0 * pixels * frame.size.width / frame.image.width));
  };
  return {units(box.x), units(box.y), units(box.width), units(box.height)};
}

/// Sends the pointer to two points of the window, and reads where it arrives on the desktop.
Point find_corner_with_pointer(Compositor& compositor, const Rect& size, Deadline deadline) {
  constexpr int step = 8;
  const std::shared_ptr<FileLock> lock = compositor.lock_input(deadline);
  const Rect desktop = compositor.desktop(deadline);
  Session session(compositor, Session::Use::Input, deadline);
  const Session::Stream& window = session.record_focused_window(deadline);
  Session::Stream& area = session.record_area(desktop, deadline);
  session.start(deadline);
  const std::unique_ptr<VideoStream> video = session.play(area, deadline);
  const double units_per_pixel = 1.0 * desktop.width / video->frame(deadline).width;
  const std::optional<Point> start = video->pointer(std::nullopt, deadline.within(Duration{0}));
  std::optional<Point> seen = start;
  std::vector<Point> corners;
  // The pointer may be at the first point already, and then no frame reports it.
  for (int visit = 0; visit < 3 && corners.size() < 2; ++visit) {
    const Point inside{size.centre().x + (visit * step), size.centre().y + (visit * step)};
    session.move_pointer(window, inside.x, inside.y);
    const std::optional<Point> arrived = video->pointer(seen, deadline.within(Duration{500}));
    if (!arrived) continue;
    seen = arrived;
    corners.push_back(
        {desktop.x + static_cast<int>(std::lround(arrived->x * units_per_pixel)) - inside.x,
         desktop.y + static_cast<int>(std::lround(arrived->y * units_per_pixel)) - inside.y});
  }
  if (start) session.move_pointer(area, start->x, start->y);
  if (corners.size() == 2 && std::abs(corners[0].x - corners[1].x) <= 1 &&
      std::abs(corners[0].y - corners[1].y) <= 1)
    return corners.front();
  throw Error(
      Code::Blocked,
      "the window's place could not be measured: it is moving, or its middle is on no monitor",
      "try again, or use `click` and `fill` without real input");
}

}  // namespace

Outline measure_focused_window(Compositor& compositor, const std::vector<Actor>& actors,
                               Deadline deadline) {
  const WindowFrame frame = grab_focused_window(compositor, deadline);
  Rect buffer = frame.size;
  const auto fits = [&](const Actor& actor) {
    return !actor.is_hidden && actor.buffer.same_size(buffer);
  };
  if (std::ranges::count_if(actors, fits) == 1) {
    buffer = std::ranges::find_if(actors, fits)->buffer;
  } else {
    const Point corner = find_corner_with_pointer(compositor, buffer, deadline);
    buffer = {corner.x, corner.y, buffer.width, buffer.height};
  }
  const Rect opaque = opaque_part(frame);
  return {.frame = opaque.empty() ? buffer
                                  : Rect{buffer.x + opaque.x, buffer.y + opaque.y, opaque.width,
                                         opaque.height},
          .buffer = buffer,
          .scale = compositor.scale_at(buffer, deadline)};
}

bool shows_focused_window(Compositor& compositor, const Rect& buffer, Point point,
                          Deadline deadline) {
  // Scaling blurs the two pictures differently, so the means of small blocks are compared.
  constexpr int blocks = 4;
  constexpr int reach = 12;
  constexpr int max_difference = 20;
  const WindowFrame frame = grab_focused_window(compositor, deadline);
  const Rect opaque = opaque_part(frame);
  const Rect around = intersection(
      intersection({point.x - reach, point.y - reach, 2 * reach, 2 * reach},
                   {buffer.x + opaque.x, buffer.y + opaque.y, opaque.width, opaque.height}),
      compositor.desktop(deadline));
  if (around.width < blocks || around.height < blocks) return false;
  const Image own =
      shrunk(cropped(fitted(frame.image, buffer),
                     {around.x - buffer.x, around.y - buffer.y, around.width, around.height}),
             blocks, blocks);
  Session session(compositor, Session::Use::Pictures, deadline);
  Session::Stream& area = session.record_area(around, deadline);
  session.start(deadline);
  const Image shown = shrunk(session.play(area, deadline)->frame(deadline), blocks, blocks);
  return std::ranges::equal(own.pixels, shown.pixels, [](Pixel one, Pixel other) {
    return std::ranges::all_of(std::array{0U, 8U, 16U}, [&](unsigned shift) {
      return std::abs(static_cast<int>((one >> shift) & 0xFFU) -
                      static_cast<int>((other >> shift) & 0xFFU)) <= max_difference;
    });
  });
}

}  // namespace deskhand::wayland::gnome
