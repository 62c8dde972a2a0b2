// Tests controls that misbehave, and the kinds of window that the contract suite lacks.
#include "macos/suites/on_mac.hpp"

namespace deskhand::test {
namespace {

class MacOddities : public OnMac {
 protected:
  void SetUp() override {
    OnMac::SetUp();
    open("oddities");
  }
};

TEST_F(MacOddities, ValuesOfTheWrongTypeAndALoopDoNoHarm) {
  const std::string view = text(in_window({"snapshot"}));
  for (const char* line : {R"([Button] "Odd")", R"("42")", "https://example.com/",
                           R"([CheckBox] "Flag" [checked])", R"([Button] "Faulty")"})
    EXPECT_THAT(view, HasSubstr(line));
  EXPECT_THAT(view, Not(HasSubstr("Nowhere")));
  act({"click", "Odd"});
  EXPECT_EQ(error_code(in_window({"click", "Faulty", "--headless"})), "not_invokable");
  EXPECT_THAT(logged(), ElementsAre("clicked Odd"));
}

TEST_F(MacOddities, AWriteThatDidNothingIsAFailure) {
  EXPECT_THAT(failure(in_window({"fill", "Deaf", "new"})).value("error", ""), HasSubstr("old"));
}

TEST_F(MacOddities, APagesFieldIsTypedBecauseThePageHearsNothingElse) {
  EXPECT_EQ(act({"fill", "Search", "tea"})["via"], "keyboard");
  EXPECT_THAT(logged(), Contains("page tea"));
}

TEST_F(MacOddities, TextAfterAnEmojiIsReplacedAndItsFormatIsRead) {
  act({"replace", "Letter", "Ann", "Bob"});
  EXPECT_THAT(logged(), ElementsAre("letter Dear 😀 Bob"));
  EXPECT_EQ(text(in_window({"read", "Letter", "--markdown"})), "**Dear** 😀 Bob\n");
}

TEST_F(MacOddities, OnlyARowWithATriangleExpands) {
  EXPECT_EQ(error_code(in_window({"expand", "treeitem:Bread", "--headless"})), "not_invokable");
  EXPECT_THAT(each(act({"expand", "treeitem:Fruit", "--diff"})["changes"]["added"], "name"),
              Contains("Apple"));
}

TEST_F(MacOddities, ASheetIsAModalDialogOfItsWindow) {
  const std::string popover = ref_of(window, "Popover");
  const Json asked = act({"click", "button:Sheet"});
  ASSERT_EQ(outcome_of(asked), "dialog");
  EXPECT_EQ(error_code({"click", popover}), "blocked");
  EXPECT_EQ(outcome_of(act({"key", "Enter"})), "closed");
  EXPECT_THAT(logged(), ElementsAre("sheet Keep"));
}

TEST_F(MacOddities, APopoverBeyondItsWindowAndAContextMenuAreWorked) {
  act({"click", "Popover"});
  EXPECT_EQ(outcome_of(act({"check", "Pinned"})), "changed");
  const Json opened = act({"click", "Target", "--button", "right"});
  text({"click", ref_named(opened["elements"], "Rename"), "-q"});
  EXPECT_THAT(logged(), ElementsAre("pinned True", "rename"));
}

TEST_F(MacOddities, AWindowOnAnotherSpaceIsNotCalledClosed) {
  EXPECT_NE(outcome_of(act({"click", "Leave"})), "closed");
  EXPECT_THAT(each(json({"windows"})["windows"], "ref"), ElementsAre(window));
  EXPECT_EQ(json({"windows", "focus", window})["window"]["focused"], true);
}

TEST_F(MacOddities, AWindowThatOnlyHidesIsClosedAndAFixedSizeIsNotMaximized) {
  EXPECT_EQ(error_code({"windows", "maximize", window}), "not_invokable");
  text({"windows", "close", window, "-q"});
  EXPECT_THAT(json({"windows"})["windows"], IsEmpty());
}

TEST_F(MacOddities, AControlThatItsWindowClipsIsAnnounced) {
  EXPECT_THAT(act({"snapshot"}).dump(),
              testing::AllOf(Not(HasSubstr("Below")), HasSubstr("--offscreen")));
}

TEST_F(MacOddities, AValueThatIsOnlySetIsNotCalledCommitted) {
  EXPECT_EQ(act({"fill", "Other", "set", "--headless"})["committed"], false);
  EXPECT_EQ(act({"fill", "Other", "typed"})["via"], "keyboard");
}

TEST_F(MacOddities, TheAppleMenuIsNoPartOfAProgram) {
  EXPECT_THAT(text(in_window({"menu"})),
              testing::AllOf(HasSubstr("Cmd+Z"), Not(HasSubstr("Shut"))));
  EXPECT_EQ(error_code(in_window({"click", "Shut Down", "--timeout", "0"})), "not_found");
}

}  // namespace
}  // namespace deskhand::test
