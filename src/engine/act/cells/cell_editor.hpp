// Fills a table's cell that takes no value through accessibility, by typing into the cell's editor.
#pragma once

#include "engine/act/sent_action.hpp"
#include "engine/resolve/resolver.hpp"

namespace deskhand {

/// No text is typed unless an editor has opened. Throws `failed` if the cell keeps its old text.
SentAction type_into_cell(Session& session, const ResolvedTarget& cell, const std::string& text);

}  // namespace deskhand
