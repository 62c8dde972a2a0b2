// What a UI Automation element is, what state it is in and what can be done to it.
#pragma once

#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/uia/connection.hpp"

namespace deskhand::win {

/// From the cache alone. The key is empty for an element with neither a window nor a runtime id.
Part part_of(const Facts& facts);

/// A route begins so where the node came from UI Automation.
inline constexpr std::string_view uia_route = "uia";
std::optional<CellPosition> grid_item_of(const Facts& facts);

inline bool is_from_uia(const Locator& locator) { return locator.route.starts_with(uia_route); }

}  // namespace deskhand::win
