// How a box without probes turns. It swings about its axis as far as there is room, and goes up steps and slopes on the
// way. What blocks it does not push it at once: the room that the next part of the turn needs is added to the tick's
// own move. So that move is swept, follows the ground and is seen by sensors like any other.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>
#include <utility>

#include "base/tolerances.hpp"
#include "character/box/box_mover.hpp"
#include "character/common/plane_solver.hpp"

namespace surefoot {
namespace {

/// A box that faces within 60 degrees of the way that it is steered goes nose first.
constexpr double nose_first_cosine = 0.5;
/// In so many substeps a corner goes as far as the box's least extent.
constexpr int substeps_per_size = 4;
/// A tick makes room for no more than these, so that the box is seen to move aside.
constexpr int substeps_ahead = 2;
/// A wall pushes the box as far as its corner swings, and two at right angles by the root of 2 times that. Any more
/// would squeeze it out of a wedge.
constexpr double max_push_ratio = 1.5;

Vec3 turned_by(const Vec3& forward, double degrees) {
  return normalized(forward * cos_degrees(degrees) + cross(unit_y, forward) * sin_degrees(degrees));
}

double angle_between(const Vec3& from, const Vec3& to) { return atan2_degrees(cross(from, to).y, dot(from, to)); }

bool has_opposed_sides(std::span<const CollisionPlane> planes) {
  return std::ranges::any_of(planes, [&](const CollisionPlane& one) { return dot(one.normal, planes[0].normal) < 0; });
}

}  // namespace

class BoxMover::Turn {
 public:
  struct Pose {
    Vec3 position;
    Vec3 forward;
  };

  struct Plan {
    Pose reached;
    /// The heading, or the way through a gap.
    Vec3 target;
  };

  Turn(const BoxMover& mover, const BoxTurnRequest& request, const Pose& start)
      : mover_(mover),
        geometry_(mover.geometry),
        tolerances_(mover.tolerances),
        request_(request),
        heading_(horizontal(mover.frame.vector_to_local(request.heading))),
        start_(start) {}

  [[nodiscard]] Plan plan() const {
    const bool threads_gaps = request_.is_steered && !is_square();
    const auto gap = threads_gaps ? gap_ahead(start_, tolerances_.size) : std::nullopt;
    const Vec3 target = gap.value_or(heading_);
    if (target == start_.forward) return {start_, target};
    const Pose reached = swing_to(target);
    // A box that has lined up with a gap must not turn back into it. It looks further ahead for that, or it would
    // do the two by turns.
    const bool may_be_lined_up = threads_gaps && !gap && dot(start_.forward, heading_) > nose_first_cosine;
    if (may_be_lined_up && gap_ahead(reached, 3 * tolerances_.size)) return {start_, start_.forward};
    return {reached, target};
  }

  /// The move that lets the most of the next few substeps be made in the next tick.
  [[nodiscard]] std::optional<BoxTurnRoom> find_room(const Plan& plan) const {
    const Pose& pose = plan.reached;
    const double left = angle_between(pose.forward, plan.target);
    double degrees = std::min(std::abs(left), substeps_ahead * substep_);
    do {
      const auto room = room_for(plan, std::copysign(degrees, left));
      if (room && would_turn(pose, room->move, std::copysign(degrees, left))) return room;
      degrees /= 2;
    } while (degrees >= 2 * least_substep_);
    return std::nullopt;
  }

  /// If the box's `travel` would catch the outer part of its flat front on an edge, the move that takes it past that.
  [[nodiscard]] std::optional<Vec3> way_past_edge(const Pose& pose, const Vec3& travel) const {
    constexpr int shifts = 8;
    if (!request_.is_steered || is_square() || dot(pose.forward, heading_) <= nose_first_cosine) return std::nullopt;
    const BoxWithCore body = above_steps(pose);
    const auto is_on_front = [&](const BoxHit& hit) {
      return dot(hit.normal, pose.forward) < tolerance::slope_slack - 1;
    };
    const auto edge = geometry_.sweep(body, travel + heading_ * tolerances_.touch_gap, SolidSet::level);
    if (!edge || !is_on_front(*edge)) return std::nullopt;
    const double stride = length(travel);
    for (int tried = 1; tried <= 2 * shifts + 1; ++tried) {
      const int steps = tried % 2 == 0 ? tried / 2 : -(tried / 2);
      const Vec3 shift = cross(unit_y, pose.forward) * (mover_.box.half_width * steps / shifts);
      const auto next = geometry_.sweep(body.moved(shift), pose.forward * (stride + tolerances_.size), SolidSet::level);
      // A wall that it met next could slide it back onto the edge.
      if (next && (is_on_front(*next) || dot(next->normal, shift) < 0)) continue;
      if (steps == 0) return pose.forward * stride;
      if (!geometry_.sweep(body, shift, SolidSet::level)) return normalized(shift) * std::min(length(shift), stride);
    }
    return std::nullopt;
  }

