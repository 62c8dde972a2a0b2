// Lists the monitors with RandR, and takes pixels from the root window or through the Composite
// extension.
#pragma once

#include <memory>

#include "platform/linux/x11/connection.hpp"
#include "platform/screen.hpp"

namespace deskhand::x11 {

/// `x` must outlive the result.
std::unique_ptr<Screen> make_screen(Connection& x);

/// Returns the visible top-level windows and popups, from front to back.
std::vector<StackedWindow> list_stack(Connection& x, Deadline deadline);

}  // namespace deskhand::x11
