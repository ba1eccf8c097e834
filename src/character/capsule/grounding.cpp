#include "character/capsule/grounding.hpp"

#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"
#include "character/capsule/step_up.hpp"

namespace surefoot {
namespace {

/// Deep enough to find any ground that is a step down. What is found is then judged by its contact point.
double search_depth(const CapsuleTolerances& tolerances) { return tolerances.step_height + tolerances.radius; }

/// A wide capsule can pass from an edge to the floor without touching the stair between. This looks for that stair.
bool has_stair_between(CapsuleMover& mover, const ContactPoint& edge, const CapsuleSupport& lower) {
  const CapsuleTolerances& tolerances = mover.tolerances;
  const double drop = edge.point.y - lower.base.y;
  const double leeway = tolerances.step_height - drop / 2;
  // The body itself comes down by no more than a step.
  const double hang = tolerances.radius * (1 - edge.normal.y);
  if (!edge.on_edge || leeway < 0 || drop - hang > tolerances.step_height) return false;
  const Vec3 middle = edge.point + normalized(horizontal(edge.normal)) * tolerances.touch_gap - unit_y * (drop / 2);
  return mover.geometry.find_face(mover.capsule(), {middle, unit_y, leeway, tolerances.slope_cosine}) != no_facet;
}

/// Over a crest the new ground is far below the old plane, but its own plane passes above the old footing.
bool is_step_down(CapsuleMover& mover, const CapsuleSupport& from, const CapsuleSupport& to) {
  const CapsuleTolerances& tolerances = mover.tolerances;
  return std::min(-from.height_of(to.base), to.height_of(from.base)) <= tolerances.step_height + tolerances.skin ||
         has_stair_between(mover, from.contact, to);
}

bool is_near(const CapsuleMover& mover, const MoverCheckpoint& checkpoint) {
  return length_squared(mover.position() - checkpoint.position) <= square(mover.tolerances.touch_gap);
}

/// A capsule that stands still ignores a tiny drop, so that rounding never makes it jitter or creep.
void settle(CapsuleMover& mover, const GroundHit& ground, bool has_moved) {
  if (has_moved || std::abs(ground.drop) > mover.tolerances.radius * tolerance::idle_slack) mover.settle(ground);
}

/// A perch on an edge stays good while the footing that it was reached from is still beside it. Looking for that
/// footing afresh could miss a narrow one, and the body would fall and climb back by turns.
std::optional<CapsuleSupport> keep_perch(CapsuleMover& mover, const ContactPoint& contact, const CapsuleSupport& from) {
  const CapsuleTolerances& tolerances = mover.tolerances;
  if (!from.perched || !from.is_on_edge_of(contact, tolerances)) return std::nullopt;
  CapsuleSupport perch = from.perched_on(contact);
  perch.base += contact.point - from.contact.point;
  perch.base.y -= from.height_of(perch.base);
  // The footing may be the very edge of a tread, so its face is sought a little further in.
  const Vec3 inward = normalized(horizontal(contact.point - perch.base)) * (tolerances.skin / 2);
  const FaceSearch search{perch.base + inward, unit_y, tolerances.skin, tolerances.slope_cosine};
  return mover.geometry.find_face(mover.capsule(), search) != no_facet ? std::optional(perch) : std::nullopt;
}

std::optional<CapsuleSupport> support_by_steep_ground(CapsuleMover& mover, GroundHit ground, const CapsuleSupport& from,
                                                      bool has_moved) {
  const CapsuleTolerances& tolerances = mover.tolerances;
  if (const auto perch = keep_perch(mover, ground.contact, from)) {
    settle(mover, ground, has_moved);
    return perch;
  }
  const MoverCheckpoint above = mover.checkpoint();
  const auto slip = [&] {
    // Rising to the skin of a steep surface would ratchet a slow body up it.
    mover.settle({ground.contact, std::max(ground.drop, 0.0)});
    return slide_down(mover, ground.contact, search_depth(tolerances) - ground.drop, &from);
  };
  const auto lower = slip();
  if (!lower || !is_step_down(mover, from, *lower)) return std::nullopt;
  // A capsule that walks off an edge rolls round it at its own speed. Dropping the last part at once would be a jerk.
  const bool rounds_edge = has_moved && from.is_on_edge_of(ground.contact, tolerances) && !lower->wedged &&
                           lower->base.y < ground.contact.point.y - tolerances.skin;
  if (!from.perched && is_near(mover, above) && !rounds_edge) {
    if (!has_moved && length(mover.position() - above.position) <= tolerances.radius * tolerance::idle_slack)
      mover.rewind(above);
    return lower;
  }
  mover.rewind(above);
  settle(mover, ground, has_moved);
  // A contact that is no higher than the last is on the way down from it to the lower footing.
  const bool is_no_higher = ground.contact.point.y <= from.contact.point.y + tolerances.skin / 4;
  // On a round stone the footing's plane slopes away though the ground does not, so the plain height counts too.
  const Vec3& point = ground.contact.point;
  const bool is_low = std::min(lower->height_of(point), point.y - lower->base.y) <= tolerances.step_height ||
                      has_stair_between(mover, ground.contact, *lower);
  const bool is_known_step = is_low && (is_no_higher || from.is_on_edge_of(ground.contact, tolerances));
  if (is_known_step || can_step_up(mover, ground.contact, *lower)) return lower->perched_on(ground.contact);
  mover.rewind(above);
  // A capsule that is crossing the side of a stone stays perched on it, but may not rise any further.
  if (from.perched && is_low) {
    mover.settle({ground.contact, std::max(ground.drop, 0.0)});
    return lower->perched_on(ground.contact);
  }
  return slip();
}

}  // namespace

bool confirm_same_plane(CapsuleMover& mover, CapsuleSupport& support) {
  const CapsuleTolerances& tolerances = mover.tolerances;
  ContactPoint& contact = support.contact;
  if (contact.on_edge || support.wedged || support.perched || contact.normal.y < tolerances.slope_cosine) return false;
  const Vec3 point = mover.capsule().base - contact.normal * (tolerances.radius + tolerances.skin);
  const FacetId id = mover.geometry.find_face(
      mover.capsule(), {point, contact.normal, tolerances.least_move, 1 - tolerance::unit_length});
  if (id == no_facet) return false;
  contact.gap = tolerances.skin;
  contact.id = id;
  contact.point = support.base = point;
  contact.face_normal = support.surface_normal = contact.normal;
  mover.note(Purpose::ground, contact, Decision::stood);
  return true;
}

std::optional<CapsuleSupport> find_ground_again(CapsuleMover& mover, const CapsuleSupport& from, const Vec3& stride) {
  if (CapsuleSupport same = from; confirm_same_plane(mover, same)) return same;
  return sweep_for_ground(mover, from, stride);
}

std::optional<CapsuleSupport> sweep_for_ground(CapsuleMover& mover, const CapsuleSupport& from, const Vec3& stride) {
  const bool has_moved = stride != Vec3{};
  const CapsuleTolerances& tolerances = mover.tolerances;
  const MoverCheckpoint start = mover.checkpoint();
  const auto ground = mover.sweep_down(search_depth(tolerances));
  if (!ground) return std::nullopt;
  std::optional<CapsuleSupport> found;
  if (is_footing(tolerances, ground->contact, &from)) {
    settle(mover, *ground, has_moved);
    found = footing_on(mover, ground->contact);
    if (!is_step_down(mover, from, *found)) found.reset();
  } else {
    found = support_by_steep_ground(mover, *ground, from, has_moved);
    // Sliding down takes no time, so it must not add horizontal distance. A longer way down is a fall.
    const Vec3 whole = horizontal(stride + mover.position() - start.position);
    if (length(whole) > length(horizontal(stride)) + tolerances.touch_gap) found.reset();
  }
  const bool is_steep = !found && !is_walkable(tolerances, ground->contact);
  mover.trace.decide(ground->note, found ? Decision::stood : is_steep ? Decision::too_steep : Decision::too_far);
  if (!found) mover.rewind(start);
  return found;
}

std::optional<CapsuleSupport> land_on(CapsuleMover& mover, const ContactPoint& contact) {
  const CapsuleTolerances& tolerances = mover.tolerances;
  if (is_walkable(tolerances, contact)) return footing_on(mover, contact);
  const MoverCheckpoint start = mover.checkpoint();
  // A face is slid down, unless it is one side of a wedge; a blocked move stops up to `touch_gap` short of the others.
  // An edge may be that of a stair, on which the body stays where it lands.
  const auto lower =
      slide_down(mover, contact, contact.on_edge ? search_depth(tolerances) : 4 * tolerances.touch_gap, nullptr);
  const Vec3 slipped = mover.position() - start.position;
  if (lower && length(horizontal(slipped)) <= tolerances.touch_gap && -slipped.y <= 5 * tolerances.touch_gap)
    return lower;
  mover.rewind(start);
  if (lower && contact.on_edge && can_step_up(mover, contact, *lower)) return lower->perched_on(contact);
  return std::nullopt;
}

std::optional<CapsuleSupport> snap_to_ground(CapsuleMover& mover) {
  const MoverCheckpoint start = mover.checkpoint();
  const auto ground = mover.sweep_down(mover.tolerances.touch_gap);
  if (!ground) return std::nullopt;
  mover.settle(*ground);
  const auto found = land_on(mover, ground->contact);
  mover.trace.decide(ground->note, found ? Decision::stood : Decision::too_steep);
  if (!found) mover.rewind(start);
  return found;
}

}  // namespace surefoot
