#include "os/windows/job.hpp"

#include <mutex>
#include <tuple>

#include "os/threads.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::win {
namespace {

std::atomic<int> running_jobs{0};

}  // namespace

struct Job::State {
  explicit State(std::function<void(Heartbeat&)> to_do) : work(std::move(to_do)) {}

  static DWORD WINAPI run(void* share) {
    const std::shared_ptr<State> self =
        *std::unique_ptr<std::shared_ptr<State>>(static_cast<std::shared_ptr<State>*>(share));
    prepare_thread();
    const HRESULT joined = CoInitializeEx(nullptr, COINIT_MULTITHREADED);
    try {
      self->work(self->heartbeat);
    } catch (const std::exception&) {
      self->failure = std::current_exception();
    }
    SetEvent(self->done.get());
    self->work = nullptr;
    if (SUCCEEDED(joined)) CoUninitialize();
    --running_jobs;
    return 0;
  }

  std::function<void(Heartbeat&)> work;
  Heartbeat heartbeat;
  std::exception_ptr failure;
  KernelHandle done{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
};

void Heartbeat::allow(Duration time) {
  deadline().throw_if_cancelled();
  due_ = Clock::now() + time;
}

Job::Job(std::function<void(Heartbeat&)> work) {
  // This keeps the apartment alive. It would otherwise end with each job's thread, and its objects
  // would become invalid.
  static std::once_flag once;
  std::call_once(once, [] {
    CO_MTA_USAGE_COOKIE cookie = nullptr;
    CoIncrementMTAUsage(&cookie);
  });
  state_ = std::make_shared<State>(std::move(work));
  // CreateThread is used because MinGW 10's detached `std::thread` sometimes ends without having
  // run.
  auto share = std::make_unique<std::shared_ptr<State>>(state_);
  ++running_jobs;
  const KernelHandle thread(
      state_->done ? CreateThread(nullptr, 0, State::run, share.get(), 0, nullptr) : nullptr);
  if (!thread) {
    --running_jobs;
    throw system_error("start a thread", GetLastError());
  }
  std::ignore = share.release();
}

Job::~Job() { state_->heartbeat.abandoned_ = true; }

bool Job::wait_for(Duration time) {
  if (WaitForSingleObject(state_->done.get(), static_cast<DWORD>(time.count())) != WAIT_OBJECT_0)
    return false;
  if (state_->failure) std::rethrow_exception(state_->failure);
  return true;
}

bool Job::wait(Deadline deadline, Duration extra) {
  while (!wait_for(Duration{10})) {
    deadline.check();
    if (Clock::now() - extra > state_->heartbeat.due_.load()) return false;
  }
  return true;
}

void destroy_in_background(std::shared_ptr<void> owner) noexcept {
  try {
    if (owner) Job([last = std::move(owner)](Heartbeat&) {});
  } catch (const std::exception&) {
    // No thread could be started, so the owner has been destroyed on this thread.
    return;
  }
}

bool await_jobs(Duration timeout) {
  const Deadline deadline(timeout);
  while (running_jobs > 0 && !deadline.passed()) deadline.sleep(Duration{1});
  return running_jobs == 0;
}

}  // namespace deskhand::win
