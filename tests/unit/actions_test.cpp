#include "model/trait.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

using Actions = InMemory;

TEST_F(Actions, SayWhatChangedAndNothingElse) {
  Control& display = world.add(main.root, Role::Text, "0");
  button("5").on_press = [&] { display.node.name = "5"; };
  const std::string five = ref("5");
  EXPECT_EQ(text({"click", five, "--diff"}),
            "clicked @e2 \"5\" (via invoke): changed\n~ @e1 [Text] \"5\" (was \"0\")\n");
  EXPECT_EQ(text({"click", five, "-q"}), "clicked @e2 \"5\" (via invoke): unchanged\n");
  EXPECT_THAT(text({"invoke", five}), HasSubstr("\nwindow: @w1 \"Main\""));
}

TEST_F(Actions, DoNotTakeAProgramsWordForIt) {
  world.add(main.root, Role::CheckBox, "Box").lies = true;
  world.add(main.root, Role::Edit, "Field").lies = true;
  for (const Words& words : {Words{"check", ref("Box")}, Words{"fill", ref("Field"), "x"}}) {
    const Json reply = json(words);
    EXPECT_EQ(outcome_of(reply), "failed");
    EXPECT_EQ(reply["retry_safe"], false);
  }
  EXPECT_EQ(world.acted_on.size(), 2U);
  EXPECT_THAT(world.keys, IsEmpty());
}

TEST_F(Actions, FailWhereSomethingElseChangedInstead) {
  Control& box = world.add(main.root, Role::CheckBox, "Box");
  box.on_press = [&] { box.node.states = {State::Selected}; };
  EXPECT_EQ(outcome({"check", ref("Box")}), "failed");
}

TEST_F(Actions, FillAnEditableComboBoxThroughItsField) {
  const Control& field = world.add(world.add(main.root, Role::ComboBox, "Search"), Role::Edit, "");
  run({"batch", R"([{"command":"act","action":"focus","target":"Search","window":"Main"}])"});
  EXPECT_EQ(world.acted_on.size(), 1U);
  run({"fill", ref("Search"), "word"});
  EXPECT_EQ(field.node.value, "word");
}

TEST_F(Actions, NoteAValueThatTheProgramReworded) {
  Control& field = world.add(main.root, Role::Edit, "Code");
  field.on_press = [&] { field.node.value = "ABC"; };
  EXPECT_THAT(run({"fill", ref("Code"), "abc"}).notes,
              ElementsAre(HasSubstr("--commit"), HasSubstr("holds \"ABC\"")));
}

TEST_F(Actions, ArePendingWhenTheProgramFreezes) {
  button("Work").on_press = [&] { main.window.unresponsive = true; };
  const std::string work = ref("Work");
  const Result result = run({"click", work});
  EXPECT_EQ(outcome_of(result.json()), "pending");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(outcome({"click", work}), "unresponsive");
  main.window.unresponsive = false;
  EXPECT_EQ(ref("Work"), work);
}

TEST_F(Actions, ASelectorTakesWholeNamesAndPrefersAControlToItsLabel) {
  world.add(main.root, Role::Text, "Save As");
  const Control& save_as = button("Save &As...");
  run({"click", "save as", "--window", "Main"});
  EXPECT_THAT(world.acted_on, ElementsAre(&save_as));
  const Json miss = json({"click", "Save", "--window", "Main", "--timeout", "0"});
  EXPECT_EQ(outcome_of(miss), "not_found");
  EXPECT_THAT(each(miss["candidates"], "name"), ElementsAre("Save &As..."));
}

