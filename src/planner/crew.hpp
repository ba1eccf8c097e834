#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace surefoot::planner {

/// Threads that share out numbered jobs. The caller is the first of them, so a crew of one starts no thread.
class Crew {
 public:
  using Work = std::function<void(unsigned member, std::size_t job)>;

  explicit Crew(unsigned size);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  /// Returns when all are done. What a job throws, which is only a lack of memory, is thrown again here.
  void run(std::size_t jobs, const Work& work);

 private:
  void take_jobs(unsigned member, std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable has_jobs_;
  std::condition_variable is_done_;
  const Work* work_ = nullptr;
  std::size_t jobs_ = 0;
  std::size_t taken_ = 0;
  std::size_t finished_ = 0;
  std::exception_ptr failure_;
  bool is_dismissed_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace surefoot::planner
