// Tests the clipboard, notifications, panels, and the start and end of programs.

#include "end_to_end/linux/on_x11.hpp"
#include "os/codecs.hpp"

namespace deskhand::test {
namespace {

class XClipboard : public OnX11 {
 protected:
  /// Returns the clipboard's content in that format. The result is empty if xclip finds none.
  std::string pasted(const std::string& target) {
    return try_run({DESKHAND_PROGRAM, "desktop", "run", "--", "xclip", "-selection", "clipboard",
                    "-out", "-target", target})
        .output;
  }

  void copy(const std::string& target, const std::string& content) {
    write_file(scratch / "copied", content);
    run_on_desktop({"xclip", "-selection", "clipboard", "-target", target, scratch / "copied"});
    ASSERT_TRUE(eventually([&] { return pasted(target) == content; }));
  }
};

TEST_F(XClipboard, TextGoesBothWaysHoweverLong) {
  for (const std::string& content :
       {std::string("Spaß\r\n你好 😀"), std::string(3'000'000, 'x') + "é"}) {
    text({"clipboard", "set", "--file", "-"}, content);
    EXPECT_TRUE(pasted("UTF8_STRING") == content);
    copy("UTF8_STRING", "!" + content);
    EXPECT_TRUE(json({"clipboard", "get", "--full"})["text"] == "!" + content);
  }
  copy("STRING", "Spa\xDF");
  EXPECT_EQ(text({"clipboard", "get"}), "Spaß\n");
  text({"clipboard", "clear"});
  EXPECT_EQ(pasted("TARGETS"), "");
  EXPECT_EQ(json({"clipboard", "get"})["empty"], true);
}

TEST_F(XClipboard, PicturesAndFilesGoBothWays) {
  Image image(3, 2);
  image.pixels.back() = 0x123456;
  const std::string path = scratch / "a b%é#.png";
  write_file(path, encode_image(image, {}));
  text({"clipboard", "set", "--image", path});
  EXPECT_EQ(pasted("image/png"), content_of(path));
  text({"clipboard", "set", "--files", path, "--files", scratch.folder()});
  const std::string list = pasted("text/uri-list");
  EXPECT_THAT(list, HasSubstr("/a%20b%25%C3%A9%23.png\r\nfile:///"));
  copy("image/png", content_of(path));
  EXPECT_EQ(colour_in(json({"clipboard", "get"})["path"], 2, 1), 0x123456U);
  copy("text/uri-list", list + "https://example.org/\r\n");
  EXPECT_EQ(json({"clipboard", "get"})["files"], Json::array({path, scratch.folder()}));
}

TEST_F(XClipboard, AnEditorPastesWhatWasSetAndAsksBeforeItQuits) {
  text({"clipboard", "set", "Spaß 你好"});
  const std::string window = launch({"mousepad"})["ref"];
  text({"key", "Ctrl+V", "--window", window, "-q"});
  text(
      {"wait", "--target", "edit:", "--window", window, "--value", "Spaß 你好", "--timeout", "60"});
  const Json asked = json({"quit", "mousepad", "--timeout", "60"});
  EXPECT_EQ(asked["ended"], false);
  ASSERT_EQ(asked["effect"], "dialog");
  text({"click", ref_named(asked["elements"], "Don't Save"), "-q"});
  text({"wait", "--window", "mousepad", "--gone", "--timeout", "60"});
}

class Notified : public OnX11 {
 protected:
  void start_server(const std::string& program) {
    in_background({program});
    ASSERT_TRUE(eventually([&] {
      return try_json({"notifications", "list"}).dump().find("no notification server") ==
             std::string::npos;
    }));
  }

