// Reads requests that come as JSON, within the limits, and as leniently as models need.
#pragma once

#include <span>
#include <string_view>

#include "commands/table/command.hpp"

namespace deskhand {

/// Throws `too_large` or `bad_argument`.
Json parse_json(std::string_view text);

/// `object` holds the command's parameters, and perhaps the key `other`. Null counts as absent,
/// and "5", "true" and an array written as a string are understood.
Arguments arguments_from_json(const Command& command, const Json& object,
                              std::string_view other = {});

/// For a format that ignores unknown keys: throws for one that is nearly one of `known`, since a
/// target that is dropped would send the action elsewhere.
void reject_misspelled_keys(const Json& object, std::span<const std::string> known);

}  // namespace deskhand
