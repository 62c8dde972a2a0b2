#include "platform/windows/accessibility/msaa/nodes.hpp"

#include <algorithm>
#include <array>

#include "model/trait.hpp"

namespace deskhand::win {
namespace {

void apply_msaa_state(Node& node, long state) {
  const auto has = [&](long bits) { return (state & bits) != 0; };
  node.states.set(State::Disabled, has(STATE_SYSTEM_UNAVAILABLE));
  node.states.set(State::Focused, has(STATE_SYSTEM_FOCUSED));
  node.states.set(State::Checked, has(STATE_SYSTEM_CHECKED));
  node.states.set(State::Mixed, has(STATE_SYSTEM_MIXED));
  node.states.set(State::Selected, has(STATE_SYSTEM_SELECTED) && node.role != Role::CheckBox &&
                                       node.role != Role::MenuItem && node.role != Role::Button);
  node.states.set(State::Expanded, has(STATE_SYSTEM_EXPANDED));
  node.states.set(State::Collapsed, has(STATE_SYSTEM_COLLAPSED) && node.role != Role::MenuItem &&
                                        node.role != Role::ComboBox);
  node.states.set(State::Password, has(STATE_SYSTEM_PROTECTED));
  node.states.set(State::ReadOnly, has(STATE_SYSTEM_READONLY) && node.role == Role::Edit);
  node.states.set(State::Offscreen, has(STATE_SYSTEM_OFFSCREEN | STATE_SYSTEM_INVISIBLE));
  // What is scrolled away is both invisible and off screen.
  node.traits.set(Trait::Hidden, has(STATE_SYSTEM_INVISIBLE) && !has(STATE_SYSTEM_OFFSCREEN));
}

/// WinForms gives every cell the same role. A cell of text has this default action, in the
/// program's language.
bool is_edit_action(std::string_view action) {
  constexpr auto words = std::to_array<std::string_view>(
      {"Edit", "Bearbeiten", "Düzenle", "Editar", "Edition", "Edycja", "Modifica", "Upravit",
       "Редактировать", "編集", "编辑", "編輯", "편집"});
  return std::ranges::find(words, action) != words.end();
}

}  // namespace

Role role_of_msaa(long role) {
  switch (role) {
    case ROLE_SYSTEM_PUSHBUTTON:
    case ROLE_SYSTEM_BUTTONDROPDOWN:
    case ROLE_SYSTEM_BUTTONDROPDOWNGRID:
    case ROLE_SYSTEM_OUTLINEBUTTON: return Role::Button;
    case ROLE_SYSTEM_SPLITBUTTON: return Role::SplitButton;
    case ROLE_SYSTEM_CHECKBUTTON: return Role::CheckBox;
    case ROLE_SYSTEM_RADIOBUTTON: return Role::RadioButton;
    case ROLE_SYSTEM_LINK: return Role::Hyperlink;
    case ROLE_SYSTEM_TEXT: return Role::Edit;
    case ROLE_SYSTEM_STATICTEXT: return Role::Text;
    case ROLE_SYSTEM_COMBOBOX:
    case ROLE_SYSTEM_DROPLIST: return Role::ComboBox;
    case ROLE_SYSTEM_SLIDER: return Role::Slider;
    case ROLE_SYSTEM_SPINBUTTON: return Role::Spinner;
    case ROLE_SYSTEM_PROGRESSBAR: return Role::ProgressBar;
    case ROLE_SYSTEM_GRAPHIC: return Role::Image;
    case ROLE_SYSTEM_MENUBAR: return Role::MenuBar;
    case ROLE_SYSTEM_MENUPOPUP: return Role::Menu;
    case ROLE_SYSTEM_BUTTONMENU:
    case ROLE_SYSTEM_MENUITEM: return Role::MenuItem;
    case ROLE_SYSTEM_TOOLBAR: return Role::ToolBar;
    case ROLE_SYSTEM_STATUSBAR: return Role::StatusBar;
    case ROLE_SYSTEM_PAGETABLIST: return Role::Tab;
    case ROLE_SYSTEM_PAGETAB: return Role::TabItem;
    case ROLE_SYSTEM_LIST: return Role::List;
    case ROLE_SYSTEM_LISTITEM: return Role::ListItem;
    case ROLE_SYSTEM_OUTLINE: return Role::Tree;
    case ROLE_SYSTEM_OUTLINEITEM: return Role::TreeItem;
    case ROLE_SYSTEM_TABLE: return Role::DataGrid;
    case ROLE_SYSTEM_ROW: return Role::Custom;
    case ROLE_SYSTEM_CELL: return Role::DataItem;
    case ROLE_SYSTEM_COLUMNHEADER:
    case ROLE_SYSTEM_ROWHEADER: return Role::HeaderItem;
    case ROLE_SYSTEM_GROUPING: return Role::Group;
    case ROLE_SYSTEM_DOCUMENT: return Role::Document;
    case ROLE_SYSTEM_SCROLLBAR: return Role::ScrollBar;
    case ROLE_SYSTEM_SEPARATOR: return Role::Separator;
    case ROLE_SYSTEM_TOOLTIP: return Role::ToolTip;
    case ROLE_SYSTEM_GRIP:
    case ROLE_SYSTEM_INDICATOR: return Role::Thumb;
    default: return Role::Pane;
  }
}

Node node_of_msaa(const MsaaObject& object, long role, HWND host) {
  Node node{.role = role_of_msaa(role), .name = object.name(), .bounds = object.bounds()};
  const long state = object.state();
  apply_msaa_state(node, state);
  const bool opens =
      (state & (STATE_SYSTEM_EXPANDED | STATE_SYSTEM_COLLAPSED)) != 0 ||
      (node.role == Role::MenuItem && ((state & STATE_SYSTEM_HASPOPUP) != 0 ||
                                       (is_winforms(host) && object.claims_every_point())));
  node.actions.set(Action::Expand, opens && node.role != Role::ComboBox);
  node.actions.set(Action::Toggle,
                   node.role == Role::CheckBox ||
                       (node.role == Role::MenuItem && node.states.has(State::Checked)));
  node.actions.set(Action::Select, node.role == Role::RadioButton || node.role == Role::TabItem ||
                                       ((state & STATE_SYSTEM_SELECTABLE) != 0 &&
                                        (row_roles.has(node.role) || role == ROLE_SYSTEM_ROW)));
  node.actions.set(
      Action::Invoke,
      !opens &&
          Roles{Role::Button, Role::SplitButton, Role::Hyperlink, Role::MenuItem}.has(node.role));
  if (node.role == Role::HeaderItem)
    node.actions.set(Action::Invoke, !object.default_action().empty());
  if (is_control(node) && node.name.empty()) node.description = object.description();
  const bool has_value =
      field_roles.has(node.role) || node.role == Role::ProgressBar || role == ROLE_SYSTEM_ROWHEADER;
  if (const auto value =
          has_value && !node.states.has(State::Password) ? object.value() : std::nullopt)
    set_value(node, *value);
  node.actions.set(Action::Fill, node.role == Role::Edit && !node.states.has(State::ReadOnly));
  // A text that a person cannot select or edit is a label.
  if (node.role == Role::Edit && node.states.has(State::ReadOnly) && !node.value &&
      (state & STATE_SYSTEM_FOCUSABLE) == 0) {
    node.role = Role::Text;
    node.states.set(State::ReadOnly, false);
  }
  if (!is_control(node)) node.states.set(State::Disabled, false);
  return node;
}

Node cell_of_msaa(const MsaaObject& object, bool texts_only) {
  Node node{.role = Role::DataItem};
  const std::string value = object.value().value_or("");
  set_value(node, value);
  const std::string action = object.default_action();
  if (!action.empty() && !is_edit_action(action)) {
    const bool is_box = value == "True" || value == "False" || value == "Indeterminate";
    node.role = is_box ? Role::CheckBox : Role::Button;
  }
  const long state = texts_only ? 0 : object.state();
  apply_msaa_state(node, state);
  if (!texts_only) node.bounds = object.bounds();
  if (node.role == Role::CheckBox) {
    node.actions = {Action::Toggle};
    node.states.set(State::Checked, value == "True");
    node.states.set(State::Mixed, value == "Indeterminate");
  } else if (node.role == Role::Button) {
    node.actions = {Action::Invoke};
  } else {
    node.actions.set(Action::Select, (state & STATE_SYSTEM_SELECTABLE) != 0);
    node.actions.set(Action::Fill, !action.empty() && (state & STATE_SYSTEM_READONLY) == 0);
    node.traits.set(Trait::CommitsOnFocusLoss, node.actions.has(Action::Fill));
  }
  return node;
}

}  // namespace deskhand::win
