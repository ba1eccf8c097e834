#pragma once

#include "surefoot/level.hpp"

namespace surefoot::editor {

/// To three significant digits, so that a size that was worked out reads as one that was typed.
[[nodiscard]] double round_as_typed(double number);

/// Turns sizes that suit a body of the usual height into those that suit the level's player.
class CharacterScale {
 public:
  explicit CharacterScale(const Level& level);

  [[nodiscard]] double operator()(double length) const { return round_as_typed(length * scale_); }
  [[nodiscard]] Vec3 operator()(double x, double y, double z) const { return {(*this)(x), (*this)(y), (*this)(z)}; }
  /// For a count on a square of side 1.
  [[nodiscard]] double density(double count) const { return round_as_typed(count / (scale_ * scale_)); }

 private:
  double scale_;
};

/// A closed wedge that rises along +Z, with the middle of its base at the origin.
[[nodiscard]] MeshShape wedge_mesh(const Vec3& size);

}  // namespace surefoot::editor
