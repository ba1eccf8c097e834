#include <algorithm>
#include <numbers>
#include <optional>
#include <utility>

#include "base/linear.hpp"
#include "character/crowd/crowd_data.hpp"
#include "character/crowd/paths.hpp"
#include "character/crowd/proxy.hpp"
#include "collision/capsule_query.hpp"
#include "surefoot/allocator.hpp"

// Each member has run its platform pass as if it were alone. Where two would end too close or pass through one another,
// they are shoved apart, pair by pair as in position-based dynamics. Those that were shoved then run the pass again
// with the shove added, which is when walls hold them back. Only members for whom that finds no room get a
// `MotionLimit`.

namespace surefoot {
namespace {

constexpr int max_rounds = 32;
/// For one member in one tick.
constexpr int max_shoves = 512;
/// The cosine within which a shove counts as straight against the way that a member is forced.
constexpr double head_on = 0.25;

/// These two include the pending shove.
Capsule end_of(const CrowdMember& member) { return shifted(member.resting_body(), member.shove.pending); }
Vec3 total_displacement(const CrowdMember& member) { return platform_displacement(member) + member.shove.pending; }

Bounds swept_bounds(const CrowdMember& member) {
  const Capsule end = end_of(member);
  return merged(around(end), around(shifted(end, -total_displacement(member))));
}

/// The gap between two bodies along a normal that points from `b` towards `a`.
double gap_along(const Vec3& normal, const Capsule& a, const Capsule& b) {
  return std::min(dot(a.a - b.a, normal), dot(a.b - b.a, normal)) - std::max(dot(b.b - b.a, normal), 0.0) - a.radius -
         b.radius;
}

class PlatformResolver {
 public:
  PlatformResolver(CrowdData& crowd, const World& world, double dt)
      : crowd_(crowd), members_(crowd.members), world_(world), dt_(dt) {}

  void resolve() {
    for (std::size_t index = 0; index < members_.size(); ++index) update_member(index);
    bool is_settled = false;
    for (int round = 0; round < max_rounds && !is_settled; ++round) {
      while (shove_apart()) {
      }
      is_settled = !redo_shoved_members();
    }
    if (is_settled && !has_unsolved_pair_) return;
    while (limit_overlapping_members()) {
    }
  }

 private:
  void update_member(std::size_t index) {
    CrowdMember& member = members_[index];
    member.shove.pending = {};
    member.shove.is_unchecked = member.displaced || member.shove.count > 0;
    const Vec3 deflection = platform_displacement(member) - member.carry - member.platform.nudge;
    if (!member.platform.saved.contacts.empty() &&
        length(deflection) > member.settings.radius * tolerance::sweep_accuracy) {
      member.shove.forced = normalized(deflection);
    }
    crowd_.update_bounds(index, swept_bounds(member));
  }

  /// Two members on one turning platform move along arcs, whose chords could collide where the arcs do not.
  [[nodiscard]] bool share_platform(std::size_t first, std::size_t second) const {
    const auto is_carried = [this](std::size_t index) {
      const CrowdMember& member = members_[index];
      return length(total_displacement(member) - member.carry) <= member.settings.radius / 4;
    };
    return crowd_.states[first].grounded && crowd_.states[first].ground.object == crowd_.states[second].ground.object &&
           is_carried(first) && is_carried(second);
  }

  /// The normal towards the first member, if two come too close on their way or end within `margin` of being so.
  [[nodiscard]] std::optional<Vec3> collision(std::size_t first, std::size_t second, double margin) const {
    const CrowdMember& a = members_[first];
    const CrowdMember& b = members_[second];
    if (!a.displaced && !b.displaced && a.shove.pending == Vec3{} && b.shove.pending == Vec3{}) return std::nullopt;
    const Vec3 closing = total_displacement(a) - total_displacement(b);
    const double radius = std::min(a.settings.radius, b.settings.radius);
    const bool is_short = length_squared(closing) <= square(radius * tolerance::skin);
    std::optional<Vec3> normal;
    if (!is_short && !share_platform(first, second)) normal = first_collision(a.start, closing, b.start);
    Capsule wide = end_of(a);
    wide.radius += radius * margin;
    if (!normal) normal = first_collision(wide, {}, end_of(b));
    // Two that the game has put in one place have to move to get apart.
    return normal && !are_too_close(a.start, b.start) ? normal : std::nullopt;
  }

  /// One pass over the members that may collide. Returns whether it shoved any.
  bool shove_apart() {
    bool shoved = false;
    for (std::size_t index = 0; index < members_.size(); ++index) {
      CrowdMember& member = members_[index];
      while (std::exchange(member.shove.is_unchecked, false)) {
        std::optional<Vec3> normal;
        const auto other = crowd_.first_neighbour(index, swept_bounds(member), [&](std::size_t near) {
          const auto found = collision(index, near, tolerance::overlap_gap / 2);
          if (found) normal = found;
          return found.has_value();
        });
        if (!other) break;
        member.shove.is_unchecked = shove(index, *other, *normal);
        has_unsolved_pair_ = has_unsolved_pair_ || !member.shove.is_unchecked;
        shoved = shoved || member.shove.is_unchecked;
        // A member that is squeezed between two others lets them make room first.
        if (member.shove.count % 4 == 0) break;
      }
    }
    return shoved;
  }

