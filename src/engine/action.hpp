// Acts on a control, waits for its program to settle, and says what happened.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/resolver.hpp"
#include "engine/views.hpp"
#include "view/diff.hpp"

namespace deskhand {

enum class Verb : std::uint8_t {
  Click,
  Fill,
  Clear,
  Focus,
  Toggle,
  Check,
  Uncheck,
  Expand,
  Collapse,
  Select,
  Type,
  Keys,
};

/// How an action reached the program. `Nothing` where the control was already as asked.
enum class Via : std::uint8_t {
  Nothing,
  Invoke,
  Fill,
  Toggle,
  Expand,
  Select,
  Keyboard,
  Pointer,
};

enum class Effect : std::uint8_t { Dialog, Closed, Changed, Pending, Unchanged };

/// What an action shows of the window afterwards.
enum class Report : std::uint8_t { View, Diff, Quiet };

struct ActionRequest {
  Verb verb = Verb::Click;
  /// Only `Type` and `Keys` may have none.
  std::optional<TargetQuery> target;
  /// Where `Type` and `Keys` go if there is no target. With neither, to the focused window.
  std::optional<WindowTarget> window;
  /// What `Fill` sets, or the option that `Select` picks.
  std::optional<std::string> text;
  std::vector<Chord> keys;
  Report report = Report::View;
  std::size_t budget = default_budget;
};

struct Outcome {
  Verb verb = Verb::Click;
  /// As it was before the action.
  std::optional<Element> target;
  /// The window that was acted on.
  Window window;
  Via via = Via::Nothing;
  Effect effect = Effect::Unchanged;
  bool rebound = false;
  std::vector<Window> opened;
  std::vector<Window> closed;
  Report report = Report::View;
  /// Of the dialog that opened, else of the window, else of its owner. Nothing if none can be
  /// read. It has elements only for `Report::View`.
  std::optional<View> view;
  Changes changes;
};

Outcome act(Session& session, const ActionRequest& request);

std::string_view name_of(Verb verb);
std::string_view name_of(Via via);
std::string_view name_of(Effect effect);

}  // namespace deskhand
