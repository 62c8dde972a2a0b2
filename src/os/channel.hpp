// Local connections, and the one between a command and the daemon, which only this user can open.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/deadline.hpp"
#include "model/context.hpp"

namespace deskhand {

/// One thread may send while another receives.
class Channel {
 public:
  virtual ~Channel() = default;

  /// False if not all of it went: the other end has gone, or took nothing until the deadline.
  virtual bool send(std::string_view bytes, Deadline deadline) = 0;

  /// What has come within `wait`, which may be nothing. No string once the other end has gone.
  virtual std::optional<std::string> receive(Duration wait) = 0;
};

class ChannelListener {
 public:
  virtual ~ChannelListener() = default;

  /// Null if nobody came within `wait`.
  virtual std::unique_ptr<Channel> accept(Duration wait) = 0;
};

/// Differs between processes that the system grants different things, such as an elevated one or
/// one in a sandbox. Each kind has its own daemon, so that none gains by asking it. Fit for a file
/// name.
std::string security_context_id();

/// For the one process that holds the daemon's lock.
std::unique_ptr<ChannelListener> listen_as_daemon(const Context& context);

/// Null unless a process of this user listens.
std::unique_ptr<Channel> connect_to_daemon(const Context& context);

/// Starts this program apart from the caller's terminal, folder and settings, with its state
/// folder.
void start_own_program(const Context& context, const std::vector<std::string>& arguments,
                       const std::string& log_path);

/// The absolute path of this program.
std::string own_program_path();

/// Differs between any two builds of this program.
std::string build_stamp();

}  // namespace deskhand
