// Tests Wine's own programs, and the behaviour that must hold on any Windows.
#include <filesystem>

#include "end_to_end/driver.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::test {
namespace {

using WinePrograms = OnDesktop;

TEST_F(WinePrograms, NotepadSavesUnicodeThroughItsDialog) {
  const std::string window = launch({"notepad"})["ref"];
  text({"fill", "edit:", "Spaß 你好 😀", "--window", window, "-q"});
  const Json dialog = json({"key", "Ctrl+S", "--window", window});
  ASSERT_EQ(outcome_of(dialog), "dialog");
  text({"fill", ref_named(dialog["elements"], "File name:"), scratch / "é.txt", "-q"});
  text({"select", ref_named(dialog["elements"], "Encoding:"), "Unicode (UTF-8)", "-q"});
  EXPECT_EQ(outcome({"click", ref_named(dialog["elements"], "Save")}), "closed");
  EXPECT_TRUE(
      eventually([&] { return content_of(scratch / "é.txt") == "\xEF\xBB\xBFSpaß 你好 😀"; }));
}

TEST_F(WinePrograms, WordpadKeepsAPictureAndHiddenTextAndGetsAParagraph) {
  const std::string path = scratch / "letter.rtf";
  write_file(path, R"({\rtf1 left{\pict\wmetafile8\picw100\pich100\picwgoal300\pichgoal300 )"
                   R"(01000900000311000000000005000000000005000000140200000000030000000000}right)"
                   R"(\par \v secret\v0  end})");
  const std::string window = launch({path})["ref"];
  const std::string editor = json({"find", "secret", "--window", window})["matches"].at(0)["ref"];
  EXPECT_EQ(error_code({"replace", editor, "left right", "both"}), "not_invokable");
  EXPECT_EQ(error_code({"replace", editor, "secret", "known"}), "not_invokable");
  text({"replace", editor, "left", "up\ndown", "-q"});
  text({"key", "Ctrl+S", "--window", window, "-q"});
  EXPECT_TRUE(eventually([&] { return content_of(path).find("down") != std::string::npos; }));
  EXPECT_THAT(content_of(path),
              testing::AllOf(HasSubstr("up\\par"), HasSubstr("\\pict"), HasSubstr("secret")));
}

TEST_F(WinePrograms, WinecfgTakesATabAndACheckBox) {
  const std::string window = launch({"winecfg"})["ref"];
  const auto setting = [&] {
    return try_run({"reg", "query", R"(HKCU\Software\Wine\X11 Driver)", "/v", "GrabFullscreen"})
        .output;
  };
  const Json page = json({"select", "Graphics", "--window", window});
  const std::string box =
      ref_named(page["elements"], "Automatically capture the mouse in full-screen windows");
  const bool was_checked = json({"is", box, "checked"})["value"];
  EXPECT_EQ(outcome({"toggle", box}), "changed");
  EXPECT_EQ(outcome({"click", "OK", "--window", window}), "closed");
  EXPECT_TRUE(eventually([&] {
    return setting().find(was_checked ? "    N" : "    Y") != std::string::npos;
  })) << setting();
}

TEST_F(WinePrograms, RegeditExpandsAKey) {
  const std::string window = launch({"regedit"})["ref"];
  EXPECT_THAT(text({"snapshot", "--window", window}), Not(HasSubstr("Hardware")));
  EXPECT_THAT(
      each(json({"expand", "HKEY_LOCAL_MACHINE", "--window", window, "--diff"})["changes"]["added"],
           "name"),
      Contains(testing::StrCaseEq("Hardware")));
}

TEST_F(WinePrograms, ANativeProviderIsReadThroughWinesOwnCore) {
  const std::string window = launch({FIXTURE_PROGRAM, "uia", scratch / "log"})["ref"];
  EXPECT_THAT(
      text({"snapshot", "--window", window, "--deadline", "120"}),
      testing::AllOf(HasSubstr("[Button] \"Locked\" [disabled]"), HasSubstr("\"Count: 0\"")));
  EXPECT_THAT(text({"click", "button:Count", "--window", window, "--headed", "--diff", "--deadline",
                    "160"}),
              HasSubstr("Count: 1"));
  EXPECT_EQ(content_of(scratch / "log"), "clicked Count\n");
}

using AnyWindows = OnDesktop;

TEST_F(AnyWindows, TheSelfTestPasses) {
  const Json report = json({"doctor", "--self-test"});
  EXPECT_EQ(report["ok"], true);
  EXPECT_THAT(each(report["checks"], "name"),
              testing::IsSupersetOf({"self-test, modal dialog", "self-test, stale ref"}));
}

TEST_F(AnyWindows, LaunchKeepsArgumentsWhole) {
  const std::string title = R"(a "b" c\\" 你 %PATH% & ^ \)";
  EXPECT_EQ(launch({FIXTURE_PROGRAM, "win32", scratch / "log", "--title", title})["title"], title);
}

