// A TinyBus peer that serves tinydesktop's interface. It handles the bus's messages; module.cpp
// handles the ABI.
#pragma once

#include <condition_variable>

#include "compat/tinydesktop/members.hpp"
#include "frontends/call_runner.hpp"
#include "frontends/server_state.hpp"

namespace deskhand {

inline constexpr const char* desktop_interface = "ai.tinyhumans.tinydesktop.Desktop";
inline constexpr const char* desktop_path = "/ai/tinyhumans/tinydesktop/Desktop";

class TinybusPeer {
 public:
  /// The host's callbacks. Only the peer's own threads call them.
  struct Host {
    std::function<bool(std::string_view)> send;
    std::function<void()> wake;
    std::function<void()> ready;
    std::function<void(std::string_view)> fault;
  };
  enum class Status : std::int8_t {
    Ok = 0,
    Full = -1,
    Closed = -2,
    Panicked = -3,
    Timeout = -4,
    BadArgument = -5
  };

  /// Throws `bad_argument` for a config that the original refuses.
  TinybusPeer(const Json& config, Host host);
  TinybusPeer(const TinybusPeer&) = delete;
  TinybusPeer& operator=(const TinybusPeer&) = delete;
  ~TinybusPeer();

  /// Queues a message from the host, and returns without waiting.
  Status deliver(std::string message);
  Status shut_down(Duration time);

 private:
  void serve();
  /// Waits for the next message. Returns nothing once the peer is shutting down.
  std::optional<Json> next_message();
  bool is_closing();
  /// Calls a member of the bus. Returns the body of the answer, or nothing after an error.
  std::optional<Json> ask_bus(const char* member, const Json& body);
  void dispatch(const Json& message);
  void answer(const Json& call, const Json& body, const std::atomic<bool>& cancelled);
  void refuse(const Json& call, std::string_view error, std::string_view why);
  bool send(Json header, const Json& body);

  Host host_;
  DesktopModule module_;
  Context context_;
  ServerState server_state_{open_platform};
  std::atomic<std::uint64_t> serial_{0};
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::string> queue_;
  bool is_closing_ = false;
  bool has_ended_ = false;
  CallRunner runner_;
  std::thread thread_;
};

}  // namespace deskhand
