// Reads a command line into a call, for whichever table it is given.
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

/// A word that begins with this is no flag. No process's arguments can hold it.
inline constexpr char literal_mark = '\0';

/// Whether `--json` is among the flags. It holds even where the rest cannot be read.
bool wants_json(const std::vector<std::string>& words);

/// `--file` is read here, relative to `context`'s folder. Throws `bad_argument`.
CommandLine parse_command_line(const Table& table, std::vector<std::string> words,
                               const Context& context);

}  // namespace deskhand
