// Converts the cached properties of a UI Automation element to a node's role, states, actions and
// value.
#pragma once

#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::win {

/// The key is empty if the element has neither a window nor a runtime id.
std::string key_of_element(const CachedProperties& properties);
/// Uses only the cache, and knows nothing about frameworks.
RawNode raw_node_of(const CachedProperties& properties);

/// The route of every node that came from UI Automation starts with this text.
inline constexpr std::string_view uia_route = "uia";
std::optional<CellPosition> grid_item_of(const CachedProperties& properties);

inline bool is_from_uia(const NativeId& native_id) {
  return native_id.route.starts_with(uia_route);
}

}  // namespace deskhand::win
