#include "features/cdp/websocket.hpp"

#include <random>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/http.hpp"
#include "os/loopback.hpp"

namespace deskhand {
namespace {

constexpr std::size_t max_message_length = std::size_t{16} << 20U;
constexpr std::string_view end_of_head = "\r\n\r\n";

Error browser_left() { return {Code::Failed, "the browser closed the connection", "try again"}; }

/// Appends the bytes that arrive within `wait`. Returns false if the browser has closed the
/// connection.
bool receive_into(std::string& received, Channel& channel, Duration wait) {
  const std::optional<std::string> bytes = channel.receive(wait);
  received += bytes.value_or("");
  if (received.size() > max_message_length)
    throw Error(Code::TooLarge, "the browser's message is too long");
  return bytes.has_value();
}

std::string random_bytes(std::size_t count) {
  std::random_device source;
  std::string bytes(count, '\0');
  for (char& byte : bytes) byte = static_cast<char>(source());
  return bytes;
}

std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const char byte : bytes) number = (number << 8U) | static_cast<unsigned char>(byte);
  return number;
}

}  // namespace

WebSocket::WebSocket(int port, std::string_view path, Deadline deadline)
    : channel_(connect_to_port(port, deadline)) {
  // The request has no Origin header. With that header, Chromium refuses without asking the user.
  const std::string request = formatted(
      "GET {} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
      "Sec-WebSocket-Key: {}\r\nSec-WebSocket-Version: 13\r\n\r\n",
      path, port, base64(random_bytes(16)));
  if (!channel_ || !channel_->send(request, deadline)) throw browser_left();
}

std::optional<std::string> WebSocket::answer() {
  if (answer_) return answer_;
  const bool is_open = receive_into(received_, *channel_, Duration{0});
  if (const std::size_t end = received_.find(end_of_head); end != std::string::npos) {
    answer_ = repair_utf8(received_.substr(0, received_.find('\r')));
    received_.erase(0, end + end_of_head.size());
  } else if (!is_open) {
    throw browser_left();
  }
  return answer_;
}

void WebSocket::send(std::string_view text, Deadline deadline) { send_frame(1, text, deadline); }

void WebSocket::send_frame(unsigned opcode, std::string_view payload, Deadline deadline) {
  if (payload.size() > 0xFFFF)
    throw Error(Code::TooLarge, "the message for the browser is too long");
  const bool is_short = payload.size() < 126;
  std::string frame{static_cast<char>(0x80U | opcode),
                    static_cast<char>(0x80U | (is_short ? payload.size() : 126))};
  if (!is_short)
    frame += {static_cast<char>(payload.size() >> 8U), static_cast<char>(payload.size())};
  const std::string mask = random_bytes(4);
  frame += mask;
  for (std::size_t at = 0; at < payload.size(); ++at)
    frame += static_cast<char>(payload[at] ^ mask[at % 4]);
  if (!channel_->send(frame, deadline)) throw browser_left();
}

std::string WebSocket::take(std::size_t count, Deadline deadline) {
  while (received_.size() < count) {
    deadline.check();
    if (!receive_into(received_, *channel_, Deadline::max_block_time)) throw browser_left();
  }
  std::string taken = received_.substr(0, count);
  received_.erase(0, count);
  return taken;
}

std::string WebSocket::receive(Deadline deadline) {
  enum Opcode : std::uint8_t { Close = 8, Ping = 9, Pong = 10 };
  for (std::string message; message.size() <= max_message_length; deadline.check()) {
    const std::uint64_t first = big_endian(take(1, deadline));
    std::uint64_t length = big_endian(take(1, deadline)) & 0x7FU;
    if (length >= 126) length = big_endian(take(length == 126 ? 2 : 8, deadline));
    const std::string payload = take(length, deadline);
    const std::uint64_t opcode = first & 0x0FU;
    if (opcode == Close) throw browser_left();
    if (opcode == Ping) send_frame(Pong, payload, deadline);
    if (opcode >= Close) continue;
    message += payload;
    if ((first & 0x80U) != 0) return message;
  }
  throw Error(Code::TooLarge, "the browser's message is too long");
}

std::optional<std::string> get_from_port(int port, std::string_view path, Deadline deadline) {
  HttpReply reply = send_http_request(
      {.url = formatted("http://127.0.0.1:{}{}", port, path), .is_loopback = true}, {}, deadline);
  if (reply.status == 200) return std::move(reply.body);
  deadline.check();
  return std::nullopt;
}

}  // namespace deskhand
