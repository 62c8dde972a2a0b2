#include "engine/resolve/selector_ranking.hpp"

#include <algorithm>
#include <unordered_set>

#include "model/trait.hpp"
#include "view/match.hpp"

namespace deskhand {
namespace {

/// Keeps only the matches that pass `test`. If no match passes, keeps them all.
template <typename Test>
void prefer(std::vector<Match>& matches, Test test) {
  if (std::ranges::none_of(matches, test)) return;
  std::erase_if(matches, [&](const Match& match) { return !test(match); });
}

/// In a list of plain boxes no container has a name, so --in names a text of the row.
std::vector<Hit> hits_beside(const Match& text, const Selector& selector) {
  const WindowSnapshot& snapshot = *text.snapshot;
  std::vector<Hit> hits = selector_hits(snapshot.named, selector, 0);
  std::vector<NodeIndex> controls(hits.size());
  std::ranges::transform(hits, controls.begin(), &Hit::node);
  const std::vector<IdentifyingNodes> all =
      identifying_nodes(snapshot.named, snapshot.window, controls);
  std::vector<Hit> beside;
  for (std::size_t index = 0; index < hits.size(); ++index) {
    const IdentifyingNodes& nodes = all[index];
    if (std::ranges::count(nodes.record.empty() ? nodes.surroundings : nodes.record, text.node) > 0)
      beside.push_back(hits[index]);
  }
  return beside;
}

std::vector<Match> all_matches(const SelectorScopes& scopes, const TargetQuery& query) {
  const auto& selector = std::get<Selector>(query.target);
  std::vector<Match> matches;
  std::unordered_set<std::string> seen;
  for (const Match& scope : scopes.roots) {
    std::vector<Hit> hits = selector_hits(scope.snapshot->named, selector, scope.node);
    if (hits.empty() && query.in && !place_of(selector)) hits = hits_beside(scope, selector);
    for (const Hit& hit : hits) {
      const Match match{scope.snapshot, hit.node, hit.rank};
      if (seen.insert(match.control().native_id.key).second) matches.push_back(match);
    }
  }
  return matches;
}

/// The title of a group is also a text inside the group or next to it.
bool is_title_of_any(const Match& text, const std::vector<Match>& matches) {
  return text.control().role == Role::Text && std::ranges::any_of(matches, [&](const Match& box) {
           return box.snapshot == text.snapshot && box.control().role == Role::Group &&
                  (box.snapshot->tree().is_within(text.node, box.node) ||
                   text.node + 1 == box.node);
         });
}

/// Returns the roles that are made for the action. A control of such a role may lack the action
/// for the moment, as a read-only field does.
Roles roles_for(Action action) {
  switch (action) {
    case Action::Fill: return Roles::from_bits(field_roles.bits() | Roles{Role::Document}.bits());
    case Action::Toggle: return {Role::CheckBox, Role::RadioButton};
    case Action::Expand: return {Role::ComboBox, Role::TreeItem, Role::SplitButton};
    case Action::Select:
      return Roles::from_bits(row_roles.bits() | Roles{Role::TabItem, Role::RadioButton}.bits());
    case Action::Invoke:
    case Action::Scroll: break;
  }
  return {};
}

/// A row also passes an action on to a control inside it.
bool can_take(const Match& match, Action action) {
  const Tree& tree = match.snapshot->tree();
  const NodeIndex end =
      row_roles.has(match.control().role) ? tree.subtree_end(match.node) : match.node + 1;
  for (NodeIndex index = match.node; index < end; ++index) {
    const Node& node = tree[index];
    if (node.actions.has(action) || roles_for(action).has(node.role) ||
        (action == Action::Toggle && node.traits.has(Trait::MayHaveCheckBox)))
      return true;
  }
  return false;
}

}  // namespace

BestMatches best_matches(const SelectorScopes& scopes, const TargetQuery& query, Purpose purpose) {
  std::vector<Match> matches = all_matches(scopes, query);
  prefer(matches, [](const Match& match) { return is_control(match.control()); });
  prefer(matches, [all = matches](const Match& match) { return !is_title_of_any(match, all); });
  prefer(matches, [](const Match& match) { return !match.blocked(); });
  // A number counts the same controls in every command.
  if (const std::optional<Action> action = query.nth ? std::nullopt : query.action)
    prefer(matches, [wanted = *action](const Match& match) { return can_take(match, wanted); });
  if (matches.empty()) return {};
  // The closest name wins even if it is disabled, because a similar name is another control.
  const int least = std::ranges::min(matches, {}, &Match::distance).distance;
  const bool starts_looser = matches.front().distance > least;
  prefer(matches, [&](const Match& match) { return match.distance == least; });
  const bool follows_looser_match = starts_looser && matches.size() == 1;
  if (purpose == Purpose::Act)
    prefer(matches,
           [](const Match& match) { return !match.control().states.has(State::Disabled); });
  return {std::move(matches), follows_looser_match};
}

}  // namespace deskhand
