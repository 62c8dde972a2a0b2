#include "platform/linux/wayland/routes.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "platform/linux/wayland/accessible_windows.hpp"
#include "platform/linux/wayland/gnome/gnome.hpp"
#include "platform/linux/wayland/kwin/kwin.hpp"
#include "platform/linux/wayland/wlroots/wlroots.hpp"

namespace deskhand::wayland {
namespace {

constexpr const char* without_devices =
    "`click`, `fill` and `snapshot` work without it; or use a private desktop (`desktop start`)";

/// Returns the route that calls `make` with the compositor.
template <typename Part>
Route<Part> direct(const char* name, Compositor& compositor,
                   std::unique_ptr<Part> (*make)(Compositor&, Deadline)) {
  return {name, [&compositor, make](Deadline deadline) { return make(compositor, deadline); }};
}

}  // namespace

Routes::Routes(Compositor& compositor, Deadline deadline)
    : compositor_(compositor), family_(find_family(deadline)), windows_(choose_windows(deadline)) {}

Routes::Family Routes::find_family(Deadline deadline) {
  const std::string setting = variable(compositor_.context.environment, "DESKHAND_WAYLAND");
  const std::string word = lower_case(trim(setting));
  if (!word.empty() && word != "auto" && word != "portal") {
    throw Error(Code::BadArgument,
                formatted("DESKHAND_WAYLAND is {}", quote(elide_middle(setting, 40))),
                "set it to auto or portal");
  }
  if (!compositor_.is_reachable()) return Family::None;
  try {
    compositor_.connection(deadline);
  } catch (const Error& error) {
    // Without libwayland, accessibility still works.
    if (error.code != Code::Unsupported) throw;
    absence_ = error.what();
    return Family::None;
  }
  if (word == "portal") return Family::PortalOnly;
  if (compositor_.owns(gnome::remote_desktop_name, deadline)) return Family::Mutter;
  return compositor_.owns(kwin::bus_name, deadline) ? Family::KWin : Family::Other;
}

bool Routes::offers(std::string_view interface, Deadline deadline) {
  return family_ != Family::None && family_ != Family::PortalOnly &&
         compositor_.connection(deadline).offers(interface);
}

template <typename Part, typename Make>
Route<Part> Routes::through_portal(portal::Use use, const std::string& lack, Make make,
                                   Deadline deadline) {
  const auto refusal = [](const std::string& message, const char* hint) {
    return Route<Part>(Error(Code::Unsupported, message, hint));
  };
  if (family_ == Family::None)
    return Route<Part>(
        compositor_.lost_x_server().value_or(Error(Code::Unsupported, absence_, without_devices)));
  const std::string start =
      family_ == Family::PortalOnly ? "DESKHAND_WAYLAND allows only the portal" : lack;
  if (!portal::offers(compositor_, use, deadline))
    return refusal(start + ", and no portal offers a lasting way to do this", without_devices);
  uses_portal_ = true;
  if (!portal::has_consent(compositor_)) {
    return refusal(start + ", and the portal does not have the person's consent yet",
                   "`deskhand doctor --fix` asks the person at this desktop, once");
  }
  return {"the portal", [this, make](Deadline limit) {
            if (!portal_) portal_ = std::make_unique<portal::Session>(compositor_, limit);
            return make(*portal_, limit);
          }};
}

Route<StackingManager> Routes::choose_windows(Deadline deadline) {
  const SeatSource source = [this](Deadline limit) -> Seat& { return seat(limit).get(limit); };
  if (family_ == Family::Mutter) {
    return {compositor_.owns(gnome::shell_name, deadline)
                ? "GNOME Shell's accessibility tree and shortcuts"
                : "mutter's screen casts and shortcuts, for the focused window only",
            [this, source](Deadline limit) {
              return gnome::make_window_manager(compositor_, source, limit);
            }};
  }
  if (family_ == Family::KWin)
    return direct("KWin's scripts", compositor_, kwin::make_window_manager);
  if (family_ == Family::Other && wlroots::is_sway(compositor_))
    return direct("sway's IPC", compositor_, wlroots::make_sway_manager);
  return {"accessibility only, which tells no places", [this, source](Deadline) {
            return std::make_unique<AccessibleWindows>(compositor_, source);
          }};
}

Route<Seat>& Routes::seat(Deadline deadline) {
  if (seat_) return *seat_;
  if (family_ == Family::Mutter)
    return seat_.emplace(direct("mutter's remote desktop", compositor_, gnome::make_seat));
  if (family_ == Family::KWin && kwin::has_eis(compositor_, deadline))
    return seat_.emplace(direct("KWin's EIS", compositor_, kwin::make_seat));
  if (offers("zwp_virtual_keyboard_manager_v1", deadline) &&
      offers("zwlr_virtual_pointer_manager_v1", deadline))
    return seat_.emplace(direct("a virtual keyboard and pointer", compositor_, wlroots::make_seat));
  return seat_.emplace(through_portal<Seat>(
      portal::Use::Input, "this Wayland compositor takes no input from other programs",
      portal::make_seat, deadline));
}

Route<PixelSource>& Routes::pixels(Deadline deadline) {
  if (pixels_) return *pixels_;
  if (family_ == Family::Mutter)
    return pixels_.emplace(direct("mutter's screen cast", compositor_, gnome::make_pixel_source));
  if (family_ == Family::KWin) {
    // The portal takes its pictures from KWin too, so it cannot help where KWin takes none.
    if (std::optional<Error> refusal = kwin::screenshot_refusal(compositor_, deadline))
      return pixels_.emplace(*std::move(refusal));
    return pixels_.emplace(direct("KWin's ScreenShot2", compositor_, kwin::make_pixel_source));
  }
  if (offers("zwlr_screencopy_manager_v1", deadline))
    return pixels_.emplace(direct("screencopy", compositor_, wlroots::make_pixel_source));
  return pixels_.emplace(through_portal<PixelSource>(
      portal::Use::Pictures, "this Wayland compositor shows its pixels to no other program",
      portal::make_pixel_source, deadline));
}

Route<Selection>& Routes::selection(Deadline deadline) {
  if (selection_) return *selection_;
  if (family_ == Family::Mutter)
    return selection_.emplace(
        direct("mutter's remote desktop", compositor_, gnome::make_selection));
  if (offers(wlroots::standard_data_control, deadline) || offers(wlroots::data_control, deadline))
    return selection_.emplace(direct("data control", compositor_, wlroots::make_selection));
  return selection_.emplace(through_portal<Selection>(
      portal::Use::Clipboard,
      "this Wayland compositor gives the clipboard only to a focused window",
      portal::make_selection, deadline));
}

}  // namespace deskhand::wayland
