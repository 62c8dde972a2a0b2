// Converts a result into the output, the error output and the exit code of a command line.
#pragma once

#include <string>

#include "commands/table/command.hpp"

namespace deskhand {

struct Printed {
  std::string output;
  std::string errors;
  int exit_code = 0;
};

inline Printed printed(const Result& result, bool as_json) {
  if (as_json) return {serialize(result) + "\n", {}, result.exit_code};
  if (result.as<Error>() != nullptr)
    return {{}, result.text() + result.notes_text(), result.exit_code};
  return {result.text(), result.notes_text(), result.exit_code};
}

/// A dialect's failures go to the error stream, with or without --json.
inline Printed printed(const Table& table, const Result& result, bool as_json) {
  const auto* error = result.as<Error>();
  if (!table.dialect || error == nullptr) return printed(result, as_json);
  return {{}, table.dialect->refusal(*error) + "\n", result.exit_code};
}

}  // namespace deskhand
