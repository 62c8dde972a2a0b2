#include "frontends/call_runner.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "os/threads.hpp"

namespace deskhand {

void CallRunner::start(const std::string& id, bool read_only, Work work) {
  constexpr std::size_t max_calls = 256;
  const auto too_many = [&] {
    return Error(Code::TooLarge, formatted("more than {} calls are open", jobs_.size()),
                 "wait for their results, or use batch");
  };
  const std::scoped_lock lock(mutex_);
  jobs_.remove_if([](Job& job) {
    if (job.done) job.thread.join();
    return job.done;
  });
  if (jobs_.size() >= max_calls) throw too_many();
  Job& job = jobs_.emplace_back();
  job.id = id;
  job.read_only = read_only;
  try {
    job.thread = std::thread([this, &job, work = std::move(work)] { run(job, work); });
  } catch (const std::system_error&) {
    jobs_.pop_back();
    throw too_many();
  }
}

void CallRunner::run(Job& job, const Work& work) {
  prepare_thread();
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] {
    const auto first_in_the_way = std::ranges::find_if(jobs_, [&](const Job& other) {
      return &other == &job || (!other.done && !other.read_only);
    });
    return job.cancelled || &*first_in_the_way == &job;
  });
  lock.unlock();
  work(job.cancelled);
  lock.lock();
  job.done = true;
  changed_.notify_all();
}

void CallRunner::cancel(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  for (Job& job : jobs_) {
    if (job.id == id) job.cancelled = true;
  }
  changed_.notify_all();
}

void CallRunner::finish(Duration grace) {
  std::unique_lock lock(mutex_);
  const auto all_done = [&] { return std::ranges::all_of(jobs_, &Job::done); };
  changed_.wait_for(lock, grace, all_done);
  for (Job& job : jobs_) job.cancelled = true;
  changed_.notify_all();
  changed_.wait(lock, all_done);
  for (Job& job : jobs_) job.thread.join();
  jobs_.clear();
}

}  // namespace deskhand
