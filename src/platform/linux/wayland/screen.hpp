// The monitors, the stack of windows and the pixels of a Wayland desktop.
#pragma once

#include "platform/linux/wayland/routes.hpp"
#include "platform/screen.hpp"

namespace deskhand::wayland {

/// The arguments must outlive the result. A picture has one pixel for each unit of the compositor's
/// coordinates.
std::unique_ptr<Screen> make_screen(Compositor& compositor, Routes& routes, Windows& listed);

}  // namespace deskhand::wayland
