#pragma once

#include <chrono>
#include <future>
#include <optional>
#include <utility>

namespace surefoot::editor {

/// Runs one job at a time on a background thread. The destructor waits for the job.
template <class Output>
class AsyncTask {
 public:
  /// True from `start` until the result has been taken.
  [[nodiscard]] bool is_pending() const { return future_.valid(); }

  template <class Work>
  void start(Work work) {
    future_ = std::async(std::launch::async, std::move(work));
  }

  [[nodiscard]] std::optional<Output> take() {
    if (!is_pending() || future_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    return future_.get();
  }

  void wait() const {
    if (is_pending()) future_.wait();
  }

 private:
  std::future<Output> future_;
};

}  // namespace surefoot::editor
