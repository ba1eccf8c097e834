#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "surefoot/model.hpp"

namespace surefoot::import {

/// How far some points reach along the three axes and the six diagonals between them: an 18-DOP. Unlike an AABB, it
/// tells apart two slanted walls that cross.
class KDop {
 public:
  struct Range {
    double low = infinity;
    double high = -infinity;
  };

  void add(const Vec3& point);
  void add(const KDop& other);
  void add(const Model& model, const ModelPart& part);
  /// Gives a flat mesh some thickness.
  void add_margin();

  /// The first three directions are X, Y and Z.
  [[nodiscard]] const Range& along(std::size_t direction) const { return ranges_[direction]; }
  [[nodiscard]] bool overlaps(const KDop& other) const;

  /// The product of intersection over union in each direction: 1 for equal k-DOPs. It is 0 for mere neighbours, which
  /// in some direction share less than half of the shorter range.
  [[nodiscard]] double overlap_ratio(const KDop& other) const;

 private:
  std::array<Range, 9> ranges_;
};

/// A broad phase: visits the indices of each pair that overlaps, without trying every pair. Returns false if the steps
/// run out.
[[nodiscard]] bool for_each_overlap(std::span<const KDop> firsts, std::span<const KDop> seconds,
                                    std::uint64_t& steps_left,
                                    const std::function<void(std::size_t, std::size_t)>& visit);

}  // namespace surefoot::import
