// The real keyboard and pointer, through the XTEST extension.
#pragma once

#include <memory>

#include "model/context.hpp"
#include "platform/input.hpp"
#include "platform/linux/dbus/bus.hpp"
#include "platform/linux/x11/connection.hpp"

namespace deskhand::x11 {

/// Either connection may be null, and must outlive the result. First undoes what
/// a deskhand that was killed in its turn has left behind.
std::unique_ptr<Input> make_input(Connection* x, sd_bus* accessibility_bus, const Context& context,
                                  Deadline deadline);

/// Throws `unsupported` for a window that no X server shows.
void require_x11_window(const Connection* x, const Window& window);

}  // namespace deskhand::x11
