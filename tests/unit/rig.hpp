// Runs command lines against an in-memory desktop, each in a new session as in a process.
#pragma once

#include "commands/table/command.hpp"
#include "features/standard_table.hpp"
#include "platform/conventions.hpp"
#include "support/support.hpp"
#include "unit/fake_clock.hpp"
#include "unit/world.hpp"

namespace deskhand::test {

/// Returns the chord that selects everything on this system, as `World::keys` spells it.
inline std::string select_all() { return to_string(Chord{{shortcut_modifier()}, U'a'}); }

struct Rig {
  Rig();

  Result run(const Words& words) const;
  Json json(const Words& words) const;
  std::string text(const Words& words) const { return run(words).text(); }
  std::string outcome(const Words& words) const { return outcome_of(json(words)); }
  /// Returns the ref of the control with this name, from a snapshot of `window`.
  std::string ref(const std::string& name, const std::string& window = "Main") const;
  Control& button(const std::string& name) { return world.add(main.root, Role::Button, name); }

  Scratch scratch;
  Context context;
  /// The waits are short, because real time passes. `OnFakeClock` uses the product's own timing.
  Timing timing{.first_change = {}, .poll = Duration{1}, .activation = {}};
  Table table = standard_table();
  World world;
  FakeWindow& main = world.open("Main");
  PlatformFactory factory = [this](const Context&, Deadline) { return world.platform(); };
};

struct InMemory : testing::Test, Rig {};

/// For tests of settling and waiting. Commands must run on the test's own thread.
struct OnFakeClock : InMemory {
  OnFakeClock() {
    timing = {};
    world.sends_events = true;
  }

  FakeClock clock;
};

}  // namespace deskhand::test
