#include "character/capsule/support.hpp"

#include <algorithm>
#include <utility>

#include "base/tolerances.hpp"

namespace surefoot {
namespace {

const Vec3& flatter(const Vec3& a, const Vec3& b) { return b.y > a.y ? b : a; }

/// The least upward part of a walkable contact's normal.
double least_cosine(const CapsuleTolerances& tolerances, const ContactPoint& contact) {
  // A body with a low slope limit must still be able to stand on the edges of horizontal stairs.
  const bool is_on_tread = contact.face_normal.y >= tolerances.slope_cosine;
  return is_on_tread ? std::min(tolerances.slope_cosine, tread_edge_cosine) : tolerances.slope_cosine;
}

/// Whether a slide from one sharp edge has come to a lower one, which is only a little too steep to stand on.
bool is_next_stair(const CapsuleTolerances& tolerances, const ContactPoint& last, const ContactPoint& contact) {
  constexpr double a_little = 1.0 / 8;
  return is_sharp(last) && is_sharp(contact) && contact.point.y < last.point.y - tolerances.touch_gap &&
         contact.normal.y > least_cosine(tolerances, contact) - a_little;
}

}  // namespace

bool is_walkable(const CapsuleTolerances& tolerances, const ContactPoint& contact) {
  return contact.normal.y >= least_cosine(tolerances, contact);
}

bool is_underfoot(const CapsuleTolerances& tolerances, const CapsuleSupport& support) {
  const double least = tolerances.slope_cosine / 2;
  return support.surface_normal.y > least && (support.perched || support.contact.normal.y > least);
}

bool is_sharp(const ContactPoint& contact) {
  return contact.on_edge && dot(contact.normal, contact.face_normal) < tolerance::gentle_bend;
}

bool is_footing(const CapsuleTolerances& tolerances, const ContactPoint& contact, const CapsuleSupport* from) {
  if (!is_walkable(tolerances, contact)) {
    // The normal at an edge turns a little as the capsule regains its skin, which must not cost it that footing.
    return from != nullptr && !from->perched && from->is_on_edge_of(contact, tolerances) &&
           contact.normal.y >= least_cosine(tolerances, contact) - tolerance::skin;
  }
  // A round foot would roll over any low edge, even one that is higher than the step height.
  if (from == nullptr || !is_sharp(contact) || from->height_of(contact.point) <= tolerances.step_height) return true;
  // The edge that is already stood on is no obstacle, whichever way it runs.
  return !from->perched && dot(contact.point - from->contact.point, from->contact.normal) <= tolerances.skin / 4;
}

std::optional<SurfaceBelow> ground_below(CapsuleMover& mover) {
  const CapsuleTolerances& tolerances = mover.tolerances;
  // On a slope the round foot holds the position off the ground below it, and that is not a step.
  const double deepest =
      std::max(tolerances.step_height, tolerances.radius / tolerances.slope_cosine - tolerances.radius);
  SurfaceBelow below =
      mover.geometry.below(mover.capsule(), tolerances.radius + deepest + tolerances.skin / tolerances.slope_cosine);
  if (below.depth == infinity) return std::nullopt;
  below.depth -= tolerances.radius;
  return below;
}

CapsuleSupport footing_on(CapsuleMover& mover, const ContactPoint& contact) {
  if (!is_sharp(contact)) return {contact, contact.point, flatter(contact.normal, contact.face_normal)};
  // An edge has no slope of its own. The ground under the feet tells a stair from the crest of a ramp.
  const auto below = ground_below(mover);
  const bool level = !below || contact.normal.y < mover.tolerances.slope_cosine;
  return {contact, contact.point, level ? unit_y : flatter(contact.normal, below->normal)};
}

std::optional<CapsuleSupport> wedge_of(const CapsuleTolerances& tolerances, const PlaneSolver& planes,
                                       const ContactPoint& contact) {
  if (planes.normals().size() < 2) return std::nullopt;
  const Vec3 slip = planes.slide(-unit_y);
  if (length(slip) > tolerances.slope_sine) return std::nullopt;
  CapsuleSupport wedge{contact, contact.point, normalized(slip + unit_y), false, true};
  wedge.contact.normal = wedge.contact.face_normal = wedge.surface_normal;
  wedge.contact.on_edge = false;
  return wedge;
}

std::optional<CapsuleSupport> slide_down(CapsuleMover& mover, const ContactPoint& steep, double depth,
                                         const CapsuleSupport* from) {
  constexpr int max_legs = 32;
  const CapsuleTolerances& tolerances = mover.tolerances;
  const double bottom = mover.position().y - depth;
  PlaneSolver planes;
  planes.add(steep.normal);
  ContactPoint lowest = steep;
  // Short legs along a tangent, with straight drops between them, keep close to a round edge.
  const double usual_leg = tolerances.radius / 4;
  double longest_leg = usual_leg;
  ContactPoint last = steep;
  MoverCheckpoint at_last = mover.checkpoint();
  for (int leg = 0; leg < max_legs; ++leg) {
    const double depth_left = mover.position().y - bottom;
    if (depth_left < tolerances.least_move) break;
    const Vec3 direction = normalized(planes.slide(-unit_y));
    if (!(direction.y < 0)) break;
    const double distance = planes.empty() ? depth_left : std::min(depth_left / -direction.y, longest_leg);
    const CapsuleAdvance advance = mover.advance(Purpose::ground, direction * distance);
    if (!advance.hit || distance * advance.share > tolerances.touch_gap) planes.clear();
    if (!advance.hit) continue;
    const ContactPoint& contact = *advance.hit;
    if (is_footing(tolerances, contact, from)) return footing_on(mover, contact);
    if (is_next_stair(tolerances, last, contact) && std::exchange(longest_leg, usual_leg) == usual_leg) {
      // The leg may have passed over a narrow footing in the hollow between the two edges. Shorter ones try again.
      longest_leg = usual_leg / 4;
      mover.rewind(at_last);
      planes.clear();
      planes.add(last.normal);
      continue;
    }
    last = contact;
    at_last = mover.checkpoint();
    if (planes.empty() || contact.point.y < lowest.point.y) lowest = contact;
    planes.add(contact.normal);
    if (const auto wedge = wedge_of(tolerances, planes, lowest)) return wedge;
  }
  return std::nullopt;
}

}  // namespace surefoot
