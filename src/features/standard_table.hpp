// The table of deskhand's own commands.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

/// Returns every command that all front ends share, in the order in which help lists them.
Table standard_table();

}  // namespace deskhand
