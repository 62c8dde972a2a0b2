#include "engine/act/outcome/effect_watch.hpp"

#include <utility>

#include "engine/act/outcome/settle.hpp"
#include "engine/act/outcome/verdict.hpp"

namespace deskhand {
namespace {

SettledState settle_action(Session& session, const ResolvedTarget& target, ChangeWatch& watch,
                           const SentAction& sent) {
  if (sent.via == Via::Nothing) return {.listed = target.listed, .snapshot = target.snapshot};
  const auto is_done = [&](const SettledState& seen) { return is_complete(target, sent, seen); };
  SettledState after = settle(session, target, watch, sent.delivery, is_done);
  // A tree can lag behind its program: a browser's tree lags by a third of a second while a page
  // loads. So an action that seems ignored gets more time before it is called a failure.
  const Deadline patience = session.deadline.within(session.timing.activation);
  while (sent.delivery.answered && seems_ignored(target, sent, after) && !patience.passed())
    after = settle(session, target, watch, {}, is_done);
  return after;
}

}  // namespace

EffectWatch::EffectWatch(Session& session, const ActionRequest& request,
                         const ResolvedTarget& target)
    : session_(session), request_(request) {
  if (request.report == Report::Diff && target.snapshot.window.ref)
    baselines_ = take_baselines(session, target);
  watch_ = session.accessibility().watch(target.snapshot.window, session.deadline);
}

std::optional<WindowSnapshot> EffectWatch::finish(const ResolvedTarget& target,
                                                  const SentAction& sent, Outcome& outcome) {
  SettledState after = settle_action(session_, target, *watch_, sent);
  outcome.effect = judge(session_, target, sent, after);
  outcome.opened = after.opened;
  outcome.closed = after.closed;
  fill_in_view(session_, request_, target, after, baselines_, outcome);
  return std::move(after.snapshot);
}

}  // namespace deskhand
