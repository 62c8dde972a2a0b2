#include "engine/act/options.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/act/edit/focus.hpp"
#include "engine/act/input/keyboard.hpp"
#include "engine/act/input/pointer.hpp"
#include "engine/act/perform.hpp"
#include "engine/act/scrolling.hpp"
#include "engine/read/grids.hpp"
#include "engine/refs/refs.hpp"
#include "engine/resolve/selector_errors.hpp"
#include "model/candidates.hpp"
#include "model/trait.hpp"
#include "view/grid.hpp"
#include "view/match.hpp"
#include "view/name_match.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

bool is_option(const Node& node) {
  return row_roles.has(node.role) ||
         Roles{Role::TabItem, Role::MenuItem, Role::RadioButton}.has(node.role);
}

std::vector<NodeIndex> options_of(const ResolvedTarget& container) {
  const Tree& tree = container.snapshot.tree();
  std::vector<NodeIndex> options;
  const NodeIndex end = tree.subtree_end(container.node);
  for (NodeIndex node = container.node + 1; node < end; ++node) {
    if (!is_option(tree[node])) continue;
    options.push_back(node);
    if (tree[node].role == Role::TabItem) node = tree.subtree_end(node) - 1;
  }
  return options;
}

ResolvedTarget with_options(Session& session, const ResolvedTarget& container,
                            const std::string& name = {}) {
  return reread(session, container, {.reach = Reach::ClosedMenus, .row_name = name});
}

/// The arrow keys cannot count the options if only some are known, or if a search field has the
/// keys.
bool needs_click_on_option(const ResolvedTarget& box) {
  const Tree& tree = box.snapshot.tree();
  bool is_in_popover = false;
  for (NodeIndex node = box.node + 1; tree.is_within(node, box.node); ++node) {
    is_in_popover = is_in_popover || tree[node].traits.has(Trait::Floating);
    if (is_in_popover && (tree[node].unread > 0 || tree[node].role == Role::Edit)) return true;
  }
  return false;
}

ResolvedTarget find_option(Session& session, const ResolvedTarget& container,
                           const std::string& name) {
  const std::vector<NodeIndex> options = options_of(container);
  std::vector<NodeIndex> matches =
      match_selector(container.snapshot.named, {Selector::Kind::Name, {}, name}, container.node);
  std::erase_if(matches,
                [&](NodeIndex node) { return !std::ranges::binary_search(options, node); });
  const std::string where =
      formatted("{} in {}", quote(elide_middle(name, 80)), short_label(container.element()));
  const Tree& tree = container.snapshot.tree();
  if (matches.empty() && !options.empty() && container.control().role == Role::ComboBox &&
      tree[tree[options.front()].parent].unread > 0 && needs_click_on_option(container)) {
    throw Error(Code::Timeout, formatted("none of the options in view is {}", where),
                "`expand` the combo box, `scroll` its list, and click the option");
  }
  if (matches.empty()) {
    throw with_candidates(
        Error(Code::NotFound, formatted("there is no option {}", where),
              options.empty() ? "it tells none of its options: choose with `key` (Up, Down)"
                              : "give an option's whole name"),
        as_candidates(session, container.snapshot, options));
  }
  if (matches.size() > 1 ||
      !has_no_unread_twin(container.control(), container.snapshot.tree()[matches.front()])) {
    const std::string_view trouble =
        matches.size() > 1 ? "several options" : "too many rows to rule out a second";
    throw with_candidates(Error(Code::Ambiguous, formatted("there are {} {}", trouble, where),
                                "select the one you mean by its ref"),
                          as_candidates(session, container.snapshot, matches));
  }
  ResolvedTarget option = container;
  option.node = matches.front();
  option.ref = issue_ref(session, option.snapshot, option.node).ref;
  require_usable(option);
  return option;
}

bool is_open(const ResolvedTarget& box) { return box.control().states.has(State::Expanded); }

ResolvedTarget open_list(Session& session, const ResolvedTarget& box,
                         const std::string& name = {}) {
  const Preparation preparation(session.sent_mark());
  if (!box.control().traits.has(Trait::OpensOnlyByPointer)) {
    session.deadline.sleep(perform(session, box, Operation::Expand).hold);
  } else if (is_headed(session)) {
    click_on(session, box);
  } else {
    throw only_by_real_input(box, "set");
  }
  const Deadline patience = session.deadline.within(session.timing.max_settle_time);
  for (;;) {
    ResolvedTarget now = with_options(session, box, name);
    if (!options_of(now).empty() || patience.passed()) return now;
    patience.sleep(session.timing.quiet);
  }
}

