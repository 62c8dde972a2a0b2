// Starts a program and finds its window. The window may belong to another process, if the program
// hands off to a running instance or is only a launcher.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/desktop/program_identity.hpp"
#include "engine/session.hpp"
#include "model/target.hpp"

namespace deskhand {

struct Launched {
  /// The pid of the window's process, or of the started process if there is no window.
  std::int64_t pid = 0;
  std::optional<Window> window;
  /// The path of the program's log. This is empty if no program was started.
  std::string log;
  /// This is set if the program ended without opening a window.
  std::optional<int> exit_code;
  /// This is null if no program was started.
  std::shared_ptr<Child> child;
  /// The program that was asked for.
  ProgramIdentity identity;
};

struct ProgramRequest {
  /// The `log_path` and `folder` in this request are as the caller gave them, and may be empty.
  LaunchRequest launch;
  /// Empties the log first. Otherwise the program's output is appended to the log.
  bool overwrite_log = false;
  /// How long to wait for a window. Zero means not to wait.
  Duration timeout{20'000};
  /// If the program is already running, returns its window and starts nothing.
  bool attach = false;
  bool focus = false;
  /// It is not an error if the program opens no window, or ends.
  bool window_is_optional = false;
  /// Part of the wanted window's title or program name. It helps to skip a splash screen, for
  /// example.
  std::optional<WindowTarget> window;
};

/// `request.launch.program` may also name an installed application, a document or a URI.
Launched launch_program(Session& session, ProgramRequest request);

/// Returns ": " and the end of the log in quotes, for use in an error message. The first `from`
/// bytes of the log are ignored. Returns an empty string if nothing remains.
std::string log_tail(const Context& context, const std::string& log, std::size_t from = 0);

}  // namespace deskhand
