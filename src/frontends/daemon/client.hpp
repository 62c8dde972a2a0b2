// Hands a command to the daemon, if a daemon of exactly this build is running.
#pragma once

#include <memory>
#include <optional>

#include "frontends/daemon/wire.hpp"

namespace deskhand {

struct DaemonLink {
  std::unique_ptr<Wire> wire;
  Greeting greeting;

  bool is_own_build() const;
};

/// Connects to the daemon. Returns nothing if no greeting arrives within `patience`.
std::optional<DaemonLink> link_to_daemon(const Context& context, Duration patience);

/// Returns the daemon's reply. Returns nothing if no daemon took the call, which must then run in
/// this process. Throws if the daemon may have taken the call but gave no reply.
std::optional<Printed> run_in_daemon(const Call& call, const Context& context, bool as_json);

}  // namespace deskhand
