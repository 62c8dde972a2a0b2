#include "frontends/server_state.hpp"

#include <algorithm>

#include "base/format.hpp"

namespace deskhand {

Residence::~Residence() {
  {
    const std::scoped_lock lock(mutex_);
    is_ending_ = true;
  }
  changed_.notify_all();
  timer_.join();
}

Result Residence::run(const Call& call, const Table& table, Context context, Report report) {
  Duration awake_time{0};
  std::string complaint;
  try {
    awake_time = keep_awake_time(context.environment);
  } catch (const Error& error) {
    complaint = formatted("{}, so the screen is not kept awake; {}", error.what(), error.hint);
  }
  Post* post = nullptr;
  std::atomic<bool> has_opened{false};
  Session session(std::move(context), [&](const Context& caller, Deadline deadline) {
    std::unique_ptr<Platform> platform = factory_(caller, deadline);
    // A search opens more, on threads of its own.
    if (!has_opened.exchange(true)) post = attend(*platform, awake_time > Duration{0}, deadline);
    return platform;
  });
  Result result = run_call(call, {session, table, report});
  if (!complaint.empty()) result.notes.push_back(complaint);
  if (post == nullptr) return result;
  const std::scoped_lock lock(mutex_);
  --post->commands;
  if (post->hold) post->until = std::max(post->until, Clock::now() + awake_time);
  changed_.notify_all();
  return result;
}

bool Residence::keeps_awake() {
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(posts_, [](const Post& post) { return post.hold != nullptr; });
}

Residence::Post* Residence::attend(Platform& platform, bool wants_awake, Deadline deadline) {
  // Private desktops come and go.
  constexpr std::size_t most_posts = 16;
  Post* post = nullptr;
  try {
    const std::string desktop = platform.desktop_id(deadline);
    const std::scoped_lock lock(mutex_);
    const auto known = std::ranges::find(posts_, desktop, &Post::desktop);
    const bool is_new = known == posts_.end();
    posts_.splice(posts_.begin(), posts_,
                  is_new ? posts_.insert(known, {.desktop = desktop}) : known);
    if (posts_.size() > most_posts && posts_.back().commands == 0) posts_.pop_back();
    post = &posts_.front();
    ++post->commands;
    if (wants_awake && !post->hold && Clock::now() >= post->until) {
      post->hold = platform.keep_awake(deadline);
      post->until = Clock::now() + std::chrono::seconds{post->hold ? 0 : 60};
    }
    if (is_new) post->listener = platform.notifications().listen(deadline);
  } catch (const Error&) {
    // The command has other work; `notifications list` says what it cannot tell.
    return post;
  }
  return post;
}

void Residence::let_idle_screens_sleep() {
  std::unique_lock lock(mutex_);
  while (!is_ending_) {
    Clock::time_point next = Clock::now() + std::chrono::hours{1};
    for (Post& post : posts_) {
      if (!post.hold || post.commands > 0) continue;
      if (Clock::now() >= post.until) {
        post.hold.reset();
      } else {
        next = std::min(next, post.until);
      }
    }
    changed_.wait_until(lock, next);
  }
}

}  // namespace deskhand
