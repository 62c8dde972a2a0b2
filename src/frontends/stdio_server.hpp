// What `mcp` and `serve` share. Both answer requests on standard input and output.
#pragma once

#include <atomic>

#include "commands/table/command.hpp"
#include "frontends/call_runner.hpp"
#include "os/console.hpp"

namespace deskhand {

/// The result of a server. The command line prints nothing for it, because the output belongs to
/// the protocol.
struct Served {};

inline std::string as_text(Served /*served*/) { return {}; }
inline void write_json(Served /*served*/, Json& /*json*/) {}

inline void write_output(std::string_view line) { write_to(Stream::Output, line); }

/// Passes standard input to the server until the input ends or the process is interrupted.
template <typename Server>
Result serve_standard_input(Server& server, const std::atomic<bool>& interrupted) {
  for (std::string bytes = read_input(interrupted); !bytes.empty(); bytes = read_input(interrupted))
    server.receive(bytes);
  server.finish(interrupted ? Duration{0} : CallRunner::usual_grace);
  return Result::of(Served{});
}

}  // namespace deskhand
