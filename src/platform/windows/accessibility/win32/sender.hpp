// Sends the messages that change a program, and remembers whether any may have arrived.
#pragma once

#include "platform/windows/accessibility/win32/messages.hpp"

namespace deskhand::win {

/// One action may need several messages, and any of them can fail. An action therefore sends all
/// its changes through one `Sender`, and passes any error through `marked`.
class Sender {
 public:
  /// `send` and `post` behave as the `Control` methods of the same names.
  void send(const Control& control, UINT message, WPARAM first = 0, LPARAM second = 0);
  void post(const Control& control, UINT message, WPARAM first = 0, LPARAM second = 0);
  /// Posts the press and the release of an arrow key.
  void post_key(const Control& control, UINT key);
  /// Posts to the parent the WM_COMMAND that the control itself would send.
  void notify_parent(const Control& control, WORD code);

  /// Records a change that was started by other means than a message.
  void note_sent() { has_sent_ = true; }

  /// Returns `error`, marked as thrown before or after delivery.
  Error marked(Error error) const;

 private:
  bool has_sent_ = false;
};

}  // namespace deskhand::win
