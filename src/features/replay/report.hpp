// How a replay went, as text, JSON and JUnit XML.
#pragma once

#include "features/replay/script.hpp"

namespace deskhand {

struct ReplayFailure {
  std::string expected;
  /// With the near misses as its candidates.
  Error error;
  std::string screenshot;
};

struct ReplayReport {
  std::string script;
  std::vector<ScriptStep> steps;
  /// One for each step that was run. With a failure, the last is that one's.
  std::vector<Duration> times;
  std::optional<ReplayFailure> failure;
};

std::string as_text(const ReplayReport& report);
void write_json(const ReplayReport& report, Json& json);
std::string junit_of(const ReplayReport& report);

}  // namespace deskhand
