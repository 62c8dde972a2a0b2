// Finds the window that a launch has brought about. A window needs a link to the launch. It is not
// enough that the window opened at the right time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/desktop/launch.hpp"
#include "engine/desktop/program_identity.hpp"

namespace deskhand {

/// Compares listings with a listing from before the launch.
class LaunchedWindowFinder {
 public:
  LaunchedWindowFinder(Session& session, const ProgramRequest& request);

  const ProgramIdentity& requested() const { return requested_; }

  /// Returns the frontmost window, from before the launch, that is the wanted window or whose
  /// program has exactly the launched name.
  std::optional<Window> running_window() const;

  /// Notes which programs the child has started, because a wrapper may start a program that hands
  /// its work to a running instance. Returns whether any of the child's processes still runs.
  bool observe(Child& child);
  /// Lists the windows. The functions below answer from the latest listing.
  void refresh();

  /// Returns the windows that have opened since the launch, main windows first.
  const std::vector<Window>& new_windows() const { return fresh_; }
  /// Returns a new window of the child or of a process that descends from the child, or else
  /// the terminal window that shows the child's console.
  std::optional<Window> own_window(Child& child) const;
  /// Returns a new window of another process, to which the child seems to have handed its work. The
  /// window is of the same program, or shows the file that was named, or is the wanted window.
  std::optional<Window> handed_over_window() const;
  /// Returns the window of an instance that was already running. Some programs, when started again,
  /// only raise that window or add a tab to it.
  std::optional<Window> reused_window(bool must_have_changed) const;

 private:
  /// Returns whether a window from before the launch shows what `opening_` would open.
  bool is_opened_already(const Window& window) const;
  /// Returns whether a window whose title has not changed may have received the launch.
  bool may_have_been_reached(const Window& window) const;
  bool has_app_id(const Window& window) const;
  bool was_there(const Window& window) const;
  bool is_same_program(const Window& window) const;
  bool shows_file(const Window& window) const;

  Session& session_;
  std::optional<WindowTarget> wanted_;
  std::string program_;
  std::optional<Opening> opening_;
  /// A URI is opened, or is the last argument.
  bool has_uri_;
  ProgramIdentity requested_;
  /// The requested program, and the programs that the child was seen to run.
  std::vector<ProgramIdentity> started_;
  /// The name of the document, without its extension.
  std::string file_;
  std::vector<Window> before_;
  std::int64_t launched_at_ = wall_time();
  std::vector<Window> listed_;
  std::vector<Window> fresh_;
};

}  // namespace deskhand
