#include "platform/linux/wayland/server.hpp"

#include "base/text.hpp"
#include "platform/linux/wayland/clipboard.hpp"
#include "platform/linux/wayland/input.hpp"
#include "platform/linux/wayland/kwin/kwin.hpp"
#include "platform/linux/wayland/routes.hpp"
#include "platform/linux/wayland/screen.hpp"

namespace deskhand::wayland {
namespace {

/// Opens the route, which proves that its libraries and services are there.
template <typename Part>
Check check_route(Compositor& compositor, const char* ability, Route<Part>& route,
                  Deadline deadline) {
  try {
    [[maybe_unused]] Part& part = route.get(deadline);
    if constexpr (std::is_same_v<Part, PixelSource>) {
      for (const Output& output : compositor.outputs(deadline)) part.grab(output.display, deadline);
    }
    return {ability, Check::Outcome::Ok, "through " + route.name()};
  } catch (const Error& error) {
    deadline.check();
    return {ability, Check::Outcome::Warning, error.what(),
            error.hint == "run `doctor`" ? "" : error.hint};
  }
}

std::vector<Check> check_routes(Compositor& compositor, Routes& routes, Deadline deadline) {
  return {check_route(compositor, "window places and actions", routes.windows(), deadline),
          check_route(compositor, "real input", routes.seat(deadline), deadline),
          check_route(compositor, "pictures", routes.pixels(deadline), deadline),
          check_route(compositor, "clipboard", routes.selection(deadline), deadline)};
}

class WaylandServer : public DisplayServer {
 public:
  WaylandServer(x11::Connection* xwayland, sd_bus* bus, const Context& context, Deadline deadline)
      : compositor_(context, bus, xwayland),
        routes_(compositor_, deadline),
        manager_(routes_.windows().get(deadline)) {}

  WindowManager& window_manager() override { return manager_; }
  std::unique_ptr<Input> make_input(Accessibility& accessibility, Deadline /*deadline*/) override {
    return wayland::make_input(compositor_, routes_, accessibility);
  }
  std::unique_ptr<Screen> make_screen(Windows& listed) override {
    return wayland::make_screen(compositor_, routes_, listed);
  }
  std::unique_ptr<Clipboard> make_clipboard() override {
    return wayland::make_clipboard(compositor_, routes_);
  }

  std::vector<Check> diagnose(bool fix, Deadline deadline) override {
    if (!compositor_.is_reachable())
      return {check_route(compositor_, "real input", routes_.seat(deadline), deadline)};
    std::vector<Check> checks{
        {"compositor", Check::Outcome::Ok, "Wayland, " + quote_if_needed(compositor_.name())}};
    if (fix && routes_.is_kwin()) {
      if (std::optional<Check> written = kwin::allow_screenshots(compositor_, deadline))
        checks.push_back(*std::move(written));
    }
    std::vector<Check> found = check_routes(compositor_, routes_, deadline);
    if (fix && routes_.uses_portal()) {
      checks.push_back(portal::ask_for_consent(compositor_, deadline));
      if (checks.back().outcome == Check::Outcome::Ok) {
        Routes with_consent(compositor_, deadline);
        found = check_routes(compositor_, with_consent, deadline);
      }
    }
    checks.insert(checks.end(), found.begin(), found.end());
    return checks;
  }

 private:
  Compositor compositor_;
  Routes routes_;
  WindowManager& manager_;
};

}  // namespace

std::unique_ptr<DisplayServer> make_server(x11::Connection* xwayland, sd_bus* accessibility_bus,
                                           const Context& context, Deadline deadline) {
  return std::make_unique<WaylandServer>(xwayland, accessibility_bus, context, deadline);
}

}  // namespace deskhand::wayland
