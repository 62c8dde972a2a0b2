// A host that makes TinyBus's documented checks of a module, by offsets of its own, and then calls
// it.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>

#include "support/support.hpp"

namespace deskhand::test {

class TinybusHost {
 public:
  /// Fails the test where the real host would refuse the module.
  TinybusHost(const std::string& path, const Json& config, bool grants_name = true);
  TinybusHost(const TinybusHost&) = delete;
  TinybusHost& operator=(const TinybusHost&) = delete;
  ~TinybusHost();

  /// Returns the call's serial. `header` is laid over that of a proper call.
  std::uint64_t begin(const std::string& member, const Json& body,
                      const Json& header = Json::object());
  /// The whole message.
  Json finish(std::uint64_t serial);
  Json envelope(const std::string& member, const Json& request = Json::object());
  /// Of a call that must succeed.
  Json data(const std::string& member, const Json& request = Json::object());
  /// Of a call that must fail.
  std::string code(const std::string& member, const Json& request = Json::object());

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
