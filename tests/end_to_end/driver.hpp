// Runs the built program for a test, with a state folder that belongs to that test.
//
// Every way of running a command fails the test if the command fails. A test that expects a failure
// uses `failure` or `error_code`. A test that polls, or that checks the exit code itself, uses a
// function whose name starts with `try_`.
#pragma once

#include <atomic>
#include <string>

#include "model/window.hpp"
#include "support/process.hpp"

namespace deskhand::test {

struct ProcessResult {
  int exit_code = 0;
  std::string output;
  std::string errors;
};

struct RunningProcess {
  std::int64_t pid = 0;
  /// The process's standard streams are the files with this path and ".in", ".out" or ".err".
  std::string streams;

  /// Waits for the process to end.
  [[nodiscard]] ProcessResult try_finish() const;
  /// Waits for the process, which must succeed.
  ProcessResult finish() const;
};

class Driver : public testing::Test {
 protected:
  Driver();

  /// These functions run any program. `input` is its standard input.
  [[nodiscard]] RunningProcess start(const Words& command, const std::string& input = "");
  ProcessResult run(const Words& command, const std::string& input = "");
  [[nodiscard]] ProcessResult try_run(const Words& command, const std::string& input = "");

  /// These functions run deskhand with `words` as its arguments.
  ProcessResult deskhand(const Words& words, const std::string& input = "");
  [[nodiscard]] ProcessResult try_deskhand(const Words& words, const std::string& input = "");
  /// Returns what the command printed.
  std::string text(const Words& words, const std::string& input = "");
  /// Returns the command's reply.
  Json json(const Words& words);
  /// Returns the command's reply or its error.
  [[nodiscard]] Json try_json(const Words& words);
  /// Returns the effect of an action.
  std::string outcome(const Words& words);
  /// Returns the error of a command that must fail.
  [[nodiscard]] Json failure(const Words& words);
  /// Returns the error code of a command that must fail.
  [[nodiscard]] std::string error_code(const Words& words);

  /// Makes tool calls through an official MCP client, and returns what the client saw. Every call
  /// must succeed. `era` chooses the client, as tests/clients/call.mjs describes.
  Json call_tools(const std::string& era, const Json& calls, const Words& server_options = {});
  [[nodiscard]] Json try_call_tools(const std::string& era, const Json& calls,
                                    const Words& server_options = {});

  Scratch scratch;
  Environment environment;

 private:
  std::atomic<int> commands_ = 0;
};

/// A test that needs a desktop. Each system's folder implements the set-up, and the tear-down that
/// ends every program that the test launched.
class OnDesktop : public Driver {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// A test can share a desktop with earlier and later tests if it changes nothing that outlasts
  /// its programs, such as the clipboard, the keyboard layout or a service on the session bus.
  virtual bool can_share_desktop() const { return false; }

  /// Launches a program that must open a window, and returns the window.
  Json launch(const Words& command);
  /// Registers a program that the test started without `launch`, so that it ends with the test.
  void note_launched(std::int64_t pid);
  std::string ref_of(const std::string& window, const std::string& name);

  /// Takes pictures until the fixture has drawn its magenta button, and returns the button's point.
  std::string find_magenta(const Words& capture);

 private:
  std::vector<ProcessId> launched_;
};

/// Returns the middle of the magenta area in a picture that `capture` took, as a target. The result
/// is empty if nothing is magenta.
std::string magenta_point(const Json& shot);

}  // namespace deskhand::test
