#include "frontends/server_state.hpp"

#include <algorithm>

#include "base/format.hpp"

namespace deskhand {

ServerState::~ServerState() {
  {
    const std::scoped_lock lock(mutex_);
    is_ending_ = true;
  }
  changed_.notify_all();
  timer_.join();
}

Result ServerState::run(const Call& call, const Table& table, Context context, Report report) {
  Duration awake_time{0};
  std::string complaint;
  try {
    awake_time = keep_awake_time(context.environment);
  } catch (const Error& error) {
    complaint = formatted("{}, so the screen is not kept awake; {}", error.what(), error.hint);
  }
  DesktopState* state = nullptr;
  std::atomic<bool> has_opened{false};
  Session session(std::move(context), [&](const Context& caller, Deadline deadline) {
    std::unique_ptr<Platform> platform = factory_(caller, deadline);
    // A search opens further platforms on its own threads. Only the first platform counts.
    if (!has_opened.exchange(true)) state = acquire(*platform, awake_time > Duration{0}, deadline);
    return platform;
  });
  Result result = run_call(call, {session, table, report});
  if (!complaint.empty()) result.notes.push_back(complaint);
  if (state == nullptr) return result;
  const std::scoped_lock lock(mutex_);
  --state->commands;
  if (state->hold) state->until = std::max(state->until, Clock::now() + awake_time);
  changed_.notify_all();
  return result;
}

bool ServerState::keeps_awake() {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(desktops_,
                             [](const DesktopState& state) { return state.hold != nullptr; });
}

ServerState::DesktopState* ServerState::acquire(Platform& platform, bool wants_awake,
                                                Deadline deadline) {
  // The list is limited, because private desktops can be started and stopped without end.
  constexpr std::size_t max_desktops = 16;
  DesktopState* state = nullptr;
  try {
    const std::string desktop = platform.desktop_id(deadline);
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find(desktops_, desktop, &DesktopState::desktop);
    const bool is_new = known == desktops_.end();
    desktops_.splice(desktops_.begin(), desktops_,
                     is_new ? desktops_.insert(known, {.desktop = desktop}) : known);
    if (desktops_.size() > max_desktops && desktops_.back().commands == 0) desktops_.pop_back();
    state = &desktops_.front();
    ++state->commands;
    if (wants_awake && !state->hold && Clock::now() >= state->until) {
      state->hold = platform.keep_awake(deadline);
      state->until = Clock::now() + std::chrono::seconds{state->hold ? 0 : 60};
    }
    if (is_new) state->listener = platform.notifications().listen(deadline);
  } catch (const Error&) {
    // The command can still do its own work. `notifications list` reports what it has missed.
    return state;
  }
  return state;
}

void ServerState::let_idle_screens_sleep() {
  std::unique_lock lock(mutex_);
  while (!is_ending_) {
    Clock::time_point next = Clock::now() + std::chrono::hours{1};
    for (DesktopState& state : desktops_) {
      if (!state.hold || state.commands > 0) continue;
      if (Clock::now() >= state.until) {
        state.hold.reset();
      } else {
        next = std::min(next, state.until);
      }
    }
    changed_.wait_until(lock, next);
  }
}

}  // namespace deskhand
