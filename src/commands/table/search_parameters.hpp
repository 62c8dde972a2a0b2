// The parameters that describe a search, and the functions that read their values.
#pragma once

#include "commands/table/common_parameters.hpp"
#include "engine/read/search.hpp"

namespace deskhand {

Parameter depth_parameter();
Parameter type_parameter();
Parameter bounds_parameter();
Parameters search_parameters(Usage text_usage);

Roles roles_in(const Arguments& arguments);
StateTest states_in(const Arguments& arguments);
SearchRequest search_request(const Arguments& arguments);

}  // namespace deskhand
