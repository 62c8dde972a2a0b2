#include "platform/linux/atspi/sockets/keeper.hpp"

#include <poll.h>

#include <algorithm>
#include <deque>

#include "os/posix/spawn.hpp"

namespace deskhand::atspi {
namespace {

constexpr const char* socket_keeper_flag = "--keep-connections";
constexpr char withdrawal = 'W';
constexpr Duration parcel_patience{100};

class KeptConnections {
 public:
  explicit KeptConnections(Descriptor listener) : listener_(std::move(listener)) {}

  /// Returns when the program has ended, or when no command has returned a connection for a while.
  void serve() {
    constexpr int max_empty_milliseconds = 60'000;
    for (;;) {
      std::vector<pollfd> watched{{listener_.get(), POLLIN, 0}};
      for (const std::deque<Descriptor>* kept : {&idle_, &parked_}) {
        for (const Descriptor& connection : *kept) watched.push_back({connection.get(), 0, 0});
      }
      if (poll(watched.data(), watched.size(), watched.size() == 1 ? max_empty_milliseconds : -1) ==
          0)
        return;
      for (const pollfd& ended : watched) {
        if (ended.revents == 0 || ended.fd == listener_.get()) continue;
        const auto is_ended = [&](const Descriptor& connection) {
          return connection.get() == ended.fd;
        };
        std::erase_if(idle_, is_ended);
        std::erase_if(parked_, is_ended);
        if (idle_.empty() && parked_.empty()) return;
      }
      if (const Descriptor command = accept_own_user(listener_)) answer(command);
    }
  }

 private:
  void answer(const Descriptor& command) {
    // The dialog of the oldest connection has closed long before there are this many.
    constexpr std::size_t max_kept = 256;
    Parcel parcel = receive_parcel(command, parcel_patience);
    if (parcel.label == withdrawal) {
      if (send_parcel(command, withdrawal, idle_.empty() ? -1 : idle_.back().get()) &&
          !idle_.empty())
        idle_.pop_back();
    } else if (parcel.enclosed) {
      std::deque<Descriptor>& kept =
          parcel.label == static_cast<char>(Deposit::Idle) ? idle_ : parked_;
      kept.push_back(std::move(parcel.enclosed));
      if (kept.size() > max_kept) kept.pop_front();
    }
  }

  Descriptor listener_;
  std::deque<Descriptor> idle_;
  std::deque<Descriptor> parked_;
};

}  // namespace

void SocketKeeper::start(const Environment& environment) const {
  const Descriptor listener = file_.listen();
  const Spawned keeper({.command = {"/proc/self/exe", socket_keeper_flag},
                        .environment = environment,
                        .log_path = "/dev/null",
                        .third_descriptor = listener.get()});
}

bool SocketKeeper::deposit(int connection, Deposit kind) const {
  const Descriptor keeper = file_.connect();
  return keeper && send_parcel(keeper, static_cast<char>(kind), connection);
}

Descriptor SocketKeeper::withdraw() const {
  const Descriptor keeper = file_.connect();
  if (!keeper || !send_parcel(keeper, withdrawal, -1)) return {};
  return receive_parcel(keeper, parcel_patience).enclosed;
}

std::optional<int> run_socket_keeper(const std::vector<std::string>& arguments) {
  if (arguments.size() != 1 || arguments.front() != socket_keeper_flag) return std::nullopt;
  constexpr int listener = 3;
  KeptConnections(Descriptor(listener)).serve();
  return 0;
}

}  // namespace deskhand::atspi
