#include "engine/act/action.hpp"

#include <array>
#include <utility>

#include "base/format.hpp"
#include "engine/act/input/automatic.hpp"
#include "engine/act/observer.hpp"
#include "engine/act/outcome/effect_watch.hpp"
#include "engine/act/planned_action.hpp"
#include "engine/read/grids.hpp"
#include "view/privacy.hpp"

namespace deskhand {
namespace {

/// Reaches a numbered row of the request's list, and then does `on_row` to that row.
Outcome act_on_row(Session& session, ActionRequest request, std::int32_t row, action::Any on_row) {
  const ResolvedTarget grid = resolve_grid(session, request.target, std::nullopt);
  if (session.observer != nullptr) session.observer->on_target(grid, Purpose::Read);
  const ReachedRow reached = reach_row(session, grid, row);
  request.action = std::move(on_row);
  request.target = TargetQuery{.target = reached.row.ref};
  Outcome outcome = act(session, request);
  if (reached.scrolled && outcome.effect == Effect::Unchanged) outcome.effect = Effect::Changed;
  if (reached.scrolled && outcome.via == Via::Nothing) outcome.via = Via::Scroll;
  if (reached.scrolled && outcome.report == Report::Diff && outcome.view) {
    // The diff would miss the scrolling, because its baseline was read after the list had moved.
    outcome.view = view_of(session, session.read(outcome.view->window), request.budget);
    outcome.view_replaces_diff = true;
  }
  return outcome;
}

/// Reads the window of a target that is a window or a point, for the comparison afterwards.
void read_window_of(Session& session, ResolvedTarget& target) {
  if (target.ref || !target.snapshot.window.ref) return;
  try {
    target.snapshot = session.read(target.snapshot.window);
  } catch (const Error& error) {
    // A window that cannot be read still takes keys and clicks.
    if (error.code != Code::Blocked) throw;
  }
}

/// Returns what kind of field the action enters text into, if the action enters text.
std::optional<Privacy> privacy_of_action(const ActionRequest& request,
                                         const ResolvedTarget& target) {
  if (!request.has_text()) return std::nullopt;
  return privacy_of(target.snapshot.tree(), target.ref ? target.node : no_node, request.keys());
}

bool deselects(const action::Any& wanted) {
  const auto* option = std::get_if<action::SelectOption>(&wanted);
  const auto* item = std::get_if<action::Select>(&wanted);
  return (option != nullptr && option->mode == SelectMode::Remove) ||
         (item != nullptr && item->mode == SelectMode::Remove);
}

/// An `expand --toggle` of an expanded control is reported as a collapse.
Verb reported_verb(const ActionRequest& request, const ResolvedTarget& target) {
  const auto* expand = std::get_if<action::Expand>(&request.action);
  const bool collapses =
      expand != nullptr && expand->toggles && target.control().states.has(State::Expanded);
  return collapses ? Verb::Collapse : request.verb();
}

}  // namespace

Outcome act(Session& session, const ActionRequest& request) {
  if (const auto* select = std::get_if<action::SelectRow>(&request.action))
    return act_on_row(session, request, select->row, action::Select{select->mode});
  if (const auto* scroll_to = std::get_if<action::ScrollToRow>(&request.action))
    return act_on_row(session, request, scroll_to->row, action::ScrollTo{});
  Outcome outcome;
  bool rebound = false;
  with_automatic_real_input(session, [&] {
    PlannedAction planned(session, request, rebound);
    outcome = send_and_settle(session, request, planned.target,
                              [&](MotionLog& log) { return planned.send(log); });
  });
  return outcome;
}

Outcome send_and_settle(Session& session, const ActionRequest& request, ResolvedTarget& target,
                        const std::function<SentAction(MotionLog&)>& send) {
  read_window_of(session, target);
  const std::optional<Privacy> privacy = privacy_of_action(request, target);
  const bool is_private =
      privacy && privacy != Privacy::Plain && has_masked_field(target.snapshot.tree());
  if (session.observer != nullptr) session.observer->before_action(request, target, privacy);
  EffectWatch effect_watch(session, request, target);

  session.deadline.check();
  const SentAction sent = send(effect_watch.motion_log());
  Outcome outcome{
      .verb = reported_verb(request, target),
      .target = target.ref ? std::optional(target.element()) : std::nullopt,
      .point_name = target.pointer && request.target ? to_string(request.target->target) : "",
      .point = sent.point,
      .window = target.snapshot.window,
      .via = sent.via,
      .rebound = target.rebound,
      .committed = sent.committed,
      .deselects = deselects(request.action),
      .is_private = is_private,
      .report = request.report};
  try {
    const std::optional<WindowSnapshot> after = effect_watch.finish(target, sent, outcome);
    if (session.observer != nullptr)
      session.observer->after_action(request, target, outcome, after);
  } catch (const Error& error) {
    // An error that is marked `after_delivery` already says what became of the action.
    if (sent.via == Via::Nothing || !error.retry_safe) throw;
    throw Error(error.code,
                formatted("the {} was sent, and then: {}", name_of(request.verb()), error.what()),
                "see what it did with `snapshot` before you repeat it", error.where);
  }
  return outcome;
}

std::string_view name_of(Via via) {
  constexpr auto words = std::to_array<std::string_view>(
      {"", "invoke", "fill", "toggle", "expand", "select", "keyboard", "pointer", "scroll"});
  static_assert(words.size() == static_cast<std::size_t>(Via::Scroll) + 1);
  return words.at(static_cast<std::size_t>(via));
}

std::string_view name_of(Effect effect) {
  constexpr auto words =
      std::to_array<std::string_view>({"dialog", "closed", "changed", "pending", "unchanged"});
  static_assert(words.size() == static_cast<std::size_t>(Effect::Unchanged) + 1);
  return words.at(static_cast<std::size_t>(effect));
}

}  // namespace deskhand
