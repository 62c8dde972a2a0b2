// Remembers since when each line of a window has been as it is, and what changed it last. With this
// log an action can tell its own effect from what was moving anyway.
// docs/reference/stored-formats.md gives the format.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "engine/session.hpp"
#include "view/view_lines.hpp"

namespace deskhand {

enum class ChangeCause : std::uint8_t { Unknown, Itself, Action };

struct LineHistory {
  Digest content = 0;
  /// When the line was first seen with this content.
  Clock::time_point since;
  ChangeCause cause = ChangeCause::Unknown;
};

/// The log is only a help. If it is lost or damaged, the next action may have to watch for longer.
class MotionLog {
 public:
  /// Loads the window's log.
  MotionLog(const Session& session, const Window& window);

  /// Takes in a reading before which nothing was sent. Whatever has changed did so by itself.
  void add_idle(const WindowSnapshot& snapshot);
  /// Takes in the reading after an action. Only the lines at `effects` are known to be its effect.
  void add_after_action(const WindowSnapshot& snapshot, const std::set<Digest>& effects,
                        const std::set<Digest>& moving);
  /// Returns null if the line has not been seen.
  const LineHistory* find(Digest place) const;
  /// Returns since when only actions have changed the window's records and their order.
  Clock::time_point order_since() const { return order_since_; }
  void save() const;

  /// The window's rows were seen to change places by themselves.
  bool has_restless_rows = false;

 private:
  std::string path_;
  Digest window_id_ = 0;
  std::string stored_;
  std::map<Digest, LineHistory> lines_;
  Digest order_ = 0;
  Clock::time_point order_since_;
};

/// Returns a digest of which controls show which records, and in which order.
Digest order_of_records(const WindowSnapshot& snapshot);

/// Adds a read of the screen that no action has caused to the window's log.
void log_idle_read(const Session& session, const WindowSnapshot& snapshot);

}  // namespace deskhand
