// Finds out what an action caused, from the state before the send and the state after it.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/act/action.hpp"
#include "engine/act/outcome/report.hpp"
#include "engine/read/motion_log.hpp"

namespace deskhand {

class EffectWatch {
 public:
  /// Reads all that the comparison needs, and starts to listen for the program's events. Call it
  /// before the last read of the target, because it may read the target's window and other windows.
  EffectWatch(Session& session, const ActionRequest& request, const ResolvedTarget& target);

  MotionLog& motion_log() { return motion_log_; }

  /// Waits for the program to settle, and sets the effect, the windows and the view of `outcome`.
  /// `target` holds the last snapshot from before the send. Returns the target's window as it is
  /// now, if that window can be read.
  std::optional<WindowSnapshot> finish(const ResolvedTarget& target, const SentAction& sent,
                                       Outcome& outcome);

 private:
  SettledState wait_for_effect(const ResolvedTarget& target, const SentAction& sent);
  bool has_changed_out_of_view(const Window& window);
  void explain_unchanged(const ResolvedTarget& target, const SentAction& sent);

  Session& session_;
  const ActionRequest& request_;
  MotionLog motion_log_;
  std::vector<Baseline> baselines_;
  /// The window with what is scrolled away, if the action may change only that part.
  std::optional<WindowSnapshot> whole_window_;
  std::unique_ptr<ChangeWatch> watch_;
};

}  // namespace deskhand
