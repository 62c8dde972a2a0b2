// Tests those parts of the Windows backend that can run within one process.
#include "os/windows/processes.hpp"
#include "os/windows/spawn.hpp"
#include "platform/windows/accessibility/win32/actions.hpp"
#include "platform/windows/accessibility/win32/menus.hpp"
#include "platform/windows/top_level/window_list.hpp"
#include "unit/property.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

TEST(WindowsBackend, ACommandLineReadsBackAsItsWords) {
  holds(1000, [] {
    const Words pieces{"a", " ", "\"", "\\", "\t", "é", "%"};
    const Words words{"program", text_from(pieces), text_from(pieces)};
    int count = 0;
    const Handle<wchar_t*, win::free_words> read(
        CommandLineToArgvW(win::wide(win::command_line_for(words)).c_str(), &count));
    RC_ASSERT(count == 3);
    RC_ASSERT(win::narrow(read.get()[1]) == words[1]);
    RC_ASSERT(win::narrow(read.get()[2]) == words[2]);
  });
}

TEST(WindowsBackend, AProcessShowsItsCommandUnlessItsIdWasReused) {
  const ProcessId own = win::process_info(GetCurrentProcessId()).value_or(win::ProcessInfo{}).id;
  EXPECT_EQ(win::command_of(own), win::words_of_command_line(GetCommandLineW()));
  EXPECT_THAT(win::command_of({own.pid, own.start - 1}), IsEmpty());
}

HWND make_window(const wchar_t* title, DWORD extended_style) {
  return CreateWindowExW(extended_style, L"Static", title, WS_OVERLAPPEDWINDOW | WS_VISIBLE, 0, 0,
                         300, 200, nullptr, nullptr, nullptr, nullptr);
}

TEST(WindowsBackend, ToolWindowsAndHiddenOnesAreNotListed) {
  HWND plain = make_window(L"Plain", 0);
  HWND tool = make_window(L"Tool", WS_EX_TOOLWINDOW);
  HWND hidden = make_window(L"Hidden", 0);
  ShowWindow(hidden, SW_HIDE);
  EXPECT_THAT(win::windows_of_same_process(plain), ElementsAre(plain));
  for (HWND window : {plain, tool, hidden}) DestroyWindow(window);
}

TEST(WindowsBackend, AMenuIsUpdatedWithoutBeingShown) {
  HWND window = make_window(L"Menus", 0);
  const WNDPROC enables_on_opening = [](HWND own, UINT message, WPARAM first,
                                        LPARAM second) -> LRESULT {
    if (message == WM_INITMENUPOPUP) EnableMenuItem(win::as_pointer<HMENU>(first), 7, MF_ENABLED);
    return DefWindowProcW(own, message, first, second);
  };
  SetWindowLongPtrW(window, GWLP_WNDPROC, reinterpret_cast<LONG_PTR>(enables_on_opening));
  HMENU edit = CreatePopupMenu();
  AppendMenuW(edit, MF_STRING | MF_GRAYED, 7, L"Paste");
  HMENU bar = CreateMenu();
  AppendMenuW(bar, MF_POPUP, reinterpret_cast<UINT_PTR>(edit), L"&Edit");
  SetMenu(window, bar);
  const ReadRequest request{.reach = Reach::ClosedMenus};
  const auto read = [&] {
    return win::tree_of(win::read_menu_bar(window, request).value(), request);
  };
  EXPECT_TRUE(read()[2].states.has(State::Disabled));
  win::perform_on_menu_item({window, Deadline(Duration{60'000})}, read()[1], Operation::UpdateMenu);
  EXPECT_FALSE(read()[2].states.has(State::Disabled));
  DestroyWindow(window);
}

TEST(WindowsBackend, AClosedMenusCommandIsReadAndSent) {
  HWND window = make_window(L"Menus", 0);
  HMENU file = CreatePopupMenu();
  AppendMenuW(file, MF_STRING, 41, L"Save &As…\tF12");
  AppendMenuW(file, MF_SEPARATOR, 0, nullptr);
  AppendMenuW(file, MF_STRING | MF_GRAYED | MF_CHECKED, 42, L"R&&D");
  HMENU bar = CreateMenu();
  AppendMenuW(bar, MF_POPUP, reinterpret_cast<UINT_PTR>(file), L"&File");
  SetMenu(window, bar);

  const ReadRequest request{.reach = Reach::ClosedMenus};
  const Tree tree = win::tree_of(win::read_menu_bar(window, request).value(), request);
  ASSERT_EQ(tree.size(), 4U);
  EXPECT_EQ(tree[2].shortcut, "F12");
  EXPECT_EQ(tree[2].name, "Save As…");
  EXPECT_EQ(tree[3].name, "R&D");
  EXPECT_THAT(names_of(tree[3].states), ElementsAre("disabled", "checked", "offscreen"));
  win::perform_on_menu_item({window, Deadline(Duration{60'000})}, tree[2], Operation::Invoke);
  MSG message{};
  ASSERT_TRUE(PeekMessageW(&message, window, WM_COMMAND, WM_COMMAND, PM_REMOVE));
  EXPECT_EQ(message.wParam, 41U);
  DestroyWindow(window);
}

HWND make_check_box(HWND parent) {
  return CreateWindowExW(0, L"Button", L"Wrap", WS_CHILD | WS_VISIBLE | BS_AUTOCHECKBOX, 0, 0, 80,
                         20, parent, nullptr, nullptr, nullptr);
}

std::optional<Error> failure_to_toggle(HWND window, HWND box, Deadline deadline) {
  try {
    win::perform_by_message({.window_handle = win::id_of(window)},
                            {.native_id = {win::key_of(box), {}}}, Operation::Toggle, {}, deadline);
  } catch (const Error& error) {
    return error;
  }
  return std::nullopt;
}

TEST(WindowsBackend, ATimeoutBeforeTheFirstChangeIsMarkedAsNotDelivered) {
  HWND window = make_window(L"Form", 0);
  HWND box = make_check_box(window);
  const Error error = failure_to_toggle(window, box, Deadline(Duration{0})).value();
  EXPECT_EQ(error.code, Code::Timeout);
  EXPECT_TRUE(error.is_before_delivery);
  EXPECT_EQ(SendMessageW(box, BM_GETCHECK, 0, 0), BST_UNCHECKED);
  DestroyWindow(window);
}

TEST(WindowsBackend, ARefusalAfterTheFirstChangeIsMarkedAsDelivered) {
  HWND window = make_window(L"Form", 0);
  HWND box = make_check_box(window);
  const WNDPROC vanishes_when_checked = [](HWND own, UINT message, WPARAM first,
                                           LPARAM second) -> LRESULT {
    if (message == BM_SETCHECK) return DestroyWindow(own);
    return DefWindowProcW(own, message, first, second);
  };
  SetWindowLongPtrW(box, GWLP_WNDPROC, reinterpret_cast<LONG_PTR>(vanishes_when_checked));
  const Error error = failure_to_toggle(window, box, Deadline(Duration{60'000})).value();
  EXPECT_EQ(error.code, Code::StaleRef);
  EXPECT_FALSE(error.retry_safe);
  DestroyWindow(window);
}

}  // namespace
}  // namespace deskhand::test
