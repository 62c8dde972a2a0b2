// Windows, waits, surfaces and notifications, where the system misbehaves.

#include "model/trait.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

using Desktop = InMemory;

TEST_F(Desktop, AWindowThatIgnoresARequestFailsIt) {
  EXPECT_EQ(text({"windows", "move", "Main", "-20", "30"}),
            "@w1 \"Main\" (program) at -20,30 400x300: changed\n");
  EXPECT_EQ(outcome({"windows", "restore", "Main"}), "unchanged");
  EXPECT_EQ(outcome({"windows", "move", "Main", "5000", "0"}), "bad_argument");
  main.root.lies = true;
  EXPECT_EQ(outcome({"windows", "resize", "Main", "50", "50"}), "failed");
  EXPECT_EQ(outcome({"windows", "minimize", "Main"}), "failed");
  EXPECT_EQ(outcome({"windows", "close", "Main"}), "unchanged");
  EXPECT_EQ(json({"quit", "Main", "--timeout", "0"})["ended"], false);
  EXPECT_EQ(json({"quit", "Main", "--force"})["ended"], true);
}

TEST_F(Desktop, TheCallersOwnWindowIsNeverClosed) {
  text({"windows"});
  world.callers_pid = main.window.process.pid;
  for (const Words& words :
       {Words{"windows", "close", "w1"}, Words{"quit", "w1"}, Words{"quit", "w1", "--force"}})
    EXPECT_EQ(outcome(words), "policy_denied");
  EXPECT_EQ(world.windows.size(), 1U);
}

TEST_F(Desktop, QuittingAWindowThatTellsNoProcessLeavesOthersLikeIt) {
  main.window.process = world.open("Other").window.process = {};
  EXPECT_EQ(json({"quit", "Main"})["ended"], true);
  EXPECT_THAT(each(json({"windows"})["windows"], "title"), ElementsAre("Other"));
}

TEST_F(Desktop, AWaitHoldsOnlyForWhatWasAsked) {
  world.add(main.root, Role::Edit, "Name").node.value = "Ann";
  world.add(main.root, Role::CheckBox, "Wrap").node.states = {State::Checked};
  const auto holds = [&](const Words& words) {
    return json(Words{"wait", "--timeout", "0"} + words).value("code", "yes");
  };
  EXPECT_EQ(holds({"--target", ref("Name"), "--value", "Ann"}), "yes");
  EXPECT_EQ(holds({"--target", ref("Name"), "--value", "An"}), "timeout");
  EXPECT_EQ(holds({"--target", ref("Wrap"), "--state", "checked,enabled"}), "yes");
  EXPECT_EQ(holds({"--target", ref("Wrap"), "--state", "not-checked"}), "timeout");
  EXPECT_EQ(holds({"--target", "Absent", "--window", "Main", "--gone"}), "yes");
  EXPECT_EQ(holds({"a", "--count", "2"}), "yes");
  EXPECT_EQ(holds({"a", "--count", "2", "--state", "checked"}), "timeout");
  EXPECT_EQ(holds({"Nam", "--exact"}), "timeout");
  EXPECT_EQ(holds({"--window", "Main"}), "yes");
  EXPECT_EQ(holds({"--window", "Main", "--gone"}), "timeout");
  EXPECT_EQ(holds({"--event", "window-opened"}), "timeout");
  EXPECT_EQ(holds({}), "bad_argument");
  EXPECT_EQ(holds({"text", "--value", "x"}), "bad_argument");
  const std::string wrap = ref("Wrap");
  main.window.unresponsive = true;
  EXPECT_EQ(holds({"--target", wrap, "--gone"}), "timeout");
}

TEST_F(Desktop, AWaitForAnEventNamesItsWindow) {
  const auto after = [&](const std::string& event, const std::function<void()>& change) {
    context.progress = [&, done = false](const std::string&) mutable {
      if (!std::exchange(done, true)) change();
    };
    return json({"wait", "--event", event})["windows"][0].value("title", "");
  };
  EXPECT_EQ(after("window-opened", [&] { world.open("Second"); }), "Second");
  EXPECT_EQ(after("app-launched", [&] { world.open("Third"), world.open("Dialog", &main); }),
            "Third");
  EXPECT_EQ(after("surface-dismissed", [&] { world.windows.pop_front(); }), "Dialog");
  EXPECT_EQ(after("focus-changed", [&] { main.window.focused = true; }), "Main");
  EXPECT_EQ(after("app-terminated", [&] { world.windows.pop_front(); }), "Third");
  EXPECT_EQ(after("window-closed", [&] { world.windows.pop_front(); }), "Second");
  EXPECT_EQ(after("surface-appeared", [&] { world.open("Sure?", &main); }), "Sure?");
}

