#pragma once

#include <chrono>
#include <future>
#include <optional>
#include <utility>

namespace surefoot::editor {

/// Work on another thread, one piece at a time. Destroying it waits for that piece.
template <class Outcome>
class Chore {
 public:
  /// From `start` until the outcome has been taken.
  [[nodiscard]] bool is_begun() const { return outcome_.valid(); }

  template <class Work>
  void start(Work work) {
    outcome_ = std::async(std::launch::async, std::move(work));
  }

  [[nodiscard]] std::optional<Outcome> take() {
    if (!is_begun() || outcome_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
    return outcome_.get();
  }

  void wait() const {
    if (is_begun()) outcome_.wait();
  }

 private:
  std::future<Outcome> outcome_;
};

}  // namespace surefoot::editor
