#include "platform/linux/atspi/read/visibility.hpp"

#include <algorithm>
#include <limits>

namespace deskhand::atspi {
namespace {

bool is_menu(Kind kind) { return is_one_of(kind, Kind::Menu, Kind::PopupMenu); }

Place own_place(const Item& item, Toolkit toolkit) {
  const Item& parent = *item.parent;
  // GTK 4.8 sets SHOWING on windows only, and leaves hidden widgets out of the tree.
  if (toolkit == Toolkit::Gtk4)
    return item.bits.has(Bit::Visible) ? Place::OnScreen : Place::Hidden;
  // Firefox says that a closed box's list is showing.
  if (toolkit == Toolkit::Gecko && parent.kind == Kind::ComboBox && !parent.bits.has(Bit::Expanded))
    return Place::InClosedMenu;
  if (item.bits.has(Bit::Showing)) return Place::OnScreen;
  // GTK 3.24 says that a viewport is out of view once it has been scrolled by more than its size.
  if (is_gtk3(toolkit) && parent.kind == Kind::ScrollPane && item.bits.has(Bit::Visible))
    return Place::OnScreen;

  // Qt 5 calls everything in a closed menu invisible, and GTK 3 a combo box's list.
  const bool in_menu =
      parent.place == Place::InClosedMenu || is_menu(parent.kind) || parent.kind == Kind::MenuItem;
  if (parent.kind == Kind::ComboBox || (in_menu && toolkit == Toolkit::Qt)) {
    const bool is_open = parent.kind == Kind::PopupMenu && parent.place == Place::OnScreen;
    return is_open ? Place::Hidden : Place::InClosedMenu;
  }
  if (parent.table_row && (toolkit == Toolkit::Qt || toolkit == Toolkit::Java))
    return Place::ScrolledAway;
  // Chromium and LibreOffice's own box say the same of their options.
  const bool in_office_list = toolkit == Toolkit::Office && !is_menu(parent.kind);
  if ((is_browser(toolkit) || in_office_list) && parent.parent != nullptr &&
      parent.parent->kind == Kind::ComboBox)
    return Place::InClosedMenu;
  if (!item.bits.has(Bit::Visible)) return Place::Hidden;
  if (in_menu) return Place::InClosedMenu;
  const bool is_folded_away = (parent.kind == Kind::PageTab && !parent.bits.has(Bit::Selected)) ||
                              (parent.bits.has(Bit::Expandable) && !parent.bits.has(Bit::Expanded));
  return item.in_scroller && !is_folded_away ? Place::ScrolledAway : Place::Hidden;
}

bool clips_children(const Item& item, Toolkit toolkit) {
  if (toolkit == Toolkit::Qt) return !item.in_row;
  return item.kind == Kind::ScrollPane || item.kind == Kind::DocumentWeb ||
         (item.interfaces.has(Interface::Table) && item.bits.has(Bit::ManagesDescendants));
}

Place place_of_extents(const Item& item, const Rect& extents, Toolkit toolkit) {
  const bool is_tiny = extents.width <= 1 && extents.height <= 1;
  // GTK 3 has never laid out such a widget: it is hidden, not scrolled away.
  if (is_gtk3(toolkit) && item.place == Place::ScrolledAway && is_tiny && !item.in_row) {
    return Place::Hidden;
  }
  // GTK 3 says that table cells are showing even where it puts them nowhere.
  if (extents.x == std::numeric_limits<int>::min()) return Place::ScrolledAway;
  if (extents.empty()) {
    const bool is_unshown = toolkit == Toolkit::Gtk4 || (toolkit == Toolkit::Qt && !item.in_row);
    return is_unshown ? Place::Hidden : Place::OnScreen;
  }
  return item.clip && intersection(*item.clip, extents).empty() ? Place::ScrolledAway
                                                                : Place::OnScreen;
}

}  // namespace

Place place_by_state(const Item& item, Toolkit toolkit) {
  return item.parent == nullptr ? Place::OnScreen
                                : std::max(item.parent->place, own_place(item, toolkit));
}

bool is_popover(Kind kind, std::string_view name, Toolkit toolkit) {
  return toolkit == Toolkit::Gtk4 &&
         (kind == Kind::Menu || (is_one_of(kind, Kind::Panel, Kind::Filler) &&
                                 (name.ends_with("Popover") || name == "GtkEmojiChooser")));
}

bool recycles_rows(const Item& list, Toolkit toolkit) {
  if (toolkit != Toolkit::Gtk4 || list.parent == nullptr ||
      !is_one_of(list.kind, Kind::List, Kind::Table))
    return false;
  // A list box cannot scroll by itself, and has a viewport around it.
  return is_one_of(list.parent->kind, Kind::ScrollPane, Kind::TreeTable);
}

bool may_keep_old_extents(const Item& item, Toolkit toolkit) {
  if (toolkit != Toolkit::Gtk4 || item.parent == nullptr || !item.extents) return false;
  const bool is_page = !item.parent->extents;
  return is_page ||
         is_one_of(item.parent->kind, Kind::List, Kind::ListBox, Kind::Table, Kind::TreeTable);
}

void place_by_geometry(Item& item, Toolkit toolkit) {
  if (item.parent == nullptr) return;
  if (item.unmapped && !item.parent->unmapped) {
    // A list view keeps some 200 rows beside those that it shows. A list box hides what it filters.
    item.place = std::max(
        item.place, recycles_rows(*item.parent, toolkit) ? Place::ScrolledAway : Place::Hidden);
    item.extents.reset();
  }
  if (is_gtk3(toolkit) && item.kind == Kind::Viewport && item.parent->kind == Kind::ScrollPane)
    item.extents = item.parent->extents;
  // Qt 5 says that a combo box's list is showing even while it is closed, and has no size.
  const bool is_drop_down = item.parent->kind == Kind::ComboBox && item.kind == Kind::List;
  if (is_drop_down && toolkit == Toolkit::Qt && item.extents.value_or(Rect{}).empty()) {
    item.place = std::max(item.place, Place::InClosedMenu);
  }
  // Menus and drop-down lists are windows of their own, and reach outside their parents.
  if (!is_menu(item.kind) && !is_drop_down && !is_popover(item.kind, item.name, toolkit))
    item.clip = item.parent->clip;
  // The GTK widgets in a LibreOffice scroller do not agree with it on where they are.
  if (toolkit == Toolkit::Office && item.kind == Kind::Panel &&
      item.parent->kind == Kind::ScrollPane)
    item.clip.reset();
  if (!item.extents || item.place >= Place::InClosedMenu) return;
  item.place = std::max(item.place, place_of_extents(item, *item.extents, toolkit));
  if (clips_children(item, toolkit)) {
    item.clip = item.clip ? intersection(*item.clip, *item.extents) : *item.extents;
  }
}

}  // namespace deskhand::atspi
