// An action's effect is told from what moves by itself, with the product's own timing.
#include <string>

#include "unit/rig.hpp"

namespace deskhand::test {
namespace {

struct Effects : OnFakeClock {
  /// From `delay` on, the display counts up once in each period.
  void count_every(int period, int delay, const std::string& unit) {
    for (int tick = 0; tick < 100; ++tick) {
      clock.after(Duration{delay + (tick * period)}, [this, tick, unit] {
        display.node.name = std::to_string(tick + 11) + unit;
        world.has_event = true;
      });
    }
  }

  Result click() { return run({"click", "Go", "--window", "Main", "-q"}); }
  std::string effect() { return outcome_of(click().json()); }

  Control& display = world.add(main.root, Role::Text, "10 kB");
  Control& go = button("Go");
};

TEST_F(Effects, ACounterIsNoEffectEvenInTheFirstCommand) {
  count_every(1000, 100, " kB");
  const Result first = click();
  EXPECT_EQ(first.json()["effect"], "unchanged");
  EXPECT_THAT(first.notes, ElementsAre(HasSubstr("keeps changing"), HasSubstr("`wait`")));
  for (int pause = 0; pause < 1000; pause += 150) {
    clock.sleep(Duration{pause});
    EXPECT_EQ(effect(), "unchanged") << pause;
  }
}

TEST_F(Effects, AGaugeThatHasJustStartedFromZeroIsNoEffect) {
  display.node.name = "0 kB";
  count_every(400, 100, " kB");
  EXPECT_EQ(effect(), "unchanged");
}

TEST_F(Effects, AProgressBarThatReachesItsEndIsNoEffectAndItsResetIs) {
  Node& bar = world.add(main.root, Role::ProgressBar, "Copying").node;
  for (const auto& [next, expected] : {std::pair{"100", "unchanged"}, {"0", "changed"}}) {
    bar.value = "98";
    ref("Go");
    bar.value = "99";
    go.on_press = [&bar, value = next] { bar.value = value; };
    EXPECT_EQ(effect(), expected);
  }
}

TEST_F(Effects, UnchangedSaysThatALongTextWasNotComparedWhole) {
  world.add(main.root, Role::Edit, "Log").node.value = std::string(max_node_value_length * 3, 'x');
  EXPECT_THAT(click().notes, ElementsAre(HasSubstr("the middle of a long text")));
}

TEST_F(Effects, AReadThatIsCutShortReportsNothingAsGone) {
  button("Last");
  go.on_press = [&] { world.max_nodes = 3; };
  const Result result = run({"click", "Go", "--window", "Main", "--diff"});
  EXPECT_THAT(result.json().dump(), Not(HasSubstr("Last")));
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("the outcome is uncertain"),
                                        HasSubstr("does not say what has gone")));
}

TEST_F(Effects, AKnownCounterThatSkipsATickIsNoEffect) {
  count_every(2000, 100, " kB");
  ref("Go");
  clock.sleep(Duration{200});
  for (int pause = 0; pause < 2000; pause += 50) {
    ref("Go");
    clock.sleep(Duration{pause});
    EXPECT_EQ(effect(), "unchanged") << pause;
  }
}

TEST_F(Effects, ACounterDoesNotEndTheWaitForADialog) {
  count_every(50, 10, " kB");
  go.on_press = [&] {
    clock.after(Duration{100},
                [&] { world.add(world.open("Ask", &main).root, Role::Button, "OK"); });
  };
  EXPECT_EQ(effect(), "dialog");
}

TEST_F(Effects, AnEmptiedPageDoesNotEndTheWaitForItsDialog) {
  Control& page = world.add(main.root, Role::Document, "Page");
  Control& box = world.add(page, Role::Pane, "");
  world.add(box, Role::Button, "Ask").on_press = [&] {
    clock.after(Duration{1}, [&] {
      World::remove(page, box);
      world.has_event = true;
    });
    clock.after(Duration{100}, [&] {
      world.add(world.add(page, Role::Window, "Conflict"), Role::Button, "OK");
      world.has_event = true;
    });
  };
  EXPECT_EQ(outcome({"click", "Ask", "--window", "Main", "-q"}), "dialog");
}

TEST_F(Effects, ACounterThatTheActionStartsIsAnEffect) {
  ref("Go");
  clock.sleep(Duration{600});
  go.on_press = [&] { count_every(50, 10, " kB"); };
  EXPECT_EQ(effect(), "changed");
}

TEST_F(Effects, ANumberThatOnlyActionsChangeIsWatchedOnce) {
  display.node.name = "5";
  go.on_press = [&] { display.node.name += "1"; };
  EXPECT_EQ(effect(), "changed");
  const std::int64_t start = clock.elapsed();
  for (int press = 0; press < 5; ++press) EXPECT_EQ(effect(), "changed");
  EXPECT_LT(clock.elapsed() - start, 150);
}

TEST_F(Effects, AStatusThatHadChangedByItselfStillShowsAnEffect) {
  ref("Go");
  display.node.name = "Loaded";
  go.on_press = [&] {
    display.node.name = "Saving";
    clock.after(Duration{600}, [&] { display.node.name = "Saved"; });
  };
  EXPECT_EQ(effect(), "changed");
}

TEST_F(Effects, ALogThatGrowsByItselfIsNoEffect) {
  Control& log = world.add(main.root, Role::List, "Log");
  for (int line = 0; line < 100; ++line)
    clock.after(Duration{line * 200}, [&] { world.add(log, Role::ListItem, "event"); });
  clock.sleep(Duration{300});
  ref("Go");
  clock.sleep(Duration{300});
  EXPECT_EQ(effect(), "unchanged");
}

TEST_F(Effects, ANewOrderIsInTheDiff) {
  Control& list = world.add(main.root, Role::List, "Letters");
  for (const char* name : {"A", "B", "C"}) world.add(list, Role::ListItem, name);
  go.on_press = [&] { list.children.reverse(); };
  const Result result = run({"click", ref("Go"), "--diff"});
  EXPECT_THAT(result.text(), HasSubstr("changed\norder: @e6 \"C\", @e5 \"B\", @e4 \"A\"\n"));
  EXPECT_THAT(each(result.json()["changes"]["reordered"], "name"), ElementsAre("C", "B", "A"));
}

}  // namespace
}  // namespace deskhand::test
