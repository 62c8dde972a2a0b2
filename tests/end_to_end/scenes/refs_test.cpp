// A ref reaches the control that a person would take it for, or no control.
#include <algorithm>
#include <string>
#include <utility>

#include "end_to_end/scenes/scene.hpp"

namespace deskhand::test {
namespace {

/// Returns a script with three rows. In `layout`, '#' stands for a row's number.
std::string three_rows(const std::string& container, const std::string& layout) {
  std::string script = container + "\n";
  for (const char number : {'1', '2', '3'}) {
    std::string row = layout + "\non delete# click log 'deleted {who#}'\n";
    std::ranges::replace(row, '#', number);
    script += row;
  }
  return script + "set who1 text Alice ; set who2 text Bob ; set who3 text Carol";
}

TEST_P(Scenes, ARefInARowOfPlainBoxesFollowsItsRecord) {
  for (const std::string& script : {
           three_rows("column -", "  row -\n    label who# ?\n    button delete# Delete"),
           three_rows("column -", "  row -\n    button delete# Delete\n    label who# ?"),
           three_rows("column -", "  label who# ?\n  button delete# Delete"),
           three_rows("column -", "  group who# ?\n    button delete# Delete"),
           three_rows("grid -", "  label who# ?\n  button delete# Delete"),
           three_rows("grid -", "  button delete# Delete\n  label who# ?"),
       }) {
    SCOPED_TRACE(script);
    show(script);
    const Words deletes = refs("Delete", "Button");
    ASSERT_THAT(deletes, testing::SizeIs(3));
    play("rotate who1 who2 who3");
    EXPECT_EQ(json({"click", deletes[0], "-q"})["rebound"], true);
    play("set who1 text Dave");
    EXPECT_EQ(error_code({"click", deletes[1], "-q"}), "stale_ref");
    act({"click", "Delete", "--in", "Carol", "-q"});
    EXPECT_THAT(logged(), ElementsAre("deleted Alice", "deleted Carol"));
  }
}

TEST_P(Scenes, OurOwnClickCarriesNoRefToTheNextRecord) {
  const std::string first_row = "    label who Alice\n    button approve Approve\n";
  const std::string second_row = "    label - Bob\n    button - Approve\n";
  Words scripts{"column -\n  row -\n" + first_row + "  row -\n" + second_row,
                "column -\n  row -\n" + first_row + "button - Quit\n"};
  if (has("list")) scripts.push_back("list -\n  item -\n" + first_row + "  item -\n" + second_row);
  for (const std::string& script : scripts) {
    SCOPED_TRACE(script);
    show(script + "on approve click log 'approved {who}' ; set who text Dave");
    const std::string approve = ref("Approve", "Button");
    EXPECT_EQ(outcome({"click", approve, "--diff"}), "changed");
    EXPECT_EQ(error_code({"click", approve, "-q"}), "stale_ref");
    EXPECT_EQ(error_code({"click", approve, "-q"}), "stale_ref");
    EXPECT_THAT(logged(), ElementsAre("approved Alice"));
  }
}

TEST_P(Scenes, AFieldsRefIsBoundToItsLabelAndItsPage) {
  show(R"(
    grid -
      label caption Search
      field search '' label=caption
    on search change log 'search {search}')");
  const std::string search = ref("Search", "Edit");
  play("set caption text 'Message to everyone'");
  EXPECT_EQ(error_code({"fill", search, "cats"}), "stale_ref");

  for (const auto& [first, second] :
       {std::pair("Budget", "Roadmap"), std::pair("'Slide 1 of 3'", "'Slide 2 of 3'")}) {
    show(std::string("column -\n  label heading ") + first + R"(
  field notes '' name=Notes
on notes change log 'notes {notes}')");
    const std::string notes = ref("Notes", "Edit");
    play(std::string("set heading text ") + second);
    EXPECT_EQ(error_code({"fill", notes, "cats"}), "stale_ref");
    EXPECT_THAT(logged(), IsEmpty());
    play(std::string("set heading text ") + first);
    json({"fill", notes, "dogs", "-q"});
    EXPECT_EQ(expanded("{notes}"), "dogs");
  }
}

TEST_P(Scenes, ARefAnswersOnlyItsOwnQuestion) {
  for (const std::string extra : {"  expander - Details\n    label - 'Fine print'\n",
                                  "  field - '' name=Reason\n", "  progress - 40\n"}) {
    SCOPED_TRACE(extra);
    show("button ask Ask\ndialog box Conflict\n  label question 'Replace a.txt?'\n" + extra +
         "  button yes Replace\n"
         "on ask click set box visible on\n"
         "on yes click log '{question}' ; set box visible off");
    const Json asked = json({"click", ref("Ask")});
    const std::string yes = ref_named(asked["elements"], "Replace");
    play("set question text 'Replace thesis.doc?'");
    const Json refusal = failure({"click", yes});
    EXPECT_EQ(refusal["code"], "stale_ref");
    EXPECT_THAT(refusal["error"], HasSubstr("thesis.doc"));
    EXPECT_THAT(logged(), IsEmpty());
    json({"click", refusal["candidates"][0]["ref"], "-q"});
    EXPECT_THAT(logged(), ElementsAre("Replace thesis.doc?"));
  }
}

TEST_P(Scenes, CountersAndCountdownsLeaveARefValid) {
  show(R"(
    row -
      label - a.iso
      label size '900 kB'
      label count 1000
      button cancel Cancel
    row -
      label - b.iso
      label - '5 MB'
      label - 7
      button - Cancel
    button retry 'Retry in 30 s'
    on cancel click log cancelled
    on retry click log retried)");
  const std::string cancel = ref("Cancel", "Button");
  const std::string retry = ref("Retry in 30 s");
  play("set size text '1.2 MB' ; set retry text 'Retry in 29 s'");
  json({"click", cancel, "-q"});
  json({"click", retry, "-q"});
  // A bare number may belong to another record, unless it is seen to run.
  play("set count text 1001");
  EXPECT_THAT(failure({"click", cancel, "-q"})["hint"], HasSubstr("--in"));
  play("let n 2000\nevery counting 200 count n 1 ; set count text {n}");
  json({"click", cancel, "-q"});
  EXPECT_THAT(logged(), ElementsAre("cancelled", "retried", "cancelled"));
}

}  // namespace
}  // namespace deskhand::test
