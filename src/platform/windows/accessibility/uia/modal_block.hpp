// While a pattern call runs a modal dialog, UI Automation can reach nothing else in that program.
// A file says so, so that neither this command nor the next process waits behind the call.
#pragma once

#include "model/context.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::win {

/// It lasts for as long as `dialog` is shown.
void note_modal_block(const Context& context, const ProcessId& process, HWND dialog);
bool is_blocked(const Context& context, const ProcessId& process);

}  // namespace deskhand::win
