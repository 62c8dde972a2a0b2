#include "platform/linux/atspi/read/tree_builder.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"
#include "platform/linux/atspi/read/roles.hpp"
#include "platform/linux/atspi/read/visibility.hpp"
#include "platform/linux/atspi/read/walk.hpp"

namespace deskhand::atspi {
namespace {

/// Where the key is an alias, the route names the current object.
NativeId native_id_of(const RawNode& raw) {
  if (raw.alias.empty()) return {raw.object.key(), {}};
  const bool in_sheet = raw.parent->table_row && raw.parent->parent->traits.has(Trait::Sheet);
  return {raw.alias, raw.object.key() + std::string(in_sheet ? sheet_route : "")};
}

/// Gives a made-up row the visibility and extents of its cells. A row is on screen if any cell is.
void finish_row(RawNode& row) {
  // A cell that needed more calls was added after its neighbours.
  std::ranges::stable_sort(row.children, {}, &RawNode::column);
  if (row.parent->traits.has(Trait::Sheet)) return;
  std::erase_if(row.children, [](const RawNode* cell) { return !cell->kept; });
  row.kept = !row.children.empty();
  if (!row.kept) return;
  row.visibility = std::ranges::min(row.children, {}, &RawNode::visibility)->visibility;
  const std::optional<Rect>& first = row.children.front()->extents;
  const std::optional<Rect>& last = row.children.back()->extents;
  if (!first || !last || last->x < first->x) return;
  row.extents = {first->x, first->y,
                 static_cast<int>(std::min<std::int64_t>(last->right() - first->x, 1 << 20)),
                 first->height};
}

/// Sorts siblings into lines from top to bottom, and each line from left to right.
void sort_for_reading(std::vector<const RawNode*>& raw_nodes) {
  const bool comparable = std::ranges::all_of(raw_nodes, [](const RawNode* raw) {
    return has_position(raw->extents) && !raw->extents->empty() &&
           raw->visibility <= Visibility::ScrolledAway;
  });
  if (!comparable) return;
  const auto rect = [](const RawNode* raw) { return raw->extents.value_or(Rect{}); };
  std::ranges::stable_sort(raw_nodes, {}, [&](const RawNode* raw) { return rect(raw).y; });
  for (auto line = raw_nodes.begin(); line != raw_nodes.end();) {
    std::int64_t bottom = rect(*line).bottom();
    auto end = line + 1;
    // A pixel or two of overlap does not put two rows on one line.
    for (; end != raw_nodes.end() && std::int64_t{rect(*end).y} + 2 < bottom; ++end) {
      bottom = std::min(bottom, rect(*end).bottom());
    }
    std::stable_sort(line, end, [&](const RawNode* one, const RawNode* other) {
      return rect(one).x < rect(other).x;
    });
    line = end;
  }
}

bool has_filler_name(const RawNode& raw, Role role) {
  switch (role) {
    // A combo box may be named after its current choice.
    case Role::ComboBox: return raw.content == raw.name;
    case Role::Pane: return is_one_of(raw.atspi_role, AtspiRole::PushButton, AtspiRole::RootPane);
    // A row may be named after all its cells.
    case Role::DataItem:
      return raw.atspi_role == AtspiRole::TableRow && !raw.children.empty() &&
             raw.name.starts_with(
                 raw.children.front()->content.value_or(raw.children.front()->name) + " ");
    default: return false;
  }
}

void copy_content(const RawNode& raw, Node& node) {
  if (node.states.has(State::Password)) {
    node.password_length = raw.content_length;
    return;
  }
  node.selected_text = raw.selected_text;
  if (node.role == Role::Text || raw.atspi_role == AtspiRole::Icon) {
    if (node.name.empty()) node.name = raw.content.value_or("");
    return;
  }
  if (node.role == Role::ComboBox ||
      ((is_text_field(raw) || node.role == Role::DataItem) && raw.content)) {
    replace_value(node, raw.content);
  } else if (raw.number) {
    replace_value(node, formatted("{:.10g}", *raw.number));
  }
  if (raw.content_length > max_node_value_length) node.value_length = raw.content_length;
}

/// A month and an hour can both go up to 12. The hour is the part before the minute.
void tell_hours_from_months(Tree& tree) {
  Node* earlier = nullptr;
  for (Node& node : tree.nodes) {
    if (node.role == Role::Calendar) earlier = nullptr;
    if (node.date_part == DatePart::None) continue;
    if (earlier != nullptr && earlier->date_part == DatePart::Month &&
        node.date_part == DatePart::MinuteOrSecond)
      earlier->date_part = DatePart::Hour;
    earlier = &node;
  }
}

class Builder {
 public:
  Builder(const Walk& walk, const Quirks& quirks, const Window& window, bool exact_bounds)
      : walk_(walk), quirks_(quirks), window_(window), exact_bounds_(exact_bounds) {}

