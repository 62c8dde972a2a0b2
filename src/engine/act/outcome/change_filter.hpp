// Tells the changes that an action caused from the changes that would have happened anyway.
//
// A change is the action's effect at once if the line was at rest before. A line that had changed
// by itself, or in which only a number has changed, is in doubt. It is watched: a line that goes on
// changing was moving anyway, and a line that comes to rest shows the effect.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/read/motion_log.hpp"

namespace deskhand {

class ChangeFilter {
 public:
  /// `before` is the last reading before the send, and must outlive the filter. So must `log`,
  /// which has taken that reading in. `target` may be `no_node`.
  ChangeFilter(const WindowSnapshot& before, NodeIndex target, ViewPart part, const MotionLog& log,
               const Timing& timing);

  /// Takes in the next reading after the send.
  void observe(const WindowSnapshot& after);
  /// The action has had its time. Only the changes from now on show that a line goes on changing.
  void start_watching();

  bool has_effect() const { return !effects().empty(); }
  /// Returns whether a line is in doubt, so that further readings may still decide.
  bool is_undecided() const;
  /// These two functions return the places of the lines that have been judged.
  std::set<Digest> effects() const;
  std::set<Digest> moving() const;

  /// Returns a note for the caller if the judgement rests on less than proof.
  std::optional<std::string> doubt() const;

 private:
  enum class Verdict : std::uint8_t { Effect, Undecided, Moving };

  struct ChangedLine {
    Digest content = 0;
    std::string text;
    bool is_certain = false;
    bool is_numeric = false;
    /// The line had changed by itself shortly before the action.
    bool was_moving = false;
    /// The line is a progress bar that was moving, and has gone further. It may stop at its end.
    bool has_progressed = false;
    /// How long the line had been seen at rest before the action.
    Duration rest{0};
    /// A line that rests for longer than this has stopped moving.
    Duration longest_pause{0};
    std::vector<Clock::time_point> changes;
    std::size_t changes_while_watched = 0;
  };

  ChangedLine first_look(Digest place, const WindowSnapshot& after) const;
  Verdict verdict_on(Digest place, const ChangedLine& line) const;
  std::set<Digest> places_with(Verdict verdict) const;

  const WindowSnapshot& before_;
  NodeIndex target_;
  ViewPart part_;
  const MotionLog& log_;
  Duration tick_;
  ViewLines earlier_;
  ViewLines latest_;
  Clock::time_point latest_at_;
  /// The latest read lacks parts of the window, and the read before the action did not.
  bool is_cut_short_ = false;
  bool is_watching_ = false;
  std::map<Digest, ChangedLine> changed_;
};

}  // namespace deskhand