 private:
  /// Where the box stands after a small change of pose, unless something blocks it.
  struct Fit {
    Pose pose;
    std::optional<BoxHit> obstacle;
  };

  [[nodiscard]] BoxWithCore body_at(const Pose& pose) const {
    return mover_.body_at(pose.position, pose.forward, mover_.height_);
  }

  [[nodiscard]] bool is_square() const {
    return mover_.box.front == mover_.box.half_width && mover_.box.back == mover_.box.half_width;
  }

  /// How far the furthest corner goes.
  [[nodiscard]] double travel_of(double degrees) const {
    return std::abs(degrees) * (std::numbers::pi / 180) * tolerances_.outer_radius;
  }

  [[nodiscard]] bool is_free_all_round() const {
    BoxWithCore all_round = body_at(start_);
    all_round.box = {all_round.core.frame, {tolerances_.outer_radius, mover_.height_ / 2, tolerances_.outer_radius}};
    return !geometry_.deepest_overlap(all_round);
  }

  [[nodiscard]] Pose swing_to(const Vec3& target) const {
    constexpr double nearly_half_round = 135;
    Pose from = start_;
    // A square fills the same space after a quarter turn, so that needs no room.
    for (int quarter = 0; is_square() && quarter < 3; ++quarter) {
      if (dot(from.forward, target) >= std::abs(cross(from.forward, target).y)) break;
      from.forward = cross(unit_y, from.forward);
    }
    const double degrees = angle_between(from.forward, target);
    if (std::abs(degrees) > substep_ && is_free_all_round()) return {from.position, target};
    const Pose short_way = swing(from, target, degrees);
    if (short_way.forward == target || std::abs(degrees) < nearly_half_round) return short_way;
    const Pose long_way = swing(from, target, degrees - std::copysign(360.0, degrees));
    return long_way.forward == target ? long_way : short_way;
  }

  /// Turns on the spot in substeps, which are halved where one is blocked.
  [[nodiscard]] Pose swing(Pose pose, const Vec3& target, double degrees) const {
    constexpr int max_substeps = 512;
    const Vec3 first = pose.forward;
    double done = 0;
    double substep = substep_;
    for (int count = 0; count < max_substeps && substep >= least_substep_; ++count) {
      const double left = std::abs(degrees) - done;
      const double part = std::min(substep, left);
      const Vec3 forward = part == left ? target : turned_by(first, std::copysign(done + part, degrees));
      const Fit next = fit(pose, {pose.position, forward}, travel_of(part));
      if (next.obstacle) {
        substep = part / 2;
        continue;
      }
      pose = next.pose;
      if (part == left) break;
      done += part;
      substep = std::min(2 * substep, substep_);
    }
    return pose;
  }

  /// `travel` is the furthest that any part of the box goes between the two poses, of which the first is free.
  [[nodiscard]] Fit fit(const Pose& from, Pose to, double travel) const {
    const auto obstacle = geometry_.deepest_overlap(body_at(to));
    if (!obstacle) {
      // It comes down off what it has swung over, or it could use that as a step to something higher.
      const double risen = to.position.y - start_.position.y;
      const auto below = risen > 0 ? geometry_.sweep(body_at(to), {0, -risen, 0}, SolidSet::level) : std::nullopt;
      to.position.y = below ? to.position.y - risen * std::max(below->rest, 0.0) : start_.position.y;
      return {to};
    }
    const double steepest = tolerances_.steepest_grade();
    double lift = std::max(request_.step_height, travel * steepest) + 2 * tolerances_.skin;
    if (const auto above = geometry_.sweep(body_at(from), {0, lift, 0}, SolidSet::level)) lift *= above->rest;
    // It first rises no more than it must, so that it can turn onto a doorstep under a low lintel.
    if (const auto* face = std::get_if<Triangle>(&obstacle->shape)) {
      const double top = std::max({face->a.y, face->b.y, face->c.y}) - to.position.y + tolerances_.skin;
      const bool is_low = top < lift && !geometry_.deepest_overlap(body_at(to).moved(unit_y * top));
      if (is_low) return come_down(to, top, travel, *obstacle);
    }
    if (lift <= 0) return {to, obstacle};
    const auto higher = geometry_.deepest_overlap(body_at(to).moved(unit_y * lift));
    if (!higher) return come_down(to, lift, travel, *obstacle);
    // What is in the way at the feet may be only a slope, with a wall beyond it.
    return {to, tolerances_.is_walkable(obstacle->normal) ? higher : obstacle};
  }