  /// Adds `raw` and its descendants. `root_pane` is that of the nearest self-drawn ancestor.
  void add(Tree& tree, NodeIndex parent, const RawNode& raw, std::optional<DesktopMapping> mapping,
           Rect root_pane = {}) const {
    if (raw.is_popover && mapping && exact_bounds_ && quirks_.map_popover != nullptr)
      mapping = quirks_.map_popover(*mapping, window_, raw.extents.value_or(Rect{}));
    Node node = raw.table_row ? row_node(raw) : plain_node(raw);
    node.row = raw.row;
    node.column = raw.column;
    if (raw.atspi_role == AtspiRole::RootPane && raw.is_self_drawn)
      root_pane = raw.extents.value_or(Rect{});
    node.traits.set(Trait::InClosedMenu, raw.visibility == Visibility::InClosedMenu);
    node.traits.set(Trait::Hidden, raw.visibility == Visibility::Hidden);
    node.traits.set(Trait::Floating, raw.is_popover);
    if (mapping && has_position(raw.extents)) {
      node.bounds =
          (raw.is_self_drawn ? quirks_.map_self_drawn(*mapping, window_, root_pane) : *mapping)
              .apply(*raw.extents);
    }
    std::vector<const RawNode*> children;
    for (const RawNode* child : raw.children) {
      if (child->kept && walk_.is_in_reach(*child)) {
        children.push_back(child);
      } else if (child->visibility == Visibility::ScrolledAway && collection_roles.has(node.role)) {
        // A column's header is no row.
        node.unread += child->column ? 0U : 1U;
      } else if (child->visibility == Visibility::ScrolledAway &&
                 raw.atspi_role != AtspiRole::ScrollPane) {
        // A direct child that a scroll pane does not show is only one of its scroll bars.
        tree.has_more_offscreen = true;
        node.traits.set(Trait::HasOffscreenChild);
      }
    }
    if (quirks_.children_need_sorting && !raw.table_row &&
        Roles{Role::Pane, Role::Group, Role::Window}.has(node.role)) {
      sort_for_reading(children);
    }
    const NodeIndex index = tree.add(parent, std::move(node));
    for (const RawNode* child : children) add(tree, index, *child, mapping, root_pane);
  }

 private:
  Node plain_node(const RawNode& raw) const {
    Node node;
    node.native_id = native_id_of(raw);
    node.role = role_of(raw, quirks_);
    node.name = raw.name;
    node.label = raw.label;
    node.description = raw.description;
    node.id = raw.id;
    node.row_count = raw.row_count;
    node.column_count = raw.column_count;
    node.used_rows = raw.used_rows;
    node.used_columns = raw.used_columns;
    node.shortcut = raw.shortcut;
    node.unread = raw.unread;
    node.date_part = raw.date_part;
    node.states = states_of(raw, node.role, quirks_);
    node.actions = actions_of(raw, node.role, quirks_);
    node.traits = traits_of(raw, node);
    copy_content(raw, node);
    for (const auto fix : quirks_.node_fixes) fix(raw, node);
    if (!is_control(node)) {
      node.states = node.states.without({State::Disabled, State::Selected, State::Collapsed});
    }
    return node;
  }

