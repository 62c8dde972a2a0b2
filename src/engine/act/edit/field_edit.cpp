#include "engine/act/edit/field_edit.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "engine/act/edit/focus.hpp"
#include "engine/act/input/keyboard.hpp"
#include "engine/act/input/typing.hpp"
#include "engine/act/outcome/read_back.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

/// A list of suggestions is new, has items to choose from, and touches its field.
bool is_new_list_at_field(const ResolvedTarget& before, const ResolvedTarget& now, NodeIndex node) {
  const Tree& tree = now.snapshot.tree();
  const Node& list = tree[node];
  const std::optional<Rect>& field = tree[whole_field(tree, now.node)].bounds;
  if (!Roles{Role::List, Role::Menu}.has(list.role) || list.states.has(State::Offscreen) ||
      !list.bounds || !field)
    return false;
  const NodeIndex was = before.snapshot.find(list.native_id);
  const bool was_shown = was != no_node && !before.snapshot.tree()[was].children.empty() &&
                         !before.snapshot.tree()[was].states.has(State::Offscreen);
  const Rect around{field->x, field->y - field->height, field->width, field->height * 3};
  return !was_shown && !intersection(around, *list.bounds).empty() &&
         std::ranges::any_of(list.children, [&](NodeIndex item) {
           return tree[item].actions.has_any({Action::Select, Action::Invoke});
         });
}

}  // namespace

void FieldEdit::begin() {
  earlier_focus_ = field_.control().native_id;
  std::optional<ResolvedTarget> raised;
  if (!field_.snapshot.window.focused && !has_keyboard()) {
    if (how_.is_required) {
      raise_window();
    } else if (!try_step(session_, [&] { raise_window(); })) {
      return;
    }
    // A window reports its focus only while it is in front.
    watch_control(session_, field_, session_.timing.first_change, [](const ResolvedTarget& now) {
      return focused_control(now.snapshot.tree()) != no_node;
    });
    raised = check_identity();
  }
  const ResolvedTarget& now = raised ? *raised : field_;
  const NodeIndex focused = focused_control(now.snapshot.tree());
  // Typing takes the focus, so that a following Enter reaches the field. The focus also stays in
  // the field if only its page had the focus.
  const bool is_on_control = !how_.is_typed && focused != no_node && !holds_focus(now) &&
                             !now.snapshot.tree().is_within(now.node, focused);
  earlier_focus_ = now.snapshot.tree()[is_on_control ? focused : now.node].native_id;
  Via via = Via::Nothing;
  const auto enter = [&] { via = enter_field(session_, now, {.pointer = how_.may_point}); };
  if (how_.is_typed || holds_focus(now)) {
    has_entered_ = true;
  } else if (how_.is_required) {
    enter();
    has_entered_ = true;
  } else {
    has_entered_ = try_step(session_, enter);
  }
  if (via == Via::Pointer) check_identity();
}

void FieldEdit::end(SentAction& sent) {
  sent.committed = false;
  // A program that does not answer is still in its handler, or shows a dialog.
  if (!has_entered_ || !sent.delivery.answered) {
    session_.notes.emplace_back(open_edit_note);
    return_foreground();
    return;
  }
  std::optional<ResolvedTarget> now = wait_for_value(sent);
  const bool is_verified = now && now->control().value && sent.value &&
                           is_same_value(now->control(), *now->control().value, *sent.value);
  // The program has half of its time to offer suggestions, and the other half to take the value
  // back after the edit has ended.
  const Duration half = session_.timing.first_change / 2;
  session_.deadline.sleep(half);
  sent.delivery.hold = half;
  if (now) {
    now = watch_control(session_, *now, how_.is_typed ? Duration{0} : half + sent.delivery.lag,
                        holds_focus);
  }
  if (how_.submits) {
    if (!now) {
      throw Error(Code::Failed, "the field went away after it was filled, so Enter was not pressed",
                  "see what the program did with `snapshot`");
    }
    submit(*now, sent);
    session_.deadline.sleep(half);
    now = watch_control(session_, *now, {}, holds_focus);
  }
  if (!now || !has_keyboard()) {
    // The program has ended the edit itself, by closing the field or by opening a dialog.
    sent.committed = true;
  } else if (!holds_focus(*now)) {
    sent.committed = how_.is_typed || how_.submits;
    if (!*sent.committed) {
      session_.notes.emplace_back(
          "the field did not take the focus, so the edit was not ended; --commit --headed types "
          "it");
    }
  } else if (!how_.is_required && shows_suggestions(*now)) {
    // The list would close if the focus or the foreground moved.
    session_.notes.emplace_back(
        "the edit stays open for its suggestions: choose one, or end the edit with --commit");
    return;
  } else {
    const FocusTools tools{.pointer = how_.may_point,
                           .prefers_tab = how_.is_typed && !is_verified && !how_.submits};
    const std::optional<Clock::time_point> left_at =
        leave_field(session_, *now, earlier_focus_, tools);
    sent.committed = left_at || how_.submits;
    if (left_at) sent.delivery.hold -= std::min(half, time_since(*left_at));
    if (!*sent.committed) {
      // In a document, Enter would add a line and end nothing.
      session_.notes.emplace_back(now->control().traits.has(Trait::Multiline)
                                      ? "the focus would not leave the field; that matters only if "
                                        "the program takes the text when the field is left"
                                      : "the focus would not leave the field, so even --commit "
                                        "cannot end the edit; --submit presses Enter");
    }
  }
  return_foreground();
}

