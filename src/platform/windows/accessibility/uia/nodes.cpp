#include "platform/windows/accessibility/uia/nodes.hpp"

#include <cmath>

#include "base/format.hpp"
#include "model/trait.hpp"

namespace deskhand::win {
namespace {

/// Returns whether the legacy default action is a real action. Nearly every element has the legacy
/// pattern, and Chromium gives a default action even to plain text.
bool has_default_action(const CachedProperties& properties, Role role) {
  const std::string action = properties.text(UIA_LegacyIAccessibleDefaultActionPropertyId);
  constexpr Roles passive{Role::Text, Role::Edit,    Role::Document, Role::Window,
                          Role::Pane, Role::Spinner, Role::Slider};
  return !action.empty() && action != "click ancestor" && !passive.has(role) &&
         !collection_roles.has(role);
}

void read_patterns(Node& node, const CachedProperties& properties) {
  node.actions.set(Action::Invoke, properties.is(UIA_IsInvokePatternAvailablePropertyId) ||
                                       has_default_action(properties, node.role));
  node.actions.set(Action::Scroll, properties.is(UIA_ScrollVerticallyScrollablePropertyId) ||
                                       properties.is(UIA_ScrollHorizontallyScrollablePropertyId));
  if (properties.is(UIA_IsTogglePatternAvailablePropertyId)) {
    const int state = properties.integer(UIA_ToggleToggleStatePropertyId);
    node.actions.set(Action::Toggle);
    node.states.set(State::Checked, state == ToggleState_On);
    node.states.set(State::Mixed, state == ToggleState_Indeterminate);
  }
  if (properties.is(UIA_IsSelectionItemPatternAvailablePropertyId)) {
    node.actions.set(Action::Select);
    if (properties.is(UIA_SelectionItemIsSelectedPropertyId))
      node.states.set(node.role == Role::RadioButton ? State::Checked : State::Selected);
  }
  const int opening = properties.integer(UIA_ExpandCollapseExpandCollapseStatePropertyId,
                                         ExpandCollapseState_LeafNode);
  if (properties.is(UIA_IsExpandCollapsePatternAvailablePropertyId) &&
      opening != ExpandCollapseState_LeafNode) {
    node.actions.set(Action::Expand);
    node.states.set(State::Expanded, opening != ExpandCollapseState_Collapsed);
    // Combo boxes and menu items are normally closed, so they do not report `collapsed`.
    node.states.set(State::Collapsed, opening == ExpandCollapseState_Collapsed &&
                                          node.role != Role::ComboBox &&
                                          node.role != Role::MenuItem);
  }
}

void read_value(Node& node, const CachedProperties& properties) {
  const bool has_text = properties.is(UIA_IsValuePatternAvailablePropertyId);
  const bool has_number = properties.is(UIA_IsRangeValuePatternAvailablePropertyId);
  const bool is_fixed = properties.is(has_number ? UIA_RangeValueIsReadOnlyPropertyId
                                                 : UIA_ValueIsReadOnlyPropertyId);
  // A text box with several lines reports the control type Document.
  if (node.role == Role::Document && has_text && !is_fixed) {
    node.role = Role::Edit;
    node.traits.set(Trait::Multiline);
    node.traits.set(Trait::NativeRoleIsDocument);
  }
  const bool takes_value =
      field_roles.has(node.role) || node.role == Role::DataItem || node.role == Role::Custom;
  node.actions.set(Action::Fill, takes_value && (has_text || has_number) && !is_fixed);
  node.states.set(State::ReadOnly, node.role == Role::Edit && is_fixed);
  if (node.role == Role::Edit && !has_text && !has_number &&
      properties.is(UIA_IsKeyboardFocusablePropertyId)) {
    node.actions.set(Action::Fill);
    node.traits.set(Trait::NeedsTyping);
  }
  if (node.states.has(State::Password)) return;
  if (const auto number =
          has_number ? properties.get<double>(UIA_RangeValueValuePropertyId) : std::nullopt) {
    // Ten digits hide the rounding errors of a slider, but would falsify a large amount.
    set_value(node, std::abs(*number) < 1e6 ? formatted("{:.10g}", *number)
                                            : formatted("{:.15g}", *number));
  } else if (has_text && node.role != Role::Hyperlink) {
    const std::string text = properties.text(UIA_ValueValuePropertyId);
    if (field_roles.has(node.role) || (!text.empty() && text != node.name)) set_value(node, text);
  }
}

}  // namespace

std::string key_of_element(const CachedProperties& properties) {
  if (properties.handle() != nullptr) return key_of(properties.handle());
  std::string key;
  for (const int number : properties.runtime_id())
    key += formatted("{}{:x}", key.empty() ? 'r' : '.', static_cast<unsigned>(number));
  return key;
}

std::optional<CellPosition> grid_item_of(const CachedProperties& properties) {
  const int row = properties.integer(UIA_GridItemRowPropertyId, -1);
  const int column = properties.integer(UIA_GridItemColumnPropertyId, -1);
  return row < 0 || column < 0 ? std::nullopt : std::optional(CellPosition{row, column});
}

RawNode raw_node_of(const CachedProperties& properties) {
  RawNode raw{{.native_id = {key_of_element(properties), std::string(uia_route)},
               .role = properties.role(),
               .name = properties.text(UIA_NamePropertyId),
               .description = properties.text(UIA_HelpTextPropertyId),
               .id = properties.text(UIA_AutomationIdPropertyId),
               .bounds = properties.bounds()},
              properties.handle()};
  Node& node = raw.node;
  node.states.set(State::Password, properties.is(UIA_IsPasswordPropertyId));
  node.states.set(State::Focused, properties.is(UIA_HasKeyboardFocusPropertyId));
  node.states.set(State::Required, properties.is(UIA_IsRequiredForFormPropertyId));
  node.states.set(State::Offscreen, properties.is(UIA_IsOffscreenPropertyId));
  node.states.set(State::Modal, properties.is(UIA_WindowIsModalPropertyId));
  // Inside a window, deskhand takes the role Window to mean a dialog. A Store app's content and an
  // MDI child have that control type but are not dialogs.
  if (node.role == Role::Window && raw.handle != nullptr && !node.states.has(State::Modal))
    node.role = Role::Pane;
  if (properties.is(UIA_IsDialogPropertyId)) node.role = Role::Window;
  // Every window of a classic control claims to take the focus, also if it only holds others.
  node.traits.set(Trait::FocusablePane, node.role == Role::Pane && raw.handle == nullptr &&
                                            properties.is(UIA_IsKeyboardFocusablePropertyId));
  node.shortcut = properties.text(UIA_AcceleratorKeyPropertyId);
  raw.grid_item = grid_item_of(properties);
  if (const int position = properties.integer(UIA_PositionInSetPropertyId); position > 0)
    raw.position_in_set = position - 1;
  read_patterns(node, properties);
  read_value(node, properties);
  raw.class_name = properties.text(UIA_ClassNamePropertyId);
  raw.default_action = properties.text(UIA_LegacyIAccessibleDefaultActionPropertyId);
  node.states.set(
      State::Disabled,
      is_control(node) && !properties.get<bool>(UIA_IsEnabledPropertyId).value_or(true));
  // WinForms uses the window handle as the id of a control that has no name. That id is dropped,
  // because it changes each time the program starts.
  if (raw.handle != nullptr && node.id == std::to_string(id_of(raw.handle))) node.id.clear();
  return raw;
}

}  // namespace deskhand::win
