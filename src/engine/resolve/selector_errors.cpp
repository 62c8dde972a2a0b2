#include "engine/resolve/selector_errors.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/read/snapshot.hpp"
#include "engine/refs/refs.hpp"
#include "model/candidates.hpp"
#include "model/trait.hpp"
#include "view/grid.hpp"
#include "view/match.hpp"
#include "view/render.hpp"

namespace deskhand {
namespace {

constexpr std::size_t max_candidates = 10;

std::vector<Match> similar_controls(const SelectorScopes& scopes, const Selector& selector) {
  std::vector<Match> misses;
  std::unordered_set<std::string> seen;
  for (const Match& scope : scopes.roots) {
    for (const NodeIndex node : near_misses(scope.snapshot->named, selector, scope.node)) {
      const Match miss{scope.snapshot, node};
      if (seen.insert(miss.control().native_id.key).second) misses.push_back(miss);
    }
  }
  return misses;
}

/// Says how to reach the cell that the selector names, if a grid has that cell and did not give it.
std::string hint_for_unread_cell(Session& session, const SelectorScopes& scopes,
                                 const Selector& selector) {
  const std::optional<CellRange> cell = parse_cell(selector.text);
  if (!cell || selector.kind == Selector::Kind::Id) return {};
  const bool is_place = place_of(selector).has_value();
  for (const Match& scope : scopes.roots) {
    for (const NodeIndex grid : grids_in(scope.snapshot->tree(), scope.node)) {
      const Node& list = scope.snapshot->tree()[grid];
      if (!is_place && list.traits.has(Trait::Sheet))
        return formatted("`cell:{}` reaches a cell that is out of view", selector.text);
      if (is_place && list.unread > 0 && list.traits.has(Trait::RowsOnDemand) &&
          (list.row_count == 0 || cell->rows.end <= list.row_count)) {
        return formatted("`scroll-to {} --row {}` first",
                         issue_ref(session, *scope.snapshot, grid).ref.text(), cell->rows.end);
      }
    }
  }
  return {};
}

std::string hint_for_no_match(Session& session, const WindowSnapshot& snapshot,
                              const Selector& selector) {
  if (const std::optional<std::string> ref = ref_meant_by(selector.text, 'e');
      ref && *ref != selector.text)
    return formatted("if you mean the ref, write {}", *ref);
  if (starts_with_typographic_quote(selector.text))
    return "typographic quotation marks count as a part of the name; leave them out, or use "
           "straight marks";
  const Tree& tree = snapshot.tree();
  std::string hint =
      tree.size() <= 1 || tree.still_loading
          ? explain_empty(session, snapshot.window)
          : formatted("`snapshot --window {}` lists its controls, and `find` takes part of a name",
                      snapshot.window.ref.text());
  if (std::ranges::any_of(tree.nodes, [](const Node& node) {
        return node.role == Role::MenuItem && node.actions.has(Action::Expand) &&
               node.children.empty();
      }))
    hint += "; its closed menus were not searched, and `menu` lists them";
  return hint;
}

}  // namespace

std::string quoted_target_of(const TargetQuery& query) {
  return quote(elide_middle(to_string(query.target), 80));
}

std::vector<Element> as_candidates(Session& session, const WindowSnapshot& snapshot,
                                   const std::vector<NodeIndex>& nodes) {
  if (nodes.empty()) return {};
  std::vector<Entry> entries;
  for (const NodeIndex node : nodes) {
    if (entries.size() < max_candidates) entries.push_back({node, 0});
  }
  std::vector<Element> elements = issue_refs(session, snapshot, entries);
  mark_printed(session, snapshot, elements);
  return elements;
}

Error with_matches(Session& session, Error error, const SelectorScopes& scopes,
                   const std::vector<Match>& matches) {
  std::vector<Element> elements;
  for (const WindowSnapshot& snapshot : scopes.snapshots) {
    std::vector<NodeIndex> nodes;
    for (const Match& match : matches) {
      if (match.snapshot == &snapshot) nodes.push_back(match.node);
    }
    std::ranges::move(as_candidates(session, snapshot, nodes), std::back_inserter(elements));
  }
  return with_candidates(std::move(error), std::move(elements));
}

Error no_match_error(Session& session, const TargetQuery& query, const SelectorScopes& scopes,
                     const std::vector<Match>& matches, std::vector<std::string> gaps) {
  const auto& selector = std::get<Selector>(query.target);
  const std::string asked = quoted_target_of(query);
  const auto failure = [&](Code code, const std::string& message, const std::string& hint) {
    return with_matches(session, Error(code, message, hint), scopes,
                        matches.empty() ? similar_controls(scopes, selector) : matches);
  };
  if (std::string hint = hint_for_unread_cell(session, scopes, selector); !hint.empty())
    gaps.push_back(std::move(hint));
  if (!gaps.empty()) {
    return failure(Code::Timeout,
                   formatted("the search for {} is incomplete: {}", asked, join(gaps, "; ")),
                   "search that part, or narrow the selector with --in");
  }
  if (!matches.empty()) {
    return failure(Code::NotFound, formatted("only {} controls match {}", matches.size(), asked),
                   "pass one of their refs, or a lower --nth");
  }
  const WindowSnapshot& snapshot = *scopes.roots.back().snapshot;

  return failure(Code::NotFound,
                 formatted("nothing matches {} in {}", asked, short_label(snapshot.window)),
                 hint_for_no_match(session, snapshot, selector));
}

}  // namespace deskhand