void FieldEdit::abandon() {
  if (session_.deadline.passed() || session_.deadline.cancelled()) return;
  // Typed keys may still be on their way, and must not reach another control.
  if (has_entered_ && !how_.is_typed) {
    if (const std::optional<ResolvedTarget> now = watch_control(session_, field_, {}, holds_focus))
      return_focus(session_, *now, earlier_focus_, {.pointer = how_.may_point});
  }
  return_foreground();
}

void FieldEdit::raise_window() {
  if (field_.snapshot.window.kind == WindowKind::Popup) return;
  const auto note_foreground = [&](const std::vector<Window>& windows) {
    const auto focused = std::ranges::find_if(windows, &Window::focused);
    if (focused != windows.end()) foreground_ = *focused;
  };
  note_foreground(field_.listed);
  if (!foreground_)
    note_foreground(session_.windows({.patience = session_.timing.bystander, .with_shell = true}));
  (how_.is_typed ? raise_for_input : bring_to_front)(session_, field_.snapshot.window);
}

/// Raising a window and clicking take time, in which the field may be given another purpose.
ResolvedTarget FieldEdit::check_identity() {
  ResolvedTarget now = resolve(session_, {.target = field_.ref}, Purpose::Act);
  if (now.rebound) field_ = now;
  return now;
}

bool FieldEdit::has_keyboard() {
  return session_.platform().windows().has_keyboard(field_.snapshot.window, session_.deadline);
}

std::optional<ResolvedTarget> FieldEdit::wait_for_value(const SentAction& sent) {
  if (how_.is_typed && shows_typing(field_.control()) && !sent.value->empty())
    return require_typed(session_, field_, {}, *sent.value);
  if (!how_.is_typed && !how_.submits) return field_;
  const auto has_value = [&](const ResolvedTarget& now) {
    const std::optional<std::string>& value = now.control().value;
    if (is_password_cut(now.control(), sent)) return false;
    return !value || value != field_.control().value ||
           is_same_value(now.control(), *value, *sent.value);
  };
  const Timing& timing = session_.timing;
  return watch_control(session_, field_, how_.submits ? timing.activation : timing.first_change,
                       has_value);
}

bool FieldEdit::shows_suggestions(const ResolvedTarget& now) {
  const Tree& tree = now.snapshot.tree();
  if (now.control().role == Role::Spinner) return false;
  if (now.control().states.has(State::Expanded) ||
      tree[whole_field(tree, now.node)].states.has(State::Expanded))
    return true;
  for (NodeIndex node = 1; node < tree.size(); ++node) {
    if (is_new_list_at_field(field_, now, node)) return true;
  }
  const Window& window = field_.snapshot.window;
  return popup_count(session_.windows({.process = window.process}), window) >
         popup_count(field_.listed, window);
}

/// The value is read back first, because Enter must not send a value that the program refused, and
/// because the program may empty the field after Enter.
void FieldEdit::submit(const ResolvedTarget& now, SentAction& sent) {
  require_whole_password(field_, now.control(), sent);
  read_back(session_, field_, now.control(), *sent.value, Effect::Changed);
  if (!holds_focus(now)) {
    throw Error(Code::Failed,
                formatted("{} was filled but does not have the focus, so Enter was not pressed",
                          short_label(field_.element())),
                formatted("press it with `key Enter --target {}`", field_.ref.text()));
  }
  press_keys(session_, field_.snapshot.window, {Chord{{}, NamedKey::Enter}}, FocusMay::NotBeTaken);
  sent.value.reset();
  sent.value_length = 0;
  sent.has_changed = sent.has_changed || now.control().value != field_.control().value;
}

void FieldEdit::return_foreground() {
  if (!foreground_) return;
  // A dialog that the edit opened stays in front of its program's other windows.
  if (foreground_->process == field_.snapshot.window.process && !has_keyboard()) return;
  try_step(session_, [&] { bring_to_front(session_, *foreground_); });
}

}  // namespace deskhand
