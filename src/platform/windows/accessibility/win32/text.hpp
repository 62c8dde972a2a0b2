// Reads, selects and replaces the parts of the text in an edit control or a rich edit control.
#pragma once

#include <functional>

#include "model/rich_text.hpp"
#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/win32/messages.hpp"

namespace deskhand::win {

/// Returns the control itself if it is an edit control, or the edit control of a combo box.
/// Returns nothing for any other control.
std::optional<Control> edit_control_of(const Control& control);

/// Returns whether the edit control is a rich edit control whose text can have formats.
bool has_formats(const Control& edit);

/// Messages tell only the format of the selection, and only if the whole selection has one format.
/// Throws `unsupported` if the control's offsets do not fit the text that it gives.
RichText read_text_by_message(const Control& edit, TextDetail detail);

/// Does what `Reader::edit_text` does.
DeliveryTiming edit_text_by_message(const Control& edit, const TextEdit& change,
                                    const std::string& start);

/// Calls `focus`, which gives the control the focus. A WinForms text box selects all its text when
/// it first gets the focus, so that typing would replace the text. Its selection is put back.
DeliveryTiming focus_keeping_selection(const Control& control,
                                       const std::function<DeliveryTiming()>& focus);

/// Sets `Node::selected_text` in each edit control that has the focus or is the request's target.
void add_selected_texts(RawNode& raw, const ReadRequest& request, Deadline deadline);

}  // namespace deskhand::win
