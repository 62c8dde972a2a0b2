// Chooses what an action shows afterwards: the window that the caller will want next, or its
// changes.
#pragma once

#include <vector>

#include "engine/act/action.hpp"
#include "engine/act/outcome/settle.hpp"

namespace deskhand {

/// A window's view before the action.
struct Baseline {
  WindowRef window;
  std::vector<Element> elements;
};

/// Returns the views that a diff will be taken against. The owner of a dialog is included, because
/// answering a dialog mostly changes the window behind it.
std::vector<Baseline> take_baselines(Session& session, const ActionRequest& request,
                                     const ResolvedTarget& target);

/// Sets the view and the changes of `outcome`, as `request.report` asks.
void fill_in_view(Session& session, const ActionRequest& request, const ResolvedTarget& target,
                  const SettledState& after, const std::vector<Baseline>& baselines,
                  Outcome& outcome);

}  // namespace deskhand
