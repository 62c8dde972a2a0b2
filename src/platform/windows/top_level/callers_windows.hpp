// Recognises the windows of the terminal or the client that runs a command.
#pragma once

#include <cstdint>
#include <vector>

#include "model/context.hpp"
#include "platform/windows/window_handle.hpp"

namespace deskhand::win {

class CallersWindows {
 public:
  explicit CallersWindows(const Context& context);

  bool includes(const Window& window) const;

 private:
  bool is_ancestor(std::int64_t pid) const;
  /// Returns the windows that show the console of the caller or of one of its ancestors.
  std::vector<HWND> terminal_windows() const;

  /// The caller and its ancestors.
  std::vector<std::int64_t> ancestors_;
  HWND console_;
};

}  // namespace deskhand::win
