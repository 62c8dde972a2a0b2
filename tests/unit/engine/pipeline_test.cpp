// The plan of an action, the order of its locks, and the mark from which `retry_safe` comes.
#include "base/format.hpp"
#include "engine/act/locks.hpp"
#include "engine/act/plan.hpp"
#include "model/refusals.hpp"
#include "model/trait.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

/// Plans an action on a window that holds only `node`. No desktop is involved.
Plan plan_on(const action::Any& wanted, const Node& node,
             InputPolicy policy = InputPolicy::WhereNeeded) {
  Tree tree;
  tree.add(tree.add(no_node, {.role = Role::Window}), node);
  const ResolvedTarget target{
      .snapshot = {.window = {.window_handle = 1}, .named = name_nodes(tree)},
      .node = 1,
      .ref = {1}};
  return plan_action(wanted, target, {.input = policy});
}

TEST(Plans, TakeTheInputLeaseExactlyWhenAStepNeedsIt) {
  const Node field{
      .role = Role::Edit, .actions = {Action::Fill}, .traits = {Trait::NeedsKeyToClear}};
  const Plan fill = plan_on(action::Fill{"x"}, field);
  EXPECT_EQ(fill.via, Via::Fill);
  EXPECT_FALSE(fill.needs_input);
  const Plan clear = plan_on(action::Clear{}, field);
  EXPECT_EQ(clear.via, Via::Keyboard);
  EXPECT_TRUE(clear.needs_input);
  EXPECT_TRUE(plan_on(action::Fill{"x"}, field, InputPolicy::Headed).needs_input);
  EXPECT_TRUE(plan_on(action::Focus{}, field).needs_input);
  EXPECT_FALSE(plan_on(action::Scroll{}, field).needs_input);
}

TEST(Plans, HaveNoStepsForAControlThatIsAlreadyAsAsked) {
  const Node box{.role = Role::CheckBox, .states = {State::Checked}, .actions = {Action::Toggle}};
  EXPECT_TRUE(plan_on(action::Check{}, box).steps.empty());
  const Plan uncheck = plan_on(action::Uncheck{}, box);
  ASSERT_EQ(uncheck.steps.size(), 1U);
  EXPECT_EQ(std::get<route::Perform>(uncheck.steps.front()).operation, Operation::Toggle);
  EXPECT_TRUE(uncheck.expected_state == (ExpectedState{State::Checked, false}));
}

TEST(Plans, RefuseRealInputUnderHeadlessBeforeAnyStep) {
  const Node field{.role = Role::Edit, .actions = {Action::Fill}, .traits = {Trait::NeedsTyping}};
  const Plan plan = plan_on(action::Fill{"x"}, field, InputPolicy::Headless);
  ASSERT_TRUE(plan.refusal);
  EXPECT_EQ(plan.refusal->code, Code::PolicyDenied);
  EXPECT_TRUE(plan.steps.empty());
  EXPECT_FALSE(plan.needs_input);
}

struct Locks : InMemory {
  Locks() {
    world.on_acquire_input = [this] { program_was_free.push_back(lock_program() != nullptr); };
  }

  /// Takes the lock of the main window's program, as another command would.
  std::unique_ptr<FileLock> lock_program() const {
    return lock_file(
        formatted("{}/program-{}", state_folder(context, "locks"), main.window.process.pid),
        Deadline(Duration{0}));
  }

  std::vector<bool> program_was_free;
};

TEST_F(Locks, AnActionHoldsItsProgramsLock) {
  bool was_locked = false;
  button("Go").on_press = [&] { was_locked = lock_program() == nullptr; };
  run({"click", ref("Go")});
  EXPECT_TRUE(was_locked);
  EXPECT_NE(lock_program(), nullptr);
}

TEST_F(Locks, ClearingByAKeyTakesTheInputBeforeTheProgram) {
  world.add(main.root, Role::Edit, "Cell").node.traits.set(Trait::NeedsKeyToClear);
  EXPECT_EQ(json({"clear", ref("Cell")})["via"], "keyboard");
  EXPECT_THAT(program_was_free, ElementsAre(true));
}

TEST_F(Locks, TypingIntoAComboBoxsFieldTakesTheInputBeforeTheProgram) {
  Control& field = world.add(world.add(main.root, Role::ComboBox, "Search"), Role::Edit, "");
  field.node.traits.set(Trait::NeedsTyping);
  world.on_input = [&] { field.node.value = "a"; };
  EXPECT_EQ(json({"fill", ref("Search"), "a"})["via"], "keyboard");
  EXPECT_THAT(program_was_free, ElementsAre(true));
}

