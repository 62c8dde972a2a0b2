// Chooses the one route by which an action reaches its control. Planning is pure: it reads nothing
// from the desktop and sends nothing, so the locks are known before anything is done.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/error.hpp"
#include "engine/act/input/keyboard.hpp"
#include "engine/act/request.hpp"
#include "engine/act/sent_action.hpp"
#include "model/moment.hpp"

namespace deskhand {

/// The steps of which a route is made. Each step applies to the action's target.
namespace route {

/// One request through the accessibility interface.
struct Perform {
  Operation operation = Operation::Invoke;
  std::string value;
  /// The request only prepares for later steps, so it does not count as sent.
  bool is_preparation = false;
  /// See `Accessibility::perform`. They are added directly before the plan is sent.
  std::vector<NativeId> witnesses;
};

/// Scrolls by pages through the accessibility interface.
struct ScrollPages {
  ScrollBy amount;
};

/// Scrolls until the target is on screen.
struct ScrollIntoView {};

/// Scrolls to the target if that is possible, so that a person sees what is then selected.
struct Reveal {};

/// Finds an option in the target by its name, and selects the option. The option may exist only
/// once its list is open, so this step finishes its own planning.
struct ChooseOption {
  std::string name;
  SelectMode mode = SelectMode::Only;
};

/// Makes one selection or several replacements in the target's text, and reads the result back.
struct EditText {
  /// Replacements come in the order in which they are sent, the last in the text first.
  std::vector<TextEdit> edits;
  /// The whole text before and after the edits.
  std::string before;
  std::string after;
  bool by_keys = false;
};

struct FillMoment {
  Moment moment;
  EditEnd end = EditEnd::WhereHarmless;
};

struct TypeIntoCell {
  std::string text;
};

/// Clicks the check box at the start of a row or a cell.
struct ClickCheckBox {};

struct CloseWindow {};
struct BringToFront {};

/// Gives the target the keyboard focus, by a click if accessibility cannot do it.
struct GiveFocus {};

struct PressKeys {
  std::vector<Chord> keys;
  FocusMay focus = FocusMay::NotMove;
};

/// Presses keys, and checks that their first run of text has arrived before it presses the rest.
struct TypeText {
  std::vector<Chord> keys;
  /// See `action::Type`.
  bool ends_with_file_break = false;
};

struct TurnWheel {
  Direction direction = Direction::Down;
  Gesture gesture;
};

/// The three pointer actions are steps too, and use the real pointer. So are the two actions on
/// several cells, which plan each cell when they come to it.
using Step = std::variant<Perform, ScrollPages, ScrollIntoView, Reveal, ChooseOption, ClickCheckBox,
                          CloseWindow, BringToFront, GiveFocus, PressKeys, TypeText, TurnWheel,
                          action::Click, action::Hover, action::Drag, EditText, TypeIntoCell,
                          FillMoment, action::FillBlock, action::SelectCells>;

}  // namespace route

/// How a field is entered before its value is set, and left afterwards.
struct EditPlan {
  bool is_typed = false;
  /// The caller asked for the edit to be ended, so a field that cannot be entered is not filled.
  bool is_required = false;
  bool submits = false;
  /// The real pointer may move the focus where accessibility cannot.
  bool may_point = false;
};

struct Plan {
  /// Is empty if the control is already as asked, or if the action is refused.
  std::vector<route::Step> steps;
  Via via = Via::Nothing;
  std::optional<ExpectedState> expected_state;
  /// See `SentAction::selection`.
  std::optional<SelectMode> selection;
  /// The value that the target must hold afterwards, with any secret masked.
  std::optional<std::string> expected_value;
  std::size_t expected_length = 0;
  /// An action that gives a control a new value can have either `edit`, or a `committed` that is
  /// known beforehand.
  std::optional<EditPlan> edit;
  std::optional<bool> committed;

  /// The action must hold the input lease. Every action also holds its program's lock.
  bool needs_input = false;
  /// A step may turn out to need real input, so the action takes the lease if the desktop has one.
  bool may_need_input = false;
  /// The reply gets this note once the plan has been sent.
  std::string note;
  /// Says why there is no route, if there is none.
  std::optional<Error> refusal;
};

/// What is known of the target beyond the window's tree. See `facts_for`.
struct TargetFacts {
  RichText text;
  std::vector<std::string> native_actions;
  bool has_mixed_formats = false;
  /// The target is selected, and so is another item of its list.
  bool has_other_selection = false;
};

/// `target` is the control that is operated (see `substitute_for`). `context` gives the input
/// policy and the secrets. The caller has already turned an action on a numbered row into an action
/// on the row itself. `is_automatic` is the result of `is_real_input_automatic`, and matters only
/// to the actions that set a value.
Plan plan_action(const action::Any& wanted, const ResolvedTarget& target, const Context& context,
                 bool is_automatic = false, const TargetFacts& facts = {});

/// Returns whether the request uses real input whatever its target turns out to be. Such an action
/// takes the input lease before it reads the target, which another command's input may change.
bool always_needs_input(const ActionRequest& request, InputPolicy policy);

}  // namespace deskhand
