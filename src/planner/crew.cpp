#include "planner/crew.hpp"

#include <system_error>
#include <utility>

namespace surefoot::planner {

Crew::Crew(unsigned size) {
  const auto serve = [this](unsigned member) {
    std::unique_lock lock(mutex_);
    while (!is_dismissed_) {
      take_jobs(member, lock);
      has_jobs_.wait(lock, [this] { return is_dismissed_ || taken_ < jobs_; });
    }
  };
  try {
    for (unsigned member = 1; member < size; ++member) threads_.emplace_back(serve, member);
  } catch (const std::system_error&) {
    // The result is the same with fewer threads than were asked for.
  }
}

Crew::~Crew() {
  {
    const std::lock_guard lock(mutex_);
    is_dismissed_ = true;
  }
  has_jobs_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Crew::take_jobs(unsigned member, std::unique_lock<std::mutex>& lock) {
  while (taken_ < jobs_) {
    const std::size_t job = taken_++;
    std::exception_ptr failure;
    lock.unlock();
    try {
      (*work_)(member, job);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (failure) failure_ = failure;
    if (++finished_ == jobs_) is_done_.notify_one();
  }
}

void Crew::run(std::size_t jobs, const Work& work) {
  std::unique_lock lock(mutex_);
  work_ = &work;
  jobs_ = jobs;
  taken_ = finished_ = 0;
  if (jobs > 1) has_jobs_.notify_all();
  take_jobs(0, lock);
  is_done_.wait(lock, [this] { return finished_ == jobs_; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace surefoot::planner
