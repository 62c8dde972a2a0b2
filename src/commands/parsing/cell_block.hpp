// Reads a block of cells from TSV, CSV or JSON rows.
#pragma once

#include <optional>
#include <string_view>

#include "model/cells.hpp"

namespace deskhand {

inline constexpr std::size_t max_cells_per_block = 100'000;

/// Without a `separator`, the text must make clear whether tabs, commas or semicolons separate its
/// cells. Short rows are padded with empty cells. Throws `bad_argument` or `too_large`.
CellBlock parse_cell_block(std::string_view text, std::optional<char> separator);

}  // namespace deskhand
