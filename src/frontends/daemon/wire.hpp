// What a command and the daemon say to each other. The daemon greets, and the command then sends
// one request or leaves. Only the greeting and "stop" pass between different builds, so those two
// are fixed.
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

/// Whole messages over a channel. Any thread may send, and one may receive.
class Wire {
 public:
  explicit Wire(std::unique_ptr<Channel> channel) : channel_(std::move(channel)) {}

  /// False if it did not go whole, and so will never be acted on.
  bool send(RecordWriter message);

  /// Nothing if none came within `wait`. It is good until the next call.
  std::optional<RecordReader> receive(Duration wait);
  bool is_closed() const { return is_closed_; }

 private:
  std::unique_ptr<Channel> channel_;
  std::mutex sending_;
  std::string received_;
  std::string message_;
  bool is_closed_ = false;
};

/// Its first record has this kind.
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
/// Fills in `request` as far as it gets. Throws `bad_argument`.
void read_request(RecordReader& message, const Table& table, Forwarded& request);

RecordWriter message_of(const Printed& reply);
Printed read_reply(RecordReader& message);

}  // namespace deskhand
