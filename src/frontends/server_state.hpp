// The state that a long-lived front end keeps for each desktop between commands. It listens for
// notifications and keeps the screen awake.
#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <thread>

#include "commands/table/command.hpp"
#include "platform/notifications.hpp"

namespace deskhand {

class ServerState {
 public:
  explicit ServerState(PlatformFactory factory)
      : factory_(std::move(factory)), timer_([this] { let_idle_screens_sleep(); }) {}
  ServerState(const ServerState&) = delete;
  ServerState& operator=(const ServerState&) = delete;
  ~ServerState();

  /// Runs the call in a new session. Any number of calls may run at the same time.
  Result run(const Call& call, const Table& table, Context context, Report report);

  bool keeps_awake();

 private:
  struct DesktopState {
    std::string desktop;
    std::unique_ptr<NotificationListener> listener;
    std::unique_ptr<AwakeHold> hold;
    /// With a hold, the time at which to release it. Without a hold, the earliest time at which to
    /// ask for one again.
    Clock::time_point until;
    /// The number of commands that are running on this desktop.
    int commands = 0;
  };

  /// Registers a running command on the platform's desktop. Returns null if the desktop does not
  /// answer.
  DesktopState* acquire(Platform& platform, bool wants_awake, Deadline deadline);
  void let_idle_screens_sleep();

  PlatformFactory factory_;
  std::mutex mutex_;
  std::condition_variable changed_;
  /// The most recently used desktop is first.
  std::list<DesktopState> desktops_;
  bool is_ending_ = false;
  std::thread timer_;
};

}  // namespace deskhand
