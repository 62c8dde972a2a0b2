#include "os/windows/pseudo_console.hpp"

namespace deskhand::win {

std::vector<PseudoConsole> pseudo_consoles() {
  // The loop is bounded, because it may never end while windows change their order.
  constexpr int max_consoles = 1000;
  std::vector<PseudoConsole> consoles;
  HWND window = nullptr;
  for (int count = 0; count < max_consoles; ++count) {
    window = FindWindowExW(nullptr, window, L"PseudoConsoleWindow", nullptr);
    if (window == nullptr) break;
    PseudoConsole console{.terminal = GetWindow(window, GW_OWNER)};
    GetWindowThreadProcessId(window, &console.pid);
    if (console.terminal != nullptr) consoles.push_back(console);
  }
  return consoles;
}

}  // namespace deskhand::win
