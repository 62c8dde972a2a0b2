// The protocol of `deskhand serve`, which the Python and Node libraries speak.
// docs/reference/protocol.md describes it.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string_view>

#include "frontends/call_runner.hpp"
#include "frontends/line_splitter.hpp"
#include "frontends/server_state.hpp"

namespace deskhand {

class LineServer {
 public:
  /// The writer receives whole lines, and is never called by two threads at once.
  using Writer = std::function<void(std::string_view)>;

  /// Writes the greeting.
  LineServer(const Table& table, Context context, PlatformFactory factory, Writer writer);

  /// Handles the next bytes from the client. They may start or end in the middle of a line.
  void receive(std::string_view bytes) { lines_.receive(bytes); }
  /// Handles the end of the input, and waits for the running calls.
  void finish(Duration grace);

 private:
  void handle_line(std::uint64_t number, std::string_view line);
  void reply(std::uint64_t number, const Result& result);

  const Table& table_;
  Context context_;
  ServerState server_state_;
  Writer writer_;
  std::mutex writing_;
  /// A request is known by the number of its line, so even an unreadable request gets its reply.
  std::uint64_t line_count_ = 0;
  LineSplitter lines_{[this](std::string_view line) { handle_line(++line_count_, line); },
                      [this](const Error& error) { reply(++line_count_, failure(error)); }};
  /// This member is last, so that the calls end before anything that they use is destroyed.
  CallRunner runner_;
};

}  // namespace deskhand
