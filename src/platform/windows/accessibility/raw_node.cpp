#include "platform/windows/accessibility/raw_node.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/trait.hpp"

namespace deskhand::win {
namespace {

/// Marks a container as on screen if anything inside it is on screen, whatever the container itself
/// reports. Returns whether `raw` is on screen.
bool mark_containers_on_screen(RawNode& raw) {
  if (raw.node.traits.has_any({Trait::Hidden, Trait::InClosedMenu})) return false;
  bool has_child_on_screen = false;
  for (RawNode& inner : raw.children)
    has_child_on_screen = mark_containers_on_screen(inner) || has_child_on_screen;
  // A row that is scrolled away may have been read while its cells were on screen.
  if (has_child_on_screen && (!raw.node.row || raw.node.role != Role::DataItem))
    raw.node.states.set(State::Offscreen, false);
  return !raw.node.states.has(State::Offscreen);
}

/// Takes the focus from each node that has the focus inside it. A window, a list and a combo box
/// can all claim the focus together with their focused part. Returns whether `raw` holds the focus.
bool keep_innermost_focus(RawNode& raw) {
  bool is_inside = false;
  for (RawNode& inner : raw.children) {
    if (!inner.node.traits.has_any({Trait::Hidden, Trait::InClosedMenu}))
      is_inside = keep_innermost_focus(inner) || is_inside;
  }
  if (is_inside) raw.node.states.set(State::Focused, false);
  return is_inside || raw.node.states.has(State::Focused);
}

bool contains_key(const RawNode& raw, const std::string& key) {
  return raw.node.native_id.key == key ||
         std::ranges::any_of(raw.children,
                             [&](const RawNode& inner) { return contains_key(inner, key); });
}

bool is_in_reach(const Node& node, Reach reach) {
  if (node.traits.has(Trait::Hidden)) return false;
  if (node.traits.has(Trait::InClosedMenu)) return reach == Reach::ClosedMenus;
  return !node.states.has(State::Offscreen) || reach != Reach::OnScreen;
}

/// Adds `raw` and the descendants that the request reaches. `whole` is set inside a row and inside
/// the target, whose descendants are kept even if they are off screen.
void add_to_tree(Tree& tree, NodeIndex parent, RawNode& raw, const ReadRequest& request,
                 bool whole) {
  if (tree.size() >= request.max_nodes) {
    tree.cut_short = true;
    return;
  }
  whole = whole || row_roles.has(raw.node.role) ||
          (request.target && request.target->key == raw.node.native_id.key);
  tree.cut_short = tree.cut_short || raw.is_cut_short;
  tree.has_more_offscreen =
      tree.has_more_offscreen || raw.node.traits.has(Trait::HasOffscreenChild);
  const NodeIndex index = tree.add(parent, std::move(raw.node));
  for (RawNode& inner : raw.children) {
    Node& node = inner.node;
    const Traits outer = tree[index].traits;
    for (const Trait trait : {Trait::Hidden, Trait::InClosedMenu}) {
      if (outer.has(trait)) node.traits.set(trait);
    }
    const bool is_hidden = node.traits.has_any({Trait::Hidden, Trait::InClosedMenu});
    if (is_hidden) node.states.set(State::Offscreen);
    const bool stays_with_parent = whole && !is_hidden && !row_roles.has(node.role);
    if (stays_with_parent || is_in_reach(node, request.reach) ||
        (request.target && contains_key(inner, request.target->key))) {
      add_to_tree(tree, index, inner, request, whole);
    } else if (!is_hidden && row_roles.has(node.role) && collection_roles.has(tree[index].role)) {
      ++tree.nodes[index].unread;
    } else if (!is_hidden && (is_control(node) || has_content(inner))) {
      tree.has_more_offscreen = true;
      tree.nodes[index].traits.set(Trait::HasOffscreenChild);
    }
  }
}

}  // namespace

std::string plain_text(std::string_view text) {
  constexpr std::string_view embedded_object = "\xEF\xBF\xBC";
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == embedded_object.front() && text.substr(at).starts_with(embedded_object)) {
      at += embedded_object.size() - 1;
    } else if (!text.substr(at).starts_with("\r\n")) {
      // Word and rich edit controls store a line break inside a paragraph as a vertical tab.
      plain += text[at] == '\r' || text[at] == '\v' ? '\n' : text[at];
    }
  }
  return plain;
}

void set_value(Node& node, std::string_view native_text) {
  constexpr std::size_t half = max_node_value_length / 2;
  const std::string text = plain_text(native_text);
  const std::size_t length = character_count(text);
  node.value_length = length;
  node.value = length <= max_node_value_length
                   ? text
                   : std::string(slice(text, 0, half)).append(slice(text, length - half, length));
}

void make_text_cell(RawNode& cell, std::string_view text) {
  cell.node.role = Role::Text;
  cell.node.name = plain_text(text);
  set_value(cell.node, text);
  cell.children.clear();
}

void aim_at_text_cell(RawNode& row) {
  for (const RawNode& cell : row.children) {
    if (cell.node.role != Role::Text || cell.node.states.has(State::Offscreen)) continue;
    row.pointer_area = cell.pointer_area ? cell.pointer_area : cell.node.bounds;
    return;
  }
}

std::string shown_text(std::string_view label) {
  label = label.substr(0, label.find('\t'));
  std::string text;
  for (std::size_t at = 0; at < label.size(); ++at) {
    if (label[at] == '&' && at + 1 < label.size()) ++at;
    text += label[at];
  }
  return text;
}

bool has_content(const RawNode& root) {
  return std::ranges::any_of(root.children, [](const RawNode& raw) {
    if (raw.node.role == Role::MenuBar || raw.node.traits.has(Trait::Hidden)) return false;
    return raw.node.role != Role::Pane || has_content(raw);
  });
}

Tree tree_of(RawNode root, const ReadRequest& request) {
  mark_containers_on_screen(root);
  keep_innermost_focus(root);
  root.node.role = Role::Window;
  root.node.actions = {};
  root.node.states.set(State::Offscreen, false);
  Tree tree{.has_scrolled = root.has_scrolled};
  add_to_tree(tree, no_node, root, request, false);
  return tree;
}

}  // namespace deskhand::win
