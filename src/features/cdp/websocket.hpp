// As much of HTTP and WebSocket (RFC 6455) as a browser's debugging port on loopback needs.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "os/channel.hpp"

namespace deskhand {

class WebSocket {
 public:
  /// Only starts the handshake.
  WebSocket(int port, std::string_view path, Deadline deadline);
  /// The status line of the answer, once that has come. It is not waited for.
  std::optional<std::string> answer();
  void send(std::string_view text, Deadline deadline);
  std::string receive(Deadline deadline);

 private:
  void send_frame(unsigned opcode, std::string_view payload, Deadline deadline);
  std::string take(std::size_t count, Deadline deadline);

  std::unique_ptr<Channel> channel_;
  std::string received_;
  std::optional<std::string> answer_;
};

/// The body of a reply with the status 200; else nothing.
std::optional<std::string> get_from_port(int port, std::string_view path, Deadline deadline);

}  // namespace deskhand
