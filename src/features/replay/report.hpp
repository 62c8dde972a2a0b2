// Formats the outcome of a replay as text, JSON or JUnit XML.
#pragma once

#include "features/replay/script.hpp"

namespace deskhand {

struct ReplayFailure {
  std::string expected;
  /// The error's candidates are the near misses.
  Error error;
  std::string screenshot;
};

struct ReplayReport {
  std::string script;
  std::vector<ScriptStep> steps;
  /// The duration of each step that ran. After a failure, the last entry belongs to the failed
  /// step.
  std::vector<Duration> times;
  std::optional<ReplayFailure> failure;
  /// The size of the text that the steps would have printed as commands with `-q`.
  std::size_t output_bytes = 0;
  /// The number of steps that used the real pointer or keyboard.
  std::size_t real_input_steps = 0;
};

std::string as_text(const ReplayReport& report);
void write_json(const ReplayReport& report, Json& json);
std::string junit_of(const ReplayReport& report);

}  // namespace deskhand
