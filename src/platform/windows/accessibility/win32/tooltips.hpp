// Reads a control's tooltip without showing it.
#pragma once

#include "platform/windows/accessibility/win32/messages.hpp"

namespace deskhand::win {

/// Returns the text that a tooltip window of the control's thread has for the whole control, or an
/// empty text.
std::string tooltip_of(const Control& control);

}  // namespace deskhand::win
