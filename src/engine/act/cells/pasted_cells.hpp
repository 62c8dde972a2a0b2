// Writes many cells of a spreadsheet at once by pasting them, as a person would.
#pragma once

#include <string_view>

#include "engine/resolve/resolver.hpp"
#include "model/cells.hpp"

namespace deskhand {

/// Returns whether the sheet takes a paste without a dialog, and real input is allowed.
bool may_paste_into(Session& session, const ResolvedTarget& sheet);

/// Returns whether a pasted `text` fills exactly one cell, and means the same in every locale as it
/// does in `fill`.
bool can_be_pasted(std::string_view text);

/// A cell whose text the paste will change.
struct PasteWitness {
  CellRange cell;
  std::string text_before;
};

/// Pastes `texts` from the cell `corner` on. Returns false if the sheet did not take the paste. The
/// clipboard is put back.
bool paste_cells(Session& session, const ResolvedTarget& sheet, const CellRange& corner,
                 const CellBlock& texts, const PasteWitness& witness);

}  // namespace deskhand