  Traits traits_of(const RawNode& raw, const Node& node) const {
    Traits traits = raw.traits;
    const bool is_sheet_cell = node.native_id.route.ends_with(sheet_route);
    traits.set(Trait::NeedsKeyToClear, is_sheet_cell);
    traits.set(Trait::StaleWhileCurrent, is_sheet_cell);
    traits.set(Trait::InHiddenRowOrColumn, is_sheet_cell &&
                                               raw.atspi_states.has(AtspiState::Selectable) &&
                                               !raw.atspi_states.has(AtspiState::Visible));
    traits.set(Trait::Hypertext, is_document(raw.atspi_role) && quirks_.has_hypertext_documents);
    traits.set(Trait::FillerName,
               quirks_.has_placeholder_name(raw) || has_filler_name(raw, node.role));
    traits.set(Trait::Notification, raw.atspi_role == AtspiRole::Notification);
    traits.set(Trait::PositionIsEstimated,
               quirks_.positions_omit_padding && raw.atspi_states.has(AtspiState::Focusable));
    traits.set(Trait::Terminal, raw.atspi_role == AtspiRole::Terminal);
    traits.set(Trait::FocusablePane,
               is_one_of(raw.atspi_role, AtspiRole::Panel, AtspiRole::Filler) && !raw.in_document &&
                   raw.atspi_states.has(AtspiState::Focusable));
    traits.set(Trait::Multiline, raw.atspi_states.has(AtspiState::MultiLine));
    traits.set(Trait::Formatted,
               raw.traits.has(Trait::Formatted) ||
                   (raw.in_document && raw.atspi_states.has(AtspiState::Editable) &&
                    is_one_of(raw.atspi_role, AtspiRole::Paragraph, AtspiRole::Heading)));
    traits.set(Trait::DefaultButton, raw.atspi_states.has(AtspiState::IsDefault));
    if (raw.atspi_role == AtspiRole::FileChooser) {
      // The action of a file chooser shows its location bar.
      traits.set(raw.interfaces.has(Interface::Action) ? Trait::FileChooserWithLocationBar
                                                       : Trait::FileChooserWithNameField);
    }
    const bool takes_text =
        raw.interfaces.has(Interface::EditableText) && !quirks_.ignores_set_text;
    traits.set(Trait::NeedsTyping,
               !takes_text && (node.role == Role::Edit ||
                               (node.role == Role::Spinner && quirks_.ignores_set_number)));
    return traits;
  }

  static Node sheet_row_node(const RawNode& row) {
    const std::int32_t index = row.row.value_or(0);
    Node node{.native_id = {CellPosition{row.object, index, -1}.key(),
                            row.object.key() + std::string(sheet_route)},
              .role = Role::DataItem,
              .name = std::to_string(index + 1),
              .actions = {Action::Select}};
    node.states.set(State::Offscreen, row.visibility != Visibility::OnScreen);
    node.traits.set(Trait::SelectionNotReported);
    return node;
  }

