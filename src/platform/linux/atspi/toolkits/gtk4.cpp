// The quirks of GTK 4. They were measured on GTK 4.8. A workaround ends at the release that made it
// needless, which GTK's history or a measurement on 4.18 gave. The other workarounds apply to all
// releases, and their comments name the newest release that is known to need them.
//
// "Commit X" means https://gitlab.gnome.org/GNOME/gtk/-/commit/X.

#include <algorithm>
#include <cmath>
#include <ranges>
#include <unordered_set>

#include "model/trait.hpp"
#include "platform/linux/atspi/act/scroll.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/read/tree_builder.hpp"
#include "platform/linux/atspi/toolkits/toolkit.hpp"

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

// Lists.

/// Returns whether this is a list, column or grid view. A list box cannot scroll by itself, so its
/// parent is a viewport.
bool is_list_view(const RawNode& list) {
  return list.parent != nullptr && is_one_of(list.atspi_role, AtspiRole::List, AtspiRole::Table) &&
         is_one_of(list.parent->atspi_role, AtspiRole::ScrollPane, AtspiRole::TreeTable);
}

/// A list view reports neither its length nor its row numbers. Where all rows have the same height,
/// both follow from the scroll bar.
RowNumbering number_rows_by_scroll_bar(CallBatch& batch, RawNode& list,
                                       const ChildrenByIndex& children) {
  const std::int32_t count = list.child_count;
  std::vector<std::pair<std::int32_t, int>> shown;
  for (const auto& [index, row] : children) {
    if (row != nullptr && row->extents && row->visibility == Visibility::OnScreen)
      shown.emplace_back(index, row->extents->y);
  }
  const std::optional<ScrollPosition> position = scroll_position(batch, list.object);
  if (shown.size() < 2 || !position || !list.extents) return {};
  const auto& [first, top] = shown.front();
  const double row_height =
      static_cast<double>(shown.back().second - top) / (shown.back().first - first);
  if (row_height < 1) return {};
  // In 4.8 the bar's maximum is the whole height. Other scroll bars end one page before that.
  const bool is_whole_height = std::fmod(position->maximum, row_height) == 0;
  const double rows =
      (position->maximum + (is_whole_height ? 0 : list.extents->height)) / row_height;
  list.unread = static_cast<std::size_t>(std::clamp(rows - count, 0.0, 1e9));
  const bool is_even = std::ranges::all_of(shown, [&](const auto& row) {
    return row.second == shown.front().second + ((row.first - shown.front().first) * row_height);
  });
  if (!is_even || rows != std::floor(rows) || rows < count || rows > last_row) return {};
  list.row_count = static_cast<std::int32_t>(rows);
  list.traits.set(Trait::RowsOnDemand);
  const auto shift = static_cast<std::int32_t>(
                         std::floor((position->current + top - list.extents->y) / row_height)) -
                     first;
  // The list also keeps the focused row and the selected row, however far away they are. Those rows
  // come first or last among the children, so the numbers at both ends are not certain.
  constexpr std::int32_t max_distant_rows = 10;
  const std::int32_t begin = shift == 0 ? 0 : std::min(first, max_distant_rows);
  const std::int32_t end = shift + count == list.row_count
                               ? count
                               : std::max(shown.back().first + 1, count - max_distant_rows);
  return {shift, {begin, end}};
}

/// A list view has about 200 rows as children, so a list with fewer children is complete.
RowNumbering number_rows_of_short_or_long_list(CallBatch& batch, RawNode& list,
                                               const ChildrenByIndex& children) {
  constexpr std::int32_t max_list_items = 200;
  if (list.child_count >= max_list_items) return number_rows_by_scroll_bar(batch, list, children);
  list.row_count = list.child_count;
  return {0, {0, list.child_count}};
}

// Names, roles and states.

/// A widget without a name is named after its class.
bool is_named_after_class(const RawNode& raw) {
  if (raw.parent == nullptr) return false;
  const std::string& name = raw.name;
  if (raw.atspi_role == AtspiRole::Label) return name == "GtkLabel";
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto fits_identifier = [&](char c) {
    return is_upper(c) || is_lower(c) || (c >= '0' && c <= '9') || c == '_' || c == '+';
  };
  // A real name of this form, such as "PowerPoint", is found again in the widget's label.
  return std::ranges::all_of(name, fits_identifier) && std::ranges::any_of(name, is_lower) &&
         std::ranges::count_if(name, is_upper) >= 2 && is_upper(name.front());
}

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

/// Returns the last label inside `raw`, because a drop-down keeps "(None)" before its choice.
const RawNode* last_label_in(const RawNode& raw) {
  for (const RawNode* child : std::views::reverse(raw.children)) {
    if (!child->kept || child->atspi_role == AtspiRole::List) continue;
    if (child->atspi_role == AtspiRole::Label) return child;
    if (const RawNode* label = last_label_in(*child)) return label;
  }
  return nullptr;
}

/// A masked entry has the role and the clear text of a plain entry (4.18).
void treat_entries_as_possible_passwords(const RawNode& raw, Node& node) {
  if (node.role == Role::Edit && !raw.atspi_states.has(AtspiState::MultiLine))
    node.traits.set(Trait::MaybeMasked);
}

