// TCP on 127.0.0.1, for a browser's debugging port.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "os/channel.hpp"

namespace deskhand {

struct PortUse {
  bool has_listener = false;
  /// The processes that listen there, as far as this user may know them.
  std::vector<std::int64_t> listeners;
  /// How many connections to it are open.
  std::size_t clients = 0;
};

PortUse use_of_port(int port);
/// One that nothing listens on at present.
int free_port();
/// Null if nothing listens there.
std::unique_ptr<Channel> connect_to_port(int port, Deadline deadline);

}  // namespace deskhand
