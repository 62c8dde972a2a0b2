// The quirks of LibreOffice with its GTK 3 front end. A window mixes GTK widgets with widgets that
// LibreOffice draws itself. The quirks were measured on LibreOffice 7.4, and no later fix is known.
// They cannot depend on LibreOffice's version, because the program reports the version of GTK.

#include "model/trait.hpp"
#include "platform/linux/atspi/read/tree_builder.hpp"
#include "platform/linux/atspi/read/visibility.hpp"
#include "platform/linux/atspi/toolkits/libreoffice_calc.hpp"
#include "platform/linux/atspi/toolkits/libreoffice_drop_down.hpp"
#include "platform/linux/atspi/toolkits/libreoffice_impress.hpp"
#include "platform/linux/atspi/toolkits/libreoffice_writer.hpp"
#include "platform/linux/atspi/toolkits/toolkit.hpp"

namespace deskhand::atspi::libreoffice {
namespace {

/// LibreOffice keeps its own menu bar beside the GTK menu bar, and never shows it.
bool is_own_menu_bar(const RawNode& raw) {
  return raw.atspi_role == AtspiRole::MenuBar && raw.parent->atspi_role == AtspiRole::RootPane;
}

/// The options of a closed self-drawn combo box lack VISIBLE. A GTK combo box holds a menu instead.
std::optional<Visibility> place_closed_option(const RawNode& raw) {
  if (is_option_not_showing(raw) && !is_menu(raw.parent->atspi_role))
    return Visibility::InClosedMenu;
  return std::nullopt;
}

/// The GTK widgets in a self-drawn scroll pane use other coordinates than the scroll pane.
void unclip_gtk_panel(RawNode& raw) {
  if (raw.atspi_role == AtspiRole::Panel && raw.parent->atspi_role == AtspiRole::ScrollPane)
    raw.clip.reset();
}

bool lacks_gtk_attribute(Reply& attributes) {
  return read_attribute(attributes, "toolkit") != "gtk";
}

/// Self-drawn widgets report positions as if the GTK menu bar were absent. Their root pane
/// therefore ends above the window's bottom edge by exactly the missing height.
DesktopMapping shift_below_menu_bar(const DesktopMapping& outer, const Window& window,
                                    const Rect& root_pane) {
  if (!window.rect || root_pane.empty()) return outer;
  return outer.shifted(
      0, static_cast<double>(window.rect->bottom() - outer.apply(root_pane).bottom()));
}

/// Returns whether the object only repeats what is around it: a self-drawn dialog in its GTK
/// window, or the text that a self-drawn combo box displays.
bool repeats_its_container(const RawNode& raw) {
  if (raw.parent == nullptr) return false;
  if (raw.atspi_role == AtspiRole::Dialog) return raw.depth <= 3;
  return raw.atspi_role == AtspiRole::Text && raw.parent->atspi_role == AtspiRole::ComboBox &&
         !raw.atspi_states.has(AtspiState::Editable);
}

std::optional<Role> correct_role(const RawNode& raw) {
  if (is_plain_writer_cell(raw)) return Role::DataItem;
  if (repeats_its_container(raw)) return Role::Pane;
  return std::nullopt;
}

void empty_repetition(const RawNode& raw, Node& node) {
  if (!repeats_its_container(raw)) return;
  node.traits.set(Trait::FillerName);
  replace_value(node, std::nullopt);
}

void fix_combo_box(const RawNode& raw, Node& node) {
  if (node.role != Role::ComboBox) return;
  // The action of a self-drawn combo box crashes LibreOffice. Only GTK's box has a selection.
  if (!raw.interfaces.has(Interface::Selection)) node.actions.set(Action::Expand, false);
  for (const RawNode* child : raw.children) {
    if (repeats_its_container(*child)) replace_value(node, child->content);
  }
}

/// The tooltip of a tool is on the box around its button.
void inherit_tooltip(const RawNode& raw, Node& node) {
  if (raw.description.empty() && raw.parent != nullptr && raw.parent->child_count == 1)
    node.description = raw.parent->description;
}

void read_composites(CallBatch& batch, std::deque<RawNode>& raw_nodes, const ReadSetting& setting) {
  read_drop_downs(batch, raw_nodes, setting);
  drop_stale_text(batch, raw_nodes);
}

}  // namespace

Quirks make_quirks() {
  Quirks quirks = gtk3::make_quirks();
  // The cache holds thousands of objects that are out of sight, and only a search needs them.
  quirks.cache_use = CacheUse::ForSearches;
  quirks.cache_is_quadratic = false;
  // Half of the objects are boxes, so this saves many calls.
  quirks.boxes_have_no_interfaces = true;
  quirks.old_cells_show_new_text = true;
  // These two shortcuts are valid only for GTK's own widgets.
  quirks.lone_boxes_need_no_extents = false;
  quirks.columns_have_one_cell_class = false;
  quirks.is_never_shown = is_own_menu_bar;
  // Calc asks how to import a pasted text only if the text has line feeds.
  quirks.takes_pasted_rows = true;
  // Each of its toggle buttons shows a setting.
  quirks.toggle_button_release = Duration{0};

  quirks.visibility_rules.push_back(place_closed_option);
  quirks.geometry_fixes.push_back(unclip_gtk_panel);
  quirks.is_self_drawn = lacks_gtk_attribute;
  quirks.map_self_drawn = shift_below_menu_bar;

  quirks.read_composites = read_composites;
  quirks.find_combo_box_button = find_drop_down_button;
  quirks.is_option_cell = is_drop_down_option;

  quirks.has_hypertext_documents = true;
  quirks.truncates_colors = false;
  quirks.omits_pictures_from_text = false;
  add_writer_quirks(quirks);
  add_impress_quirks(quirks);
  quirks.override_role = correct_role;
  quirks.node_fixes.insert(quirks.node_fixes.end(),
                           {empty_repetition, fix_combo_box, inherit_tooltip});
  return quirks;
}

}  // namespace deskhand::atspi::libreoffice
