// Makes a call that runs a handler of the program. Such a call does not return while the handler
// shows a modal dialog.
#pragma once

#include <functional>
#include <variant>

#include "base/deadline.hpp"
#include "platform/windows/window_handle.hpp"

namespace deskhand::win {

struct HeldByDialog {
  HWND dialog = nullptr;
};
struct Unanswered {};
using CallResult = std::variant<HRESULT, HeldByDialog, Unanswered>;

/// Calls `last_check`, and then makes `call` in a `Job`. Returns when the call returns, or as soon
/// as it is clear that a new window of the program is holding the call up.
CallResult make_blocking_call(const Window& window, std::function<HRESULT()> call,
                              const std::function<void()>& last_check, Deadline deadline);

}  // namespace deskhand::win