void close_list(Session& session, const ResolvedTarget& box) {
  const ResolvedTarget now = with_options(session, box);
  if (!is_open(now)) return;
  const Preparation preparation(session.sent_mark());
  if (!box.control().traits.has(Trait::OpensOnlyByPointer)) {
    session.deadline.sleep(perform(session, now, Operation::Collapse).hold);
  } else if (is_headed(session)) {
    press_keys(session, box.snapshot.window, {Chord{{}, NamedKey::Escape}});
  }
}

/// Moves to the option with the arrow keys, which need none of the list's geometry. The list is
/// opened first, because a closed box would select every option on the way.
void step_to_option(Session& session, const ResolvedTarget& box, const ResolvedTarget& option) {
  std::vector<NodeIndex> options = options_of(box);
  std::erase_if(options, [&](NodeIndex node) {
    return box.snapshot.tree()[node].states.has(State::Disabled);
  });
  std::vector keys(
      static_cast<std::size_t>(std::ranges::find(options, option.node) - options.begin()),
      Chord{{}, NamedKey::Down});
  keys.insert(keys.begin(), {{}, NamedKey::Home});
  if (!is_open(box)) {
    const Window& window = box.snapshot.window;
    const auto popups = [&] {
      return popup_count(session.windows({.process = window.process}), window);
    };
    const std::size_t popups_before = popups();
    open_list(session, box);
    // A browser reports the box as open before it shows the list, and loses the keys in between.
    poll_until(session, [&] { return popups() > popups_before; });
    session.deadline.sleep(session.timing.poll);
  }

  press_keys(session, box.snapshot.window, keys);
}

/// Chooses the highlighted option of the open list.
Via confirm_option(Session& session, const ResolvedTarget& box, const std::string& name) {
  if (box.control().traits.has(Trait::EnterChoosesTwice)) {
    const ResolvedTarget option = find_option(session, with_options(session, box, name), name);
    if (!option.control().states.has(State::Offscreen)) {
      click_on(session, option);
      return Via::Pointer;
    }
  }
  press_keys(session, box.snapshot.window, {Chord{{}, NamedKey::Enter}});
  return Via::Keyboard;
}

/// Returns the list of an open combo box if that list makes its rows only as they come into view.
std::optional<ResolvedTarget> list_on_demand(Session& session, const ResolvedTarget& box) {
  const Tree& tree = box.snapshot.tree();
  for (NodeIndex node = box.node + 1; tree.is_within(node, box.node); ++node) {
    if (tree[node].unread == 0 || !tree[node].traits.has(Trait::RowsOnDemand)) continue;
    ResolvedTarget list = box;
    list.node = node;
    list.ref = issue_ref(session, box.snapshot, node).ref;
    return list;
  }
  return std::nullopt;
}

/// Scrolls through the whole list, and returns the index of the only row that has the name.
std::int32_t scroll_through_options(Session& session, const ResolvedTarget& list,
                                    const std::string& name) {
  const WantedName wanted(name);
  std::map<int, std::set<std::int32_t>> rows_by_distance;
  for (std::int32_t next = 0; next < list.control().row_count;) {
    reach_row(session, list, next);
    const ResolvedTarget part = reread(session, list, {.reach = Reach::ScrolledAway});
    for (const IndexedNode& row : rows_of(part.snapshot.tree(), part.node)) {
      if (const auto distance = wanted.distance(part.snapshot.named.names[row.node], false))
        rows_by_distance[*distance].insert(row.place);
      if (row.place == next) ++next;
    }
  }
  const std::string what = quote(elide_middle(name, 80));
  if (rows_by_distance.empty())
    throw Error(Code::NotFound, formatted("there is no option {}", what),
                "give an option's whole name");
  if (rows_by_distance.begin()->second.size() > 1)
    throw Error(Code::Ambiguous, formatted("there are several options {}", what),
                "`expand` the combo box, and click the option that you mean");
  return *rows_by_distance.begin()->second.begin();
}

SentAction click_option(Session& session, const ResolvedTarget& box, const std::string& name) {
  if (!is_headed(session)) throw only_by_real_input(box, "set");
  if (const std::optional<ResolvedTarget> list = list_on_demand(session, box)) {
    const std::int32_t row = scroll_through_options(session, *list, name);
    // The row goes to the middle of the list, because a row at the edge may be partly hidden.
    const Preparation preparation(session.sent_mark());
    perform(session, *list, Operation::ShowRow,
            formatted("{}", (row + 0.5) / list->control().row_count));
    session.deadline.sleep(session.timing.poll);
    reach_row(session, *list, row);
  }
  ResolvedTarget option = find_option(session, with_options(session, box), name);
  if (option.control().states.has(State::Offscreen)) {
    reveal(session, option);
    option = reread(session, option, {});
  }
  click_on(session, option);
  return {.via = Via::Pointer, .value = option.snapshot.named.names[option.node]};
}

