#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace surefoot::planner {

/// A parallel for loop on long-lived threads. The caller is worker 0, so a pool of one starts no thread.
class ThreadPool {
 public:
  using JobFunction = std::function<void(unsigned worker, std::size_t job)>;

  explicit ThreadPool(unsigned size);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  /// Returns when all the jobs are done. If one throws, which is only for lack of memory, that is rethrown here.
  void run(std::size_t jobs, const JobFunction& work);

 private:
  void run_jobs(unsigned worker, std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable has_jobs_;
  std::condition_variable is_done_;
  const JobFunction* work_ = nullptr;
  std::size_t jobs_ = 0;
  std::size_t taken_ = 0;
  std::size_t finished_ = 0;
  std::exception_ptr failure_;
  bool is_stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace surefoot::planner
