#include <algorithm>
#include <cmath>
#include <utility>

#include "base/tolerances.hpp"
#include "character/climb.hpp"
#include "character/grounding.hpp"
#include "character/motion.hpp"

namespace surefoot {
namespace {

// Lengths of a stride in radii. The ground is found again after each one.

/// Short enough to meet every tread of a staircase. Strides grow from it while the ground stays in one plane.
constexpr double usual_stride = 0.5;
/// A stride that loses the ground is tried again at half the length, down to this.
constexpr double shortest_stride = 0.125;

class Walker {
 public:
  Walker(Body& body, Motion& motion, Support& support, double gravity)
      : body_(body), limits_(body.limits), motion_(motion), gravity_(gravity), support_(support) {}

  void run() {
    recall_wall();
    const Vec3 travel = motion_.travel;
    const auto leader = keep_pace();
    while (on_ground_ && body_.time_left() > 0 && obstacles_ < most_obstacles && body_.has_budget() && stride()) {
    }
    if (on_ground_ && !settled_ && !keep_to_plane(body_, support_)) {
      const Vec3 moved = body_.position() - settled_at_;
      const auto found = seek_ground(body_, support_, moved);
      // What has just stopped a fall holds the body, even if a second look picks the steep side of the same edge.
      if (found || moved != Vec3{} || !motion_.changed_at) take(found);
    }

    if (leader) press_on(*leader, travel);
    motion_.velocity = walls_.follow_on_ground(motion_.velocity, stride_plane());
    if (!on_ground_) leave_ground();
  }

 private:
  /// A body that presses on a wall meets it again in every tick. Confirming the wall is quicker than running into it.
  void recall_wall() {
    const Vec3 normal = std::exchange(motion_.wall_normal, {});
    if (!(dot(normal, motion_.travel) < 0) || support_.surface_normal.y < tolerance::gentle_bend) return;
    const double distance = dot(body_.position() - motion_.wall_point, normal);
    if (distance > limits_.radius + limits_.touch_gap) return;
    Vec3 point = body_.upright().base - normal * distance;
    point.y += std::max(limits_.step_height + limits_.skin - support_.height_of(point), 0.0);
    const FaceSearch search{point, normal, limits_.least_move, 1 - tolerance::unit_length};
    if (const FacetId id = body_.surroundings.find_face(body_.upright(), search); id != no_facet) {
      const ContactPoint wall{distance - limits_.radius, point, normal, normal, id};
      body_.note(Purpose::walk, wall, Decision::slid);
      press_on(wall, motion_.travel);
    }
  }

  /// Slows the tick's travel to what a solid that the body is following has left free, and returns that solid. A sweep
  /// lets a body into half of its skin, so one that ran into the solid afresh would lurch every few ticks.
  std::optional<ContactPoint> keep_pace() {
    const Vec3 normal = std::exchange(motion_.followed_normal, {});
    if (!(dot(normal, motion_.travel) < 0)) return std::nullopt;
    const auto tilted = [this](const Vec3& level) { return level + unit_y * rise_in_plane(level, stride_plane()); };
    const Vec3 wanted = tilted(horizontal(along_surface(motion_.travel, support_.surface_normal)));
    // It looks a little further than it means to go, so that a leader which gets ahead for a tick is not lost.
    const Vec3 trial = wanted - tilted(normalized(horizontal(normal))) * (limits_.radius / 2);
    const auto is_leader = [&](const std::optional<ContactPoint>& touch) {
      return touch && dot(touch->normal, normal) >= tolerance::gentle_bend && retreat_speed(body_, motion_, *touch) > 0;
    };
    const Body::Mark start = body_.mark();
    Advance advance = body_.advance(Purpose::walk, trial);
    body_.rewind(start);
    if (advance.blocker && !is_leader(advance.blocker)) {
      // That may be a stair, with the leader just beyond it.
      body_.advance(Purpose::step, unit_y * limits_.step_height);
      advance = body_.advance(Purpose::walk, trial);
      body_.rewind(start);
    }
    const auto& [share, leader, note] = advance;
    if (!is_leader(leader)) return std::nullopt;
    body_.leader = body_.part_of(*leader).object;
    motion_.followed_normal = leader->normal;
    const double closing = -dot(wanted, leader->normal);
    const double room = -dot(trial, leader->normal) * share;
    if (!(closing > room)) return std::nullopt;
    const Vec3 away = normalized(horizontal(leader->normal));
    motion_.travel -= away * (dot(motion_.travel, away) * (1 - room / closing));
    return leader;
  }

  void press_on(const ContactPoint& wall, const Vec3& travel) {
    body_.report_contact(wall, travel);
    const double retreat = retreat_speed(body_, motion_, wall);
    walls_.add(wall.normal, retreat);
    if (retreat > 0) {
      motion_.followed_normal = wall.normal;
      body_.leader = body_.part_of(wall).object;
    }
    if (wall.on_edge || std::abs(wall.normal.y) > tolerance::parallel) return;
    motion_.wall_point = wall.point;
    motion_.wall_normal = wall.normal;
  }

