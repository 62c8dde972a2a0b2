// Turns what an action has changed into the expectations that an exported script checks.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/act/action.hpp"
#include "features/trace/durable_target.hpp"
#include "features/trace/password_memory.hpp"

namespace deskhand {

struct Expectation {
  DurableTarget target;
  std::string text;
  std::optional<std::string> value;
  std::string state;
  bool is_gone = false;
  /// If this is set, `text` is only a part of the value of a control that has this role.
  std::optional<Role> part_of;
};

/// One window before and after an action.
struct WindowChange {
  const WindowSnapshot& before;
  const WindowSnapshot& after;
  const Changes& changes;
  /// The action's target in `before`, or `no_node`.
  NodeIndex target = no_node;
};

/// Returns the expectations that the action's windows have opened or closed.
std::vector<Expectation> expected_windows(Session& session, const Outcome& outcome);

/// Returns a few expectations of the texts, values and check boxes that have changed.
std::vector<Expectation> expected_changes(Session& session, const ActionRequest& request,
                                          const WindowChange& window,
                                          const PasswordMemory& passwords);

/// Returns whether the text holds a time, a date, a size, a rate or a path, which another run would
/// not repeat.
bool looks_volatile(std::string_view text);

}  // namespace deskhand
