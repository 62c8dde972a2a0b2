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

/// Sends the pointer to two points of the window, and reads where it arrives on the monitor.
/// Returns nothing if it arrives elsewhere, or if the two points disagree.
std::optional<Point> find_corner_on(Compositor& compositor, const Output& monitor, const Rect& size,
                                    Deadline deadline) {
  const Rect& rect = monitor.display.rect;
  const int unit = monitor.units_per_logical_pixel();
  const int step = std::min({20, size.width / (6 * unit), size.height / (6 * unit)});
  Session session(compositor, Session::Use::Input, deadline);
  const Session::Stream& window = session.record_focused_window(deadline);
  Session::Stream& screen = session.record_monitor(monitor.display, deadline, true);
  session.start(deadline);
  const std::unique_ptr<VideoStream> video = session.play(screen, deadline);
  video->frame(deadline);
  const std::optional<Point> start = video->pointer(std::nullopt, deadline.within(Duration{0}));
  std::optional<Point> seen = start;
  std::vector<Point> corners;
  // The pointer may be at the first point already, and then no frame reports it.
  for (int visit = -1; visit <= 1 && corners.size() < 2; ++visit) {
    const Point inside{(size.centre().x / unit) + (visit * step),
                       (size.centre().y / unit) + (visit * step)};
    session.move_pointer(window, inside.x, inside.y);
    const std::optional<Point> arrived = video->pointer(seen, deadline.within(Duration{400}));
    if (!arrived) continue;
    seen = arrived;
    const auto units = [&](int pixels) {
      return static_cast<int>(std::lround(pixels / monitor.pixels_per_unit));
    };
    corners.push_back({rect.x + units(arrived->x) - (inside.x * unit),
                       rect.y + units(arrived->y) - (inside.y * unit)});
  }
  if (start) session.move_pointer(screen, start->x, start->y);
  return corners.size() == 2 && corners[0] == corners[1] ? std::optional(corners[0]) : std::nullopt;
}

std::optional<Point> find_corner(Compositor& compositor, ShellTree* shell, const Rect& size,
                                 Deadline deadline) {
  if (shell != nullptr) {
    std::vector<Actor> fitting = shell->actors(deadline);
    std::erase_if(fitting, [&](const Actor& actor) {
      return actor.is_hidden || !actor.buffer.same_size(size);
    });
    if (fitting.empty()) return std::nullopt;
    const Rect& buffer = fitting.front().buffer;
    if (std::ranges::all_of(fitting, [&](const Actor& actor) { return actor.buffer == buffer; }))
      return Point{buffer.x, buffer.y};
  }
  const std::shared_ptr<FileLock> lock = compositor.lock_input(deadline);
  for (const Output& monitor : compositor.outputs(deadline)) {
    if (const std::optional<Point> corner = find_corner_on(compositor, monitor, size, deadline))
      return corner;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Outline> measure_focused_window(Compositor& compositor, ShellTree* shell,
                                              Deadline deadline) {
  const WindowFrame frame = grab_focused_window(compositor, deadline);
  const std::optional<Point> corner = find_corner(compositor, shell, frame.size, deadline);
  if (!corner) return std::nullopt;
  const Rect buffer{corner->x, corner->y, frame.size.width, frame.size.height};
  const Rect opaque = opaque_part(frame);
  return Outline{.frame = opaque.empty() ? buffer
                                         : Rect{buffer.x + opaque.x, buffer.y + opaque.y,
                                                opaque.width, opaque.height},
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
