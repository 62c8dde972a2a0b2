// Shows that a part of a text is selected and replaced exactly, also after an emoji.
#include "end_to_end/scenes/scene.hpp"

namespace deskhand::test {
namespace {

TEST_P(Scenes, APhraseIsSelectedAndReplacedAfterAnEmoji) {
  show(R"(
    area note '😀 one two\nthree 😀 two four' name=Note
    field title 'Ü first draft' name=Title)");
  const std::string note = ref("Note");
  const Json ambiguous = failure({"replace", note, "two", "2"});
  EXPECT_EQ(outcome_of(ambiguous), "ambiguous");
  EXPECT_THAT(ambiguous.value("error", ""), HasSubstr("«two» four"));
  EXPECT_EQ(error_code({"replace", note, "Three", "3"}), "not_found");

  EXPECT_EQ(outcome_of(json({"select", note, "--text", "two", "--occurrence", "2"})), "changed");
  // Chromium loses a selection that starts at this offset, which must not read as no selection.
  const Json second = try_json({"get", note, "selection"});
  EXPECT_EQ(second.value("value", second.value("code", "")), is({"chromium"}) ? "failed" : "two");
  json({"select", note, "--text", "four"});
  const Json selection = json({"get", note, "selection"});
  EXPECT_EQ(selection.value("value", ""), "four");
  EXPECT_EQ(selection.value("range", Json()).dump(), R"({"begin":22,"end":26})");
  EXPECT_EQ(json({"read", note, "--range", "22:26"})["text"], "four");
  EXPECT_EQ(outcome_of(json({"select", note, "--range", "22:26"})), "unchanged");
  json({"select", note, "--range", "2:2"});
  EXPECT_EQ(json({"get", note, "caret"})["value"], 2);

  EXPECT_EQ(outcome_of(json({"replace", note, "two", "twelve", "--every"})), "changed");
  json({"replace", note, "four", "four.\nFünf"});
  json({"replace", note, "one ", ""});
  json({"replace", ref("Title"), "first", "second"});
  EXPECT_EQ(expanded("{note}|{title}"), "😀 twelve\nthree 😀 twelve four.\nFünf|Ü second draft");

  // The program itself shows where the selection is, by replacing it with what is typed.
  json({"focus", note});
  json({"select", note, "--text", "three"});
  EXPECT_THAT(text(in_window({"snapshot"})), HasSubstr(R"((selected: "three"))"));
  EXPECT_EQ(outcome_of(act({"key", "Shift+Right"})), "changed");
  json({"select", note, "--text", "four"});
  act({"type", "4"});
  EXPECT_EQ(expanded("{note}"), "😀 twelve\nthree 😀 twelve 4.\nFünf");
}

TEST_P(Scenes, TextAndSelectionCommandsAreTracedAndReplayed) {
  const std::string scene = R"(
    area note 'one two' name=Note
    choices items Ash,Birch,Cedar name=Items
    button go Go
    on go click log went)";
  show(scene);
  environment["DESKHAND_TRACE"] = scratch / "trace";
  json({"replace", ref("Note"), "two", "three"});
  json({"select", ref("Note"), "--text", "one"});
  json({"select", ref("Ash")});
  json({"select", ref("Cedar"), "--add"});
  json({"do", ref("Go"), json({"get", ref("Go"), "native-actions"})["value"].at(0)});
  environment.erase("DESKHAND_TRACE");
  text({"trace", "export", scratch / "trace", "--out", scratch / "script"});
  show(scene);
  EXPECT_THAT(text({"replay", scratch / "script", "--timeout", "60"}), StartsWith("passed: "));
  EXPECT_THAT(logged(), ElementsAre("went"));
  EXPECT_EQ(expanded("{note}|{items.selected}"), "one three|0,2");
}

}  // namespace
}  // namespace deskhand::test
