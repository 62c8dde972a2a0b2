// Writes a block of cells into a grid, and reads the block back.
#pragma once

#include "engine/act/sent_action.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// `corner` is the top left cell. A failure says how many cells were written, and a note names the
/// cells that the program shows in another form.
SentAction fill_block(Session& session, const ResolvedTarget& corner, const CellBlock& block);

}  // namespace deskhand
