#pragma once

#include <atomic>
#include <cstdint>

namespace surefoot {

/// A number that no other world in the program has had. A copy takes a new one, since it goes its own way from there.
class WorldSerial {
 public:
  WorldSerial() = default;
  WorldSerial(const WorldSerial& /*other*/) {}
  ~WorldSerial() = default;

  WorldSerial& operator=(const WorldSerial& other) {
    if (this != &other) number_ = next();
    return *this;
  }

  [[nodiscard]] std::uint64_t number() const { return number_; }

 private:
  static std::uint64_t next() {
    static std::atomic<std::uint64_t> last{0};
    return last.fetch_add(1, std::memory_order_relaxed) + 1;
  }

  std::uint64_t number_ = next();
};

}  // namespace surefoot
