#include "frontends/daemon/client.hpp"

#include <utility>

#include "base/format.hpp"
#include "commands/table/version.hpp"
#include "os/own_program.hpp"

namespace deskhand {
namespace {

Printed await_reply(Wire& wire, const Call& call, const Context& context, std::uint64_t pid) {
  // The daemon sends a sign of life twice a second.
  constexpr Duration max_quiet_time{10'000};
  Deadline quiet(max_quiet_time);
  bool has_cancelled = false;
  while (!wire.is_closed() && !quiet.passed()) {
    if (context.cancelled != nullptr && *context.cancelled && !std::exchange(has_cancelled, true))
      wire.send(wire_message("cancel"));
    std::optional<RecordReader> message = wire.receive(Deadline::max_block_time);
    if (message && message->next() == "reply") return read_reply(*message);
    if (message) quiet = Deadline(max_quiet_time);
  }
  const bool is_read_only = call.command->read_only;
  Error error(
      wire.is_closed() ? Code::Failed : Code::Unresponsive,
      formatted("the daemon, pid {}, {} after it was handed this command{}", pid,
                wire.is_closed() ? "ended" : "fell silent",
                is_read_only ? "" : ", which may or may not have been done"),
      is_read_only ? "run it again" : "see what it did with `snapshot` before you repeat it");
  error.retry_safe = is_read_only;
  throw std::move(error);
}

}  // namespace

bool DaemonLink::is_own_build() const {
  return greeting.version == version() && greeting.build == build_stamp();
}

std::optional<DaemonLink> link_to_daemon(const Context& context, Duration patience) {
  try {
    std::unique_ptr<Channel> channel = connect_to_daemon(context);
    if (!channel) return std::nullopt;
    auto wire = std::make_unique<Wire>(std::move(channel));
    std::optional<RecordReader> message = wire->receive(patience);
    if (!message || message->next() != "greeting") return std::nullopt;
    Greeting greeting = read_greeting(*message);
    return DaemonLink{std::move(wire), std::move(greeting)};
  } catch (const Error&) {
    // If the error matters to the command, the command will meet it again in this process.
    return std::nullopt;
  }
}

std::optional<Printed> run_in_daemon(const Call& call, const Context& context, bool as_json) {
  if (!call.command->runs_in_daemon || is_switched_on(context.environment, "DESKHAND_NO_DAEMON") ||
      is_switched_on(context.environment, "AGENT_WIN_NO_DAEMON"))
    return std::nullopt;
  const std::optional<DaemonLink> link = link_to_daemon(context, Duration{500});
  if (!link || !link->is_own_build() || !link->wire->send(message_of(call, context, as_json)))
    return std::nullopt;
  return await_reply(*link->wire, call, context, link->greeting.pid);
}

}  // namespace deskhand
