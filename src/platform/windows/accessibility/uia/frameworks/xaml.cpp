// The providers of XAML: Store apps, WinUI, and parts of the shell.
#include "model/trait.hpp"
#include "platform/windows/accessibility/uia/frameworks/fixes.hpp"

namespace deskhand::win {

void fix_xaml_node(RawNode& raw, const CachedProperties& properties) {
  Node& node = raw.node;
  // Every open popup is a modal Window, even a menu or a list of suggestions. Only IsDialog marks a
  // dialog.
  if (node.role == Role::Window && !properties.is(UIA_IsDialogPropertyId)) {
    node.role = Role::Pane;
    node.name.clear();
    node.states.set(State::Modal, false);
    node.traits.set(Trait::Floating);
  }
}

}  // namespace deskhand::win
