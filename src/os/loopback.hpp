// TCP connections on 127.0.0.1. deskhand uses them for a browser's debugging port.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "os/channel.hpp"

namespace deskhand {

struct PortUse {
  bool has_listener = false;
  /// The pids that listen on the port, as far as this user is allowed to see them.
  std::vector<std::int64_t> listeners;
  /// The number of open connections to the port.
  std::size_t clients = 0;
};

PortUse use_of_port(int port);
/// Returns a port on which no process listens at present.
int free_port();
/// Returns null if no process listens on the port.
std::unique_ptr<Channel> connect_to_port(int port, Deadline deadline);

}  // namespace deskhand
