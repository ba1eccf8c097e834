#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <thread>

namespace surefoot::bench {

/// The least of a game's job system: the calling thread and one helper, which take short ranges as they come free.
class ThreadPair {
 public:
  /// `thread` is 0 or 1.
  using Job = std::function<void(std::size_t begin, std::size_t end, std::size_t thread)>;

  ThreadPair();
  ~ThreadPair();

  /// Returns when ranges that cover 0 to `count` are all done.
  void share(std::size_t count, const Job& job);

 private:
  void help();
  void take_ranges(std::size_t thread);

  /// Null tells the helper to end.
  const Job* job_ = nullptr;
  std::size_t count_ = 0;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> helping_ = false;
  std::thread helper_;
};

}  // namespace surefoot::bench
