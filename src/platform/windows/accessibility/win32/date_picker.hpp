// Reads and sets a date and time picker, whatever format it displays.
#pragma once

#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/win32/sender.hpp"

namespace deskhand::win {

/// This sends no message.
bool is_date_picker(HWND window);

/// Makes each picker in the tree a field that takes a date or a time in ISO form.
void shape_date_pickers(RawNode& raw, Deadline deadline);

/// Sets the parts that the text gives, and keeps the other parts. Throws `bad_argument` unless the
/// text is in ISO form and the picker can hold that value.
void set_date(Sender& sender, const Control& picker, std::string_view text);

}  // namespace deskhand::win
