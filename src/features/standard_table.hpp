// The table of deskhand's own commands.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

/// Returns every command that all front ends share, in the order in which help lists them.
Table standard_table();

/// Returns the standard table that the whole process shares. Goals and dialects run deskhand's own
/// commands through it, so those commands are checked and traced as usual.
const Table& shared_standard_table();

}  // namespace deskhand
