// How a value reaches its program: ending the edit, numbers, line breaks and lost text.

#include <fstream>

#include "engine/act/edit/numbers.hpp"
#include "engine/act/input/typing.hpp"
#include "model/trait.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

/// A form whose program takes the field's text only when the focus leaves the field.
template <typename Base>
struct FormIn : Base {
  FormIn() {
    this->world.before_perform = [this](Operation operation) {
      if (operation == Operation::Focus && field.node.states.has(State::Focused)) {
        taken = *field.node.value;
        on_leave();
      }
    };
    other.node.states.set(State::Focused);
  }

  Json fill(const std::string& value, const Words& flags = {}) {
    return this->json(Words{"fill", "Host", value, "--window", "Main"} + flags);
  }

  Control& field = this->world.add(this->main.root, Role::Edit, "Host");
  Control& save = this->button("Save");
  Control& other = this->world.add(this->main.root, Role::Edit, "Port");
  std::string taken = "old";
  std::function<void()> on_leave = [] {};
};

using Filling = FormIn<InMemory>;
using FillingInTime = FormIn<OnFakeClock>;

TEST_F(Filling, LeavesTheEditOpenBehindAPersonsWindowAndSaysSo) {
  FakeWindow& mail = world.open("Mail");
  mail.window.focused = true;
  const Json reply = fill("alpha");
  EXPECT_EQ(reply["committed"], false);
  EXPECT_THAT(reply["notes"].dump(), HasSubstr("--commit"));
  EXPECT_EQ(field.node.value, "alpha");
  EXPECT_EQ(taken, "old");
  EXPECT_THAT(world.acted_on, ElementsAre(&field));
  EXPECT_TRUE(mail.window.focused);
}

TEST_F(Filling, EndsTheEditWhereItMayAndReturnsTheFocusAndTheForeground) {
  FakeWindow& mail = world.open("Mail");
  mail.window.focused = true;
  const auto expect_commit = [&](const std::string& value, const Words& flags) {
    EXPECT_EQ(fill(value, flags)["committed"], true) << value;
    EXPECT_EQ(taken, value);
    EXPECT_TRUE(other.node.states.has(State::Focused) && mail.window.focused) << value;
  };
  expect_commit("asked", {"--commit"});
  world.is_private = true;
  expect_commit("private", {});
  world.is_private = false;
  field.node.traits.set(Trait::CommitsOnFocusLoss);
  expect_commit("framework", {});
  EXPECT_THAT(world.keys, IsEmpty());
}

TEST_F(Filling, LeavesAndEntersAgainAFieldThatHadTheFocus) {
  main.window.focused = true;
  other.node.states.set(State::Focused, false);
  field.node.states.set(State::Focused);
  save.on_press = [] { ADD_FAILURE() << "the button was pressed"; };
  EXPECT_EQ(fill("alpha")["committed"], true);
  EXPECT_EQ(taken, "alpha");
  EXPECT_THAT(world.acted_on, ElementsAre(&field, &save, &field));
}

TEST_F(Filling, NeverMovesTheFocusUnderHeadless) {
  world.is_private = main.window.focused = true;
  field.node.traits.set(Trait::CommitsOnFocusLoss);
  for (const char* flag : {"--commit", "--submit"})
    EXPECT_EQ(outcome_of(fill("alpha", {"--headless", flag})), "policy_denied");
  EXPECT_EQ(fill("alpha", {"--headless"})["committed"], false);
  EXPECT_THAT(world.acted_on, ElementsAre(&field));
}

TEST_F(Filling, StaysInAFieldThatShowsSuggestions) {
  world.is_private = true;
  field.on_press = [&] { field.node.states.set(State::Expanded); };
  EXPECT_EQ(fill("al")["committed"], false);
  EXPECT_TRUE(field.node.states.has(State::Focused));
  EXPECT_EQ(fill("alp", {"--commit"})["committed"], true);
  EXPECT_EQ(taken, "alp");
}

TEST_F(Filling, DoesNotClaimACommitIfTheFocusWillNotLeave) {
  world.is_private = save.lies = other.lies = true;
  EXPECT_EQ(fill("alpha")["committed"], false);
  EXPECT_THAT(fill("beta")["notes"].dump(), HasSubstr("--submit"));
  field.node.traits.set(Trait::Multiline);
  EXPECT_THAT(fill("gamma")["notes"].dump(),
              testing::AllOf(HasSubstr("would not leave"), Not(HasSubstr("--submit"))));
}

TEST_F(Filling, NeverTriesToLeaveAnEditorsDocumentWithCtrlTab) {
  world.is_private = save.lies = other.lies = true;
  field.node.traits = {Trait::NeedsTyping, Trait::Multiline};
  fill("a");
  ASSERT_THAT(world.keys, testing::Contains("Ctrl+Tab"));
  world.keys.clear();
  field.node.bounds = main.window.rect;
  fill("b");
  EXPECT_THAT(world.keys, ElementsAre(select_all(), "b"));
}

