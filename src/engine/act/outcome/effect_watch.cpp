#include "engine/act/outcome/effect_watch.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "engine/act/outcome/change_filter.hpp"
#include "engine/act/outcome/settle.hpp"
#include "engine/act/outcome/verdict.hpp"
#include "engine/act/restless_rows.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

/// An action reads at most this many nodes that are scrolled away.
constexpr std::size_t max_nodes_out_of_view = 1500;

bool has_more_out_of_view(const Tree& tree) {
  return tree.has_more_offscreen || std::ranges::any_of(tree.nodes, [](const Node& node) {
           return node.unread > 0 && !node.traits.has(Trait::Sheet);
         });
}

/// Returns whether the rows that a list has not given are likely to fit into an action's read.
bool has_few_unread_rows(const Tree& tree, NodeIndex list) {
  const Node& node = tree[list];
  if (node.unread == 0 || node.traits.has(Trait::Sheet)) return false;
  const std::size_t nodes_per_row =
      (tree.subtree_end(list) - list - 1) / std::max<std::size_t>(1, node.children.size());
  return node.unread * nodes_per_row <= max_nodes_out_of_view;
}

bool is_worth_reading_whole(const Tree& tree) {
  for (NodeIndex node = 0; node < tree.size(); ++node) {
    if (has_few_unread_rows(tree, node)) return true;
  }
  return tree.has_more_offscreen;
}

/// Every other action shows its effect on its own target.
bool may_act_elsewhere(const ActionRequest& request, const ResolvedTarget& target) {
  if (request.verb() == Verb::Do) return true;
  if (request.verb() == Verb::Click) {
    return !target.ref ||
           !target.control().actions.has_any({Action::Toggle, Action::Expand, Action::Fill}) ||
           target.control().role == Role::Button;
  }
  return std::ranges::any_of(request.keys(), [](const Chord& chord) {
    return chord.key == Key(NamedKey::Enter) || chord.key == Key(NamedKey::Delete) ||
           !chord.modifiers.without({NamedKey::Shift}).empty();
  });
}

std::optional<WindowSnapshot> read_whole(Session& session, const Window& window,
                                         std::size_t max_nodes) {
  try {
    WindowSnapshot whole =
        session.read(window, {.reach = Reach::ScrolledAway, .max_nodes = max_nodes});
    if (!whole.tree().cut_short) return whole;
  } catch (const Error& error) {
    if (error.code != Code::Unresponsive && error.code != Code::Blocked) throw;
  }
  return std::nullopt;
}

/// Returns whether a line in doubt may be watched for longer, and pauses if so.
bool keep_watching(Session& session, ChangeFilter& filter, const Deadline& limit) {
  if (filter.has_effect() || !filter.is_undecided() || limit.passed()) return false;
  filter.start_watching();
  limit.sleep(session.timing.poll * 2);
  return !limit.passed();
}

/// Half of the remaining time is kept for the report.
Deadline time_to_watch(const Session& session) {
  return session.deadline.within(
      std::min(session.timing.tick * 3, session.deadline.remaining() / 2));
}

}  // namespace

EffectWatch::EffectWatch(Session& session, const ActionRequest& request,
                         const ResolvedTarget& target)
    : session_(session), request_(request), motion_log_(session, target.snapshot.window) {
  const WindowSnapshot& snapshot = target.snapshot;
  motion_log_.add_idle(snapshot);
  if (request.report == Report::Diff && snapshot.window.ref)
    baselines_ = take_baselines(session, request, target);
  if (is_worth_reading_whole(snapshot.tree()) && may_act_elsewhere(request, target))
    whole_window_ =
        read_whole(session, snapshot.window, snapshot.tree().size() + max_nodes_out_of_view);
  watch_ = session.accessibility().watch(snapshot.window, session.deadline);
}

