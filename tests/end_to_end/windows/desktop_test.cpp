// Tests real input, pictures, the clipboard and the shell's windows.

#include <algorithm>

#include "end_to_end/driver.hpp"
#include "os/codecs.hpp"
#include "platform/screen.hpp"
#include "platform/windows/devices/bitmap.hpp"

namespace deskhand::test {
namespace {

class WindowsDesktop : public OnDesktop {
 protected:
  std::string open_fixture(const Words& options = {}) {
    return launch(Words{FIXTURE_PROGRAM, "win32", scratch / "log"} + options)["ref"];
  }

  bool logs(const Words& lines) {
    const auto logged = [&] {
      Words all = lines_of(content_of(scratch / "log"));
      std::erase_if(all, [](const std::string& line) {
        return line.starts_with("password") || line.starts_with("quantity");
      });
      return all;
    };
    const bool has_come = eventually([&] { return logged().size() >= lines.size(); });
    EXPECT_EQ(logged(), lines);
    return has_come;
  }

  /// Launches a program that imitates the shell. `launch` does not wait for the shell's windows.
  void start_shell_window(const Words& command, const std::string& surface) {
    note_launched(json(Words{"launch", "--timeout", "0", "--"} + command)["pid"]);
    text({"wait", "--surface", surface, "--timeout", "120"});
  }
};

TEST_F(WindowsDesktop, ButtonsWheelAndModifiersArriveAsAsked) {
  const std::string point = open_fixture({"--mouse", "1"}) + "@700,500";
  text({"click", point, "--button", "right", "--modifiers", "Ctrl", "-q"});
  text({"click", point, "--button", "middle", "-q"});
  text({"click", point, "--button", "x2", "-q"});
  text({"scroll", point, "down", "--notches", "1", "-q"});
  text({"scroll", point, "right", "--notches", "1", "-q"});
  EXPECT_TRUE(
      logs({"right down 0 ctrl", "middle down 0", "x down 2", "wheel -120", "side wheel 120"}));
}

TEST_F(WindowsDesktop, WhatAKilledCommandHeldIsReleasedByTheNext) {
  const std::string point = open_fixture({"--mouse", "1"}) + "@700,500";
  // When the pointer enters a window, Wine releases each key that the X server does not see held.
  // So the pointer enters before Shift goes down.
  text({"hover", point, "-q"});
  const RunningProcess running =
      start({DESKHAND_PROGRAM, "input",
             R"([{"down":{"key":"shift"}}, {"move":{"to":")" + point +
                 R"("}}, {"down":{"button":"left"}}, {"delay":{"duration":"600s"}}])"});
  ASSERT_TRUE(logs({"left down 0"}));
  EXPECT_EQ(error_code({"click", point, "--deadline", "0.5"}), "timeout");
  kill_process(running.pid);
  text({"windows"});
  EXPECT_TRUE(logs({"left down 0", "left up 0", "shift up"}));
}

TEST_F(WindowsDesktop, AListBoxScrollsToItsRow) {
  const std::string window = open_fixture();
  EXPECT_EQ(outcome({"scroll-to", "Fruit 11", "--window", window}), "changed");
  text({"click", "Fruit 11", "--window", window, "--headed", "-q"});
  EXPECT_TRUE(logs({"fruit 11"}));
  text({"scroll", "Fruit 11", "bottom", "--window", window, "-q"});
  EXPECT_THAT(text({"snapshot", "--window", window}), HasSubstr("Fruit 19"));
}

TEST_F(WindowsDesktop, ACoveredWindowsPictureIsItsOwnOrSaysThatItIsNot) {
  const std::string window = open_fixture();
  find_magenta({window});
  const std::string cover = launch({"notepad"})["ref"];
  text({"windows", "maximize", cover});
  ASSERT_TRUE(eventually([&] { return magenta_point(json({"capture"})).empty(); }));
  const Json shot = json({"capture", window});
  EXPECT_NE(magenta_point(shot).empty(),
            shot.dump().find("with what covers it") == std::string::npos);
  EXPECT_EQ(json({"windows"})["windows"][0]["ref"], cover);
}

TEST_F(WindowsDesktop, ThePointerMakesItsRoundTrip) {
  EXPECT_THAT(text({"doctor", "--geometry"}), HasSubstr("ok      pointer on monitor:"));
}

