#include <algorithm>
#include <cmath>

#include "character/box/box_body.hpp"
#include "character/common/collide_and_slide.hpp"
#include "character/common/plane_solver.hpp"

namespace surefoot {
namespace {

/// One short move along the ground: collide and slide, with a step up wherever one is possible.
class BoxStride {
 public:
  BoxStride(BoxMover& mover, BoxMotion& motion, const Vec3& move, double duration, const BoxFooting& footing)
      : mover_(mover),
        motion_(motion),
        tolerances_(mover.tolerances),
        move_(move),
        duration_(duration),
        footing_(footing) {}

  /// Returns what the box last stood on.
  BoxFooting run() {
    const auto clip = [this] {
      const Vec3 level = walls_.slide_on_ground(move_, footing_.normal);
      return mover_.has_probes ? tilted_into(level, footing_.normal) : along_surface(level, footing_.normal);
    };
    const auto respond = [this](const BoxAdvance& advance, const Vec3& move, double& left) {
      update_base();
      handle_hit(*advance.hit, move / duration_, left);
      return true;
    };
    collide_and_slide(mover_, Purpose::walk, duration_, max_box_hits, clip, respond);
    update_base();
    if (!mover_.has_probes) motion_.velocity = walls_.follow_on_ground(motion_.velocity, footing_.normal);
    return footing_;
  }

 private:
  void update_base() {
    if (!is_perched_) footing_.base = mover_.position().y;
  }

  void handle_hit(const BoxContact& obstacle, const Vec3& travel, double& left) {
    const bool is_slope = tolerances_.is_walkable(obstacle.normal);
    if (!is_slope && step_up(obstacle, left)) return mover_.decide(obstacle, Decision::climbed);
    mover_.report_contact(obstacle, travel);
    mover_.decide(obstacle, is_slope ? Decision::climbed : Decision::slid);
    if (is_slope) {
      footing_.normal = obstacle.normal;
    } else {
      walls_.add(obstacle.normal, mover_.has_probes ? 0 : retreat_speed(mover_, motion_, obstacle));
    }
  }

  bool step_up(const BoxContact& riser, double& left) {
    if (riser.normal.y < -0.5 || riser.started_in_overlap) return false;
    const double highest = footing_.base + tolerances_.step_height - mover_.position().y;
    // It first rises no more than it must, so that a doorstep under a low lintel can be passed.
    if (const auto* face = std::get_if<Triangle>(&riser.shape)) {
      const double top = std::max({face->a.y, face->b.y, face->c.y}) - mover_.position().y;
      if (top > 0 && top < highest && step_up_by(top, riser, left)) return true;
    }
    return highest > 0 && !blocks_above(riser, highest, left) && step_up_by(highest, riser, left);
  }

  /// Whether the same face is in the way after the highest step, as most walls are. That saves trying one.
  [[nodiscard]] bool blocks_above(const BoxContact& riser, double highest, double left) const {
    if (mover_.has_probes || std::abs(riser.normal.y) > tolerance::lift_off) return false;
    const Vec3 move = walls_.slide_on_ground(move_, unit_y) * left;
    const auto hit =
        sweep_box(mover_.body().moved(unit_y * (highest + tolerances_.lip)), riser.shape, move, tolerances_);
    return hit && length(move) * hit->rest <= tolerances_.skin;
  }

  /// Up, forward and down. The step replaces the blocked move instead of following it, so it adds no distance.
  bool step_up_by(double rise, const BoxContact& riser, double& left) {
    const MoverCheckpoint start = mover_.checkpoint();
    mover_.advance(Purpose::step, {0, rise, 0});
    if (const auto share = step_forward(riser, left)) {
      const double risen = mover_.position().y - start.position.y;
      const Vec3 ahead = mover_.position();
      const auto top = snap_to_ground(mover_, risen + 4 * tolerances_.skin, footing_);
      // A box that slides back to the foot of a steep face has not stepped onto anything.
      const bool slid_back = !mover_.has_probes && mover_.position().y <= start.position.y + tolerances_.lip &&
                             dot(horizontal(mover_.position() - ahead), riser.normal) > tolerances_.slack;
      if (top && !slid_back) {
        left *= 1 - *share;
        footing_ = *top;
        is_perched_ = footing_.base < mover_.position().y;
        return true;
      }
    }
    mover_.rewind(start);
    return false;
  }

