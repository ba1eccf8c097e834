#pragma once

#include <optional>

#include "editor/model/rounding.hpp"
#include "surefoot/level.hpp"

// The player's size and up direction, from which the editor derives its default sizes and orientations.

namespace surefoot::editor {

/// The height of the character that the player starts as.
inline double player_height(const Level& level) { return settings_of(player_character(level)).height; }
/// A unit for `rounded_sum`, far below any length that matters to the player's character.
inline double finest_unit(const Level& level) { return player_height(level) / 1e6; }
/// The up direction at a point. It is +Y if the level has none there, as at the center of a planet.
[[nodiscard]] Vec3 up_or_y(const std::optional<LevelUp>& up, const Vec3& point);
/// Degrees that turn +Y to `up`.
[[nodiscard]] Vec3 upright_degrees(const Vec3& up);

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

/// A velocity that throws the player straight up from `place`, by three times its height.
[[nodiscard]] Vec3 launch_from(const Level& level, const Vec3& place);

}  // namespace surefoot::editor
