// Lists and arranges the windows of all programs.
#pragma once

#include <map>
#include <string>

#include "platform/darwin/ax/element.hpp"
#include "platform/darwin/top_level/window_memory.hpp"
#include "platform/windows.hpp"

namespace deskhand::mac {

class MacWindows : public Windows {
 public:
  /// `desktop_id` must outlive this object.
  MacWindows(const Context& context, const std::string& desktop_id)
      : memory_(context, desktop_id) {}

  std::vector<Window> list(const WindowQuery& query, Deadline deadline) override;
  void activate(const Window& window, Deadline deadline) override;
  bool has_keyboard(const Window& window, Deadline deadline) override;
  SentBy send(const Window& window, WindowCommand command, Deadline deadline) override;
  bool ask_to_quit(const Window& window, Deadline deadline) override;
  void place(const Window& window, const Rect& rect, Deadline deadline) override;

  /// Returns the element of the window, which is empty if the window has closed or has no tree.
  AxElement root_of(const Window& window, Deadline deadline);
  /// Returns whether the latest listing had this element as a window of its own.
  bool is_root(const AxElement& element) const;

 private:
  AxElement required_root(const Window& window, Deadline deadline);
  void maximize(const Window& window, Deadline deadline);
  void restore(const Window& window, Deadline deadline);

  WindowMemory memory_;
  /// The elements of the latest listings, by pid and then by the window's key.
  std::map<std::int64_t, std::map<std::string, Value>> roots_;
};

}  // namespace deskhand::mac
