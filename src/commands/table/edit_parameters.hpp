// The parameters that say how an edit of a field ends.
#pragma once

#include "commands/table/parameter.hpp"
#include "engine/act/request.hpp"

namespace deskhand {

Parameter commit_parameter();
Parameter submit_parameter();
EditEnd edit_end_in(const Arguments& arguments);

}  // namespace deskhand
