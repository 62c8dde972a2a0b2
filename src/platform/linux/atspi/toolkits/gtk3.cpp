// The quirks of GTK 3, which speaks AT-SPI through the ATK bridge. They were measured on GTK 3.24,
// the last series of GTK 3, with at-spi2-core 2.46.

#include "model/trait.hpp"
#include "platform/linux/atspi/toolkits/file_choosers.hpp"
#include "platform/linux/atspi/toolkits/toolkit.hpp"

namespace deskhand::atspi::gtk3 {
namespace {

/// A viewport loses SHOWING once it has been scrolled by more than its own size.
std::optional<Visibility> keep_scrolled_viewport_on_screen(const RawNode& raw) {
  if (raw.parent->atspi_role == AtspiRole::ScrollPane && raw.atspi_states.has(AtspiState::Visible))
    return Visibility::OnScreen;
  return std::nullopt;
}

/// The extents of a viewport move with its content.
void pin_viewport_to_scroll_pane(RawNode& raw) {
  if (raw.atspi_role == AtspiRole::Viewport && raw.parent->atspi_role == AtspiRole::ScrollPane)
    raw.extents = raw.parent->extents;
}

/// A cell without text is a check box if its action is "toggle".
bool may_be_toggle_cell(const RawNode& raw) {
  return raw.atspi_role == AtspiRole::TableCell && !raw.interfaces.has(Interface::Text);
}

/// Selecting a row of a list box does not emit `row-activated`, which a click emits.
void mark_list_box_row(const RawNode& raw, Node& node) {
  if (node.role == Role::ListItem && !raw.interfaces.has(Interface::Action))
    node.traits.set(Trait::ToggleSkipsCommand);
}

/// The "toggle" action of a cell emits `row-activated`, and not its renderer's `toggled`.
void mark_toggle_cell(const RawNode& raw, Node& node) {
  if (node.role == Role::CheckBox && raw.atspi_role == AtspiRole::TableCell)
    node.traits.set(Trait::ToggleSkipsCommand);
}

/// A combo box without a name of its own is named after the first text column of its current row.
/// That column may hold an id or the name of an icon, which the combo box does not show.
void doubt_combo_box_name(const RawNode& raw, Node& node) {
  constexpr std::string_view key_characters = "abcdefghijklmnopqrstuvwxyz0123456789-_";
  if (node.role != Role::ComboBox || raw.name.empty() || node.traits.has(Trait::FillerName) ||
      raw.name.find_first_not_of(key_characters) != std::string::npos)
    return;
  const bool is_word = raw.name.find_first_of("-_") == std::string::npos;
  node.traits.set(is_word ? Trait::DoubtfulName : Trait::FillerName);
}

}  // namespace

Quirks make_quirks() {
  Quirks quirks;
  // A handler that calls `gtk_dialog_run` does not return to the bridge until the dialog closes.
  quirks.runs_dialogs_inside_calls = true;

  quirks.cache_use = CacheUse::Always;
  // A widget finds its index by copying the list of its container's children.
  quirks.cache_is_quadratic = true;
  quirks.has_ids = true;
  quirks.lone_boxes_need_no_extents = true;
  // The renderers of a column decide the class of all its cells.
  quirks.columns_have_one_cell_class = true;
  quirks.spin_buttons_have_parts = true;
  quirks.open_menus_are_selected = true;
  quirks.needs_action_name = may_be_toggle_cell;

  quirks.visibility_rules = {keep_scrolled_viewport_on_screen};
  quirks.geometry_fixes = {pin_viewport_to_scroll_pane};
  // A widget that was never laid out keeps its initial size of 1x1.
  quirks.hidden_widgets_look_scrolled_away = true;

  quirks.stable_cells = StableCells::All;
  quirks.cells_act_for_rows = true;
  // Selecting a row of a tree view does not emit `cursor-changed`.
  quirks.row_traits = {Trait::FocusMakesRowCurrent};
  quirks.node_fixes = {mark_list_box_row, mark_toggle_cell, mark_gtk2_file_chooser,
                       doubt_combo_box_name};
  quirks.children_need_sorting = true;
  quirks.any_role_may_be_clickable = false;

  // Programs such as galculator use toggle buttons as keys, and release them by a timer.
  quirks.toggle_button_release = Duration{135};
  quirks.focus_selects_all_text = true;
  quirks.truncates_colors = true;
  quirks.omits_pictures_from_text = true;
  quirks.supports_scroll_to = false;
  return quirks;
}

}  // namespace deskhand::atspi::gtk3
