// The messages between a client and the daemon. The daemon sends a greeting, and the client then
// sends one request or disconnects. Only the greeting and "stop" pass between different builds, so
// the format of those two must never change.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "base/record_file.hpp"
#include "commands/table/command.hpp"
#include "frontends/cli/printed.hpp"
#include "os/channel.hpp"

namespace deskhand {

/// Sends and receives whole messages over a channel. Any thread may send, but only one thread may
/// receive.
class Wire {
 public:
  explicit Wire(std::unique_ptr<Channel> channel) : channel_(std::move(channel)) {}

  /// Returns false if the message was not sent completely. The receiver never acts on such a
  /// message.
  bool send(RecordWriter message);

  /// Returns nothing if no message arrives within `wait`. The reader is valid until the next call.
  std::optional<RecordReader> receive(Duration wait);
  bool is_closed() const { return is_closed_; }

 private:
  std::unique_ptr<Channel> channel_;
  std::mutex sending_;
  std::string received_;
  std::string message_;
  bool is_closed_ = false;
};

/// Starts a message whose first record has this kind.
RecordWriter wire_message(std::string_view kind);

struct Greeting {
  std::string version;
  std::string build;
  std::uint64_t pid = 0;
  std::uint64_t commands = 0;
  bool keeps_awake = false;
};

RecordWriter message_of(const Greeting& greeting);
Greeting read_greeting(RecordReader& message);

struct Forwarded {
  Call call;
  Context context;
  bool as_json = false;
};

RecordWriter message_of(const Call& call, const Context& context, bool as_json);
/// Throws `bad_argument`. The fields of `request` that were read before the error stay set.
void read_request(RecordReader& message, const Table& table, Forwarded& request);

RecordWriter message_of(const Printed& reply);
Printed read_reply(RecordReader& message);

}  // namespace deskhand
