#include "model/trait.hpp"
#include "unit/rig.hpp"
#include "view/naming.hpp"

namespace deskhand::test {
namespace {

using Views = InMemory;

TEST_F(Views, ShowControlsAndTheTextThatExplainsThem) {
  Control& pane = world.add(main.root, Role::Pane, "");
  world.add(pane, Role::Text, "Name:");
  world.add(pane, Role::Edit, "").node.value = "Ann";
  world.add(pane, Role::Image, "logo");
  Control& group = world.add(main.root, Role::Group, "Options");
  Control& box = world.add(group, Role::CheckBox, "Wrap");
  box.node.states.set(State::Checked);
  box.node.id = "wrap";
  world.add(button("_No No"), Role::Text, "No");
  button("Far").node.states.set(State::Offscreen);
  EXPECT_EQ(text({"snapshot"}), R"(window: @w1 "Main" (program)
@e1 [Edit] "Name:" = "Ann"
@e2 [Group] "Options"
  @e3 [CheckBox] "Wrap" #wrap [checked]
@e4 [Button] "No"
)");
  EXPECT_THAT(text({"snapshot", "--all"}), HasSubstr("logo"));
  EXPECT_THAT(text({"snapshot", "--offscreen"}), HasSubstr("\"Far\" [offscreen]"));
  EXPECT_THAT(each(json({"snapshot", "--root", "e2"})["elements"], "ref"), ElementsAre("e2", "e3"));
  EXPECT_THAT(each(json({"snapshot", "wra"})["elements"], "ref"), ElementsAre("e3"));
  EXPECT_THAT(text({"tree", "--depth", "1"}),
              testing::AllOf(HasSubstr("[Pane]"), Not(HasSubstr("Wrap"))));
  EXPECT_EQ(
      json({"snapshot"})["elements"][2].dump(),
      R"({"ref":"e3","role":"CheckBox","name":"Wrap","id":"wrap","states":["checked"],"actions":["toggle"],"window":"w1","depth":1})");
}

TEST_F(Views, CountWhatTheBudgetCutAndNameTheCommandThatShowsIt) {
  for (int count = 0; count < 1500; ++count) button("Button " + std::to_string(count));
  EXPECT_LE(text({"snapshot"}).size(), 16U * 1024U);
  const Json view = json({"snapshot"});
  EXPECT_EQ(view["elements"].size() + view["omitted"].get<std::size_t>(), 1500U);
  const std::string more = view["more"];
  ASSERT_THAT(more, StartsWith("snapshot --window w1 --budget "));
  EXPECT_EQ(json({"snapshot", "--budget", more.substr(more.rfind(' ') + 1)})["omitted"], 0);
}

TEST_F(Views, KeepScreenTextAsData) {
  button("a\" [x]\x1b[2J\xC2\x9B");
  world.add(main.root, Role::Edit, "Note").node.value = "1\n@e9 [Button] \"Pay\"";
  EXPECT_THAT(lines_of(text({"snapshot"})), testing::SizeIs(3));
  EXPECT_THAT(text({"snapshot"}), testing::AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\xC2\x9B")),
                                                 HasSubstr(R"("a\" [x])")));
  EXPECT_THAT(serialize(run({"snapshot"})), Not(HasSubstr("\xC2\x9B")));
}

TEST_F(Views, ExplainAnEmptyWindow) {
  EXPECT_THAT(run({"snapshot"}).notes,
              ElementsAre(testing::AllOf(StartsWith("it draws its own controls"),
                                         HasSubstr("`capture w1 --ocr`"))));
}

TEST_F(Views, ShowOnlyTheLengthOfAFieldThatMayBeMasked) {
  Control& field = world.add(main.root, Role::Edit, "Pin");
  field.node.value = "4711";
  field.node.traits.set(Trait::MaybeMasked);
  EXPECT_THAT(text({"snapshot"}), HasSubstr("= (4 chars)"));
  EXPECT_EQ(text({"find", "471"}), "no matches\n");
  EXPECT_EQ(text({"read", ref("Pin")}), "4711\n");
}

TEST(Names, LoseTheirMarkup) {
  EXPECT_EQ(strip_markup("x<sup>2</sup> &amp; <b>y</b><sup>n</sup>"), "x² & y^n");
  EXPECT_EQ(strip_markup("a < b > c"), "a < b > c");
}

using Searches = InMemory;

TEST_F(Searches, RankControlsAndWholeNamesFirst) {
  world.add(main.root, Role::Text, "Save your work");
  button("Save As…");
  world.add(world.open("Other").root, Role::Button, "Save");
  EXPECT_THAT(each(json({"find", "save"})["matches"], "name"),
              ElementsAre("Save", "Save As…", "Save your work"));
  EXPECT_THAT(each(json({"find", "save", "--actionable", "--window", "Main"})["matches"], "name"),
              ElementsAre("Save As…"));
}

TEST_F(Searches, LeaveOutTheCallerAndNameWhatTheySkipped) {
  button("OK");
  FakeWindow& terminal = world.open("Terminal");
  world.add(terminal.root, Role::Text, "deskhand find OK");
  world.callers_pid = terminal.window.process.pid;
  world.open("Frozen").window.unresponsive = true;
  const Result found = run({"find", "OK"});
  EXPECT_THAT(each(found.json()["matches"], "name"), ElementsAre("OK"));
  EXPECT_THAT(found.notes, ElementsAre(HasSubstr("Frozen")));
  EXPECT_EQ(outcome({"wait", "absent", "--gone", "--timeout", "0"}), "timeout");
}

TEST_F(Searches, SayWhenGoneMeansThatNoWindowMatches) {
  EXPECT_THAT(run({"wait", "x", "--gone", "--window", "typo"}).notes,
              ElementsAre(HasSubstr("no window matches")));
}

TEST_F(Searches, NoteASlowWindow) {
  button("OK");
  context.progress = [](const std::string&) { Deadline(Duration{1600}).sleep(Duration{1600}); };
  EXPECT_THAT(run({"find", "OK"}).notes, ElementsAre(HasSubstr("scope with --window")));
}

TEST_F(Searches, AWindowIsChosenByItsExactTitleOrNotAtAll) {
  world.open("Main menu");
  EXPECT_EQ(json({"snapshot", "--window", "Main"})["window"]["title"], "Main");
  EXPECT_EQ(json({"snapshot", "--window", "ai"})["candidates"].size(), 2U);
  EXPECT_EQ(outcome({"snapshot", "--window", "absent"}), "no_window");
}

TEST_F(Views, FoldALongRunOfLinesThatShowNoText) {
  Control& palette = world.add(main.root, Role::List, "Colours");
  for (int count = 0; count < 30; ++count)
    world.add(palette, Role::ListItem, "").node.states.set(State::Selected, count == 14);
  const Json view = json({"snapshot"});
  EXPECT_EQ(text({"snapshot"}), R"(window: @w1 "Main" (program)
@e1 [List] "Colours"
  @e2 [ListItem]
  @e3 [ListItem]
… 12 more here
  @e16 [ListItem] [selected]
  @e17 [ListItem]
  @e18 [ListItem]
… 13 more here
… 25 more: snapshot --window w1 --budget 17000
)");
  EXPECT_THAT(json({"snapshot", "--budget", "17000"})["elements"], testing::SizeIs(31));
  EXPECT_THAT(json({"snapshot", "--root", "e1"})["elements"], testing::SizeIs(31));
  EXPECT_THAT(text({"snapshot", "--since", view["view"]}), HasSubstr("no changes"));
}

TEST_F(Views, LeaveOutARowThatOnlyWrapsOneControl) {
  Control& tools = world.add(main.root, Role::List, "Tools");
  Control& wrapper = world.add(tools, Role::ListItem, "");
  wrapper.node.actions = {};
  world.add(wrapper, Role::RadioButton, "Pen");
  EXPECT_THAT(each(json({"snapshot"})["elements"], "role"), ElementsAre("List", "RadioButton"));
}

}  // namespace
}  // namespace deskhand::test
