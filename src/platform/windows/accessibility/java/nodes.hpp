// Turns what Java says about one object into a node.
#pragma once

#include "platform/windows/accessibility/java/identities.hpp"
#include "platform/windows/accessibility/raw_node.hpp"

namespace deskhand::win::java {

Role role_of(const Info& info);

/// Returns the node of a control, without its children. Its bounds are in Java's coordinates.
RawNode control_node(const Object& control, const Info& info, Role role);

/// Returns the node of a row, a cell or a header, whose key is only its position.
RawNode item_node(const ControlKey& key, const Info& info, Role role);

/// Returns the text field of a spinner or an editable combo box, or a null object.
Object field_inside(const Object& control);

/// Returns a menu item's shortcut, such as "Ctrl+K", or an empty text.
std::string shortcut_of(const Object& item);

}  // namespace deskhand::win::java
