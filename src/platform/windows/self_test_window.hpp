// The window that `doctor --self-test` works. It runs in a process of its own, as any other would.
#pragma once

#include <string>

namespace deskhand::win {

inline constexpr const char* test_window_flag = "--self-test-window";

/// Prints the field's text on OK. Closes by itself after a minute.
int run_test_window(const std::string& title);

}  // namespace deskhand::win
