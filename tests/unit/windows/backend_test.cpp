// Parts of the Windows backend that are tried within one process.
#include "os/windows/spawn.hpp"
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

HWND make_window(const wchar_t* title, DWORD extended_style) {
  return CreateWindowExW(extended_style, L"Static", title, WS_OVERLAPPEDWINDOW | WS_VISIBLE, 0, 0,
                         300, 200, nullptr, nullptr, nullptr, nullptr);
}

TEST(WindowsBackend, ToolWindowsAndHiddenOnesAreNotListed) {
  HWND plain = make_window(L"Plain", 0);
  HWND tool = make_window(L"Tool", WS_EX_TOOLWINDOW);
  HWND hidden = make_window(L"Hidden", 0);
  ShowWindow(hidden, SW_HIDE);
  EXPECT_THAT(win::windows_beside(plain), ElementsAre(plain));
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
  win::work_menu_item({window, Deadline(Duration{60'000})}, read()[1], Operation::UpdateMenu);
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
  win::work_menu_item({window, Deadline(Duration{60'000})}, tree[2], Operation::Invoke);
  MSG message{};
  ASSERT_TRUE(PeekMessageW(&message, window, WM_COMMAND, WM_COMMAND, PM_REMOVE));
  EXPECT_EQ(message.wParam, 41U);
  DestroyWindow(window);
}

}  // namespace
}  // namespace deskhand::test
