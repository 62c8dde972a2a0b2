// A search covers what one read leaves out, or says what it did not cover.

#include <string>

#include "model/trait.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

class CompleteSearch : public InMemory {
 protected:
  /// Adds a table of the rows "Rec0", "Rec1" and so on, of which the first five are on screen.
  Control& long_table(std::int32_t rows) {
    constexpr std::int32_t shown = 5;
    Control& grid = world.add(main.root, Role::Table, "Records");
    grid.node.row_count = rows;
    grid.node.unread = static_cast<std::size_t>(rows - shown);
    for (std::int32_t index = 0; index < rows; ++index) {
      Node& row = world.add(grid, Role::DataItem, "Rec" + std::to_string(index)).node;
      row.row = index;
      row.states.set(State::Offscreen, index >= shown);
    }
    return grid;
  }

  static Words at_once(const Words& words) {
    return words + Words{"--window", "Main", "--timeout", "0"};
  }
  bool is_gone(const Words& what) const {
    const Result result = run(at_once(Words{"wait", "--gone"} + what));
    EXPECT_TRUE(result.exit_code == 0 || outcome_of(result.json()) == "timeout") << result.text();
    return result.exit_code == 0;
  }
};

TEST_F(CompleteSearch, ReadsTheMiddleOfALongValueAndShowsThePlace) {
  world.add(main.root, Role::Edit, "Log").node.value =
      std::string(5000, 'a') + " ERROR-42 " + std::string(5000, 'b');
  const Result found = run({"find", "error-42"});
  EXPECT_THAT(found.text(), HasSubstr("aaa ERROR-42 bbb"));
  EXPECT_THAT(found.notes, ElementsAre(HasSubstr("`read e1 --range 4477:5509`")));
  EXPECT_FALSE(is_gone({"ERROR-42"}));
  // The start and the end of the value meet only in its shortened form.
  EXPECT_EQ(text({"find", "ab"}), "no matches\n");
}

TEST_F(CompleteSearch, ReadsTheFarRowsOfATable) {
  Control& grid = long_table(200);
  const Result found = run({"find", "Rec199"});
  EXPECT_THAT(each(found.json()["matches"], "name"), ElementsAre("Rec199"));
  EXPECT_THAT(found.notes, IsEmpty());
  EXPECT_EQ(run(at_once({"wait", "Rec150"})).exit_code, 0);
  EXPECT_FALSE(is_gone({"Rec199"}));
  EXPECT_FALSE(is_gone({"--target", "row:Rec199"}));
  EXPECT_TRUE(is_gone({"Rec200"}));
  EXPECT_TRUE(is_gone({"--target", "row:Rec200"}));
  EXPECT_EQ(text({"find", "Rec200"}), "no matches\n");
  EXPECT_EQ(outcome(at_once({"select", "Rec200"})), "not_found");
  run(at_once({"select", "Rec199"}));
  // The row is scrolled into view, and then selected.
  EXPECT_THAT(world.acted_on, ElementsAre(&grid.children.back(), &grid.children.back()));
  EXPECT_TRUE(grid.children.back().node.states.has(State::Selected));
}

TEST_F(CompleteSearch, FindsTheFarTwinOfARowOnScreen) {
  Control& grid = long_table(200);
  grid.children.back().node.name = "Rec1";
  EXPECT_EQ(outcome(at_once({"select", "Rec1"})), "ambiguous");
  EXPECT_EQ(outcome(at_once({"read", "Rec1"})), "ambiguous");
  EXPECT_EQ(outcome(at_once({"select", "Rec1", "--nth", "2"})), "ambiguous");
  EXPECT_THAT(world.acted_on, IsEmpty());
  run(at_once({"select", "Rec2"}));
  EXPECT_THAT(world.acted_on, ElementsAre(&*std::next(grid.children.begin(), 2)));
}

