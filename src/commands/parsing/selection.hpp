// Reads from a call's arguments what is to be selected or replaced.
#pragma once

#include "commands/table/parameter.hpp"
#include "engine/act/request.hpp"

namespace deskhand {

/// Returns the parameter `row`, counted from 0.
std::optional<std::int32_t> row_in(const Arguments& arguments);

/// Reads the parameter `name`, with `occurrence` and `every`.
action::Phrase phrase_in(const Arguments& arguments, std::string_view name);

/// Returns the action that the arguments of `select` ask for.
action::Any selection_in(const Arguments& arguments);

/// Returns the arguments with the first cell of the range in place of a target such as cell:B2:D9.
Arguments with_first_cell(Arguments arguments);

}  // namespace deskhand
