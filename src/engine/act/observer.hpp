// Lets a feature such as tracing watch the actions of a session. The engine does not know who
// watches.
#pragma once

#include <optional>
#include <vector>

#include "engine/act/action.hpp"
#include "view/privacy.hpp"

namespace deskhand {

/// An observer may read the desktop, but it must send nothing and must not fail the action.
class ActionObserver {
 public:
  virtual ~ActionObserver() = default;

  /// The command has found a control that it names. A drag reports its start and then its end.
  virtual void on_target(const ResolvedTarget& target, Purpose purpose) = 0;
  /// A step of `input` names this ref.
  virtual void on_ref(ElementRef ref) = 0;
  /// These keys follow other input, which may have opened a window or moved the focus.
  virtual void on_keys(const Window& receiver, const std::vector<Chord>& keys) = 0;
  /// The action is about to be sent. `privacy` is set for an action that enters text.
  virtual void before_action(const ActionRequest& request, const ResolvedTarget& target,
                             std::optional<Privacy> privacy) = 0;
  /// The program has settled. `after` is empty if the window has closed or did not answer.
  virtual void after_action(const ActionRequest& request, const ResolvedTarget& target,
                            const Outcome& outcome, const std::optional<WindowSnapshot>& after) = 0;
};

}  // namespace deskhand
