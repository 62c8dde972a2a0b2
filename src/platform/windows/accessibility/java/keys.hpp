// Operates Swing's controls with keys that are posted to their window. This is no real input: the
// window need not be in front, and no other window can get the keys.
//
// An action through the bridge occupies the bridge's only thread until the handler returns. If the
// handler opens a modal dialog, nobody can read that dialog. A posted key leaves the bridge free.
// Posted clicks cannot be used, because Java takes their position from the real pointer.
#pragma once

#include <functional>

#include "platform/windows/accessibility/java/object.hpp"

namespace deskhand::win::java {

/// Java delivers keys only to its active window. This class makes a window the active window of its
/// own thread, which leaves the desktop's foreground window as it is. At its end, it returns Java's
/// focus and active window to where they were, unless the program has moved them.
class PostedKeys {
 public:
  PostedKeys(Channel& channel, HWND window);
  PostedKeys(const PostedKeys&) = delete;
  PostedKeys& operator=(const PostedKeys&) = delete;
  ~PostedKeys();

  /// Returns whether Java takes the window to be active. Nothing else works otherwise.
  bool is_active() const { return is_active_; }
  /// Returns the frame or dialog that gets the keys.
  Object frame() const { return Object::of_window(channel_, window_); }
  /// Returns whether the control took the focus.
  bool focus(const Object& control);

  void press(UINT key) const;
  void release(UINT key) const;
  void tap(UINT key) const;

  /// Waits briefly for the program to handle a key. Returns whether `is_done` came to hold.
  bool await(const std::function<bool()>& is_done) const;

 private:
  void return_focus() const;
  void return_active_window() const;

  Channel& channel_;
  HWND window_;
  HWND earlier_window_;
  HWND earlier_foreground_ = GetForegroundWindow();
  bool is_active_ = false;
  Object earlier_focus_;
  Object focused_;
};

}  // namespace deskhand::win::java
