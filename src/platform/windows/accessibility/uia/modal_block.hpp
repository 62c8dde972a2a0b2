// While a pattern call is running a modal dialog, UI Automation can reach nothing else in that
// program. A file in the state folder records this, so that neither this command nor a later
// process waits behind that call.
#pragma once

#include "model/context.hpp"
#include "platform/windows/window_handle.hpp"

namespace deskhand::win {

/// Records that the process is blocked. The record is valid for as long as `dialog` is visible.
void note_modal_block(const Context& context, const ProcessId& process, HWND dialog);
/// Removes the process's records, after its UI Automation has answered in spite of them.
void clear_modal_block(const Context& context, const ProcessId& process);
/// Returns the dialog of the process's record, or null. Also removes the records of all dialogs
/// that are no longer visible.
HWND blocking_dialog(const Context& context, const ProcessId& process);
/// Returns whether the dialog has disabled another window of its program.
bool is_modal(HWND dialog);

}  // namespace deskhand::win
