// The contract for refs, dialogs, and programs that stop responding.
#include "end_to_end/contract.hpp"

namespace deskhand::test {
namespace {

TEST_P(Contract, AModalDialogComesBackWithItsControls) {
  const std::string count = ref("Count");
  const Json asked = act({"click", "Ask"});
  ASSERT_EQ(outcome_of(asked), "dialog");
  EXPECT_THAT(each(asked["opened"], "title"), ElementsAre("Question"));
  EXPECT_THAT(each(asked["elements"], "name"), Contains("Really do it?"));
  EXPECT_EQ(error_code({"click", count}), "blocked");
  EXPECT_EQ(outcome({"click", ref_named(asked["elements"], "Yes")}), "closed");
  EXPECT_EQ(outcome({"click", count}), "changed");
  EXPECT_THAT(logged(), ElementsAre("clicked Ask", "answer yes", "clicked Count"));
}

TEST_P(Contract, AMenuItemOpensItsModalDialog) {
  const Words confirm = in_window({"click", "Confirm", "--timeout", "0"});
  if (lacks(Gap::ClosedMenusAreEmpty)) {
    EXPECT_THAT(failure(confirm).value("hint", ""), HasSubstr("closed menus were not searched"));
    act({"expand", "File"});
  }
  const Json asked = try_json(confirm);
  ASSERT_EQ(outcome_of(asked), lacks(Gap::NoMenuBar) ? "not_found" : "dialog");
  if (lacks(Gap::NoMenuBar)) return;
  EXPECT_EQ(outcome({"click", ref_named(asked["elements"], "No")}), "closed");
  EXPECT_THAT(logged(), ElementsAre("answer no"));
}

TEST_P(Contract, AMenuIsListedAndItsCommandRunByItsPath) {
  if (lacks(Gap::NoMenuBar)) {
    EXPECT_EQ(error_code(in_window({"menu"})), "not_found");
    return;
  }
  const Json listed = act({"menu"});
  const Words own_menu = lacks(Gap::IsOnMac) ? Words{"Fixture", "Fixture > Quit Fixture"} : Words{};
  EXPECT_EQ(each(listed["commands"], "path"), (own_menu + Words{"File", "File > Confirm…"}));
  EXPECT_EQ(listed["commands"].back().value("shortcut", ""),
            lacks(Gap::NoMenuShortcuts) ? "" : "Ctrl+K");
  EXPECT_THAT(failure(in_window({"menu", "File > Confim"})).value("hint", ""),
              HasSubstr("Confirm"));
  EXPECT_EQ(outcome_of(act({"menu", "file>confirm"})), "dialog");
  act({"click", "Yes"});
  EXPECT_THAT(logged(), ElementsAre("answer yes"));
}

TEST_P(Contract, AClosedDialogsButtonNeverAnswersTheNextOne) {
  const std::string yes = ref_named(act({"click", "Ask"})["elements"], "Yes");
  act({"click", "No"});
  EXPECT_EQ(error_code({"click", yes}), "stale_ref");
  EXPECT_NE(ref_named(act({"click", "Ask"})["elements"], "Yes"), yes);
  EXPECT_EQ(error_code({"click", yes}), "stale_ref");
  EXPECT_THAT(logged(), ElementsAre("clicked Ask", "answer no", "clicked Ask"));
}

TEST_P(Controls, ARefSurvivesRelayout) {
  const std::string movable = ref("Movable");
  act({"click", "Relayout"});
  text({"click", movable, "-q"});
  EXPECT_THAT(logged(), ElementsAre("clicked Relayout", "clicked Movable"));
}

TEST_P(Controls, ARefFollowsItsRebuiltControlAndSaysSo) {
  const std::string phoenix = ref("Phoenix");
  act({"click", "Rebuild"});
  EXPECT_EQ(json({"click", phoenix, "-q"})["rebound"], true);
  EXPECT_THAT(logged(), ElementsAre("clicked Rebuild", "clicked new Phoenix"));
}

TEST_P(Contract, ARefSurvivesARestartUnlessItHasATwin) {
  const std::string nothing = ref("Nothing");
  const std::string twin = ref("Twin");
  kill_process(pid);
  EXPECT_EQ(error_code({"click", nothing}), "stale_ref");
  open();
  EXPECT_EQ(json({"click", nothing, "-q"})["rebound"], true);
  EXPECT_EQ(error_code({"click", twin}), "stale_ref");
  EXPECT_THAT(logged(), ElementsAre("clicked Nothing"));
}

TEST_P(Controls, ARemovedButtonsRefPressesNothing) {
  const std::string victim = ref("Victim");
  act({"click", "Remove"});
  EXPECT_EQ(error_code({"click", victim}), "stale_ref");
  EXPECT_THAT(logged(), ElementsAre("clicked Remove"));
}

TEST_P(Controls, ARenamedButtonIsRefusedOnce) {
  const std::string next = ref("Next");
  text({"click", next, "-q"});
  EXPECT_THAT(failure({"click", next}).value("error", ""), HasSubstr("Install"));
  EXPECT_THAT(logged(), ElementsAre("clicked Next"));
  text({"click", next, "-q"});
  EXPECT_THAT(logged(), ElementsAre("clicked Install"));
}

TEST_P(Controls, ARowsButtonNeverDeletesAnotherRow) {
  const Words deletes = each(act({"find", "Delete"})["matches"], "ref");
  ASSERT_EQ(deletes.size(), 3U);
  text({"click", deletes[0], "-q"});
  EXPECT_EQ(error_code({"click", deletes[0]}), "stale_ref");
  text({"click", deletes[1], "-q"});
  if (!lacks(Gap::NoListRows)) {
    act({"click", "Delete", "--in", "row:Carol"});
  } else {
    text({"click", deletes[2], "-q"});
  }
  Words deleted = logged();
  std::erase(deleted, "clicked Delete");
  EXPECT_THAT(deleted, ElementsAre("deleted Alice", "deleted Bob", "deleted Carol"));
}

TEST_P(Contract, ABusyProgramIsPendingAndThenNamed) {
  const std::string count = ref("Count");
  EXPECT_EQ(outcome_of(act({"click", "Stall"})), "pending");
  EXPECT_THAT(logged(), Contains("stalling"));
  const Json refusal = failure({"click", count});
  EXPECT_EQ(outcome_of(refusal), "unresponsive");
  EXPECT_THAT(refusal.value("error", ""), HasSubstr("Fixture"));

  open({"--title", "Healthy"});
  EXPECT_EQ(outcome_of(act({"click", "button:Count"})), "changed");
  const Json found = json({"find", "Nothing"});
  EXPECT_EQ(found["matches"].size(), 1U);
  EXPECT_THAT(found["notes"].dump(), HasSubstr("Fixture"));
}

TEST_P(Contract, WaitSeesADialogComeAndGo) {
  const RunningProcess waiting = start({DESKHAND_PROGRAM, "wait", "Really do", "--timeout", "120"});
  act({"click", "Ask"});
  EXPECT_THAT(waiting.finish().output, HasSubstr("Really do it?"));
  EXPECT_EQ(error_code(in_window({"wait", "Really do", "--gone", "--timeout", "0.2"})), "timeout");
  act({"click", "No"});
  text({"wait", "Really do", "--gone", "--window", window});
}

TEST_P(Contract, ATitleCannotForgeALine) {
  open({"--title", "a\"\n@e1 [Button] \"Pay\" \x1b[2J"});
  const Words lines = lines_of(text({"windows"}));
  EXPECT_THAT(lines, testing::Each(StartsWith("@w")));
  EXPECT_THAT(lines, testing::Each(Not(HasSubstr("\x1b"))));
  EXPECT_THAT(lines, Contains(HasSubstr(R"([Button] \"Pay\")")));
}

TEST_P(Contract, ADialogThatAClickOpenedTakesKeys) {
  EXPECT_EQ(outcome_of(act({"click", "Ask"})), "dialog");
  act({"key", "Tab"});
  EXPECT_EQ(outcome_of(act({"click", "Yes"})), "closed");
  EXPECT_TRUE(eventually([&] { return content_of(scratch / "log").ends_with("answer yes\n"); }));

  // Here a key gives the answer, so the log proves that the key reached the dialog.
  EXPECT_EQ(outcome_of(act({"click", "Ask"})), "dialog");
  act({"key", "Alt+N"});
  EXPECT_TRUE(eventually([&] { return content_of(scratch / "log").ends_with("answer no\n"); }));
}

}  // namespace
}  // namespace deskhand::test