  /// Returns how much of the remaining move it made. A wall beside the step may deflect it first.
  std::optional<double> step_forward(const BoxContact& riser, double left) {
    PlaneSolver walls = walls_;
    for (int turn = 0; turn < 3; ++turn) {
      const Vec3 move = walls.slide_on_ground(move_, unit_y) * left;
      if (-dot(move, riser.normal) < tolerances_.slack) break;
      const BoxAdvance advance = mover_.advance(Purpose::step, move, duration_ * left);
      if (!advance.hit || length(move) * advance.share > tolerances_.skin) return advance.share;
      walls.add(advance.hit->normal);
    }
    return std::nullopt;
  }

  BoxMover& mover_;
  BoxMotion& motion_;
  const BoxTolerances& tolerances_;
  Vec3 move_;
  double duration_;
  BoxFooting footing_;
  bool is_perched_ = footing_.base < mover_.position().y - tolerances_.lip;
  PlaneSolver walls_;
};

/// Whether a box that has just come off a rising slope is too fast for gravity to hold it down, and has no ground
/// ahead.
bool launches_off_ramp(BoxMover& mover, const Vec3& travel, const Vec3& slope, const std::optional<BoxSupport>& found) {
  const BoxTolerances& tolerances = mover.tolerances;
  if (rise_in_plane(travel, slope) <= tolerance::lift_off * length(travel)) return false;
  if (found && dot(found->normal, slope) >= 1 - tolerance::slope_slack) return false;
  if (length_squared(travel / mover.dt) <= mover.settings.gravity * tolerances.size) return false;
  if (!found) return true;
  // A flat that is much narrower than the body is a part of the lip, and no crest.
  const Vec3 beyond =
      mover.frame.to_local(mover.world_point(found->contact)) + normalized(travel) * (tolerances.size / 2);
  const double reach = tolerances.step_height + tolerances.size / 2;
  return mover.geometry.depth_below(beyond + unit_y * mover.height() / 2, mover.height() / 2 + reach) == infinity &&
         !mover.sweep(normalized(travel) * (tolerances.size / 2), SolidSet::all, Purpose::ground);
}

/// Only the top of a ramp launches the box upward, or one that lost its footing on a steep face would hop.
void leave_ground(const BoxMover& mover, BoxMotion& motion, const Vec3& slope, bool is_launched) {
  for (Vec3* vector : {&motion.travel, &motion.velocity}) {
    *vector = along_surface(*vector, slope);
    if (!is_launched) vector->y = std::min(vector->y, 0.0);
  }
  motion.support.reset();
  motion.changed_at = mover.position();
}

/// For a body without probes. `slope` is what it last stood on, and `old_velocity` what it began the stride with.
void end_stride(BoxMover& mover, BoxMotion& motion, const StrideStart& from, const Vec3& slope,
                const Vec3& old_velocity) {
  if (mover.position() == from.checkpoint.position) {
    // It was taken back to the foot of a steep face, which no sweep met as a wall.
    if (motion.velocity == old_velocity && length(from.move) > mover.tolerances.skin) motion.velocity = {};
    if (!motion.support) leave_ground(mover, motion, slope, false);
    return;
  }
  const bool is_launched = launches_off_ramp(mover, motion.travel, slope, motion.support);
  if (is_launched || !motion.support) leave_ground(mover, motion, slope, is_launched);
}

}  // namespace

// A move that is longer than the box is made in equal strides, and the ground is found again after each. Their number
// is a power of two, so that they add up exactly.
void move_on_ground(BoxMover& mover, BoxMotion& motion) {
  constexpr int max_strides = 1024;
  if (!motion.support || motion.landed) return;
  int strides = 1;
  const Vec3 travel = motion.travel * mover.time_left();
  while (strides < max_strides && length(travel) > mover.tolerances.size * strides) strides *= 2;
  const Vec3 stride = travel / strides;
  const double start = mover.time();
  const double duration = mover.time_left() / strides;
  BoxFooting footing = *motion.support;
  motion.support.reset();
  for (int done = 1; done <= strides && mover.has_budget(); ++done) {
    const MoverCheckpoint before = mover.checkpoint();
    const Vec3 velocity = motion.velocity;
    const bool has_turned = motion.may_be_off_slope && done == 1;
    const StrideStart from{before, footing.base - (has_turned ? motion.turn_rise : 0), stride};
    if (stride != Vec3{}) footing = BoxStride(mover, motion, stride, duration, footing).run();
    const double distance = length(stride) + (has_turned ? mover.tolerances.outer_radius : 0);
    motion.support = find_ground_after_stride(mover, footing, from, distance);
    if (done > 1) mover.join_legs();
    mover.wait_until(done == strides ? 1 : start + duration * done);
    if (mover.has_probes) {
      motion.travel = stride * (strides - done);
    } else {
      end_stride(mover, motion, from, footing.normal, velocity);
    }
    if (!motion.support || mover.position() == before.position) break;
    footing = *motion.support;
  }
}

}  // namespace surefoot
