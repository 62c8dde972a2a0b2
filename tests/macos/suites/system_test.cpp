// Tests what is particular to the system: permissions, the keyboard's layout and its own programs.
#include <filesystem>

#include "macos/suites/on_mac.hpp"

namespace deskhand::test {
namespace {

using MacSystem = OnMac;

TEST_F(MacSystem, AMissingPermissionNamesItsSettingAndTheTerminal) {
  open("form");
  const std::string terminal = scratch / "Warp.app/Contents/MacOS";
  std::filesystem::create_directories(terminal);
  std::filesystem::copy_file("/bin/sleep", terminal + "/stable");
  const RunningProcess running = start({terminal + "/stable", "600"});
  note_launched(running.pid);
  environment["STAND_IN_RESPONSIBLE"] = std::to_string(running.pid);
  const auto expect_denial = [&](const Words& words, const std::string& setting) {
    const Json refusal = failure(words);
    EXPECT_EQ(outcome_of(refusal), "access_denied");
    EXPECT_THAT(refusal.value("hint", ""), HasSubstr(setting + ", switch on Warp"));
  };
  switch_on("no-screen-recording");
  expect_denial({"capture", window}, "Screen Recording");
  EXPECT_EQ(outcome_of(act({"click", "button:Count"})), "changed");
  switch_on("no-posting");
  expect_denial(in_window({"key", "Tab"}), "Accessibility");
  switch_on("no-accessibility");
  for (const Words& words : {Words{"windows"}, in_window({"snapshot"}), Words{"find", "Count"},
                             in_window({"click", "button:Count"})})
    expect_denial(words, "Accessibility");
  EXPECT_THAT(logged(), ElementsAre("clicked Count"));

  EXPECT_EQ(try_deskhand({"doctor"}).exit_code, 1);
  EXPECT_EQ(content_of(scratch / "mac/prompts"), "");
  EXPECT_EQ(try_deskhand({"doctor", "--fix"}).exit_code, 1);
  EXPECT_EQ(content_of(scratch / "mac/prompts"), "Accessibility\nScreen Recording\n");
}

TEST_F(MacSystem, TheDaemonServesOnlyTheProgramThatStartedItAndKeepsTheMacAwake) {
  open("form");
  text({"daemon", "start"});
  environment["STAND_IN_RESPONSIBLE"] = "1";
  act({"snapshot"});
  environment.erase("STAND_IN_RESPONSIBLE");
  EXPECT_EQ(json({"daemon", "status"})["commands"], 0);
  act({"click", "Nothing"});
  EXPECT_EQ(json({"daemon", "status"})["commands"], 1);
  text({"daemon", "stop"});
  EXPECT_TRUE(eventually([&] {
    return content_of(scratch / "mac/assertions") == "PreventUserIdleDisplaySleep\nreleased\n";
  }));
}

TEST_F(MacSystem, ALockedScreenAndAPrivateDesktopAreRefused) {
  open("form");
  EXPECT_THAT(failure({"desktop", "start"}).value("error", ""), HasSubstr("one keyboard"));
  const std::string count = ref_of(window, "Count");
  switch_on("locked");
  for (const Words& words : {Words{"windows"}, Words{"click", count}, Words{"capture"}})
    EXPECT_THAT(failure(words).value("error", ""), HasSubstr("locked"));
  EXPECT_THAT(logged(), IsEmpty());
  switch_on("no-login");
  EXPECT_EQ(error_code({"windows"}), "no_desktop");
}

// On a French keyboard, the key at the place of the American A writes Q, and Cmd+Q quits.
TEST_F(MacSystem, ShortcutsFollowTheUsersLayout) {
  switch_on("french");
  open("form");
  act({"type", "old", "--target", "Name"});
  act({"key", "Cmd+A"});
  act({"type", "aq1é", "--submit"});
  EXPECT_THAT(logged(), Contains("submitted aq1é"));
  EXPECT_EQ(error_code(in_window({"key", "Cmd+ß"})), "bad_argument");
}

TEST_F(MacSystem, EverythingWorksWithoutThePrivateFunctions) {
  environment["STAND_IN_WITHOUT_PRIVATE_FUNCTIONS"] = "1";
  open("form");
  const std::string victim = ref_of(window, "Victim");
  const std::string movable = ref_of(window, "Movable");
  act({"click", "Remove"});
  // The next button has moved up to the place of the button that is gone.
  EXPECT_EQ(error_code({"click", victim}), "stale_ref");
  text({"click", movable, "-q"});
  EXPECT_EQ(outcome_of(act({"click", "Ask"})), "dialog");
  EXPECT_EQ(outcome_of(act({"click", "Yes"})), "closed");
  EXPECT_THAT(logged(),
              ElementsAre("clicked Remove", "clicked Movable", "clicked Ask", "answer yes"));
  EXPECT_THAT(text({"doctor"}), HasSubstr("some are missing"));
}

TEST_F(MacSystem, TheSelfTestWorksADialogCalculatorAndTextEdit) {
  const std::string report = text({"doctor", "--self-test", "--full"});
  for (const char* line : {"ok      self-test, click:", "ok      Calculator, read the result:",
                           "ok      TextEdit, save:", "ok      TextEdit, close:", "never run"})
    EXPECT_THAT(report, HasSubstr(line));
}

TEST_F(MacSystem, ADocumentOpensInItsApplicationWhichQuitsByItsMenu) {
  write_file(scratch / "my note.txt", "Hello");
  const Json opened = launch({scratch / "my note.txt"});
  window = opened.at("ref");
  EXPECT_EQ(opened["title"], "my note.txt");
  EXPECT_EQ(opened["process"], "TextEdit");
  EXPECT_EQ(act({"read", "edit:"})["text"], "Hello");
  EXPECT_EQ(json({"quit", window, "--timeout", "60"})["ended"], true);
}

TEST_F(MacSystem, ANotificationIsListedAndAnswered) {
  const Json started =
      json({"launch", "--timeout", "0", scratch / "mac/Applications/NotificationCenter.app"});
  ASSERT_TRUE(
      eventually([&] { return !json({"notifications", "list"})["notifications"].empty(); }));
  EXPECT_THAT(text({"notifications", "list"}),
              testing::AllOf(HasSubstr("Mail"), HasSubstr("Lunch at noon?"), HasSubstr("Reply")));
  EXPECT_THAT(json({"windows"})["windows"], IsEmpty());
  text({"notifications", "dismiss", "1", "--app", "Mail"});
  EXPECT_EQ(content_of(started.at("log")), "Close\n");
}

TEST_F(MacSystem, FilesGoThroughThePasteboard) {
  const Words paths{scratch / "a b.txt", scratch / "100%.txt"};
  for (const std::string& path : paths) write_file(path, "");
  text(Words{"clipboard", "set", "--files", paths[0], "--files", paths[1]});
  EXPECT_THAT(lines_of(text({"clipboard", "get"})),
              ElementsAre(HasSubstr(paths[0]), HasSubstr(paths[1])));
}

TEST_F(MacSystem, AWordThatVisionFoundIsAPointToClick) {
  open("form");
  const Json button = act({"get", "Nothing", "bounds"})["value"];
  const Json frame = json({"windows"})["windows"].at(0)["rect"];
  const auto share = [&](const char* start, const char* length) {
    return (button.value(start, 0.0) - frame.value(start, 0.0)) / frame.value(length, 1.0);
  };
  const double height = button.value("height", 0.0) / frame.value("height", 1.0);
  const Json box = {share("x", "width"), 1 - share("y", "height") - height,
                    button.value("width", 0.0) / frame.value("width", 1.0), height};
  write_file(scratch / "mac/recognized",
             Json::array({{{"text", "Press me"}, {"box", box}}}).dump());
  const Json found = json({"capture", window, "--ocr"})["text"];
  EXPECT_THAT(each(found, "text"), ElementsAre("Press me"));
  text({"click", found.at(0)["point"], "-q"});
  EXPECT_THAT(logged(), ElementsAre("clicked Nothing"));
}

}  // namespace
}  // namespace deskhand::test
