#include "platform/linux/atspi/read/visibility.hpp"

#include <algorithm>
#include <limits>

namespace deskhand::atspi {
namespace {

Visibility own_visibility(const RawNode& raw, const Quirks& quirks) {
  for (const auto rule : quirks.visibility_rules) {
    if (const std::optional<Visibility> visibility = rule(raw)) return *visibility;
  }
  const RawNode& parent = *raw.parent;
  if (raw.atspi_states.has(AtspiState::Showing)) return Visibility::OnScreen;
  // The list of a closed combo box may lack VISIBLE too.
  if (parent.atspi_role == AtspiRole::ComboBox) return Visibility::InClosedMenu;
  if (parent.table_row && quirks.offscreen_cells_lack_visible) return Visibility::ScrolledAway;
  if (!raw.atspi_states.has(AtspiState::Visible)) return Visibility::Hidden;
  if (is_in_menu(raw)) return Visibility::InClosedMenu;
  const bool is_collapsed =
      (parent.atspi_role == AtspiRole::PageTab && !parent.atspi_states.has(AtspiState::Selected)) ||
      (parent.atspi_states.has(AtspiState::Expandable) &&
       !parent.atspi_states.has(AtspiState::Expanded));
  return raw.in_scroller && !is_collapsed ? Visibility::ScrolledAway : Visibility::Hidden;
}

bool clips_children(const RawNode& raw, const Quirks& quirks) {
  if (quirks.every_widget_clips) return !raw.in_row;
  return raw.atspi_role == AtspiRole::ScrollPane || raw.atspi_role == AtspiRole::DocumentWeb ||
         (raw.interfaces.has(Interface::Table) &&
          raw.atspi_states.has(AtspiState::ManagesDescendants));
}

Visibility visibility_by_extents(const RawNode& raw, const Rect& extents, const Quirks& quirks) {
  const bool is_tiny = extents.width <= 1 && extents.height <= 1;
  if (quirks.hidden_widgets_look_scrolled_away && raw.visibility == Visibility::ScrolledAway &&
      is_tiny && !raw.in_row) {
    return Visibility::Hidden;
  }
  // A table cell can claim to be showing although it has no position.
  if (!has_position(extents)) return Visibility::ScrolledAway;
  if (extents.empty()) {
    const bool is_hidden = quirks.empty_extents == EmptyExtents::Hidden ||
                           (quirks.empty_extents == EmptyExtents::HiddenOutsideRows && !raw.in_row);
    return is_hidden ? Visibility::Hidden : Visibility::OnScreen;
  }
  return raw.clip && intersection(*raw.clip, extents).empty() ? Visibility::ScrolledAway
                                                              : Visibility::OnScreen;
}

}  // namespace

Visibility visibility_by_state(const RawNode& raw, const Quirks& quirks) {
  return raw.parent == nullptr ? Visibility::OnScreen
                               : std::max(raw.parent->visibility, own_visibility(raw, quirks));
}

void refine_visibility(RawNode& raw, const Quirks& quirks) {
  if (raw.parent == nullptr) return;
  if (raw.unmapped && !raw.parent->unmapped) {
    // A recycling list keeps rows beside the rows that it shows. Other lists unmap filtered rows.
    raw.visibility =
        std::max(raw.visibility,
                 quirks.recycles_rows(*raw.parent) ? Visibility::ScrolledAway : Visibility::Hidden);
    raw.extents.reset();
  }
  // Menus, drop-down lists and popovers are windows of their own, and reach outside their parents.
  if (!is_menu(raw.atspi_role) && !is_drop_down_list(raw) && !raw.is_popover)
    raw.clip = raw.parent->clip;
  for (const auto fix : quirks.geometry_fixes) fix(raw);
  if (!raw.extents || raw.visibility >= Visibility::InClosedMenu) return;
  raw.visibility = std::max(raw.visibility, visibility_by_extents(raw, *raw.extents, quirks));
  if (clips_children(raw, quirks)) {
    raw.clip = raw.clip ? intersection(*raw.clip, *raw.extents) : *raw.extents;
  }
}

bool has_position(const std::optional<Rect>& extents) {
  return extents && extents->x != std::numeric_limits<int>::min();
}

bool is_in_menu(const RawNode& raw) {
  const RawNode& parent = *raw.parent;
  return parent.visibility == Visibility::InClosedMenu || is_menu(parent.atspi_role) ||
         parent.atspi_role == AtspiRole::MenuItem;
}

bool is_drop_down_list(const RawNode& raw) {
  return raw.parent->atspi_role == AtspiRole::ComboBox && raw.atspi_role == AtspiRole::List;
}

bool is_option_not_showing(const RawNode& raw) {
  const RawNode* grandparent = raw.parent->parent;
  return !raw.atspi_states.has(AtspiState::Showing) && grandparent != nullptr &&
         grandparent->atspi_role == AtspiRole::ComboBox;
}

}  // namespace deskhand::atspi
