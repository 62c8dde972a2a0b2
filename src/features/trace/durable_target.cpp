#include "features/trace/durable_target.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/resolve/selector_search.hpp"
#include "engine/resolve/window_choice.hpp"
#include "view/grid.hpp"
#include "view/match.hpp"

namespace deskhand {
namespace {

/// Returns the selectors that match the node in this tree, shortest first.
std::vector<std::string> selectors_for(const NamedTree& named, NodeIndex index) {
  constexpr std::size_t max_name_length = 120;
  const Node& node = named.tree[index];
  const std::optional<std::int32_t> row =
      node.parent == no_node ? std::nullopt : named.tree[node.parent].row;
  if (node.column && row && is_in_sheet(named.tree, index))
    return {formatted("cell:{}{}", column_name(*node.column), *row + 1)};
  std::string name(trim(named.names[index]));
  for (const std::string_view ending : {"…", "...", ":"}) {
    if (name.size() > ending.size() && name.ends_with(ending))
      name.resize(name.size() - ending.size());
  }
  const std::string role = lower_case(name_of(node.role)) + ":";
  std::vector<std::string> all{name, role + name, "id:" + node.id};
  // The ending is needed where another control has the same name without it.
  if (const std::string& whole = named.names[index]; whole != name)
    all.insert(all.end(), {whole, role + whole});
  if (node.role == Role::Document || collection_roles.has(node.role)) all.push_back(role);
  std::erase_if(all, [&](const std::string& text) {
    try {
      const Target target = parse_target(text);
      const auto* selector = std::get_if<Selector>(&target);
      return selector == nullptr || text.size() > max_name_length ||
             !std::ranges::binary_search(match_selector(named, *selector), index);
    } catch (const Error&) {
      return true;
    }
  });
  std::ranges::stable_sort(all, {}, &std::string::size);
  return all;
}

}  // namespace

std::string durable_window(Session& session, const Window& window) {
  const std::vector<Window> listed = session.windows({.patience = session.timing.bystander * 4});
  std::vector<std::string> names{window.process_name, window.title};
  if (window.kind == WindowKind::Dialog) std::ranges::reverse(names);
  for (const std::string& name : names) {
    if (trim(name).empty() || name.starts_with("win:") || name.starts_with("pid:")) continue;
    const std::vector<Window> found = windows_matching(listed, parse_window_target(name));
    // A selector covers the dialogs and popups of the window that is named.
    const auto owner = std::ranges::find_if(found, [&](const Window& each) {
      return found.size() == 1 || each.kind == WindowKind::Main;
    });
    const std::vector<Window> family =
        owner == found.end() ? std::vector<Window>() : family_of(*owner, listed);
    const auto is_member = [&](const Window& each) {
      return std::ranges::find(family, each.ref, &Window::ref) != family.end();
    };
    if (is_member(window) && std::ranges::all_of(found, is_member)) return name;
  }
  return {};
}

DurableTarget durable_target(Session& session, const WindowSnapshot& snapshot, NodeIndex node,
                             Purpose purpose) {
  constexpr std::size_t max_containers = 3;
  const std::string window = durable_window(session, snapshot.window);
  if (window.empty() || node == 0 || node == no_node) return {window};
  const std::string& key = snapshot.tree()[node].native_id.key;
  const auto matches = [&](const std::string& selector, const std::string& in) {
    try {
      return keys_matching(session,
                           {parse_target(selector), parse_window_target(window),
                            in.empty() ? std::nullopt : std::optional(parse_target(in))},
                           purpose);
    } catch (const Error& error) {
      if (error.code != Code::Ambiguous && error.code != Code::NotFound) throw;
      return std::vector<std::string>();
    }
  };
  const std::vector<std::string> selectors = selectors_for(snapshot.named, node);
  std::vector<std::string> containers{""};
  for (NodeIndex outer = snapshot.tree()[node].parent;
       outer != 0 && containers.size() <= max_containers; outer = snapshot.tree()[outer].parent) {
    const std::vector<std::string> names = snapshot.named.names[outer].empty()
                                               ? std::vector<std::string>()
                                               : selectors_for(snapshot.named, outer);
    if (!names.empty()) containers.push_back(names.front());
  }
  // A row of plain boxes has no name, and is known by its text.
  if (snapshot.fingerprints[node].is_plain_record) {
    const std::size_t limit = containers.size() + max_containers;
    const auto identifying = identifying_nodes(snapshot.named, snapshot.window, {node});
    for (const NodeIndex text : identifying.front().record) {
      const std::vector<std::string> names = selectors_for(snapshot.named, text);
      if (!names.empty() && containers.size() < limit && snapshot.tree()[text].role != Role::Button)
        containers.push_back(names.front());
    }
  }
  for (const std::string& in : containers) {
    for (const std::string& selector : selectors) {
      if (matches(selector, in) == std::vector{key}) return {window, selector, in};
    }
  }
  for (const std::string& selector : selectors) {
    const std::vector<std::string> keys = matches(selector, "");
    if (const auto place = std::ranges::find(keys, key); place != keys.end())
      return {window, selector, "", static_cast<std::size_t>(place - keys.begin()) + 1};
  }
  return {window};
}

}  // namespace deskhand
