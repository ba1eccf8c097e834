#include <algorithm>

#include "character/box/box_body.hpp"
#include "character/common/collide_and_slide.hpp"
#include "character/common/plane_solver.hpp"

namespace surefoot {
namespace {

/// One short move along the ground: collide and slide, with a step up wherever one is possible.
class BoxStride {
 public:
  BoxStride(BoxMover& mover, const Vec3& move, double duration, const BoxFooting& footing)
      : mover_(mover), tolerances_(mover.tolerances), move_(move), duration_(duration), footing_(footing) {}

  /// Returns what the box last stood on.
  BoxFooting run() {
    const auto clip = [this] { return tilted_into(walls_.slide_on_ground(move_, footing_.normal), footing_.normal); };
    const auto respond = [this](const BoxAdvance& advance, const Vec3& move, double& left) {
      update_base();
      handle_hit(*advance.hit, move / duration_, left);
      return true;
    };
    collide_and_slide(mover_, Purpose::walk, duration_, max_box_hits, clip, respond);
    update_base();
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
      walls_.add(obstacle.normal);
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
    return highest > 0 && step_up_by(highest, riser, left);
  }

  /// Up, forward and down. The step replaces the blocked move instead of following it, so it adds no distance.
  bool step_up_by(double rise, const BoxContact& riser, double& left) {
    const MoverCheckpoint start = mover_.checkpoint();
    mover_.advance(Purpose::step, {0, rise, 0});
    if (const auto share = step_forward(riser, left)) {
      const double risen = mover_.position().y - start.position.y;
      if (const auto top = snap_to_ground(mover_, risen + 4 * tolerances_.skin, footing_)) {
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
  const BoxTolerances& tolerances_;
  Vec3 move_;
  double duration_;
  BoxFooting footing_;
  bool is_perched_ = footing_.base < mover_.position().y - tolerances_.lip;
  PlaneSolver walls_;
};

}  // namespace

// A move that is longer than the box is made in equal strides, and the ground is found again after each. Their number
// is a power of two, so that they add up exactly.
void move_on_ground(BoxMover& mover, BoxMotion& motion) {
  constexpr int max_strides = 1024;
  if (!motion.support || motion.landed) return;
  int strides = 1;
  while (strides < max_strides && length(motion.travel) > mover.tolerances.size * strides) strides *= 2;
  const Vec3 stride = motion.travel / strides;
  const double start = mover.time();
  const double duration = mover.time_left() / strides;
  BoxFooting footing = *motion.support;
  motion.support.reset();
  for (int done = 1; done <= strides && mover.has_budget(); ++done) {
    const MoverCheckpoint before = mover.checkpoint();
    const bool has_turned = motion.may_be_off_slope && done == 1;
    const StrideStart from{before, footing.base - (has_turned ? motion.turn_rise : 0), stride};
    if (stride != Vec3{}) footing = BoxStride(mover, stride, duration, footing).run();
    const double distance = length(stride) + (has_turned ? mover.tolerances.outer_radius : 0);
    motion.support = find_ground_after_stride(mover, footing, from, distance);
    if (done > 1) mover.join_legs();
    mover.wait_until(done == strides ? 1 : start + duration * done);
    motion.travel = stride * (strides - done);
    if (!motion.support || mover.position() == before.position) break;
    footing = *motion.support;
  }
}

}  // namespace surefoot
