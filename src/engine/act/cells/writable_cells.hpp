// Checks that the cells of a spreadsheet can be written, before the first cell is changed.
#pragma once

#include "engine/act/plan.hpp"
#include "engine/resolve/resolver.hpp"
#include "model/cells.hpp"

namespace deskhand {

/// Throws if a merged cell covers the target, because a value there would count but not show.
void require_uncovered(Session& session, const ResolvedTarget& cell);

/// Returns the plan for writing one cell of a block.
Plan plan_cell_of_block(Session& session, const ResolvedTarget& cell, const std::string& text);

/// Throws if a cell in `range` would refuse its text, as a protected or covered cell does. Notes
/// the hidden cells. Returns the present texts.
CellBlock require_writable(Session& session, const ResolvedTarget& sheet, const CellRange& range,
                           const CellBlock& texts);

}  // namespace deskhand
