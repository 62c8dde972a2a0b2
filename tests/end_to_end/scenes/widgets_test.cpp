// Shows that each toolkit's interpreter builds the widgets, and that deskhand can see and use them.
#include "end_to_end/scenes/scene.hpp"

namespace deskhand::test {
namespace {

TEST_P(Scenes, AScriptBuildsAndChangesEachKindOfWidget) {
  show(R"(
    row rows
      label who Alice
      label other 'Bob's turn'
      button delete Delete
    grid - '' columns=3
      label caption Search
      field search cats label=caption
      password secret hunter2 name=Secret
    group - Options
      row -
        check wrap Wrap state=on
        radio small Small state=on
        radio large Large
        spinner weight 2.5 digits=2 name=Weight
        progress - 40
    expander more More
      label - 'Fine print'
    row -
      tabs tabs
        page one One
          label - 'First page'
        page two Two
          label - 'Second page'
      stack stack
        page front
          label - Front
        page back
          label - Back
      toolbar -
        tool bold Bold
    row -
      scroll -
        area note 'a\nb' name=Note
      table - 3
    dialog ask Question
      button yes Yes
    on delete click count clicks 1 ; log 'deleted {who} {clicks}' ; set ask visible on
    on yes click log yes ; set ask visible off)");
  EXPECT_EQ(expanded("{search} {wrap.state} {large.state} {weight} {more.state} {note}"),
            "cats on off 2.50 off a\nb");

  play("set tabs current two ; set stack current back ; rotate who caption ; cycle rows");
  EXPECT_EQ(expanded("{tabs.current} {stack.current} {caption}"), "two back Alice");
  const std::string view = text(in_window({"snapshot"}));
  EXPECT_THAT(view, testing::AllOf(HasSubstr("Second page"), HasSubstr("Back"), HasSubstr("Bold"),
                                   Not(HasSubstr("Yes"))));

  act({"click", ref("Delete")});
  EXPECT_THAT(logged(), ElementsAre("deleted Search 1"));
  show("button - Alone");
  EXPECT_THAT(refs("Delete"), IsEmpty());
  EXPECT_THAT(refs("Alone"), testing::SizeIs(1));
}

}  // namespace
}  // namespace deskhand::test
