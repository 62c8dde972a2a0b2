// Lists the monitors and the stack of windows, and captures pixels from the screen or from a
// window's own drawing.
#pragma once

#include <memory>

#include "platform/screen.hpp"

namespace deskhand::win {

std::unique_ptr<Screen> make_screen();

}  // namespace deskhand::win
