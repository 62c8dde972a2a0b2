// Tests where deskhand's commands change under agent-win's name.
#include "compat/dialects.hpp"
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

struct AgentWin : InMemory {
  AgentWin() {
    adapt_to_agent_win(table);
    main.window.focused = true;
    field.node.states.set(State::Focused);
  }

  Words sent_by(const std::string& keys) {
    run({"key", keys});
    return std::exchange(world.keys, {});
  }

  Control& field = world.add(main.root, Role::Edit, "Note");
};

TEST_F(AgentWin, KeyTypesTextThatNamesNoKeys) {
  for (const char* keys : {"hello", " (é) wörld ", "1+2", "}x"}) run({"key", keys});
  EXPECT_EQ(field.node.value, "hello (é) wörld 1+2}x");
  table = standard_table();
  EXPECT_EQ(outcome({"key", "hello"}), "bad_argument");
}

TEST_F(AgentWin, KeyStillTakesDeskhandsChords) {
  EXPECT_THAT(sent_by("Ctrl+A Enter"), ElementsAre("Ctrl+a", "Enter"));
  EXPECT_THAT(sent_by("Ctrl+Entr"), IsEmpty());
  EXPECT_THAT(sent_by("{Entr}"), IsEmpty());
}

TEST_F(AgentWin, AKeyOfTheKeypadWritesItsCharacter) {
  EXPECT_THAT(sent_by("{NUMPAD5}{Add}{numpad0 2}{{}add{}}"),
              ElementsAre("5", "Plus", "0", "0", "LeftBrace", "a", "d", "d", "RightBrace"));
  EXPECT_THAT(sent_by("{Ctrl}{SUBTRACT}"), ElementsAre("Ctrl+Minus"));
  EXPECT_THAT(sent_by("{Alt}({NUMPAD6}{NUMPAD5})"), IsEmpty());
}

TEST_F(AgentWin, ATraceHoldsKeysThatDeskhandCanReplay) {
  run({"trace", "start", "trace"});
  run({"key", "hello"});
  EXPECT_THAT(text({"trace", "export", "trace"}), HasSubstr("{h}ello"));
}

}  // namespace
}  // namespace deskhand::test
