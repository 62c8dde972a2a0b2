// Starts a program and finds the window that it, or the process it handed over to, opened.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/session.hpp"
#include "model/target.hpp"

namespace deskhand {

struct Launched {
  /// Of the window's process, where there is a window.
  std::int64_t pid = 0;
  std::optional<Window> window;
  /// Empty where nothing was started.
  std::string log;
  /// Set where it opened no window, and has ended.
  std::optional<int> exit_code;
};

struct ProgramRequest {
  /// Its `log_path` and `folder` are as the caller gave them, and may be empty.
  LaunchRequest launch;
  /// The log is emptied first; else it is added to.
  bool overwrite_log = false;
  /// With zero, no window is waited for.
  Duration timeout{20'000};
  /// A running instance's window will do, and then nothing is started.
  bool attach = false;
  bool focus = false;
  /// To open no window, or to end, is no failure.
  bool window_is_optional = false;
  /// Part of the title or program name of the window that is wanted, such as past a splash screen.
  std::optional<WindowTarget> window;
};

Launched launch_program(Session& session, const ProgramRequest& request);

/// ": " and the end of a log in quotes; empty if it has nothing past `from` bytes.
std::string log_tail(const Context& context, const std::string& log, std::size_t from = 0);

}  // namespace deskhand
