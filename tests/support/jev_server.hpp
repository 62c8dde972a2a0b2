// A server on loopback that imitates TypeSafe's Jev service. It answers from a script, and it fails
// the test if a request is not in the documented format.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "model/context.hpp"
#include "support/support.hpp"

namespace deskhand::test {

inline constexpr const char* jev_key = "key-of-the-test";

/// An HTTP response that the server sends as it is.
struct Canned {
  /// If the status is 0, the server never answers the request.
  int status = 200;
  std::string body;
  /// Each line ends in CRLF.
  std::string headers;
};

class JevServer {
 public:
  JevServer();
  JevServer(const JevServer&) = delete;
  JevServer& operator=(const JevServer&) = delete;
  ~JevServer();

  /// Sets the variables that make deskhand use this server.
  void point_at(Environment& environment) const;
  int port() const { return port_; }
  /// Returns the requests since the last `play`, with their headers.
  Words requests();

  struct Script {
    /// The option to choose at each step. An entry is either an option's label, or pieces of its
    /// description that are separated by stars. After the last step the server chooses "done".
    Words plan;
    double confidence = 0.95;
    double danger = 0.02;
    /// The server sends these responses before it follows the plan.
    std::deque<Canned> canned;
    /// Runs before the server answers the question about danger, which is the last question before
    /// deskhand takes a step.
    std::function<void()> before_step = [] {};
    /// The server refuses a request that has more tokens, as the service does.
    double max_tokens = 32'768;
  };
  void play(Script script);

 private:
  Canned answer(const std::string& request);
  Json answer_question(const Json& question, std::size_t step) const;

  int port_ = 0;
  std::mutex mutex_;
  Script script_;
  Words requests_;
  std::atomic<bool> is_ending_{false};
  std::thread thread_;
};

}  // namespace deskhand::test
