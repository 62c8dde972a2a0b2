#include "view/identity/surroundings.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "model/trait.hpp"
#include "view/identity/numbers_in_text.hpp"
#include "view/identity/question.hpp"

namespace deskhand {
namespace {

/// A box with more controls or texts than this is not the card of one record.
constexpr std::size_t max_in_card = 4;
/// A button among more controls than this is not tied to the heading above them.
constexpr std::size_t max_controls_under_heading = 8;

/// Returns whether `index` is a box around a few controls. A label beside the box describes them.
bool is_small_box(const NamedTree& named, NodeIndex index) {
  constexpr std::size_t max_children = 3;
  return index != 0 && named.tree[index].role == Role::Pane && named.names[index].empty() &&
         named.tree[index].children.size() <= max_children;
}

/// A check box or a link beside a button can be all that names the button's record.
bool holds_named_record(const Tree& tree, NodeIndex box, NodeIndex except) {
  return std::ranges::any_of(tree[box].children, [&](NodeIndex child) {
    return child != except && Roles{Role::CheckBox, Role::Hyperlink}.has(tree[child].role);
  });
}

}  // namespace

Surroundings::Surroundings(const Layout& layout, bool has_plain_records)
    : layout_(layout), tree_(layout.tree) {
  bool has_records = has_plain_records;
  for (NodeIndex index = 1; index < tree_.size(); ++index) {
    const Node& node = tree_[index];
    if (node.states.has(State::Offscreen)) continue;
    const std::string& name = layout.named.names[index];
    if (row_roles.has(node.role) && !node.column) {
      has_records = has_records || tree_[node.parent].role != Role::List;
      if (node.states.has(State::Selected)) selected_rows_.push_back(index);
    }
    if (layout.is_in_bar(index)) {
      pages_in_bars_ += page_number_in(name).value_or("");
    } else if (layout.is_plain_text(index)) {
      if (page_indicator_ == no_node && page_number_in(name)) page_indicator_ = index;
      if (has_question_mark(name)) questions_.push_back(index);
    }
  }
  // "Page 2 of 5" under a table is about the table's rows, and not about the fields around it.
  if (has_records) page_indicator_ = no_node;
}

bool Surroundings::applies_to(NodeIndex control) const {
  const Role role = tree_[control].role;
  return layout_.is_free_control(control) && !layout_.is_in_bar(control) &&
         !Roles{Role::TabItem, Role::HeaderItem, Role::Document}.has(role) &&
         !collection_roles.has(role) &&
         !(button_roles.has(role) && is_stepping_button(layout_.named.names[control]));
}

NodeList Surroundings::texts_beside(NodeIndex control) const {
  NodeIndex unit = control;
  while (tree_[unit].parent != layout_.page_of(control) &&
         layout_.content_of(tree_[unit].parent).texts == layout_.content_of(control).texts &&
         layout_.content_of(tree_[unit].parent).controls <= max_in_card &&
         !holds_named_record(tree_, tree_[unit].parent, unit))
    unit = tree_[unit].parent;
  const NodeIndex box = tree_[unit].parent;
  const BoxContent& content = layout_.content_of(box);
  NodeList texts;
  if (content.texts <= max_in_card && content.controls <= max_in_card && content.fields == 0 &&
      content.collections == 0 && !is_whole_page(box)) {
    add_texts(box, control, texts);
  } else if (const std::optional<Rect>& line = tree_[control].bounds) {
    for (const NodeIndex sibling : layout_.siblings_on_line(unit, *line))
      add_texts(sibling, control, texts);
  }
  return texts;
}

void Surroundings::add_texts(NodeIndex box, NodeIndex control, NodeList& texts) const {
  NodeList shown;
  layout_.add_shown_nodes(box, shown);
  for (const NodeIndex node : shown) {
    const NodeIndex owner = layout_.named.owners[node];
    const bool labels_a_field = owner != no_node && field_roles.has(tree_[control].role);
    const bool can_name_record = layout_.is_plain_text(node) ||
                                 (tree_[control].role == Role::Button &&
                                  Roles{Role::Hyperlink, Role::CheckBox}.has(tree_[node].role));
    if (can_name_record && !labels_a_field && !tree_.is_within(node, control))
      texts.push_back(node);
  }
}

Headings Surroundings::headings_of(NodeIndex control) const {
  const bool is_field = field_roles.has(tree_[control].role);
  const NodeIndex page = layout_.page_of(control);
  Headings headings{no_node, no_node};
  for (NodeIndex box = control; box != page;) {
    box = tree_[box].parent;
    const BoxContent& content = layout_.content_of(box);
    if (!is_field && (content.controls > max_controls_under_heading ||
                      (content.fields == 0 && is_whole_page(box))))
      break;
    const NodeIndex text = first_text_in(box);
    if (text > control || (is_field && layout_.named.owners[text] != no_node)) continue;
    headings[headings[0] == no_node ? 0 : 1] = text;
  }
  // A question is asked in a page or a bar of messages too, and not only in a dialog.
  const auto after = std::ranges::lower_bound(questions_, control);
  if (after != questions_.begin() && *std::prev(after) > page && !is_field &&
      layout_.content_of(tree_[*std::prev(after)].parent).controls <= max_controls_under_heading &&
      tree_.is_within(control, tree_[*std::prev(after)].parent))
    headings = {*std::prev(after), headings[0]};
  if (page_indicator_ != no_node && !is_field) headings[1] = page_indicator_;
  return headings;
}

std::string Surroundings::container_of(NodeIndex control) const {
  const bool is_field = field_roles.has(tree_[control].role);
  std::string group;
  std::string tabs;
  for (NodeIndex box = control; box != layout_.page_of(control);) {
    box = tree_[box].parent;
    if (group.empty() && tree_[box].role == Role::Group) group = layout_.named.names[box];
    if (is_field && tabs.empty()) tabs = selected_tab(layout_.named, box);
  }
  return group.empty() && tabs.empty() ? "" : group + '\n' + tabs;
}

NodeIndex Surroundings::key_field_of(NodeIndex control) const {
  constexpr std::size_t max_other_controls = 12;
  NodeIndex form = control;
  while (form != layout_.page_of(control) && layout_.content_of(form).fields < 2)
    form = tree_[form].parent;
  const BoxContent& content = layout_.content_of(form);
  if (content.fields < 2 || content.controls > content.fields + max_other_controls) return no_node;
  for (NodeIndex index = form + 1; index < layout_.end_of(form); ++index) {
    const Node& node = tree_[index];
    if (index == control || layout_.is_in_bar(index) || node.role == Role::Window ||
        collection_roles.has(node.role)) {
      index = layout_.end_of(index) - 1;
    } else if (Roles{Role::Edit, Role::ComboBox}.has(node.role) && layout_.is_free_control(index) &&
               !node.states.has(State::Password) && !node.traits.has(Trait::Multiline)) {
      return index;
    }
  }
  return no_node;
}

bool Surroundings::is_whole_page(NodeIndex box) const {
  return Roles{Role::Window, Role::Document}.has(tree_[box].role) || box == 0 ||
         layout_.content_of(box) == layout_.content_of(layout_.page_of(box));
}

/// Returns the first text of the box, unless anything other than a push button comes before it.
NodeIndex Surroundings::first_text_in(NodeIndex box) const {
  const auto [known, is_new] = first_texts_.try_emplace(box, no_node);
  for (NodeIndex index = box + 1; is_new && index < layout_.end_of(box); ++index) {
    const Node& node = tree_[index];
    if (layout_.is_in_bar(index) || node.role == Role::Window) {
      index = layout_.end_of(index) - 1;
    } else if (layout_.is_plain_text(index)) {
      known->second = index;
      break;
    } else if ((is_control(node) && node.role != Role::Button) || collection_roles.has(node.role)) {
      break;
    }
  }
  return known->second;
}

bool is_stepping_button(std::string_view name) {
  constexpr auto signs = std::to_array<std::string_view>(
      {"+", "-", "−", "=", ".", "<", ">", "<<", ">>", "‹", "›", "«", "»", "←", "→", "▲", "▼"});
  constexpr auto words = std::to_array<std::string_view>(
      {"next", "previous", "prev", "back", "forward", "increase", "decrease", "increment",
       "decrement", "undo", "redo", "refresh", "reload"});
  const std::string lower = lower_case(name);
  return parse_integer(name) || std::ranges::find(signs, name) != signs.end() ||
         std::ranges::any_of(split(lower, ' '), [&](std::string_view word) {
           return std::ranges::find(words, word) != words.end();
         });
}

std::string selected_tab(const NamedTree& named, NodeIndex container) {
  const Tree& tree = named.tree;
  for (NodeIndex child : tree[container].children) {
    while (tree[child].role == Role::Pane && tree[child].children.size() == 1) {
      child = tree[child].children.front();
    }
    if (tree[child].role != Role::Tab) continue;
    for (const NodeIndex tab : tree[child].children) {
      if (tree[tab].states.has(State::Selected)) return named.names[tab];
    }
  }
  return {};
}

std::string neighbouring_labels(const NamedTree& named, NodeIndex index) {
  constexpr std::ptrdiff_t max_distance = 3;
  constexpr int max_levels = 2;
  const Tree& tree = named.tree;
  for (int level = 0; level < max_levels; ++level) {
    const NodeIndex parent = tree[index].parent;
    const std::vector<NodeIndex>& siblings = tree[parent].children;
    const std::ptrdiff_t self = std::ranges::lower_bound(siblings, index) - siblings.begin();
    const auto nearest = [&](std::ptrdiff_t step) -> std::string {
      for (std::ptrdiff_t distance = 1; distance <= max_distance; ++distance) {
        const std::ptrdiff_t at = self + (step * distance);
        if (at < 0 || at >= std::ssize(siblings)) break;
        NodeIndex sibling = siblings[static_cast<std::size_t>(at)];
        while (tree[sibling].role == Role::Pane && tree[sibling].children.size() == 1) {
          sibling = tree[sibling].children.front();
        }
        if (tree[sibling].role == Role::Text && !named.names[sibling].empty()) {
          return named.names[sibling];
        }
      }
      return {};
    };
    std::string labels = nearest(-1) + '\n' + nearest(1);
    if (labels.size() > 1) return labels;
    if (!is_small_box(named, parent)) break;
    index = parent;
  }
  return {};
}

}  // namespace deskhand
