// What a caller asks an action to do.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/act/sent_action.hpp"
#include "engine/resolve/resolver.hpp"
#include "model/rich_text.hpp"
#include "view/render.hpp"

namespace deskhand {

/// The name of an action, as commands and replies spell it.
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
  Replace,
  Do,
  Close,
  Input,
};

/// How the real pointer is to be used.
struct Gesture {
  Button button = Button::Left;
  /// The number of clicks, or of the wheel's notches.
  int count = 1;
  Flags<NamedKey> modifiers;
  /// How long a drag travels.
  Duration duration{300};
  /// How long the pointer rests at the end of a drag or a hover.
  Duration hold{0};

  bool is_plain_click() const { return button == Button::Left && count == 1 && modifiers.empty(); }
};

/// How an action that sets a value ends its edit.
enum class EditEnd : std::uint8_t {
  /// The focus leaves the field if that disturbs nobody, or if the field's framework requires it.
  WhereHarmless,
  /// The focus leaves the field, even if the window must come to the front for that.
  Commit,
  /// Enter is pressed in the field before the focus leaves it.
  Submit,
};

/// Each kind of action, with the values that only this kind takes.
namespace action {

/// Gives a kind of action its verb.
template <Verb name>
struct Plain {
  static constexpr Verb verb = name;
};

using Focus = Plain<Verb::Focus>;
using Toggle = Plain<Verb::Toggle>;
using Check = Plain<Verb::Check>;
using Uncheck = Plain<Verb::Uncheck>;
using Collapse = Plain<Verb::Collapse>;

using ScrollTo = Plain<Verb::ScrollTo>;
using Close = Plain<Verb::Close>;
/// The steps of `input`, which `run_sequence` sends by itself.
using Sequence = Plain<Verb::Input>;

struct Click {
  static constexpr Verb verb = Verb::Click;
  Gesture gesture;
};

struct Hover {
  static constexpr Verb verb = Verb::Hover;
  Gesture gesture;
};

struct Drag {
  static constexpr Verb verb = Verb::Drag;
  TargetQuery to;
  Gesture gesture;
};

struct Fill {
  static constexpr Verb verb = Verb::Fill;
  std::string text;
  EditEnd end = EditEnd::WhereHarmless;
};

struct FillSecret {
  static constexpr Verb verb = Verb::Fill;
  /// The name of a secret that the owner has set in the caller's environment.
  std::string name;
  EditEnd end = EditEnd::WhereHarmless;
};

/// The target is the top left cell of the block.
struct FillBlock {
  static constexpr Verb verb = Verb::Fill;
  CellBlock block;
};

/// Names a part of the target's text. Without `occurrence` and `every`, the text must have the
/// phrase only once.
struct Phrase {
  std::string text;
  /// Counted from 0.
  std::optional<std::size_t> occurrence;
  bool every = false;
};

struct Replace {
  static constexpr Verb verb = Verb::Replace;
  Phrase old_text;
  std::string new_text;
};

struct SelectText {
  static constexpr Verb verb = Verb::Select;
  /// A span that has this end reaches to the end of the text.
  static constexpr std::size_t to_the_end = std::string::npos;
  std::variant<Phrase, TextSpan> part;
};

/// The target is the first cell of the range.
struct SelectCells {
  static constexpr Verb verb = Verb::Select;
  CellRange range;
};

struct Select {
  static constexpr Verb verb = Verb::Select;
  SelectMode mode = SelectMode::Only;
};

/// Runs one of the control's native actions.
struct Do {
  static constexpr Verb verb = Verb::Do;
  std::string name;
};

struct Clear {
  static constexpr Verb verb = Verb::Clear;
  EditEnd end = EditEnd::WhereHarmless;
};

struct Expand {
  static constexpr Verb verb = Verb::Expand;
  /// A target that is already expanded is collapsed.
  bool toggles = false;
};

/// Selects an option of the target, which is a combo box, a list or a set of tabs.
struct SelectOption {
  static constexpr Verb verb = Verb::Select;
  std::string name;
  SelectMode mode = SelectMode::Only;
};

/// Selects, or scrolls to, a row of the list that the target names.
template <Verb name>
struct OnRow {
  static constexpr Verb verb = name;
  /// Counted from 0.
  std::int32_t row = 0;
  SelectMode mode = SelectMode::Only;
};

using SelectRow = OnRow<Verb::Select>;
using ScrollToRow = OnRow<Verb::ScrollTo>;

struct Scroll {
  static constexpr Verb verb = Verb::Scroll;
  ScrollBy amount;
  /// The same distance in notches, for when the real wheel is used.
  Gesture wheel;
  /// The caller asked for the real wheel.
  bool by_wheel = false;
};

/// Sends keystrokes with the real keyboard.
template <Verb name>
struct Keystrokes {
  static constexpr Verb verb = name;
  std::vector<Chord> keys;
  /// The last key is the line break that ends a file. A one-line field does not get that key.
  bool ends_with_file_break = false;
};

using Type = Keystrokes<Verb::Type>;
using Keys = Keystrokes<Verb::Keys>;

using Any =
    std::variant<Click, Hover, Drag, Fill, FillSecret, Clear, Focus, Toggle, Check, Uncheck, Expand,
                 Collapse, Select, SelectOption, SelectRow, Scroll, ScrollTo, ScrollToRow, Type,
                 Keys, Close, Sequence, FillBlock, Replace, SelectText, SelectCells, Do>;

}  // namespace action

/// What an action shows of the window afterwards.
enum class Report : std::uint8_t { View, Diff, Quiet };

struct ActionRequest {
  action::Any action;
  /// Only `Type`, `Keys` and `Close` may have no target. The pointer's actions also take a point.
  std::optional<TargetQuery> target;
  /// The window of an action that has no target. If this is empty too, the focused window is used.
  std::optional<WindowTarget> window;
  Report report = Report::View;
  std::size_t budget = default_budget;
  /// The command has opened the target's menus itself, so the caller has not seen them open.
  bool has_opened_menus = false;

  Verb verb() const;
  /// Returns the keystrokes of `Type` and `Keys`, and nothing for the other actions.
  std::vector<Chord> keys() const;
  /// Returns whether the request has a text that goes into its target, or is searched for there.
  bool has_text() const;
  /// Returns `Purpose::Read` for the actions that also work on a disabled control.
  Purpose purpose() const;
};

std::string_view name_of(Verb verb);

}  // namespace deskhand