  /// The plane in which the next stride is made.
  [[nodiscard]] Vec3 stride_plane() const {
    if (support_.perched) return unit_y;
    // Past an edge the stride stays in the surface, and the body drops after it. Where something is in the way, such as
    // a low ceiling, it keeps as close to the edge as it can.
    const ContactPoint& touch = support_.touch;
    const bool is_edge_behind = touch.on_edge && rise_in_plane(motion_.travel, touch.normal) <
                                                     rise_in_plane(motion_.travel, support_.surface_normal);
    return is_edge_behind && walls_.empty() ? support_.surface_normal : touch.normal;
  }

  /// Returns false if the walls leave no way to go.
  bool stride() {
    const Vec3 plane = stride_plane();
    Vec3 travel = horizontal(along_surface(walls_.slide_on_ground(motion_.travel, plane), support_.surface_normal));
    const double speed = length(travel);
    if (speed * body_.time_left() < limits_.least_move) return false;
    travel.y = rise_in_plane(travel, plane);

    const double duration = std::min(body_.time_left(), stride_ * limits_.radius / speed);
    const Body::Mark start = body_.mark();
    const Advance advance = body_.advance(Purpose::walk, travel * duration, duration);
    const Vec3 stop = body_.position();
    const double covered = speed * duration * advance.share / limits_.radius;

    if (advance.blocker && is_footing(limits_, *advance.blocker, &support_)) {
      body_.notebook.decide(advance.note, Decision::climbed);
      step_onto(*advance.blocker, travel, covered);
    } else if (body_.position() != start.position && !follow_ground(start, covered)) {
      return true;
    } else if (advance.blocker) {
      // Going down stairs under a sloping ceiling, the drop opens the way again.
      const bool is_left_behind = dot(body_.position() - stop, advance.blocker->normal) > limits_.skin / 2;
      if (!is_left_behind) meet(*advance.blocker, travel, advance.note);
    } else if (body_.time_left() > 0) {
      walls_.clear();  // They may have ended. Any that has not will be met again.
    }
    // A body that is wedged can creep by a hair in each stride, and would spend its whole budget on that.
    const double made = length(horizontal(body_.position() - start.position));
    const bool is_held = body_.position() == start.position || (advance.blocker && made < limits_.skin / 16);
    obstacles_ = is_held ? obstacles_ + 1 : 0;
    return true;
  }

  /// Finds the ground after a stride of `covered` radii. Returns false if the stride was taken back or left the ground.
  bool follow_ground(const Body::Mark& start, double covered) {
    if (keep_to_plane(body_, support_)) {
      stride_ = covered > stride_ / 2 ? 2 * stride_ : usual_stride;
      note_settled();
      return true;
    }
    const Body::Mark end = body_.mark();
    const auto found = seek_ground(body_, support_, end.position - start.position);
    const bool is_even = found && std::abs(body_.position().y - end.position.y) <= limits_.skin;
    const bool was_long = stride_ > usual_stride && covered > usual_stride;
    if ((was_long && !is_even) || (!found && stride_ > shortest_stride && covered > shortest_stride)) {
      body_.rewind(start);
      stride_ = was_long ? usual_stride : std::max(std::min(stride_, covered) / 2, shortest_stride);
      return false;
    }
    is_thrown_up_ = found && flies_off_ramp(*found);
    if (is_thrown_up_ || (found && !is_even && body_.position().y < end.position.y && flies_off(*found))) {
      body_.rewind(end);
      on_ground_ = false;
      return false;
    }
    stride_ = is_even && covered > stride_ / 2 ? 2 * stride_ : usual_stride;
    take(found);
    return on_ground_;
  }

  /// Gravity cannot bend a fast body's path round an edge. Unless there is ground ahead to step to, it leaves there.
  bool flies_off(const Support& edge) {
    const Vec3 travel = walls_.slide_on_ground(motion_.travel, unit_y);
    if (edge.perched || !is_sharp(edge.touch)) return false;
    const double outward_speed = dot(travel, normalized(horizontal(edge.touch.normal))) / body_.dt;
    if (outward_speed <= 0 || square(outward_speed) <= gravity_ * limits_.radius) return false;
    if (const auto below = ground_below(body_); below && below->normal.y >= limits_.slope_cosine) return false;
    return !has_ground_beyond(edge, normalized(horizontal(edge.touch.normal)), limits_.touch_gap);
  }

