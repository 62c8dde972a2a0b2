#include "engine/act/report.hpp"

#include <algorithm>
#include <utility>

#include "engine/refs/refs.hpp"
#include "engine/read/view_store.hpp"
#include "base/error.hpp"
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

void fill_in_diff(Session& session, Outcome& outcome, const Reading& reading,
                  const std::vector<Baseline>& baselines, std::size_t budget) {
  const auto baseline = std::ranges::find(baselines, reading.window.ref, &Baseline::window);
  const std::vector<Element> now = baseline_of(session, reading).elements;
  Changes changes = diff(baseline == baselines.end() ? std::vector<Element>() : baseline->elements,
                         now, outcome.target ? outcome.target->ref : ElementRef{});
  const bool view_is_shorter = !now.empty() && is_longer_than(changes, now);
  outcome.view = changes_of(session, reading, now, std::move(changes), budget);
  outcome.changes = std::exchange(outcome.view->changes, std::nullopt).value_or(Changes{});
  if (!view_is_shorter) return;
  outcome.view = view_of(session, reading, budget);
  outcome.view_replaces_diff = true;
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
      const Window& window = after.reading->window;
      outcome.view =
          View{.window = window,
               .id = store_view(session, window, baseline_of(session, *after.reading).elements)};
    }
    return;
  }
  const std::optional<Reading> reading = next_view(session, target, after);
  if (!reading) return;
  // That a window has no tree is no news after each key, but is of one that has just opened.
  const bool is_opaque = reading->tree().nodes.empty();
  const bool is_opaque_still = is_opaque && reading->window.ref == target.reading.window.ref;
  if (is_opaque && !is_opaque_still && request.report == Report::Diff)
    session.notes.push_back(explain_empty(session, reading->window));
  if (request.report == Report::View && !is_opaque_still) {
    outcome.view = view_of(session, *reading, request.budget);
    return;
  }
  fill_in_diff(session, outcome, *reading, baselines, request.budget);
}

}  // namespace deskhand
