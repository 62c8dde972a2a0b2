// Tests what a diff says about each change.
#include "model/trait.hpp"
#include "unit/rig.hpp"
#include "view/text_change.hpp"

namespace deskhand::test {
namespace {

struct Diffs : InMemory {
  /// Presses a button that runs `change`, and returns the lines of the diff.
  Words lines_after(std::function<void()> change) {
    trigger.on_press = std::move(change);
    Words lines = lines_of(text({"click", ref("Go"), "--diff"}));
    lines.erase(lines.begin());
    return lines;
  }
  Control& field(const std::string& value) {
    Control& added = world.add(main.root, Role::Edit, "Body");
    set_text(added, value);
    return added;
  }
  static void set_text(Control& control, const std::string& value) {
    control.node.value = value;
    control.node.value_length = value.size();
  }
  static std::string words(int count) {
    std::string filler;
    for (int index = 0; index < count; ++index) filler += "word ";
    return filler;
  }

  Control& trigger = button("Go");
};

TEST_F(Diffs, SayWhichStateNameOrValueHasChanged) {
  Control& cut = button("Cut");
  cut.node.states.set(State::Disabled);
  Control& box = world.add(main.root, Role::CheckBox, "Wrap");
  box.node.states.set(State::Checked);
  Control& count = field("3");
  EXPECT_THAT(lines_after([&] {
                cut.node.states = box.node.states = {};
                box.node.name = "Wrap lines";
                set_text(count, "4");
              }),
              ElementsAre(R"(~ @e2 [Button] "Cut" (now enabled))",
                          R"(~ @e3 [CheckBox] "Wrap lines" (now not-checked, was "Wrap"))",
                          R"(~ @e4 [Edit] "Body" = "4" (was "3"))"));
  trigger.on_press = [&] {
    set_text(count, "5");
    count.node.states.set(State::Invalid);
  };
  const Json changed = json({"click", "e1", "--diff"})["changes"]["changed"].at(0);
  EXPECT_EQ(changed["value"], "5");
  EXPECT_EQ(changed["change"].dump(), R"({"states":["invalid"],"old_value":"4"})");
}

TEST_F(Diffs, SinceAStoredViewKnowTheStatesAndNamesButNoValue) {
  Control& cut = button("Cut");
  cut.node.states.set(State::Disabled);
  Control& count = field("3");
  const std::string view = json({"snapshot"})["view"];
  cut.node.states = {};
  set_text(count, "4");
  EXPECT_THAT(text({"snapshot", "--since", view}),
              HasSubstr("\"Cut\" (now enabled)\n~ @e3 [Edit] \"Body\" = \"4\"\n"));
}

TEST_F(Diffs, ShowTheChangedPartOfALongText) {
  Control& body = field(words(40) + "in Porto. " + words(40));
  EXPECT_THAT(lines_after([&] { set_text(body, words(40) + "in Lisbon. " + words(40)); }),
              ElementsAre(R"(~ @e2 [Edit] "Body" = "…word word word word in Lisbon. word word word)"
                          R"( word…" (411 chars) (was "…word word word word in Porto. word word)"
                          R"( word word…"))"));
}

TEST_F(Diffs, FindAChangeNearEitherEndOfAValueThatIsKeptInPart) {
  const auto ends_of = [](const std::string& whole) {
    constexpr std::size_t half = max_node_value_length / 2;
    return whole.substr(0, half) + whole.substr(whole.size() - half);
  };
  const auto part = [&](int before, int after) {
    const auto change = changed_part_of_ends(ends_of(words(before) + words(after)),
                                             ends_of(words(before) + "NEW!! " + words(after)));
    return change ? change->after.shown(200) : "";
  };
  EXPECT_THAT(part(100, 3000), HasSubstr(" NEW!! "));
  EXPECT_THAT(part(3000, 100), HasSubstr(" NEW!! "));
  EXPECT_THAT(part(3000, 0), testing::EndsWith(" NEW!! "));
  EXPECT_EQ(part(1500, 1500), "");
}

TEST_F(Diffs, NeverShowTheEarlierValueOfAFieldThatNowHidesIt) {
  Control& pin = field("hunter2");
  const Words lines = lines_after([&] {
    pin.node.states.set(State::Password);
    pin.node.value.reset();
  });
  EXPECT_THAT(lines, ElementsAre(R"(~ @e2 [Edit] "Body" [password] (now password))"));
}

TEST_F(Diffs, ShowATerminalsNewLinesAlsoAfterItHasScrolled) {
  Control& terminal = world.add(main.root, Role::Document, "Terminal");
  terminal.node.traits.set(Trait::Terminal);
  set_text(terminal, "$ date\nMonday\n$ \n\n\n");
  EXPECT_THAT(text({"snapshot"}), HasSubstr(R"(= "$ date\nMonday\n$" )"));
  EXPECT_THAT(
      lines_after([&] { set_text(terminal, "Monday\n$ ls\na\nb\n$ \n"); }),
      ElementsAre(R"(~ @e2 [Document] "Terminal" = "$ ls\na\nb\n$" (19 chars) (new lines))"));
  EXPECT_EQ(new_lines("one\ntwo\n", "one\ntwo\nthree\n"), "three");
  EXPECT_EQ(new_lines("one\n$ clear\n", "$ \n"), "$");
}

TEST_F(Diffs, CountACrowdOfToolbarButtonsInOneLine) {
  Control& toolbar = world.add(main.root, Role::ToolBar, "");
  for (const char* name : {"Cut", "Copy", "Paste", "Undo", "Redo"})
    world.add(toolbar, Role::Button, name).node.states.set(State::Disabled);
  Control& apply = button("Apply");
  apply.node.states.set(State::Disabled);
  EXPECT_THAT(
      lines_after([&] {
        for (Control& tool : toolbar.children) tool.node.states = {};
        apply.node.states = {};
      }),
      ElementsAre(
          R"(~ @e7 [Button] "Apply" (now enabled))",
          R"(~ 5 toolbar controls are now enabled: @e2 "Cut", @e3 "Copy", @e4 "Paste", …)"));
}

TEST_F(Diffs, AMatchShowsTheTextAroundItInANameAndInARow) {
  world.add(main.root, Role::Text, words(100) + "in Lisbon " + words(100));
  Control& row = world.add(world.add(main.root, Role::List, ""), Role::ListItem, "");
  for (const std::string& cell : {std::string("First"), words(50) + "in Porto " + words(50)})
    world.add(row, Role::Text, cell);
  EXPECT_THAT(text({"find", "Lisbon"}), HasSubstr("word in Lisbon word"));
  EXPECT_THAT(text({"wait", "Porto"}), HasSubstr("word in Porto word"));
}

}  // namespace
}  // namespace deskhand::test
