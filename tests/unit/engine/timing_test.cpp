// Settling and waiting, with the product's own timing on a fake clock.
#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Lt;

auto is_between(std::int64_t low, std::int64_t high) { return AllOf(Ge(low), Lt(high)); }

struct Settling : OnFakeClock {
  /// Changes the display's text once `milliseconds` have passed.
  void show_after(int milliseconds, const std::string& shown, bool with_event = true) {
    clock.after(Duration{milliseconds}, [this, shown, with_event] {
      display.node.name = shown;
      world.has_event = with_event;
    });
  }

  Control& display = world.add(main.root, Role::Text, "idle");
  Control& go = button("Go");
};

TEST_F(Settling, EndsSoonAfterTheLastEvent) {
  go.on_press = [&] { show_after(100, "done"); };
  EXPECT_THAT(text({"click", ref("Go"), "--diff"}), HasSubstr("changed\n~ @e1 [Text] \"done\""));
  EXPECT_THAT(clock.elapsed(), is_between(100, 130));
}

TEST_F(Settling, ReportsABurstOfChangesOnlyWhenTheBurstIsOver) {
  go.on_press = [&] {
    for (int step = 1; step <= 30; ++step) show_after(step * 10, "step " + std::to_string(step));
  };
  EXPECT_THAT(text({"click", ref("Go"), "--diff"}), HasSubstr("\"step 30\""));
  EXPECT_THAT(clock.elapsed(), is_between(300, 330));
}

TEST_F(Settling, SeesAChangeThatSendsNoEvent) {
  go.on_press = [&] { show_after(200, "done", false); };
  EXPECT_EQ(outcome({"click", ref("Go")}), "changed");
}

TEST_F(Settling, GivesUpOnAnActionThatChangesNothing) {
  EXPECT_EQ(outcome({"click", ref("Go")}), "unchanged");
  EXPECT_THAT(clock.elapsed(), is_between(250, 280));
}

TEST_F(Settling, EndsAfterASecondIfTheProgramNeverRests) {
  go.on_press = [&] {
    for (int tick = 1; tick <= 2000; ++tick) show_after(tick * 5, std::to_string(tick));
  };
  EXPECT_EQ(outcome({"click", ref("Go")}), "changed");
  EXPECT_THAT(clock.elapsed(), is_between(1000, 1030));
}

TEST_F(Settling, AllowsForTheToolkitsHoldAndLag) {
  go.on_press = [&] { show_after(600, "done"); };
  world.delivery = {.hold = Duration{200}, .lag = Duration{200}};
  EXPECT_EQ(outcome({"click", ref("Go")}), "changed");
  world.delivery = {};
  go.on_press = [&] { show_after(600, "done again"); };
  EXPECT_EQ(outcome({"click", ref("Go")}), "unchanged");
}

TEST_F(Settling, WaitsLongerForAStateThatTheTreeShowsLate) {
  Control& box = world.add(main.root, Role::CheckBox, "Box");
  box.lies = true;
  clock.after(Duration{1500}, [&] { box.node.states.set(State::Checked); });
  EXPECT_EQ(outcome({"check", ref("Box")}), "changed");
  EXPECT_EQ(outcome({"uncheck", ref("Box")}), "failed");
  EXPECT_THAT(world.acted_on, ElementsAre(&box, &box));
}

TEST_F(Settling, ReportsADialogThatOpensLate) {
  go.on_press = [&] {
    clock.after(Duration{150}, [&] {
      world.add(world.open("Question", &main).root, Role::Button, "Yes");
      world.has_event = true;
    });
  };
  EXPECT_EQ(outcome({"click", ref("Go")}), "dialog");
}

using Waiting = OnFakeClock;

TEST_F(Waiting, ARefWaitsAMomentForItsButtonToBeEnabled) {
  Control& save = button("Save");
  save.node.states.set(State::Disabled);
  clock.after(Duration{900}, [&] { save.node.states = {}; });
  EXPECT_EQ(outcome({"click", ref("Save")}), "disabled");
  EXPECT_THAT(world.acted_on, IsEmpty());
  EXPECT_EQ(outcome({"click", ref("Save")}), "unchanged");
  EXPECT_THAT(world.acted_on, ElementsAre(&save));
}

TEST_F(Waiting, ASelectorWaitsUntilItsTimeoutForItsButtonToBeEnabled) {
  Control& save = button("Save");
  save.node.states.set(State::Disabled);
  clock.after(Duration{4000}, [&] { save.node.states = {}; });
  EXPECT_EQ(outcome({"click", "Save", "--window", "Main", "--timeout", "1"}), "disabled");
  EXPECT_EQ(outcome({"click", "Save", "--window", "Main"}), "unchanged");
  EXPECT_THAT(world.acted_on, ElementsAre(&save));
}

TEST_F(Waiting, EndsSoonAfterTheControlAppears) {
  clock.after(Duration{700}, [&] { button("Ready"); });
  EXPECT_EQ(run({"wait", "Ready", "--window", "Main"}).exit_code, 0);
  EXPECT_THAT(clock.elapsed(), is_between(700, 760));
}

TEST_F(Waiting, FailsAtItsTimeoutAndNoSooner) {
  button("Other");
  EXPECT_EQ(outcome({"wait", "Ready", "--window", "Main", "--timeout", "2"}), "timeout");
  EXPECT_THAT(clock.elapsed(), is_between(2000, 2060));
}

TEST_F(Waiting, ADeadlineEndsAWaitBeforeItsTimeout) {
  button("Other");
  EXPECT_EQ(outcome({"wait", "Ready", "--window", "Main", "--timeout", "60", "--deadline", "1"}),
            "timeout");
  EXPECT_THAT(clock.elapsed(), is_between(1000, 1060));
}

TEST_F(Waiting, ACancelledWaitEndsAtOnce) {
  button("Other");
  std::atomic<bool> cancelled{false};
  context.cancelled = &cancelled;
  clock.after(Duration{300}, [&] { cancelled = true; });
  EXPECT_THAT(json({"wait", "Ready", "--window", "Main"})["error"], HasSubstr("cancelled"));
  EXPECT_THAT(clock.elapsed(), is_between(300, 360));
}

}  // namespace
}  // namespace deskhand::test
