#include "base/tolerances.hpp"
#include "character/capsule/capsule_body.hpp"
#include "character/capsule/grounding.hpp"
#include "character/capsule/step_up.hpp"
#include "character/common/slide_through_air.hpp"

namespace surefoot {
namespace {

struct CapsuleAirRules {
  static std::optional<CapsuleSupport> step_up(CapsuleMover& mover, const ContactPoint& contact, const Vec3& travel) {
    const CapsuleTolerances& tolerances = mover.tolerances;
    if (!(dot(horizontal(travel), contact.normal) < 0) || contact.normal.y < -tolerance::parallel) return std::nullopt;
    // A face that leans is a slope, and is glided along or slid down.
    const bool is_upright = contact.normal.y < tolerance::parallel;
    if (is_walkable(tolerances, contact) ? travel.y <= 0 || !is_sharp(contact) : !contact.on_edge && !is_upright)
      return std::nullopt;
    const MoverCheckpoint start = mover.checkpoint();
    const auto lower = slide_down(mover, contact, tolerances.step_height + tolerances.radius, nullptr);
    mover.rewind(start);
    return lower ? surefoot::step_up(mover, contact, horizontal(travel), *lower) : std::nullopt;
  }

  /// A bevel or a stone is only brushed.
  static bool meets_hillside(CapsuleMover& mover, const ContactPoint& contact, const Vec3& travel) {
    const CapsuleTolerances& tolerances = mover.tolerances;
    if (is_sharp(contact) || contact.normal.y < tolerances.slope_cosine) return false;
    const Vec3 ahead = along_surface(normalized(horizontal(travel)), contact.normal) * (2 * tolerances.radius);
    const FaceSearch search{contact.point + ahead, contact.normal, tolerances.radius / 4, tolerance::gentle_bend};
    return mover.geometry.find_face(mover.capsule(), search) != no_facet;
  }

  static std::optional<CapsuleSupport> land_on(CapsuleMover& mover, const ContactPoint& contact) {
    return surefoot::land_on(mover, contact);
  }

  static bool land_in_wedge(CapsuleMover& mover, CapsuleMotion& motion, PlaneSolver& planes,
                            const ContactPoint& contact, const Vec3& travel) {
    if (!wedge_of(mover.tolerances, planes, contact)) return false;
    // The planes were hit a skin away. Nearly vertical ones hold the capsule only well below that.
    const auto support = slide_down(mover, contact, mover.tolerances.radius, nullptr);
    if (support) {
      motion.travel = planes.slide_in_air(travel);
      land(mover, motion, *support, false);
    }
    planes.clear();
    return support.has_value();
  }

  /// A sliding body sinks so little in one tick that a sweep does not meet the slope in every one.
  static Vec3 slope_still_touched(CapsuleMover& mover) {
    const auto ground = mover.sweep_down(2 * mover.tolerances.touch_gap);
    return ground && !is_walkable(mover.tolerances, ground->contact) ? ground->contact.normal : Vec3{};
  }
};

}  // namespace

void move_in_air(CapsuleMover& mover, CapsuleMotion& motion) {
  slide_through_air<CapsuleAirRules>(mover, motion, mover.tolerances.radius, max_capsule_hits);
}

}  // namespace surefoot
