// Gives the rows and cells of a UI Automation list or grid their places, and a flat grid its rows.
#pragma once

#include <optional>

#include "platform/windows/accessibility/raw_node.hpp"
#include "platform/windows/accessibility/uia/fetch.hpp"

namespace deskhand::win {

/// For a spreadsheet, whose cells are named by address: how many rows and columns of headers its
/// grid counts before A1.
std::optional<CellPosition> sheet_margin(const FetchedElement& grid);

/// `grid` has its parts, and has `Trait::Sheet` if there is a margin.
void number_rows(RawNode& grid, CellPosition margin);

/// The cell that `target` is or lies in, if that is one of `grid`, so that a read can fetch it
/// again.
std::optional<CellPosition> cell_on_way_back(const Node& grid, const NativeId& target);

}  // namespace deskhand::win
