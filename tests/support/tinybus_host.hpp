// Imitates a TinyBus host: it loads a module, makes TinyBus's documented checks, and calls the
// module. It reads the module's structures by byte offsets, so that it shares no declaration with
// the module.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>

#include "support/support.hpp"

namespace deskhand::test {

class TinybusHost {
 public:
  /// Fails the test if the real host would refuse the module.
  TinybusHost(const std::string& path, const Json& config, bool grants_name = true);
  TinybusHost(const TinybusHost&) = delete;
  TinybusHost& operator=(const TinybusHost&) = delete;
  ~TinybusHost();

  /// Sends a call and returns its serial number. The members of `header` replace those of a valid
  /// call's header.
  std::uint64_t begin(const std::string& member, const Json& body,
                      const Json& header = Json::object());
  /// Waits for the reply to a call, and returns the whole message.
  [[nodiscard]] Json finish(std::uint64_t serial);
  /// Makes a call that may succeed or fail, and returns the reply's body.
  [[nodiscard]] Json envelope(const std::string& member, const Json& request = Json::object());
  /// Returns the data of a call that must succeed.
  Json data(const std::string& member, const Json& request = Json::object());
  /// Returns the error code of a call that must fail.
  [[nodiscard]] std::string code(const std::string& member, const Json& request = Json::object());

  int status = 0;
  bool has_faulted = false;
  Words methods;

 private:
  void deliver(const Json& message) const;
  void take(const Json& message);
  void await(const std::function<bool()>& condition);

  bool grants_name_;
  std::array<void*, 5> module_{};
  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_ready_ = false;
  std::uint64_t serial_ = 0;
  std::map<std::uint64_t, Json> replies_;
  std::vector<Json> bus_calls_;
};

}  // namespace deskhand::test
