#include "platform/windows/accessibility/win32/sender.hpp"

namespace deskhand::win {

void Sender::send(const Control& control, UINT message, WPARAM first, LPARAM second) {
  control.deadline.check();
  try {
    control.send(message, first, second);
  } catch (const Error& error) {
    // The program may still handle a message that timed out, but never one that Windows blocked.
    has_sent_ = has_sent_ || error.code != Code::AccessDenied;
    throw;
  }
  has_sent_ = true;
}

void Sender::post(const Control& control, UINT message, WPARAM first, LPARAM second) {
  control.post(message, first, second);
  has_sent_ = true;
}

void Sender::post_key(const Control& control, UINT key) {
  constexpr LPARAM pressed_once = 0x0100'0001;
  constexpr LPARAM released = 0xC100'0001;
  post(control, WM_KEYDOWN, key, pressed_once);
  post(control, WM_KEYUP, key, released);
}

void Sender::notify_parent(const Control& control, WORD code) {
  post({GetAncestor(control.handle, GA_PARENT), control.deadline}, WM_COMMAND,
       MAKEWPARAM(GetDlgCtrlID(control.handle), code), as_parameter(control.handle));
}

Error Sender::marked(Error error) const {
  return has_sent_ ? std::move(error).after_delivery() : std::move(error).before_delivery();
}

}  // namespace deskhand::win