TEST_F(CompleteSearch, SaysWhatItLeftOfATableThatIsTooLong) {
  Node& grid = long_table(20).node;
  grid.row_count = 100'000;
  grid.unread = 99'995;
  const Control& save = button("Save");
  const Result found = run({"find", "Absent"});
  EXPECT_EQ(found.text(), "nothing found, but the search is incomplete\n");
  EXPECT_EQ(found.json()["complete"], false);
  EXPECT_THAT(found.notes, ElementsAre(HasSubstr(R"(`find "Absent" --in e1`)")));
  EXPECT_FALSE(is_gone({"Absent"}));
  EXPECT_FALSE(is_gone({"--target", "Absent"}));
  EXPECT_EQ(outcome(at_once({"click", "Absent"})), "timeout");
  EXPECT_EQ(outcome(at_once({"select", "Rec1"})), "ambiguous");
  EXPECT_THAT(run(at_once({"read", "Rec1"})).notes, ElementsAre(HasSubstr("rule out others")));
  run(at_once({"click", "Save"}));
  EXPECT_THAT(world.acted_on, ElementsAre(&save));
}

TEST_F(CompleteSearch, CannotProveAbsenceFromRowsThatExistOnlyOnScreen) {
  Control& list = long_table(50);
  list.node.traits.set(Trait::RowsOnDemand);
  const std::string first = ref("Rec0");
  EXPECT_THAT(run({"find", "Absent"}).notes, ElementsAre(HasSubstr("scrolled to")));
  EXPECT_FALSE(is_gone({"Absent"}));
  list.children.front().node.name = "Rec40";
  EXPECT_FALSE(is_gone({"--target", first}));
}

TEST_F(CompleteSearch, DistrustsATableWhoseRowsMoveMeanwhile) {
  Control& grid = long_table(200);
  context.progress = [&](const std::string& message) {
    if (message == "searching row 41")
      std::swap(grid.children.front().node.name, grid.children.back().node.name);
  };
  EXPECT_FALSE(is_gone({"Rec199"}));
}

TEST_F(CompleteSearch, CoversASheetOnlyIfItsUsedRangeIsKnown) {
  Control& sheet = long_table(100);
  sheet.node.traits.set(Trait::Sheet);
  sheet.node.row_count = 1'000'000;
  Node& cell = world.add(sheet.children.back(), Role::DataItem, "A100").node;
  cell.column = 0;
  cell.value = "Lisbon";
  EXPECT_FALSE(is_gone({"Madrid"}));
  sheet.node.used_rows = 100;
  sheet.node.used_columns = 1;
  EXPECT_TRUE(is_gone({"Madrid"}));
  EXPECT_THAT(each(json({"find", "Lisbon"})["matches"], "name"), ElementsAre("A100"));
}

TEST_F(CompleteSearch, ReadsAHugeContainerWithoutRowsWhole) {
  Control& page = world.add(main.root, Role::Pane, "");
  page.node.unread = 1;
  world.add(page, Role::Text, "Top");
  Control& far = world.add(page, Role::Button, "Bottom");
  far.node.states.set(State::Offscreen);
  EXPECT_FALSE(is_gone({"Bottom"}));
  EXPECT_TRUE(is_gone({"Middle"}));
  run(at_once({"click", "Bottom"}));
  EXPECT_THAT(world.acted_on, Contains(&far));
}

TEST_F(CompleteSearch, ReadsTheTextOfADocumentBeyondItsChildren) {
  Control& document = world.add(main.root, Role::Document, "Report");
  document.node.traits = {Trait::Hypertext, Trait::TextBeyondChildren};
  document.node.description = "Opening words\rOffices\rThe office is in Lisbon.";
  world.add(document, Role::Text, "Opening words");
  EXPECT_THAT(each(json({"find", "Lisbon"})["matches"], "name"), ElementsAre("Report"));
  EXPECT_THAT(each(json({"find", "Opening"})["matches"], "name"), ElementsAre("Opening words"));
  EXPECT_FALSE(is_gone({"Lisbon", "--type", "Text"}));
  EXPECT_FALSE(is_gone({"--target", "Offices"}));
  EXPECT_TRUE(is_gone({"Madrid"}));
}

TEST_F(CompleteSearch, TakesNoWindowWithoutControlsAsProofOfAbsence) {
  EXPECT_FALSE(is_gone({"--target", "Save"}));
  button("Other");
  EXPECT_TRUE(is_gone({"--target", "Save"}));
}

}  // namespace
}  // namespace deskhand::test
