#include "planner/search/thread_pool.hpp"

#include <system_error>
#include <utility>

namespace surefoot::planner {

ThreadPool::ThreadPool(unsigned size) {
  const auto run_worker = [this](unsigned worker) {
    std::unique_lock lock(mutex_);
    while (!is_stopping_) {
      run_jobs(worker, lock);
      has_jobs_.wait(lock, [this] { return is_stopping_ || taken_ < jobs_; });
    }
  };
  try {
    for (unsigned worker = 1; worker < size; ++worker) threads_.emplace_back(run_worker, worker);
  } catch (const std::system_error&) {
    // The result is the same with fewer threads than were asked for.
  }
}

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  has_jobs_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::run_jobs(unsigned worker, std::unique_lock<std::mutex>& lock) {
  while (taken_ < jobs_) {
    const std::size_t job = taken_++;
    std::exception_ptr failure;
    lock.unlock();
    try {
      (*work_)(worker, job);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (failure) failure_ = failure;
    if (++finished_ == jobs_) is_done_.notify_one();
  }
}

void ThreadPool::run(std::size_t jobs, const JobFunction& work) {
  std::unique_lock lock(mutex_);
  work_ = &work;
  jobs_ = jobs;
  taken_ = finished_ = 0;
  if (jobs > 1) has_jobs_.notify_all();
  run_jobs(0, lock);
  is_done_.wait(lock, [this] { return finished_ == jobs_; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace surefoot::planner