SentAction choose_listed(Session& session, const ResolvedTarget& box, const std::string& name) {
  if (needs_click_on_option(box)) return click_option(session, box, name);
  const ResolvedTarget option = find_option(session, box, name);
  const std::string& chosen = option.snapshot.named.names[option.node];
  if (box.control().value == chosen) return {};
  if (option.control().actions.has(Action::Select)) {
    return {.via = Via::Select,
            .delivery = perform(session, option, Operation::Select),
            .value = chosen};
  }
  if (!is_headed(session)) throw only_by_real_input(box, "set");
  step_to_option(session, box, option);
  return {.via = confirm_option(session, box, name), .value = chosen};
}

}  // namespace

SentAction choose_in_combo_box(Session& session, const ResolvedTarget& box,
                               const std::string& name) {
  if (is_headed(session)) {
    require_real_input(session.context.input, box.snapshot.window);
    raise_for_input(session, box.snapshot.window);
  }
  const ResolvedTarget listed = with_options(session, box, name);
  if (!options_of(listed).empty() || is_open(listed) ||
      !box.control().actions.has(Action::Expand)) {
    return choose_listed(session, listed, name);
  }
  // Some toolkits make the options only when the list opens, as GTK 4, WPF and WinUI do.
  const std::size_t sent_before = session.sent_mark().count;
  try {
    const SentAction sent = choose_listed(session, open_list(session, listed, name), name);
    if (sent.via != Via::Keyboard && sent.via != Via::Pointer && sent.delivery.answered)
      // The choice has been made, and its handler may have opened a dialog that blocks the window.
      try_step(session, [&] { close_list(session, box); });
    return sent;
  } catch (const Error& error) {
    // A program that may be busy with the choice is sent nothing more.
    if (session.sent_mark().count == sent_before && error.retry_safe) close_list(session, box);
    throw;
  }
}

ResolvedTarget find_option_or_row(Session& session, const ResolvedTarget& container,
                                  const std::string& name) {
  // With more unread rows than this, ruling out a second match takes too long. A match that was
  // already read is then offered as a candidate, and the caller can select it by its ref.
  constexpr std::size_t quick_to_search = 10'000;
  const ResolvedTarget near = with_options(session, container, name);
  const Node& list = near.control();
  const bool is_at_hand =
      !match_selector(near.snapshot.named, {Selector::Kind::Name, {}, name}, near.node).empty();
  if (list.unread == 0 || list.row_count == 0 || list.traits.has(Trait::SearchedByName) ||
      (is_at_hand && list.unread > quick_to_search))
    return find_option(session, near, name);
  const RowSearch search =
      search_rows(session, near, {.text = name, .exact = true}, 0, SearchUntil::End);
  const std::string what =
      formatted("{} in {}", quote(elide_middle(name, 80)), short_label(near.element()));
  if (search.found.empty()) {
    throw Error(search.unfinished.empty() ? Code::NotFound : Code::Timeout,
                formatted("no row {} {}", search.unfinished.empty() ? "is" : "so far is", what),
                search.unfinished.empty() ? "give a cell's whole text" : search.unfinished);
  }
  if (search.found.size() > 1 || !search.unfinished.empty()) {
    const std::int32_t first = search.found.front() + 1;
    const std::string doubt = search.found.size() > 1
                                  ? formatted("so is row {}", search.found[1] + 1)
                                  : "a second is not ruled out: " + search.unfinished;
    throw Error(Code::Ambiguous, formatted("row {} is {}, and {}", first, what, doubt),
                formatted("`select {} --row {}` takes that one", near.ref.text(), first));
  }
  ResolvedTarget row = reach_row(session, near, search.found.front()).row;
  const NamedTree& named = row.snapshot.named;
  // The list may have changed during the search.
  if (std::ranges::none_of(cells_of(named, row.node), [&](const IndexedNode& cell) {
        return text_matches(text_of_cell(named, cell.node), {.text = name, .exact = true});
      }))
    throw Error(Code::StaleRef, formatted("the row {} moved during the search", what), "try again");
  require_usable(row);
  return row;
}

}  // namespace deskhand
