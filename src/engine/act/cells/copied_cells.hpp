// Gets the text that a spreadsheet displays in its cells by copying them, as a person would.
#pragma once

#include <string>

#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// Returns the copy, which has a tab between cells and a line for each row. The selection and the
/// clipboard are put back. This is real input, so it throws `not_invokable` where real input is
/// neither automatic nor asked for.
std::string copy_cells(Session& session, const ResolvedTarget& sheet, const CellRange& range);

}  // namespace deskhand
