// Hints for the mistakes that callers often make, because other tools or a word processor taught
// them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "commands/table/command.hpp"

namespace deskhand {

/// Returns the parameter that takes a ref of this kind, or null if the command has none.
const Parameter* parameter_for(const Command& command, Reference kind);

/// Returns a hint for a parameter that other tools have and the command lacks, such as `pid`.
std::optional<std::string> hint_for_foreign_parameter(const Command& command,
                                                      std::string_view name);

/// Returns a hint if a word starts with a typographic quotation mark or dash.
std::optional<std::string> hint_for_typography(std::span<const std::string> words);

}  // namespace deskhand
