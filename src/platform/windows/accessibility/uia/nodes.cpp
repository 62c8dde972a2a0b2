#include "platform/windows/accessibility/uia/nodes.hpp"

#include "base/format.hpp"
#include "model/trait.hpp"

namespace deskhand::win {
namespace {

std::string key_of_element(const Facts& facts) {
  if (facts.handle() != nullptr) return key_of(facts.handle());
  std::string key;
  for (const int number : facts.runtime_id())
    key += formatted("{}{:x}", key.empty() ? 'r' : '.', static_cast<unsigned>(number));
  return key;
}

/// Nearly every element has the legacy pattern, and Chromium gives plain text a default action.
bool has_default_action(const Facts& facts, Role role) {
  const std::string action = facts.text(UIA_LegacyIAccessibleDefaultActionPropertyId);
  constexpr Roles passive{Role::Text, Role::Edit,    Role::Document, Role::Window,
                          Role::Pane, Role::Spinner, Role::Slider};
  return !action.empty() && action != "click ancestor" && !passive.has(role) &&
         !collection_roles.has(role);
}

void read_patterns(Node& node, const Facts& facts) {
  node.actions.set(Action::Invoke, facts.is(UIA_IsInvokePatternAvailablePropertyId) ||
                                       has_default_action(facts, node.role));
  node.actions.set(Action::Scroll, facts.is(UIA_ScrollVerticallyScrollablePropertyId) ||
                                       facts.is(UIA_ScrollHorizontallyScrollablePropertyId));
  if (facts.is(UIA_IsTogglePatternAvailablePropertyId)) {
    const int state = facts.integer(UIA_ToggleToggleStatePropertyId);
    node.actions.set(Action::Toggle);
    node.states.set(State::Checked, state == ToggleState_On);
    node.states.set(State::Mixed, state == ToggleState_Indeterminate);
  }
  if (facts.is(UIA_IsSelectionItemPatternAvailablePropertyId)) {
    node.actions.set(Action::Select);
    if (facts.is(UIA_SelectionItemIsSelectedPropertyId))
      node.states.set(node.role == Role::RadioButton ? State::Checked : State::Selected);
  }
  const int opening =
      facts.integer(UIA_ExpandCollapseExpandCollapseStatePropertyId, ExpandCollapseState_LeafNode);
  if (facts.is(UIA_IsExpandCollapsePatternAvailablePropertyId) &&
      opening != ExpandCollapseState_LeafNode) {
    node.actions.set(Action::Expand);
    node.states.set(State::Expanded, opening != ExpandCollapseState_Collapsed);
    // Closed is the usual state of these, and not worth a word.
    node.states.set(State::Collapsed, opening == ExpandCollapseState_Collapsed &&
                                          node.role != Role::ComboBox &&
                                          node.role != Role::MenuItem);
  }
}

void read_value(Node& node, const Facts& facts) {
  const bool has_text = facts.is(UIA_IsValuePatternAvailablePropertyId);
  const bool has_number = facts.is(UIA_IsRangeValuePatternAvailablePropertyId);
  const bool is_fixed =
      facts.is(has_number ? UIA_RangeValueIsReadOnlyPropertyId : UIA_ValueIsReadOnlyPropertyId);
  // A text box of several lines calls itself a document.
  if (node.role == Role::Document && has_text && !is_fixed) {
    node.role = Role::Edit;
    node.traits.set(Trait::Multiline);
    node.traits.set(Trait::CalledDocument);
  }
  const bool takes_value =
      field_roles.has(node.role) || node.role == Role::DataItem || node.role == Role::Custom;
  node.actions.set(Action::Fill, takes_value && (has_text || has_number) && !is_fixed);
  node.states.set(State::ReadOnly, node.role == Role::Edit && is_fixed);
  if (node.role == Role::Edit && !has_text && !has_number &&
      facts.is(UIA_IsKeyboardFocusablePropertyId)) {
    node.actions.set(Action::Fill);
    node.traits.set(Trait::TypedOnly);
  }
  if (node.states.has(State::Password)) return;
  if (const auto number =
          has_number ? facts.get<double>(UIA_RangeValueValuePropertyId) : std::nullopt) {
    set_value(node, formatted("{:.10g}", *number));
  } else if (has_text && node.role != Role::Hyperlink) {
    const std::string text = facts.text(UIA_ValueValuePropertyId);
    if (field_roles.has(node.role) || (!text.empty() && text != node.name)) set_value(node, text);
  }
}

}  // namespace

std::optional<CellPosition> grid_item_of(const Facts& facts) {
  const int row = facts.integer(UIA_GridItemRowPropertyId, -1);
  const int column = facts.integer(UIA_GridItemColumnPropertyId, -1);
  return row < 0 || column < 0 ? std::nullopt : std::optional(CellPosition{row, column});
}

Part part_of(const Facts& facts) {
  Part part{{.locator = {key_of_element(facts), std::string(uia_route)},
             .role = facts.role(),
             .name = facts.text(UIA_NamePropertyId),
             .description = facts.text(UIA_HelpTextPropertyId),
             .id = facts.text(UIA_AutomationIdPropertyId),
             .bounds = facts.bounds()},
            facts.handle()};
  Node& node = part.node;
  node.states.set(State::Password, facts.is(UIA_IsPasswordPropertyId));
  node.states.set(State::Focused, facts.is(UIA_HasKeyboardFocusPropertyId));
  node.states.set(State::Required, facts.is(UIA_IsRequiredForFormPropertyId));
  node.states.set(State::Offscreen, facts.is(UIA_IsOffscreenPropertyId));
  node.states.set(State::Modal, facts.is(UIA_WindowIsModalPropertyId));
  // Inside a window, that role means a dialog. A Store app's content and an MDI child are none.
  if (node.role == Role::Window && part.handle != nullptr && !node.states.has(State::Modal))
    node.role = Role::Pane;
  if (facts.is(UIA_IsDialogPropertyId)) node.role = Role::Window;
  node.shortcut = facts.text(UIA_AcceleratorKeyPropertyId);
  part.grid_item = grid_item_of(facts);
  if (const int position = facts.integer(UIA_PositionInSetPropertyId); position > 0)
    part.place_in_set = position - 1;
  read_patterns(node, facts);
  read_value(node, facts);
  node.states.set(State::Disabled,
                  is_control(node) && !facts.get<bool>(UIA_IsEnabledPropertyId).value_or(true));
  // WinForms gives a control that has no name its handle as an id, which is new at each start.
  if (part.handle != nullptr && node.id == std::to_string(id_of(part.handle))) node.id.clear();
  return part;
}

}  // namespace deskhand::win
