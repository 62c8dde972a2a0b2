// Parses JSON requests. It enforces the size limits, and accepts the small mistakes that language
// models often make.
#pragma once

#include <span>
#include <string_view>

#include "commands/table/command.hpp"

namespace deskhand {

/// Throws `too_large` or `bad_argument`.
Json parse_json(std::string_view text);

/// Parses JSON that holds a caller's arguments. A number such as 1.10 becomes the string "1.10",
/// because it may be meant as a text, and parsing would turn it into 1.1.
Json parse_request(std::string_view text);

/// Reads the command's parameters from `object`, and skips the key `other`. A null value counts as
/// absent. A number, a boolean or an array may also be written as a string.
Arguments arguments_from_json(const Command& command, const Json& object,
                              std::string_view other = {});

/// For a format that ignores unknown keys, throws if a key looks like a misspelling of a `known`
/// key. Ignoring a misspelled target would send the action to the wrong place.
void reject_misspelled_keys(const Json& object, std::span<const std::string> known);

}  // namespace deskhand
