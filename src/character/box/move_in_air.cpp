#include <algorithm>
#include <cmath>

#include "character/box/box_body.hpp"
#include "character/common/slide_through_air.hpp"

namespace surefoot {
namespace {

struct BoxAirRules {
  static std::optional<BoxSupport> step_up(BoxMover& mover, const BoxContact& riser, const Vec3& travel) {
    const BoxTolerances& tolerances = mover.tolerances;
    const Vec3 level = horizontal(travel);
    const double closing = -dot(level, riser.normal);
    // A face that leans is a slope, and is glided along or slid down.
    const bool is_upright = std::abs(riser.normal.y) <= tolerance::lift_off;
    if (!is_upright || closing <= tolerances.least_move || riser.started_in_overlap) return std::nullopt;
    const MoverCheckpoint start = mover.checkpoint();
    const auto below = mover.sweep({0, -tolerances.step_height, 0}, SolidSet::all, Purpose::step);
    if (!below || !is_walkable(tolerances, *below)) return std::nullopt;
    mover.advance(Purpose::step, unit_y * (tolerances.step_height * (1 - std::max(below->rest, 0.0))));
    // Only just over the edge. The rest of the move is made from there.
    const Vec3 forward = mover.onto_step(riser, {});
    if (!mover.advance(Purpose::step, forward, length(forward) / length(level)).hit) {
      auto top = snap_to_ground(mover, mover.position().y - start.position.y, std::nullopt);
      if (top && mover.position().y > start.position.y) return top;
    }
    mover.rewind(start);
    return std::nullopt;
  }

  /// A bevel or a stone is only brushed.
  static bool meets_hillside(BoxMover& mover, const BoxContact& contact, const Vec3& travel) {
    const double size = mover.tolerances.size;
    if (!is_walkable(mover.tolerances, contact)) return false;
    const Vec3 ahead = mover.frame.to_local(mover.world_point(contact)) +
                       along_surface(normalized(horizontal(travel)), contact.normal) * (2 * size);
    return mover.geometry.depth_below(ahead + unit_y * (size / 4), size / 2) < infinity;
  }

  static std::optional<BoxSupport> land_on(BoxMover& mover, const BoxContact& contact) {
    return rest_on(mover, contact);
  }

  /// `rest_on` has tried that already.
  static bool land_in_wedge(const auto&... /*arguments*/) { return false; }

  static Vec3 slope_still_touched(BoxMover& mover) {
    const auto below = mover.sweep({0, -2 * mover.tolerances.touch_gap, 0}, SolidSet::all, Purpose::ground);
    return below && !is_walkable(mover.tolerances, *below) ? below->normal : Vec3{};
  }
};

}  // namespace

void move_in_air(BoxMover& mover, BoxMotion& motion) {
  if (mover.has_probes) return move_in_air_with_probes(mover, motion);
  slide_through_air<BoxAirRules>(mover, motion, mover.tolerances.size, max_box_hits);
}

}  // namespace surefoot
