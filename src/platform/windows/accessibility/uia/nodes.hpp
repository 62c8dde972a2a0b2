// What a UI Automation element is, what state it is in and what can be done to it.
#pragma once

#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::win {

/// From the cache alone. The key is empty for an element with neither a window nor a runtime id.
RawNode raw_node_of(const CachedProperties& properties);

/// A route begins so where the node came from UI Automation.
inline constexpr std::string_view uia_route = "uia";
std::optional<CellPosition> grid_item_of(const CachedProperties& properties);

inline bool is_from_uia(const NativeId& native_id) {
  return native_id.route.starts_with(uia_route);
}

}  // namespace deskhand::win
