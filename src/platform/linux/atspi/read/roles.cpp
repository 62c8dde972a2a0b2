#include "platform/linux/atspi/read/roles.hpp"

#include <algorithm>

#include "model/trait.hpp"
#include "platform/linux/atspi/read/details.hpp"

namespace deskhand::atspi {
namespace {

Role standard_role(AtspiRole atspi_role) {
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

bool has_kept_children(const RawNode& raw) {
  return std::ranges::any_of(raw.children, &RawNode::kept);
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

bool opens_menu(const RawNode& raw, const Quirks& quirks) {
  if (quirks.menu_opener == MenuOpener::ItemWithChildren)
    return raw.atspi_role == AtspiRole::MenuItem && raw.child_count > 0;
  return quirks.menu_opener == MenuOpener::TheMenuItself && raw.atspi_role == AtspiRole::Menu &&
         raw.interfaces.has(Interface::Action) && raw.parent != nullptr &&
         raw.parent->atspi_role != AtspiRole::ComboBox;
}

/// Returns whether a combo box or a menu's opener has its list open.
bool shows_list(const RawNode& raw) {
  return std::ranges::any_of(raw.children, [&](const RawNode* child) {
    // The only sign may be that the button inside the combo box stays pressed.
    if (raw.atspi_role == AtspiRole::ComboBox && child->atspi_states.has(AtspiState::Pressed))
      return true;
    const bool is_list =
        raw.atspi_role == AtspiRole::Menu ||
        is_one_of(child->atspi_role, AtspiRole::Menu, AtspiRole::PopupMenu, AtspiRole::List);
    return child->kept && child->visibility == Visibility::OnScreen && is_list;
  });
}

}  // namespace

Role role_of(const RawNode& raw, const Quirks& quirks) {
  if (raw.parent == nullptr) return Role::Window;
  if (quirks.override_role != nullptr) {
    if (const std::optional<Role> own_role = quirks.override_role(raw)) return *own_role;
  }
  if (raw.parent->table_row && raw.parent->parent->traits.has(Trait::Sheet)) return Role::DataItem;
  if (raw.is_block && !raw.content &&
      !Roles{Role::ListItem, Role::HeaderItem}.has(standard_role(raw.atspi_role)))
    return Role::Pane;
  if (raw.is_block && raw.content &&
      is_one_of(raw.atspi_role, AtspiRole::TableCell, AtspiRole::Section))
    return Role::Text;
  if (raw.parent->table_row || raw.atspi_role == AtspiRole::TableCell) {
    if (is_checkable(raw)) return Role::CheckBox;
    return has_kept_children(raw) ? Role::Pane : Role::Text;
  }
  if (opens_menu(raw, quirks)) return Role::MenuItem;
  if (is_icon_view(raw)) return Role::List;
  if (raw.atspi_role == AtspiRole::Icon && is_icon_view(*raw.parent)) return Role::ListItem;
  if (raw.atspi_role == AtspiRole::Alert && raw.atspi_states.has(AtspiState::Modal))
    return Role::Window;
  const Role role = standard_role(raw.atspi_role);
  if (is_text_field(raw) && role != Role::Spinner && role != Role::Document) return Role::Edit;
  // A paragraph can repeat the text of its children, which are nodes too.
  const bool has_text_parts = std::ranges::any_of(raw.children, [](const RawNode* child) {
    return child->kept && child->atspi_role == AtspiRole::Static;
  });
  if (role == Role::Text && has_text_parts && !raw.is_block) return Role::Pane;
  if (raw.atspi_role == AtspiRole::Section && raw.content && !has_text_parts) return Role::Text;
  if (raw.atspi_role == AtspiRole::Panel && !raw.name.empty()) return Role::Group;
  return role;
}

States states_of(const RawNode& raw, Role role, const Quirks& quirks) {
  const AtspiStates atspi_states = raw.atspi_states;
  States states;
  states.set(State::Focused, atspi_states.has(AtspiState::Focused));
  const bool is_current_cell =
      role == Role::DataItem && raw.column && atspi_states.has(AtspiState::Focused);
  states.set(State::Selected,
             (atspi_states.has(AtspiState::Selected) && role != Role::MenuItem) || is_current_cell);
  states.set(State::Disabled, !atspi_states.has_any({AtspiState::Enabled, AtspiState::Sensitive}));
  const bool is_down = atspi_states.has(AtspiState::Pressed) && role == Role::Button &&
                       raw.atspi_role == AtspiRole::ToggleButton;
  // An expander is CHECKED while it is open, but an item of a tree can have both states.
  const bool is_expander = atspi_states.has(AtspiState::Expandable) && !row_roles.has(role) &&
                           !raw.column && !atspi_states.has(AtspiState::Checkable);
  states.set(State::Checked, (atspi_states.has(AtspiState::Checked) || is_down) && !is_expander);
  states.set(State::Mixed,
             atspi_states.has(AtspiState::Indeterminate) && role != Role::ProgressBar);
  const bool has_list = role == Role::ComboBox || opens_menu(raw, quirks);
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

Actions actions_of(const RawNode& raw, Role role, const Quirks& quirks) {
  const bool acts = quirks.action_interface_may_be_empty ? !raw.first_action.empty()
                                                         : raw.interfaces.has(Interface::Action);
  const bool parent_selects =
      raw.parent != nullptr && raw.parent->interfaces.has(Interface::Selection);
  const bool expands = raw.atspi_states.has(AtspiState::Expandable);
  Actions actions;
  switch (role) {
    case Role::Button:
    case Role::Hyperlink:
    case Role::HeaderItem:
    case Role::MenuItem:
      actions.set(Action::Invoke, acts);
      actions.set(Action::Toggle, acts && is_checkable(raw));
      actions.set(Action::Expand, acts && (expands || opens_menu(raw, quirks)));
      actions.set(Action::Select, acts && (raw.atspi_role == AtspiRole::RadioMenuItem ||
                                           raw.has_ancestor(AtspiRole::ComboBox, 2)));
      break;
    case Role::CheckBox: actions.set(Action::Toggle, acts); break;
    case Role::RadioButton: actions.set(Action::Select, acts); break;
    case Role::ComboBox: actions.set(Action::Expand, acts); break;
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
      if (raw.column)
        return raw.atspi_states.has(AtspiState::Editable) ? Actions{Action::Fill, Action::Select}
                                                          : Actions{Action::Select};
      // A numbered row of a list can be selected even if it lacks SELECTABLE.
      actions.set(Action::Select,
                  (raw.atspi_states.has(AtspiState::Selectable) || raw.row ||
                   quirks.rows_lack_selectable) &&
                      (parent_selects || (acts && raw.atspi_states.has(AtspiState::Selectable))));
      actions.set(Action::Expand, expands && acts);
      actions.set(Action::Toggle, acts && raw.atspi_states.has(AtspiState::Checkable));
      break;
    default: break;
  }
  if (quirks.any_role_may_be_clickable && raw.first_action == "click" && raw.parent != nullptr) {
    actions.set(Action::Invoke);
  }
  return actions;
}

}  // namespace deskhand::atspi
