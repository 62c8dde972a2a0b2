// The `Channel` for a socket that does not block.
#pragma once

#include "os/channel.hpp"
#include "os/posix/posix.hpp"

namespace deskhand {

/// Returns whether poll reports one of `events`, or an error, within `wait`.
bool becomes_ready(int descriptor, short events, Duration wait);
std::unique_ptr<Channel> channel_over(Descriptor socket);

}  // namespace deskhand
