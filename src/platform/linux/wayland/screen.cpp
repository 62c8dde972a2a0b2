#include "platform/linux/wayland/screen.hpp"

#include <algorithm>

#include "platform/linux/wayland/pixels.hpp"

namespace deskhand::wayland {
namespace {

class WaylandScreen : public Screen {
 public:
  WaylandScreen(Compositor& compositor, Routes& routes, Windows& listed)
      : compositor_(compositor), routes_(routes), listed_(listed) {}

  std::vector<Display> displays(Deadline deadline) override {
    if (!compositor_.is_reachable()) throw Error(*routes_.pixels(deadline).refusal());
    std::vector<Display> found;
    for (const Output& output : compositor_.outputs(deadline)) found.push_back(output.display);
    return found;
  }

  std::vector<StackedWindow> stack(Deadline deadline) override {
    return routes_.windows().get(deadline).stack(listed_, deadline);
  }

  bool stacks_popups() const override {
    return routes_.windows().get(event_deadline()).stacks_popups();
  }

  std::vector<StackedWindow> overlays(Deadline deadline) override {
    if (routes_.windows().get(deadline).is_stack_exact()) return {};
    throw Error(Code::Unsupported,
                "this Wayland compositor does not tell which program draws each part of the "
                "screen, so an allowlist rules out a picture of the screen",
                "use `snapshot`. GNOME can picture a window by itself, while the window has the "
                "focus and shows no menu");
  }

  std::optional<StackedWindow> window_at(Point point, Deadline deadline) override {
    return routes_.windows().get(deadline).window_at(listed_, point, deadline);
  }

  Image grab(const Rect& area, Deadline deadline) override {
    PixelSource& source = routes_.pixels(deadline).get(deadline);
    Image image(area.width, area.height);
    for (const Display& monitor : displays(deadline)) {
      const Rect part = intersection(area, monitor.rect);
      if (part.empty()) continue;
      const Image whole = fitted(source.grab(monitor, deadline), monitor.rect);
      for (int y = part.y; y < part.bottom(); ++y) {
        std::copy_n(whole.row(y - monitor.rect.y) + (part.x - monitor.rect.x), part.width,
                    image.row(y - area.y) + (part.x - area.x));
      }
    }
    return image;
  }

  std::optional<Image> grab_window(const Window& window, Deadline deadline) override {
    return routes_.pixels(deadline).get(deadline).grab_window(window, deadline);
  }

 private:
  Compositor& compositor_;
  Routes& routes_;
  Windows& listed_;
};

}  // namespace

std::optional<StackedWindow> StackingManager::window_at(Windows& listed, Point point,
                                                        Deadline deadline) {
  for (const StackedWindow& stacked : stack(listed, deadline)) {
    if (stacked.rect.contains(point)) return stacked;
  }
  return std::nullopt;
}

std::unique_ptr<Screen> make_screen(Compositor& compositor, Routes& routes, Windows& listed) {
  return std::make_unique<WaylandScreen>(compositor, routes, listed);
}

}  // namespace deskhand::wayland
