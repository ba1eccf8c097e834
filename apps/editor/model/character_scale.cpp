#include "editor/model/character_scale.hpp"

#include <cmath>

#include "base/linear.hpp"

namespace surefoot::editor {

Vec3 up_or_y(const std::optional<LevelUp>& up, const Vec3& point) {
  const Vec3 direction = up ? up_at(*up, point) : unit_y;
  return direction != Vec3{} ? direction : unit_y;
}

Vec3 upright_degrees(const Vec3& up) {
  return {atan2_degrees(length(horizontal(up)), up.y), atan2_degrees(up.x, up.z), 0};
}

CharacterScale::CharacterScale(const Level& level) : scale_(player_height(level) / CharacterSettings{}.height) {}

Vec3 launch_from(const Level& level, const Vec3& place) {
  const CharacterSettings body = settings_of(player_character(level));
  const double speed =
      round_to_digits(body.gravity > 0 ? std::sqrt(6 * body.gravity * body.height) : body.run_speed, 3);
  return round_to_unit(up_or_y(level.up, place) * speed, body.height / 1000);
}

}  // namespace surefoot::editor
