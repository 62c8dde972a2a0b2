// The quirks of Swing, which speaks AT-SPI through the Java ATK Wrapper. They were measured with
// version 0.40 of the wrapper, and no later fix is known.

#include "base/format.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/toolkits/toolkit.hpp"

namespace deskhand::atspi::java {
namespace {

/// The rows of lists and trees, and the headers of tables, all have the role of a label.
std::optional<Role> role_of_drawn_label(const RawNode& raw) {
  if (raw.atspi_role != AtspiRole::Label || raw.parent == nullptr || raw.parent->table_row)
    return std::nullopt;
  const RawNode& parent = *raw.parent;
  if (raw.column) return Role::HeaderItem;
  if (parent.atspi_role == AtspiRole::List) return Role::ListItem;
  if (is_one_of(parent.atspi_role, AtspiRole::Tree, AtspiRole::TreeItem) ||
      role_of_drawn_label(parent) == Role::TreeItem)
    return Role::TreeItem;
  return std::nullopt;
}

/// Each request for such a label makes a new object, so the label is identified by its index.
void identify_drawn_labels(std::deque<RawNode>& raw_nodes) {
  for (const RawNode& parent : raw_nodes) {
    for (std::size_t index = 0; index < parent.children.size(); ++index) {
      RawNode& child = *parent.children[index];
      const bool is_drawn =
          is_one_of(parent.atspi_role, AtspiRole::Tree, AtspiRole::List, AtspiRole::Label) ||
          child.extents.value_or(Rect{}).empty();
      if (child.atspi_role == AtspiRole::Label && is_drawn && child.alias.empty())
        child.alias = formatted("{}#label{}", parent.key(), index);
    }
  }
}

/// A list of tabs is named after its current tab.
void ignore_tab_list_name(const RawNode& /*raw*/, Node& node) {
  if (node.role == Role::Tab) node.traits.set(Trait::FillerName);
}

/// A check box in a table is only the renderer that draws the cell, so its action reaches no model.
void mark_drawn_check_box(const RawNode& raw, Node& node) {
  if (node.role == Role::CheckBox && raw.column) node.traits.set(Trait::ToggleSkipsCommand);
}

/// A spinner drops a number that it is given. Its field takes a number only from the keyboard.
void type_into_spinner(const RawNode& /*raw*/, Node& node) {
  if (node.role == Role::Spinner) node.traits.set(Trait::NeedsTyping);
}

}  // namespace

Quirks make_quirks() {
  Quirks quirks;
  quirks.needs_action_name = never;
  quirks.offscreen_cells_lack_visible = true;
  quirks.window_extents_are_missing = true;

  quirks.spin_buttons_have_parts = true;
  quirks.spin_buttons_need_click_for_focus = true;

  quirks.tables_have_only_cells = true;
  quirks.headers_share_one_widget = true;
  quirks.rows_lack_selectable = true;
  quirks.walk_fixes = {identify_drawn_labels};
  quirks.override_role = role_of_drawn_label;
  quirks.node_fixes = {ignore_tab_list_name, mark_drawn_check_box, type_into_spinner};

  // Selecting in the list of a combo box moves the highlight, and does not change the choice.
  // In Japanese, "click" is "クリック" (OpenJDK 17).
  quirks.translates_action_names = true;
  quirks.selects_through_combo_box = true;
  quirks.selects_rows_by_cell = true;
  // The wrapper passes UTF-8 to JNI, which expects its own modified UTF-8.
  quirks.garbles_astral_characters = true;
  return quirks;
}

}  // namespace deskhand::atspi::java
