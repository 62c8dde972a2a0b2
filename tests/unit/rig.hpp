// Runs command lines against an in-memory desktop, each in a session of its own as a process has.
#pragma once

#include "commands/table/command.hpp"
#include "features/standard_table.hpp"
#include "support/support.hpp"
#include "unit/world.hpp"

namespace deskhand::test {

struct Rig {
  Rig();

  Result run(const Words& words) const;
  Json json(const Words& words) const { return run(words).json(); }
  std::string text(const Words& words) const { return run(words).text(); }
  std::string outcome(const Words& words) const { return outcome_of(json(words)); }
  /// From a snapshot of `window`.
  std::string ref(const std::string& name, const std::string& window = "Main") const;
  Control& button(const std::string& name) { return world.add(main.root, Role::Button, name); }

  Scratch scratch;
  Context context;
  Table table = standard_table();
  World world;
  FakeWindow& main = world.open("Main");
  PlatformFactory factory = [this](const Context&, Deadline) { return world.platform(); };
};

struct InMemory : testing::Test, Rig {};

}  // namespace deskhand::test
