#include "engine/act/send.hpp"

#include "engine/act/cells/block_fill.hpp"
#include "engine/act/cells/cell_editor.hpp"
#include "engine/act/cells/range_selection.hpp"
#include "engine/act/edit/dates.hpp"
#include "engine/act/edit/field_edit.hpp"
#include "engine/act/edit/toggling.hpp"
#include "engine/act/facts.hpp"
#include "engine/act/input/automatic.hpp"
#include "engine/act/input/pointer.hpp"
#include "engine/act/input/typing.hpp"
#include "engine/act/observer.hpp"
#include "engine/act/options.hpp"
#include "engine/act/perform.hpp"
#include "engine/act/scrolling.hpp"
#include "engine/act/text/text_sending.hpp"
#include "engine/read/selection.hpp"
#include "engine/resolve/frames.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

/// Has one call operator for each kind of step. Each operator adds what it learns to `sent`.
class StepSender {
 public:
  StepSender(Session& session, ResolvedTarget& target, SentAction& sent)
      : session_(session), target_(target), sent_(sent) {}

  void operator()(const route::Perform& step) {
    std::optional<Preparation> preparation;
    if (step.is_preparation) preparation.emplace(session_.sent_mark());
    sent_.delivery = perform(session_, target_, step.operation, step.value, step.witnesses);
    if (step.operation == Operation::Select &&
        target_.control().traits.has(Trait::SelectingLeavesCurrentRow))
      session_.notes.emplace_back("if the program did not react, `click` the row with --headed");
    if (step.operation == Operation::SetValue &&
        target_.control().traits.has(Trait::SettingSkipsEditHandler))
      session_.notes.emplace_back("if the program did not react, --headed types the text");
  }

  void operator()(const route::ScrollPages& step) {
    sent_ = scroll_pages(session_, target_, step.amount);
  }

  void operator()(route::ScrollIntoView /*step*/) {
    sent_.delivery = scroll_into_view(session_, target_);
  }

  void operator()(route::Reveal /*step*/) {
    reveal(session_, target_);
    has_scrolled_ = true;
  }

  void operator()(const route::ChooseOption& step) {
    if (target_.control().role == Role::ComboBox) {
      sent_ = choose_in_combo_box(session_, target_, step.name);
      return;
    }
    target_ = find_option_or_row(session_, target_, step.name);
    const action::Select select{step.mode};
    const Plan plan =
        plan_action(select, target_, session_.context, is_real_input_automatic(session_),
                    facts_for(session_, select, target_));
    if (plan.refusal) throw Error(*plan.refusal);
    sent_ = send_plan(session_, plan, target_);
  }

  void operator()(const route::EditText& step) { send_text_edits(session_, target_, step, sent_); }

  void operator()(const route::FillMoment& step) { sent_ = fill_moment(session_, target_, step); }

  void operator()(const route::TypeIntoCell& step) {
    sent_ = type_into_cell(session_, target_, step.text);
  }

  void operator()(const action::FillBlock& step) {
    sent_ = fill_block(session_, target_, step.block);
  }

  void operator()(const action::SelectCells& step) {
    sent_ = select_cells(session_, grid_around(session_, target_), step.range);
    if (sent_.via != Via::Nothing) session_.notes.push_back(to_string(step.range) + " is selected");
  }

  void operator()(route::CloseWindow /*step*/) {
    const SentBy route =
        session_.platform().windows().send(window(), WindowCommand::Close, session_.deadline);
    if (route == SentBy::Keyboard) sent_.via = Via::Keyboard;
    sent_.closes = true;
  }

  void operator()(route::BringToFront /*step*/) { bring_to_front(session_, window()); }

  void operator()(route::GiveFocus /*step*/) {
    const Via via = give_focus(session_, target_);
    // If keys follow, the reply names the keyboard.
    if (sent_.via != Via::Keyboard) sent_.via = via;
  }

  void operator()(const route::PressKeys& step) {
    before_keys();
    press_keys(session_, window(), step.keys, step.focus);
  }