  /// The way that a member goes when it is shoved in a direction: along its ground, unless it is lifted off that.
  [[nodiscard]] Vec3 shove_direction(std::size_t index, const Vec3& direction) const {
    const CharacterState& state = crowd_.states[index];
    if (members_[index].motion_limit != MotionLimit::none || state.stuck) return {};
    const double lift = dot(direction, state.ground.surface_normal);
    return lift > 1 / std::numbers::sqrt2 ? direction : direction - state.ground.surface_normal * lift;
  }

  /// Returns false if neither member can give way.
  bool shove(std::size_t first, std::size_t second, const Vec3& normal) {
    CrowdMember& a = members_[first];
    CrowdMember& b = members_[second];
    if (std::max(a.shove.count, b.shove.count) >= max_shoves) return false;
    Vec3 a_moves = shove_direction(first, normal);
    Vec3 b_moves = shove_direction(second, -normal);
    // One that has a wall behind it passes all of the shove on, so a queue is settled in one pass and not by halves.
    const bool a_resists = dot(a.shove.forced, normalized(a_moves)) < -head_on || a_moves == Vec3{};
    const bool b_resists = dot(b.shove.forced, normalized(b_moves)) < -head_on || b_moves == Vec3{};
    if (a_resists && !b_resists) {
      a_moves = {};
      b.shove.forced = normalized(b_moves);
    } else if (b_resists && !a_resists) {
      b_moves = {};
      a.shove.forced = normalized(a_moves);
    }
    const double effect = dot(a_moves - b_moves, normal);
    if (effect < tolerance::least_give) return false;
    const double skin = std::min(a.settings.radius, b.settings.radius) * tolerance::skin;
    const double wanted = skin + std::max(a.settings.radius, b.settings.radius) * tolerance::overlap_gap;
    const double distance = std::max(wanted - gap_along(normal, end_of(a), end_of(b)), skin / 2) / effect;
    for (const auto& [index, moves] : {std::pair(first, a_moves), std::pair(second, b_moves)}) {
      CrowdMember& member = members_[index];
      member.shove.pending += moves * distance;
      member.shove.is_unchecked = true;
      ++member.shove.count;
      crowd_.update_bounds(index, swept_bounds(member));
    }
    return true;
  }

  /// Returns whether any member had been shoved.
  bool redo_shoved_members() {
    bool any = false;
    for (std::size_t index = 0; index < members_.size(); ++index) {
      CrowdMember& member = members_[index];
      if (member.shove.pending == Vec3{}) continue;
      // If a solid deflected the last pass, the nudge is worked out anew from where that ended. Otherwise the solid
      // would absorb the shove.
      PlatformRecord& platform = member.platform;
      platform.nudge = platform.saved.contacts.empty() ? platform.nudge + member.shove.pending
                                                       : total_displacement(member) - member.carry;
      redo_platform_motion(index);
      any = true;
    }
    return any;
  }

  void redo_platform_motion(std::size_t index) {
    propose_platform_motion(world_, members_[index], crowd_.states[index], crowd_.inputs[index], dt_, crowd_.scratch);
    update_member(index);
  }

  /// Returns whether any was limited. This ends, since limits only tighten and two frozen members cannot collide.
  bool limit_overlapping_members() {
    bool found = false;
    for (std::size_t index = 0; index < members_.size(); ++index) {
      if (!members_[index].displaced) continue;
      const auto other = crowd_.first_neighbour(index, swept_bounds(members_[index]), [&](std::size_t near) {
        return collision(index, near, 0).has_value();
      });
      if (!other) continue;
      const bool is_freer = members_[*other].displaced && members_[*other].motion_limit < members_[index].motion_limit;
      is_freer ? limit_motion(*other, index) : limit_motion(index, *other);
      found = true;
    }
    return found;
  }

  void limit_motion(std::size_t index, std::size_t against) {
    CrowdMember& member = members_[index];
    if (member.motion_limit == MotionLimit::none) {
      member.motion_limit = MotionLimit::pinned;
      member.platform.is_pinned = true;
      member.platform.nudge = {};
      redo_platform_motion(index);
    } else {
      freeze(world_, member, crowd_.states[index]);
      update_member(index);
    }
    const Separation nearest = separation(member.start, members_[against].start);
    const Contact contact{{members_[against].object()}, nearest.point, nearest.normal};
    name_other_side(contact, member.platform.saved);
    name_other_side(contact, member.rest);
  }

  /// The platform pass ran with the proxies hidden, so a crush does not yet name the member on its other side.
  static void name_other_side(const Contact& other, StepLists& lists) {
    const auto crush = std::ranges::find(lists.events, EventType::crushed, &Event::type);
    if (crush == lists.events.end()) return;
    crush->other = other.object;
    lists.contacts.insert(lists.contacts.begin(), other);
  }

  CrowdData& crowd_;
  HookedVector<CrowdMember>& members_;
  const World& world_;
  double dt_;
  bool has_unsolved_pair_ = false;
};

}  // namespace

void resolve_platforms(CrowdData& crowd, const World& world, double dt) {
  PlatformResolver(crowd, world, dt).resolve();
}

}  // namespace surefoot
