#include "platform/linux/atspi/read/visibility.hpp"

#include <algorithm>
#include <limits>

namespace deskhand::atspi {
namespace {

bool is_menu(AtspiRole atspi_role) {
  return is_one_of(atspi_role, AtspiRole::Menu, AtspiRole::PopupMenu);
}

Visibility own_place(const RawNode& raw, Toolkit toolkit) {
  const RawNode& parent = *raw.parent;
  // GTK 4.8 sets SHOWING on windows only, and leaves hidden widgets out of the tree.
  if (toolkit == Toolkit::Gtk4)
    return raw.atspi_states.has(AtspiState::Visible) ? Visibility::OnScreen : Visibility::Hidden;
  // Firefox says that a closed box's list is showing.
  if (toolkit == Toolkit::Gecko && parent.atspi_role == AtspiRole::ComboBox &&
      !parent.atspi_states.has(AtspiState::Expanded))
    return Visibility::InClosedMenu;
  if (raw.atspi_states.has(AtspiState::Showing)) return Visibility::OnScreen;
  // GTK 3.24 says that a viewport is out of view once it has been scrolled by more than its size.
  if (is_gtk3(toolkit) && parent.atspi_role == AtspiRole::ScrollPane &&
      raw.atspi_states.has(AtspiState::Visible))
    return Visibility::OnScreen;

  // Qt 5 calls everything in a closed menu invisible, and GTK 3 a combo box's list.
  const bool in_menu = parent.visibility == Visibility::InClosedMenu ||
                       is_menu(parent.atspi_role) || parent.atspi_role == AtspiRole::MenuItem;
  if (parent.atspi_role == AtspiRole::ComboBox || (in_menu && toolkit == Toolkit::Qt)) {
    const bool is_open =
        parent.atspi_role == AtspiRole::PopupMenu && parent.visibility == Visibility::OnScreen;
    return is_open ? Visibility::Hidden : Visibility::InClosedMenu;
  }
  if (parent.table_row && (toolkit == Toolkit::Qt || toolkit == Toolkit::Java))
    return Visibility::ScrolledAway;
  // Chromium and LibreOffice's own box say the same of their options.
  const bool in_office_list = toolkit == Toolkit::Office && !is_menu(parent.atspi_role);
  if ((is_browser(toolkit) || in_office_list) && parent.parent != nullptr &&
      parent.parent->atspi_role == AtspiRole::ComboBox)
    return Visibility::InClosedMenu;
  if (!raw.atspi_states.has(AtspiState::Visible)) return Visibility::Hidden;
  if (in_menu) return Visibility::InClosedMenu;
  const bool is_folded_away =
      (parent.atspi_role == AtspiRole::PageTab && !parent.atspi_states.has(AtspiState::Selected)) ||
      (parent.atspi_states.has(AtspiState::Expandable) &&
       !parent.atspi_states.has(AtspiState::Expanded));
  return raw.in_scroller && !is_folded_away ? Visibility::ScrolledAway : Visibility::Hidden;
}

bool clips_children(const RawNode& raw, Toolkit toolkit) {
  if (toolkit == Toolkit::Qt) return !raw.in_row;
  return raw.atspi_role == AtspiRole::ScrollPane || raw.atspi_role == AtspiRole::DocumentWeb ||
         (raw.interfaces.has(Interface::Table) &&
          raw.atspi_states.has(AtspiState::ManagesDescendants));
}

Visibility place_of_extents(const RawNode& raw, const Rect& extents, Toolkit toolkit) {
  const bool is_tiny = extents.width <= 1 && extents.height <= 1;
  // GTK 3 has never laid out such a widget: it is hidden, not scrolled away.
  if (is_gtk3(toolkit) && raw.visibility == Visibility::ScrolledAway && is_tiny && !raw.in_row) {
    return Visibility::Hidden;
  }
  // GTK 3 says that table cells are showing even where it puts them nowhere.
  if (extents.x == std::numeric_limits<int>::min()) return Visibility::ScrolledAway;
  if (extents.empty()) {
    const bool is_unshown = toolkit == Toolkit::Gtk4 || (toolkit == Toolkit::Qt && !raw.in_row);
    return is_unshown ? Visibility::Hidden : Visibility::OnScreen;
  }
  return raw.clip && intersection(*raw.clip, extents).empty() ? Visibility::ScrolledAway
                                                              : Visibility::OnScreen;
}

}  // namespace

Visibility visibility_by_state(const RawNode& raw, Toolkit toolkit) {
  return raw.parent == nullptr ? Visibility::OnScreen
                               : std::max(raw.parent->visibility, own_place(raw, toolkit));
}

bool is_popover(AtspiRole atspi_role, std::string_view name, Toolkit toolkit) {
  return toolkit == Toolkit::Gtk4 && (atspi_role == AtspiRole::Menu ||
                                      (is_one_of(atspi_role, AtspiRole::Panel, AtspiRole::Filler) &&
                                       (name.ends_with("Popover") || name == "GtkEmojiChooser")));
}

bool recycles_rows(const RawNode& list, Toolkit toolkit) {
  if (toolkit != Toolkit::Gtk4 || list.parent == nullptr ||
      !is_one_of(list.atspi_role, AtspiRole::List, AtspiRole::Table))
    return false;
  // A list box cannot scroll by itself, and has a viewport around it.
  return is_one_of(list.parent->atspi_role, AtspiRole::ScrollPane, AtspiRole::TreeTable);
}

bool may_keep_old_extents(const RawNode& raw, Toolkit toolkit) {
  if (toolkit != Toolkit::Gtk4 || raw.parent == nullptr || !raw.extents) return false;
  const bool is_page = !raw.parent->extents;
  return is_page || is_one_of(raw.parent->atspi_role, AtspiRole::List, AtspiRole::ListBox,
                              AtspiRole::Table, AtspiRole::TreeTable);
}

void refine_visibility(RawNode& raw, Toolkit toolkit) {
  if (raw.parent == nullptr) return;
  if (raw.unmapped && !raw.parent->unmapped) {
    // A list view keeps some 200 rows beside those that it shows. A list box hides what it filters.
    raw.visibility =
        std::max(raw.visibility, recycles_rows(*raw.parent, toolkit) ? Visibility::ScrolledAway
                                                                     : Visibility::Hidden);
    raw.extents.reset();
  }
  if (is_gtk3(toolkit) && raw.atspi_role == AtspiRole::Viewport &&
      raw.parent->atspi_role == AtspiRole::ScrollPane)
    raw.extents = raw.parent->extents;
  // Qt 5 says that a combo box's list is showing even while it is closed, and has no size.
  const bool is_drop_down =
      raw.parent->atspi_role == AtspiRole::ComboBox && raw.atspi_role == AtspiRole::List;
  if (is_drop_down && toolkit == Toolkit::Qt && raw.extents.value_or(Rect{}).empty()) {
    raw.visibility = std::max(raw.visibility, Visibility::InClosedMenu);
  }
  // Menus and drop-down lists are windows of their own, and reach outside their parents.
  if (!is_menu(raw.atspi_role) && !is_drop_down && !is_popover(raw.atspi_role, raw.name, toolkit))
    raw.clip = raw.parent->clip;
  // The GTK widgets in a LibreOffice scroller do not agree with it on where they are.
  if (toolkit == Toolkit::Office && raw.atspi_role == AtspiRole::Panel &&
      raw.parent->atspi_role == AtspiRole::ScrollPane)
    raw.clip.reset();
  if (!raw.extents || raw.visibility >= Visibility::InClosedMenu) return;
  raw.visibility = std::max(raw.visibility, place_of_extents(raw, *raw.extents, toolkit));
  if (clips_children(raw, toolkit)) {
    raw.clip = raw.clip ? intersection(*raw.clip, *raw.extents) : *raw.extents;
  }
}

}  // namespace deskhand::atspi
