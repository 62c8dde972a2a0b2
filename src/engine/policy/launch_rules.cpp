#include "engine/policy/launch_rules.hpp"

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand {

bool allows_app(const Policy& policy, const App& app) {
  return policy.allows(app.program.empty() ? app.id : app.program);
}

void require_launchable(const Policy& policy, const LaunchRequest& request) {
  const std::optional<Opening>& opening = request.opening;
  // The caller chose the shortcut, so its program is as little trusted as a path from the caller.
  if (!opening || opening->kind == Opening::Kind::Shortcut) {
    policy.require_startable(opening ? opening->app.program : request.program, request.variables);
    return;
  }
  policy.require_writable("starting a program");
  if (!allows_app(policy, opening->app)) {
    throw policy.denial(formatted("{} is not opened by an allowed program",
                                  quote(elide_middle(request.program, 80))));
  }
  if (!request.variables.empty()) policy.require_no_allowlist("setting a program's variables");
}

}  // namespace deskhand
