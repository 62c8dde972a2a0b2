#include "engine/views.hpp"

#include <algorithm>

#include "engine/refs.hpp"
#include "engine/surfaces.hpp"
#include "engine/window_choice.hpp"
#include "model/format.hpp"
#include "model/text.hpp"

namespace deskhand {
namespace {

/// No line is shorter, so a budget bounds how many refs a view can need.
constexpr std::size_t shortest_line = 12;

/// The window's own node, or the one that `request.root` names.
Located read_root(Session& session, const ViewRequest& request) {
  const ReadRequest read{.reach = request.offscreen ? Reach::ScrolledAway : Reach::OnScreen,
                         .exact_bounds = request.with_bounds};
  if (request.root) return locate(session, *request.root, Purpose::Read, read);
  if (request.surface) {
    Located surface = front_surface(session, request.window, *request.surface);
    if (surface.ref) return locate(session, {.target = surface.ref}, Purpose::Read, read);
    surface.reading =
        session.read(surface.reading.window,
                     {.reach = read.reach,
                      .exact_bounds = read.exact_bounds || request.surface == Surface::Tray});
    return surface;
  }
  ChosenWindow chosen = choose_window(session, request.window);
  return {
      .reading = session.read(chosen.window, read), .node = 0, .listed = std::move(chosen.listed)};
}

std::string command_for(std::string_view name, const Located& root, const ViewRequest& request,
                        std::size_t budget) {
  std::string command(name);
  if (!request.filter.empty()) command += " " + quote(request.filter);
  if (!root.ref) {
    command += " --window " + root.reading.window.ref.text();
  } else {
    command += (name == "tree" ? " " : " --root ") + root.ref.text();
  }
  if (request.all) command += " --all";
  if (request.offscreen) command += " --offscreen";
  if (request.with_bounds) command += " --bounds";
  if (budget > default_budget) command += formatted(" --budget {}", budget);
  return command;
}

/// Enough for `entries`, whatever refs they get.
std::size_t budget_for(const Reading& reading, const std::vector<Entry>& entries,
                       bool with_bounds) {
  constexpr std::size_t room_for_ref = 14;
  constexpr std::size_t step = 1000;
  std::size_t size = window_line(reading.window).size();
  for (const Entry& entry : entries) {
    size += indented_line(element_of(reading.named, entry), with_bounds).size() + room_for_ref;
  }
  return ((size / step) + 2) * step;
}

/// Cuts `view.elements` to the budget, and accounts for all of `wanted` that it then lacks.
void apply_budget(View& view, std::string_view command, const Located& root,
                  const ViewRequest& request, const std::vector<Entry>& wanted) {
  constexpr std::size_t room_for_last_line = 100;
  const std::size_t frame = window_line(view.window).size() + room_for_last_line;
  std::size_t budget = request.budget - std::min(request.budget, frame);
  fit_to_budget(view.elements, budget, request.with_bounds);
  view.omitted = wanted.size() - view.elements.size();
  if (view.omitted == 0) return;
  view.more =
      command_for(command, root, request, budget_for(root.reading, wanted, request.with_bounds));
}

void note_limits(Session& session, const Reading& reading, bool is_empty) {
  if (reading.tree().cut_short) {
    session.notes.push_back(
        formatted("@{} is too large or too deep to read whole; parts are missing",
                  reading.window.ref.text()));
  }
  if (is_empty || reading.tree().still_loading)
    session.notes.push_back(explain_empty(session, reading.window));
}

void note_family(Session& session, const Located& root) {
  const Window& window = root.reading.window;
  for (const Window& other : family_of(window, root.listed)) {
    if (other.ref == window.ref || other.kind != WindowKind::Dialog) continue;
    session.notes.push_back(formatted("{} {}: `snapshot --window {}`",
                                      window.behind_modal && other.modal
                                          ? "this window is blocked by the dialog"
                                          : "this window has the dialog",
                                      mention(other), other.ref.text()));
  }
}

View build_view(Session& session, const Located& root, const ViewRequest& request) {
  const Reading& reading = root.reading;
  std::vector<Entry> wanted = choose_entries(
      reading.named, {.all = request.all, .offscreen = request.offscreen, .root = root.node});
  note_limits(session, reading, wanted.empty());
  if (const std::optional<Rect>& tray = reading.window.tray;
      tray && request.surface == Surface::Tray) {
    std::erase_if(wanted, [&](const Entry& entry) {
      const std::optional<Rect>& bounds = reading.tree()[entry.node].bounds;
      return !bounds || !tray->contains(bounds->centre());
    });
    for (Entry& entry : wanted) entry.depth = 0;
  }
  if (!request.roles.empty()) {
    std::erase_if(wanted, [&](const Entry& entry) {
      return !request.roles.has(reading.tree()[entry.node].role);
    });
    for (Entry& entry : wanted) entry.depth = 0;
  }
  if (!request.filter.empty()) {
    std::erase_if(wanted, [&](const Entry& entry) {
      return !contains_ignoring_case(reading.named.names[entry.node], request.filter) &&
             !contains_ignoring_case(reading.tree()[entry.node].id, request.filter);
    });
    for (Entry& entry : wanted) entry.depth = 0;
    if (wanted.empty()) {
      session.notes.push_back(
          formatted("nothing on screen has {} in its name or id; `find` also "
                    "searches menus and what is scrolled away",
                    quote(elide_middle(request.filter, 80))));
    }
  }
  std::vector<Entry> entries = wanted;
  if (request.depth) {
    const std::vector<Entry> shallow = every_entry(reading.tree(), root.node, request.depth);
    std::erase_if(entries, [&](const Entry& entry) {
      return !std::ranges::binary_search(shallow, entry.node, {}, &Entry::node);
    });
  }
  View view{.window = reading.window,
            .id = view_id(reading, entries),
            .with_bounds = request.with_bounds};
  entries.resize(std::min(entries.size(), request.budget / shortest_line));
  view.elements = issue_refs(session, reading, entries);
  apply_budget(view, "snapshot", root, request, wanted);
  mark_printed(session, reading, view.elements);
  return view;
}

}  // namespace

std::string view_id(const Reading& reading, const std::vector<Entry>& entries) {
  const Digest digest = Hasher()
                            .add(reading.window.ref.number)
                            .add(reading.window.title)
                            .add(digest_of(reading.named, entries))
                            .digest();
  return formatted("v{:010x}", digest >> 24U);
}

View take_snapshot(Session& session, const ViewRequest& request) {
  const Located root = read_root(session, request);
  note_family(session, root);
  if (root.reading.tree().has_more_offscreen && root.node == 0)
    session.notes.emplace_back("more is scrolled away: add --offscreen");
  return build_view(session, root, request);
}

View view_of(Session& session, const Reading& reading, std::size_t budget) {
  return build_view(session, {.reading = reading, .node = 0}, {.budget = budget});
}

View dump_tree(Session& session, const ViewRequest& request) {
  const Located root = read_root(session, request);
  const Reading& reading = root.reading;
  note_limits(session, reading, reading.tree().size() <= 1);
  const std::vector<Entry> entries = every_entry(reading.tree(), root.node, request.depth);
  View view{.window = reading.window,
            .id = view_id(reading, entries),
            .with_bounds = request.with_bounds};
  for (const Entry& entry : entries) {
    Element& element = view.elements.emplace_back(element_of(reading.named, entry));
    element.window = reading.window.ref;
  }
  apply_budget(view, "tree", root, request, every_entry(reading.tree(), root.node, std::nullopt));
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
