#include <algorithm>
#include <cmath>
#include <utility>

#include "base/tolerances.hpp"
#include "character/capsule/capsule_body.hpp"
#include "character/capsule/grounding.hpp"
#include "character/capsule/step_up.hpp"

namespace surefoot {
namespace {

// A move along the ground is made in strides, and the ground is found again after each. These lengths are in radii.

/// Short enough to meet every tread of a staircase. Strides grow from it while the ground stays in one plane.
constexpr double usual_stride = 0.5;
/// A stride that loses the ground is tried again at half the length, down to this.
constexpr double shortest_stride = 0.125;

class CapsuleGroundMove {
 public:
  CapsuleGroundMove(CapsuleMover& mover, CapsuleMotion& motion, CapsuleSupport& support)
      : mover_(mover), tolerances_(mover.tolerances), motion_(motion), support_(support) {}

  void run() {
    confirm_last_wall();
    const Vec3 travel = motion_.travel;
    const auto leader = match_leader_speed();
    while (on_ground_ && mover_.time_left() > 0 && blocked_strides_ < max_capsule_hits && mover_.has_budget() &&
           stride()) {
    }
    if (on_ground_ && !settled_ && !confirm_same_plane(mover_, support_)) {
      const Vec3 moved = mover_.position() - settled_at_;
      const auto found = sweep_for_ground(mover_, support_, moved);
      // What has just stopped a fall holds the capsule, even if a second sweep picks the steep side of the same edge.
      if (found || moved != Vec3{} || !motion_.changed_at) set_support(found);
    }

    if (leader) slide_along(*leader, travel);
    motion_.velocity = walls_.follow_on_ground(motion_.velocity, stride_plane());
    if (!on_ground_) leave_ground();
  }

 private:
  /// A body that presses on a wall meets it again in every tick. Confirming the wall is quicker than running into it.
  void confirm_last_wall() {
    const Vec3 normal = std::exchange(motion_.wall_normal, {});
    if (!(dot(normal, motion_.travel) < 0) || support_.surface_normal.y < tolerance::gentle_bend) return;
    const double distance = dot(mover_.position() - motion_.wall_point, normal);
    if (distance > tolerances_.radius + tolerances_.touch_gap) return;
    Vec3 point = mover_.capsule().base - normal * distance;
    point.y += std::max(tolerances_.step_height + tolerances_.skin - support_.height_of(point), 0.0);
    const FaceSearch search{point, normal, tolerances_.least_move, 1 - tolerance::unit_length};
    if (const FacetId id = mover_.geometry.find_face(mover_.capsule(), search); id != no_facet) {
      const ContactPoint wall{distance - tolerances_.radius, point, normal, normal, id};
      mover_.note(Purpose::walk, wall, Decision::slid);
      slide_along(wall, motion_.travel);
    }
  }

  /// Limits the tick's travel to the room that the leader has left, and returns the contact with it. A sweep lets a
  /// capsule into half of its skin, so one that ran into the leader anew in each tick would jerk every few ticks.
  std::optional<ContactPoint> match_leader_speed() {
    const Vec3 normal = std::exchange(motion_.followed_normal, {});
    if (!(dot(normal, motion_.travel) < 0)) return std::nullopt;
    const auto tilted = [this](const Vec3& level) { return level + unit_y * rise_in_plane(level, stride_plane()); };
    const Vec3 wanted = tilted(horizontal(along_surface(motion_.travel, support_.surface_normal)));
    // It looks a little further than it means to go, so that a leader which gets ahead for a tick is not lost.
    const Vec3 trial = wanted - tilted(normalized(horizontal(normal))) * (tolerances_.radius / 2);
    const auto is_leader = [&](const std::optional<ContactPoint>& contact) {
      return contact && dot(contact->normal, normal) >= tolerance::gentle_bend &&
             retreat_speed(mover_, motion_, *contact) > 0;
    };
    const MoverCheckpoint start = mover_.checkpoint();
    CapsuleAdvance advance = mover_.advance(Purpose::walk, trial);
    mover_.rewind(start);
    if (advance.hit && !is_leader(advance.hit)) {
      // That may be a stair, with the leader just beyond it.
      mover_.advance(Purpose::step, unit_y * tolerances_.step_height);
      advance = mover_.advance(Purpose::walk, trial);
      mover_.rewind(start);
    }
    const auto& [share, leader, note] = advance;
    if (!is_leader(leader)) return std::nullopt;
    mover_.leader = mover_.object_at(leader->id);
    motion_.followed_normal = leader->normal;
    const double closing = -dot(wanted, leader->normal);
    const double room = -dot(trial, leader->normal) * share;
    if (!(closing > room)) return std::nullopt;
    const Vec3 away = normalized(horizontal(leader->normal));
    motion_.travel -= away * (dot(motion_.travel, away) * (1 - room / closing));
    return leader;
  }

