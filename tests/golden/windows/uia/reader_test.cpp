// Runs the UI Automation reader on recorded elements.
#include "base/format.hpp"
#include "golden/windows/uia/replay.hpp"
#include "golden/windows/views.hpp"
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
