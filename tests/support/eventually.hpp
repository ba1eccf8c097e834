#pragma once

#include <chrono>
#include <functional>
#include <thread>

namespace surefoot {

/// Waits for as long as a loaded machine could need.
inline bool eventually(const std::function<bool()>& is_so) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!is_so()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
  }
  return true;
}

}  // namespace surefoot
