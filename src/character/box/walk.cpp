#include <algorithm>

#include "character/box/travel.hpp"
#include "character/planes.hpp"

namespace surefoot::probes {
namespace {

/// A longer move is made in equal strides, after each of which the ground is found again. Their number is a power of
/// two, so that they add up exactly.
constexpr int most_strides = 1024;

class Stride {
 public:
  Stride(Body& body, const Vec3& move, double duration, const Footing& footing)
      : body_(body), measures_(body.measures), move_(move), duration_(duration), footing_(footing) {}

  /// Returns what the body last stood on.
  Footing run() {
    for (int obstacles = 0; obstacles < most_obstacles && left_ > 0; ++obstacles) {
      const Vec3 move = tilted(walls_.slide_on_ground(move_, footing_.normal), footing_.normal);
      const Advance advance = body_.advance(move * left_, duration_ * left_, Solids::level, Purpose::walk);
      if (!footing_is_a_perch_) footing_.base = body_.position().y;
      if (!advance.blocker) break;
      left_ *= 1 - advance.share;
      meet(*advance.blocker, move / duration_);
    }
    return footing_;
  }

 private:
  void meet(const Blocker& obstacle, const Vec3& travel) {
    const bool is_slope = measures_.is_walkable(obstacle.normal());
    if (!is_slope && climb(obstacle)) return body_.decide(obstacle, Decision::climbed);
    body_.report_contact(obstacle, travel);
    body_.decide(obstacle, is_slope ? Decision::climbed : Decision::slid);
    if (is_slope) {
      footing_.normal = obstacle.normal();
    } else {
      walls_.add(obstacle.normal());
    }
  }

  bool climb(const Blocker& riser) {
    if (riser.normal().y < -0.5 || riser.started_in_overlap) return false;
    const double highest = footing_.base + measures_.step_height - body_.position().y;
    // Rising no more than it must, the body passes a doorstep under a low lintel.
    if (const auto* face = std::get_if<Triangle>(&riser.shape)) {
      const double top = std::max({face->a.y, face->b.y, face->c.y}) - body_.position().y;
      if (top > 0 && top < highest && climb_by(top, riser)) return true;
    }
    return highest > 0 && climb_by(highest, riser);
  }

  /// The step replaces the blocked move instead of following it, so it adds no distance.
  bool climb_by(double rise, const Blocker& riser) {
    const Body::Mark start = body_.mark();
    body_.advance({0, rise, 0}, 0, Solids::level, Purpose::step);
    if (const auto share = go_over(riser)) {
      const double risen = body_.position().y - start.position.y;
      if (const auto top = touch_down(body_, risen + 4 * measures_.skin, footing_)) {
        left_ *= 1 - *share;
        footing_ = *top;
        footing_is_a_perch_ = footing_.base < body_.position().y;
        return true;
      }
    }
    body_.rewind(start);
    return false;
  }

  /// Returns the share of what was left that it made. A wall beside the step may turn it first.
  std::optional<double> go_over(const Blocker& riser) {
    Planes walls = walls_;
    for (int turn = 0; turn < 3; ++turn) {
      const Vec3 move = walls.slide_on_ground(move_, unit_y) * left_;
      if (-dot(move, riser.normal()) < measures_.slack) break;
      const Advance advance = body_.advance(move, duration_ * left_, Solids::level, Purpose::step);
      if (!advance.blocker || length(move) * advance.share > measures_.skin) return advance.share;
      walls.add(advance.blocker->normal());
    }
    return std::nullopt;
  }

  Body& body_;
  const Measures& measures_;
  Vec3 move_;
  double duration_;
  Footing footing_;
  bool footing_is_a_perch_ = footing_.base < body_.position().y - measures_.lip;
  Planes walls_;
  double left_ = 1;
};

}  // namespace

std::optional<Support> walk(Body& body, Vec3& move, Footing footing, std::optional<double> turn_rise) {
  int strides = 1;
  while (strides < most_strides && length(move) > body.measures.size * strides) strides *= 2;
  const Vec3 stride = move / strides;
  const double start = body.time();
  const double duration = body.time_left() / strides;
  std::optional<Support> support;
  for (int done = 1; done <= strides && body.has_budget(); ++done) {
    const Body::Mark before = body.mark();
    const bool has_turned = turn_rise && done == 1;
    const StrideStart from{before, footing.base - (has_turned ? *turn_rise : 0), stride};
    if (stride != Vec3{}) footing = Stride(body, stride, duration, footing).run();
    support = keep_to_ground(body, footing, from, length(stride) + (has_turned ? body.measures.girth : 0));
    if (done > 1) body.join_legs();
    body.wait_until(done == strides ? 1 : start + duration * done);
    move = stride * (strides - done);
    if (!support || body.position() == before.position) break;
    footing = *support;
  }
  return support;
}

}  // namespace surefoot::probes
