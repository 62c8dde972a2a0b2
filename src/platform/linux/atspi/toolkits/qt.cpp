// The quirks of Qt Widgets. They were found on Qt 5.15, and the tests also run them on Qt 6.4
// and 6.8. No later fix is known for a workaround that has no version test here.

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/program.hpp"
#include "platform/linux/atspi/read/tree_builder.hpp"
#include "platform/linux/atspi/read/visibility.hpp"
#include "platform/linux/atspi/toolkits/file_choosers.hpp"
#include "platform/linux/atspi/toolkits/toolkit.hpp"

namespace deskhand::atspi::qt {
namespace {

/// The items of a closed menu lack VISIBLE, so an item is known to be hidden only in an open menu.
std::optional<Visibility> place_invisible_menu_item(const RawNode& raw) {
  if (raw.atspi_states.has(AtspiState::Showing) || !is_in_menu(raw)) return std::nullopt;
  const bool is_open = raw.parent->atspi_role == AtspiRole::PopupMenu &&
                       raw.parent->visibility == Visibility::OnScreen;
  return is_open ? Visibility::Hidden : Visibility::InClosedMenu;
}

/// The list of a closed combo box claims to be showing, but it has no size.
void close_empty_drop_down(RawNode& raw) {
  if (is_drop_down_list(raw) && raw.extents.value_or(Rect{}).empty())
    raw.visibility = std::max(raw.visibility, Visibility::InClosedMenu);
}

/// An empty text area of Qt Quick can be as wide as its text, and is shown all the same (6.8).
void widen_empty_field(RawNode& raw) {
  if (raw.atspi_role == AtspiRole::Text && raw.atspi_states.has(AtspiState::Editable) &&
      raw.extents && raw.extents->width == 0)
    raw.extents->width = 1;
}

/// A page of Qt Quick has the role of a tab, also where it is in no list of tabs (6.8).
std::optional<Role> treat_page_as_group(const RawNode& raw) {
  if (raw.atspi_role == AtspiRole::PageTab && raw.parent->atspi_role != AtspiRole::PageTabList &&
      raw.child_count > 1)
    return Role::Group;
  return std::nullopt;
}

/// If the newest object is deleted, the next new object gets its path.
void mark_newest_object(std::deque<RawNode>& raw_nodes) {
  std::string newest;
  for (const RawNode& raw : raw_nodes) {
    if (raw.object.path > newest && raw.object.path != root_path) newest = raw.object.path;
  }
  for (RawNode& raw : raw_nodes) {
    if (raw.object.path == newest && raw.alias.empty()) raw.traits.set(Trait::NativeIdMayRecur);
  }
}

/// A widget's name may be rich text. A combo box and a list of tabs are named after their current
/// choice, and a menu is named after the item that opens it.
void fix_names(const RawNode& raw, Node& node) {
  node.traits.set(Trait::Markup, !raw.in_row);
  if (Roles{Role::ComboBox, Role::Tab, Role::Menu}.has(node.role))
    node.traits.set(Trait::FillerName);
}

/// Returns whether a part of an id is the name of a class, and not the name of an object.
bool is_class_name(std::string_view part) {
  return (!part.empty() && part.front() >= 'A' && part.front() <= 'Z') ||
         part.find("::") != std::string_view::npos || part.find("_QML") != std::string_view::npos;
}

/// An id is the path from the application to the widget, and an object without a name appears in it
/// as its class (6.8). Only an object's own name is of use. Qt's own parts start with "qt_".
void shorten_id(const RawNode& raw, Node& node) {
  const std::vector<std::string_view> parts = split(raw.id, '.');
  if (parts.size() < 2 || !std::ranges::any_of(parts, is_class_name)) return;
  const std::string_view own = parts.back();
  node.id = is_class_name(own) || own.starts_with("qt_") ? "" : own;
}

/// A combo box is named after its choice. With no choice it has its own name, or that of its label.
void fix_combo_box_value(const RawNode& raw, Node& node) {
  if (node.role != Role::ComboBox) return;
  const auto field = std::ranges::find(raw.children, AtspiRole::Text, &RawNode::atspi_role);
  if (field != raw.children.end() && (*field)->content) {
    replace_value(node, (*field)->content);
  } else {
    const auto list = std::ranges::find(raw.children, AtspiRole::List, &RawNode::atspi_role);
    const bool is_empty = list != raw.children.end() && (*list)->child_count == 0;
    replace_value(node, is_empty || raw.name == raw.label ? "" : raw.name);
  }
}

/// The "Toggle" action of a widget emits `toggled`, but neither `clicked` nor its action's
/// `triggered`. Qt Quick's controls also have "Press", which does all that a click does.
void look_for_press(CallBatch& batch, RawNode& raw) {
  if (!is_one_of(raw.atspi_role, AtspiRole::CheckBox, AtspiRole::RadioButton) ||
      !raw.interfaces.has(Interface::Action))
    return;
  raw.traits.set(Trait::ToggleSkipsCommand);
  batch.get(raw.object, action, "NActions", [&batch, &raw](Reply& count) {
    for (int index = std::min(count.integer(), 2) - 1; index >= 0; --index) {
      batch.call(
          raw.object, action, "GetName",
          [&raw](Reply& name) {
            if (name.text() == "Press") raw.traits.set(Trait::ToggleSkipsCommand, false);
          },
          "i", index);
    }
  });
}

/// A tool button with a menu has no "Press". Its "ShowMenu" does nothing if a click would show the
/// menu, and comes twice if a click would run a command. A push button's "ShowMenu" is its click,
/// and only a push button takes the focus from a click.
bool is_tool_button_with_menu(const std::vector<std::string>& actions) {
  const auto count = [&](std::string_view name) { return std::ranges::count(actions, name); };
  return count("press") == 0 &&
         (count("toggle") > 0 || count("showmenu") != 1 || count("setfocus") == 0);
}

/// An item reports its check box only while the box is checked. One checked item therefore shows
/// that its column has check boxes. The row stands for the box in its first column.
void find_check_box_columns(std::deque<RawNode>& raw_nodes) {
  const auto is_cell = [](const RawNode& raw) { return raw.column && raw.parent->table_row; };
  std::set<std::pair<const RawNode*, std::int32_t>> columns;
  for (const RawNode& raw : raw_nodes) {
    if (is_cell(raw) && raw.atspi_states.has_any({AtspiState::Checked, AtspiState::Checkable}))
      columns.emplace(raw.parent->parent, *raw.column);
  }
  for (RawNode& raw : raw_nodes) {
    if (!is_cell(raw)) continue;
    raw.traits.set(Trait::MayHaveCheckBox);
    // The "Toggle" action of a cell only selects the cell.
    raw.traits.set(Trait::ToggleSkipsCommand);
    if (!columns.contains({raw.parent->parent, *raw.column})) continue;
    raw.atspi_states.set(AtspiState::Checkable, *raw.column != 0);
    if (*raw.column == 0) raw.parent->atspi_states.set(AtspiState::Checkable);
  }
}

/// A column that the program has hidden keeps its cells, and its header has no width.
void drop_hidden_columns(std::deque<RawNode>& raw_nodes) {
  std::set<std::pair<const RawNode*, std::int32_t>> hidden;
  for (const RawNode& raw : raw_nodes) {
    if (raw.column && !raw.parent->table_row && raw.extents && raw.extents->width == 0)
      hidden.emplace(raw.parent, *raw.column);
  }
  for (RawNode& row : raw_nodes) {
    const auto is_hidden = [&](const RawNode* cell) {
      return hidden.contains({row.parent, cell->column.value_or(-1)});
    };
    if (row.table_row && !std::ranges::all_of(row.children, is_hidden))
      std::erase_if(row.children, is_hidden);
  }
}

/// Dolphin's view is a list of files. Its table has a row for each full line of icons, and so no
/// row for the last files (Dolphin 25.04). None of Qt's own item views has an action.
bool is_custom_item_view(const RawNode& raw) {
  return raw.atspi_role == AtspiRole::List && raw.interfaces.has(Interface::Action);
}

/// The current cell of every view is FOCUSED, and `expandAll` makes a leaf EXPANDED.
void fix_cell_states(std::deque<RawNode>& raw_nodes) {
  for (RawNode& raw : raw_nodes) {
    if (!raw.column || !raw.parent->table_row) continue;
    if (!raw.parent->parent->atspi_states.has(AtspiState::Focused))
      raw.atspi_states.set(AtspiState::Focused, false);
    if (*raw.column != 0) raw.atspi_states.set(AtspiState::Expandable, false);
    if (!raw.atspi_states.has(AtspiState::Expandable))
      raw.atspi_states.set(AtspiState::Expanded, false);
  }
}

/// Setting the text of a line edit emits `textChanged` and not `textEdited`, and passes by the
/// validator. While accessibility is on, Qt delivers each key twice to the filter that handles
/// Enter in the list of a combo box.
void mark_handler_faults(const RawNode& raw, Node& node) {
  node.traits.set(Trait::EnterChoosesTwice, node.role == Role::ComboBox);
  node.traits.set(Trait::SettingSkipsEditHandler,
                  node.role == Role::Edit && !node.traits.has(Trait::Multiline) &&
                      raw.parent->atspi_role != AtspiRole::SpinButton);
}

/// The current tab is FOCUSED, and no tab is SELECTED.
void select_focused_tab(const RawNode& /*raw*/, Node& node) {
  if (node.role != Role::TabItem || !node.states.has(State::Focused)) return;
  node.states.set(State::Focused, false);
  node.states.set(State::Selected);
}

/// A button or menu item does not report that it is checkable until it is checked.
void treat_checked_button_as_toggle(const RawNode& raw, Node& node) {
  if (raw.atspi_states.has(AtspiState::Checked) &&
      Roles{Role::Button, Role::Hyperlink, Role::HeaderItem, Role::MenuItem}.has(node.role))
    node.actions.set(Action::Toggle);
}

}  // namespace

Quirks make_quirks(Version version) {
  Quirks quirks;
  quirks.has_direct_socket = false;
  quirks.context_menus_have_no_tree = true;

  // `GetAll` crashes a Qt 5 program (https://github.com/trycua/cua/pull/1823 has the analysis).
  // Qt 6 survives it, but no release is known that answers it.
  quirks.supports_get_all = false;
  // Qt 5 has no ids, and logs a warning each time that it is asked for an id.
  quirks.has_ids = version >= Version{6};
  quirks.spin_buttons_have_parts = true;
  quirks.needs_action_name = never;
  quirks.fetch_own_details = {look_for_press};

  quirks.visibility_rules = {place_invisible_menu_item};
  quirks.geometry_fixes = {close_empty_drop_down, widen_empty_field};
  quirks.offscreen_cells_lack_visible = true;
  quirks.every_widget_clips = true;
  quirks.empty_extents = EmptyExtents::HiddenOutsideRows;

  // Window coordinates are no alternative, because Qt 5.15 computes them wrongly.
  quirks.has_fractional_scale = true;
  quirks.aligns_on_window_centre = true;

  quirks.has_items_despite_table = is_custom_item_view;
  quirks.stable_cells = StableCells::ExceptHeadersAndTrees;
  // Selecting a row emits `selectionChanged`, but neither `clicked` nor `currentChanged`.
  quirks.row_traits = {Trait::ToggleSkipsCommand, Trait::SelectingLeavesCurrentRow,
                       Trait::MayHaveCheckBox};
  quirks.has_plain_key_bindings = true;
  quirks.insertion_length_counts_utf16 = true;
  quirks.walk_fixes = {drop_hidden_columns, find_check_box_columns, fix_cell_states};
  // In 6.8 `QAccessibleCache::acquireId` counts on. The release that changed this is not known.
  if (version < Version{6, 8}) quirks.walk_fixes.push_back(mark_newest_object);
  quirks.override_role = treat_page_as_group;
  quirks.node_fixes = {
      fix_names,           fix_combo_box_value, select_focused_tab,  treat_checked_button_as_toggle,
      mark_handler_faults, shorten_id,          mark_qt_file_chooser};
  quirks.menu_opener = MenuOpener::ItemWithChildren;
  quirks.children_need_sorting = true;
  quirks.any_role_may_be_clickable = false;

  // A button shows itself pressed for 100 ms, and acts at the end of that time.
  quirks.button_hold = Duration{110};
  quirks.check_box_hold = Duration{110};
  quirks.lacks_click_action = is_tool_button_with_menu;
  quirks.check_box_may_be_group = true;
  quirks.press_closes_menu = true;
  quirks.selects_by_action = true;
  // A view that selects single cells refuses to select a row.
  quirks.cell_toggle_selects_row = true;

  quirks.supports_scroll_to = false;
  quirks.has_wrapped_scroll_bars = true;
  quirks.item_views_hide_scroll_bars = true;
  // A plain text editor counts lines, and does not report how many lines it shows.
  quirks.scroll_bars_may_count_lines = true;
  return quirks;
}

}  // namespace deskhand::atspi::qt
