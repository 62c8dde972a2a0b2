#include "engine/act/restless_rows.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "view/grid.hpp"

namespace deskhand {
namespace {

bool is_in_list(const ResolvedTarget& target) {
  return target.ref && !target.snapshot.fingerprints[target.node].record.empty() &&
         !is_in_sheet(target.snapshot.tree(), target.node);
}

/// Returns how long the list must stay as it is before it is taken to be at rest.
Duration time_to_prove_rest(const Session& session, const ResolvedTarget& target,
                            const MotionLog& log) {
  if (!is_in_list(target) || target.snapshot.tree().acts_at_once) return Duration{0};
  if (target.rebound || log.has_restless_rows) return session.timing.tick;
  // A caller who is quicker than a person has not seen the list for long enough to know.
  if (target.control().role != Role::Button) return Duration{0};
  return session.timing.tick / 2 -
         std::chrono::duration_cast<Duration>(Clock::now() - log.order_since());
}

/// Returns when the rows began to change places, or nothing if they stay in place until `limit`.
std::optional<Clock::time_point> next_reordering(Session& session, const ResolvedTarget& target,
                                                 const std::function<void()>& find_again,
                                                 const Deadline& limit) {
  do {
    // A watch ignores an event that is repeated often, so each round has a new watch.
    const std::unique_ptr<ChangeWatch> watch =
        session.accessibility().watch(target.snapshot.window, session.deadline);
    find_again();
    const Digest order = order_of_records(target.snapshot);
    watch->wait(limit);
    const Clock::time_point woke_at = Clock::now();
    // The program gets a moment to finish the change.
    limit.sleep(session.timing.quiet / 3);
    find_again();
    if (order_of_records(target.snapshot) != order) return woke_at;
  } while (!limit.passed());
  return std::nullopt;
}

}  // namespace

bool wait_for_reordering(Session& session, const ResolvedTarget& target, MotionLog& log,
                         const std::function<void()>& find_again) {
  constexpr int max_changes = 4;
  Duration patience = time_to_prove_rest(session, target, log);
  if (patience <= Duration{0}) return false;
  std::optional<Clock::time_point> earlier_change;
  for (int change = 1;; ++change, patience = session.timing.tick) {
    const std::optional<Clock::time_point> changed_at = next_reordering(
        session, target, find_again,
        session.deadline.within(std::min(patience, session.deadline.remaining() / 4)));
    log.has_restless_rows = changed_at.has_value();
    // On a busy machine the read may have used up the safe time. The next change is then awaited.
    if (!changed_at || Clock::now() - *changed_at < session.timing.poll * 2) return true;
    if (change == max_changes) {
      // A large list is always read slowly. That is safe while its changes are far apart.
      if ((Clock::now() - *changed_at) * 4 < *changed_at - *earlier_change) return true;
      throw Error(Code::Timeout,
                  "the list's rows change places faster than they can be read and acted on, so "
                  "nothing was sent",
                  "stop the changes, for example by sorting on another column, or try again when "
                  "the machine is less busy");
    }
    earlier_change = changed_at;
  }
}

void note_moved_row(Session& session, const ResolvedTarget& target, const WindowSnapshot& after,
                    MotionLog& log) {
  const NodeIndex now = is_in_list(target) ? after.find(target.control().native_id) : no_node;
  if (now == no_node) return;
  const Fingerprint& aimed_at = target.snapshot.fingerprints[target.node];
  if (likeness_of(aimed_at.record, after.fingerprints[now].record) != Likeness::Different ||
      !aimed_at.unique ||
      std::ranges::find(after.fingerprints, aimed_at.description, &Fingerprint::description) ==
          after.fingerprints.end())
    return;
  log.has_restless_rows = true;
  session.notes.emplace_back(
      "the rows changed places at about the time of the action; unless the action moved them, it "
      "may have reached another row");
}

}  // namespace deskhand
