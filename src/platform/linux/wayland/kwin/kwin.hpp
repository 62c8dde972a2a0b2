// The parts that KWin provides. Its scripts and its EIS ask for no consent.
#pragma once

#include "platform/linux/wayland/compositor.hpp"
#include "platform/linux/wayland/parts.hpp"

namespace deskhand::wayland::kwin {

inline constexpr const char* bus_name = "org.kde.KWin";

inline Service service_at(Compositor& compositor, const char* path, const char* interface) {
  return {compositor.session_bus(), {bus_name, path}, interface};
}

/// Returns whether KWin has the service. Plugins provide some services.
inline bool exists(const Service& service, Deadline deadline) {
  return service.at(service.object.path, "org.freedesktop.DBus.Introspectable")
             .try_call("Introspect", deadline)
             .text()
             .find(service.interface) != std::string::npos;
}

std::unique_ptr<StackingManager> make_window_manager(Compositor& compositor, Deadline deadline);

bool has_eis(Compositor& compositor, Deadline deadline);
std::unique_ptr<Seat> make_seat(Compositor& compositor, Deadline deadline);

/// Returns the error that says why KWin can take no pictures at all, if that is so.
std::optional<Error> screenshot_refusal(Compositor& compositor, Deadline deadline);
std::unique_ptr<PixelSource> make_pixel_source(Compositor& compositor, Deadline deadline);
/// Writes the desktop file without which KWin refuses pictures, unless KWin does not need the file.
std::optional<Check> allow_screenshots(Compositor& compositor, Deadline deadline);

}  // namespace deskhand::wayland::kwin
