#include "engine/act/restless_rows.hpp"

#include <algorithm>

#include "view/grid.hpp"

namespace deskhand {
namespace {

/// Returns a digest of which controls show which records, and in which order.
Digest order_of_records(const WindowSnapshot& snapshot) {
  Hasher hasher;
  for (NodeIndex node = 1; node < snapshot.tree().size(); ++node) {
    const TextDigests& record = snapshot.fingerprints[node].record;
    if (!record.empty() && is_control(snapshot.tree()[node]))
      hasher.add(snapshot.tree()[node].native_id.key).add(record.wording);
  }
  return hasher.digest();
}

bool is_in_list(const ResolvedTarget& target) {
  return target.ref && !target.snapshot.fingerprints[target.node].record.empty() &&
         !is_in_sheet(target.snapshot.tree(), target.node);
}

}  // namespace

bool wait_for_reordering(Session& session, const ResolvedTarget& target, MotionLog& log) {
  if (!is_in_list(target) || target.snapshot.tree().acts_at_once ||
      !(target.rebound || log.has_restless_rows))
    return false;
  const Window& window = target.snapshot.window;
  const ReadRequest request{.target = target.control().native_id};
  const Deadline limit =
      session.deadline.within(std::min(session.timing.tick, session.deadline.remaining() / 4));
  std::optional<Digest> order;
  for (;;) {
    // A watch ignores an event that is repeated often, so each round has a new watch.
    const std::unique_ptr<ChangeWatch> watch = session.accessibility().watch(window, limit);
    const Digest now = order_of_records(session.read(window, request));
    log.has_restless_rows = order.value_or(now) != now;
    if (log.has_restless_rows || limit.passed() || !watch->wait(limit)) return true;
    order = now;
    // The program gets a moment to finish the change.
    limit.sleep(session.timing.quiet / 3);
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
