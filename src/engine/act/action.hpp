// Acts on a control, waits for its program to settle, and says what happened.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/read/snapshot.hpp"
#include "engine/resolve/resolver.hpp"
#include "view/diff.hpp"
#include "view/privacy.hpp"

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
  Hover,
  Drag,
  Scroll,
  ScrollTo,
  Close,
  Input,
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
  Scroll,
};

enum class Effect : std::uint8_t { Dialog, Closed, Changed, Pending, Unchanged };

/// What an action shows of the window afterwards.
enum class Report : std::uint8_t { View, Diff, Quiet };

struct Gesture {
  Button button = Button::Left;
  /// Of clicks, or of the wheel's notches.
  int count = 1;
  Flags<NamedKey> modifiers;
  /// How long a drag travels.
  Duration duration{300};
  /// How long the pointer rests at the end of a drag or a hover.
  Duration hold{0};

  bool is_plain_click() const { return button == Button::Left && count == 1 && modifiers.empty(); }
};

struct ActionRequest {
  Verb verb = Verb::Click;
  /// Only `Type`, `Keys` and `Close` may have none. The pointer's verbs also take a point.
  std::optional<TargetQuery> target;
  /// Where `Type` and `Keys` go if there is no target. With neither, to the focused window.
  std::optional<WindowTarget> window;
  /// What `Fill` sets, or the option that `Select` picks.
  std::optional<std::string> text;
  /// The name of the secret that `Fill` sets instead.
  std::optional<std::string> secret;
  /// `Select` and `ScrollTo` are for this row, from 0, of the list that the target names.
  std::optional<std::int32_t> row;
  std::vector<Chord> keys;
  Gesture gesture;
  /// Where `Drag` ends.
  std::optional<TargetQuery> to;
  ScrollBy scroll;
  /// `Scroll` is to use the wheel.
  bool by_wheel = false;
  /// `Expand` is to collapse what is expanded.
  bool toggles = false;
  Report report = Report::View;
  std::size_t budget = default_budget;
};

struct Outcome {
  Verb verb = Verb::Click;
  /// As it was before the action.
  std::optional<Element> target;
  /// The target as it was given, where that is a point.
  std::string point_name;
  std::optional<Point> point;
  /// The window that was acted on. It has no ref where a point lies on none that can be listed.
  Window window;
  Via via = Via::Nothing;
  Effect effect = Effect::Unchanged;
  bool rebound = false;
  /// Its text or keys may have gone into a password field, and must not be repeated.
  bool is_private = false;
  std::vector<Window> opened;
  std::vector<Window> closed;
  Report report = Report::View;
  /// Of the dialog that opened, else of the window, else of its owner. Nothing if none can be
  /// read. It has elements only for `Report::View`.
  std::optional<View> view;
  Changes changes;
  /// The diff that was asked for is longer than the view, which then has its elements.
  bool view_replaces_diff = false;
};

Outcome act(Session& session, const ActionRequest& request);

struct SentAction;

/// The second half of `act`: runs `send`, and says what came of it in the target's window.
Outcome observe(Session& session, const ActionRequest& request, ResolvedTarget& target,
                const std::function<SentAction()>& send);

/// The window that keys go to: that one, else the focused one; or its modal dialog.
ResolvedTarget receiver_of_keys(Session& session, const std::optional<WindowTarget>& target);

std::string_view name_of(Verb verb);
std::string_view name_of(Via via);
std::string_view name_of(Effect effect);

}  // namespace deskhand
