#include "platform/windows/self_test_window.hpp"

#include <array>

#include "os/console.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::win {
namespace {

constexpr int field_id = 100;
constexpr int ask_id = 101;

LRESULT CALLBACK on_test_message(HWND window, UINT message, WPARAM first, LPARAM second) {
  const int command = message == WM_COMMAND ? LOWORD(first) : 0;
  if (command == ask_id)
    MessageBoxW(window, L"A modal dialog.", L"deskhand self-test dialog", MB_OK);
  if (command == IDOK) {
    std::array<wchar_t, 256> text{};
    GetDlgItemTextW(window, field_id, text.data(), static_cast<int>(text.size()));
    write_to(Stream::Output, narrow(text.data()) + "\n");
  }
  if (command == IDOK || message == WM_TIMER) DestroyWindow(window);
  if (message == WM_DESTROY) PostQuitMessage(0);
  return DefWindowProcW(window, message, first, second);
}

}  // namespace

int run_test_window(const std::string& title) {
  WNDCLASSW type{};
  type.lpfnWndProc = on_test_message;
  type.hInstance = GetModuleHandleW(nullptr);
  type.hbrBackground = as_pointer<HBRUSH>(COLOR_BTNFACE + 1);
  type.lpszClassName = L"DeskhandSelfTest";
  RegisterClassW(&type);
  HWND window = CreateWindowExW(0, type.lpszClassName, wide(title).c_str(), WS_OVERLAPPEDWINDOW,
                                100, 100, 480, 260, nullptr, nullptr, type.hInstance, nullptr);
  if (window == nullptr) return 1;
  int top = 10;
  const auto add = [&](const wchar_t* kind, const wchar_t* text, DWORD style, int id) {
    CreateWindowExW(0, kind, text, WS_CHILD | WS_VISIBLE | WS_TABSTOP | style, 10, top, 400, 30,
                    window, as_pointer<HMENU>(id), type.hInstance, nullptr);
    top += 40;
  };
  add(L"Edit", L"", WS_BORDER | ES_AUTOHSCROLL, field_id);
  add(L"Button", L"Option", BS_AUTOCHECKBOX, ask_id + 1);
  add(L"Button", L"Ask", BS_PUSHBUTTON, ask_id);
  add(L"Button", L"OK", BS_PUSHBUTTON, IDOK);
  ShowWindow(window, SW_SHOW);
  SetTimer(window, 1, 60'000, nullptr);
  for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0;) {
    TranslateMessage(&message);
    DispatchMessageW(&message);
  }
  return 0;
}

}  // namespace deskhand::win
