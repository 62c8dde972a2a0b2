// Reaches the stand-in Mac, whose folder "mac" lies beside the state folder, because the daemon
// gets no variable but DESKHAND_STATE. The window server and
// each program have a socket there, and each message is a line of JSON.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace deskhand::mac::exported {

using Json = nlohmann::json;

std::string path_on_mac(const std::string& name);
/// A test changes a setting of the Mac by making a file with the setting's name.
bool has_setting(const std::string& name);

class Connection {
 public:
  /// Connects to the socket of this name, and sends the request.
  Connection(const std::string& name, const Json& request);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  /// Returns nothing after the timeout, or at once if the other side has ended.
  std::optional<Json> receive(double seconds);
  bool has_ended() const { return has_ended_; }

 private:
  int socket_;
  bool has_ended_ = false;
  std::string received_;
};

Json ask_window_server(const Json& request);

}  // namespace deskhand::mac::exported
