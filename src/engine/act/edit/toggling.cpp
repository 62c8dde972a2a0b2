#include "engine/act/edit/toggling.hpp"

#include <optional>
#include <utility>

#include "engine/act/edit/focus.hpp"

namespace deskhand {

void press_past_mixed(Session& session, const ResolvedTarget& box, SentAction& sent,
                      const std::function<void(ResolvedTarget&)>& press) {
  if (!sent.delivery.answered) return;
  const Timing& timing = session.timing;
  const bool was_mixed = box.control().states.has(State::Mixed);
  const bool was_checked = box.control().states.has(State::Checked);
  const auto has_moved = [&](const ResolvedTarget& now) {
    const States states = now.control().states;
    return states.has(State::Mixed) != was_mixed ||
           (!was_mixed && states.has(State::Checked) != was_checked);
  };
  session.deadline.sleep(std::exchange(sent.delivery.hold, {}));
  const std::optional<ResolvedTarget> now = watch_control(
      session, box, was_mixed ? timing.activation : timing.first_change + sent.delivery.lag,
      has_moved);
  if (!now) return;
  const bool is_mixed = now->control().states.has(State::Mixed);
  // A mixed box is not checked, and must still not pass for unchecked.
  if (!has_moved(*now)) {
    if (is_mixed) sent.expected_state = {State::Mixed, false};
    return;
  }
  const bool is_wanted =
      !is_mixed && now->control().states.has(State::Checked) == sent.expected_state->on;
  if (is_wanted) return;
  // Two clicks in quick succession would be a double click.
  if (sent.via == Via::Pointer) session.deadline.sleep(timing.first_change * 2);
  std::optional<ResolvedTarget> again;
  if (try_step(session, [&] { again = resolve(session, {.target = box.ref}, Purpose::Act); })) {
    press(*again);
    if (sent.expected_state->on) return;
    const auto is_cleared = [](const ResolvedTarget& seen) {
      return !seen.control().states.has_any({State::Mixed, State::Checked});
    };
    session.deadline.sleep(std::exchange(sent.delivery.hold, {}));
    again = watch_control(session, *again, timing.activation, is_cleared);
    if (!again || !again->control().states.has(State::Mixed)) return;
  } else if (!is_mixed) {
    return;
  }
  sent.expected_state = {State::Mixed, false};
}

}  // namespace deskhand