TEST_F(AnyWindows, LaunchFollowsAHandOffAndRefusesBatchFiles) {
  const std::string program =
      win::narrow(std::filesystem::path(FIXTURE_PROGRAM).make_preferred().wstring());
  EXPECT_EQ(launch({"cmd", "/c", "start", "a title", program, "win32", scratch / "log"})["process"],
            "fixture.exe");
  write_file(scratch / "x.bat", "echo %1");
  EXPECT_EQ(error_code({"launch", scratch / "x", "&calc"}), "bad_argument");
  EXPECT_THAT(failure({"launch", "cmd", "/c", "echo broken& exit 3"}).value("error", ""),
              HasSubstr("exit code 3: \"broken\""));
}

TEST_F(AnyWindows, AWindowIsMovedBackAfterItWasMaximizedAndRestored) {
  const std::string window = launch({FIXTURE_PROGRAM, "win32", scratch / "log"})["ref"];
  text({"windows", "move", window, "100", "60"});
  for (const bool restores : {true, false}) {
    text({"windows", "maximize", window});
    if (restores) text({"windows", "restore", window});
    text({"windows", "move", window, "100", "60"});
    RECT rect{};
    GetWindowRect(FindWindowW(L"Win32Fixture", nullptr), &rect);
    // The rectangle includes the invisible border that serves for resizing.
    EXPECT_NEAR(rect.left, 100, 16);
    EXPECT_NEAR(rect.top, 60, 16);
  }
}

TEST_F(AnyWindows, LaunchDoesNotReturnTheWindowOfAnotherProgram) {
  const RunningProcess launching = start({DESKHAND_PROGRAM, "launch", "--timeout", "8", "--cwd",
                                          scratch.folder(), "--", "cmd", "/c", "echo>started"});
  ASSERT_TRUE(eventually([&] { return !content_of(scratch / "started").empty(); }));
  launch({FIXTURE_PROGRAM, "win32", scratch / "log"});
  const ProcessResult result = launching.try_finish();
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.errors, HasSubstr("opened no window"));
}

TEST_F(AnyWindows, AListBoxRowIsSelectedEvenOutOfView) {
  const std::string window = launch({FIXTURE_PROGRAM, "win32", scratch / "log"})["ref"];
  EXPECT_THAT(text({"snapshot", "--window", window}), Not(HasSubstr("Fruit 17")));
  EXPECT_EQ(outcome({"select", "Fruit 17", "--window", window}), "changed");
  EXPECT_THAT(lines_of(content_of(scratch / "log")), Contains("fruit 17"));
}

TEST_F(AnyWindows, AProgramOutOfReachGetsNoInput) {
  const std::string window =
      launch({FIXTURE_PROGRAM, "win32", scratch / "log", "--guarded", "1"})["ref"];
  const std::string before = content_of(scratch / "log");
  for (const Words& words : {Words{"click", "Nothing"}, Words{"key", "Alt+F4"}}) {
    const Json refusal = failure(words + Words{"--window", window});
    EXPECT_EQ(outcome_of(refusal), "access_denied");
    EXPECT_THAT(refusal.value("hint", ""), HasSubstr("administrator"));
  }
  EXPECT_EQ(content_of(scratch / "log"), before);
  EXPECT_THAT(each(json({"windows"})["windows"], "ref"), Contains(window));
}

TEST_F(AnyWindows, AChromiumFrameWithNoPageIsStillLoading) {
  const Json window =
      launch({FIXTURE_PROGRAM, "win32", scratch / "log", "--class", "Chrome_WidgetWin_1"});
  EXPECT_THAT(json({"snapshot", "--window", window["ref"]})["notes"].dump(),
              HasSubstr("still loading"));
}

TEST_F(AnyWindows, StateIsKeptUnderLocalAppData) {
  environment.erase("DESKHAND_STATE");
  environment["LOCALAPPDATA"] = scratch / "données";
  text({"windows"});
  EXPECT_THAT(content_of(scratch / "données/deskhand/refs/index"),
              StartsWith("deskhand-ref-index"));
}

TEST_F(AnyWindows, StreamsCarryBytesUnchanged) {
  const ProcessResult ran =
      deskhand({"mcp"}, "{\"jsonrpc\":\"2.0\",\"id\":\"你\",\"method\":\"ping\"}\r\n");
  EXPECT_EQ(ran.output, "{\"jsonrpc\":\"2.0\",\"id\":\"你\",\"result\":{}}\n");
}

TEST_F(AnyWindows, ThereAreNoPrivateDesktops) {
  EXPECT_EQ(error_code({"desktop", "start"}), "unsupported");
  EXPECT_EQ(error_code({"windows", "--desktop", "x"}), "unsupported");
}

}  // namespace
}  // namespace deskhand::test
