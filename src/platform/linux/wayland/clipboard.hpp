// The clipboard of a Wayland desktop.
#pragma once

#include "platform/linux/display/clipboard_keeper.hpp"
#include "platform/linux/wayland/routes.hpp"

namespace deskhand::wayland {

extern const KeeperKind keeper;

/// The arguments must outlive the result.
std::unique_ptr<Clipboard> make_clipboard(Compositor& compositor, Routes& routes);

/// Puts texts on the clipboard for a program to paste. The destructor puts back what was there.
class BorrowedClipboard {
 public:
  /// Saves the content in all its types. Throws if the content cannot be saved.
  BorrowedClipboard(Context context, Selection& selection, Deadline deadline);
  BorrowedClipboard(const BorrowedClipboard&) = delete;
  BorrowedClipboard& operator=(const BorrowedClipboard&) = delete;
  ~BorrowedClipboard();

  /// Offers the text, calls `press_paste`, and returns whether a program then fetched the text.
  bool paste(const std::string& text, const std::function<void()>& press_paste);

 private:
  Context context_;
  Selection& selection_;
  Offer saved_;
};

}  // namespace deskhand::wayland