  /// The same at the top of a slope. It is judged as soon as the touch leaves the face, since rolling over the edge
  /// would level the body's path.
  bool flies_off_ramp(const Support& edge) {
    const Vec3& slope = support_.surface_normal;
    const bool has_left_face = edge.touch.on_edge || dot(edge.touch.normal, slope) < tolerance::gentle_bend;
    if (!has_left_face || edge.perched || support_.perched || support_.wedged) return false;
    const Vec3 travel = along_surface(walls_.slide_on_ground(motion_.travel, slope), slope);
    if (travel.y <= tolerance::lift_off * length(travel)) return false;
    // The touch's normal has turned away from the slope's by a little, towards the edge.
    const Vec3 outward = normalized(edge.touch.normal - slope * dot(edge.touch.normal, slope));
    const double outward_speed = dot(travel, outward) / body_.dt;
    if (outward_speed <= 0 || square(outward_speed) <= gravity_ * limits_.radius) return false;
    // Most edges are bends in ground that goes on, which is quicker to confirm than to sweep for.
    const FaceSearch beyond{edge.touch.point + outward * (limits_.skin / 4), slope, limits_.skin,
                            tolerance::gentle_bend};
    if (body_.surroundings.find_face(body_.upright(), beyond) != no_facet) return false;
    // A flat or a chamfer that is much narrower than the body is a part of the lip, and no crest.
    return !has_ground_beyond(edge, normalized(horizontal(outward)), limits_.radius / 2);
  }

  /// Whether a walk on over an edge, in a level direction, meets something or comes to ground more than `width` past
  /// it. It goes in short strides, since on stairs one long one would end several steps above the ground.
  bool has_ground_beyond(const Support& edge, const Vec3& way, double width) {
    constexpr int most_strides = 8;
    const Vec3 stride = way * (2 * limits_.radius / most_strides);
    const Body::Mark start = body_.mark();
    std::optional<Support> support = edge;
    const auto is_on_the_edge = [&] {
      return support && !support->perched && dot(support->touch.point - edge.touch.point, way) <= width;
    };
    for (int made = 0; made < most_strides && is_on_the_edge(); ++made) {
      const Vec3 move = stride + unit_y * std::max(rise_in_plane(stride, support->touch.normal), 0.0);
      if (body_.advance(Purpose::ground, move).blocker) break;
      support = regain_ground(body_, *support, move);
    }
    body_.rewind(start);
    return support.has_value();
  }

  void step_onto(const ContactPoint& footing, const Vec3& travel, double covered) {
    body_.report_contact(footing, travel);
    support_ = footing_on(body_, footing);
    body_.likely_axis = footing.normal;
    settled_ = false;
    // A body that keeps grazing the ground is too close to follow its curve. Regaining the skin gives it room.
    grazes_ = covered * limits_.radius < limits_.skin ? grazes_ + 1 : 0;
    if (grazes_ > 2) take(regain_ground(body_, support_, normalized(travel) * limits_.skin));
  }

  /// Whether a step up has just failed for a wall that is drawing back. That is then the leader.
  bool has_caught_up() {
    const auto wall = std::exchange(body_.wall_above_step, std::nullopt);
    if (!wall || body_.leader != ObjectId{} || retreat_speed(body_, motion_, *wall) == 0) return false;
    body_.leader = body_.part_of(*wall).object;
    motion_.followed_normal = wall->normal;
    return true;
  }

  void meet(const ContactPoint& obstacle, const Vec3& travel, std::size_t note) {
    auto above = climb_step(body_, obstacle, horizontal(travel), support_);
    if (!above && has_caught_up()) above = climb_step(body_, obstacle, horizontal(travel), support_);
    body_.notebook.decide(note, above ? Decision::climbed : Decision::slid);
    if (above) {
      take(above);
      walls_.clear();
      return;
    }
    press_on(obstacle, travel);
    // Two steep faces whose crease rises gently are a path.
    const auto wedge = obstacle.normal.y > 0 ? wedge_of(limits_, walls_, obstacle) : std::nullopt;
    if (wedge && !is_sharp(obstacle) && dot(wedge->surface_normal, travel) < 0) {
      support_ = *wedge;
      settled_ = false;
    }
  }

  void note_settled() {
    settled_ = true;
    grazes_ = 0;
    settled_at_ = body_.position();
  }

  void take(const std::optional<Support>& found) {
    on_ground_ = found.has_value();
    note_settled();
    if (found) support_ = *found;
  }

  /// Only the top of a ramp throws the body upward. One that has lost its footing against a steep face would hop.
  void leave_ground() {
    motion_.travel = walls_.slide_on_ground(motion_.travel, stride_plane());
    for (Vec3* vector : {&motion_.travel, &motion_.velocity}) {
      *vector = along_surface(*vector, support_.surface_normal);
      if (!is_thrown_up_) vector->y = std::min(vector->y, 0.0);
    }
    motion_.support.reset();
    motion_.changed_at = body_.position();
  }

  Body& body_;
  const Limits& limits_;
  Motion& motion_;
  double gravity_;
  /// The motion's own, until `leave_ground`.
  Support& support_;
  Planes walls_;
  double stride_ = usual_stride;
  int obstacles_ = 0;
  int grazes_ = 0;
  bool on_ground_ = true;
  bool is_thrown_up_ = false;
  /// Whether the body has been put down on its support since it last moved.
  bool settled_ = motion_.settled;
  Vec3 settled_at_ = body_.position();
};

}  // namespace

void walk(Body& body, Motion& motion, double gravity) {
  if (motion.support) Walker(body, motion, *motion.support, gravity).run();
}

}  // namespace surefoot
