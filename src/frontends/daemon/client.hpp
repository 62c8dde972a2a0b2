// Hands a command to the daemon, where one of this very build is running.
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

/// Nothing if no daemon greets within `patience`.
std::optional<DaemonLink> link_to_daemon(const Context& context, Duration patience);

/// Nothing if no daemon took it, and it is to run in this process. Throws where the daemon may have
/// taken it and gave no reply.
std::optional<Printed> run_in_daemon(const Call& call, const Context& context, bool as_json);

}  // namespace deskhand