TEST_F(Actions, ASearchThatWasCutShortNeverActs) {
  Control& list = world.add(main.root, Role::List, "");
  list.node.unread = 9000;
  world.add(world.add(list, Role::ListItem, "Ann"), Role::Button, "Delete");
  EXPECT_EQ(outcome({"click", "Delete", "--window", "Main"}), "ambiguous");
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST_F(Actions, UseRealInputOnlyWhereAskedOrNeeded) {
  button("Drawn").node.actions = {};
  Node& field = world.add(main.root, Role::Edit, "Web").node;
  field.traits.set(Trait::NeedsTyping);
  field.value = "old";
  EXPECT_THAT(json({"click", ref("Drawn")})["hint"], HasSubstr("--headed"));
  EXPECT_EQ(outcome({"fill", ref("Web"), "a", "--headless"}), "policy_denied");
  EXPECT_THAT(world.keys, IsEmpty());
  EXPECT_FALSE(main.window.focused);
  EXPECT_EQ(json({"click", ref("Drawn"), "--headed"})["via"], "pointer");
  run({"fill", ref("Web"), "b"});
  EXPECT_THAT(world.keys, ElementsAre("300,250", "+left", "-left", select_all(), "b"));
}

TEST_F(Actions, TypingStopsWhenTheFocusLeaves) {
  world.keys_until_focus_moves = 2;
  const Json reply = json({"type", "secret", "--window", "Main"});
  EXPECT_THAT(reply["error"], HasSubstr("2 of 6 keystrokes"));
  EXPECT_EQ(reply["retry_safe"], false);
  EXPECT_THAT(world.keys, ElementsAre("s", "e"));
}

TEST_F(Actions, NeverTypeIntoTheCallersTerminal) {
  main.window.focused = true;
  world.callers_pid = main.window.process.pid;
  EXPECT_EQ(outcome({"type", "rm -r"}), "policy_denied");
  EXPECT_EQ(outcome({"key", "Enter", "--window", "w1"}), "policy_denied");
  EXPECT_THAT(world.keys, IsEmpty());
}

using Refs = InMemory;

TEST_F(Refs, ADialogThatIsReusedForAnotherQuestionIsANewOne) {
  FakeWindow& dialog = world.open("Confirm", &main);
  Control& question = world.add(dialog.root, Role::Text, "Keep the file?");
  world.add(dialog.root, Role::Button, "Yes");
  const std::string yes = ref("Yes", "Confirm");
  question.node.name = "Erase the disk?";
  EXPECT_EQ(outcome({"click", yes}), "stale_ref");
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST_F(Refs, ADialogInsideAWindowBlocksItAndTakesItsRefsAway) {
  const auto ask = [&] {
    Control& dialog = world.add(main.root, Role::Window, "Sure?");
    dialog.node.states.set(State::Modal);
    world.add(dialog, Role::Button, "OK").on_press = [&] { main.root.children.pop_back(); };
  };
  button("Ask").on_press = ask;
  EXPECT_EQ(outcome({"click", ref("Ask")}), "dialog");
  EXPECT_EQ(outcome({"click", ref("Ask")}), "blocked");
  const std::string ok = ref("OK");
  EXPECT_EQ(outcome({"click", ok}), "closed");
  ask();
  EXPECT_EQ(outcome({"click", ok}), "stale_ref");
}

TEST_F(Refs, ARowThatOurOwnActionEditedKeepsThem) {
  Control& row = world.add(world.add(main.root, Role::List, ""), Role::ListItem, "Ann");
  Control& amount = world.add(row, Role::Edit, "Amount");
  world.add(row, Role::Button, "Pay");
  const std::string pay = ref("Pay");
  run({"fill", ref("Amount"), "5"});
  EXPECT_EQ(outcome({"click", pay}), "unchanged");
  amount.node.value = "500";
  EXPECT_EQ(outcome({"click", pay}), "stale_ref");
}

TEST_F(Refs, DoNotCrossToAnotherInstanceOrDesktop) {
  button("Pay");
  FakeWindow& twin = world.open("Main");
  twin.window.started_at = 0;
  world.add(twin.root, Role::Button, "Pay");
  const std::string pay = ref("Pay", "pid:" + std::to_string(main.window.process.pid));
  world.desktop = "another";
  EXPECT_EQ(outcome({"click", pay}), "stale_ref");
  world.desktop = "fake";
  world.close(main);
  EXPECT_EQ(outcome({"click", pay}), "stale_ref");
  EXPECT_THAT(world.acted_on, IsEmpty());
}

}  // namespace
}  // namespace deskhand::test
