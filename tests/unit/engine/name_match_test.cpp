// Which control a caller's text names, and what is read from a cell.

#include <string>

#include "model/trait.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

class NameMatching : public InMemory {
 protected:
  /// Returns the name of the control that a command reaches, or else the command's error code.
  std::string reached_by(const Words& words) {
    world.acted_on.clear();
    const std::string result = outcome(words + Words{"--window", "Main"});
    return world.acted_on.empty() ? result : world.acted_on.back()->node.name;
  }
  std::string clicked(const std::string& name) {
    return reached_by({"click", name, "--timeout", "0"});
  }
};

TEST_F(NameMatching, PrefersTheClosestName) {
  const Words names{"Save…", "SAVE", "Save", "_Save", "Save:", "Don’t", "Don't"};
  for (const std::string& name : names) button(name);
  for (const std::string& name : names) EXPECT_EQ(clicked(name), name);
  EXPECT_EQ(clicked("Save..."), "Save…");
  EXPECT_EQ(clicked("save"), "ambiguous");
  EXPECT_EQ(reached_by({"click", "Save", "--nth", "1"}), "ambiguous");
}

TEST_F(NameMatching, TakesNoSimilarNameInPlaceOfADisabledControl) {
  button("Delete").node.states.set(State::Disabled);
  button("Delete…");
  EXPECT_EQ(clicked("Delete"), "disabled");
}

TEST_F(NameMatching, KeepsUnderscoresAndAmpersands) {
  for (const char* name : {"reportv2", "RD", "Q&A", "my_file", "&Open", "Quit", "保存(S)"})
    button(name);
  for (const char* other : {"report_v2", "R&D", "QA", "myfile", "_Quit", "&Quit", "保存(A)"})
    EXPECT_EQ(clicked(other), "not_found") << other;
  EXPECT_EQ(clicked("Open"), "&Open");
  EXPECT_EQ(clicked("保存"), "保存(S)");
}

TEST_F(NameMatching, IgnoresSpellingWhereverTextIsMatched) {
  const std::string shown = "Don’t “Cafe\u0301”\u00A0ＯＫ";
  const std::string typed = "don't \"CAFÉ\" ok";
  Control& item = world.add(world.add(main.root, Role::MenuBar, ""), Role::MenuItem, shown);
  item.node.actions.set(Action::Invoke);
  EXPECT_EQ(clicked(typed), shown);
  EXPECT_EQ(reached_by({"menu", typed}), shown);
  world.add(world.add(main.root, Role::List, "Choices"), Role::ListItem, shown);
  EXPECT_EQ(reached_by({"select", "Choices", typed}), shown);
  world.add(main.root, Role::Edit, "Note").node.value = "Before " + shown + " after";
  EXPECT_EQ(json({"find", typed})["matches"].size(), 3U);
  world.open(shown + " - Editor");
  EXPECT_EQ(run({"wait", "--window", typed, "--timeout", "0"}).exit_code, 0);
}

TEST_F(NameMatching, TakesThePageAndNotAFrameAsTheDocument) {
  Control& page = world.add(main.root, Role::Document, "Shop");
  world.add(page, Role::Text, "Outer");
  world.add(world.add(page, Role::Document, ""), Role::Text, "Inner");
  EXPECT_EQ(text({"read", "document:", "--window", "Main"}), "Outer\nInner\n");
  EXPECT_EQ(text({"read", "document:", "--in", "document:", "--window", "Main"}), "Inner\n");
}

TEST_F(NameMatching, NamesNoParagraphAfterItsHeading) {
  Control& document = world.add(main.root, Role::Document, "Report");
  world.add(document, Role::Text, "Results").node.traits.set(Trait::NotALabel);
  world.add(document, Role::Edit, "").node.value = "Sales rose.";
  EXPECT_THAT(each(json({"snapshot"})["elements"], "name"), ElementsAre("Report", "Results", ""));
}

using CellText = InMemory;

TEST_F(CellText, KeepsItsLineBreaksInEveryFormat) {
  Control& row = world.add(world.add(main.root, Role::Table, "People"), Role::DataItem, "");
  world.add(row, Role::Text, "1 Main St\nLeeds").node.column = 0;
  Control& cell = world.add(row, Role::Pane, "");
  cell.node.column = 1;
  for (const char* line : {"one", "two"})
    world.add(cell, Role::Text, line).node.traits.set(Trait::OwnLine);
  const Words read{"read", "--cells", "A1:B1", "--window", "Main"};
  EXPECT_EQ(json(read)["rows"].dump(), R"([["1 Main St\nLeeds","one\ntwo"]])");
  EXPECT_EQ(text(read), "1 Main St\\nLeeds\tone\\ntwo\n");
  EXPECT_EQ(text(read + Words{"--csv"}), "\"1 Main St\nLeeds\",\"one\ntwo\"\n");
  EXPECT_EQ(text({"read", "cell:A1", "--window", "Main"}), "1 Main St\nLeeds\n");
  EXPECT_THAT(text({"read", "row:1 Main St Leeds", "--window", "Main"}), HasSubstr("St\nLeeds"));
  EXPECT_EQ(json({"find", "St\nLeeds"})["matches"].size(), 1U);
}

using Selectors = InMemory;

TEST_F(Selectors, PreferTheControlThatCanTakeTheAction) {
  const Control& header = world.add(main.root, Role::HeaderItem, "Name");
  Control& field = world.add(main.root, Role::Edit, "Name:");
  const Control& box = world.add(main.root, Role::CheckBox, "Name…");
  text({"fill", "Name", "a.txt", "--window", "Main"});
  text({"check", "Name", "--window", "Main"});
  EXPECT_EQ(field.node.value, "a.txt");
  EXPECT_TRUE(box.node.states.has(State::Checked));
  EXPECT_THAT(world.acted_on, Not(testing::Contains(&header)));
}

TEST_F(Selectors, DoNotPassOverAReadOnlyFieldForASimilarName) {
  Control& total = world.add(main.root, Role::Edit, "Total");
  total.node.actions = {};
  total.node.states.set(State::ReadOnly);
  world.add(main.root, Role::Edit, "TOTAL:");
  EXPECT_EQ(outcome({"fill", "Total", "1", "--window", "Main"}), "not_invokable");
  EXPECT_THAT(world.acted_on, IsEmpty());
}

TEST_F(Selectors, ARoleAloneMeansTheOnlyField) {
  const Control& search = world.add(main.root, Role::Edit, "Search");
  text({"fill", "edit:", "cats", "--window", "Main"});
  EXPECT_EQ(search.node.value, "cats");
  world.add(main.root, Role::Edit, "Place");
  EXPECT_EQ(outcome({"fill", "edit:", "dogs", "--window", "Main"}), "ambiguous");
  const Control& nameless = world.add(main.root, Role::Edit, "");
  text({"fill", "edit:", "dogs", "--window", "Main"});
  EXPECT_EQ(nameless.node.value, "dogs");
}

}  // namespace
}  // namespace deskhand::test
