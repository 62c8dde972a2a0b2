// The built program as a test runs it: with state of its own, on a desktop of its own.
#pragma once

#include <atomic>
#include <string>

#include "model/window.hpp"
#include "support/process.hpp"

namespace deskhand::test {

inline constexpr const char* mcp_client = SOURCE_FOLDER "/tests/clients/call.mjs";

struct Ran {
  int exit_code = 0;
  std::string output;
  std::string errors;
};

struct Running {
  std::int64_t pid = 0;
  std::string streams;

  Ran finish() const;
};

class Driver : public testing::Test {
 protected:
  Driver();

  Running start(const Words& command, const std::string& input = "");
  Ran run(const Words& command, const std::string& input = "") {
    return start(command, input).finish();
  }

  Ran deskhand(const Words& words, const std::string& input = "");
  /// What the command printed. It must succeed.
  std::string text(const Words& words);
  /// The reply or the failure.
  Json json(const Words& words);
  /// The effect or the failure's code.
  std::string outcome(const Words& words) { return outcome_of(json(words + Words{"-q"})); }

  Scratch scratch;
  Environment environment;

 private:
  std::atomic<int> commands_ = 0;
};

/// Each system's folder implements the set-up, and ends all that the test launched.
class OnDesktop : public Driver {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// Returns its window. It must have one.
  Json launch(const Words& command);
  std::string ref_of(const std::string& window, const std::string& name);

  /// Takes pictures until the fixture has drawn its magenta button, and returns that point.
  std::string find_magenta(const Words& capture);
  /// For a system whose tests share one desktop.
  void note_launched(std::int64_t pid);

  std::vector<ProcessId> launched;
};

/// The middle of what is magenta in a picture that `capture` took, as a target; else empty.
std::string magenta_point(const Json& shot);

}  // namespace deskhand::test
