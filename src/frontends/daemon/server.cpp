#include "frontends/daemon/server.hpp"

#include <list>
#include <thread>

#include "commands/table/version.hpp"
#include "frontends/daemon/wire.hpp"
#include "frontends/server_state.hpp"
#include "os/own_program.hpp"

namespace deskhand {
namespace {

class Daemon {
 public:
  Daemon(const Table& table, const Context& context) : table_(table), context_(context) {}
  Daemon(const Daemon&) = delete;
  Daemon& operator=(const Daemon&) = delete;

  /// Running commands get five seconds to finish, and are then cancelled. Every client gets a
  /// reply.
  ~Daemon() {
    for (const Deadline grace(Duration{5000}); reap() > 0 && !grace.passed();)
      grace.sleep(Duration{5});
    for (Client& client : clients_) client.cancelled = true;
    for (Client& client : clients_) client.thread.join();
  }

  void serve() {
    // Beyond this many clients the daemon closes a new connection, and that client runs its command
    // in its own process.
    constexpr std::size_t max_clients = 64;
    const std::unique_ptr<ChannelListener> listener = listen_as_daemon(context_);
    while (!is_stopping_ && !*context_.cancelled) {
      std::unique_ptr<Channel> channel = listener->accept(Duration{250});
      if (reap() >= max_clients || !channel) continue;
      Client& client = clients_.emplace_back(std::move(channel));
      client.thread = std::thread([this, &client] { serve_client(client); });
    }
  }

 private:
  struct Client {
    explicit Client(std::unique_ptr<Channel> channel) : wire(std::in_place, std::move(channel)) {}

    std::optional<Wire> wire;
    std::atomic<bool> cancelled{false};
    std::atomic<bool> has_left{false};
    std::thread thread;
  };

  std::size_t reap() {
    clients_.remove_if([](Client& client) {
      const bool has_left = client.has_left;
      if (has_left) client.thread.join();
      return has_left;
    });
    return clients_.size();
  }

  void serve_client(Client& client) {
    try {
      if (client.wire) handle_request(*client.wire, client.cancelled);
    } catch (const std::exception&) {
      // The client sees the connection close, and reports that.
      client.cancelled = true;
    }
    client.wire.reset();
    client.has_left = true;
  }

  void handle_request(Wire& wire, std::atomic<bool>& cancelled) {
    wire.send(message_of(Greeting{std::string(version()), build_,
                                  static_cast<std::uint64_t>(context_.caller_pid), commands_,
                                  server_state_.keeps_awake()}));
    std::optional<RecordReader> message = wire.receive(Duration{10'000});
    const std::string kind = message ? message->next() : "";
    if (kind == "stop") is_stopping_ = true;
    if (!message || kind != "request") return;

    Forwarded request;
    try {
      read_request(*message, table_, request);
    } catch (const Error&) {
      wire.send(message_of(printed(failure_from_current_exception(), request.as_json)));
      return;
    }
    // If the client gave up while the daemon was delayed, it has already reported a failure. Its
    // command must then not take effect.
    if (wire.receive(Duration{0})) cancelled = true;
    if (wire.is_closed()) return;
    request.context.cancelled = &cancelled;
    ++commands_;
    run(wire, request, cancelled);
  }

  void run(Wire& wire, const Forwarded& request, std::atomic<bool>& cancelled) {
    std::atomic<bool> has_replied{false};
    std::thread worker([&] {
      wire.send(
          message_of(printed(server_state_.run(request.call, table_, request.context, Report::View),
                             request.as_json)));
      has_replied = true;
    });
    // The only message that a client can send now is "cancel". A closed connection means the same.
    while (!has_replied && !wire.is_closed()) {
      if (wire.receive(Duration{500}) || wire.is_closed()) cancelled = true;
      if (!has_replied && !wire.is_closed()) wire.send(wire_message("working"));
    }
    worker.join();
  }

  const Table& table_;
  const Context& context_;
  /// The stamp is read at the start, because an upgrade may replace the program's file.
  std::string build_ = build_stamp();
  ServerState server_state_{open_platform};
  std::atomic<bool> is_stopping_{false};
  std::atomic<std::uint64_t> commands_{0};
  std::list<Client> clients_;
};

}  // namespace

void serve_as_daemon(const Table& table, const Context& context) { Daemon(table, context).serve(); }

}  // namespace deskhand
