#include "engine/report.hpp"

#include <algorithm>

#include "engine/refs.hpp"
#include "model/error.hpp"
#include "view/prune.hpp"

namespace deskhand {
namespace {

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
    if (window.locator.key.empty()) session.notes.push_back(explain_empty(session, window));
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

Baseline baseline_of(Session& session, const Reading& reading) {
  return {reading.window.ref, issue_refs(session, reading, choose_entries(reading.named, {}))};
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

}  // namespace

std::vector<Baseline> take_baselines(Session& session, const Located& target) {
  std::vector<Baseline> baselines{baseline_of(session, target.reading)};
  const std::optional<Reading> owner =
      try_reading(session, owner_of(target.reading.window, target.listed));
  if (owner) baselines.push_back(baseline_of(session, *owner));
  return baselines;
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
  // That a window has no tree is no news after each key.
  const bool is_opaque_still =
      reading->tree().nodes.empty() && reading->window.ref == target.reading.window.ref;
  if (request.report == Report::View && !is_opaque_still) {
    outcome.view = view_of(session, *reading, request.budget);
    return;
  }
  View view{.window = reading->window, .id = view_id(*reading, choose_entries(reading->named, {}))};
  fill_in_diff(session, outcome, view, *reading, baselines, request.budget);
  outcome.view = std::move(view);
}

}  // namespace deskhand