TEST_F(Filling, PressesEnterOnlyWithSubmitAndOnlyForAValueThatWasTaken) {
  field.on_press = [&] { field.node.value = ""; };
  EXPECT_EQ(outcome_of(fill("refused", {"--submit"})), "failed");
  EXPECT_THAT(world.keys, IsEmpty());
  field.on_press = {};
  world.on_input = [&] { field.node.value = ""; };
  EXPECT_EQ(outcome_of(fill("hello", {"--submit"})), "changed");
  EXPECT_THAT(world.keys, ElementsAre("Enter"));
}

TEST_F(Filling, FailsIfTheValueIsTakenBackAndNotesARewording) {
  world.is_private = true;
  field.node.value = "old";
  for (const char* back : {"old", "0", ""}) {
    on_leave = [&] { field.node.value = back; };
    EXPECT_EQ(outcome_of(fill("new")), "failed") << back;
  }
  on_leave = [&] { field.node.value = "(555) 12-34"; };
  EXPECT_THAT(fill("5551234")["notes"].dump(), HasSubstr("(555) 12-34"));
}

TEST_F(FillingInTime, SeesAValueThatIsTakenBackAMomentLater) {
  field.on_press = [&] { clock.after(Duration{200}, [&] { field.node.value = ""; }); };
  EXPECT_EQ(outcome_of(fill("alpha")), "failed");
  EXPECT_EQ(outcome_of(fill("alpha", {"--commit"})), "failed");
}

TEST_F(Filling, TypesALineBreakWithShift) {
  field.node.traits = {Trait::NeedsTyping, Trait::Multiline};
  EXPECT_EQ(outcome_of(fill("a\r\nb")), "changed");
  EXPECT_THAT(world.keys, ElementsAre(select_all(), "a", "Shift+Enter", "b"));
  EXPECT_EQ(taken, "a\nb");
}

TEST_F(Filling, DropsTheLastLineBreakOfAFileOnlyInAFieldOfOneLine) {
  const std::string path = scratch / "name.txt";
  std::ofstream(path, std::ios::binary) << "\xEF\xBB\xBF" << "Ann\r\n";
  const Words source{"--file", path, "--window", "Main"};
  text(Words{"fill", "Host"} + source);
  EXPECT_EQ(field.node.value, "Ann");
  text(Words{"type", "--target", "Host"} + source);
  EXPECT_THAT(world.keys, ElementsAre("A", "n", "n"));
  field.node.traits.set(Trait::Multiline);
  text(Words{"fill", "Host"} + source);
  EXPECT_EQ(field.node.value, "Ann\r\n");
  text(Words{"type", "--target", "Host"} + source);
  EXPECT_EQ(world.keys.back(), "Enter");
}

TEST_F(Filling, KeepsTheSpellingOfAJsonNumber) {
  for (const std::string number : {"1.10", "1e3", "-0", "123456789012345678901234", "1.5"}) {
    text({"batch", R"([{"command":"fill","window":"Main","target":"Host","timeout":1.50,"text":)" +
                       number + "}]"});
    EXPECT_EQ(field.node.value, number);
  }
  text({"input", R"([{"fill":{"target":"Host","value":2.50}}])", "--window", "Main"});
  EXPECT_EQ(field.node.value, "2.50");
  text({"batch", R"([{"command":"fill","window":"Main","target":"Host","text":"\"\\ 1.10"}])"});
  EXPECT_EQ(field.node.value, "\"\\ 1.10");
}

TEST_F(Filling, FailsAndPressesNoEnterIfTheKeysWereSwallowed) {
  field.node.traits.set(Trait::NeedsTyping);
  world.on_input = [&] { field.node.value = "\xE4\xBD\xA0"; };
  const Json typed = json({"type", "ni hao", "--submit", "--target", "Host", "--window", "Main"});
  EXPECT_THAT(typed.value("error", ""), HasSubstr("did not arrive"));
  EXPECT_EQ(typed["retry_safe"], false);
  EXPECT_EQ(outcome({"type", "hao", "--window", "Main"}), "failed");
  EXPECT_EQ(outcome_of(fill("ni hao", {"--submit"})), "failed");
  EXPECT_THAT(world.keys, testing::Not(testing::Contains("Enter")));
}

TEST_F(Filling, SaysThatTheRestWentElsewhereIfTheFocusMovedOn) {
  Control& thief = world.add(main.root, Role::Edit, "Thief");
  field.node.value = "";
  world.on_input = [&] {
    field.node.states.set(State::Focused, field.node.value != "mid");
    thief.node.states.set(State::Focused, field.node.value == "mid");
  };
  EXPECT_THAT(json({"type", "midway", "--target", "Host", "--window", "Main"})["notes"].dump(),
              HasSubstr("the focus moved on"));
  EXPECT_EQ(thief.node.value, "way");
}

