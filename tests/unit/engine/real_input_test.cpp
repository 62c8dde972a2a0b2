// When real input stands in for accessibility.

#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

struct RealInput : InMemory {
  RealInput() { button("Drawn").node.actions = {}; }

  void set(const std::string& value) { context.environment["DESKHAND_REAL_INPUT"] = value; }
};

TEST_F(RealInput, IsAutomaticOnAPrivateDesktopAndWhereTheVariableSaysSo) {
  EXPECT_EQ(outcome({"click", ref("Drawn")}), "not_invokable");
  world.is_private = true;
  EXPECT_EQ(json({"click", ref("Drawn")})["via"], "pointer");
  world.is_private = false;
  set("auto");
  EXPECT_EQ(json({"click", ref("Drawn")})["via"], "pointer");
  EXPECT_THAT(world.keys, ElementsAre("300,250", "+left", "-left", "+left", "-left"));
}

TEST_F(RealInput, IsRefusedUnderAskAndHeadlessAndForABadSetting) {
  world.is_private = true;
  EXPECT_EQ(outcome({"click", ref("Drawn"), "--headless"}), "not_invokable");
  set("ask");
  EXPECT_THAT(json({"click", ref("Drawn")})["hint"], HasSubstr("--headed"));
  set("always");
  EXPECT_THAT(json({"click", ref("Drawn")})["error"], HasSubstr("DESKHAND_REAL_INPUT"));
  EXPECT_THAT(world.keys, IsEmpty());
  EXPECT_FALSE(main.window.focused);
}

TEST_F(RealInput, FollowsARefusalButNeverARequestThatMayHaveArrived) {
  world.is_private = true;
  button("Save");
  EXPECT_EQ(json({"click", ref("Save")})["via"], "invoke");
  world.before_perform = [](Operation) { throw program_refused("gave up").after_delivery(); };
  EXPECT_EQ(json({"click", ref("Save")})["retry_safe"], false);
  world.before_perform = [](Operation) { throw Error(Code::Timeout, "is silent").or_headed(); };
  EXPECT_EQ(json({"click", ref("Save")})["retry_safe"], false);
  EXPECT_THAT(world.keys, IsEmpty());
  world.before_perform = [](Operation) { throw program_refused("turned the action down"); };
  EXPECT_EQ(json({"click", ref("Save")})["via"], "pointer");
}

TEST_F(RealInput, StillSaysThatTheRefWasRebound) {
  world.is_private = true;
  const std::string drawn = ref("Drawn");
  world.rebuild(main.root.children.front());
  EXPECT_EQ(json({"click", drawn})["rebound"], true);
}

TEST_F(RealInput, ReplacesAToggleThatWouldSkipTheCommand) {
  Node& box = world.add(main.root, Role::CheckBox, "Bold").node;
  box.traits.set(Trait::ToggleSkipsCommand);
  std::vector<Operation> sent;
  world.before_perform = [&](Operation operation) { sent.push_back(operation); };
  for (const char* verb : {"click", "toggle", "check"})
    EXPECT_EQ(outcome({verb, ref("Bold")}), "not_invokable");
  set("auto");
  EXPECT_EQ(json({"toggle", ref("Bold")})["via"], "pointer");
  box.actions.set(Action::Invoke);
  EXPECT_EQ(json({"toggle", ref("Bold")})["via"], "invoke");
  EXPECT_THAT(sent, ElementsAre(Operation::Invoke));
}

}  // namespace

}  // namespace deskhand::test
