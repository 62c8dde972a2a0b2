// The quirks of GTK 4. They were measured on GTK 4.8. A workaround ends at the release that made it
// needless, which GTK's history or a measurement on 4.18 gave. The other workarounds apply to all
// releases, and their comments name the newest release that is known to need them.
// The files whose names start with "gtk4_" hold the quirks of single subjects.
//
// "Commit X" means https://gitlab.gnome.org/GNOME/gtk/-/commit/X.

#include "platform/linux/atspi/toolkits/gtk4.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_set>

#include "model/trait.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/read/padding.hpp"
#include "platform/linux/atspi/read/tree_builder.hpp"
#include "platform/linux/atspi/toolkits/file_choosers.hpp"

namespace deskhand::atspi::gtk4 {
namespace {

// Visibility.

/// SHOWING says nothing: 4.8 sets it only on windows, and 4.18 sets it even on hidden pages.
std::optional<Visibility> use_visible_state_only(const RawNode& raw) {
  return raw.atspi_states.has(AtspiState::Visible) ? Visibility::OnScreen : Visibility::Hidden;
}

/// A row or page that is no longer shown keeps its last extents.
bool is_row_or_page(const RawNode& raw) {
  if (raw.parent == nullptr || !raw.extents) return false;
  const bool is_page = !raw.parent->extents;
  return is_page || is_one_of(raw.parent->atspi_role, AtspiRole::List, AtspiRole::ListBox,
                              AtspiRole::Table, AtspiRole::TreeTable);
}

bool is_unselected_tab(const RawNode& raw) {
  return raw.atspi_role == AtspiRole::PageTab && !raw.atspi_states.has(AtspiState::Selected);
}

void hide_subtree(RawNode& raw) {
  raw.visibility = Visibility::Hidden;
  for (RawNode* child : raw.children) hide_subtree(*child);
}

/// A page that was shown once keeps its size, so only its tab shows that it is hidden now (4.18).
void hide_pages_of_unselected_tabs(std::deque<RawNode>& raw_nodes) {
  std::unordered_set<std::string> pages;
  for (const RawNode& raw : raw_nodes) {
    if (!is_unselected_tab(raw)) continue;
    for (const Object& page : raw.controlled) pages.insert(page.path);
  }
  for (RawNode& raw : raw_nodes) {
    if (pages.contains(raw.object.path)) hide_subtree(raw);
  }
}

// Popovers.

bool is_menu_popover(AtspiRole role, std::string_view /*name*/) { return role == AtspiRole::Menu; }

/// Other popovers have no role of their own, so only the name of their class identifies them.
bool is_popover_by_role_or_class(AtspiRole role, std::string_view name) {
  return is_menu_popover(role, name) || (is_one_of(role, AtspiRole::Panel, AtspiRole::Filler) &&
                                         (name.ends_with("Popover") || name == "GtkEmojiChooser"));
}

/// A popover reports positions as if it lay at its parent's corner. Its true position is that of
/// the smallest popup window that is large enough for it.
std::optional<DesktopMapping> find_popover_by_size(const DesktopMapping& outer,
                                                   const Window& window, const Rect& popover) {
  const Rect reported = outer.apply(popover);
  // With a compositor, the popup window also holds a shadow.
  const double max_shadow_width = 64 * outer.scale();
  std::optional<Rect> best;
  for (const Rect& popup : window.popups) {
    const auto [min_excess, max_excess] =
        std::minmax({popup.width - reported.width, popup.height - reported.height});
    if (min_excess < 0 || max_excess > max_shadow_width) continue;
    if (!best || popup.width + popup.height < best->width + best->height) best = popup;
  }
  if (!best) return std::nullopt;
  return outer.shifted(best->centre().x - reported.centre().x,
                       best->centre().y - reported.centre().y);
}

// Roles and states.

bool is_button_object(const RawNode* raw) {
  return is_one_of(raw->atspi_role, AtspiRole::PushButton, AtspiRole::ToggleButton);
}

/// A menu button and a combo box each hold another button, and only one of the two is the control.
std::optional<Role> demote_nested_button(const RawNode& raw) {
  if (!is_button_object(&raw)) return std::nullopt;
  const bool is_wrapper = raw.first_action != "click" && raw.first_action != "activate" &&
                          std::ranges::any_of(raw.children, is_button_object);
  if (is_wrapper || raw.has_ancestor(AtspiRole::ComboBox, 2)) return Role::Pane;
  return std::nullopt;
}

/// A drop-down has no action, and only its label shows its choice. That is its last label, because
/// "(None)" comes first. Selecting in its list moves the highlight and does not change the choice
/// (4.18).
void fix_drop_down(const RawNode& raw, Node& node) {
  if (node.role == Role::ComboBox) {
    node.actions.set(Action::Expand);
    if (popover_in(raw) != nullptr) node.states.set(State::Expanded);
    const std::vector<const RawNode*> labels = labels_in(raw);
    if (!raw.content && !labels.empty()) replace_value(node, labels.back()->name);
  }
  // The button also has a label for the lack of a choice, which claims to be shown (4.8).
  if (node.role == Role::Text && !raw.in_row && raw.has_ancestor(AtspiRole::ComboBox, 5))
    node.name.clear();
  if (row_roles.has(node.role) && !raw.column && raw.has_ancestor(AtspiRole::ComboBox, 10))
    node.actions.set(Action::Select, false);
}

/// A widget in an insensitive box reports only its own sensitivity.
void disable_with_ancestors(const RawNode& raw, Node& node) {
  for (const RawNode* box = raw.parent; box != nullptr; box = box->parent) {
    if (box->extents && !box->atspi_states.has_any({AtspiState::Enabled, AtspiState::Sensitive}))
      node.states.set(State::Disabled);
  }
}

/// A toggle button has the role of a plain button, so only its PRESSED state identifies it.
void treat_pressed_button_as_toggle(const RawNode& raw, Node& node) {
  if (!raw.atspi_states.has(AtspiState::Pressed)) return;
  if (node.role == Role::Button && !raw.atspi_states.has(AtspiState::Expandable))
    node.states.set(State::Checked);
  if (Roles{Role::Button, Role::Hyperlink, Role::HeaderItem, Role::MenuItem}.has(node.role))
    node.actions.set(Action::Toggle);
}

/// An item of a menu bar has no action, and nothing shows that it opens a menu until it has (4.18).
void mark_menu_bar_item(const RawNode& raw, Node& node) {
  if (node.role != Role::MenuItem || raw.parent->atspi_role != AtspiRole::MenuBar ||
      !raw.first_action.empty())
    return;
  node.actions.set(Action::Expand);
  node.traits.set(Trait::OpensOnlyByPointer);
}

/// A `GApplication` ends with its last window, unless it is meant to wait for more work.
void mark_window(const RawNode& raw, Node& node) {
  node.traits.set(Trait::EndsAtOnceOrStays, raw.parent == nullptr);
}

// Actions.

/// The button that opens a drop-down is its first child, or the first child of that child.
Object find_inner_button(CallBatch& batch, const Object& combo_box) {
  const auto first_child = [&](const Object& parent) {
    Object child;
    batch.call(parent, accessible, "GetChildAtIndex", into(child), "i", 0);
    batch.wait();
    return child;
  };
  const Object child = first_child(combo_box);
  return find_action(fetch_action_names(batch, child), {"click"}) ? child : first_child(child);
}

Quirks quirks_of_all_releases() {
  Quirks quirks;
  // `GetApplicationBusAddress` is rejected (4.8).
  quirks.has_direct_socket = false;

  quirks.cache_use = CacheUse::Always;
  quirks.has_ids = true;
  quirks.spin_buttons_have_parts = true;
  // A check button has the Action interface and no action (4.18).
  quirks.action_interface_may_be_empty = true;
  quirks.needs_action_name = [](const RawNode& raw) { return is_pressable(raw.atspi_role); };
  quirks.needs_relations = is_unselected_tab;

  quirks.visibility_rules = {use_visible_state_only};
  // A page that was never shown has no height (4.18).
  quirks.empty_extents = EmptyExtents::Hidden;
  quirks.walk_fixes = {hide_pages_of_unselected_tabs};

  // Every screen position is 0,0 (4.18).
  quirks.coordinates = Coordinates::Window;
  quirks.aligns_on_window_centre = true;
  quirks.is_popover = is_menu_popover;
  quirks.may_miss_popovers = true;

  quirks.combo_box_reports_choice = false;
  quirks.override_role = demote_nested_button;
  quirks.node_fixes = {disable_with_ancestors, fix_drop_down, mark_window};
  quirks.menu_opener = MenuOpener::None;
  quirks.children_need_sorting = true;
  quirks.any_role_may_be_clickable = false;

  // A button acts when its `ACTIVATE_TIMEOUT` of 250 ms ends (4.16).
  quirks.button_hold = Duration{260};
  quirks.find_combo_box_button = find_inner_button;
  // `GrabFocus` and `ScrollTo` answer with an error (4.18).
  quirks.focus_refusal = "GTK 4 does not move the focus for accessibility clients";
  quirks.supports_scroll_to = false;

  // From 4.16 the bar itself accepts a value too (commit 9f1aa3141b), but its child still works.
  quirks.scroll_bar_child_has_value = true;
  quirks.scrolling_needs_bounds = true;
  // A list lays out its rows at the next frame, and shows no row until then (4.8).
  quirks.scroll_hold = Duration{60};
  // GTK 4 took its text attributes from GTK 3, and no release is known to have fixed them.
  quirks.truncates_colors = true;
  quirks.omits_pictures_from_text = true;
  return quirks;
}

}  // namespace

std::vector<const RawNode*> labels_in(const RawNode& raw) {
  std::vector<const RawNode*> labels;
  for (const RawNode* child : raw.children) {
    if (!child->kept || child->is_popover) continue;
    if (child->atspi_role == AtspiRole::Label) labels.push_back(child);
    std::ranges::copy(labels_in(*child), std::back_inserter(labels));
  }
  return labels;
}

const RawNode* popover_in(const RawNode& raw) {
  for (const RawNode* child : raw.children) {
    if (!child->kept || child->visibility != Visibility::OnScreen) continue;
    if (const RawNode* popover = child->is_popover ? child : popover_in(*child)) return popover;
  }
  return nullptr;
}

Quirks make_quirks(Version version) {
  Quirks quirks = quirks_of_all_releases();
  if (version < Version{4, 10}) {
    // Commit ffe333a21f ended the class names.
    quirks.is_popover = is_popover_by_role_or_class;
    quirks.node_fixes.push_back(mark_gtk4_file_chooser);
    // Commit 6fa8033c7c gave toggle buttons their role.
    quirks.node_fixes.push_back(treat_pressed_button_as_toggle);
  } else {
    quirks.popovers_report_their_layer = true;
    quirks.fetch_own_details.push_back(fetch_gtk4_chooser_action);
    quirks.node_fixes.push_back(mark_menu_bar_item);
  }
  if (version < new_geometry) {
    // A widget that is not mapped contains no point. Later releases compare the point with the
    // widget's position instead of its size, and so deny most mapped widgets.
    quirks.may_have_stale_extents = is_row_or_page;
  } else {
    // The hit test subtracts a widget's position twice, and finds hidden widgets too (4.18).
    quirks.hit_test_is_approximate = true;
    // The estimate of the padding is zero in a release whose positions are right.
    quirks.positions_omit_padding = true;
    quirks.walk_fixes.push_back(add_padding_to_extents);
  }
  // In 4.18 a popover's positions count from the window. The release that fixed this is not known.
  if (version < Version{4, 18}) quirks.map_popover = find_popover_by_size;
  add_list_quirks(quirks, version);
  add_name_quirks(quirks, version);
  add_password_quirks(quirks);
  add_adwaita_quirks(quirks, version);
  return quirks;
}

}  // namespace deskhand::atspi::gtk4