/// A drop-down has no action, and only its label shows its choice. Selecting in its list moves the
/// highlight and does not change the choice (4.18).
void fix_drop_down(const RawNode& raw, Node& node) {
  if (node.role == Role::ComboBox) {
    node.actions.set(Action::Expand);
    if (const RawNode* label = last_label_in(raw)) replace_value(node, label->name);
  }
  // The button also has a label for the lack of a choice, which claims to be shown.
  if (node.role == Role::Text && !raw.in_row && raw.has_ancestor(AtspiRole::ComboBox, 5))
    node.name.clear();
  const bool is_row = Roles{Role::ListItem, Role::TreeItem, Role::DataItem}.has(node.role);
  if (is_row && !raw.column && raw.has_ancestor(AtspiRole::ComboBox, 8))
    node.actions.set(Action::Select, false);
}

/// A widget in an insensitive box reports only its own sensitivity.
void disable_with_ancestors(const RawNode& raw, Node& node) {
  for (const RawNode* box = raw.parent; box != nullptr; box = box->parent) {
    if (box->extents && !box->atspi_states.has_any({AtspiState::Enabled, AtspiState::Sensitive}))
      node.states.set(State::Disabled);
  }
}

/// A page of a stack is named after its title with the underscore of the access key left in, and a
/// page of a notebook is named "Tab" (4.8). A page is the only group that has no extents.
void fix_page_name(const RawNode& raw, Node& node) {
  if (node.role != Role::Group || raw.extents) return;
  std::erase(node.name, '_');
  if (raw.name == "Tab") node.traits.set(Trait::FillerName);
}

/// Every tab is named "Tab", and the label inside it has the real name.
void ignore_tab_name(const RawNode& raw, Node& node) {
  if (node.role == Role::TabItem && last_label_in(raw) != nullptr)
    node.traits.set(Trait::FillerName);
}

/// Every list of tabs is named "Tab list".
void ignore_tab_list_name(const RawNode& /*raw*/, Node& node) {
  if (node.role == Role::Tab) node.traits.set(Trait::FillerName);
}

/// A toggle button has the role of a plain button, so only its PRESSED state identifies it.
void treat_pressed_button_as_toggle(const RawNode& raw, Node& node) {
  if (!raw.atspi_states.has(AtspiState::Pressed)) return;
  if (node.role == Role::Button && !raw.atspi_states.has(AtspiState::Expandable))
    node.states.set(State::Checked);
  if (Roles{Role::Button, Role::Hyperlink, Role::HeaderItem, Role::MenuItem}.has(node.role))
    node.actions.set(Action::Toggle);
}

/// Selecting a row of a list box does not emit `row-activated`, which a click emits (4.18).
void mark_row_of_list_box(const RawNode& raw, Node& node) {
  if (node.role == Role::ListItem && !is_list_view(*raw.parent))
    node.traits.set(Trait::ToggleSkipsCommand);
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

  quirks.stable_cells = StableCells::All;
  quirks.recycles_rows = is_list_view;
  quirks.number_recycled_rows = number_rows_by_scroll_bar;

  quirks.combo_box_reports_choice = false;
  quirks.override_role = demote_nested_button;
  quirks.node_fixes = {treat_entries_as_possible_passwords, disable_with_ancestors, fix_drop_down,
                       fix_page_name, mark_row_of_list_box};
  quirks.menu_opener = MenuOpener::None;
  quirks.children_need_sorting = true;
  quirks.any_role_may_be_clickable = false;

  // A button acts when its `ACTIVATE_TIMEOUT` of 250 ms ends (4.16).
  quirks.button_hold = Duration{285};
  quirks.find_combo_box_button = find_inner_button;
  // `GrabFocus` and `ScrollTo` answer with an error (4.18).
  quirks.focus_refusal = "GTK 4 does not move the focus for accessibility clients";
  quirks.supports_scroll_to = false;

  // From 4.16 the bar itself accepts a value too (commit 9f1aa3141b), but its child still works.
  quirks.scroll_bar_child_has_value = true;
  quirks.scrolling_needs_bounds = true;
  // A list lays out its rows at the next frame, and shows no row until then (4.8).
  quirks.scroll_hold = Duration{60};
  return quirks;
}

}  // namespace

Quirks make_quirks(Version version) {
  Quirks quirks = quirks_of_all_releases();
  if (version < Version{4, 10}) {
    // Commit ffe333a21f ended the class names.
    quirks.has_placeholder_name = is_named_after_class;
    quirks.is_popover = is_popover_by_role_or_class;
    // Commit 6fa8033c7c gave toggle buttons their role.
    quirks.node_fixes.push_back(treat_pressed_button_as_toggle);
    // Commit d906b456a8 named each tab after its label.
    quirks.node_fixes.push_back(ignore_tab_name);
  }
  // Commit 775e8dc43d removed this name.
  if (version < Version{4, 12}) quirks.node_fixes.push_back(ignore_tab_list_name);
  if (version < Version{4, 13, 7}) {
    // A widget that is not mapped contains no point. Since commit f30c3d8133, `Contains` compares
    // the point with the widget's position instead of its size, and so denies most mapped widgets.
    quirks.may_have_stale_extents = is_row_or_page;
    // In 4.18 only the rows in view are children. The release that changed this is not known, so
    // the assumption ends early: a missing row number is better than a wrong row number.
    quirks.number_recycled_rows = number_rows_of_short_or_long_list;
  }
  // In 4.18 a popover's positions count from the window. The release that fixed this is not known.
  if (version < Version{4, 18}) quirks.map_popover = find_popover_by_size;
  return quirks;
}

}  // namespace deskhand::atspi::gtk4
