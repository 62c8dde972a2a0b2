// Keeps a script with the instances of programs that the script has launched.
#pragma once

#include <optional>
#include <vector>

#include "engine/desktop/launch.hpp"

namespace deskhand {

/// While this object lives, the session's listings leave out every window that a line could mistake
/// for a window of a launched instance. That holds also after the instance has ended. The running
/// command follows each instance, so `ProgramMonitor::crash` reports an instance that has crashed.
class LaunchedInstances {
 public:
  explicit LaunchedInstances(Session& session);
  LaunchedInstances(const LaunchedInstances&) = delete;
  LaunchedInstances& operator=(const LaunchedInstances&) = delete;
  ~LaunchedInstances();

  /// `window` is the line's `--window`. A line that `launches` sees every window, because its
  /// program may hand over to any instance.
  void begin_line(const std::optional<WindowTarget>& window, bool launches);
  void add(const Launched& launched);
  /// Returns whether a `launch` of the script has returned this window.
  bool was_returned(const Window& window) const;

 private:
  void remember(const Window& window);
  bool is_launched_process(const Window& window) const;
  bool is_own(const Window& window) const;
  bool is_of_launched_program(const Window& window) const;
  void filter(std::vector<Window>& listed);

  Session& session_;
  ProgramMonitor* monitor_;
  std::optional<WindowTarget> line_window_;
  bool line_launches_ = false;
  /// The first listing of the current line, if that line launches.
  std::optional<std::vector<Window>> before_launch_;
  std::vector<Launched> launches_;
  std::vector<ProcessId> processes_;
  /// Each window that a launched instance has shown, once for each of its titles.
  std::vector<Window> own_;
  /// The windows that were open at a launch, and were not the script's. A launch that hands over to
  /// a running instance shares its process with such windows.
  std::vector<Window> earlier_;
  std::vector<ProgramIdentity> programs_;
};

}  // namespace deskhand
