#include "engine/act/action.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/format.hpp"
#include "engine/act/keyboard.hpp"
#include "engine/act/observer.hpp"
#include "engine/act/perform.hpp"
#include "engine/act/report.hpp"
#include "engine/act/route.hpp"
#include "engine/act/settle.hpp"
#include "engine/act/verdict.hpp"
#include "engine/read/grids.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/frames.hpp"
#include "engine/resolve/window_choice.hpp"
#include "model/trait.hpp"
#include "view/match.hpp"

namespace deskhand {
namespace {

/// Rereads as the settled window will be read, since a search reads more than a view shows.
void narrow_to_screen(Session& session, ResolvedTarget& target, Purpose purpose, bool is_partial) {
  const Tree& tree = target.snapshot.tree();
  const bool is_wider = std::ranges::any_of(tree.nodes, [&](const Node& node) {
    return node.states.has(State::Offscreen) && !target.control().states.has(State::Offscreen);
  });
  if (!is_partial && !is_wider && !target.control().states.has(State::Offscreen)) return;
  const bool rebound = target.rebound;
  target = resolve(session, {.target = target.ref}, purpose);
  target.rebound = target.rebound || rebound;
}

ResolvedTarget aim_at_window(Session& session, const ActionRequest& request) {
  if (request.verb != Verb::Close) {
    ResolvedTarget target = receiver_of_keys(session, request.window);
    if (target.snapshot.window.kind != WindowKind::Popup)
      bring_to_front(session, target.snapshot.window);
    return target;
  }
  ChosenWindow chosen = choose_window(session, request.window);
  require_closable(chosen);
  return {.snapshot = {.window = chosen.window}, .node = 0, .listed = std::move(chosen.listed)};
}

bool takes_real_input(const Session& session, const ActionRequest& request) {
  if (session.context.input == InputPolicy::Headless || request.verb == Verb::Close) return false;
  return is_headed(session) || !request.gesture.is_plain_click() || request.by_wheel ||
         !request.target || std::holds_alternative<FramePoint>(request.target->target) ||
         Flags<Verb>{Verb::Type, Verb::Keys, Verb::Hover, Verb::Drag}.has(request.verb);
}

ResolvedTarget aim(Session& session, const ActionRequest& request) {
  if (!request.target) return aim_at_window(session, request);
  // What is disabled can be pointed at and scrolled all the same.
  const bool only_looks =
      request.verb == Verb::Hover || request.verb == Verb::Scroll || request.verb == Verb::ScrollTo;
  const Purpose purpose = only_looks ? Purpose::Read : Purpose::Act;
  const auto* selector = std::get_if<Selector>(&request.target->target);
  ResolvedTarget target = resolve_any(session, *request.target, purpose);
  require_unblocked(target.snapshot.window, target.listed);
  if (!target.pointer && (target.rebound || selector != nullptr))
    narrow_to_screen(session, target, purpose, selector != nullptr && place_of(*selector));
  return target;
}

Outcome act_on_row(Session& session, ActionRequest request) {
  const ResolvedTarget grid = resolve_grid(session, request.target, std::nullopt);
  if (session.observer != nullptr) session.observer->on_target(grid, Purpose::Read);
  const ReachedRow reached =
      reach_row(session, grid, std::exchange(request.row, std::nullopt).value_or(0));
  request.target = TargetQuery{.target = reached.row.ref};
  Outcome outcome = act(session, request);
  if (reached.scrolled && outcome.effect == Effect::Unchanged) outcome.effect = Effect::Changed;
  if (reached.scrolled && outcome.via == Via::Nothing) outcome.via = Via::Scroll;
  if (reached.scrolled && outcome.report == Report::Diff && outcome.view) {
    // The diff was taken against the list as it had been scrolled.
    outcome.view = view_of(session, session.read(outcome.view->window), request.budget);
    outcome.view_replaces_diff = true;
  }
  return outcome;
}

/// Actions on one program take turns, or one's press could be lost to another's.
std::unique_ptr<FileLock> lock_program(Session& session, const ActionRequest& request,
                                       ResolvedTarget& target) {
  constexpr std::int64_t lock_files = 1021;
  const Window window = target.snapshot.window;
  const std::string path = formatted("{}/program-{}", state_folder(session.context, "locks"),
                                     window.process.pid % lock_files);
  std::unique_ptr<FileLock> lease = lock_file(path, session.deadline.within(Duration{0}));
  if (lease) return lease;
  lease = lock_file(path, session.deadline);
  if (!lease) {
    throw Error(Code::Timeout,
                formatted("another deskhand command is still acting on {}", short_label(window)),
                "try again when it has finished");
  }
  const bool rebound = target.rebound;
  target = aim(session, request);
  target.rebound = target.rebound || rebound;
  return lease;
}

}  // namespace

Outcome act(Session& session, const ActionRequest& request) {
  if (request.row) return act_on_row(session, request);
  // Before the target is read, since another command's input may change it.
  std::shared_ptr<InputLease> input =
      takes_real_input(session, request) ? acquire_input(session) : nullptr;
  ResolvedTarget target = aim(session, request);
  const bool turns_out_real =
      target.ref && (target.control().traits.has(Trait::NeedsTyping) ||
                     (request.verb == Verb::Focus && !target.snapshot.window.focused));
  if (turns_out_real && target.snapshot.window.window_handle != 0) input = acquire_input(session);
  const std::unique_ptr<FileLock> lease = lock_program(session, request, target);
  return observe(session, request, target, [&] { return deliver(session, request, target); });
}

ResolvedTarget receiver_of_keys(Session& session, const std::optional<WindowTarget>& target) {
  ChosenWindow chosen;
  if (target) {
    chosen = choose_window(session, target);
  } else {
    chosen.listed = session.windows({.patience = session.timing.bystander, .with_shell = true});
    const auto focused = std::ranges::find_if(chosen.listed, &Window::focused);
    if (focused == chosen.listed.end()) {
      if (session.policy.allowlist)
        throw session.policy.denial("no allowed program has the keyboard focus");
      throw Error(Code::NoWindow, "no window has the keyboard focus",
                  "name one with --window, or a control with --target");
    }
    require_real_input(session, *focused);
    chosen = choose_window(session, focused->ref);
  }
  const std::vector<Window> family = family_of(chosen.window, chosen.listed);
  const auto dialog = std::ranges::find_if(
      family, [](const Window& member) { return member.modal && !member.behind_modal; });
  const Window window =
      chosen.window.behind_modal && dialog != family.end() ? *dialog : chosen.window;
  require_real_input(session, window);
  require_unblocked(window, chosen.listed);
  if (window.unresponsive) throw unresponsive_error(window);
  return {.snapshot = {.window = window}, .node = 0, .listed = std::move(chosen.listed)};
}

Outcome observe(Session& session, const ActionRequest& request, ResolvedTarget& target,
                const std::function<SentAction()>& send) {
  try {
    if (!target.ref && target.snapshot.window.ref)
      target.snapshot = session.read(target.snapshot.window);
  } catch (const Error& error) {
    // A window that cannot be read takes keys and clicks all the same.
    if (error.code != Code::Blocked) throw;
  }
  const Tree& before = target.snapshot.tree();
  const std::optional<Privacy> privacy =
      request.verb == Verb::Fill || !request.keys.empty()
          ? std::optional(privacy_of(before, target.ref ? target.node : no_node, request.keys))
          : std::nullopt;
  const bool is_private = privacy && privacy != Privacy::Plain && has_masked_field(before);
  if (session.observer != nullptr) session.observer->before_action(request, target, privacy);
  std::vector<Baseline> baselines;
  if (request.report == Report::Diff && target.snapshot.window.ref)
    baselines = take_baselines(session, target);
  const std::unique_ptr<ChangeWatch> watch =
      session.accessibility().watch(target.snapshot.window, session.deadline);

  session.deadline.check();
  const SentAction sent = send();
  const bool collapses = request.toggles && target.control().states.has(State::Expanded);
  Outcome outcome{
      .verb = collapses ? Verb::Collapse : request.verb,
      .target = target.ref ? std::optional(target.element()) : std::nullopt,
      .point_name = target.pointer && request.target ? to_string(request.target->target) : "",
      .point = sent.point,
      .window = target.snapshot.window,
      .via = sent.via,
      .rebound = target.rebound,
      .is_private = is_private,
      .report = request.report};
  try {
    SettledState after{.listed = target.listed, .snapshot = target.snapshot};
    if (sent.via != Via::Nothing) {
      const auto is_done = [&](const SettledState& seen) {
        return is_complete(target, sent, seen);
      };
      after = settle(session, target, *watch, sent.delivery, is_done);
      // A browser's tree lags its page, by a third of a second while that loads and more when busy.
      for (const Deadline patience = session.deadline.within(session.timing.activation);
           sent.delivery.answered && seems_ignored(target, sent, after) && !patience.passed();)
        after = settle(session, target, *watch, {}, is_done);
    }
    outcome.effect = judge(session, target, sent, after);
    outcome.opened = after.opened;
    outcome.closed = after.closed;
    fill_in_view(session, request, target, after, baselines, outcome);
    if (session.observer != nullptr)
      session.observer->after_action(request, target, outcome, after.snapshot);
  } catch (Error& error) {
    if (sent.via == Via::Nothing || !error.retry_safe) throw;
    throw Error(error.code,
                formatted("the {} was sent, and then: {}", name_of(request.verb), error.what()),
                "see what it did with `snapshot` before you repeat it", error.where)
        .after_delivery();
  }
  return outcome;
}

std::string_view name_of(Verb verb) {
  constexpr auto words = std::to_array<std::string_view>(
      {"click", "fill", "clear", "focus", "toggle", "check", "uncheck", "expand", "collapse",
       "select", "type", "key", "hover", "drag", "scroll", "scroll-to", "close", "input"});
  return words.at(static_cast<std::size_t>(verb));
}

std::string_view name_of(Via via) {
  constexpr auto words = std::to_array<std::string_view>(
      {"", "invoke", "fill", "toggle", "expand", "select", "keyboard", "pointer", "scroll"});
  return words.at(static_cast<std::size_t>(via));
}

std::string_view name_of(Effect effect) {
  constexpr auto words =
      std::to_array<std::string_view>({"dialog", "closed", "changed", "pending", "unchanged"});
  return words.at(static_cast<std::size_t>(effect));
}

}  // namespace deskhand