TEST(TypedText, HasArrivedIfItsWordsAndDigitsAreInTheChange) {
  EXPECT_TRUE(has_arrived("ab", "ahellob", "hello"));
  EXPECT_TRUE(has_arrived("hello", "help", "help"));
  EXPECT_TRUE(has_arrived("aa", "aaaa", "aa"));
  EXPECT_TRUE(has_arrived("", "(555) 12-34", "5551234"));
  EXPECT_TRUE(has_arrived("", "It’s OK", "it's ok"));
  EXPECT_FALSE(has_arrived("", "he l lo", "hello"));
  EXPECT_FALSE(has_arrived("", "12", "12abc"));
  EXPECT_FALSE(has_arrived("hello, and much more", "hello, and much more!", "hello!"));
  EXPECT_FALSE(has_arrived("old", "old", "new"));
}

/// Returns what a spin box that shows `shown` is sent for `text`, or the code of the refusal.
std::string number_sent(const std::string& shown, const std::string& text, bool as_shown = false) {
  Tree tree;
  tree.add(tree.add(no_node, {}), {.role = Role::Spinner, .value = shown});
  try {
    return plain_number(tree, 1, text, as_shown);
  } catch (const Error& error) {
    return std::string(error.what()).find("ambiguous") == std::string::npos ? "?" : "ambiguous";
  }
}

TEST(Numbers, AreReadInTheProgramsLocaleOrRefusedAsAmbiguous) {
  EXPECT_EQ(number_sent("1,50", "2,75"), "2.75");
  EXPECT_EQ(number_sent("1,50 kg", "2.75", true), "2,75");
  EXPECT_EQ(number_sent("1,50", "1,234"), "1.234");
  EXPECT_EQ(number_sent("1,50", "-1.234,5"), "-1234.5");
  EXPECT_EQ(number_sent("1,50", "1 234,5"), "1234.5");
  EXPECT_EQ(number_sent("1,50", "1.234"), "ambiguous");
  EXPECT_EQ(number_sent("$1.50", "1,234"), "1234");
  EXPECT_EQ(number_sent("1.50", "1.234"), "1.234");
  EXPECT_EQ(number_sent("1.50", "2,75"), "2.75");
  EXPECT_EQ(number_sent("7", "1,234"), "ambiguous");
  EXPECT_EQ(number_sent("7", "0,125"), "0.125");
  EXPECT_EQ(number_sent("12:30", "13:45"), "13:45");
  EXPECT_EQ(number_sent("01.02.2024", "03.04.2025"), "03.04.2025");
}

TEST_F(Filling, FailsIfASpinBoxEndsWithAnotherNumber) {
  field.node.role = Role::Spinner;
  field.node.value = "1,50";
  field.on_press = [&] { field.node.value = "2,75 kg"; };
  EXPECT_FALSE(fill("2,75", {"--commit"}).contains("error"));
  field.on_press = [&] { field.node.value = "275"; };
  EXPECT_EQ(outcome_of(fill("2.75", {"--commit"})), "failed");
}

struct ThreeStates : InMemory {
  /// Makes a box that goes through these states, and returns the reply to `verb`.
  std::string run_through(const std::string& verb, std::vector<States> cycle) {
    box.node.states = cycle.front();
    presses = 0;
    box.on_press = [this, cycle] { box.node.states = cycle[++presses % cycle.size()]; };
    return outcome({verb, "All", "--window", "Main"});
  }

  Control& box = world.add(main.root, Role::CheckBox, "All");
  std::size_t presses = 0;
};

TEST_F(ThreeStates, AreGoneThroughUntilTheWantedStateIsReached) {
  const States on{State::Checked};
  const States mixed{State::Mixed};
  const States off;
  EXPECT_EQ(run_through("uncheck", {mixed, on, off}), "changed");
  EXPECT_EQ(presses, 2U);
  EXPECT_EQ(run_through("check", {mixed, off, on}), "changed");
  EXPECT_EQ(presses, 2U);
  EXPECT_EQ(run_through("check", {off, mixed, on}), "changed");
  EXPECT_EQ(presses, 2U);
  EXPECT_EQ(run_through("uncheck", {on, mixed, off}), "changed");
  EXPECT_EQ(presses, 2U);
  EXPECT_EQ(run_through("check", {mixed, on, off}), "changed");
  EXPECT_EQ(presses, 1U);
  EXPECT_EQ(run_through("uncheck", {mixed}), "failed");
  EXPECT_EQ(presses, 1U);
  EXPECT_EQ(run_through("uncheck", {mixed, on}), "failed");
}

}  // namespace

}  // namespace deskhand::test
