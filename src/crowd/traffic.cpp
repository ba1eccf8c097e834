#include <algorithm>
#include <cstdint>
#include <optional>

#include "crowd/capsule.hpp"
#include "crowd/crowd_data.hpp"
#include "crowd/paths.hpp"
#include "math/linear.hpp"
#include "math/tolerances.hpp"

// A step has two parts, the ride and the body's own move, and so has this. First the rides are made to agree, which
// gives each member a place to rest. Then the moves are accepted in order, each only if it keeps clear of the moves
// before it and the resting places after it. A member can always rest, so no move ever has to be taken back.

namespace surefoot {
namespace {

bool block_one_another(const Member& a, const Member& b) {
  return a.present && b.present && (a.settings.filter.layers & b.options.layers) != 0 &&
         (b.settings.filter.layers & a.options.layers) != 0;
}

Vec3 ride_of(const Member& member) { return center_of(member.resting_body()) - center_of(member.start); }

/// Whether the body went with its capsule, which the others have kept clear of.
bool is_on_course(const Member& member) {
  return member.restraint == Restraint::none && length(ride_of(member) - member.carry) <= member.settings.radius / 4;
}

bool rides_clash(const Member& a, const Member& b) {
  if (!a.displaced && !b.displaced) return false;
  // The rides of a turning platform are arcs, whose chords would clash where the arcs do not.
  const bool clash = are_too_close(a.resting_body(), b.resting_body()) ||
                     (!(is_on_course(a) && is_on_course(b)) && first_clash(a.start, ride_of(a) - ride_of(b), b.start));
  // Two that the game has put in one place have to move to get apart.
  return clash && !are_too_close(a.start, b.start);
}

Path resting_path(const Member& member) { return {member.resting_body(), member.rest.state.position}; }

Path own_path(const Member& member) {
  if (member.rests) return resting_path(member);
  const Outcome& move = member.move;
  return {body_of(member.settings, move.state), move.state.position, std::span(move.legs).subspan(move.ridden),
          move.ridden > 0 ? move.legs[move.ridden - 1].end : 0};
}

Bounds reach_of(const Member& member) {
  return merged(merged(around(member.start), around(member.resting_body())), bounds_of(own_path(member)));
}

/// Takes from a wish and a velocity what closes on a clash, or else half of them. A jump or a fall is left alone.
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
}

class Traffic {
 public:
  Traffic(CrowdData& crowd, World& world, double dt) : crowd_(crowd), members_(crowd.members), world_(world), dt_(dt) {}

  void resolve() {
    for (std::size_t index = 0; index < members_.size(); ++index) {
      members_[index].rests = members_[index].move.status == StepStatus::bad_argument;
      note_reach(index);
    }
    while (restrain_riders()) {
    }
    for (std::size_t index = 0; index < members_.size(); ++index) accept_move(index);
  }

 private:
  void note_reach(std::size_t index) {
    const Member& member = members_[index];
    if (!member.present) return;
    crowd_.reaches.update(static_cast<std::uint32_t>(index), FloatBounds::enclosing(reach_of(member)));
  }

  /// The lowest-numbered neighbour that passes a test, so that the shape of the tree has no say.
  template <class Test>
  [[nodiscard]] std::optional<std::size_t> first_neighbour(std::size_t index, const Test& test) const {
    const Member& member = members_[index];
    std::optional<std::size_t> first;
    const NearTest near(reach_of(member), splat(1), member.settings.radius * tolerance::touch_gap);
    for_each_leaf(crowd_.reaches.tree(), near, [&](std::size_t other) {
      if (other == index || (first && *first < other)) return;
      if (block_one_another(member, members_[other]) && test(other)) first = other;
    });
    return first;
  }

  /// Returns whether any was restrained. Restraints only ever tighten, and two frozen members cannot clash.
  bool restrain_riders() {
    bool found = false;
    for (std::size_t index = 0; index < members_.size(); ++index) {
      if (!members_[index].displaced) continue;
      const auto other =
          first_neighbour(index, [&](std::size_t near) { return rides_clash(members_[index], members_[near]); });
      if (other) restrain(std::min(index, *other), std::max(index, *other));
      found = found || other;
    }
    return found;
  }

  void restrain(std::size_t first, std::size_t second) {
    if (members_[first].restraint != Restraint::none && members_[second].restraint != Restraint::none) {
      const std::size_t index = members_[second].displaced ? second : first;
      members_[index].restraint = Restraint::frozen;
      members_[index].rests = true;
      freeze(members_[index], crowd_.states[index]);
      return;
    }
    for (const std::size_t index : {first, second}) pose_capsule(world_, members_[index], {});
    for (const std::size_t index : {first, second}) {
      Member& member = members_[index];
      if (member.restraint == Restraint::frozen) continue;
      member.restraint = Restraint::anchored;
      propose(world_, member, crowd_.states[index], crowd_.inputs[index], dt_, crowd_.scratch);
      note_reach(index);
    }
  }

  /// The normal of what the member's own move runs into. It is zero for a move that was too long to record.
  [[nodiscard]] std::optional<Vec3> objection_to(std::size_t index) const {
    const Member& member = members_[index];
    if (!member.move.whole) return Vec3{};
    if (member.move.state.stuck) return std::nullopt;
    const Path path = own_path(member);
    std::optional<Vec3> normal;
    const auto clashes = [&](std::size_t near) {
      const Member& other = members_[near];
      // The step itself has kept clear of one that rests in its capsule.
      if (near > index && !other.displaced && other.carry == Vec3{}) return false;
      const auto clash = first_clash(path, near < index ? own_path(other) : resting_path(other));
      if (clash) normal = clash;
      return clash.has_value();
    };
    return first_neighbour(index, clashes) ? normal : std::nullopt;
  }

  void accept_move(std::size_t index) {
    constexpr int most_tries = 4;
    Member& member = members_[index];
    std::optional<Vec3> objection = member.rests ? std::nullopt : objection_to(index);
    if (!objection) return;
    CharacterState state = crowd_.states[index];
    Input input = crowd_.inputs[index];
    const std::size_t ridden = member.move.ridden;
    for (int tries = 0; objection && tries < most_tries; ++tries) {
      give_way(*objection, state, input);
      propose_move(world_, member, state, input, dt_, crowd_.scratch);
      member.move.status = StepStatus::cut_short;
      // Capsules that were anchored since the first try may have changed the ride, which is settled.
      if (member.move.whole && member.move.ridden < ridden) break;
      objection = objection_to(index);
    }
    member.rests = objection.has_value();
    note_reach(index);
  }

  CrowdData& crowd_;
  std::vector<Member>& members_;
  World& world_;
  double dt_;
};

}  // namespace

void resolve_traffic(CrowdData& crowd, World& world, double dt) { Traffic(crowd, world, dt).resolve(); }

}  // namespace surefoot
