// Tests real programs, as their distribution ships them.
#include <csignal>

#include "end_to_end/driver.hpp"

namespace deskhand::test {
namespace {

struct Calculator {
  std::string name;
  std::string program;
  std::string times;
};

class Programs : public OnDesktop {
 protected:
  /// Asks the X server, not deskhand, for the pointer's position and the focused window.
  std::string pointer_and_focus() {
    return text({"desktop", "run", "--", "xdotool", "getmouselocation", "getwindowfocus"});
  }
};

class Calculators : public Programs, public testing::WithParamInterface<Calculator> {};

TEST_P(Calculators, MultiplyInTheBackground) {
  const std::string window = launch({GetParam().program})["ref"];
  const std::string front = launch({"mousepad"})["ref"];
  text({"key", "End", "--window", front, "-q"});
  const std::string before = pointer_and_focus();
  for (const std::string& key : Words{"1", "1", GetParam().times, "1", "1", "="}) {
    text({"click", key, "--window", window, "-q"});
  }
  EXPECT_THAT(text({"snapshot", "--window", window}), HasSubstr("\"121\""));
  EXPECT_EQ(json({"snapshot", "--window", window})["window"]["focused"], false);
  EXPECT_EQ(pointer_and_focus(), before);
}

TEST_P(Calculators, MultiplyThroughEachOfficialMcpClient) {
  for (const std::string era : {"sdk", "legacy", "modern"}) {
    const Json window = launch({GetParam().program});
    const Json front = launch({"xterm"});
    text({"key", "End", "--window", front["ref"], "-q"});
    const std::string before = pointer_and_focus();
    Json calls = Json::array();
    for (const std::string& key : Words{"1", "1", GetParam().times, "1", "1", "="}) {
      calls.push_back(
          {{"name", "click"},
           {"arguments", {{"target", key}, {"window", window["ref"]}, {"quiet", true}}}});
    }
    calls.push_back({{"name", "snapshot"}, {"arguments", {{"window", window["ref"]}}}});
    const Json seen = call_tools(era, calls);
    EXPECT_THAT(each(seen["replies"], "text").back(), HasSubstr("\"121\"")) << seen;
    EXPECT_EQ(seen.value("version", "2025-11-25"), era == "modern" ? "2026-07-28" : "2025-11-25");
    EXPECT_EQ(pointer_and_focus(), before);
    kill_process(window["pid"]);
  }
}

INSTANTIATE_TEST_SUITE_P(Real, Calculators,
                         testing::Values(Calculator{"gtk3", "galculator", "*"},
                                         Calculator{"gtk4", "gnome-calculator", "×"},
                                         Calculator{"qt5", "kcalc", "×"}),
                         [](const auto& instance) { return instance.param.name; });

TEST_F(Programs, MousepadSavesUnicodeThroughItsFileDialog) {
  const std::string window = launch({"mousepad"})["ref"];
  text({"fill", "edit:", "Spaß 你好 😀", "--window", window, "-q"});
  const Json dialog = json({"click", "Save As", "--window", window});
  ASSERT_EQ(outcome_of(dialog), "dialog");
  // The list of files has a column that is called "Name" too.
  text({"fill", "Name", scratch / "é.txt", "--window", window, "-q"});
  text({"click", "button:Save", "--window", window, "-q"});
  EXPECT_TRUE(eventually([&] { return content_of(scratch / "é.txt") == "Spaß 你好 😀"; }));
}

TEST_F(Programs, ADiffLeavesOutTheMenusThatTheCommandOpened) {
  const std::string window = launch({"mousepad"})["ref"];
  text({"fill", "edit:", "gone soon", "--window", window, "-q"});
  text({"menu", "Edit > Select All", "--window", window, "-q"});
  const Json reply = json({"menu", "Edit > Cut", "--window", window, "--headed", "--diff"});
  EXPECT_THAT(reply["closed"], IsEmpty());
  EXPECT_THAT(reply["changes"]["removed"], IsEmpty());
  EXPECT_THAT(each(reply["changes"]["changed"], "role"), Not(testing::Contains("MenuItem")));
  EXPECT_THAT(reply["changes"].dump(), HasSubstr(R"("old_value":"gone soon")"));
}

TEST_F(Programs, ALongTextIsElidedAndReadInParts) {
  const std::string field = json(
      {"find", "", "--type", "Edit", "--window", launch({"mousepad"})["ref"]})["matches"][0]["ref"];
  const std::string long_text = "start " + std::string(50'000, 'x') + " é end";
  text({"fill", field, "--file", "-", "-q"}, long_text);
  EXPECT_THAT(text({"read", field}), HasSubstr("48012 chars elided"));
  EXPECT_EQ(json({"read", field, "--full"})["text"], long_text);
  EXPECT_EQ(text({"read", field, "--range", "50007:"}), "é end\n");
}

TEST_F(Programs, AStoppedProgramCostsOnlyItself) {
  const Json stopped = launch({"galculator"});
  const std::string seven = ref_of(stopped["ref"], "7");
  const std::string healthy = launch({"kcalc"})["ref"];
  kill(stopped["pid"], SIGSTOP);

  // A command that gave the stopped program more than its 2 s would fail at this deadline.
  const Json listed = json({"windows", "--deadline", "2"});
  EXPECT_THAT(listed["notes"].dump(), HasSubstr("galculator"));
  EXPECT_EQ(listed["windows"].size(), 2U);
  const Json found = json({"find", "7", "--deadline", "4"});
  EXPECT_THAT(each(found["matches"], "window"), ElementsAre(healthy));
  EXPECT_THAT(found["notes"].dump(),
              testing::AllOf(HasSubstr("galculator"), HasSubstr("not responding")));
  EXPECT_EQ(error_code({"click", seven}), "unresponsive");
  EXPECT_EQ(outcome({"click", "7", "--window", "kcalc"}), "changed");

  kill(stopped["pid"], SIGCONT);
  EXPECT_THAT(text({"click", seven, "--diff"}), HasSubstr("= \"7\""));
}

TEST_F(Programs, LaunchFollowsAHandOffAndKeepsTheOutput) {
  const Json first = json({"launch", "--", "sh", "-c", "echo handing over; galculator & exit"});
  EXPECT_EQ(first["window"]["process"], "galculator");
  EXPECT_THAT(content_of(first["log"]), HasSubstr("handing over"));

  const Json editor = launch({"mousepad"});
  const Json second = launch({"mousepad", "--opening-mode=window", scratch / "second.txt"});
  EXPECT_EQ(second["pid"], editor["pid"]);
  EXPECT_NE(second["ref"], editor["ref"]);

  EXPECT_THAT(failure({"launch", "--", "sh", "-c", "echo broken >&2; exit 3"}).value("error", ""),
              HasSubstr("exit code 3: \"broken\""));
  EXPECT_THAT(failure({"launch", "--log", first["log"], "false"}).value("error", ""),
              testing::EndsWith("exit code 1"));
  EXPECT_EQ(error_code({"launch", "no-such-program"}), "not_found");
}

TEST_F(Programs, LaunchSwitchesAccessibilityOnForItsChildAlone) {
  const Words property{
      "desktop", "run", "--", "dbus-send", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus"};
  const auto status = [&](const std::string& name) {
    return text(property + Words{"org.freedesktop.DBus.Properties.Get", "string:org.a11y.Status",
                                 "string:" + name});
  };
  text(property + Words{"org.freedesktop.DBus.Properties.Set", "string:org.a11y.Status",
                        "string:IsEnabled", "variant:boolean:false"});
  environment["NO_AT_BRIDGE"] = "1";
  for (const std::string program : {"galculator", "kcalc"}) {
    EXPECT_THAT(text({"snapshot", "--window", launch({program})["ref"]}),
                HasSubstr("[Button] \"7\""));
  }
  EXPECT_THAT(text({"doctor"}), HasSubstr("doctor --fix"));
  EXPECT_THAT(status("IsEnabled"), HasSubstr("false"));
  text({"doctor", "--fix"});
  EXPECT_THAT(status("IsEnabled"), HasSubstr("true"));
  EXPECT_THAT(status("ScreenReaderEnabled"), HasSubstr("false"));
}

TEST_F(Programs, TheCallersOwnTerminalIsLeftOut) {
  launch({"galculator"});
  const std::string script = R"(until "$0" windows | grep -q 'focused.*caller'; do sleep 0.1; done
      { "$0" snapshot; "$0" type x; echo finished; } >"$1" 2>&1; sleep 600)";
  text({"launch", "--timeout", "0", "--", "xterm", "-e", "sh", "-c", script, DESKHAND_PROGRAM,
        scratch / "seen"});
  ASSERT_TRUE(eventually([&] { return content_of(scratch / "seen").ends_with("finished\n"); }));
  EXPECT_THAT(content_of(scratch / "seen"), StartsWith("window: @w1 \"galculator\""));
  EXPECT_THAT(content_of(scratch / "seen"), HasSubstr("[policy_denied]"));
}

TEST_F(Programs, AWindowWithNoTreeIsExplainedAndStillTakesKeys) {
  const std::string window =
      launch({"xterm", "-e", "sh", "-c", R"(cat >"$0")", scratch / "typed"})["ref"];
  EXPECT_THAT(json({"snapshot", "--window", window})["notes"].dump(), HasSubstr("accessibility"));
  text({"desktop", "run", "--", "setxkbmap", "de"});
  text({"desktop", "run", "--", "xdotool", "key", "Caps_Lock"});
  text({"type", "Zy@ß€你", "--submit", "--window", window, "-q"});
  EXPECT_TRUE(eventually([&] { return content_of(scratch / "typed") == "Zy@ß€你\n"; }));
}

TEST_F(Programs, AnotherProgramsOpenMenuDoesNotGetOurKeys) {
  const std::string editor = launch({"mousepad"})["ref"];
  const std::string calculator = launch({"kcalc"})["ref"];
  text({"expand", "File", "--window", calculator, "-q"});
  EXPECT_EQ(error_code({"type", "q", "--window", editor}), "blocked");
  EXPECT_THAT(text({"windows"}), testing::Not(HasSubstr("(mousepad) [focused]")));
  text({"collapse", "File", "--window", calculator, "-q"});
  EXPECT_EQ(outcome({"type", "q", "--window", editor}), "changed");
}

TEST_F(Programs, ARowIsClickedBesideItsCheckBoxAndCheckedThroughIt) {
  const Json dialog =
      json({"launch", "--", "zenity", "--list", "--checklist", "--height=400", "--column=Pick",
            "--column=Name", "TRUE", "Apple", "TRUE", "Pear", "FALSE", "Plum"});
  const std::string window = dialog["window"]["ref"];
  text({"select", "Pear", "--window", window, "--headed", "-q"});
  EXPECT_EQ(text({"is", "checkbox:", "focused", "--in", "row:Pear", "--window", window}),
            "false\n");
  // zenity itself flips a row's box wherever the row is clicked.
  text({"check", "row:Pear", "--window", window, "-q"});
  text({"check", "row:Plum", "--window", window, "-q"});
  text({"click", "OK", "--window", window, "-q"});
  EXPECT_TRUE(eventually([&] { return content_of(dialog["log"]).ends_with("Apple|Pear|Plum\n"); }));
}

TEST_F(Programs, FieldsInAColumnTakeTheLabelsBesideThem) {
  const Json dialog = json({"launch", "--", "zenity", "--password", "--username"});
  const std::string window = dialog["window"]["ref"];
  text({"fill", "Username", "ann", "--window", window, "-q"});
  text({"fill", "Password", "pin", "--window", window, "-q"});
  text({"click", "OK", "--window", window, "-q"});
  EXPECT_TRUE(eventually([&] { return content_of(dialog["log"]).ends_with("ann|pin\n"); }));
}

TEST_F(Programs, TheSelfTestPasses) {
  const Json report = json({"doctor", "--self-test"});
  EXPECT_THAT(each(report["checks"], "status"), testing::Each("ok"));
  EXPECT_THAT(each(report["checks"], "name"), Contains("self-test, stale ref"));
}

TEST_F(Programs, TheLoopNeedsNoX11) {
  launch({"galculator"});
  const std::string address =
      text({"desktop", "run", "--", "dbus-send", "--print-reply=literal", "--dest=org.a11y.Bus",
            "/org/a11y/bus", "org.a11y.Bus.GetAddress"});
  environment.erase("DESKHAND_DESKTOP");
  environment.erase("DISPLAY");
  environment["AT_SPI_BUS_ADDRESS"] = address.substr(address.find("unix:"));
  EXPECT_THAT(text({"click", "7", "--window", "galculator", "--diff"}), HasSubstr("= \"7\""));
  EXPECT_EQ(error_code({"type", "8", "--window", "galculator"}), "unsupported");
}

}  // namespace
}  // namespace deskhand::test
