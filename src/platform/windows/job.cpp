#include "platform/windows/job.hpp"

#include <thread>

#include "platform/windows/win32.hpp"

namespace deskhand::win {
namespace {

std::atomic<int> running_jobs{0};

}  // namespace

void Pulse::allow(Duration time) {
  deadline().throw_if_cancelled();
  due_ = Clock::now() + time;
}

Job::Job(std::function<void(Pulse&)> work) {
  // Objects die with their apartment, which would otherwise end with each job's thread.
  static std::once_flag once;
  std::call_once(once, [] {
    CO_MTA_USAGE_COOKIE cookie = nullptr;
    CoIncrementMTAUsage(&cookie);
  });
  std::promise<void> promise;
  done_ = promise.get_future();
  ++running_jobs;
  std::thread([work = std::move(work), promise = std::move(promise), pulse = pulse_]() mutable {
    const HRESULT joined = CoInitializeEx(nullptr, COINIT_MULTITHREADED);
    try {
      work(*pulse);
      promise.set_value();
    } catch (const std::exception&) {
      promise.set_exception(std::current_exception());
    }
    work = nullptr;
    if (SUCCEEDED(joined)) CoUninitialize();
    --running_jobs;
  }).detach();
}

bool Job::wait_for(Duration time) {
  if (done_.wait_for(time) != std::future_status::ready) return false;
  done_.get();
  return true;
}

bool Job::wait(Deadline deadline, Duration extra) {
  while (!wait_for(Duration{10})) {
    deadline.check();
    if (Clock::now() - extra > pulse_->due_.load()) return false;
  }
  return true;
}

void discard(std::shared_ptr<void> owner) {
  if (owner) Job([last = std::move(owner)](Pulse&) {});
}

bool await_jobs(Duration longest) {
  const Deadline deadline(longest);
  while (running_jobs > 0 && !deadline.passed()) deadline.sleep(Duration{1});
  return running_jobs == 0;
}

}  // namespace deskhand::win
