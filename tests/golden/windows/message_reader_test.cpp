// Turns the recorded raw nodes of the message reader into trees and views.
#include "golden/windows/raw_nodes.hpp"
#include "golden/windows/views.hpp"

namespace deskhand::test {
namespace {

using MessageRecording = testing::TestWithParam<std::string>;

TEST_P(MessageRecording, GivesTheExpectedViews) {
  const win::RawNode root = replay_raw_node(load_recording(GetParam() + ".win32"));
  expect_golden_views(GetParam(),
                      [&](const ReadRequest& request) { return win::tree_of(root, request); });
}

INSTANTIATE_TEST_SUITE_P(Windows, MessageRecording, testing::ValuesIn(recording_names(".win32")),
                         [](const auto& tested) { return tested.param; });

TEST(MessageReader, KeepsATargetThatIsOffScreenOrInAClosedList) {
  const win::RawNode root = replay_raw_node(load_recording("win32_form.win32"));
  const Tree everything = win::tree_of(root, {.reach = Reach::ClosedMenus});
  for (const char* name : {"Far", "Fruit 17", "Green"}) {
    const auto node = std::ranges::find(everything.nodes, name, &Node::name);
    ASSERT_NE(node, everything.nodes.end()) << name;
    const NativeId& target = node->native_id;
    EXPECT_EQ(win::tree_of(root, {}).find(target.key), no_node) << name;
    EXPECT_NE(win::tree_of(root, {.target = target}).find(target.key), no_node) << name;
  }
}

TEST(MessageReader, ReportsThatTheNodeLimitCutTheTreeShort) {
  const win::RawNode root = replay_raw_node(load_recording("win32_form.win32"));
  const Tree tree = win::tree_of(root, {.max_nodes = 10});
  EXPECT_EQ(tree.size(), 10U);
  EXPECT_TRUE(tree.cut_short);
}

}  // namespace
}  // namespace deskhand::test
