#include "engine/action.hpp"

#include <algorithm>
#include <array>

#include "engine/delivery.hpp"
#include "engine/real_input.hpp"
#include "engine/refs.hpp"
#include "engine/settle.hpp"
#include "engine/verdict.hpp"
#include "engine/window_choice.hpp"
#include "model/format.hpp"

namespace deskhand {
namespace {

/// Keys go where a person's would: to the dialog in front, if the window has a modal one.
Window receiver_of_keys(const ChosenWindow& chosen) {
  for (const Window& member : family_of(chosen.window, chosen.listed)) {
    if (chosen.window.behind_modal && member.modal && !member.behind_modal) return member;
  }
  return chosen.window;
}

Located aim_at_window(Session& session, const std::optional<WindowTarget>& target) {
  ChosenWindow chosen;
  if (target) {
    chosen = choose_window(session, target);
  } else {
    chosen.listed = session.windows({.patience = session.timing.bystander});
    const auto focused = std::ranges::find_if(chosen.listed, &Window::focused);
    if (focused == chosen.listed.end()) {
      throw Error(Code::NoWindow, "no window has the keyboard focus",
                  "name one with --window, or a control with --target");
    }
    require_real_input(session, *focused);
    chosen = choose_window(session, focused->ref);
  }
  Window window = receiver_of_keys(chosen);
  require_real_input(session, window);
  require_unblocked(window, chosen.listed);
  if (window.unresponsive) throw unresponsive_error(window);
  if (window.kind != WindowKind::Popup) bring_to_front(session, window);
  return {.reading = session.read(window), .node = 0, .listed = std::move(chosen.listed)};
}

/// Rereads as the settled window will be read, since a search reads more than a view shows.
void narrow_to_screen(Session& session, Located& target) {
  const Tree& tree = target.reading.tree();
  const bool is_wider = std::ranges::any_of(tree.nodes, [&](const Node& node) {
    return node.states.has(State::Offscreen) && !target.control().states.has(State::Offscreen);
  });
  if (!is_wider && !target.control().states.has(State::Offscreen)) return;
  const bool rebound = target.rebound;
  target = locate(session, {.target = target.ref}, Purpose::Act);
  target.rebound = target.rebound || rebound;
}

Located aim(Session& session, const ActionRequest& request) {
  if (!request.target) return aim_at_window(session, request.window);
  Located target = locate(session, *request.target, Purpose::Act);
  if (target.rebound || !std::holds_alternative<ElementRef>(request.target->target)) {
    narrow_to_screen(session, target);
  }
  return target;
}

/// Actions on one program take turns, or one's press could be lost to another's.
std::unique_ptr<FileLock> take_turn(Session& session, const ActionRequest& request,
                                    Located& target) {
  constexpr std::int64_t lock_files = 1021;
  const Window window = target.reading.window;
  const std::string path = formatted("{}/program-{}", state_folder(session.context, "locks"),
                                     window.process.pid % lock_files);
  std::unique_ptr<FileLock> turn = lock_file(path, session.deadline.within(Duration{0}));
  if (turn) return turn;
  turn = lock_file(path, session.deadline);
  if (!turn) {
    throw Error(Code::Timeout,
                formatted("another deskhand command is still acting on {}", mention(window)),
                "try again when it has finished");
  }
  const bool rebound = target.rebound;
  target = aim(session, request);
  target.rebound = target.rebound || rebound;
  return turn;
}

std::optional<Window> owner_of(const Window& window, const std::vector<Window>& listed) {
  const auto owner = std::ranges::find_if(
      listed, [&](const Window& other) { return may_belong_to(window, other); });
  return owner == listed.end() ? std::nullopt : std::optional(*owner);
}

std::optional<Reading> try_reading(Session& session, const std::optional<Window>& window) {
  if (!window) return std::nullopt;
  try {
    return session.read(*window);
  } catch (const Error& error) {
    if (error.code != Code::Unresponsive && error.code != Code::Blocked) throw;
    return std::nullopt;
  }
}

/// GTK 4 lists a dialog before it has laid out what is in it.
std::optional<Reading> read_once_filled(Session& session, const Window& dialog) {
  const Deadline patience = session.deadline.within(session.timing.longest_settle);
  for (;;) {
    std::optional<Reading> reading = try_reading(session, dialog);
    if (!reading || patience.passed() || !choose_entries(reading->named, {}).empty())
      return reading;
    patience.sleep(session.timing.quiet);
  }
}

/// The window that the caller will want next.
std::optional<Reading> next_view(Session& session, const Located& target, const Aftermath& after) {
  for (const Window& window : after.opened) {
    if (window.kind == WindowKind::Dialog) return read_once_filled(session, window);
  }
  for (const Window& window : after.opened) {
    std::optional<Reading> reading = try_reading(session, window);
    if (!reading) continue;
    // A menu's popup often holds only what its window's own tree now shows.
    const std::vector<Entry> entries = choose_entries(reading->named, {});
    const bool adds = std::ranges::any_of(entries, [&](const Entry& entry) {
      return !after.reading || after.reading->find(reading->tree()[entry.node].locator) == no_node;
    });
    if (adds) return reading;
  }
  if (after.reading || after.silent) return after.reading;
  return try_reading(session, owner_of(target.reading.window, after.listed));
}

struct Baseline {
  WindowRef window;
  std::vector<Element> elements;
};

Baseline baseline_of(Session& session, const Reading& reading) {
  return {reading.window.ref, issue_refs(session, reading, choose_entries(reading.named, {}))};
}

/// What a diff will be taken against. Answering a dialog mostly changes the window behind it.
std::vector<Baseline> take_baselines(Session& session, const Located& target) {
  std::vector<Baseline> baselines{baseline_of(session, target.reading)};
  const std::optional<Reading> owner =
      try_reading(session, owner_of(target.reading.window, target.listed));
  if (owner) baselines.push_back(baseline_of(session, *owner));
  return baselines;
}

void fill_in_diff(Session& session, Outcome& outcome, View& view, const Reading& reading,
                  const std::vector<Baseline>& baselines, std::size_t budget) {
  const auto baseline = std::ranges::find(baselines, reading.window.ref, &Baseline::window);
  Changes& changes = outcome.changes;
  changes = diff(baseline == baselines.end() ? std::vector<Element>() : baseline->elements,
                 baseline_of(session, reading).elements,
                 outcome.target ? outcome.target->ref : ElementRef{});
  for (std::vector<Element>* list : {&changes.changed, &changes.added, &changes.removed}) {
    view.omitted += fit_to_budget(*list, budget).omitted;
  }
  if (view.omitted > 0) view.more = "snapshot --window " + reading.window.ref.text();
  std::vector<Element> printed = changes.changed;
  printed.insert(printed.end(), changes.added.begin(), changes.added.end());
  mark_printed(session, reading, printed);
}

void fill_in_view(Session& session, const ActionRequest& request, const Located& target,
                  const Aftermath& after, const std::vector<Baseline>& baselines,
                  Outcome& outcome) {
  // Even where it is not shown, a dialog that left the window takes its refs with it.
  if (after.reading) issue_refs(session, *after.reading, {});
  if (request.report == Report::Quiet) {
    const auto dialog = std::ranges::find(after.opened, WindowKind::Dialog, &Window::kind);
    if (dialog == after.opened.end() && after.reading) {
      outcome.view = View{.window = after.reading->window,
                          .id = view_id(*after.reading, choose_entries(after.reading->named, {}))};
    }
    return;
  }
  const std::optional<Reading> reading = next_view(session, target, after);
  if (!reading) return;
  if (request.report == Report::View) {
    outcome.view = view_of(session, *reading, request.budget);
    return;
  }
  View view{.window = reading->window, .id = view_id(*reading, choose_entries(reading->named, {}))};
  fill_in_diff(session, outcome, view, *reading, baselines, request.budget);
  outcome.view = std::move(view);
}

}  // namespace

Outcome act(Session& session, const ActionRequest& request) {
  Located target = aim(session, request);
  const std::unique_ptr<FileLock> turn = take_turn(session, request, target);
  std::vector<Baseline> baselines;
  if (request.report == Report::Diff) baselines = take_baselines(session, target);
  const std::unique_ptr<ChangeWatch> watch =
      session.accessibility().watch(target.reading.window, session.deadline);

  session.deadline.check();
  const Sent sent = deliver(session, request, target);
  Outcome outcome{.verb = request.verb,
                  .target = target.ref ? std::optional(target.element()) : std::nullopt,
                  .window = target.reading.window,
                  .via = sent.via,
                  .rebound = target.rebound,
                  .report = request.report};
  try {
    Aftermath after{.listed = target.listed, .reading = target.reading};
    if (sent.via != Via::Nothing) {
      after = settle(session, target, *watch, sent.delivery,
                     [&](const Aftermath& seen) { return is_complete(target, sent, seen); });
    }
    outcome.effect = judge(session, target, sent, after);
    outcome.opened = after.opened;
    outcome.closed = after.closed;
    fill_in_view(session, request, target, after, baselines, outcome);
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
  constexpr auto words =
      std::to_array<std::string_view>({"click", "fill", "clear", "focus", "toggle", "check",
                                       "uncheck", "expand", "collapse", "select", "type", "key"});
  return words.at(static_cast<std::size_t>(verb));
}

std::string_view name_of(Via via) {
  constexpr auto words = std::to_array<std::string_view>(
      {"", "invoke", "fill", "toggle", "expand", "select", "keyboard", "pointer"});
  return words.at(static_cast<std::size_t>(via));
}

std::string_view name_of(Effect effect) {
  constexpr auto words =
      std::to_array<std::string_view>({"dialog", "closed", "changed", "pending", "unchanged"});
  return words.at(static_cast<std::size_t>(effect));
}

}  // namespace deskhand
