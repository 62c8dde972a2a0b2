// Reads what is selected in a list or a grid.
#pragma once

#include <string>
#include <vector>

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// Returns the list or grid that the control lies in. Throws `not_found` if there is none.
ResolvedTarget grid_around(Session& session, const ResolvedTarget& control);

/// Returns the selected cells in reading order, merged into as few ranges as whole rows allow.
/// Returns nothing if the toolkit does not tell them.
std::optional<std::vector<CellRange>> selected_ranges(Session& session, const ResolvedTarget& grid);

/// Returns the name of each selected item, or the address of each selected range of cells.
std::vector<std::string> selected_items(Session& session, const ResolvedTarget& container);

/// Returns whether an item other than this selected item is selected in the same list or grid.
bool is_one_of_several_selected(Session& session, const ResolvedTarget& item);

}  // namespace deskhand
