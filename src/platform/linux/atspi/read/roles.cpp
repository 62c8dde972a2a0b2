#include "platform/linux/atspi/read/roles.hpp"

#include <algorithm>

#include "platform/linux/atspi/read/details.hpp"
#include "model/trait.hpp"

namespace deskhand::atspi {
namespace {

Role role_of_kind(Kind kind) {
  switch (kind) {
    case Kind::PushButton:
    case Kind::ToggleButton:
    case Kind::PushButtonMenu: return Role::Button;
    case Kind::CheckBox:
    case Kind::Switch: return Role::CheckBox;
    case Kind::RadioButton: return Role::RadioButton;
    case Kind::ComboBox: return Role::ComboBox;
    case Kind::Link: return Role::Hyperlink;
    case Kind::Calendar:
    case Kind::DateEditor: return Role::Calendar;
    case Kind::Animation:
    case Kind::Arrow:
    case Kind::Icon:
    case Kind::Image: return Role::Image;
    case Kind::List:
    case Kind::ListBox: return Role::List;
    case Kind::ListItem: return Role::ListItem;
    case Kind::Menu:
    case Kind::PopupMenu: return Role::Menu;
    case Kind::MenuBar: return Role::MenuBar;
    case Kind::MenuItem:
    case Kind::CheckMenuItem:
    case Kind::RadioMenuItem:
    case Kind::TearoffMenuItem: return Role::MenuItem;
    case Kind::ProgressBar:
    case Kind::LevelBar: return Role::ProgressBar;
    case Kind::ScrollBar: return Role::ScrollBar;
    case Kind::Slider:
    case Kind::Dial: return Role::Slider;
    case Kind::SpinButton: return Role::Spinner;
    case Kind::StatusBar: return Role::StatusBar;
    case Kind::PageTabList: return Role::Tab;
    case Kind::PageTab: return Role::TabItem;
    case Kind::AcceleratorLabel:
    case Kind::Label:
    case Kind::Static:
    case Kind::Caption:
    case Kind::Heading:
    case Kind::Paragraph:
    case Kind::TableCell: return Role::Text;
    case Kind::ToolBar: return Role::ToolBar;
    case Kind::ToolTip: return Role::ToolTip;
    case Kind::Tree:
    case Kind::TreeTable: return Role::Tree;
    case Kind::TreeItem: return Role::TreeItem;
    case Kind::Table: return Role::Table;
    case Kind::TableRow: return Role::DataItem;
    case Kind::ColumnHeader:
    case Kind::RowHeader:
    case Kind::TableColumnHeader:
    case Kind::TableRowHeader: return Role::HeaderItem;
    case Kind::Terminal:
    case Kind::DocumentFrame:
    case Kind::DocumentSpreadsheet:
    case Kind::DocumentPresentation:
    case Kind::DocumentText:
    case Kind::DocumentWeb:
    case Kind::DocumentEmail: return Role::Document;
    case Kind::Dialog: return Role::Window;
    case Kind::Alert:
    case Kind::Notification:
    case Kind::InfoBar:
    case Kind::Form:
    case Kind::Landmark:
    case Kind::Grouping: return Role::Group;
    case Kind::Canvas:
    case Kind::DrawingArea: return Role::Custom;
    case Kind::TitleBar: return Role::TitleBar;
    case Kind::Separator: return Role::Separator;
    default: return Role::Pane;
  }
}

bool has_ancestor(const Item& item, Kind kind, int within) {
  for (const Item* up = item.parent; up != nullptr && within-- > 0; up = up->parent) {
    if (up->kind == kind) return true;
  }
  return false;
}

bool has_kept_children(const Item& item) { return std::ranges::any_of(item.children, &Item::kept); }

/// GTK 4.8 nests a button in each menu button and combo box. One of the two is the control.
bool is_gtk4_shell(const Item& item) {
  if (item.kind != Kind::PushButton && item.kind != Kind::ToggleButton) return false;
  return has_ancestor(item, Kind::ComboBox, 2) ||
         (item.first_action != "click" && item.first_action != "activate" &&
          std::ranges::any_of(item.children, [](const Item* child) {
            return is_one_of(child->kind, Kind::PushButton, Kind::ToggleButton);
          }));
}

bool is_checkable(const Item& item) {
  return is_one_of(item.kind, Kind::CheckBox, Kind::Switch, Kind::CheckMenuItem) ||
         item.first_action == "toggle" ||
         (item.kind == Kind::ToggleButton && !item.bits.has(Bit::Expandable)) ||
         (item.bits.has(Bit::Checkable) &&
          !is_one_of(item.kind, Kind::RadioButton, Kind::RadioMenuItem));
}

bool opens_menu(const Item& item, Toolkit toolkit) {
  if (toolkit == Toolkit::Qt) return item.kind == Kind::MenuItem && item.child_count > 0;
  return item.kind == Kind::Menu && item.interfaces.has(Interface::Action) &&
         toolkit != Toolkit::Gtk4 && item.parent != nullptr && item.parent->kind != Kind::ComboBox;
}

bool shows_list(const Item& item) {
  return std::ranges::any_of(item.children, [&](const Item* child) {
    // GTK 4.8 tells only through the button inside, which stays down meanwhile.
    if (item.kind == Kind::ComboBox && child->bits.has(Bit::Pressed)) return true;
    const bool is_list =
        item.kind == Kind::Menu || is_one_of(child->kind, Kind::Menu, Kind::PopupMenu, Kind::List);
    return child->kept && child->place == Place::OnScreen && is_list;
  });
}

/// Java's rows and headers are labels.
std::optional<Role> role_of_java_label(const Item& item) {
  if (item.kind != Kind::Label || item.parent->table_row) return std::nullopt;
  if (item.column) return Role::HeaderItem;
  if (item.parent->kind == Kind::List) return Role::ListItem;
  const bool in_tree =
      item.parent->kind == Kind::Tree || role_of(*item.parent, Toolkit::Java) == Role::TreeItem;
  return in_tree ? std::optional(Role::TreeItem) : std::nullopt;
}

}  // namespace

bool repeats_its_holder(const Item& item, Toolkit toolkit) {
  if (toolkit != Toolkit::Office || item.parent == nullptr) return false;
  if (item.kind == Kind::Dialog) return item.depth <= 3;
  return item.kind == Kind::Text && item.parent->kind == Kind::ComboBox &&
         !item.bits.has(Bit::Editable);
}

Role role_of(const Item& item, Toolkit toolkit) {
  if (item.parent == nullptr) return Role::Window;
  if (repeats_its_holder(item, toolkit)) return Role::Pane;
  if (toolkit == Toolkit::Gtk4 && is_gtk4_shell(item)) return Role::Pane;
  if (item.parent->table_row && item.parent->parent->traits.has(Trait::Sheet))
    return Role::DataItem;
  if (const std::optional<Role> role =
          toolkit == Toolkit::Java ? role_of_java_label(item) : std::nullopt)
    return *role;
  if (item.is_block && !item.content &&
      !Roles{Role::ListItem, Role::HeaderItem}.has(role_of_kind(item.kind)))
    return Role::Pane;
  if (item.is_block && item.content && is_one_of(item.kind, Kind::TableCell, Kind::Section))
    return Role::Text;
  if (item.parent->table_row || item.kind == Kind::TableCell) {
    if (is_checkable(item)) return Role::CheckBox;
    return has_kept_children(item) ? Role::Pane : Role::Text;
  }
  // ATK has one object for a menu and for the item that opens it.
  if (opens_menu(item, toolkit)) return Role::MenuItem;
  if (item.kind == Kind::Alert && item.bits.has(Bit::Modal)) return Role::Window;
  const Role role = role_of_kind(item.kind);
  if (is_text_field(item) && role != Role::Spinner && role != Role::Document) return Role::Edit;
  // A browser's paragraph repeats the text of its parts, which are nodes too.
  const bool has_text_parts = std::ranges::any_of(
      item.children, [](const Item* child) { return child->kept && child->kind == Kind::Static; });
  if (role == Role::Text && has_text_parts && !item.is_block) return Role::Pane;
  if (item.kind == Kind::Section && item.content && !has_text_parts) return Role::Text;
  if (item.kind == Kind::Panel && !item.name.empty()) return Role::Group;
  return role;
}

States states_of(const Item& item, Role role, Toolkit toolkit) {
  const Bits bits = item.bits;
  // Qt 5 calls the current tab focused, and no tab selected.
  const bool is_qt_tab = toolkit == Toolkit::Qt && role == Role::TabItem;
  States states;
  states.set(State::Focused, bits.has(Bit::Focused) && !is_qt_tab);
  states.set(State::Selected, (bits.has(Bit::Selected) && role != Role::MenuItem) ||
                                  ((is_qt_tab || (role == Role::DataItem && item.column)) &&
                                   bits.has(Bit::Focused)));
  states.set(State::Disabled, !bits.has_any({Bit::Enabled, Bit::Sensitive}));
  // GTK 4.8 gives toggle buttons the role of plain ones.
  const bool is_down = bits.has(Bit::Pressed) && role == Role::Button &&
                       (item.kind == Kind::ToggleButton || toolkit == Toolkit::Gtk4);
  states.set(State::Checked, (bits.has(Bit::Checked) || is_down) && !bits.has(Bit::Expandable));
  states.set(State::Mixed, bits.has(Bit::Indeterminate) && role != Role::ProgressBar);
  const bool has_list = role == Role::ComboBox || opens_menu(item, toolkit);
  states.set(State::Expanded, bits.has(Bit::Expanded) || (has_list && shows_list(item)));
  states.set(State::Collapsed,
             bits.has(Bit::Expandable) && !states.has(State::Expanded) && !has_list);
  states.set(State::ReadOnly, role == Role::Edit && !states.has(State::Disabled) &&
                                  (bits.has(Bit::ReadOnly) || !bits.has(Bit::Editable)));
  states.set(State::Required, bits.has(Bit::Required));
  states.set(State::Invalid, bits.has(Bit::InvalidEntry));
  states.set(State::Modal, bits.has(Bit::Modal));
  states.set(State::Password, item.kind == Kind::PasswordText);
  states.set(State::Offscreen, item.place != Place::OnScreen);
  return states;
}

Actions actions_of(const Item& item, Role role, Toolkit toolkit) {
  const bool acts = toolkit == Toolkit::Gtk4 ? !item.first_action.empty()
                                             : item.interfaces.has(Interface::Action);
  const bool parent_selects =
      item.parent != nullptr && item.parent->interfaces.has(Interface::Selection);
  const bool expands = item.bits.has(Bit::Expandable);
  // Firefox 153 would show an option as chosen, and not tell the page.
  if (toolkit == Toolkit::Gecko && item.in_document && role == Role::MenuItem &&
      has_ancestor(item, Kind::ComboBox, 2))
    return {};
  Actions actions;
  switch (role) {
    case Role::Button:
    case Role::Hyperlink:
    case Role::HeaderItem:
    case Role::MenuItem:
      actions.set(Action::Invoke, acts);
      actions.set(Action::Toggle, acts && is_checkable(item));
      actions.set(Action::Expand, acts && (expands || opens_menu(item, toolkit)));
      actions.set(Action::Select, acts && (item.kind == Kind::RadioMenuItem ||
                                           has_ancestor(item, Kind::ComboBox, 2)));
      // Qt 5 does not say which buttons and menu items are checkable, until one is checked.
      if (toolkit == Toolkit::Qt && item.bits.has(Bit::Checked)) actions.set(Action::Toggle);
      if (toolkit == Toolkit::Gtk4 && item.bits.has(Bit::Pressed)) actions.set(Action::Toggle);
      break;
    case Role::CheckBox: actions.set(Action::Toggle, acts); break;
    case Role::RadioButton: actions.set(Action::Select, acts); break;
    case Role::ComboBox:
      // LibreOffice 7.4 crashes on the action of a box of its own, which unlike GTK's has no
      // selection.
      if (toolkit == Toolkit::Office && !item.interfaces.has(Interface::Selection)) break;
      actions.set(Action::Expand, acts || toolkit == Toolkit::Gtk4);
      break;
    case Role::Edit:
      actions.set(Action::Fill, item.bits.has(Bit::Editable) && !item.bits.has(Bit::ReadOnly));
      break;
    case Role::Slider:
    case Role::Spinner: actions.set(Action::Fill, !item.bits.has(Bit::ReadOnly)); break;
    case Role::TabItem: actions.set(Action::Select, parent_selects || acts); break;
    case Role::ListItem:
    case Role::TreeItem:
    case Role::DataItem:
      // Selecting in a GTK 4.8 drop-down list moves the highlight, and leaves the choice as it was.
      if (item.column)
        return item.bits.has(Bit::Editable) ? Actions{Action::Fill, Action::Select}
                                            : Actions{Action::Select};
      // GTK 4.8's list views and Java's trees do not say that their rows can be selected.
      actions.set(Action::Select,
                  (item.bits.has(Bit::Selectable) || item.row || toolkit == Toolkit::Java) &&
                      (parent_selects || (acts && item.bits.has(Bit::Selectable))) &&
                      (toolkit != Toolkit::Gtk4 || !has_ancestor(item, Kind::ComboBox, 8)));
      actions.set(Action::Expand, expands && acts);
      break;
    default: break;
  }
  // A web page can make anything clickable.
  if (is_foreign(toolkit) && item.first_action == "click" && item.parent != nullptr) {
    actions.set(Action::Invoke);
  }
  return actions;
}

}  // namespace deskhand::atspi