  /// Puts the box down from a free place `lift` above the pose, if it comes to ground that it could have walked onto.
  [[nodiscard]] Fit come_down(Pose pose, double lift, double travel, const BoxHit& obstacle) const {
    const auto top = geometry_.sweep(body_at(pose).moved(unit_y * lift), {0, -lift, 0}, SolidSet::level);
    if (!top || !tolerances_.is_walkable(top->normal)) return {pose, obstacle};
    const double rise = lift * (1 - std::max(top->rest, 0.0));
    const double by_slope = travel * length(horizontal(top->normal)) / top->normal.y;
    if (rise > std::max(request_.step_height, by_slope) + tolerances_.rest_gap(top->normal) + tolerances_.lip)
      return {pose, obstacle};
    pose.position.y = tolerances_.snap(pose.position.y + rise);
    return {pose};
  }

  /// Whether the box can get to its room, and would then use it. Otherwise it would go to and fro there.
  [[nodiscard]] bool would_turn(const Pose& pose, const Vec3& room, double degrees) const {
    const auto wall = geometry_.sweep(above_steps(pose), room, SolidSet::level);
    if (wall && !tolerances_.is_walkable(wall->normal)) return false;
    const Pose there = fit(pose, {pose.position + room, pose.forward}, length(room)).pose;
    const Vec3 next = Turn(mover_, request_, there).plan().reached.forward;
    return angle_between(pose.forward, next) / degrees > 0.5;
  }

