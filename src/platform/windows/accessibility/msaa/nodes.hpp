// Converts an MSAA object to a node's role, states, actions and value.
#pragma once

#include "platform/windows/accessibility/msaa/object.hpp"
#include "platform/windows/accessibility/raw_node.hpp"

namespace deskhand::win {

/// The route of every node that the MSAA reader operates.
inline constexpr std::string_view msaa_route = "msaa";

/// A table's row is Custom and its cell is DataItem, as in UI Automation's view of WinForms.
Role role_of_msaa(long role);

/// Describes the object, whose MSAA role is known already. The node has no key yet.
Node node_of_msaa(const MsaaObject& object, long role, HWND host);

/// Describes a cell with few calls. With `texts_only`, the node has no states and no bounds.
Node cell_of_msaa(const MsaaObject& object, bool texts_only);

}  // namespace deskhand::win
