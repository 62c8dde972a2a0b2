// Tests the rules for WPF on a person's desktop. The scene's provider behaves as WPF's source says.
#include "end_to_end/scenes/scene.hpp"

namespace deskhand::test {
namespace {

class WpfScenes : public Scenes {
 protected:
  void SetUp() override {
    Scenes::SetUp();
    environment.erase("DESKHAND_REAL_INPUT");
  }
};

TEST_P(WpfScenes, ABoxOrRadioButtonIsNotSwitchedWithoutItsCommand) {
  show(R"(
    check wrap Wrap
    radio large Large
    on wrap click log 'wrap {wrap.state}'
    on large click log 'large {large.state}')");
  for (const Words& words : {Words{"click", "Wrap"}, Words{"check", "Wrap"},
                             Words{"click", "Large"}, Words{"select", "Large"}}) {
    const Json refusal = failure(in_window(words));
    EXPECT_EQ(outcome_of(refusal), "not_invokable");
    EXPECT_THAT(refusal.value("hint", ""), HasSubstr("--headed"));
  }
  EXPECT_EQ(expanded("{wrap.state} {large.state}"), "off off");
  act({"check", "Wrap", "--headed"});
  act({"select", "Large", "--headed"});
  EXPECT_THAT(logged(), ElementsAre("wrap on", "large on"));
}

TEST_P(WpfScenes, AFillInTheBackgroundIsCommittedAndReturnsTheForeground) {
  show(R"(
    field host old name=Host
    radio - Large
    button save Save
    let model old
    on host leave let model {host}
    on save click log {model})");
  const std::string other = launch({FIXTURE_PROGRAM, "win32", scratch / "other.log"})["ref"];
  text({"windows", "focus", other});
  EXPECT_NE(act({"fill", "Host", "alpha"}).value("committed", true), false);
  EXPECT_TRUE(eventually([&] {
    const Json front = json({"windows"})["windows"][0];
    return front["ref"] == other && front["focused"] == true;
  }));
  act({"click", "Save"});
  EXPECT_THAT(logged(), ElementsAre("alpha"));
}

INSTANTIATE_TEST_SUITE_P(Patterns, WpfScenes,
                         testing::Values(SceneToolkit{"uia", {FIXTURE_PROGRAM, "uia-scene"}, {}}),
                         [](const auto& instance) { return instance.param.name; });

}  // namespace
}  // namespace deskhand::test
