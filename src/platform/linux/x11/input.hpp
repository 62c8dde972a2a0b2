// The real keyboard and pointer, through the XTEST extension.
#pragma once

#include <memory>

#include "model/context.hpp"
#include "platform/input.hpp"
#include "platform/linux/dbus/bus.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand::x11 {

/// The bus may be null. Both connections must outlive the result. If an earlier deskhand process
/// was killed while it held the input lock, this function first undoes that process's changes.
std::unique_ptr<Input> make_input(Connection& x, sd_bus* accessibility_bus, const Context& context,
                                  Deadline deadline);

/// Throws `unsupported` unless the X server shows the window.
void require_x11_window(const Window& window);

/// Returns whether the window is a dialog that is drawn inside its program's focused window, and
/// that gets its keys through that window.
bool is_focused_inner_dialog(const Window& window);

}  // namespace deskhand::x11
