#include "character/facing.hpp"

#include "base/linear.hpp"

namespace surefoot {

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
