// Finds the terminal window in which a console program runs. Windows Terminal is neither the parent
// nor the child of a program that Windows has handed to it. But every pseudo-console has a hidden
// window, which counts as a window of the console's first program, and which the terminal's window
// owns. See `SetConsoleWindowOwner` and `InteractivityFactory::SetOwner` in
// https://github.com/microsoft/terminal.
#pragma once

#include <vector>

#include "os/windows/win32.hpp"

namespace deskhand::win {

struct PseudoConsole {
  /// The first program that runs in the console.
  DWORD pid = 0;
  HWND terminal = nullptr;
};

/// Returns the pseudo-consoles whose terminal has told them its window.
std::vector<PseudoConsole> pseudo_consoles();

}  // namespace deskhand::win
