// What only the UI Automation provider of WinForms needs. accessibility/winforms.cpp has what MSAA
// needs too.
#include <oleacc.h>

#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/windows/accessibility/uia/frameworks/fixes.hpp"
#include "platform/windows/accessibility/uia/nodes.hpp"

namespace deskhand::win {

void fix_winforms_node(RawNode& raw, const CachedProperties& properties) {
  Node& node = raw.node;
  // A grid validates a cell, and writes it to its source, when the cell loses the focus.
  node.traits.set(Trait::CommitsOnFocusLoss, node.actions.has(Action::Fill) &&
                                                 node.role != Role::Slider &&
                                                 node.role != Role::CheckBox);
  // The id of a grid's cell is a hash code, and the id of a list view's item is its position.
  if (raw.handle == nullptr &&
      (node.id.find_first_not_of("-0123456789") == std::string::npos ||
       node.id.starts_with("ListViewItem-") || node.id.starts_with("ListViewSubItem-")))
    node.id.clear();
  // The value of a grid's link is its text, and not an address.
  if (node.role == Role::Hyperlink && raw.grid_item)
    set_value(node, properties.text(UIA_ValueValuePropertyId));
  // A grid's rows and cells can be selected only through the legacy pattern.
  const int state = properties.integer(UIA_LegacyIAccessibleStatePropertyId);
  if (!node.actions.has(Action::Select) && (state & STATE_SYSTEM_SELECTABLE) != 0 &&
      (node.role == Role::Custom || node.role == Role::DataItem)) {
    node.actions.set(Action::Select);
    node.states.set(State::Selected, (state & STATE_SYSTEM_SELECTED) != 0);
  }
}

bool is_data_grid_view_cell(const CachedProperties& properties) {
  return framework_of(properties) == Framework::WinForms && grid_item_of(properties) &&
         (properties.integer(UIA_LegacyIAccessibleStatePropertyId) & STATE_SYSTEM_SELECTABLE) != 0;
}

}  // namespace deskhand::win
