#include "engine/read/snapshot.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/read/motion_log.hpp"
#include "engine/read/surfaces.hpp"
#include "engine/read/view_store.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/window_choice.hpp"
#include "view/budget.hpp"
#include "view/diff_text.hpp"
#include "view/look_alikes.hpp"
#include "view/self_drawn.hpp"
#include "view/skeleton.hpp"

namespace deskhand {
namespace {

/// Reads the window, and returns the root of the view: the control that `request.root` names, the
/// requested surface, or the window's own node.
ResolvedTarget read_root(Session& session, const ViewRequest& request) {
  const ReadRequest read{.reach = request.offscreen ? Reach::ScrolledAway : Reach::OnScreen,
                         .exact_bounds = request.with_bounds};
  if (request.root) return resolve(session, *request.root, Purpose::Read, read);
  if (request.surface) {
    ResolvedTarget surface = front_surface(session, request.window, *request.surface);
    if (surface.ref) return resolve(session, {.target = surface.ref}, Purpose::Read, read);
    surface.snapshot =
        session.read(surface.snapshot.window,
                     {.reach = read.reach,
                      .exact_bounds = read.exact_bounds || request.surface == Surface::Tray});
    return surface;
  }
  ChosenWindow chosen = choose_window(session, request.window);
  return {
      .snapshot = session.read(chosen.window, read), .node = 0, .listed = std::move(chosen.listed)};
}

std::string command_for(std::string_view name, const ResolvedTarget& root,
                        const ViewRequest& request, std::size_t budget) {
  std::string command(name);
  if (!request.filter.empty()) command += " " + quote(request.filter);
  if (!root.ref) {
    command += " --window " + root.snapshot.window.ref.text();
  } else {
    command += (name == "tree" ? " " : " --root ") + root.ref.text();
  }
  if (request.skeleton) command += " --skeleton";
  if (request.with_refs) command += " --refs";
  if (request.all) command += " --all";
  if (request.offscreen) command += " --offscreen";
  if (request.with_bounds) command += " --bounds";
  if (budget > default_budget) command += formatted(" --budget {}", budget);
  return command;
}

/// Returns a budget that is large enough for `entries`, whichever refs they get.
std::size_t budget_for(const WindowSnapshot& snapshot, const std::vector<Entry>& entries,
                       bool with_bounds) {
  constexpr std::size_t room_for_ref = 14;
  constexpr std::size_t step = 1000;
  std::size_t size = window_line(snapshot.window).size();
  for (const Entry& entry : entries) {
    size += indented_line(element_of(snapshot.named, entry), with_bounds).size() + room_for_ref;
  }
  return ((size / step) + 2) * step;
}

std::size_t budget_for_lines(const Window& window, const ViewRequest& request) {
  constexpr std::size_t room_for_last_lines = 160;
  return request.budget -
         std::min(request.budget, window_line(window).size() + room_for_last_lines);
}

/// Records how many of the `wanted` entries the view lacks, and the command that shows them.
void count_omitted(View& view, std::string_view command, const ResolvedTarget& root,
                   const ViewRequest& request, const std::vector<Entry>& wanted,
                   std::size_t min_budget = 0) {
  view.omitted = wanted.size() - view.elements.size();
  if (view.omitted == 0) return;
  const std::size_t needed = budget_for(root.snapshot, wanted, request.with_bounds);
  view.more = command_for(command, root, request, std::max(needed, min_budget));
}

void note_limits(Session& session, const WindowSnapshot& snapshot, bool is_empty) {
  if (snapshot.tree().cut_short) {
    session.notes.push_back(
        formatted("@{} is too large or too deep to read whole; parts are missing",
                  snapshot.window.ref.text()));
  }
  if (is_empty || snapshot.tree().still_loading)
    session.notes.push_back(explain_empty(session, snapshot.window));
}

void note_hidden_items(Session& session, const WindowSnapshot& snapshot,
                       const std::vector<Entry>& entries) {
  const auto area = std::ranges::find_if(
      entries, [&](const Entry& entry) { return may_hide_items(snapshot.named, entry.node); });
  if (area == entries.end()) return;
  session.notes.push_back(formatted(
      "@{0} does not tell what it shows. If it shows items, look in `menu` for a list view, or "
      "read them with `capture {0} --ocr`",
      issue_ref(session, snapshot, area->node).ref.text()));
}

/// A caller who narrows or widens the view, or raises its budget, gets every line.
bool folds_look_alikes(const ViewRequest& request) {
  return !request.all && !request.root && request.roles.empty() && request.filter.empty() &&
         request.budget <= default_budget;
}

void note_family(Session& session, const ResolvedTarget& root) {
  const Window& window = root.snapshot.window;
  for (const Window& other : family_of(window, root.listed)) {
    if (other.ref == window.ref || other.kind != WindowKind::Dialog) continue;
    session.notes.push_back(formatted("{} {}: `snapshot --window {}`",
                                      window.behind_modal && other.modal
                                          ? "this window is blocked by the dialog"
                                          : "this window has the dialog",
                                      short_label(other), other.ref.text()));
  }
}

std::vector<Entry> wanted_entries(Session& session, const ResolvedTarget& root,
                                  const ViewRequest& request) {
  const WindowSnapshot& snapshot = root.snapshot;
  std::vector<Entry> wanted = choose_entries(
      snapshot.named, {.all = request.all, .offscreen = request.offscreen, .root = root.node});
  const auto is_canvas = [&](const Entry& entry) {
    return entry.node != root.node && snapshot.named.names[entry.node].empty() &&
           snapshot.tree()[entry.node].role == Role::Custom &&
           is_self_drawn_area(snapshot.named, entry.node);
  };
  note_limits(session, snapshot, std::ranges::all_of(wanted, is_canvas));
  if (const std::optional<Rect>& tray = snapshot.window.tray;
      tray && request.surface == Surface::Tray) {
    std::erase_if(wanted, [&](const Entry& entry) {
      const std::optional<Rect>& bounds = snapshot.tree()[entry.node].bounds;
      return !bounds || !tray->contains(bounds->centre());
    });
    for (Entry& entry : wanted) entry.depth = 0;
  }
  if (!request.roles.empty()) {
    std::erase_if(wanted, [&](const Entry& entry) {
      return !request.roles.has(snapshot.tree()[entry.node].role);
    });
    for (Entry& entry : wanted) entry.depth = 0;
  }
  if (!request.filter.empty()) {
    std::erase_if(wanted, [&](const Entry& entry) {
      return !contains_ignoring_case(snapshot.named.names[entry.node], request.filter) &&
             !contains_ignoring_case(snapshot.tree()[entry.node].id, request.filter);
    });
    for (Entry& entry : wanted) entry.depth = 0;
    if (wanted.empty()) {
      session.notes.push_back(
          formatted("nothing on screen has {} in its name or id; `find` also "
                    "searches menus and what is scrolled away{}",
                    quote(elide_middle(request.filter, 80)),
                    request.window || request.root ? "" : ", and --window chooses a window"));
    }
  }
  return wanted;
}

View build_skeleton(Session& session, const ResolvedTarget& root, const ViewRequest& request) {
  const WindowSnapshot& snapshot = root.snapshot;
  const std::vector<Region> regions =
      outline(snapshot.named, wanted_entries(session, root, request), root.node);
  std::vector<Entry> entries;
  entries.reserve(regions.size());
  for (const Region& region : regions) entries.push_back(region.entry);
  View view{.window = snapshot.window, .with_bounds = request.with_bounds};
  std::size_t budget = budget_for_lines(view.window, request);
  view.elements = issue_refs(session, snapshot,
                             fit_entries(snapshot.named, entries, budget, request.with_bounds));
  for (Element& element : view.elements) {
    const auto region =
        std::ranges::lower_bound(regions, snapshot.find(element.node.native_id), {},
                                 [](const Region& each) { return each.entry.node; });
    element.inside = region->inside;
    element.sample = region->sample;
  }
  fit_to_budget(view.elements, budget, request.with_bounds);
  count_omitted(view, "snapshot", root, request, entries);
  mark_printed(session, snapshot, view.elements);
  view.id = store_view(session, view.window, view.elements);
  return view;
}

/// `earlier` is the view that the caller has already seen, if there is one. The changes since that
/// view are returned, unless they are longer than the whole view.
View build_view(Session& session, const ResolvedTarget& root, const ViewRequest& request,
                const std::optional<StoredView>& earlier = {}) {
  const WindowSnapshot& snapshot = root.snapshot;
  const std::vector<Entry> wanted = wanted_entries(session, root, request);
  std::vector<Entry> entries = wanted;
  if (request.depth) {
    const std::vector<Entry> shallow = every_entry(snapshot.tree(), root.node, request.depth);
    std::erase_if(entries, [&](const Entry& entry) {
      return !std::ranges::binary_search(shallow, entry.node, {}, &Entry::node);
    });
  }
  View view{.window = snapshot.window, .with_bounds = request.with_bounds};
  const std::size_t budget = budget_for_lines(view.window, request);
  if (earlier) {
    std::vector<Element> all = issue_refs(session, snapshot, entries);
    Changes changes = diff(earlier->elements, all);
    for (Element& element : changes.changed) {
      if (!earlier->has_states) element.change.reset();
    }
    if (!is_longer_than(changes, all))
      return changes_of(session, snapshot, all, std::move(changes), budget);
  }
  view.elements = issue_refs(session, snapshot,
                             fit_entries(snapshot.named, entries, budget, request.with_bounds));
  // The folded lines are stored too, so that a later diff does not list them as new.
  view.id = store_view(session, view.window, view.elements);
  const std::size_t fitting = view.elements.size();
  if (folds_look_alikes(request)) fold_look_alikes(view.elements);
  constexpr std::size_t unfolding_budget = 17'000;
  static_assert(unfolding_budget > default_budget);
  count_omitted(view, "snapshot", root, request, wanted,
                view.elements.size() < fitting ? unfolding_budget : 0);
  mark_printed(session, snapshot, view.elements);
  note_hidden_items(session, snapshot, entries);
  return view;
}

}  // namespace

View changes_of(Session& session, const WindowSnapshot& snapshot, const std::vector<Element>& after,
                Changes changes, std::size_t budget) {
  View view{.window = snapshot.window, .id = store_view(session, snapshot.window, after)};
  if (snapshot.tree().cut_short && !changes.removed.empty()) {
    changes.removed.clear();
    session.notes.push_back(
        formatted("@{} could not be read whole, so the diff does not say what has gone",
                  snapshot.window.ref.text()));
  }
  for (std::vector<Element>* list :
       {&changes.changed, &changes.added, &changes.removed, &changes.reordered})
    view.omitted += fit_to_budget(*list, budget).omitted;
  if (view.omitted > 0) view.more = "snapshot --window " + snapshot.window.ref.text();
  std::vector<Element> printed = changes.changed;
  printed.insert(printed.end(), changes.added.begin(), changes.added.end());
  mark_printed(session, snapshot, printed);
  view.changes = std::move(changes);
  return view;
}

View take_snapshot(Session& session, ViewRequest request) {
  std::optional<StoredView> earlier =
      request.since ? load_view(session, *request.since) : std::nullopt;
  if (earlier && !request.window && !request.root && !request.surface)
    request.window = earlier->window;
  const ResolvedTarget root = read_root(session, request);
  if (request.since && (!earlier || earlier->window != root.snapshot.window.ref)) {
    session.notes.push_back(
        formatted("{} is {}, so this is the whole view", *request.since,
                  earlier ? "a view of another window" : "not among the views that are kept"));
    earlier.reset();
  }
  log_idle_read(session, root.snapshot);
  note_family(session, root);
  if (root.snapshot.tree().has_more_offscreen && root.node == 0)
    session.notes.emplace_back("more is scrolled away: add --offscreen");
  return request.skeleton ? build_skeleton(session, root, request)
                          : build_view(session, root, request, earlier);
}

View view_of(Session& session, const WindowSnapshot& snapshot, std::size_t budget) {
  return build_view(session, {.snapshot = snapshot, .node = 0}, {.budget = budget});
}

View dump_tree(Session& session, const ViewRequest& request) {
  const ResolvedTarget root = read_root(session, request);
  const WindowSnapshot& snapshot = root.snapshot;
  note_limits(session, snapshot, snapshot.tree().size() <= 1);
  std::vector<Entry> entries = every_entry(snapshot.tree(), root.node, request.depth);
  View view{.window = snapshot.window,
            .with_bounds = request.with_bounds,
            .cut_short = snapshot.tree().cut_short};
  for (const Entry& entry : entries) {
    Element& element = view.elements.emplace_back(element_of(snapshot.named, entry));
    element.window = snapshot.window.ref;
  }
  std::size_t budget = budget_for_lines(view.window, request);
  if (request.with_refs) {
    // The view is cut once before refs are issued, so that few refs are stored without being shown.
    // It is cut again below, because refs make the lines longer.
    std::size_t generous = budget;
    fit_to_budget(view.elements, generous, request.with_bounds);
    entries.resize(view.elements.size());
    view.elements = issue_refs(session, snapshot, entries);
  }
  fit_to_budget(view.elements, budget, request.with_bounds);
  if (request.with_refs) mark_printed(session, snapshot, view.elements);
  view.id = view_id(view.window, view.elements);
  count_omitted(view, "tree", root, request, every_entry(snapshot.tree(), root.node, std::nullopt));
  return view;
}

std::string explain_empty(Session& session, const Window& window) {
  const std::string why = session.accessibility().explain_empty(window);
  return window.rect
             ? formatted(
                   "{}. `capture {} --ocr` reads its text from the pixels, with points to click",
                   why, window.ref.text())
             : why;
}

}  // namespace deskhand
