// Chooses the route by which each part is reached on this compositor.
#pragma once

#include "platform/linux/wayland/compositor.hpp"
#include "platform/linux/wayland/parts.hpp"
#include "platform/linux/wayland/portal/session.hpp"

namespace deskhand::wayland {

/// Each route is chosen at its first use. The compositor's own interface comes first, and the
/// portal is the fallback.
class Routes {
 public:
  /// `compositor` must outlive this object.
  explicit Routes(Compositor& compositor, Deadline deadline);

  Route<StackingManager>& windows() { return windows_; }
  Route<Seat>& seat(Deadline deadline);
  Route<PixelSource>& pixels(Deadline deadline);
  Route<Selection>& selection(Deadline deadline);
  /// Returns whether a route that has been chosen goes through the portal.
  bool uses_portal() const { return uses_portal_; }
  bool is_kwin() const { return family_ == Family::KWin; }

 private:
  enum class Family : std::uint8_t { None, PortalOnly, Mutter, KWin, Other };

  Family find_family(Deadline deadline);
  Route<StackingManager> choose_windows(Deadline deadline);
  bool offers(std::string_view interface, Deadline deadline);
  template <typename Part, typename Make>
  Route<Part> through_portal(portal::Use use, const std::string& lack, Make make,
                             Deadline deadline);

  Compositor& compositor_;
  /// This says why the family is `None`.
  std::string absence_ = "neither an X server nor a Wayland compositor can be reached";
  Family family_;
  bool uses_portal_ = false;
  std::unique_ptr<portal::Session> portal_;
  std::optional<Route<Seat>> seat_;
  std::optional<Route<PixelSource>> pixels_;
  std::optional<Route<Selection>> selection_;
  Route<StackingManager> windows_;
};

}  // namespace deskhand::wayland
