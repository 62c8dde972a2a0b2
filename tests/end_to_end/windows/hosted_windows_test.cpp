// Tests windows that one process shows for another: those of Windows Terminal, and the frames of
// Store apps. Both are stand-ins, which have only the window classes and owners of the real ones.
// The test's own process shows them, and is therefore an ancestor of deskhand, as a terminal is.
#include <future>
#include <thread>

#include "end_to_end/windows/with_stand_ins.hpp"
#include "os/windows/pseudo_console.hpp"
#include "platform/windows/window_handle.hpp"

namespace deskhand::test {
namespace {

class HostedWindows : public WithStandIns {
 protected:
  /// Opens a window on a thread of its own, which serves the window until the test ends.
  HWND open(const wchar_t* class_name, const wchar_t* title, HWND owner = nullptr) {
    std::promise<HWND> opened;
    const auto thread = std::make_shared<std::thread>([&] {
      const WNDCLASSW type{.lpfnWndProc = DefWindowProcW, .lpszClassName = class_name};
      RegisterClassW(&type);
      HWND window = CreateWindowExW(0, class_name, title,
                                    owner == nullptr ? WS_OVERLAPPEDWINDOW | WS_VISIBLE : WS_POPUP,
                                    100, 100, 400, 300, owner, nullptr, nullptr, nullptr);
      CreateWindowExW(0, L"Edit", L"", WS_CHILD | WS_VISIBLE, 0, 0, 200, 30, window, nullptr,
                      nullptr, nullptr);
      opened.set_value(window);
      for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0;) {
        TranslateMessage(&message);
        DispatchMessageW(&message);
      }
    });
    HWND window = opened.get_future().get();
    undo.emplace_back([thread, id = GetWindowThreadProcessId(window, nullptr)] {
      PostThreadMessageW(id, WM_QUIT, 0, 0);
      thread->join();
    });
    return window;
  }

  HWND open_terminal(const wchar_t* title) { return open(L"CASCADIA_HOSTING_WINDOW_CLASS", title); }

  static std::string target(HWND window) { return "win:" + std::to_string(win::id_of(window)); }
  static int typed_into(HWND window) { return GetWindowTextLengthW(GetWindow(window, GW_CHILD)); }
  static Words typing(HWND window) {
    return {"type", "x", "--target", "edit:", "--window", target(window), "-q"};
  }
};

TEST_F(HostedWindows, EveryTerminalWindowIsProtectedUntilTheCallersOwnIsKnown) {
  HWND own = open_terminal(L"Own");
  HWND other = open_terminal(L"Other");
  for (HWND window : {own, other}) EXPECT_EQ(error_code(typing(window)), "policy_denied");
  EXPECT_EQ(typed_into(other), 0);

  open(L"PseudoConsoleWindow", L"", own);
  EXPECT_EQ(error_code(typing(own)), "policy_denied");
  text(typing(other));
  EXPECT_TRUE(eventually([&] { return typed_into(other) == 1; }));
  EXPECT_EQ(typed_into(own), 0);
  EXPECT_EQ(error_code({"quit", target(other), "--force"}), "policy_denied");
  EXPECT_EQ(error_code(typing(open(L"OtherKind", L"Settings"))), "policy_denied");
}

TEST_F(HostedWindows, ALaunchedConsoleProgramIsFollowedToItsTerminalWindow) {
  HWND terminal = open_terminal(L"Shows it");
  open_terminal(L"In front");
  const Json reply =
      json({"launch", STAND_IN_PROGRAM, "console", std::to_string(win::id_of(terminal))});
  for (const win::PseudoConsole& console : win::pseudo_consoles()) {
    if (console.terminal == terminal) note_launched(console.pid);
  }
  EXPECT_EQ(reply["window"]["title"], "Shows it");
}

TEST_F(HostedWindows, AStoreFrameGetsItsRefOnlyWhenItsAppIsInside) {
  HWND frame = open(L"ApplicationFrameWindow", L"Splash");
  const auto listed = [&] { return json({"windows", "--title", "Splash"})["windows"]; };
  EXPECT_THAT(listed(), IsEmpty());
  note_launched(json({"launch", "--timeout", "0", STAND_IN_PROGRAM, "content",
                      std::to_string(win::id_of(frame))})["pid"]);
  ASSERT_TRUE(eventually([&] { return !listed().empty(); }));
  const Json window = listed()[0];
  EXPECT_EQ(window["process"], "stand_in.exe");
  EXPECT_EQ(json({"snapshot", "--window", window["ref"]})["window"]["title"], "Splash");
}

}  // namespace
}  // namespace deskhand::test
