// Gestures, and the steps of `input`.

#include <atomic>

#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

class Steps : public InMemory {
 protected:
  Steps() { text({"windows"}); }
  Json input(const std::string& steps, const Words& more = {}) {
    return json(Words{"input", steps, "-q"} + more);
  }
};

TEST_F(Steps, AGestureHoldsItsModifiersAroundItsClicks) {
  text({"click", "w1@1,2", "--button", "right", "--count", "2", "--modifiers", "shift+ctrl"});
  EXPECT_THAT(world.keys, ElementsAre("101,102", "+Ctrl", "+Shift", "+right", "-right", "+right",
                                      "-right", "-Shift", "-Ctrl"));
}

TEST_F(Steps, AButtonThatIsDisabledOrRenamedIsPointedAtButNotPressed) {
  Control& next = button("Next");
  next.node.bounds = Rect{110, 110, 20, 20};
  const std::string press = R"([{"press":{"button":"left","to":")" + ref("Next") + R"("}}])";
  next.node.states.set(State::Disabled);
  EXPECT_EQ(input(press)["code"], "disabled");
  next.node.states = {};
  next.node.name = "Install";
  EXPECT_EQ(input(press)["code"], "stale_ref");
  EXPECT_THAT(world.keys, Not(Contains("+left")));
  input(press);
  EXPECT_THAT(world.keys, Contains("+left"));
}

TEST_F(Steps, RunInOrderAndWhatIsLeftDownIsReleasedNewestFirst) {
  const Json reply = input(
      R"([{"down":{"key":"CONTROL"}}, {"press":{"button":"left","to":"w1@5,5"}}, {"scroll":{"dy":-2,"dx":1}}, {"text":"é\n"},
                               {"press":{"key":"A"}}, {"down":{"button":"x1"}}, {"move":{"to":"w1@9,9"}}])");
  EXPECT_THAT(world.keys, ElementsAre("+Ctrl", "105,105", "+left", "-left", "down", "down", "right",
                                      "é", "Enter", "a", "+x1", "109,109", "-x1", "-Ctrl"));
  EXPECT_EQ(reply["released"], Json::array({"x1", "ctrl"}));
  EXPECT_EQ(reply["steps"], 7);
}

TEST_F(Steps, AreCheckedWholeBeforeAnythingIsSent) {
  write_file(scratch / "taken.png", "mine");
  for (const std::string bad :
       {R"({"press":{"key":"entre"}})", R"({"press":{"key":"a","button":"left"}})",
        R"({"press":{}})", R"({"jump":{}})", R"({"text":5})", R"({"text":"\u0007"})",
        R"({"text":"a","delay":{}})", R"({"delay":{"duration":100}})",
        R"({"move":{"to":"w1@400,0"}})", R"({"move":{"to":"w9"}})", R"({"move":{"to":"img:9"}})",
        R"({"move":{"to":"w1","speed":2}})", R"({"invoke":{"target":"e99"}})",
        R"({"waitFor":{"target":"Save"}})", R"({"scroll":{"dy":0.5}})",
        R"({"capture":{"target":"w1","path":"taken.png"}})", R"({"record":{"target":"w1"}})",
        "[]"}) {
    const Json reply = input(R"([{"text":"first"},)" + bad + "]", {"--window", "w1"});
    EXPECT_THAT(reply.value("error", ""),
                testing::AllOf(StartsWith("step 2: "), HasSubstr("nothing was sent")))
        << bad;
  }
  EXPECT_THAT(world.keys, IsEmpty());
}

TEST_F(Steps, ReleaseEverythingOnFailureAndOnCancel) {
  const Json failed = input(
      R"([{"down":{"key":"shift"}}, {"waitFor":{"target":"Absent","timeout":"0ms"}}, {"text":"x"}])",
      {"--window", "w1"});
  EXPECT_EQ(failed["code"], "timeout");
  EXPECT_EQ(failed["retry_safe"], false);
  EXPECT_THAT(std::exchange(world.keys, {}), ElementsAre("+Shift", "-Shift"));

  std::atomic<bool> cancelled{false};
  context.cancelled = &cancelled;
  world.on_input = [&] { cancelled = cancelled || world.keys.back() == "+left"; };
  EXPECT_THAT(
      input(
          R"([{"move":{"to":"w1@1,1"}}, {"down":{"button":"left"}}, {"delay":{"duration":"3000s"}}])")
          .value("error", ""),
      HasSubstr("released left"));
  EXPECT_THAT(world.keys, ElementsAre("101,101", "+left", "-left"));
}

TEST_F(Steps, StopWhenAnotherProgramTakesTheFocus) {
  FakeWindow& thief = world.open("Thief");
  world.on_input = [&] { std::swap(main.window.focused, thief.window.focused); };
  EXPECT_THAT(input(R"([{"text":"a"}, {"text":"b"}])", {"--window", "w1"}).value("error", ""),
              HasSubstr("does not have the keyboard"));
  EXPECT_THAT(input(R"([{"text":"cde"}])", {"--window", "w1"}).value("error", ""),
              HasSubstr("1 of 3 keystrokes"));
  EXPECT_THAT(world.keys, ElementsAre("a", "c"));
}

TEST_F(Steps, FollowATargetThatMovedDuringAPause) {
  world.on_input = [&] { main.window.rect->x = 120; };
  input(
      R"([{"move":{"to":"w1@50,5"}}, {"delay":{"duration":"5ms"}}, {"press":{"button":"left"}}])");
  EXPECT_THAT(world.keys, ElementsAre("150,105", "170,105", "+left", "-left"));
}

TEST_F(Steps, WithNoFocusRaiseNothing) {
  world.open("Cover").window.focused = true;
  EXPECT_EQ(outcome_of(input(R"([{"press":{"button":"left","to":"w1"}}])", {"--no-focus"})),
            "blocked");
  EXPECT_EQ(outcome_of(input(R"([{"text":"a"}])", {"--no-focus", "--window", "w1"})), "blocked");
  EXPECT_THAT(world.keys, IsEmpty());
}

TEST_F(Steps, WorkControlsAndTakePicturesWithoutInput) {
  const Control& field = world.add(main.root, Role::Edit, "Name");
  button("Go").on_press = [&] { button("Done"); };
  const Json reply = input(
      R"([{"fill":{"target":"Name","value":"Ann"}}, {"invoke":{"target":"Go"}}, {"waitFor":{"target":"Done","timeout":"60s"}},
                               {"capture":{"target":"w1","path":"a.png","maxWidth":40}}])",
      {"--window", "w1", "--headless"});
  EXPECT_EQ(field.node.value, "Ann");
  EXPECT_EQ(reply["captures"][0]["width"], 40);
  EXPECT_THAT(world.keys, IsEmpty());
}

TEST_F(Steps, ADragIsTakenBackIfAWindowComesOverItsEnd) {
  world.on_input = [&] {
    if (world.keys.back() == "+left") world.open("Intruder").window.rect = {300, 300, 200, 100};
  };
  EXPECT_EQ(outcome({"drag", "w1@1,1", "w1@300,250", "--duration", "0"}), "blocked");
  EXPECT_THAT(world.keys, ElementsAre("101,101", "+left", "400,350", "101,101", "-left"));
}

TEST_F(Steps, OnAWindowWithNoTreeAreJudgedByItsPixels) {
  EXPECT_EQ(outcome({"click", "w1"}), "unchanged");
  world.on_input = [&] { main.colour = world.keys.back() == "-left" ? 0x00FF00 : main.colour; };
  EXPECT_EQ(outcome({"click", "w1"}), "changed");
}

}  // namespace
}  // namespace deskhand::test
