#include "view/identity/layout.hpp"

#include <algorithm>
#include <string>

#include "model/trait.hpp"

namespace deskhand {
namespace {

bool is_absent(const Node& node) {
  return node.traits.has_any({Trait::Hidden, Trait::InClosedMenu});
}

/// ATK puts a tab's page, and an expander's content, inside the control that reveals them.
bool is_whole_control(const Node& node) {
  const bool holds_page = node.role == Role::TabItem || node.actions.has(Action::Expand);
  return field_roles.has(node.role) || (button_roles.has(node.role) && !holds_page);
}

void add_content(BoxContent& sum, const BoxContent& part) {
  sum.texts += part.texts;
  sum.controls += part.controls;
  sum.fields += part.fields;
  sum.collections += part.collections;
}

}  // namespace

Layout::Layout(const NamedTree& source) : named(source), tree(source.tree), places_(tree.size()) {
  for (NodeIndex index = 1; index < tree.size(); ++index) {
    const Node& node = tree[index];
    const Node& parent = tree[node.parent];
    const Place& outer = places_[node.parent];
    const bool is_page = Roles{Role::Window, Role::Document}.has(parent.role);
    places_[index] = {.page = is_page ? node.parent : outer.page,
                      .depth = outer.depth + 1,
                      .is_in_bar = outer.is_in_bar || bar_roles.has(node.role),
                      .is_in_control = outer.is_in_control || is_whole_control(parent),
                      .is_in_row = outer.is_in_row || row_roles.has(node.role)};
  }
  for (NodeIndex index = tree.size(); index-- > 0;) {
    const Node& node = tree[index];
    Place& place = places_[index];
    place.end = node.children.empty() ? index + 1 : places_[node.children.back()].end;
    if (index == 0 || place.is_in_bar || is_absent(node) || node.role == Role::Window) continue;
    if (collection_roles.has(node.role)) place.content = {.collections = 1};
    if (is_plain_text(index)) ++place.content.texts;
    if (is_free_control(index) && node.role != Role::Text) ++place.content.controls;
    if (is_free_control(index) && field_roles.has(node.role) && !node.states.has(State::ReadOnly))
      ++place.content.fields;
    add_content(places_[node.parent].content, place.content);
  }
}

bool Layout::is_free_control(NodeIndex node) const {
  const Node& control = tree[node];
  const bool is_paragraph =
      control.traits.has(Trait::NotALabel) ||
      (control.role == Role::Edit && control.traits.has(Trait::Multiline) &&
       named.names[node].empty() && tree[places_[node].page].traits.has(Trait::Hypertext));
  return is_control(control) && !places_[node].is_in_control && !places_[node].is_in_row &&
         !is_absent(control) && !is_paragraph && control.role != Role::MenuItem;
}

bool Layout::is_plain_text(NodeIndex node) const {
  const NodeIndex owner = named.owners[node];
  return tree[node].role == Role::Text && !named.names[node].empty() &&
         !places_[node].is_in_control && !places_[node].is_in_row && !is_absent(tree[node]) &&
         (owner == no_node || !is_control(tree[owner]) || !tree.is_within(node, owner));
}

bool Layout::is_scrolled(NodeIndex box) const {
  for (NodeIndex index = box; tree.has_more_offscreen && index < end_of(box); ++index) {
    if (tree[index].traits.has(Trait::HasOffscreenChild)) return true;
  }
  return false;
}

void Layout::add_shown_nodes(NodeIndex box, NodeList& nodes) const {
  constexpr std::size_t max_nodes = 12;
  constexpr Roles left_out{Role::Menu,    Role::ScrollBar, Role::Document,
                           Role::ToolTip, Role::Window,    Role::TitleBar};
  const std::size_t limit = nodes.size() + max_nodes;
  for (NodeIndex index = box; index < end_of(box) && nodes.size() < limit;) {
    const Node& node = tree[index];
    if (is_absent(node) || left_out.has(node.role) || collection_roles.has(node.role)) {
      index = end_of(index);
      continue;
    }
    if (!named.names[index].empty() || !identifying_value(node).empty()) nodes.push_back(index);
    const bool is_leaf = button_roles.has(node.role) || field_roles.has(node.role);
    index = is_leaf ? end_of(index) : index + 1;
  }
}

NodeList Layout::siblings_on_line(NodeIndex node, const Rect& line) const {
  const auto [entry, is_new] = children_by_height_.try_emplace(tree[node].parent);
  std::vector<std::pair<int, NodeIndex>>& sorted = entry->second;
  if (is_new) {
    for (const NodeIndex child : tree[tree[node].parent].children) {
      if (const std::optional<Rect>& bounds = tree[child].bounds)
        sorted.emplace_back(bounds->centre().y, child);
    }
    std::ranges::sort(sorted);
  }
  const auto height_of = [](const std::pair<int, NodeIndex>& child) -> std::int64_t {
    return child.first;
  };
  const std::int64_t reach = std::int64_t{line.height} * 2;
  NodeList siblings;
  for (auto child = std::ranges::lower_bound(sorted, line.y - reach, {}, height_of);
       child != sorted.end() && child->first <= line.bottom() + reach; ++child) {
    const std::optional<Rect>& bounds = tree[child->second].bounds;
    if (child->second != node && bounds && is_on_same_line(*bounds, line))
      siblings.push_back(child->second);
  }
  std::ranges::sort(siblings);
  return siblings;
}

bool is_on_same_line(const Rect& one, const Rect& other) {
  // A much taller rectangle is a panel beside many lines.
  constexpr std::int64_t max_height_ratio = 4;
  const auto& [low, tall] = std::minmax(
      one, other, [](const Rect& left, const Rect& right) { return left.height < right.height; });
  const int middle = low.centre().y;
  return !low.empty() && tall.height <= low.height * max_height_ratio && middle >= tall.y &&
         middle < tall.bottom() && !tall.contains(low.centre());
}

std::string identifying_value(const Node& node) {
  if (Roles{Role::ProgressBar, Role::Slider, Role::ScrollBar}.has(node.role)) return {};
  if (node.traits.has(Trait::MaybeMasked))
    return node.value_length == 0 ? "" : std::to_string(node.value_length);
  return node.value.value_or("");
}

}  // namespace deskhand
