#include <algorithm>
#include <optional>

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "character/crowd/crowd_data.hpp"
#include "character/crowd/paths.hpp"
#include "character/momentum.hpp"

// The rides have given each member a place to rest. The moves are accepted in order, each only if it keeps clear of the
// moves before it and the resting places after it. A member can always rest, so no move ever has to be taken back.

namespace surefoot {
namespace {

Path resting_path(const Member& member) { return {member.resting_body(), member.rest.state.position}; }

Path own_path(const Member& member) {
  if (member.rests) return resting_path(member);
  const Outcome& move = member.move;
  return {body_of(member.settings, move.state), move.state.position, member.ride.own_legs};
}

Bounds reach_of(const Member& member) { return merged(around(member.resting_body()), bounds_of(own_path(member))); }

/// Slows a member that would run into another: it loses the part of its input and velocity that points at the other, or
/// half of each if neither does. A jump or a fall is left alone.
void give_way(const Vec3& normal, CharacterState& state, Input& input) {
  const Vec3 up = normalized(state.up);
  const auto across = [&](const Vec3& v) { return v - up * dot(v, up); };
  const Vec3 away = normalized(across(normal));
  const Vec3 velocity = across(state.velocity - state.memory.carrier_velocity);
  input.move = across(input.move);
  if (length_squared(input.move) > 1) input.move = normalized(input.move);
  const auto closes = [&](const Vec3& v) { return dot(v, away) < -tolerance::lift_off * length(v); };
  const bool slides = closes(velocity) || closes(input.move);
  const auto excess = [&](const Vec3& v) { return slides ? away * std::min(dot(v, away), 0.0) : v / 2; };
  input.move -= excess(input.move);
  Vec3 lost = excess(velocity);
  // What is taken lies along the ground. Left with all of its climb, a body on a slope would take off.
  const Vec3& surface = state.ground.surface_normal;
  if (dot(surface, up) > 0) lost -= up * (dot(lost, surface) / dot(surface, up));
  state.velocity -= lost;
  // This is no launch, and must not be taken for one.
  state.memory.last_velocity -= lost;
  lose_momentum(velocity, velocity - across(lost), state.memory.momentum);
}

class Traffic {
 public:
  Traffic(CrowdData& crowd, const World& world, double dt)
      : crowd_(crowd), members_(crowd.members), world_(world), dt_(dt) {}

  void resolve() {
    for (std::size_t index = 0; index < members_.size(); ++index) note_reach(index);
    for (std::size_t index = 0; index < members_.size(); ++index) accept_move(index);
  }

 private:
  void note_reach(std::size_t index) { crowd_.note_reach(index, reach_of(members_[index])); }

  /// The normal of what the member's own move runs into.
  [[nodiscard]] std::optional<Vec3> objection_to(std::size_t index) const {
    const Member& member = members_[index];
    if (member.move.state.stuck) return std::nullopt;
    const Path path = own_path(member);
    std::optional<Vec3> normal;
    const auto clashes = [&](std::size_t near) {
      const Member& other = members_[near];
      // The step itself has kept clear of one that rests in its capsule.
      if (near > index && !other.displaced) return false;
      const auto clash = first_clash(path, near < index ? own_path(other) : resting_path(other));
      if (clash) normal = clash;
      return clash.has_value();
    };
    return crowd_.first_neighbour(index, reach_of(member), clashes) ? normal : std::nullopt;
  }

  void accept_move(std::size_t index) {
    constexpr int most_tries = 4;
    Member& member = members_[index];
    std::optional<Vec3> objection = member.rests ? std::nullopt : objection_to(index);
    if (!objection) return;
    CharacterState state = crowd_.states[index];
    Input input = crowd_.inputs[index];
    for (int tries = 0; objection && tries < most_tries; ++tries) {
      give_way(*objection, state, input);
      propose_move(world_, member, state, input, dt_, crowd_.scratch);
      member.move.status = StepStatus::cut_short;
      objection = objection_to(index);
    }
    member.rests = objection.has_value();
    note_reach(index);
  }

  CrowdData& crowd_;
  std::vector<Member>& members_;
  const World& world_;
  double dt_;
};

}  // namespace

void resolve_traffic(CrowdData& crowd, const World& world, double dt) { Traffic(crowd, world, dt).resolve(); }

}  // namespace surefoot
