#include <algorithm>
#include <optional>

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "character/crowd/crowd_data.hpp"
#include "character/crowd/paths.hpp"
#include "character/locomotion/momentum.hpp"

// The platform pass has given each member a place to rest. The moves are accepted in order, each only if it keeps clear
// of the moves before it and the resting places after it. A member can always rest, so no accepted move is ever undone.

namespace surefoot {
namespace {

CapsulePath resting_path(const CrowdMember& member) { return {member.resting_body(), member.rest.state.position}; }

CapsulePath own_path(const CrowdMember& member) {
  if (member.rests) return resting_path(member);
  const MemberOutcome& move = member.move;
  return {body_of(member.settings, move.state), move.state.position, member.platform.own_legs};
}

Bounds move_bounds(const CrowdMember& member) {
  return merged(around(member.resting_body()), bounds_of(own_path(member)));
}

/// Slows a member that would run into another: it loses the part of its input and velocity that points at the other, or
/// half of each if neither does. A jump or a fall is left alone.
void slow_down(const Vec3& normal, CharacterState& state, Input& input) {
  const Vec3 up = normalized(state.up);
  const auto across = [&](const Vec3& v) { return v - up * dot(v, up); };
  const Vec3 away = normalized(across(normal));
  const Vec3 velocity = across(state.velocity - state.ground_velocity);
  input.move = across(input.move);
  if (length_squared(input.move) > 1) input.move = normalized(input.move);
  const auto closes = [&](const Vec3& v) { return dot(v, away) < -tolerance::lift_off * length(v); };
  const bool slides = closes(velocity) || closes(input.move);
  const auto excess = [&](const Vec3& v) { return slides ? away * std::min(dot(v, away), 0.0) : v / 2; };
  input.move -= excess(input.move);
  Vec3 lost = excess(velocity);
  // What is removed lies along the ground. A body on a slope that kept all of its upward speed would take off.
  const Vec3& surface = state.ground.surface_normal;
  if (dot(surface, up) > 0) lost -= up * (dot(lost, surface) / dot(surface, up));
  state.velocity -= lost;
  // Keeps `detect_launch` from taking the change for a launch.
  state.memory.last_velocity -= lost;
  lose_momentum(velocity, velocity - across(lost), state.memory.momentum);
}

/// The normal of what the member's own move runs into.
std::optional<Vec3> collision_normal(const CrowdData& crowd, std::size_t index) {
  const CrowdMember& member = crowd.members[index];
  if (member.move.state.stuck) return std::nullopt;
  const CapsulePath path = own_path(member);
  std::optional<Vec3> normal;
  const auto collides = [&](std::size_t near) {
    const CrowdMember& other = crowd.members[near];
    // The step itself has kept clear of a member that rests where its proxy began the tick.
    if (near > index && !other.displaced) return false;
    const auto collision = first_collision(path, near < index ? own_path(other) : resting_path(other));
    if (collision) normal = collision;
    return collision.has_value();
  };
  return crowd.first_neighbour(index, move_bounds(member), collides) ? normal : std::nullopt;
}

void accept_move(CrowdData& crowd, const World& world, double dt, std::size_t index) {
  constexpr int max_tries = 4;
  CrowdMember& member = crowd.members[index];
  std::optional<Vec3> normal = member.rests ? std::nullopt : collision_normal(crowd, index);
  if (!normal) return;
  CharacterState state = crowd.states[index];
  Input input = crowd.inputs[index];
  for (int tries = 0; normal && tries < max_tries; ++tries) {
    slow_down(*normal, state, input);
    propose_move(world, member, state, input, dt, crowd.scratch);
    member.move.status = StepStatus::cut_short;
    normal = collision_normal(crowd, index);
  }
  member.rests = normal.has_value();
  if (member.rests && !member.displaced) member.rest.state = crowd.states[index];
  crowd.update_bounds(index, move_bounds(member));
}

}  // namespace

void resolve_moves(CrowdData& crowd, const World& world, double dt) {
  const std::size_t count = crowd.members.size();
  for (std::size_t index = 0; index < count; ++index) crowd.update_bounds(index, move_bounds(crowd.members[index]));
  for (std::size_t index = 0; index < count; ++index) accept_move(crowd, world, dt, index);
}

}  // namespace surefoot
