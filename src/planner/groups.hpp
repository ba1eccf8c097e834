#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace surefoot::planner {

/// Numbers that are joined into groups. A group is known by its lowest number.
class Groups {
 public:
  void grow_to(std::size_t count) {
    while (leaders_.size() < count) leaders_.push_back(static_cast<std::uint32_t>(leaders_.size()));
  }

  std::uint32_t group_of(std::uint32_t member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    const auto [first, second] = std::pair(group_of(a), group_of(b));
    leaders_[std::max(first, second)] = std::min(first, second);
  }

  /// The group of each number.
  std::vector<std::uint32_t> all() {
    for (std::uint32_t& leader : leaders_) leader = leaders_[leader];
    return leaders_;
  }

 private:
  std::vector<std::uint32_t> leaders_;
};

}  // namespace surefoot::planner
