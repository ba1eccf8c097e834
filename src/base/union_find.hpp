#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace surefoot {

/// Disjoint sets of the numbers from 0. A set's root is its lowest number, whatever the order of the joins.
class UnionFind {
 public:
  /// Each new number is a set of its own.
  void grow_to(std::size_t count) {
    while (parents_.size() < count) parents_.push_back(static_cast<std::uint32_t>(parents_.size()));
  }

  std::uint32_t root_of(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    const auto [first, second] = std::pair(root_of(a), root_of(b));
    parents_[std::max(first, second)] = std::min(first, second);
  }

  /// The root of every number.
  std::vector<std::uint32_t> roots() {
    for (std::uint32_t& parent : parents_) parent = parents_[parent];
    return parents_;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace surefoot
