// What a server holds on each desktop between its commands: an ear for notifications, and the
// screen kept awake.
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

  /// In a session of its own. Any number may run at once.
  Result run(const Call& call, const Table& table, Context context, Report report);

  bool keeps_awake();

 private:
  struct DesktopState {
    std::string desktop;
    std::unique_ptr<NotificationListener> listener;
    std::unique_ptr<AwakeHold> hold;
    /// When to let the screen sleep; with no hold, when to ask for one again.
    Clock::time_point until;
    int commands = 0;
  };

  /// Counts a command on the platform's desktop. Null if that does not answer.
  DesktopState* acquire(Platform& platform, bool wants_awake, Deadline deadline);
  void let_idle_screens_sleep();

  PlatformFactory factory_;
  std::mutex mutex_;
  std::condition_variable changed_;
  /// The one that was used last is first.
  std::list<DesktopState> desktops_;
  bool is_ending_ = false;
  std::thread timer_;
};

}  // namespace deskhand
