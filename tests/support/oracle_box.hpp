#pragma once

#include <array>

#include "surefoot/shapes.hpp"

namespace surefoot::oracle {

/// Tests a box against a shape by clipping, which shares no code or method with the library's separating axes.
class ClippingBox {
 public:
  using Coordinates = std::array<double, 3>;

  /// It is made smaller by `inset` on every side.
  explicit ClippingBox(const Box& box, double inset = 0);

  [[nodiscard]] bool touches(const Triangle& triangle) const;
  [[nodiscard]] bool touches(const Capsule& capsule) const;

 private:
  [[nodiscard]] Coordinates seen(const Vec3& point) const;

  Vec3 middle_;
  std::array<Vec3, 3> axes_;
  Coordinates half_;
};

}  // namespace surefoot::oracle
