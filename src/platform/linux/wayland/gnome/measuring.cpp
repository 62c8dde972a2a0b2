#include "platform/linux/wayland/gnome/measuring.hpp"

#include <algorithm>
#include <cmath>

#include "imaging/picture.hpp"
#include "platform/linux/atspi/read/desktop_mapping.hpp"
#include "platform/linux/atspi/toolkits/quirks.hpp"
#include "platform/linux/wayland/gnome/session.hpp"
#include "platform/linux/wayland/gnome/window_frame.hpp"

namespace deskhand::wayland::gnome {
namespace {

/// Sends the pointer to a few points of the window, and reads where it arrives on the monitor.
/// Returns nothing if it arrives elsewhere, or if no two points agree.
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
  std::optional<Point> earlier;
  std::optional<Point> corner;
  // No two steps are alike, so that a report that comes one step late cannot seem to agree. No
  // frame reports the first point if the pointer is there already.
  for (const Point offset : {Point{0, 0}, {1, 0}, {1, 1}, {-1, 1}, {-1, -1}}) {
    const Point inside{(size.width / (2 * unit)) + (offset.x * step),
                       (size.height / (2 * unit)) + (offset.y * step)};
    session.move_pointer(window, inside.x, inside.y);
    const std::optional<Point> arrived = video->pointer(seen, deadline.within(Duration{600}));
    if (!arrived) continue;
    seen = arrived;
    const auto units = [&](int pixels) {
      return static_cast<int>(std::lround(pixels / monitor.pixels_per_unit));
    };
    const Point found{rect.x + units(arrived->x) - (inside.x * unit),
                      rect.y + units(arrived->y) - (inside.y * unit)};
    if (earlier && std::abs(found.x - earlier->x) <= 1 && std::abs(found.y - earlier->y) <= 1) {
      corner = found;
      break;
    }
    earlier = found;
  }
  if (start) session.move_pointer(screen, start->x, start->y);
  return corner;
}

std::optional<Point> find_corner(Compositor& compositor, const Rect& size, Deadline deadline) {
  const std::shared_ptr<FileLock> lock = compositor.lock_input(deadline);
  for (const Output& monitor : compositor.outputs(deadline)) {
    if (const std::optional<Point> corner = find_corner_on(compositor, monitor, size, deadline))
      return corner;
  }
  return std::nullopt;
}

/// A buffer that the frame may show, with the density at which the frame would show it.
struct Candidate {
  Rect buffer;
  double density = 1;
};

/// `size` is that of the window's extents, in the compositor's coordinates.
Outline outline_of(const WindowFrame& frame, const Candidate& candidate, const Rect& size,
                   double scale) {
  const Rect& buffer = candidate.buffer;
  const Rect opaque = frame.opaque_part(candidate.density, size);
  if (opaque.empty()) return {buffer, buffer, scale};

  return {{buffer.x + opaque.x, buffer.y + opaque.y, opaque.width, opaque.height}, buffer, scale};
}

/// Returns whether the extents fit the outline, with `unit` units for each of their pixels.
bool fits(const Outline& outline, const Rect& extents, int unit) {
  const std::optional<atspi::DesktopMapping> mapping =
      atspi::DesktopMapping::of({.rect = outline.frame, .outline = outline}, extents, {});
  return mapping && std::abs(mapping->scale() - unit) < 0.05;
}

}  // namespace

std::optional<Outline> measure_focused_window(Compositor& compositor, ShellTree* shell,
                                              const Rect& extents, Deadline deadline) {
  const int unit = compositor.units_per_logical_pixel(deadline);
  const Rect size{0, 0, extents.width * unit, extents.height * unit};
  const WindowFrame frame(compositor, deadline);
  const auto outline_for = [&](const Candidate& one) {
    return outline_of(frame, one, size, compositor.scale_at(one.buffer, deadline));
  };
  std::vector<Candidate> candidates;
  if (shell == nullptr) {
    for (const double density : frame.densities())
      candidates.push_back({frame.size(density), density});
  } else {
    for (const Actor& actor : shell->actors(deadline)) {
      const std::optional<double> density = frame.density_for(actor.buffer);
      if (density && !actor.is_hidden) candidates.push_back({actor.buffer, *density});
    }
  }
  // A window that is opening, or is changing its size, has a frame that does not fit its extents.
  std::erase_if(candidates, [&](const Candidate& one) {
    return !size.empty() && !fits(outline_for(one), extents, unit);
  });
  if (candidates.empty()) return std::nullopt;
  Candidate chosen = candidates.front();
  // Without the shell, several densities of the buffer may lead to the same drawn frame.
  const auto frame_in_buffer = [&](const Candidate& one) {
    return frame.opaque_part(one.density, size);
  };
  if (!std::ranges::all_of(candidates, [&](const Candidate& one) {
        return frame_in_buffer(one) == frame_in_buffer(chosen);
      }))
    return std::nullopt;
  const bool is_placed =
      shell != nullptr && std::ranges::all_of(candidates, [&](const Candidate& one) {
        return one.buffer == chosen.buffer;
      });
  if (!is_placed) {
    const std::optional<Point> corner = find_corner(compositor, chosen.buffer, deadline);
    if (!corner) return std::nullopt;
    chosen.buffer.x = corner->x;
    chosen.buffer.y = corner->y;
  }
  return outline_for(chosen);
}

bool shows_focused_window(Compositor& compositor, const Outline& outline, Point point,
                          Deadline deadline) {
  // Scaling blurs the two pictures differently, so the means of four blocks are compared.
  constexpr int blocks = 2;
  constexpr int reach = 12;
  constexpr int max_difference = 20;
  const Rect around = intersection(
      intersection({point.x - reach, point.y - reach, 2 * reach, 2 * reach}, outline.frame),
      compositor.desktop(deadline));
  if (around.width < blocks || around.height < blocks) return false;
  const std::optional<Image> drawn =
      WindowFrame(compositor, deadline).picture(outline.buffer, around);
  if (!drawn) return false;
  const Image own = shrunk(*drawn, blocks, blocks);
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
