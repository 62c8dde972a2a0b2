// Reads a replay script whole. docs/replay.md gives the format.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

struct ScriptStep {
  /// From 1.
  std::size_t number = 0;
  /// As it is written, so without the values of variables.
  std::string line;
  Call call;
};

/// Throws for the first fault, with its line's number. `patience` is each line's timeout.
std::vector<ScriptStep> parse_script(std::string_view text, const Table& table,
                                     const Context& context, const Environment& variables,
                                     Duration patience);

}  // namespace deskhand
