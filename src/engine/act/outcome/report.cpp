#include "engine/act/outcome/report.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "engine/read/view_store.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/window_choice.hpp"
#include "view/diff_text.hpp"
#include "view/prune.hpp"

namespace deskhand {
namespace {

std::optional<WindowSnapshot> try_snapshot(Session& session, const std::optional<Window>& window) {
  if (!window) return std::nullopt;
  try {
    return session.read(*window);
  } catch (const Error& error) {
    if (error.code != Code::Unresponsive && error.code != Code::Blocked) throw;
    return std::nullopt;
  }
}

/// A toolkit may list a dialog before it has laid out the dialog's controls, as GTK 4 does.
std::optional<WindowSnapshot> read_once_filled(Session& session, const Window& dialog) {
  const Deadline patience = session.deadline.within(session.timing.max_settle_time);
  for (;;) {
    std::optional<WindowSnapshot> snapshot = try_snapshot(session, dialog);
    if (!snapshot || patience.passed() || !choose_entries(snapshot->named, {}).empty())
      return snapshot;
    patience.sleep(session.timing.quiet);
  }
}

/// Reads the window that the caller will want next.
std::optional<WindowSnapshot> next_view(Session& session, const ResolvedTarget& target,
                                        const SettledState& after) {
  for (const Window& window : after.opened) {
    if (window.kind == WindowKind::Dialog) return read_once_filled(session, window);
  }
  for (const Window& window : after.opened) {
    std::optional<WindowSnapshot> snapshot = try_snapshot(session, window);
    if (!snapshot) continue;
    if (window.native_id.key.empty()) session.notes.push_back(explain_empty(session, window));
    // A menu's popup often holds only what its window's own tree now shows.
    const std::vector<Entry> entries = choose_entries(snapshot->named, {});
    const bool adds = std::ranges::any_of(entries, [&](const Entry& entry) {
      return !after.snapshot ||
             after.snapshot->find(snapshot->tree()[entry.node].native_id) == no_node;
    });
    if (adds) return snapshot;
  }
  if (after.snapshot || after.silent) return after.snapshot;
  return try_snapshot(session, owner_of(target.snapshot.window, after.listed));
}

Baseline baseline_of(Session& session, const WindowSnapshot& snapshot) {
  return {snapshot.window.ref, issue_refs(session, snapshot, choose_entries(snapshot.named, {}))};
}

/// Returns the baseline as it was before the command opened its menus.
Baseline baseline_without_menus(Session& session, const WindowSnapshot& snapshot) {
  const Tree& tree = snapshot.tree();
  std::vector<Entry> entries = choose_entries(snapshot.named, {});
  std::erase_if(entries, [&](const Entry& entry) {
    const Node& node = tree[entry.node];
    return node.role == Role::Menu ||
           tree.enclosing(node.parent, {Role::Menu, Role::MenuItem}) != no_node;
  });
  return {snapshot.window.ref, issue_refs(session, snapshot, entries)};
}

/// A menu that closes changes the item that opened it, and gives the focus back.
bool comes_from_closing_menu(const Element& element) {
  const States of_opener{State::Expanded, State::Collapsed, State::Selected};
  return element.change &&
         element.change->is_only(element.node.role == Role::MenuItem ? of_opener
                                                                     : States{State::Focused});
}

void fill_in_diff(Session& session, const ActionRequest& request, Outcome& outcome,
                  const WindowSnapshot& snapshot, const std::vector<Baseline>& baselines) {
  const auto baseline = std::ranges::find(baselines, snapshot.window.ref, &Baseline::window);
  const std::vector<Element> now = baseline_of(session, snapshot).elements;
  Changes changes = diff(baseline == baselines.end() ? std::vector<Element>() : baseline->elements,
                         now, outcome.target ? outcome.target->ref : ElementRef{});
  if (request.has_opened_menus) std::erase_if(changes.changed, comes_from_closing_menu);
  const bool view_is_shorter = !now.empty() && is_longer_than(changes, now);
  outcome.view = changes_of(session, snapshot, now, std::move(changes), request.budget);
  outcome.changes = std::exchange(outcome.view->changes, std::nullopt).value_or(Changes{});
  if (!view_is_shorter) return;
  outcome.view = view_of(session, snapshot, request.budget);
  outcome.view_replaces_diff = true;
}

}  // namespace

std::vector<Baseline> take_baselines(Session& session, const ActionRequest& request,
                                     const ResolvedTarget& target) {
  const auto take = request.has_opened_menus ? baseline_without_menus : baseline_of;
  std::vector<Baseline> baselines{take(session, target.snapshot)};
  const std::optional<WindowSnapshot> owner =
      try_snapshot(session, owner_of(target.snapshot.window, target.listed));
  if (owner) baselines.push_back(take(session, *owner));
  return baselines;
}

void fill_in_view(Session& session, const ActionRequest& request, const ResolvedTarget& target,
                  const SettledState& after, const std::vector<Baseline>& baselines,
                  Outcome& outcome) {
  // This retires the refs of a dialog that has left the window, even if no view is shown.
  if (after.snapshot) issue_refs(session, *after.snapshot, {});
  if (request.report == Report::Quiet) {
    const auto dialog = std::ranges::find(after.opened, WindowKind::Dialog, &Window::kind);
    if (dialog == after.opened.end() && after.snapshot) {
      const Window& window = after.snapshot->window;
      outcome.view =
          View{.window = window,
               .id = store_view(session, window, baseline_of(session, *after.snapshot).elements)};
    }
    return;
  }
  const std::optional<WindowSnapshot> snapshot = next_view(session, target, after);
  if (!snapshot) return;
  // A missing tree is explained only for a window that has just opened, and not after each key.
  const bool is_opaque = snapshot->tree().nodes.empty();
  const bool is_opaque_still = is_opaque && snapshot->window.ref == target.snapshot.window.ref;
  if (is_opaque && !is_opaque_still && request.report == Report::Diff)
    session.notes.push_back(explain_empty(session, snapshot->window));
  if (request.report == Report::View && !is_opaque_still) {
    outcome.view = view_of(session, *snapshot, request.budget);
    return;
  }
  fill_in_diff(session, request, outcome, *snapshot, baselines);
}

}  // namespace deskhand
