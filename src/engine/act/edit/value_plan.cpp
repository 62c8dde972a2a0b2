#include "engine/act/edit/value_plan.hpp"

#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/edit/focus.hpp"
#include "engine/act/edit/numbers.hpp"
#include "engine/act/input/typing.hpp"
#include "engine/act/perform.hpp"
#include "model/moment.hpp"
#include "model/secrets.hpp"
#include "model/trait.hpp"
#include "platform/conventions.hpp"
#include "view/grid.hpp"

namespace deskhand {
namespace {

bool has_several_lines(const Node& field) {
  return field.traits.has(Trait::Multiline) && !field.column;
}

bool is_empty_line(const Node& field) {
  return shows_typing(field) && field.value == "" && !field.column &&
         !field.traits.has(Trait::Multiline);
}

Error typing_would_leave(const ResolvedTarget& target) {
  return {Code::BadArgument,
          formatted("{} is filled by typing, where a tab or a line break would leave it",
                    short_label(target.element())),
          "leave those out, or send them on purpose with `type`"};
}

/// Replaces the value with the real keyboard.
Plan plan_retyping(const ResolvedTarget& target, const std::string& text) {
  const Node& node = target.control();
  if (text.find_first_of(has_several_lines(node) ? "\t" : "\t\r\n") != std::string::npos)
    throw typing_would_leave(target);
  Plan plan{.steps = {route::GiveFocus{}}, .via = Via::Keyboard};
  std::vector<Chord> keys = keystrokes_within_field(text);
  if (node.column && is_in_sheet(target.snapshot.tree(), target.node)) {
    // The cell is selected alone first, because Delete empties every selected cell.
    plan.steps.insert(plan.steps.begin(),
                      route::Perform{.operation = Operation::Select, .is_preparation = true});
    keys.push_back({{}, text.empty() ? NamedKey::Delete : NamedKey::Enter});
    if (text.empty() && node.traits.has(Trait::StaleWhileCurrent))
      keys.push_back({{}, NamedKey::Down});
    plan.committed = true;
  } else if (is_empty_line(node)) {
    // In an empty field for addresses or tags, Select All would select the tokens beside the field.
    if (keys.empty()) return plan;
  } else {
    if (keys.empty()) keys.push_back({{}, NamedKey::Backspace});
    keys.insert(keys.begin(), Chord{{shortcut_modifier()}, U'a'});
    // Until its editor is open, Select All in a cell would select the whole grid.
    if (is_data_cell(node)) keys.insert(keys.begin(), chord_for(EditingCommand::EditCell));
  }
  plan.steps.emplace_back(route::PressKeys{std::move(keys)});
  return plan;
}

bool is_in_paged_document(const ResolvedTarget& target) {
  const Tree& tree = target.snapshot.tree();
  const NodeIndex document = tree.enclosing(target.node, {Role::Document});
  return document != no_node && tree[document].traits.has(Trait::TextBeyondChildren);
}

/// A table does not say which of its cells open an editor.
bool needs_cell_editor(const ResolvedTarget& target) {
  const Node& node = target.control();
  return is_data_cell(node) && node.role != Role::CheckBox && !node.actions.has(Action::Fill) &&
         !node.states.has(State::ReadOnly) && !is_in_paged_document(target) &&
         !is_in_sheet(target.snapshot.tree(), target.node);
}

Plan plan_cell_editor(const ResolvedTarget& target, const std::string& text,
                      const Context& context) {
  if (context.input != InputPolicy::Headed) throw only_by_real_input(target, "filled");
  if (text.find_first_of("\t\r\n") != std::string::npos) throw typing_would_leave(target);
  return {.steps = {route::TypeIntoCell{text}}, .via = Via::Keyboard};
}

bool can_come_forward(const Window& window) {
  return window.can_be_activated && window.state != WindowState::Minimized;
}

/// Returns whether the text should be typed, because setting it would skip the edit handler.
bool prefers_typing(const ResolvedTarget& target, const std::string& text) {
  constexpr std::size_t max_length = 200;
  return target.control().traits.has(Trait::SettingSkipsEditHandler) &&
         can_come_forward(target.snapshot.window) &&
         !target.control().states.has(State::Offscreen) && character_count(text) <= max_length &&
         text.find_first_of("\t\r\n") == std::string::npos;
}

/// Returns whether the focus may move although the caller did not ask for that.
bool may_move_focus(const ResolvedTarget& target, const Context& context, bool is_automatic) {
  const Window& window = target.snapshot.window;
  if (context.input == InputPolicy::Headless) return false;
  if (window.focused) return true;
  return can_come_forward(window) && (is_automatic || context.input == InputPolicy::Headed ||
                                      target.control().traits.has(Trait::CommitsOnFocusLoss));
}

}  // namespace

void require_fillable(const ResolvedTarget& target) {
  const Node& node = target.control();
  if (node.states.has(State::ReadOnly)) {
    throw Error(Code::NotInvokable, formatted("{} is read-only", short_label(target.element())),
                "`read` gives its text");
  }
  if (node.actions.has(Action::Fill)) return;
  Error error = wrong_verb(target, "filled");
  if (node.role == Role::ComboBox)
    error.hint = formatted("use `select {} OPTION`", target.ref.text());
  if (node.column && is_in_sheet(target.snapshot.tree(), target.node))
    error.hint = "the sheet may be protected, or the document read-only";
  if (node.role == Role::Calendar) error.hint = "fill or click its parts, which `snapshot` shows";
  if (node.role == Role::Document)
    error.hint =
        formatted("`replace {0} OLD NEW` changes a phrase, and `type TEXT --target {0}` adds text",
                  target.ref.text());
  if (node.role == Role::Edit)
    error.hint = formatted("`type TEXT --target {}` types into it", target.ref.text());
  throw std::move(error);
}

std::string without_final_breaks(const Node& field, std::string text) {
  if (!has_several_lines(field)) text.erase(text.find_last_not_of("\r\n") + 1);
  return text;
}

Plan plan_value(const ResolvedTarget& target, const std::string& text, EditEnd end,
                const Context& context, bool is_automatic) {
  if (needs_cell_editor(target)) return plan_cell_editor(target, text, context);
  require_fillable(target);
  const Tree& tree = target.snapshot.tree();
  const Node& node = target.control();
  const bool is_headed = context.input == InputPolicy::Headed;
  if (end == EditEnd::Commit && context.input == InputPolicy::Headless) {
    throw Error(Code::PolicyDenied, "--commit moves the focus, and --headless is set",
                "leave out one of them");
  }
  // A paragraph is never retyped, because Select All would select the whole document.
  const bool is_paragraph =
      tree[node.parent].traits.has(Trait::Hypertext) || is_in_paged_document(target);
  const bool is_iso_moment = node.traits.has(Trait::TakesIsoMoment) && parse_iso_moment(text);
  const bool is_typed =
      node.traits.has(Trait::NeedsTyping) ||
      (node.traits.has(Trait::EchoesSetValue) && context.input != InputPolicy::Headless) ||
      (text.empty() && node.traits.has(Trait::NeedsKeyToClear)) ||
      (is_automatic && prefers_typing(target, text)) ||
      (is_headed && node.role != Role::Slider && !is_paragraph && !is_iso_moment);
  const bool is_numeric =
      Roles{Role::Slider, Role::Spinner}.has(tree[whole_field(tree, target.node)].role);
  // The text field inside a spin box takes the number as the program writes it.
  const std::string value =
      is_numeric ? plain_number(tree, target.node, text, node.role == Role::Edit) : text;
  Plan plan{.steps = {route::Perform{Operation::SetValue, value}}, .via = Via::Fill};
  if (is_typed)
    plan = plan_retyping(target, is_numeric ? plain_number(tree, target.node, text, true) : text);
  plan.expected_value = masked(context, value);
  plan.expected_length = character_count(value);

  // A cell, a slider and a document's paragraph usually take a value at once, and have no edit to
  // end.
  const bool has_no_edit =
      !node.traits.has(Trait::CommitsOnFocusLoss) &&
      (node.column || ((node.role == Role::Slider || is_paragraph) && end != EditEnd::Submit));
  if (plan.committed || (has_no_edit && !is_typed)) {
    plan.committed = true;
    return plan;
  }
  const bool is_required = end != EditEnd::WhereHarmless;
  if (!is_required && !is_typed && !may_move_focus(target, context, is_automatic)) {
    plan.committed = false;
    return plan;
  }
  plan.edit = {.is_typed = is_typed,
               .is_required = is_required,
               .submits = end == EditEnd::Submit,
               .may_point = is_required || is_typed || is_headed || is_automatic};
  return plan;
}

void add_edit_if_needed(Plan& plan, const ResolvedTarget& target, const Context& context,
                        bool is_automatic) {
  if (!target.control().traits.has(Trait::CommitsOnFocusLoss) || plan.via == Via::Pointer) return;
  if (may_move_focus(target, context, is_automatic)) {
    plan.edit = {.may_point = is_automatic};
  } else {
    plan.committed = false;
  }
}

}  // namespace deskhand
