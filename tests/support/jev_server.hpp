// A loopback stand-in for TypeSafe's service. It fails the test for any request that is not in the
// documented format, and answers from a plan.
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

struct Canned {
  /// With 0, it never answers.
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

  void point_at(Environment& environment) const;
  int port() const { return port_; }
  /// Whole, with their headers.
  Words requests();

  struct Script {
    /// For each step, parts of its option's description between stars, or else a label. After the
    /// last, "done".
    Words plan;
    double confidence = 0.95;
    double danger = 0.02;
    /// These are sent first.
    std::deque<Canned> canned;
    /// Runs before the answer about danger is sent, which is the last before a step.
    std::function<void()> before_step = [] {};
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
