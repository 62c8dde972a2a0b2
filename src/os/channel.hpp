// Byte streams between local processes, and the connection between a command and the daemon. Only
// the same user can open a connection to the daemon.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/deadline.hpp"
#include "model/context.hpp"

namespace deskhand {

/// A two-way byte stream. One thread may send while another thread receives.
class Channel {
 public:
  virtual ~Channel() = default;

  /// Returns false if not all bytes were sent, because the other end closed the connection or did
  /// not read them by the deadline.
  virtual bool send(std::string_view bytes, Deadline deadline) = 0;

  /// Returns the bytes that arrive within `wait`, or an empty string if none arrive. Returns
  /// nothing after the other end has closed the connection.
  virtual std::optional<std::string> receive(Duration wait) = 0;
};

class ChannelListener {
 public:
  virtual ~ChannelListener() = default;

  /// Returns the next connection, or null if no client connects within `wait`.
  virtual std::unique_ptr<Channel> accept(Duration wait) = 0;
};

/// Returns an id for this process's privileges, which is valid as a file name. An elevated or
/// sandboxed process has another id than an ordinary process. Each id has its own daemon, so that
/// no process gains privileges through the daemon.
std::string security_context_id();

/// Starts to listen for clients. Only the process that holds the daemon's lock may call this
/// function.
std::unique_ptr<ChannelListener> listen_as_daemon(const Context& context);

/// Returns null unless a daemon of this user is listening.
std::unique_ptr<Channel> connect_to_daemon(const Context& context);

}  // namespace deskhand
