#include <algorithm>

#include "character/box/motion.hpp"
#include "character/common/plane_solver.hpp"

namespace surefoot::probes {
namespace {

/// A longer move is made in equal strides, after each of which the ground is found again. Their number is a power of
/// two, so that they add up exactly.
constexpr int max_strides = 1024;

class BoxStride {
 public:
  BoxStride(BoxMover& mover, const Vec3& move, double duration, const BoxFooting& footing)
      : mover_(mover), tolerances_(mover.tolerances), move_(move), duration_(duration), footing_(footing) {}

  /// Returns what the body last stood on.
  BoxFooting run() {
    for (int hits = 0; hits < max_hits && left_ > 0; ++hits) {
      const Vec3 move = tilted(walls_.slide_on_ground(move_, footing_.normal), footing_.normal);
      const BoxAdvance advance = mover_.advance(move * left_, duration_ * left_, SolidSet::level, Purpose::walk);
      if (!footing_is_a_perch_) footing_.base = mover_.position().y;
      if (!advance.hit) break;
      left_ *= 1 - advance.share;
      handle_hit(*advance.hit, move / duration_);
    }
    return footing_;
  }

 private:
  void handle_hit(const BoxContact& obstacle, const Vec3& travel) {
    const bool is_slope = tolerances_.is_walkable(obstacle.normal());
    if (!is_slope && step_up(obstacle)) return mover_.decide(obstacle, Decision::climbed);
    mover_.report_contact(obstacle, travel);
    mover_.decide(obstacle, is_slope ? Decision::climbed : Decision::slid);
    if (is_slope) {
      footing_.normal = obstacle.normal();
    } else {
      walls_.add(obstacle.normal());
    }
  }

  bool step_up(const BoxContact& riser) {
    if (riser.normal().y < -0.5 || riser.started_in_overlap) return false;
    const double highest = footing_.base + tolerances_.step_height - mover_.position().y;
    // Rising no more than it must, the body passes a doorstep under a low lintel.
    if (const auto* face = std::get_if<Triangle>(&riser.shape)) {
      const double top = std::max({face->a.y, face->b.y, face->c.y}) - mover_.position().y;
      if (top > 0 && top < highest && step_up_by(top, riser)) return true;
    }
    return highest > 0 && step_up_by(highest, riser);
  }

  /// The step replaces the blocked move instead of following it, so it adds no distance.
  bool step_up_by(double rise, const BoxContact& riser) {
    const BoxMover::Checkpoint start = mover_.checkpoint();
    mover_.advance({0, rise, 0}, 0, SolidSet::level, Purpose::step);
    if (const auto share = go_over(riser)) {
      const double risen = mover_.position().y - start.position.y;
      if (const auto top = snap_to_ground(mover_, risen + 4 * tolerances_.skin, footing_)) {
        left_ *= 1 - *share;
        footing_ = *top;
        footing_is_a_perch_ = footing_.base < mover_.position().y;
        return true;
      }
    }
    mover_.rewind(start);
    return false;
  }

  /// Returns the share of what was left that it made. A wall beside the step may turn it first.
  std::optional<double> go_over(const BoxContact& riser) {
    PlaneSolver walls = walls_;
    for (int turn = 0; turn < 3; ++turn) {
      const Vec3 move = walls.slide_on_ground(move_, unit_y) * left_;
      if (-dot(move, riser.normal()) < tolerances_.slack) break;
      const BoxAdvance advance = mover_.advance(move, duration_ * left_, SolidSet::level, Purpose::step);
      if (!advance.hit || length(move) * advance.share > tolerances_.skin) return advance.share;
      walls.add(advance.hit->normal());
    }
    return std::nullopt;
  }

  BoxMover& mover_;
  const BoxTolerances& tolerances_;
  Vec3 move_;
  double duration_;
  BoxFooting footing_;
  bool footing_is_a_perch_ = footing_.base < mover_.position().y - tolerances_.lip;
  PlaneSolver walls_;
  double left_ = 1;
};

}  // namespace

std::optional<BoxSupport> move_on_ground(BoxMover& mover, Vec3& move, BoxFooting footing,
                                         std::optional<double> turn_rise) {
  int strides = 1;
  while (strides < max_strides && length(move) > mover.tolerances.size * strides) strides *= 2;
  const Vec3 stride = move / strides;
  const double start = mover.time();
  const double duration = mover.time_left() / strides;
  std::optional<BoxSupport> support;
  for (int done = 1; done <= strides && mover.has_budget(); ++done) {
    const BoxMover::Checkpoint before = mover.checkpoint();
    const bool has_turned = turn_rise && done == 1;
    const StrideStart from{before, footing.base - (has_turned ? *turn_rise : 0), stride};
    if (stride != Vec3{}) footing = BoxStride(mover, stride, duration, footing).run();
    support = find_ground_after_stride(mover, footing, from,
                                       length(stride) + (has_turned ? mover.tolerances.outer_radius : 0));
    if (done > 1) mover.join_legs();
    mover.wait_until(done == strides ? 1 : start + duration * done);
    move = stride * (strides - done);
    if (!support || mover.position() == before.position) break;
    footing = *support;
  }
  return support;
}

}  // namespace surefoot::probes
