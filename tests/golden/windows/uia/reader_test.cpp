// Runs the UI Automation reader on recorded elements.
#include "base/format.hpp"
#include "golden/windows/uia/replay.hpp"
#include "golden/windows/views.hpp"
#include "model/trait.hpp"
#include "simulated_uia/object.hpp"

namespace deskhand::test {
namespace {

using UiaRecording = testing::TestWithParam<std::string>;

TEST_P(UiaRecording, GivesTheExpectedViews) {
  const RecordedNode root = load_recording(GetParam() + ".uia");
  expect_golden_views(
      GetParam(), [&](const ReadRequest& request) { return read_uia_recording(root, request); });
  EXPECT_EQ(simulated::live_objects, 0) << "The reader did not release every COM object";
}

INSTANTIATE_TEST_SUITE_P(Windows, UiaRecording, testing::ValuesIn(recording_names(".uia")),
                         [](const auto& tested) { return tested.param; });

TEST(UiaReader, ReportsChildrenThatCouldNotBeReadAsACutTree) {
  // Beside a big table the reader fetches one level at a time, and otherwise whole subtrees.
  for (const std::string neighbour : {"Pane", "Table Partial=true"}) {
    RecordedNode root = parse_recording(formatted(
        "Window\n  Button Name=\"Twin\"\n  Group\n    Button Name=\"Twin\"\n    {}\n", neighbour));
    EXPECT_FALSE(read_uia_recording(root, {}).cut_short) << neighbour;
    root.children[1].fields["ChildrenError"] = E_FAIL;
    const Tree tree = read_uia_recording(root, {});
    EXPECT_EQ(tree.size(), 3U) << neighbour;
    EXPECT_TRUE(tree.cut_short) << neighbour;
  }
}

/// Reads a window that holds the one element of a recording's line.
Node node_of_line(const std::string& line, const ReadRequest& request = {}) {
  return read_uia_recording(parse_recording("Window\n  " + line + "\n"), request)[1];
}

TEST(UiaReader, MarksWhatAFrameworksPatternsLeaveUndone) {
  const auto has = [](const std::string& line, const char* framework, Trait trait) {
    return node_of_line(formatted(R"({} FrameworkId="{}")", line, framework)).traits.has(trait);
  };
  const std::string box = "CheckBox IsTogglePatternAvailable=true";
  EXPECT_TRUE(has(box, "WPF", Trait::ToggleSkipsCommand));
  EXPECT_FALSE(has(box, "XAML", Trait::ToggleSkipsCommand));
  EXPECT_TRUE(
      has("RadioButton IsSelectionItemPatternAvailable=true", "WPF", Trait::ToggleSkipsCommand));
  EXPECT_FALSE(has("MenuItem IsTogglePatternAvailable=true IsInvokePatternAvailable=true", "WPF",
                   Trait::ToggleSkipsCommand));
  const std::string field = "Edit IsValuePatternAvailable=true";
  EXPECT_TRUE(has(field, "WPF", Trait::CommitsOnFocusLoss));
  EXPECT_TRUE(has(field, "WinForm", Trait::CommitsOnFocusLoss));
  EXPECT_FALSE(has(field, "Chrome", Trait::CommitsOnFocusLoss));
}

TEST(UiaReader, TrustsEnterToStartAParagraphOnlyInWord) {
  const Tree tree = read_uia_recording(parse_recording(R"(Window
  Document ClassName="_WwG"
    Edit Name="Page 1 content"
  Document ClassName="RichTextBox" FrameworkId="WPF"
)"),
                                       {});
  EXPECT_TRUE(tree[1].traits.has(Trait::EnterStartsParagraph));
  EXPECT_TRUE(tree[2].traits.has(Trait::EnterStartsParagraph));
  EXPECT_FALSE(tree[3].traits.has(Trait::EnterStartsParagraph));
}

TEST(UiaReader, OffersNoInvokeThatIsNotAClick) {
  EXPECT_THAT(names_of(node_of_line(R"(CheckBox FrameworkId="WPF" IsTogglePatternAvailable=true )"
                                    R"(LegacyIAccessibleDefaultAction="Check")")
                           .actions),
              testing::ElementsAre("toggle"));
  EXPECT_THAT(names_of(node_of_line(R"(DataItem FrameworkId="WPF" IsInvokePatternAvailable=true )"
                                    "IsSelectionItemPatternAvailable=true")
                           .actions),
              testing::ElementsAre("select"));
}

TEST(UiaReader, DoesNotTakeEveryQtWidgetForAControl) {
  const auto actions_of = [](const char* role) {
    return names_of(node_of_line(formatted(R"({} FrameworkId="Qt" IsInvokePatternAvailable=true )"
                                           "IsValuePatternAvailable=true",
                                           role))
                        .actions);
  };
  for (const char* role : {"Group", "Custom", "Text"})
    EXPECT_THAT(actions_of(role), IsEmpty()) << role;
  EXPECT_THAT(actions_of("Edit"), ElementsAre("fill"));
  EXPECT_THAT(actions_of("Button"), ElementsAre("invoke"));
}

TEST(UiaReader, KnowsChromiumsActionOfAnAncestorInAnyLanguage) {
  const Tree tree = read_uia_recording(parse_recording(R"(defaults FrameworkId="Chrome"
Window
  Document
    Group LegacyIAccessibleDefaultAction="Klicken"
      Image LegacyIAccessibleDefaultAction="Auf Vorgänger klicken"
      Text Name="Kaufen" LegacyIAccessibleDefaultAction="Auf Vorgänger klicken"
)"),
                                       {});
  EXPECT_TRUE(is_control(tree[2]));
  EXPECT_FALSE(is_control(tree[3]));
}

TEST(UiaReader, GivesARichEditorsTextWithLineFeeds) {
  const Node editor = node_of_line(
      R"(Edit IsValuePatternAvailable=true ValueValue="\ufffc\ufffc" IsOffscreen=true )"
      R"(BoundingRectangle=[0,0,9,9] IsTextPatternAvailable=true DocumentText="a\rb\ufffc\r\nc")",
      {.reach = Reach::ScrolledAway});
  EXPECT_EQ(editor.value, "a\nb\nc");
  EXPECT_TRUE(editor.traits.has(Trait::Multiline));
}

TEST(UiaReader, GivesTheFocusToTheInnermostControlThatClaimsIt) {
  const Tree tree = read_uia_recording(
      parse_recording("Window\n  List HasKeyboardFocus=true\n    ListItem HasKeyboardFocus=true\n"),
      {});
  EXPECT_FALSE(tree[1].states.has(State::Focused));
  EXPECT_TRUE(tree[2].states.has(State::Focused));
}

TEST(UiaReader, CountsRowsAsUnreadEvenIfNoPatternTellsOfThem) {
  const std::string table = "Table Partial=true\n    DataItem\n    DataItem IsOffscreen=true";
  EXPECT_EQ(node_of_line(table, {.reach = Reach::ScrolledAway}).unread, 1U);
  EXPECT_EQ(node_of_line(table, {.reach = Reach::ScrolledAway, .whole_containers = true}).unread,
            0U);
  EXPECT_EQ(node_of_line("List\n    ListItem SizeOfSet=500").unread, 499U);
}

TEST(UiaReader, StopsAtTwoHundredLevels) {
  RecordedNode root{Role::Window};
  RecordedNode* level = &root;
  for (int depth = 0; depth < 300; ++depth)
    level = &level->children.emplace_back(RecordedNode{Role::Group});
  const Tree tree = read_uia_recording(root, {});
  EXPECT_EQ(tree.size(), 201U);
  EXPECT_TRUE(tree.cut_short);
}

}  // namespace
}  // namespace deskhand::test