TEST_F(Locks, FocusingNeedsNoInputInTheWindowThatHasTheKeyboard) {
  main.window.focused = true;
  const Control& field = world.add(main.root, Role::Edit, "Name");
  EXPECT_EQ(run({"focus", ref("Name")}).exit_code, 0);
  EXPECT_TRUE(field.node.states.has(State::Focused));
  EXPECT_THAT(program_was_free, IsEmpty());
}

TEST_F(Locks, TheWrongOrderFailsAtOnceInsteadOfWaiting) {
  Session session(context, factory);
  session.deadline = Deadline(Duration{60'000});
  ActionLocks locks(session);
  locks.lock_program(main.window);
  EXPECT_THROW(acquire_input(session), Error);
  EXPECT_THAT(program_was_free, IsEmpty());
}

TEST_F(Locks, ATargetIsReadAgainAfterAWaitForTheInput) {
  FakeClock clock;
  Control& cell = world.add(main.root, Role::Edit, "Cell");
  cell.node.traits.set(Trait::NeedsKeyToClear);
  world.on_acquire_input = [&] {
    clock.sleep(Duration{500});
    cell.node.states.set(State::Disabled);
  };
  EXPECT_EQ(outcome({"clear", ref("Cell")}), "disabled");
  EXPECT_THAT(world.keys, IsEmpty());
}

struct RetrySafety : InMemory {
  /// Returns `retry_safe` of a click on which the backend throws `error`.
  Json after_backend_throws(const Error& error) {
    world.before_perform = [error](Operation) { throw Error(error); };
    return json({"click", ref("Go")}).at("retry_safe");
  }

  Control& go = button("Go");
};

TEST_F(RetrySafety, OnlyARefusalOrAMarkedFailureOfTheBackendIsSafe) {
  EXPECT_EQ(after_backend_throws(program_refused("will not")), true);
  EXPECT_EQ(after_backend_throws(Error(Code::Timeout, "late").before_delivery()), true);
  EXPECT_EQ(after_backend_throws(Error(Code::Timeout, "late")), false);
  EXPECT_EQ(after_backend_throws(Error(Code::Unresponsive, "silent")), false);
  EXPECT_EQ(after_backend_throws(program_refused("will not").after_delivery()), false);
}

TEST_F(RetrySafety, AFailureAfterTheFirstStepOfARouteIsNotSafe) {
  Control& row = world.add(world.add(main.root, Role::Tree, ""), Role::TreeItem, "Folder");
  row.node.states.set(State::Collapsed);
  // The pointer's move, press and release arrive, and then the window loses the keyboard.
  world.keys_until_focus_moves = 3;
  const Json reply = json({"expand", ref("Folder"), "--headed"});
  EXPECT_THAT(world.keys, ElementsAre("300,250", "+left", "-left"));
  EXPECT_EQ(outcome_of(reply), "blocked");
  EXPECT_EQ(reply["retry_safe"], false);
}

TEST_F(RetrySafety, OpeningAListToReadItIsOnlyAPreparation) {
  Control& box = world.add(main.root, Role::ComboBox, "Colour");
  box.node.actions.set(Action::Expand);
  box.on_press = [&] {
    box.node.states.set(State::Expanded, box.children.empty());
    if (box.children.empty()) world.add(box, Role::ListItem, "Red");
  };
  const Json reply = json({"select", ref("Colour"), "Mauve"});
  EXPECT_EQ(outcome_of(reply), "not_found");
  EXPECT_EQ(reply["retry_safe"], true);
  EXPECT_THAT(world.acted_on, ElementsAre(&box, &box));
  EXPECT_FALSE(box.node.states.has(State::Expanded));
}

TEST_F(RetrySafety, AClickThatFailsToFocusAFieldIsOnlyAPreparation) {
  world.add(main.root, Role::Edit, "Name");
  world.before_perform = [](Operation) { throw program_refused("moves no focus"); };
  const Json reply = json({"type", "x", "--target", ref("Name")});
  EXPECT_THAT(world.keys, ElementsAre("300,250", "+left", "-left"));
  EXPECT_THAT(reply["error"], HasSubstr("no key was sent"));
  EXPECT_EQ(reply["retry_safe"], true);
}

TEST_F(RetrySafety, EachStepOfABatchIsJudgedByItself) {
  const Json reply = json({"batch", R"([{"command":"click","target":"Go","window":"Main"},
      {"command":"click","target":"Stop","window":"Main","timeout":0}])"});
  EXPECT_THAT(world.acted_on, ElementsAre(&go));
  EXPECT_EQ(reply.at("results").at(1).at("retry_safe"), true);
}

}  // namespace
}  // namespace deskhand::test
