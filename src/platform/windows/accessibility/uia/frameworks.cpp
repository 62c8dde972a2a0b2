#include "platform/windows/accessibility/uia/frameworks.hpp"

#include "model/trait.hpp"

namespace deskhand::win {
namespace {

enum class Framework : std::uint8_t { Other, Wpf, WinForms, Qt };

Framework framework_of(const CachedProperties& properties) {
  const std::string id = properties.text(UIA_FrameworkIdPropertyId);
  if (id == "WPF") return Framework::Wpf;
  if (id == "WinForm") return Framework::WinForms;
  return id == "Qt" ? Framework::Qt : Framework::Other;
}

bool is_checkable_button(const Node& node) {
  constexpr Roles roles{Role::Button, Role::SplitButton, Role::CheckBox, Role::MenuItem};
  return (roles.has(node.role) && node.actions.has(Action::Toggle)) ||
         (node.role == Role::RadioButton && node.actions.has_any({Action::Select, Action::Toggle}));
}

}  // namespace

void apply_framework_quirks(Node& node, const CachedProperties& properties) {
  const Framework framework = framework_of(properties);
  // Qt's SetValue calls QLineEdit::setText, which does not emit `textEdited`.
  node.traits.set(Trait::SettingSkipsEditHandler,
                  framework == Framework::Qt && node.role == Role::Edit);
  if (framework != Framework::Wpf && framework != Framework::WinForms) return;
  // By default, a binding writes to its source when the field loses the focus (WPF), or when the
  // field is validated, which happens at the same moment (WinForms).
  node.traits.set(Trait::CommitsOnFocusLoss,
                  node.actions.has(Action::Fill) && node.role != Role::Slider);
  // Invoking a row starts an edit or acts as a double click. A single click selects the row.
  if (row_roles.has(node.role) && node.actions.has(Action::Select))
    node.actions.set(Action::Invoke, false);
  // WPF's ToggleButtonAutomationPeer and RadioButtonAutomationPeer bypass OnClick, and have no
  // Invoke pattern. The default action that Windows derives from their patterns is no better.
  if (framework == Framework::Wpf && is_checkable_button(node) &&
      !properties.is(UIA_IsInvokePatternAvailablePropertyId)) {
    node.actions.set(Action::Invoke, false);
    // The header of an Expander is a toggle button whose only job is its state.
    node.traits.set(Trait::ToggleSkipsCommand, node.id != "HeaderSite");
  }
}

bool toggles_by_invoking(const Node& node, const CachedProperties& properties) {
  return framework_of(properties) != Framework::Other && is_checkable_button(node) &&
         node.actions.has(Action::Invoke);
}

Duration press_delay(const Node& node, Operation operation, const CachedProperties& properties) {
  // Qt's Invoke calls QAbstractButton::animateClick, which releases the button after 100 ms.
  const bool is_press =
      button_roles.has(node.role) &&
      Flags<Operation>{Operation::Invoke, Operation::Toggle, Operation::Select}.has(operation);
  return Duration{is_press && framework_of(properties) == Framework::Qt ? 100 : 0};
}

}  // namespace deskhand::win
