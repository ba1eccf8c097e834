#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "navigation/nav_math.hpp"

namespace surefoot::planner {

/// A square of the lattice, and a height in it.
struct GridSquare {
  std::uint64_t key = 0;
  /// In the lattice's frame. Its Y is that of the body.
  Vec3 middle;
  double width = 0;
  /// Two heights in one square are one place if they differ by no more than this.
  double thickness = 0;
};

/// Numbers the sites that have been stood on, in order.
class PlaceIndex {
 public:
  [[nodiscard]] std::uint32_t find(const GridSquare& square) const {
    const auto first = first_.find(square.key);
    std::uint32_t place = first == first_.end() ? no_index : first->second;
    while (place != no_index && std::abs(layers_[place].height - square.middle.y) > square.thickness) {
      place = layers_[place].next;
    }
    return place;
  }

  std::uint32_t find_or_add(const GridSquare& square) {
    if (const std::uint32_t known = find(square); known != no_index) return known;
    std::uint32_t& first = first_.try_emplace(square.key, no_index).first->second;
    layers_.push_back({square.middle.y, first});
    return first = size() - 1;
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(layers_.size()); }

 private:
  struct Layer {
    double height = 0;
    std::uint32_t next = no_index;
  };

  std::unordered_map<std::uint64_t, std::uint32_t> first_;
  std::vector<Layer> layers_;
};

}  // namespace surefoot::planner
