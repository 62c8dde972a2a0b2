// The window that `doctor --self-test` operates. It runs in its own process, as a real program's
// window does.
#pragma once

#include <string>

namespace deskhand::win {

inline constexpr const char* test_window_flag = "--self-test-window";

/// Shows the window, and returns the exit code once it has closed. The OK button prints the field's
/// text. The window closes by itself after a minute.
int run_test_window(const std::string& title);

}  // namespace deskhand::win
