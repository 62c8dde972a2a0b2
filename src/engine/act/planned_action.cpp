#include "engine/act/planned_action.hpp"

#include <utility>

#include "engine/act/cells/writable_cells.hpp"
#include "engine/act/facts.hpp"
#include "engine/act/input/automatic.hpp"
#include "engine/act/restless_rows.hpp"
#include "engine/act/send.hpp"
#include "engine/act/target.hpp"

namespace deskhand {
namespace {

bool starts_with_click(const Plan& plan) {
  return !plan.steps.empty() && (std::holds_alternative<action::Click>(plan.steps.front()) ||
                                 std::holds_alternative<route::ClickCheckBox>(plan.steps.front()));
}

}  // namespace

PlannedAction::PlannedAction(Session& session, const ActionRequest& request, bool& rebound)
    : session_(session), request_(request), rebound_(rebound), locks_(session) {
  session.has_scrolled_to_read = false;
  if (always_needs_input(request, session.context.input)) locks_.lock_input();
  plan_and_lock(std::nullopt);
}

SentAction PlannedAction::send(MotionLog& log) {
  constexpr int max_attempts = 5;
  constexpr int attempts_with_counters = 2;
  const Window window = target.snapshot.window;
  const bool is_on_control = target.ref && !target.pointer;
  bool is_outdated = !session_.is_fresh(target.snapshot);
  // Raising a window takes long, so it comes before the last check.
  if (is_on_control && starts_with_click(plan_) && !window.focused &&
      window.kind != WindowKind::Popup && !target.control().states.has(State::Offscreen)) {
    raise_for_input(session_, window);
    is_outdated = true;
  }
  for (int attempt = 1;; ++attempt) {
    if (is_on_control && !plan_.steps.empty()) {
      const bool has_waited =
          wait_for_reordering(session_, target, log, [&] { plan_and_lock(std::nullopt); });
      if (!has_waited && is_outdated) plan_and_lock(find_unchanged(session_, target));
    }
    const std::size_t sent_before = session_.sent_mark().count;
    try {
      return send_with(attempt <= attempts_with_counters ? Witnesses::All
                                                         : Witnesses::WithoutCounters);
    } catch (const Error& error) {
      const bool has_changed = error.code == Code::StaleRef && error.is_before_delivery &&
                               session_.sent_mark().count == sent_before;
      if (!has_changed || !is_on_control || attempt == max_attempts) throw;
    }
    plan_and_lock(std::nullopt);
    is_outdated = false;
  }
}

/// Finds the target unless it is given. After a wait for a lock this starts again, so the plan is
/// always made from a read that no other command has outdated.
void PlannedAction::plan_and_lock(std::optional<ResolvedTarget> found) {
  for (;; found.reset()) {
    if (found && request_.purpose() == Purpose::Act) require_usable(*found);
    target = found ? std::move(*found) : resolve_target(session_, request_);
    rebound_ = target.rebound = target.rebound || rebound_;
    substitute_ = substitute_for(session_, request_, target);
    const ResolvedTarget& operated = substitute_ ? *substitute_ : target;
    plan_ =
        plan_action(request_.action, operated, session_.context, is_real_input_automatic(session_),
                    facts_for(session_, request_.action, operated));
    const bool waited_for_input = lock_input_for_plan();
    const bool waited_for_program = locks_.lock_program(target.snapshot.window);
    if (!waited_for_input && !waited_for_program) return;
  }
}

/// An edit may raise its window or press Tab. Where a desktop has no real input, as on Wayland, the
/// edit does without both.
bool PlannedAction::lock_input_for_plan() {
  try {
    return (plan_.needs_input || plan_.may_need_input || plan_.edit) && locks_.lock_input();
  } catch (const Error& error) {
    if (error.code != Code::Unsupported || plan_.needs_input) throw;
    if (plan_.edit) plan_.edit->may_point = false;
    return false;
  }
}

SentAction PlannedAction::send_with(Witnesses witnesses) {
  if (substitute_) {
    target = std::move(*substitute_);
    require_usable(target);
  }
  const auto* fill = std::get_if<action::Fill>(&request_.action);
  if (fill != nullptr && !fill->text.empty() && target.ref && !target.pointer)
    require_uncovered(session_, target);
  if (plan_.refusal) throw Error(*plan_.refusal);
  // A virtual list may have brought the target into view already, in order to find it.
  if (request_.verb() == Verb::ScrollTo && plan_.steps.empty() && session_.has_scrolled_to_read)
    return {.via = Via::Scroll, .has_changed = true};
  for (route::Step& step : plan_.steps) {
    auto* request = std::get_if<route::Perform>(&step);
    if (request == nullptr) continue;
    // Only the first request has witnesses, because that request may change their texts.
    request->witnesses = witnesses_of(target, witnesses);
    break;
  }
  return send_plan(session_, plan_, target);
}

}  // namespace deskhand
