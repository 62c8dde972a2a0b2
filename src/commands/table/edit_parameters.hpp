// The parameters that say how an edit of a field ends.
#pragma once

#include "commands/table/parameter.hpp"
#include "engine/act/request.hpp"

namespace deskhand {

Parameter commit_parameter();
Parameter submit_parameter();
EditEnd edit_end_in(const Arguments& arguments);

/// Parses the parameter `range`. A range without an end has `std::string::npos` as its end.
std::optional<TextSpan> text_range_in(const Arguments& arguments);

}  // namespace deskhand