  /// Sends a notification while a `wait` listens. Returns the path of the sender's output.
  std::string send_during_wait(const std::string& title, const Words& options) {
    const RunningProcess waiting =
        start({DESKHAND_PROGRAM, "wait", title, "--notification", "--timeout", "120"});
    EXPECT_TRUE(eventually([&] {
      return try_run({"sh", "-c", "cat /proc/$0/task/*/comm", std::to_string(waiting.pid)})
                 .output.find("notifications") != std::string::npos;
    }));
    const std::string output = in_background(
        Words{"notify-send", "--expire-time=0", "--app-name=Mail", title, "The body"} + options);
    EXPECT_THAT(waiting.finish().output, HasSubstr("\"" + title + "\" (Mail) = \"The body\""));
    return output;
  }
};

TEST_F(Notified, DunstsAreWaitedForAndTheirDefaultActionInvoked) {
  start_server("dunst");
  const std::string first =
      send_during_wait("First", {"--action=default=Open", "--action=reply=Reply"});
  const std::string second = send_during_wait("Second", {"--action=default=Open"});
  EXPECT_EQ(error_code({"notifications", "act", "1", "--title", "Second"}), "not_found");
  EXPECT_EQ(error_code({"notifications", "act", "1", "--button", "Reply", "--title", "First"}),
            "unsupported");
  EXPECT_EQ(error_code({"notifications", "act", "--title", "Second"}), "unsupported");
  text({"notifications", "act", "--title", "First", "--app", "Mail"});
  ASSERT_TRUE(file_eventually_has(first, "default\n"));
  text({"wait", "First", "--notification", "--gone", "--timeout", "60"});

  run_on_desktop({"notify-send", "--expire-time=0", "--urgency=critical", "Unheard"});
  EXPECT_THAT(json({"notifications", "list"})["notes"].dump(),
              HasSubstr("1 more came while deskhand was not listening"));
  EXPECT_EQ(error_code({"notifications", "act", "--title", "Second"}), "ambiguous");
  text({"notifications", "dismiss", "--title", "Second"});
  EXPECT_EQ(run_on_desktop({"dunstctl", "count", "displayed"}), "1\n");
  text({"notifications", "dismiss", "--all"});
  EXPECT_EQ(run_on_desktop({"dunstctl", "count", "displayed"}), "0\n");
  EXPECT_THAT(content_of(second), Not(HasSubstr("default")));
}

TEST_F(Notified, AnMcpServerHearsThemAllAlong) {
  start_server("dunst");
  const Json calls = Json::parse(R"([
      {"name": "launch", "arguments": {"program": "sh", "args": ["-c", "notify-send -t 0 Heard; exec galculator"]}},
      {"name": "status", "arguments": {"action": "notifications_list"}}])");
  EXPECT_THAT(call_tools("sdk", calls).dump(), HasSubstr(R"(1 \"Heard\" (notify-send))"));
}

TEST_F(Notified, XfcesAreReadAndPressedThroughTheirTree) {
  const std::string service = run({"sh", "-c", "ls /usr/lib/*/xfce4/notifyd/xfce4-notifyd"}).output;
  start_server(service.substr(0, service.find('\n')));
  const std::string output =
      in_background({"notify-send", "--expire-time=0", "--action=reply=Reply",
                     "--action=later=Later", "Hello", "The body"});
  text({"wait", "--surface", "notifications", "--timeout", "60"});
  EXPECT_THAT(text({"wait", "--notification", "--timeout", "60"}),
              HasSubstr(R"(1 "Hello" = "The body" [Button] "Reply" [Button] "Later")"));
  text({"notifications", "act", "--title", "Hello", "--button", "Later"});
  EXPECT_TRUE(file_eventually_has(output, "later\n"));
}

using Shell = OnX11;

TEST_F(Shell, APanelIsASurfaceAndNoWindow) {
  in_background({"tint2"});
  text({"wait", "--surface", "tray", "--timeout", "60"});
  const Json surfaces = json({"surfaces"})["surfaces"];
  EXPECT_THAT(each(surfaces, "kind"), ElementsAre("tray", "taskbar"));
  EXPECT_EQ(json({"capture", surfaces[0]["window"]["ref"]})["width"], 1920);
  EXPECT_THAT(json({"windows"})["windows"], IsEmpty());
}

TEST_F(Shell, AContextMenuIsWaitedForReadAndClosed) {
  const std::string window = launch({"mousepad"})["ref"];
  text({"click", "edit:", "--window", window, "--button", "right", "-q"});
  text({"wait", "--surface", "menu", "--window", window, "--timeout", "60"});
  EXPECT_THAT(each(json({"snapshot", "--surface", "menu"})["elements"], "name"),
              Contains("Select All"));
  text({"key", "Escape", "--window", window, "-q"});
  EXPECT_EQ(text({"wait", "--surface", "menu", "--gone", "--timeout", "60"}), "no matches\n");
}

TEST_F(Shell, LaunchTakesVariablesAFolderAndALogAndAttaches) {
  write_file(scratch / "out.log", "earlier\n");
  const Json first =
      json({"launch", "--env", "GREETING=a=b c", "--cwd", scratch.folder(), "--log",
            scratch / "out.log", "--", "sh", "-c", R"(echo "$GREETING $PWD"; exec galculator)"});
  EXPECT_THAT(content_of(scratch / "out.log"),
              StartsWith("earlier\na=b c " + scratch.folder() + "\n"));
  const Json again = json({"launch", "galculator", "--attach"});
  EXPECT_EQ(again["attached"], true);
  EXPECT_EQ(again["window"]["ref"], first["window"]["ref"]);
  EXPECT_EQ(json({"launch", "kcalc", "--attach"})["attached"], false);
  EXPECT_THAT(each(json({"apps"})["apps"], "process"), ElementsAre("kcalc", "galculator"));
  EXPECT_EQ(error_code({"launch", "galculator", "--cwd", scratch / "absent"}), "bad_argument");
}

TEST_F(Shell, ForceEndsTheWindowsOwnProgramWhateverPidItClaims) {
  const Json bystander = launch({"galculator"});
  const Json liar = launch({"xterm"});
  run_on_desktop({"xprop", "-id", liar["native_id"].dump(), "-f", "_NET_WM_PID", "32c", "-set",
                  "_NET_WM_PID", bystander["pid"].dump()});
  text({"quit", "win:" + liar["native_id"].dump(), "--force", "--timeout", "0"});
  EXPECT_TRUE(eventually(
      [&] { return each(json({"windows"})["windows"], "ref") == Words{bystander["ref"]}; }));
}

}  // namespace
}  // namespace deskhand::test
