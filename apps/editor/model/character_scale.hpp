#pragma once

#include "surefoot/level.hpp"

// Default sizes that are proportional to the player's character.

namespace surefoot::editor {

/// Rounds to significant decimal digits, so that a computed number reads like a typed one in the file.
[[nodiscard]] double round_as_typed(double number);

/// Scales lengths that suit a character of the default height to suit the level's player.
class CharacterScale {
 public:
  explicit CharacterScale(const Level& level);

  [[nodiscard]] double operator()(double length) const { return round_as_typed(length * scale_); }
  [[nodiscard]] Vec3 operator()(double x, double y, double z) const { return {(*this)(x), (*this)(y), (*this)(z)}; }
  /// Scales a count per unit of area.
  [[nodiscard]] double density(double count) const { return round_as_typed(count / (scale_ * scale_)); }

 private:
  double scale_;
};

/// A closed wedge that rises along +Z, with the middle of its base at the origin.
[[nodiscard]] MeshShape wedge_mesh(const Vec3& size);

}  // namespace surefoot::editor