  Node row_node(const RawNode& row) const {
    if (row.parent->traits.has(Trait::Sheet)) return sheet_row_node(row);
    const RawNode& container = *row.parent;
    const RawNode& first = *row.children.front();
    // A real click on the row must not land on its check box.
    const auto plain = std::ranges::find_if(row.children, [&](const RawNode* cell) {
      return role_of(*cell, quirks_) != Role::CheckBox;
    });
    const RawNode& handle = plain == row.children.end() ? first : **plain;
    Node node;
    node.role = row.children.size() == 1 ? Role::ListItem : Role::DataItem;
    if (is_one_of(container.atspi_role, AtspiRole::Tree, AtspiRole::TreeTable))
      node.role = Role::TreeItem;
    node.states.set(State::Offscreen, row.visibility != Visibility::OnScreen);
    node.states.set(State::Disabled,
                    !first.atspi_states.has_any({AtspiState::Enabled, AtspiState::Sensitive}));
    node.states.set(State::Selected, first.atspi_states.has(AtspiState::Selected));
    node.states.set(State::Focused, std::ranges::any_of(row.children, [](const RawNode* cell) {
                      return cell->atspi_states.has(AtspiState::Focused);
                    }));
    // The first cell that can expand speaks for the row, because the others may stay collapsed.
    const auto expandable = std::ranges::find_if(row.children, [](const RawNode* cell) {
      return cell->atspi_states.has(AtspiState::Expandable);
    });
    const RawNode* expander = expandable == row.children.end() ? &first : *expandable;
    if (expandable != row.children.end()) {
      node.states.set(expander->atspi_states.has(AtspiState::Expanded) ? State::Expanded
                                                                       : State::Collapsed);
    }
    // A check box that is part of the first cell has no node of its own.
    if (&handle == &first && role_of(first, quirks_) != Role::CheckBox) {
      node.states.set(State::Checked, first.atspi_states.has(AtspiState::Checked));
      node.actions.set(Action::Toggle, row.atspi_states.has(AtspiState::Checkable));
    }
    // Selecting a row in the list of a combo box moves the highlight, and does not change the
    // choice.
    const bool in_combo_box =
        container.parent != nullptr && container.parent->atspi_role == AtspiRole::ComboBox;
    node.actions.set(Action::Select, (first.atspi_states.has(AtspiState::Selectable) ||
                                      quirks_.rows_lack_selectable) &&
                                         !in_combo_box);
    node.actions.set(Action::Invoke, quirks_.cells_act_for_rows &&
                                         handle.atspi_role == AtspiRole::TableCell &&
                                         handle.interfaces.has(Interface::Action));
    node.actions.set(Action::Expand, quirks_.cells_act_for_rows &&
                                         expander->atspi_states.has(AtspiState::Expandable));
    if (!in_combo_box) node.traits = quirks_.row_traits;
    // `table_row_of` decodes this route.
    node.native_id = {first.key() + "#row",
                      formatted("{} {} {} {}", handle.object.key(), container.object.key(),
                                row.table_row.value_or(0), expander->object.key())};
    return node;
  }

  const Walk& walk_;
  const Quirks& quirks_;
  const Window& window_;
  bool exact_bounds_;
};

}  // namespace

Tree build_tree(Walk& walk, const Quirks& quirks, const Window& window,
                const ReadRequest& request) {
  Tree tree;
  if (!walk.root().kept) return tree;
  tree.has_only_target = walk.has_only_target();
  unfold_blocks(walk.raw_nodes(), quirks);
  for (RawNode& raw : walk.raw_nodes()) {
    if (raw.table_row) finish_row(raw);
    if (raw.atspi_role != AtspiRole::TableRow) continue;
    for (std::size_t index = 0; index < raw.children.size(); ++index)
      raw.children[index]->column = static_cast<std::int32_t>(index);
  }
  for (const auto fix : quirks.walk_fixes) fix(walk.raw_nodes());
  const std::optional<DesktopMapping> mapping =
      request.exact_bounds ? DesktopMapping::of(window, walk.root().extents, quirks)
                           : DesktopMapping();
  Builder(walk, quirks, window, request.exact_bounds).add(tree, no_node, walk.root(), mapping);
  tell_hours_from_months(tree);
  // Xfce and MATE give each notification a window of its own.
  const AtspiRole atspi_role = walk.root().atspi_role;
  if (window.shell_part == Surface::Notifications || atspi_role == AtspiRole::Alert ||
      (atspi_role == AtspiRole::Frame && window.kind == WindowKind::Popup))
    tree.nodes.front().traits.set(Trait::Notification);
  tree.cut_short = walk.cut_short();
  tree.still_loading = quirks.main_window_shows_a_page && window.kind == WindowKind::Main &&
                       !request.menus_only &&
                       std::ranges::none_of(walk.raw_nodes(), [](const RawNode& raw) {
                         return raw.kept && raw.atspi_role == AtspiRole::DocumentWeb &&
                                raw.child_count > 0 && !raw.atspi_states.has(AtspiState::Busy);
                       });
  tree.source = "AT-SPI";
  tree.acts_at_once = quirks.button_hold + quirks.tree_lag == Duration{0};
  return tree;
}

void replace_value(Node& node, std::optional<std::string> new_value) {
  node.value = std::move(new_value);
  node.value_length = character_count(node.value.value_or(""));
}

}  // namespace deskhand::atspi
