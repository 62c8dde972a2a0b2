// A minimal WebSocket client (RFC 6455) and an HTTP GET, for a browser's debugging port on
// loopback.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "os/channel.hpp"

namespace deskhand {

class WebSocket {
 public:
  /// Connects and sends the handshake, but does not wait for the answer.
  WebSocket(int port, std::string_view path, Deadline deadline);
  /// Returns the status line of the answer to the handshake, or nothing if the answer has not
  /// arrived yet. Does not wait.
  std::optional<std::string> answer();
  void send(std::string_view text, Deadline deadline);
  /// Waits for the next complete message, and answers any pings that arrive before it.
  std::string receive(Deadline deadline);

 private:
  void send_frame(unsigned opcode, std::string_view payload, Deadline deadline);
  std::string take(std::size_t count, Deadline deadline);

  std::unique_ptr<Channel> channel_;
  std::string received_;
  std::optional<std::string> answer_;
};

/// Requests `path` from a port on loopback. Returns the reply's body if the status is 200, and
/// otherwise nothing. Throws if the deadline passes.
std::optional<std::string> get_from_port(int port, std::string_view path, Deadline deadline);

}  // namespace deskhand