TEST_F(Desktop, TheTrayIsItsPartOfTheTaskbar) {
  FakeWindow& bar = world.open("");
  bar.window.kind = WindowKind::Popup;
  bar.window.shell_part = Surface::Taskbar;
  bar.window.tray = {400, 100, 100, 40};
  world.add(bar.root, Role::Button, "Start").node.bounds = {100, 100, 40, 40};
  world.add(bar.root, Role::Button, "Volume").node.bounds = {420, 100, 40, 40};
  EXPECT_THAT(each(json({"windows"})["windows"], "title"), ElementsAre("Main"));
  EXPECT_THAT(each(json({"snapshot", "--surface", "taskbar"})["elements"], "name"),
              ElementsAre("Start", "Volume"));
  EXPECT_THAT(each(json({"snapshot", "--surface", "tray"})["elements"], "name"),
              ElementsAre("Volume"));
  EXPECT_EQ(outcome({"snapshot", "--surface", "menu"}), "not_found");
}

TEST_F(Desktop, ANotificationIsWorkedOnlyIfItIsTheOneExpected) {
  world.heard.open = {
      {1, "Mail", "Hello", "a\n2 \"forged\"", {{"default", "Open"}, {"r", "Reply"}}},
      {2, "Mail", "Again"}};
  EXPECT_EQ(text({"notifications", "list"}),
            "1 \"Hello\" (Mail) = \"a\\n2 \\\"forged\\\"\" [Button] \"Open\" [Button] \"Reply\"\n2 "
            "\"Again\" (Mail)\n");
  EXPECT_EQ(outcome({"notifications", "act", "1"}), "bad_argument");
  EXPECT_EQ(outcome({"notifications", "act", "2", "--title", "Hello"}), "not_found");
  EXPECT_EQ(outcome({"notifications", "act", "--app", "Mail"}), "ambiguous");
  EXPECT_EQ(outcome({"notifications", "act", "--title", "Again"}), "not_invokable");
  EXPECT_THAT(world.keys, IsEmpty());
  text({"notifications", "act", "1", "--button", "reply", "--app", "mail"});
  text(
      {"batch",
       R"([{"command":"notifications","action":"act","title":"Hello"}, {"command":"system","action":"notifications_dismiss","title":"Hello"}])"});
  EXPECT_THAT(world.keys, ElementsAre("Hello r", "Hello default"));
  EXPECT_THAT(each(json({"notifications", "list"})["notifications"], "title"),
              ElementsAre("Again"));
}

TEST_F(Desktop, NotificationsWhoseTitlesDifferOnlyInCaseDoNotSwapTheirIds) {
  FakeWindow& shell = world.open("");
  shell.window.kind = WindowKind::Popup;
  shell.window.shell_part = Surface::Notifications;
  const auto show = [&](const std::string& title) -> Control& {
    Control& toast = world.add(shell.root, Role::Group, title);
    toast.node.traits.set(Trait::Notification);
    Control& close = world.add(toast, Role::Button, "Close");
    close.on_press = [&] { World::remove(shell.root, toast); };
    return close;
  };
  const Control& close_upper = show("Hi");
  show("hi");
  world.heard.open = {{.id = 1, .title = "hi"}, {.id = 2, .title = "Hi"}};
  run({"notifications", "dismiss", "1", "--title", "Hi"});
  EXPECT_THAT(world.acted_on, ElementsAre(&close_upper));
  EXPECT_EQ(world.heard.open.size(), 2U);
}

TEST_F(Desktop, TheClipboardTakesOnlyWhatIsWhole) {
  text({"clipboard", "set", "kept"});
  write_file(scratch / "cut.png", content_of(json({"capture"})["path"]).substr(0, 20));
  for (const Words& bad : {Words{"--image", "cut.png"}, Words{"--files", "absent"},
                           Words{"x", "--image", "cut.png"}, Words{}}) {
    EXPECT_EQ(outcome(Words{"clipboard", "set"} + bad), "bad_argument");
  }
  EXPECT_EQ(text({"clipboard", "get"}), "kept\n");
  text({"clipboard", "set", "\x1B[2J" + std::string(9000, 'x')});
  EXPECT_THAT(text({"clipboard", "get"}), Not(HasSubstr("\x1B")));
  EXPECT_EQ(json({"clipboard", "get"})["elided"], true);
  EXPECT_EQ(json({"clipboard", "get", "--full"})["text"], world.clip->bytes);
}

}  // namespace
}  // namespace deskhand::test
