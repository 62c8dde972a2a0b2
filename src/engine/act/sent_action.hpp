// What was sent to a program, and what the program must show if the action has worked.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/hash.hpp"
#include "platform/accessibility.hpp"

namespace deskhand {

/// How an action reached the program. `Nothing` means that the control was already as asked.
enum class Via : std::uint8_t {
  Nothing,
  Invoke,
  Fill,
  Toggle,
  Expand,
  Select,
  Keyboard,
  Pointer,
  Scroll
};

/// A state that the target must have, or must lack, once the action has worked.
struct ExpectedState {
  State state = State::Checked;
  bool on = true;

  bool operator==(const ExpectedState&) const = default;
};

/// What selecting an item does to the other items.
enum class SelectMode : std::uint8_t { Only, Add, Remove };

struct SentAction {
  Via via = Via::Nothing;
  DeliveryTiming delivery;
  std::optional<ExpectedState> expected_state;
  /// For an item that was selected or deselected: what must have become of the other items.
  std::optional<SelectMode> selection;
  /// The value that the target must hold once the action has worked.
  std::optional<std::string> value;
  /// The number of characters that were set. `value` has another length if it masks a secret.
  std::size_t value_length = 0;
  /// Where the pointer went first.
  std::optional<Point> point;
  /// A digest of the window's pixels before the action. It is set where the tree may not show the
  /// change.
  std::optional<Digest> pixels;
  /// The program reported a change that no view shows.
  bool has_changed = false;
  /// The action is complete only when a window has closed or opened.
  bool closes = false;
  /// For an action that sets a value: whether the edit was ended, as by leaving the field.
  std::optional<bool> committed;
};

std::string_view name_of(Via via);

}  // namespace deskhand
