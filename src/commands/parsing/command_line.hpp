// Parses a command line into a call of any table's command.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/table/command.hpp"

namespace deskhand {

struct CommandLine {
  Call call;
  std::optional<std::string> desktop;
};

/// Put this character before a word to keep the word from being read as a flag. A real process
/// argument can never contain the character.
inline constexpr char literal_mark = '\0';

/// Whether `--json` is among the flags. This works even if the rest of the line cannot be parsed.
bool wants_json(const std::vector<std::string>& words);

/// Also reads the file of `--file`, relative to the context's folder. Throws `bad_argument`.
CommandLine parse_command_line(const Table& table, std::vector<std::string> words,
                               const Context& context);

}  // namespace deskhand
