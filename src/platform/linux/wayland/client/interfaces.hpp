// The descriptions that libwayland needs of the Wayland interfaces in use.
#pragma once

#include <string_view>

struct wl_interface;

namespace deskhand::wayland {

/// Returns the interface of that name. Its version is the version that deskhand binds.
const wl_interface& interface_named(std::string_view name);

}  // namespace deskhand::wayland
