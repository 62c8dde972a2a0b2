// Parses and checks a whole replay script. docs/guides/traces-and-replay.md describes the format.
#pragma once

#include "commands/table/command.hpp"

namespace deskhand {

struct ScriptStep {
  /// The line's number, from 1.
  std::size_t number = 0;
  /// The line as it was written, so it does not hold the values of variables.
  std::string line;
  Call call;
  /// A word starts with a typographic quotation mark, which its writer may have meant as a quote.
  bool has_typographic_quote = false;
};

/// Throws for the first mistake, and names its line. `patience` is the timeout of each line.
std::vector<ScriptStep> parse_script(std::string_view text, const Table& table,
                                     const Context& context, const Environment& variables,
                                     Duration patience);

}  // namespace deskhand