  void operator()(const route::TypeText& step) {
    before_keys();
    type_text(session_, target_, step.keys, step.ends_with_file_break);
  }

  void operator()(const route::TurnWheel& step) {
    note_pointer(turn_wheel_over(session_, target_, step.direction, step.gesture));
  }

  void operator()(const action::Click& step) {
    note_pointer(has_scrolled_ ? click_on(session_, reread(session_, target_, {}), step.gesture)
                               : click_on(session_, target_, step.gesture));
  }

  void operator()(route::ClickCheckBox /*step*/) {
    // A backend aims at the start of a check box, and at the middle of a row.
    ResolvedTarget box = target_;
    box.snapshot.named.tree.nodes[box.node].role = Role::CheckBox;
    note_pointer(click_on(session_, box, {}));
  }

  void operator()(const action::Hover& step) {
    note_pointer(hover_over(session_, target_, step.gesture));
  }

  void operator()(const action::Drag& step) {
    const ResolvedTarget end = resolve_any(session_, step.to, Purpose::Read);
    if (session_.observer != nullptr) session_.observer->on_target(end, Purpose::Read);
    note_pointer(drag_between(session_, target_, end, step.gesture));
  }

 private:
  const Window& window() const { return target_.snapshot.window; }

  void before_keys() {
    // Only its pixels can show what keys did to a window that has no controls.
    if (target_.snapshot.tree().size() <= 1) sent_.pixels = pixels_of(session_, window());
    // Keys are waited for as they are sent, so the timing of an earlier request no longer matters.
    sent_.delivery = {};
  }

  void note_pointer(const PointerUse& use) {
    sent_.point = use.point;
    sent_.pixels = use.pixels;
  }

  Session& session_;
  ResolvedTarget& target_;
  SentAction& sent_;
  bool has_scrolled_ = false;
};

void send_steps(Session& session, const Plan& plan, ResolvedTarget& target, SentAction& sent) {
  StepSender sender(session, target, sent);
  for (const route::Step& step : plan.steps) std::visit(sender, step);
}

bool may_have_three_states(const Plan& plan, const ResolvedTarget& target) {
  return plan.expected_state && plan.expected_state->state == State::Checked &&
         (!Roles{Role::RadioButton, Role::MenuItem}.has(target.control().role) ||
          target.control().states.has(State::Mixed));
}

void send_until_state(Session& session, const Plan& plan, ResolvedTarget& target,
                      SentAction& sent) {
  send_steps(session, plan, target, sent);
  if (may_have_three_states(plan, target)) {
    press_past_mixed(session, target, sent,
                     [&](ResolvedTarget& box) { send_steps(session, plan, box, sent); });
  }
}

void send_edit(Session& session, const Plan& plan, ResolvedTarget& target, SentAction& sent) {
  FieldEdit edit(session, target, *plan.edit);
  try {
    edit.begin();
    send_until_state(session, plan, target, sent);
    edit.end(sent);
  } catch (const Error&) {
    edit.abandon();
    throw;
  }
}

}  // namespace

SentAction send_plan(Session& session, const Plan& plan, ResolvedTarget& target) {
  SentAction sent{.via = plan.via,
                  .expected_state = plan.expected_state,
                  .selection = plan.selection,
                  .value = plan.expected_value,
                  .value_length = plan.expected_length,
                  .committed = plan.committed};
  if (plan.edit) {
    send_edit(session, plan, target, sent);
  } else {
    send_until_state(session, plan, target, sent);
  }
  if (!plan.note.empty()) session.notes.push_back(plan.note);
  if (plan.edit) return sent;

  if (plan.committed == false) {
    sent.committed = false;
    session.notes.emplace_back(plan.expected_value ? open_edit_note : unfocused_control_note);
  }
  // The program gets the time to take a value back.
  if (plan.expected_value && !target.control().column)
    sent.delivery.hold += session.timing.first_change;
  return sent;
}

}  // namespace deskhand