SettledState EffectWatch::wait_for_effect(const ResolvedTarget& target, const SentAction& sent) {
  const WindowSnapshot& before = target.snapshot;
  motion_log_.add_idle(before);
  if (sent.via == Via::Nothing) return {.listed = target.listed, .snapshot = before};
  ChangeFilter filter(before, target.ref ? target.node : no_node, ViewPart::OnScreen, motion_log_,
                      session_.timing);
  const auto is_done = [&](const SettledState& seen) { return is_complete(target, sent, seen); };
  SettledState after = settle(session_, target, *watch_, filter, sent.delivery, is_done);
  // A tree can lag behind its program: a browser's tree lags by a third of a second while a page
  // loads. So an action that seems ignored gets more time before it is called a failure.
  const Deadline patience = session_.deadline.within(session_.timing.activation);
  while (sent.delivery.answered && seems_ignored(target, sent, after) && !patience.passed())
    after = settle(session_, target, *watch_, filter, {}, is_done);
  const auto shows_nothing = [&] {
    return after.snapshot && !after.changed && !after.silent && !is_done(after);
  };
  const Deadline limit = time_to_watch(session_);
  while (shows_nothing() && keep_watching(session_, filter, limit))
    after = read_state(session_, target, filter, unresponsive_after);
  if (!after.snapshot) return after;
  // A fill moves the focus itself to end its edit, and some toolkits do not let it move back.
  if (sent.committed && after.only_focus_moved) after.changed = false;

  const bool is_only_evidence = !sent.value && !sent.expected_state && after.opened.empty() &&
                                after.closed.empty() && after.changed == filter.has_effect();
  if (const std::optional<std::string> doubt = filter.doubt(); doubt && is_only_evidence)
    session_.notes.push_back(*doubt);
  motion_log_.add_after_action(*after.snapshot, filter.effects(), filter.moving());
  return after;
}

bool EffectWatch::has_changed_out_of_view(const Window& window) {
  if (!whole_window_) return false;
  ChangeFilter filter(*whole_window_, no_node, ViewPart::ScrolledAway, motion_log_,
                      session_.timing);
  const Deadline limit = time_to_watch(session_);
  for (bool goes_on = true; goes_on; goes_on = keep_watching(session_, filter, limit)) {
    const std::optional<WindowSnapshot> now =
        read_whole(session_, window, whole_window_->tree().size() + max_nodes_out_of_view);
    if (!now) {
      whole_window_.reset();
      return false;
    }
    filter.observe(*now);
  }
  return filter.has_effect();
}

void EffectWatch::explain_unchanged(const ResolvedTarget& target, const SentAction& sent) {
  const Flags<Verb> may_start_work{Verb::Click, Verb::Keys,  Verb::Type,
                                   Verb::Drag,  Verb::Input, Verb::Do};
  if (sent.via == Via::Nothing || !may_start_work.has(request_.verb())) return;
  const bool has_unread =
      has_more_out_of_view((whole_window_ ? *whole_window_ : target.snapshot).tree());
  const bool has_long_text = std::ranges::any_of(
      target.snapshot.tree().nodes,
      [](const Node& node) { return node.value_length > max_node_value_length; });
  session_.notes.push_back(
      formatted("if the result comes late, `wait` for it{}{}",
                has_unread ? "; not all that is scrolled away was compared" : "",
                has_long_text ? "; the middle of a long text was not compared" : ""));
}

std::optional<WindowSnapshot> EffectWatch::finish(const ResolvedTarget& target,
                                                  const SentAction& sent, Outcome& outcome) {
  SettledState after = wait_for_effect(target, sent);
  if (after.snapshot && sent.via != Via::Nothing)
    note_moved_row(session_, target, *after.snapshot, motion_log_);
  if (target.snapshot.window.ref) motion_log_.save();
  outcome.effect = judge(session_, request_, target, sent, after);
  if (outcome.effect == Effect::Unchanged && after.snapshot && sent.via != Via::Nothing &&
      has_changed_out_of_view(after.snapshot->window)) {
    outcome.effect = Effect::Changed;
    session_.notes.push_back(
        formatted("the change is scrolled out of view: `snapshot --window {} --offscreen` shows it",
                  after.snapshot->window.ref.text()));
  }
  if (outcome.effect == Effect::Unchanged) explain_unchanged(target, sent);
  outcome.opened = after.opened;
  outcome.closed = after.closed;
  fill_in_view(session_, request_, target, after, baselines_, outcome);
  return std::move(after.snapshot);
}

}  // namespace deskhand
