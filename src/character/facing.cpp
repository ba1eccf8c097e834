#include "character/facing.hpp"

#include <cmath>

#include "base/linear.hpp"
#include "base/tolerances.hpp"

namespace surefoot {

Vec3 forward_for(double facing, const Vec3& up) {
  return upright_frame({}, up).vector_to_world({sin_degrees(facing), 0, cos_degrees(facing)});
}

Vec3 across(const Vec3& way, const Vec3& up) {
  const Vec3 flat = way - up * dot(way, up);
  return length_squared(flat) > tolerance::same_plane * length_squared(way) ? normalized(flat) : Vec3{};
}

Vec3 leveled(const Vec3& forward, const Vec3& up) {
  const bool is_unit = std::abs(length_squared(forward) - 1) <= tolerance::unit_length;
  if (is_unit && std::abs(dot(forward, up)) <= tolerance::parallel) return forward;
  const Vec3 flat = across(forward, up);
  return flat != Vec3{} ? flat : forward_for(0, up);
}

Vec3 next_forward(const CharacterState& state, const Input& input, double turn) {
  if (input.facing) return forward_for(*input.facing, state.up);
  if (const Vec3 moved = across(input.move, state.up); moved != Vec3{}) return moved;
  return leveled(turn == 0 ? state.forward : rotate(Rotation::about(state.up, turn), state.forward), state.up);
}

double facing_of(const CharacterState& state) {
  const Vec3 local = upright_frame({}, state.up).vector_to_local(state.forward);
  return atan2_degrees(local.x, local.z);
}

}  // namespace surefoot