  void slide_along(const ContactPoint& wall, const Vec3& travel) {
    mover_.report_contact(wall, travel);
    const double retreat = retreat_speed(mover_, motion_, wall);
    walls_.add(wall.normal, retreat);
    if (retreat > 0) {
      motion_.followed_normal = wall.normal;
      mover_.leader = mover_.object_at(wall.id);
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
    const ContactPoint& contact = support_.contact;
    const bool is_edge_behind = contact.on_edge && rise_in_plane(motion_.travel, contact.normal) <
                                                       rise_in_plane(motion_.travel, support_.surface_normal);
    return is_edge_behind && walls_.empty() ? support_.surface_normal : contact.normal;
  }

  /// Returns false if the walls leave no way to go.
  bool stride() {
    const Vec3 plane = stride_plane();
    Vec3 travel = horizontal(along_surface(walls_.slide_on_ground(motion_.travel, plane), support_.surface_normal));
    const double speed = length(travel);
    if (speed * mover_.time_left() < tolerances_.least_move) return false;
    travel.y = rise_in_plane(travel, plane);

    const double duration = std::min(mover_.time_left(), stride_ * tolerances_.radius / speed);
    const MoverCheckpoint start = mover_.checkpoint();
    const CapsuleAdvance advance = mover_.advance(Purpose::walk, travel * duration, duration);
    const Vec3 stop = mover_.position();
    const double covered = speed * duration * advance.share / tolerances_.radius;

    if (advance.hit && is_footing(tolerances_, *advance.hit, &support_)) {
      mover_.trace.decide(advance.note, Decision::climbed);
      step_onto(*advance.hit, travel, covered);
    } else if (mover_.position() != start.position && !follow_ground(start, covered)) {
      return true;
    } else if (advance.hit) {
      // Going down stairs under a sloping ceiling, the drop opens the way again.
      const bool is_left_behind = dot(mover_.position() - stop, advance.hit->normal) > tolerances_.skin / 2;
      if (!is_left_behind) handle_hit(*advance.hit, travel, advance.note);
    } else if (mover_.time_left() > 0) {
      walls_.clear();  // They may have ended. Any that has not will be met again.
    }
    // A body that is wedged can creep by a hair in each stride, and would spend its whole budget on that.
    const double made = length(horizontal(mover_.position() - start.position));
    const bool is_held = mover_.position() == start.position || (advance.hit && made < tolerances_.skin / 16);
    blocked_strides_ = is_held ? blocked_strides_ + 1 : 0;
    return true;
  }

  /// Finds the ground after a stride of `covered` radii. Returns false if the stride was taken back or left the ground.
  bool follow_ground(const MoverCheckpoint& start, double covered) {
    if (confirm_same_plane(mover_, support_)) {
      stride_ = covered > stride_ / 2 ? 2 * stride_ : usual_stride;
      mark_settled();
      return true;
    }
    const MoverCheckpoint end = mover_.checkpoint();
    const auto found = sweep_for_ground(mover_, support_, end.position - start.position);
    const bool is_even = found && std::abs(mover_.position().y - end.position.y) <= tolerances_.skin;
    const bool was_long = stride_ > usual_stride && covered > usual_stride;
    if ((was_long && !is_even) || (!found && stride_ > shortest_stride && covered > shortest_stride)) {
      mover_.rewind(start);
      stride_ = was_long ? usual_stride : std::max(std::min(stride_, covered) / 2, shortest_stride);
      return false;
    }
    is_launched_ = found && launches_off_ramp(*found);
    if (is_launched_ || (found && !is_even && mover_.position().y < end.position.y && launches_off_edge(*found))) {
      mover_.rewind(end);
      on_ground_ = false;
      return false;
    }
    stride_ = is_even && covered > stride_ / 2 ? 2 * stride_ : usual_stride;
    set_support(found);
    return on_ground_;
  }

  /// Whether the capsule is too fast for gravity to bend its path round an edge, and has no ground ahead to step to.
  bool launches_off_edge(const CapsuleSupport& edge) {
    const Vec3 travel = walls_.slide_on_ground(motion_.travel, unit_y);
    if (edge.perched || !is_sharp(edge.contact)) return false;
    const double outward_speed = dot(travel, normalized(horizontal(edge.contact.normal))) / mover_.dt;
    if (outward_speed <= 0 || square(outward_speed) <= mover_.settings.gravity * tolerances_.radius) return false;
    if (const auto below = ground_below(mover_); below && below->normal.y >= tolerances_.slope_cosine) return false;
    return !has_ground_beyond(edge, normalized(horizontal(edge.contact.normal)), tolerances_.touch_gap);
  }

  /// The same at the top of a slope. It is judged as soon as the contact leaves the face, since rolling over the edge
  /// would flatten the capsule's path.
  bool launches_off_ramp(const CapsuleSupport& edge) {
    const Vec3& slope = support_.surface_normal;
    const bool has_left_face = edge.contact.on_edge || dot(edge.contact.normal, slope) < tolerance::gentle_bend;
    if (!has_left_face || edge.perched || support_.perched || support_.wedged) return false;
    const Vec3 travel = along_surface(walls_.slide_on_ground(motion_.travel, slope), slope);
    if (travel.y <= tolerance::lift_off * length(travel)) return false;
    // The contact's normal has turned away from the slope's by a little, towards the edge.
    const Vec3 outward = normalized(edge.contact.normal - slope * dot(edge.contact.normal, slope));
    const double outward_speed = dot(travel, outward) / mover_.dt;
    if (outward_speed <= 0 || square(outward_speed) <= mover_.settings.gravity * tolerances_.radius) return false;
    // Most edges are bends in ground that goes on, which is quicker to confirm than to sweep for.
    const FaceSearch beyond{edge.contact.point + outward * (tolerances_.skin / 4), slope, tolerances_.skin,
                            tolerance::gentle_bend};
    if (mover_.geometry.find_face(mover_.capsule(), beyond) != no_facet) return false;
    // A flat or a chamfer that is much narrower than the body is a part of the lip, and no crest.
    return !has_ground_beyond(edge, normalized(horizontal(outward)), tolerances_.radius / 2);
  }

  /// Whether walking on over an edge hits something, or comes to ground more than `width` past it. It takes short
  /// strides, since on stairs one long one would end several steps above the ground.
  bool has_ground_beyond(const CapsuleSupport& edge, const Vec3& way, double width) {
    constexpr int max_strides = 8;
    const Vec3 stride = way * (2 * tolerances_.radius / max_strides);
    const MoverCheckpoint start = mover_.checkpoint();
    std::optional<CapsuleSupport> support = edge;
    const auto is_on_the_edge = [&] {
      return support && !support->perched && dot(support->contact.point - edge.contact.point, way) <= width;
    };
    for (int made = 0; made < max_strides && is_on_the_edge(); ++made) {
      const Vec3 move = stride + unit_y * std::max(rise_in_plane(stride, support->contact.normal), 0.0);
      if (mover_.advance(Purpose::ground, move).hit) break;
      support = find_ground_again(mover_, *support, move);
    }
    mover_.rewind(start);
    return support.has_value();
  }

  void step_onto(const ContactPoint& footing, const Vec3& travel, double covered) {
    mover_.report_contact(footing, travel);
    support_ = footing_on(mover_, footing);
    mover_.likely_axis = footing.normal;
    settled_ = false;
    // A body that keeps grazing the ground is too close to follow its curve. Regaining the skin gives it room.
    grazes_ = covered * tolerances_.radius < tolerances_.skin ? grazes_ + 1 : 0;
    if (grazes_ > 2) set_support(find_ground_again(mover_, support_, normalized(travel) * tolerances_.skin));
  }

  /// Whether a step up has just been blocked by a wall that is moving away. That wall becomes the leader.
  bool has_caught_up() {
    const auto wall = std::exchange(mover_.wall_above_step, std::nullopt);
    if (!wall || mover_.leader != ObjectId{} || retreat_speed(mover_, motion_, *wall) == 0) return false;
    mover_.leader = mover_.object_at(wall->id);
    motion_.followed_normal = wall->normal;
    return true;
  }

  void handle_hit(const ContactPoint& obstacle, const Vec3& travel, std::size_t note) {
    auto above = step_up(mover_, obstacle, horizontal(travel), support_);
    if (!above && has_caught_up()) above = step_up(mover_, obstacle, horizontal(travel), support_);
    mover_.trace.decide(note, above ? Decision::climbed : Decision::slid);
    if (above) {
      set_support(above);
      walls_.clear();
      return;
    }
    slide_along(obstacle, travel);
    // Two steep faces whose crease rises gently can be walked along.
    const auto wedge = obstacle.normal.y > 0 ? wedge_of(tolerances_, walls_, obstacle) : std::nullopt;
    if (wedge && !is_sharp(obstacle) && dot(wedge->surface_normal, travel) < 0) {
      support_ = *wedge;
      settled_ = false;
    }
  }

  void mark_settled() {
    settled_ = true;
    grazes_ = 0;
    settled_at_ = mover_.position();
  }

  void set_support(const std::optional<CapsuleSupport>& found) {
    on_ground_ = found.has_value();
    mark_settled();
    if (found) support_ = *found;
  }

  /// Only the top of a ramp launches the capsule upward, or one that lost its footing on a steep face would hop.
  void leave_ground() {
    motion_.travel = walls_.slide_on_ground(motion_.travel, stride_plane());
    for (Vec3* vector : {&motion_.travel, &motion_.velocity}) {
      *vector = along_surface(*vector, support_.surface_normal);
      if (!is_launched_) vector->y = std::min(vector->y, 0.0);
    }
    motion_.support.reset();
    motion_.changed_at = mover_.position();
  }

  CapsuleMover& mover_;
  const CapsuleTolerances& tolerances_;
  CapsuleMotion& motion_;
  /// Refers into the motion, and is invalid after `leave_ground`.
  CapsuleSupport& support_;
  PlaneSolver walls_;
  double stride_ = usual_stride;
  int blocked_strides_ = 0;
  int grazes_ = 0;
  bool on_ground_ = true;
  bool is_launched_ = false;
  /// Whether the body has been put down on its support since it last moved.
  bool settled_ = motion_.settled;
  Vec3 settled_at_ = mover_.position();
};

}  // namespace

void move_on_ground(CapsuleMover& mover, CapsuleMotion& motion) {
  if (motion.support) CapsuleGroundMove(mover, motion, *motion.support).run();
}

}  // namespace surefoot
