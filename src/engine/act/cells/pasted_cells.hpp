// Writes many cells of a spreadsheet at once by pasting them, as a person would.
#pragma once

#include <string_view>

#include "engine/resolve/resolver.hpp"
#include "model/cells.hpp"

namespace deskhand {

/// Returns whether the block is large, the sheet takes a paste, and real input is allowed.
bool should_paste(Session& session, const ResolvedTarget& sheet, const CellBlock& block);

/// Returns whether a pasted `text` fills exactly one cell.
bool can_be_pasted(std::string_view text);

/// A cell whose text the paste will change. Its new text is the sign that the paste has arrived.
struct WatchedCell {
  CellRange place;
  std::string text_before;
};

/// Pastes `texts` from the cell `corner` on. Returns false if the sheet did not take the paste. The
/// clipboard is put back.
bool paste_cells(Session& session, const ResolvedTarget& sheet, const CellRange& corner,
                 const CellBlock& texts, const WatchedCell& watched);

}  // namespace deskhand