  /// The shortest level move after which the box can turn by `degrees` on the spot.
  [[nodiscard]] std::optional<BoxTurnRoom> room_for(const Plan& plan, double degrees) const {
    std::array<CollisionPlane, 8> planes;
    Vec3 room;
    for (std::size_t count = 0; count < planes.size();) {
      const auto obstacle = first_obstacle(plan.reached, room, degrees);
      if (!obstacle) {
        // A body that is steered into a narrow place does not back out of it in order to turn.
        const bool backs_out = dot(room, heading_) < 0 && has_opposed_sides(std::span(planes).first(count));
        if (request_.is_steered && plan.target == heading_ && backs_out) break;
        const Vec3 along = normalized(cross(unit_y, room)) * tolerances_.size;
        const auto is_open = [&](const Vec3& way) { return !first_obstacle(plan.reached, room + way, degrees); };
        return BoxTurnRoom{room, !is_open(along) || !is_open(-along)};
      }
      const double level = length(horizontal(obstacle->normal));
      if (level <= tolerance::parallel) break;
      const Vec3 away = horizontal(obstacle->normal) / level;
      planes[count++] = {away, dot(away, room) + (tolerances_.lip - obstacle->gap) / level};
      const auto solved = solve_planes(std::span(planes).first(count));
      if (!solved || length(*solved) > max_push_ratio * travel_of(degrees) + tolerances_.skin) break;
      room = horizontal(*solved);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<BoxHit> first_obstacle(const Pose& pose, const Vec3& room, double degrees) const {
    Fit at{pose};
    if (room != Vec3{}) at = fit(pose, {pose.position + room, pose.forward}, length(room));
    for (double done = 0; done < std::abs(degrees) && !at.obstacle;) {
      const double next = std::min(done + substep_, std::abs(degrees));
      const Vec3 forward = turned_by(pose.forward, std::copysign(next, degrees));
      at = fit(at.pose, {at.pose.position, forward}, travel_of(next - done));
      done = next;
    }
    return at.obstacle;
  }

  /// The part of the box that no step reaches.
  [[nodiscard]] BoxWithCore above_steps(const Pose& pose) const {
    const double step = std::min(request_.step_height, mover_.height_ / 2);
    return mover_.body_at(pose.position + unit_y * step, pose.forward, mover_.height_ - step);
  }

  /// If the box is about to be wedged aslant in a gap that is wide enough for it, the way straight through that gap.
  [[nodiscard]] std::optional<Vec3> gap_ahead(const Pose& pose, double reach) const {
    constexpr int max_slides = 4;
    // A slide that keeps less than this share of a move is as good as a stop.
    constexpr double stopped_share = 1.0 / 8;
    BoxWithCore body = above_steps(pose);
    const Vec3 wish = heading_ * reach;
    Vec3 move = wish;
    std::optional<Hit> last;
    for (int slide = 0; slide < max_slides; ++slide) {
      const auto hit = geometry_.sweep(body, move, SolidSet::level);
      if (!hit || tolerances_.is_walkable(absolute(hit->normal))) break;
      const Hit wall{0,
                     contact_point(body.moved(move * hit->entry).box, hit->shape, hit->normal, 4 * tolerances_.slack),
                     normalized(horizontal(hit->normal))};
      body = body.moved(move * std::max(hit->rest, 0.0));
      PlaneSolver walls;
      walls.add(wall.normal);
      if (last) walls.add(last->normal);
      move = walls.slide(wish);
      if (length(move) < stopped_share * reach) {
        if (last) return way_between(*last, wall);
        // An edge has stopped its flat front. The other side of a gap would be on the side that is free.
        const Vec3 side = cross(unit_y, pose.forward) * mover_.box.half_width;
        move = dot(wall.point - body.box.frame.origin(), side) > 0 ? -side : side;
      }
      last = wall;
    }
    return std::nullopt;
  }

  /// A passage runs along one of its walls, and a doorway at right angles to the line between its posts.
  [[nodiscard]] std::optional<Vec3> way_between(const Hit& one, const Hit& other) const {
    const Vec3 span = horizontal(other.point - one.point);
    const Vec3 middle = horizontal(one.point) + span / 2 + unit_y * start_.position.y;
    for (const Vec3& across : {one.normal, other.normal, normalized(span)}) {
      if (std::abs(dot(span, across)) < 2 * (mover_.box.half_width + tolerances_.skin)) continue;
      const Vec3 line = cross(unit_y, across);
      const Vec3 way = dot(line, heading_) < 0 ? -line : line;
      if (dot(way, heading_) > nose_first_cosine && can_pass(middle, way)) return way;
    }
    return std::nullopt;
  }

  /// Whether the whole box can go past a place, which it cannot between the two sides of a corner.
  [[nodiscard]] bool can_pass(const Vec3& place, const Vec3& way) const {
    const BoxWithCore body = above_steps({place - way * mover_.box.front, way});
    if (geometry_.deepest_overlap(body)) return false;
    const auto wall = geometry_.sweep(body, way * (mover_.box.front + mover_.box.back), SolidSet::level);
    return !wall || tolerances_.is_walkable(wall->normal);
  }

  const BoxMover& mover_;
  const LocalSolids& geometry_;
  const BoxTolerances& tolerances_;
  const BoxTurnRequest& request_;
  const Vec3 heading_;
  const Pose start_;
  /// In degrees.
  const double substep_ = tolerances_.size / substeps_per_size / travel_of(1);
  const double least_substep_ = tolerances_.skin / travel_of(1);
};

void BoxMover::turn_towards(const BoxTurnRequest& request) {
  const Turn turn(*this, request, {position_, forward_});
  const Turn::Plan plan = turn.plan();
  turn_start_ = std::exchange(position_, plan.reached.position);
  turn_rise_ = position_.y - turn_start_.y;
  forward_ = plan.reached.forward;
  if (forward_ != plan.target) {
    turn_room_ = turn.find_room(plan);
    record_sweep(Purpose::turn, position_, turn_room_ ? turn_room_->move : Vec3{}, std::nullopt);
    trace.decide(trace.count(), turn_room_ ? Decision::pushed : Decision::refused);
  }
  if (!turn_room_) way_past_edge_ = turn.way_past_edge(plan.reached, request.travel);
}

}  // namespace surefoot
