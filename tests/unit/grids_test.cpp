// Cells, menus, budgets, skeletons and views given as their changes, on the in-memory desktop.

#include "model/cells.hpp"
#include "model/trait.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

class Grids : public InMemory {
 protected:
  Control& table(const std::vector<Words>& rows) {
    Control& grid = world.add(main.root, Role::Table, "Stock");
    for (const char* title : {"Item", "Note"}) world.add(grid, Role::HeaderItem, title);
    for (const Words& texts : rows) {
      Control& row = world.add(grid, Role::DataItem, "");
      for (const std::string& cell : texts) {
        const auto column = static_cast<std::int32_t>(row.children.size());
        world.add(row, Role::Text, cell).node.column = column;
      }
    }
    return grid;
  }
};

TEST(CellAddresses, ReadBackAsTheyAreWritten) {
  for (const std::int32_t column : {0, 25, 26, 701, 702, 16'383})
    EXPECT_EQ(parse_cell(address_of(4, column)).value().columns, (Span{column, column + 1}));
  EXPECT_EQ(address_of(0, 16'383), "XFD1");
  EXPECT_EQ(parse_cell_range("d20:B2").rows, (Span{1, 20}));
  for (const char* wrong :
       {"", "A0", "A", "1A", "A1:", "A1:5", "1:2:3", "A99999999999", "-1", "A+1", "ÄÄ1"})
    EXPECT_THROW(parse_cell_range(wrong), Error) << wrong;
}

TEST_F(Grids, AreReadAsTextCsvAndJson) {
  table({{"Nut", "a, \"b\""}, {"=1+1", "-3"}, {"@x", ""}});
  EXPECT_EQ(text({"read", "--cells", "1:2", "--window", "Main"}), "Nut\ta, \"b\"\n=1+1\t-3\n");
  EXPECT_EQ(text({"read", "--cells", "A1:B3", "--csv", "--window", "Main"}),
            "Nut,\"a, \"\"b\"\"\"\n'=1+1,-3\n'@x,\n");
  EXPECT_EQ(
      json({"read", "Stock", "--cells", "B2:B9", "--window", "Main"}).dump(),
      R"({"rows":[["-3"],[""]],"headers":["Note"],"first":"B2","notes":["it has only 3 rows"]})");
  EXPECT_EQ(outcome({"read", "--cells", "4", "--window", "Main"}), "not_found");
  EXPECT_EQ(outcome({"read", "--cells", "A1:ZZZZ3", "--window", "Main"}), "too_large");
  EXPECT_EQ(outcome({"read", "--window", "Main"}), "missing_ref");
}

TEST_F(Grids, ACellIsNamedByItsAddressAndARowByItsNumber) {
  Control& grid = table({{"Nut", "x"}, {"Bolt", "y"}});
  EXPECT_EQ(text({"read", "cell:b2", "--window", "Main"}), "y\n");
  EXPECT_EQ(outcome({"select", "cell:B1", "--window", "Main"}), "changed");
  EXPECT_EQ(outcome({"select", "Stock", "--row", "2", "--window", "Main"}), "changed");
  EXPECT_THAT(world.acted_on,
              ElementsAre(&*std::next(grid.children.begin(), 2), &grid.children.back()));
  table({{"Other", "z"}});
  EXPECT_EQ(outcome({"read", "cell:A1", "--window", "Main"}), "ambiguous");
  EXPECT_EQ(outcome({"read", "cell:1A", "--window", "Main"}), "bad_argument");
}

TEST_F(Grids, APasswordInACellIsWithheld) {
  Control& secret = world.add(table({{"Nut"}}).children.back(), Role::Edit, "");
  secret.node.column = 1;
  secret.node.value = "4711";
  secret.node.traits.set(Trait::MaybeMasked);
  EXPECT_EQ(text({"read", "--cells", "A1:B1", "--window", "Main"}), "Nut\t\n");
  EXPECT_THAT(json({"find", "47", "--in", "Stock", "--window", "Main"})["matches"], IsEmpty());
}

using Budgets = InMemory;

TEST_F(Budgets, FoldRepetitionAndKeepTheFocusAndADialog) {
  button("First");
  Control& form = world.add(main.root, Role::Group, "Form");
  for (int count = 0; count < 400; ++count) {
    world.add(form, Role::CheckBox, "Box " + std::to_string(count));
    world.add(form, Role::Edit, "Field " + std::to_string(count))
        .node.states.set(State::Focused, count == 300);
  }
  world.add(main.root, Role::Text, "Status");
  world.add(world.add(main.root, Role::Window, "Sure?"), Role::Button, "Yes");
  const std::string view = text({"snapshot", "--budget", "2000"});
  EXPECT_LE(view.size(), 2000U);
  for (const char* kept : {"First", "Box 5\"", "Field 300", "Status", "Yes", " more here\n"})
    EXPECT_THAT(view, HasSubstr(kept));
  const Json tight = json({"snapshot", "--budget", "460"});
  EXPECT_THAT(each(tight["elements"], "name"),
              testing::IsSupersetOf({"Form", "Field 300", "Sure?", "Yes"}));
  EXPECT_EQ(tight["elements"].size() + tight["omitted"].get<std::size_t>(), 805U);
}

TEST_F(Budgets, ASkeletonGivesRootsToOpen) {
  Control& tools = world.add(main.root, Role::ToolBar, "");
  for (int count = 0; count < 50; ++count)
    world.add(tools, Role::Button, "Tool " + std::to_string(count));
  button("Alone");
  EXPECT_EQ(text({"snapshot", "--skeleton"}), R"(window: @w1 "Main" (program)
@e1 [ToolBar] (50 inside: "Tool 0", "Tool 1", "Tool 2")
@e2 [Button] "Alone"
)");
  EXPECT_EQ(json({"snapshot", "--root", "e1"})["elements"].size(), 51U);
}

using Since = InMemory;

TEST_F(Since, GivesWhatChangedUnlessTheViewIsShorter) {
  for (int count = 0; count < 5; ++count) button("Stays " + std::to_string(count));
  Control& field = world.add(main.root, Role::Edit, "Name");
  const Control& victim = button("Victim");
  const std::string first = json({"snapshot"})["view"];
  EXPECT_THAT(text({"snapshot", "--since", first}), HasSubstr("no changes"));
  field.node.value = "Ann";
  World::remove(main.root, victim);
  button("New");
  world.open("Other");
  const Json changed = json({"snapshot", "--since", first});
  EXPECT_FALSE(changed.contains("elements"));
  for (const auto& [kind, name] :
       {std::pair{"added", "New"}, {"changed", "Name"}, {"removed", "Victim"}})
    EXPECT_THAT(each(changed["changes"][kind], "name"), ElementsAre(name));
  main.root.children.clear();
  button("Only");
  EXPECT_THAT(each(json({"snapshot", "--since", changed["view"]})["elements"], "name"),
              ElementsAre("Only"));
  EXPECT_THAT(run({"snapshot", "--since", "v0000000000"}).notes, Contains(HasSubstr("whole view")));
  EXPECT_EQ(outcome({"snapshot", "--since", "../x"}), "bad_argument");
}

TEST_F(Since, TakesTheViewOfAnyAction) {
  button("Go").on_press = [this] { button("Result"); };
  for (const char* report : {"-q", "--diff"}) {
    const std::string view = json({"click", "Go", "--window", "Main", report})["view"];
    EXPECT_THAT(text({"snapshot", "--since", view}), HasSubstr("no changes"));
  }
}

TEST_F(Since, ReadsAViewOfTheFirstFormat) {
  button("Kept");
  ref("Kept");
  write_file(scratch / "views/1798219335673-v0123456789",
             content_of(SOURCE_FOLDER "/tests/fixtures/view-format-1"));
  EXPECT_THAT(text({"snapshot", "--since", "v0123456789"}), HasSubstr("no changes"));
}

TEST_F(Since, AnActionsLongDiffBecomesTheViewAndItsJsonKeepsBoth) {
  for (int count = 0; count < 5; ++count) button("Old " + std::to_string(count));
  button("Go").on_press = [this] {
    main.root.children.clear();
    button("Done");
  };
  const Result result = run({"click", "Go", "--window", "Main", "--diff"});
  EXPECT_THAT(result.text(), testing::AllOf(HasSubstr("window: @w1"), Not(HasSubstr("Old"))));
  EXPECT_EQ(result.json()["changes"]["removed"].size(), 6U);
  EXPECT_EQ(result.json()["elements"].size(), 1U);
}

using Menus = InMemory;

TEST_F(Menus, AreOpenedOnlyForAnItemThatSeemsDisabled) {
  Control& edit = world.add(world.add(main.root, Role::MenuBar, ""), Role::MenuItem, "&Edit");
  edit.node.actions.set(Action::Expand);
  Control& cut = world.add(edit, Role::MenuItem, "Cut");
  Control& paste = world.add(edit, Role::MenuItem, "Paste > here");
  cut.node.actions = paste.node.actions = {Action::Invoke};
  cut.node.shortcut = "x\n@e1 [Button]";
  paste.node.states.set(State::Disabled);
  EXPECT_THAT(lines_of(text({"menu"})), testing::SizeIs(4));
  text({"menu", "Edit > Cut", "--window", "Main"});
  EXPECT_THAT(world.acted_on, ElementsAre(&cut));
  paste.node.name = "Paste";
  edit.on_press = [&] { paste.node.states = {}; };
  text({"menu", "Edit > Paste", "--window", "Main"});
  EXPECT_THAT(world.acted_on, ElementsAre(&cut, &edit, &paste));
  EXPECT_EQ(outcome({"menu", "Edit > ", "--window", "Main"}), "bad_argument");
  EXPECT_EQ(outcome({"menu", "Edit > Cut"}), "bad_argument");
}

}  // namespace
}  // namespace deskhand::test
