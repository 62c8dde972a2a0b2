#include "macos/frameworks/connection.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>

namespace deskhand::mac::exported {

std::string path_on_mac(const std::string& name) {
  const char* state = std::getenv("DESKHAND_STATE");
  return (state == nullptr ? "/nonexistent" : state) + ("/../mac/" + name);
}

bool has_setting(const std::string& name) { return access(path_on_mac(name).c_str(), F_OK) == 0; }

Connection::Connection(const std::string& name, const Json& request)
    : socket_(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_un address{.sun_family = AF_UNIX};
  std::filesystem::path(path_on_mac(name + ".socket"))
      .lexically_normal()
      .string()
      .copy(std::data(address.sun_path), sizeof address.sun_path - 1);
  const std::string line = request.dump() + "\n";
  has_ended_ = connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
               send(socket_, line.data(), line.size(), MSG_NOSIGNAL) != std::ssize(line);
}

Connection::~Connection() { close(socket_); }

std::optional<Json> Connection::receive(double seconds) {
  while (received_.find('\n') == std::string::npos) {
    pollfd ready{.fd = socket_, .events = POLLIN};
    if (has_ended_ || poll(&ready, 1, static_cast<int>(std::ceil(seconds * 1000))) <= 0)
      return std::nullopt;
    std::array<char, 8192> buffer{};
    const ssize_t count = recv(socket_, buffer.data(), buffer.size(), 0);
    has_ended_ = count <= 0;
    if (!has_ended_) received_.append(buffer.data(), static_cast<std::size_t>(count));
  }
  const std::size_t end = received_.find('\n');
  Json message = Json::parse(received_.substr(0, end));
  received_.erase(0, end + 1);
  return message;
}

Json ask_window_server(const Json& request) {
  return Connection("server", request).receive(60).value_or(Json());
}

}  // namespace deskhand::mac::exported