TEST_F(WindowsDesktop, TheClipboardHoldsPicturesAndFilesInTheFormsThatProgramsRead) {
  Image image(3, 2);
  image.pixels.back() = 0x123456;
  const std::string path = scratch / "é.png";
  write_file(path, encode_image(image, {}));
  text({"clipboard", "set", "--image", path});
  EXPECT_EQ(content_of(json({"clipboard", "get"})["path"]), content_of(path));
  ASSERT_TRUE(eventually([] { return OpenClipboard(nullptr) != FALSE; }));
  EXPECT_EQ(
      win::image_of(static_cast<HBITMAP>(GetClipboardData(CF_BITMAP))).pixels.back() & colour_bits,
      0x123456U);
  // Print Screen leaves only a bitmap on the clipboard.
  EmptyClipboard();
  SetClipboardData(CF_BITMAP, CreateBitmap(3, 2, 1, 32, image.pixels.data()));
  CloseClipboard();
  EXPECT_EQ(colour_in(json({"clipboard", "get"})["path"], 2, 1), 0x123456U);

  text({"clipboard", "set", "--files", path});
  EXPECT_EQ(json({"clipboard", "get"})["files"], Json::array({win::narrow(win::full_path(path))}));
  text({"clipboard", "clear"});
  EXPECT_EQ(CountClipboardFormats(), 0);
}

TEST_F(WindowsDesktop, LaunchTakesVariablesAndAFolder) {
  text({"launch", "--timeout", "0", "--env", "Path=replaced é", "--cwd", scratch.folder(), "--log",
        scratch / "out.log", "--", "cmd", "/c", "echo %PATH:~0,8%>seen.txt"});
  EXPECT_TRUE(eventually([&] { return content_of(scratch / "seen.txt").starts_with("replaced"); }));
}

TEST_F(WindowsDesktop, ATaskbarAndItsTrayAreSurfaces) {
  start_shell_window({FIXTURE_PROGRAM, "win32", scratch / "log", "--class", "Shell_TrayWnd",
                      "--tray", "1", "--title", "Stand-in"},
                     "tray");
  EXPECT_THAT(each(json({"windows"})["windows"], "title"), Not(Contains("Stand-in")));
  const Json surfaces = json({"surfaces"})["surfaces"];
  const auto own = std::ranges::find(
      surfaces, "Stand-in", [](const Json& surface) { return surface["window"]["title"]; });
  ASSERT_NE(own, surfaces.end());
  EXPECT_THAT(
      each(json({"snapshot", "--surface", "tray", "--window", (*own)["window"]["ref"]})["elements"],
           "name"),
      ElementsAre("Clock"));
}

using WineDesktop = WindowsDesktop;

TEST_F(WineDesktop, NotepadPastesIsDraggedOverCopiesAndAsksBeforeItQuits) {
  text({"clipboard", "set", "Spaß 你好"});
  const std::string window = launch({"notepad"})["ref"];
  const std::string field = json({"get", "edit:", "role", "--window", window})["ref"];
  text(
      {"input",
       R"([{"down":{"key":"ctrl"}}, {"press":{"key":"v"}}, {"up":{"key":"ctrl"}}, {"text":" ÀÉÑ @^~/ Привет 😀"}])",
       "--window", window, "-q"});
  text({"drag", field + "@400,10", field + "@0,10", "-q"});
  text({"key", "Ctrl+C", "--window", window, "-q"});
  EXPECT_EQ(text({"clipboard", "get"}), "Spaß 你好 ÀÉÑ @^~/ Привет 😀\n");
  const Json asked = json({"quit", window, "--timeout", "60"});
  ASSERT_EQ(asked["effect"], "dialog");
  text({"click", ref_named(asked["elements"], "No"), "-q"});
  text({"wait", "--window", window, "--gone", "--timeout", "60"});
}

using SimulatedShell = WindowsDesktop;

TEST_F(SimulatedShell, ToastsAndTheNotificationCentreAreReadAndWorked) {
  const std::string host = scratch / "ShellExperienceHost.exe";
  write_file(host, content_of(FIXTURE_PROGRAM));
  start_shell_window(
      {host, "uia", scratch / "log", "--class", "Windows.UI.Core.CoreWindow", "--toasts", "1"},
      "notifications");
  EXPECT_EQ(text({"wait", "--notification", "--timeout", "60"}),
            "1 \"Hello\" (Mail) = \"Body of Hello\" [Button] \"Reply\"\n2 \"Lunch\" (Calendar) = "
            "\"Body of Lunch\" [Button] \"Reply\"\n");
  EXPECT_EQ(error_code({"notifications", "act", "2", "--app", "Mail"}), "not_found");
  text({"notifications", "act", "1", "--app", "Mail"});
  text({"notifications", "act", "--title", "Lunch", "--button", "Reply"});
  text({"notifications", "dismiss", "--all"});
  EXPECT_TRUE(logs({"opened Hello", "clicked Reply", "clicked Verwerfen", "clicked Verwerfen"}));
}

}  // namespace
}  // namespace deskhand::test
