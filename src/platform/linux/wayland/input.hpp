// The real keyboard and pointer of a Wayland desktop.
#pragma once

#include "platform/input.hpp"
#include "platform/linux/wayland/routes.hpp"

namespace deskhand::wayland {

/// The arguments must outlive the result. A text that the keyboard cannot type is pasted, if
/// `accessibility` shows that a text field or a terminal has the focus.
std::unique_ptr<Input> make_input(Compositor& compositor, Routes& routes,
                                  Accessibility& accessibility);

}  // namespace deskhand::wayland
