#include "platform/linux/atspi/read/roles.hpp"

#include <algorithm>

#include "model/trait.hpp"
#include "platform/linux/atspi/read/details.hpp"

namespace deskhand::atspi {
namespace {

Role role_of_kind(AtspiRole atspi_role) {
  switch (atspi_role) {
    case AtspiRole::PushButton:
    case AtspiRole::ToggleButton:
    case AtspiRole::PushButtonMenu: return Role::Button;
    case AtspiRole::CheckBox:
    case AtspiRole::Switch: return Role::CheckBox;
    case AtspiRole::RadioButton: return Role::RadioButton;
    case AtspiRole::ComboBox: return Role::ComboBox;
    case AtspiRole::Link: return Role::Hyperlink;
    case AtspiRole::Calendar:
    case AtspiRole::DateEditor: return Role::Calendar;
    case AtspiRole::Animation:
    case AtspiRole::Arrow:
    case AtspiRole::Icon:
    case AtspiRole::Image: return Role::Image;
    case AtspiRole::List:
    case AtspiRole::ListBox: return Role::List;
    case AtspiRole::ListItem: return Role::ListItem;
    case AtspiRole::Menu:
    case AtspiRole::PopupMenu: return Role::Menu;
    case AtspiRole::MenuBar: return Role::MenuBar;
    case AtspiRole::MenuItem:
    case AtspiRole::CheckMenuItem:
    case AtspiRole::RadioMenuItem:
    case AtspiRole::TearoffMenuItem: return Role::MenuItem;
    case AtspiRole::ProgressBar:
    case AtspiRole::LevelBar: return Role::ProgressBar;
    case AtspiRole::ScrollBar: return Role::ScrollBar;
    case AtspiRole::Slider:
    case AtspiRole::Dial: return Role::Slider;
    case AtspiRole::SpinButton: return Role::Spinner;
    case AtspiRole::StatusBar: return Role::StatusBar;
    case AtspiRole::PageTabList: return Role::Tab;
    case AtspiRole::PageTab: return Role::TabItem;
    case AtspiRole::AcceleratorLabel:
    case AtspiRole::Label:
    case AtspiRole::Static:
    case AtspiRole::Caption:
    case AtspiRole::Heading:
    case AtspiRole::Paragraph:
    case AtspiRole::TableCell: return Role::Text;
    case AtspiRole::ToolBar: return Role::ToolBar;
    case AtspiRole::ToolTip: return Role::ToolTip;
    case AtspiRole::Tree:
    case AtspiRole::TreeTable: return Role::Tree;
    case AtspiRole::TreeItem: return Role::TreeItem;
    case AtspiRole::Table: return Role::Table;
    case AtspiRole::TableRow: return Role::DataItem;
    case AtspiRole::ColumnHeader:
    case AtspiRole::RowHeader:
    case AtspiRole::TableColumnHeader:
    case AtspiRole::TableRowHeader: return Role::HeaderItem;
    case AtspiRole::Terminal:
    case AtspiRole::DocumentFrame:
    case AtspiRole::DocumentSpreadsheet:
    case AtspiRole::DocumentPresentation:
    case AtspiRole::DocumentText:
    case AtspiRole::DocumentWeb:
    case AtspiRole::DocumentEmail: return Role::Document;
    case AtspiRole::Dialog: return Role::Window;
    case AtspiRole::Alert:
    case AtspiRole::Notification:
    case AtspiRole::InfoBar:
    case AtspiRole::Form:
    case AtspiRole::Landmark:
    case AtspiRole::Grouping: return Role::Group;
    case AtspiRole::Canvas:
    case AtspiRole::DrawingArea: return Role::Custom;
    case AtspiRole::TitleBar: return Role::TitleBar;
    case AtspiRole::Separator: return Role::Separator;
    default: return Role::Pane;
  }
}

bool has_ancestor(const RawNode& raw, AtspiRole atspi_role, int within) {
  for (const RawNode* up = raw.parent; up != nullptr && within-- > 0; up = up->parent) {
    if (up->atspi_role == atspi_role) return true;
  }
  return false;
}

bool has_kept_children(const RawNode& raw) {
  return std::ranges::any_of(raw.children, &RawNode::kept);
}

/// GTK 4.8 nests a button in each menu button and combo box. One of the two is the control.
bool is_gtk4_shell(const RawNode& raw) {
  if (raw.atspi_role != AtspiRole::PushButton && raw.atspi_role != AtspiRole::ToggleButton)
    return false;
  return has_ancestor(raw, AtspiRole::ComboBox, 2) ||
         (raw.first_action != "click" && raw.first_action != "activate" &&
          std::ranges::any_of(raw.children, [](const RawNode* child) {
            return is_one_of(child->atspi_role, AtspiRole::PushButton, AtspiRole::ToggleButton);
          }));
}

bool is_checkable(const RawNode& raw) {
  return is_one_of(raw.atspi_role, AtspiRole::CheckBox, AtspiRole::Switch,
                   AtspiRole::CheckMenuItem) ||
         raw.first_action == "toggle" ||
         (raw.atspi_role == AtspiRole::ToggleButton &&
          !raw.atspi_states.has(AtspiState::Expandable)) ||
         (raw.atspi_states.has(AtspiState::Checkable) &&
          !is_one_of(raw.atspi_role, AtspiRole::RadioButton, AtspiRole::RadioMenuItem));
}

bool opens_menu(const RawNode& raw, Toolkit toolkit) {
  if (toolkit == Toolkit::Qt) return raw.atspi_role == AtspiRole::MenuItem && raw.child_count > 0;
  return raw.atspi_role == AtspiRole::Menu && raw.interfaces.has(Interface::Action) &&
         toolkit != Toolkit::Gtk4 && raw.parent != nullptr &&
         raw.parent->atspi_role != AtspiRole::ComboBox;
}

bool shows_list(const RawNode& raw) {
  return std::ranges::any_of(raw.children, [&](const RawNode* child) {
    // GTK 4.8 tells only through the button inside, which stays down meanwhile.
    if (raw.atspi_role == AtspiRole::ComboBox && child->atspi_states.has(AtspiState::Pressed))
      return true;
    const bool is_list =
        raw.atspi_role == AtspiRole::Menu ||
        is_one_of(child->atspi_role, AtspiRole::Menu, AtspiRole::PopupMenu, AtspiRole::List);
    return child->kept && child->visibility == Visibility::OnScreen && is_list;
  });
}

/// Java's rows and headers are labels.
std::optional<Role> role_of_java_label(const RawNode& raw) {
  if (raw.atspi_role != AtspiRole::Label || raw.parent->table_row) return std::nullopt;
  if (raw.column) return Role::HeaderItem;
  if (raw.parent->atspi_role == AtspiRole::List) return Role::ListItem;
  const bool in_tree = raw.parent->atspi_role == AtspiRole::Tree ||
                       role_of(*raw.parent, Toolkit::Java) == Role::TreeItem;
  return in_tree ? std::optional(Role::TreeItem) : std::nullopt;
}

}  // namespace

bool repeats_its_holder(const RawNode& raw, Toolkit toolkit) {
  if (toolkit != Toolkit::Office || raw.parent == nullptr) return false;
  if (raw.atspi_role == AtspiRole::Dialog) return raw.depth <= 3;
  return raw.atspi_role == AtspiRole::Text && raw.parent->atspi_role == AtspiRole::ComboBox &&
         !raw.atspi_states.has(AtspiState::Editable);
}

Role role_of(const RawNode& raw, Toolkit toolkit) {
  if (raw.parent == nullptr) return Role::Window;
  if (repeats_its_holder(raw, toolkit)) return Role::Pane;
  if (toolkit == Toolkit::Gtk4 && is_gtk4_shell(raw)) return Role::Pane;
  if (raw.parent->table_row && raw.parent->parent->traits.has(Trait::Sheet)) return Role::DataItem;
  if (const std::optional<Role> role =
          toolkit == Toolkit::Java ? role_of_java_label(raw) : std::nullopt)
    return *role;
  if (raw.is_block && !raw.content &&
      !Roles{Role::ListItem, Role::HeaderItem}.has(role_of_kind(raw.atspi_role)))
    return Role::Pane;
  if (raw.is_block && raw.content &&
      is_one_of(raw.atspi_role, AtspiRole::TableCell, AtspiRole::Section))
    return Role::Text;
  if (raw.parent->table_row || raw.atspi_role == AtspiRole::TableCell) {
    if (is_checkable(raw)) return Role::CheckBox;
    return has_kept_children(raw) ? Role::Pane : Role::Text;
  }
  // ATK has one object for a menu and for the item that opens it.
  if (opens_menu(raw, toolkit)) return Role::MenuItem;
  if (raw.atspi_role == AtspiRole::Alert && raw.atspi_states.has(AtspiState::Modal))
    return Role::Window;
  const Role role = role_of_kind(raw.atspi_role);
  if (is_text_field(raw) && role != Role::Spinner && role != Role::Document) return Role::Edit;
  // A browser's paragraph repeats the text of its parts, which are nodes too.
  const bool has_text_parts = std::ranges::any_of(raw.children, [](const RawNode* child) {
    return child->kept && child->atspi_role == AtspiRole::Static;
  });
  if (role == Role::Text && has_text_parts && !raw.is_block) return Role::Pane;
  if (raw.atspi_role == AtspiRole::Section && raw.content && !has_text_parts) return Role::Text;
  if (raw.atspi_role == AtspiRole::Panel && !raw.name.empty()) return Role::Group;
  return role;
}

States states_of(const RawNode& raw, Role role, Toolkit toolkit) {
  const AtspiStates atspi_states = raw.atspi_states;
  // Qt 5 calls the current tab focused, and no tab selected.
  const bool is_qt_tab = toolkit == Toolkit::Qt && role == Role::TabItem;
  States states;
  states.set(State::Focused, atspi_states.has(AtspiState::Focused) && !is_qt_tab);
  states.set(State::Selected, (atspi_states.has(AtspiState::Selected) && role != Role::MenuItem) ||
                                  ((is_qt_tab || (role == Role::DataItem && raw.column)) &&
                                   atspi_states.has(AtspiState::Focused)));
  states.set(State::Disabled, !atspi_states.has_any({AtspiState::Enabled, AtspiState::Sensitive}));
  // GTK 4.8 gives toggle buttons the role of plain ones.
  const bool is_down = atspi_states.has(AtspiState::Pressed) && role == Role::Button &&
                       (raw.atspi_role == AtspiRole::ToggleButton || toolkit == Toolkit::Gtk4);
  states.set(State::Checked, (atspi_states.has(AtspiState::Checked) || is_down) &&
                                 !atspi_states.has(AtspiState::Expandable));
  states.set(State::Mixed,
             atspi_states.has(AtspiState::Indeterminate) && role != Role::ProgressBar);
  const bool has_list = role == Role::ComboBox || opens_menu(raw, toolkit);
  states.set(State::Expanded,
             atspi_states.has(AtspiState::Expanded) || (has_list && shows_list(raw)));
  states.set(State::Collapsed,
             atspi_states.has(AtspiState::Expandable) && !states.has(State::Expanded) && !has_list);
  states.set(State::ReadOnly, role == Role::Edit && !states.has(State::Disabled) &&
                                  (atspi_states.has(AtspiState::ReadOnly) ||
                                   !atspi_states.has(AtspiState::Editable)));
  states.set(State::Required, atspi_states.has(AtspiState::Required));
  states.set(State::Invalid, atspi_states.has(AtspiState::InvalidEntry));
  states.set(State::Modal, atspi_states.has(AtspiState::Modal));
  states.set(State::Password, raw.atspi_role == AtspiRole::PasswordText);
  states.set(State::Offscreen, raw.visibility != Visibility::OnScreen);
  return states;
}

Actions actions_of(const RawNode& raw, Role role, Toolkit toolkit) {
  const bool acts =
      toolkit == Toolkit::Gtk4 ? !raw.first_action.empty() : raw.interfaces.has(Interface::Action);
  const bool parent_selects =
      raw.parent != nullptr && raw.parent->interfaces.has(Interface::Selection);
  const bool expands = raw.atspi_states.has(AtspiState::Expandable);
  // Firefox 153 would show an option as chosen, and not tell the page.
  if (toolkit == Toolkit::Gecko && raw.in_document && role == Role::MenuItem &&
      has_ancestor(raw, AtspiRole::ComboBox, 2))
    return {};
  Actions actions;
  switch (role) {
    case Role::Button:
    case Role::Hyperlink:
    case Role::HeaderItem:
    case Role::MenuItem:
      actions.set(Action::Invoke, acts);
      actions.set(Action::Toggle, acts && is_checkable(raw));
      actions.set(Action::Expand, acts && (expands || opens_menu(raw, toolkit)));
      actions.set(Action::Select, acts && (raw.atspi_role == AtspiRole::RadioMenuItem ||
                                           has_ancestor(raw, AtspiRole::ComboBox, 2)));
      // Qt 5 does not say which buttons and menu items are checkable, until one is checked.
      if (toolkit == Toolkit::Qt && raw.atspi_states.has(AtspiState::Checked))
        actions.set(Action::Toggle);
      if (toolkit == Toolkit::Gtk4 && raw.atspi_states.has(AtspiState::Pressed))
        actions.set(Action::Toggle);
      break;
    case Role::CheckBox: actions.set(Action::Toggle, acts); break;
    case Role::RadioButton: actions.set(Action::Select, acts); break;
    case Role::ComboBox:
      // LibreOffice 7.4 crashes on the action of a box of its own, which unlike GTK's has no
      // selection.
      if (toolkit == Toolkit::Office && !raw.interfaces.has(Interface::Selection)) break;
      actions.set(Action::Expand, acts || toolkit == Toolkit::Gtk4);
      break;
    case Role::Edit:
      actions.set(Action::Fill, raw.atspi_states.has(AtspiState::Editable) &&
                                    !raw.atspi_states.has(AtspiState::ReadOnly));
      break;
    case Role::Slider:
    case Role::Spinner:
      actions.set(Action::Fill, !raw.atspi_states.has(AtspiState::ReadOnly));
      break;
    case Role::TabItem: actions.set(Action::Select, parent_selects || acts); break;
    case Role::ListItem:
    case Role::TreeItem:
    case Role::DataItem:
      // Selecting in a GTK 4.8 drop-down list moves the highlight, and leaves the choice as it was.
      if (raw.column)
        return raw.atspi_states.has(AtspiState::Editable) ? Actions{Action::Fill, Action::Select}
                                                          : Actions{Action::Select};
      // GTK 4.8's list views and Java's trees do not say that their rows can be selected.
      actions.set(
          Action::Select,
          (raw.atspi_states.has(AtspiState::Selectable) || raw.row || toolkit == Toolkit::Java) &&
              (parent_selects || (acts && raw.atspi_states.has(AtspiState::Selectable))) &&
              (toolkit != Toolkit::Gtk4 || !has_ancestor(raw, AtspiRole::ComboBox, 8)));
      actions.set(Action::Expand, expands && acts);
      break;
    default: break;
  }
  // A web page can make anything clickable.
  if (is_foreign(toolkit) && raw.first_action == "click" && raw.parent != nullptr) {
    actions.set(Action::Invoke);
  }
  return actions;
}

}  // namespace deskhand::atspi
