// Tests Microsoft's own WinForms and WPF: the contract suite, and the controls that it lacks.
// The "Patterns" tests read them through UI Automation. The "WineMsaa" tests run where UI
// Automation finds nothing in WinForms, as on unmodified Wine.
#include <regex>

#include "base/format.hpp"
#include "end_to_end/windows/dotnet_toolkits.hpp"

namespace deskhand::test {
namespace {

/// The tests of the fixtures' other forms. Their models reach the log only when Save is pressed.
class DotNet : public Contract {
 protected:
  bool opens_fixture() const override { return false; }
  void open_extras(const Words& options = {}, const std::string& title = "Fixture") {
    open(Words{"--title", title, "--form", "extras"} + options);
  }
  void open_orders() { open({"--title", "Fixture", "--form", "orders"}); }
  std::string view() { return text({"snapshot", "--window", window}); }
  Words saved() {
    logged();
    act({"click", "Save"});
    Words lines = logged();
    std::erase_if(lines, [](const std::string& line) { return !line.starts_with("saved"); });
    return lines;
  }
};
class WinForms : public DotNet {};
class Wpf : public DotNet {};

TEST_P(DotNet, AViewHasNoPartsOfTemplatesAndNoMadeUpNames) {
  open_extras();
  const std::string shown = view();
  for (const char* line :
       {R"([Edit] "Host" = "old")", R"([ComboBox] "City" = "")", R"([Slider] "Volume" = "0")",
        R"([ComboBox] "Date" = "1/2/2020")", R"([CheckBox] "Agree")", R"([HeaderItem] "Age")",
        R"([DataItem] "Person 2" = "10002")", R"([CheckBox] "Paid" [checked])"})
    EXPECT_THAT(shown, HasSubstr(line));
  for (const char* noise : {"_", "#PART", "#HeaderSite", "#Expander", "Large", "Placeholder",
                            "Deskhand.", "[Custom]", "Row ", "Top ", "(null)", "False", "Grip",
                            "[HeaderItem]\n", R"([Text] "Person)", R"([Text] "Members")"})
    EXPECT_THAT(shown, Not(HasSubstr(noise)));
  EXPECT_FALSE(std::regex_search(shown, std::regex("#-?[0-9]")));
  EXPECT_EQ(act({"find", "Ready"})["matches"].size(), 1U);
  EXPECT_EQ(act({"read", "People", "--cells", "A3:D4"})["rows"].dump(),
            GetParam().name == "wpf" ? R"([["Person 3","10003","false",""],["","","",""]])"
                                     : R"([["Person 3","10003","false",""],["","","false",""]])");
}

TEST_P(DotNet, SaveGetsWhatWasFilledWhileAnotherWindowIsInFront) {
  open_extras();
  const std::string form = window;
  open({"--title", "Other"});
  window = form;
  EXPECT_NE(act({"fill", "Host", "alpha"}).value("committed", true), false);
  act({"fill", "City", "Paris"});
  EXPECT_THAT(saved(), ElementsAre("saved alpha|Paris|3|2020-01-02"));
}

TEST_P(DotNet, SaveGetsWhatWasTyped) {
  open_extras();
  act({"key", "End", "--target", "Host"});
  act({"type", "er"});
  EXPECT_THAT(saved(), ElementsAre("saved older||3|2020-01-02"));
}

TEST_P(DotNet, SaveGetsTheCellsThatWereFilledAndChecked) {
  open_extras();
  EXPECT_EQ(outcome_of(act({"fill", "Person 2", "Bob", "--in", "People"})), "changed");
  act({"fill", "Age", "41", "--in", "row:Person 3"});
  act({"check", "cell:C1", "--in", "People"});
  EXPECT_THAT(saved(),
              ElementsAre(StartsWith("saved old"), "saved row 1: Person 1 10001 True",
                          "saved row 2: Bob 10002 True", "saved row 3: Person 3 41 False"));
}

TEST_P(DotNet, HiddenAndReorderedColumnsAreNumberedAsTheyAreShown) {
  open_orders();
  EXPECT_EQ(act({"read", "People", "--cells", "A1:C1"})["rows"].dump(),
            R"([["10001","Person 1","false"]])");
  act({"fill", "Age", "41", "--in", "row:Person 3"});
  act({"fill", "cell:B2", "Bob", "--in", "People"});
  EXPECT_THAT(saved(), ElementsAre(StartsWith("saved "), "saved row 2: Bob 10002 True",
                                   "saved row 3: Person 3 41 False"));
}

TEST_P(DotNet, ARowIsFoundByAnyOfItsCells) {
  open_extras();
  EXPECT_EQ(outcome_of(act({"select", "row:Person 2"})), "changed");
  EXPECT_EQ(act({"is", "row:10002", "selected"})["value"], true);
  EXPECT_EQ(outcome_of(act({"click", "row:10003"})), "changed");
  EXPECT_THAT(logged(), ElementsAre("row Person 2", "row Person 3"));
}

TEST_P(DotNet, AScrolledGridShowsTheRowsOnScreen) {
  open_extras({"--rows", "5000"});
  const std::string grid = ref("People");
  EXPECT_EQ(outcome({"scroll", grid, "down", "--pages", "3"}), "changed");
  const std::string first = matched(view(), R"(\(rows ([0-9]+)-[0-9]+ of 5001\))");
  EXPECT_GT(std::stoi(first), 10);
  EXPECT_THAT(view(), testing::AllOf(HasSubstr("\"Person " + first + "\""),
                                     Not(HasSubstr("\"Person 1\""))));
  EXPECT_EQ(outcome({"scroll", grid, "bottom"}), "changed");
  EXPECT_THAT(view(), HasSubstr(R"("Person 5000" = "15000")"));
  EXPECT_EQ(json({"read", grid, "--cells", "A4000:B4000"})["rows"].dump(),
            R"([["Person 4000","14000"]])");
  EXPECT_THAT(view(), HasSubstr("Person 5000"));
}

TEST_P(DotNet, MenusAreListedAndRun) {
  open_extras();
  EXPECT_THAT(each(act({"surfaces"})["surfaces"], "kind"), Not(Contains("menu")));
  act({"menu", "File > Recent > a.txt"});
  act({"menu", "View > Wrap"});
  act({"expand", "File"});
  act({"click", "New"});
  act({"click", "Save", "--button", "right"});
  act({"click", "Save a copy"});
  EXPECT_THAT(logged(),
              ElementsAre("chose a.txt", StartsWith("wrap"), "chose New", "chose Save a copy"));
}

TEST_P(DotNet, ALinkIsFollowedBesideALongList) {
  open_extras({"--list", "100000", "--rows", "5000"});
  act({"click", "link:help page"});
  EXPECT_TRUE(eventually([&] { return content_of(scratch / "log") == "link\n"; }));
}

TEST_P(WinForms, EachControlRunsItsHandler) {
  open_extras();
  act({"select", "City", "Rome"});
  act({"check", "Agree"});
  act({"check", "Bold"});
  act({"check", "Olives"});
  act({"check", "Home"});
  EXPECT_THAT(logged(), ElementsAre("city Rome", "agree True", "bold True",
                                    "topping Olives Checked", "folder Home True"));
  act({"fill", "Count", "7"});
  act({"fill", "Volume", "4"});
  EXPECT_THAT(saved(), ElementsAre("saved old|Rome|7|2020-01-02", "saved agreed", "saved level 4"));
}

TEST_P(WinForms, ButtonsAndChoicesInCellsReachTheirRow) {
  open_orders();
  act({"click", "Remind", "--in", "row:Person 2"});
  act({"check", "Paid", "--in", "row:Person 1"});
  EXPECT_THAT(logged(), ElementsAre("reminded Person 2", "stored Person 1 10001 True"));
  act({"fill", "State", "Settled", "--in", "row:Person 3"});
  EXPECT_THAT(logged(), ElementsAre("stored Person 3 10003 True"));
}

TEST_P(WinForms, LinksInCellsAndPropertiesHaveTheirNames) {
  open_orders();
  EXPECT_THAT(view(),
              testing::AllOf(HasSubstr(R"("History")"), HasSubstr(R"("Weight" = "50 kg")")));
}

TEST_P(WinForms, AMaskedFieldTakesItsValue) {
  open_orders();
  act({"fill", "Phone", "(555) 123-4567"});
  act({"fill", "Phone", "4441112222"});
  EXPECT_THAT(saved(), ElementsAre(StartsWith("saved (444) 111-2222|")));
}

TEST_P(WinForms, AScrolledListViewShowsTheRowsOnScreen) {
  open_extras({"--list", "100000"});
  EXPECT_EQ(outcome_of(act({"scroll", "Files", "down", "--pages", "50"})), "changed");
  const int first = std::stoi(matched(view(), R"(\(rows ([0-9]+)-[0-9]+ of 100000\))"));
  EXPECT_GT(first, 100);
  EXPECT_THAT(view(), HasSubstr(formatted(R"("file{}.txt" = "{}")", first, first * 10)));
}

TEST_P(WinForms, ACheckBoxKeepsItsStateInADialogThatAMenuOpened) {
  open_extras();
  const Json opened = act({"menu", "File > Preferences"});
  ASSERT_EQ(outcome_of(opened), "dialog");
  EXPECT_EQ(outcome({"uncheck", ref_named(opened["elements"], "I am sure")}), "changed");
  act({"click", "OK"});
  EXPECT_TRUE(eventually([&] { return content_of(scratch / "log") == "sure False\n"; }));
}

TEST_P(Wpf, EachControlRunsItsCommand) {
  open_extras({"--list", "100000"});
  act({"click", "Print"});
  act({"expand", "Advanced"});
  EXPECT_THAT(view(), HasSubstr("Verbose"));
  act({"select", "row:Badge 10002"});
  act({"fill", "Letter", "Dear reader"});
  act({"click", "Send"});
  EXPECT_THAT(logged(), ElementsAre("printed", "row Person 2", "sent Dear reader"));
  EXPECT_EQ(act_despite(Gap::CheckBoxesNeedPointer, {"check", "Agree"}), "changed");
  EXPECT_THAT(logged(), ElementsAre("agree"));
  act({"fill", "Date", "3/4/2021"});
  EXPECT_THAT(saved(), ElementsAre("saved old||3|2021-03-04"));
}

TEST_P(Wpf, AComboBoxOfObjectsShowsTheChosenText) {
  open_orders();
  EXPECT_EQ(outcome_of(act({"select", "Owner", "Person 2"})), "changed");
  EXPECT_THAT(logged(), ElementsAre("owner Person 2"));
  EXPECT_EQ(act({"get", "Owner", "value"})["value"], "Person 2");
}

TEST_P(Wpf, AChoiceWhoseHandlerOpensAMessageBoxIsReported) {
  open_extras();
  const Json chosen = act({"select", "Size", "Huge"});
  EXPECT_EQ(outcome_of(chosen), "dialog");
  EXPECT_THAT(each(chosen["opened"], "title"), ElementsAre("Warning"));
  act({"click", "OK"});
  act({"expand", "Size"});
  act({"click", "Medium"});
  EXPECT_THAT(logged(), ElementsAre("size Huge", "size Medium"));
}

class Calls : public DotNet {
 protected:
  /// Opens a new form, and returns how many calls from outside a selector makes there.
  std::size_t calls_of_selector(const std::string& title, const Words& options) {
    const std::string file = scratch / title;
    open_extras(options + Words{"--calls", file}, title);
    const std::size_t before = content_of(file).size();
    EXPECT_EQ(act({"get", "Host", "value"})["value"], "old");
    return content_of(file).size() - before;
  }
};

TEST_P(Calls, AnUnrelatedListAtMostDoublesTheCallsOfASelector) {
  const std::size_t without = calls_of_selector("Without", {"--list", "0"});
  const auto in_bounds = testing::AllOf(testing::Gt(0U), testing::Le(2 * without));
  EXPECT_THAT(calls_of_selector("Grid", {"--list", "0", "--rows", "100000"}), in_bounds);
  EXPECT_THAT(calls_of_selector("List", {"--list", "100000"}), in_bounds);
  act({"select", "City", "Rome"});
  EXPECT_THAT(content_of(scratch / "uia"), Not(HasSubstr("FindItemByProperty")));
}

/// The tests of what only UI Automation tells about WinForms.
class WinFormsProvider : public DotNet {};

TEST_P(WinFormsProvider, APasswordBoxKeepsItsId) {
  open_extras();
  EXPECT_EQ(act({"get", "#password", "role"})["value"], "Edit");
}

TEST_P(WinFormsProvider, ItemsAreReadFromAProgramWhoseMemoryIsProtected) {
  open_extras({"--protected", "yes"});
  const std::string shown = view();
  EXPECT_THAT(shown, testing::AllOf(HasSubstr(R"("Home")"), HasSubstr(R"("file2.txt" = "20")")));
  // Only a message can read the list view's headers here, so this shows that the protection works.
  EXPECT_THAT(shown, Not(HasSubstr("Bytes")));
}

INSTANTIATE_TEST_SUITE_P(PatternsDotNet, Contract, testing::Values(winforms, wpf),
                         by_dotnet_toolkit);
INSTANTIATE_TEST_SUITE_P(PatternsDotNet, Controls, testing::Values(winforms, wpf),
                         by_dotnet_toolkit);
INSTANTIATE_TEST_SUITE_P(PatternsDotNet, RichControls, testing::Values(winforms, wpf),
                         by_dotnet_toolkit);
INSTANTIATE_TEST_SUITE_P(Patterns, DotNet, testing::Values(winforms, wpf), by_dotnet_toolkit);
INSTANTIATE_TEST_SUITE_P(Patterns, WinForms, testing::Values(winforms), by_dotnet_toolkit);
INSTANTIATE_TEST_SUITE_P(Patterns, WinFormsProvider, testing::Values(winforms), by_dotnet_toolkit);
INSTANTIATE_TEST_SUITE_P(Patterns, Wpf, testing::Values(wpf), by_dotnet_toolkit);
INSTANTIATE_TEST_SUITE_P(Simulated, Calls, testing::Values(winforms, wpf), by_dotnet_toolkit);
INSTANTIATE_TEST_SUITE_P(WineMsaa, Contract, testing::Values(winforms_by_msaa), by_dotnet_toolkit);
INSTANTIATE_TEST_SUITE_P(WineMsaa, Controls, testing::Values(winforms_by_msaa), by_dotnet_toolkit);
INSTANTIATE_TEST_SUITE_P(WineMsaa, RichControls, testing::Values(winforms_by_msaa),
                         by_dotnet_toolkit);
INSTANTIATE_TEST_SUITE_P(WineMsaa, DotNet, testing::Values(winforms_by_msaa), by_dotnet_toolkit);
INSTANTIATE_TEST_SUITE_P(WineMsaa, WinForms, testing::Values(winforms_by_msaa), by_dotnet_toolkit);

}  // namespace
}  // namespace deskhand::test
