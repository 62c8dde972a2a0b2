// Qt's provider.
#include "model/trait.hpp"
#include "platform/windows/accessibility/uia/frameworks/fixes.hpp"

namespace deskhand::win {

void fix_qt_node(RawNode& raw) {
  Node& node = raw.node;
  // SetValue calls QLineEdit::setText, which does not emit `textEdited`.
  node.traits.set(Trait::SettingSkipsEditHandler, node.role == Role::Edit);
  // Every widget has the Invoke pattern, which for most widgets only moves the focus. Every widget
  // but a label has the Value pattern too.
  if (!button_roles.has(node.role) && !row_roles.has(node.role) && node.role != Role::ComboBox)
    node.actions.set(Action::Invoke, false);
  if (node.role == Role::Custom && !raw.grid_item) node.actions.set(Action::Fill, false);
}

Duration press_delay(const Node& node, Operation operation, const CachedProperties& properties) {
  // Invoke calls QAbstractButton::animateClick, which releases the button after 100 ms.
  const bool is_press =
      button_roles.has(node.role) &&
      Flags<Operation>{Operation::Invoke, Operation::Toggle, Operation::Select}.has(operation);
  return Duration{is_press && framework_of(properties) == Framework::Qt ? 100 : 0};
}

}  // namespace deskhand::win
