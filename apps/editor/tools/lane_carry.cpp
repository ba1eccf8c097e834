#include "editor/tools/lane_carry.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "base/overloaded.hpp"
#include "editor/tools/snapping.hpp"

namespace surefoot::editor {
namespace {

/// In widths of the floor. A wider object, such as a floor slab or a model of the whole level, stays where it is.
constexpr double largest_carried = 4;
/// The share of the floor's width that a sensor must cover to be widened with it.
constexpr double spanning_share = 0.85;

/// How the neighbourhood of an anchor moves.
struct LaneMove {
  Vec3 from;
  Vec3 to;
  Rotation turn;
  double degrees = 0;
  /// Across the old lane.
  Vec3 side;
  double widening = 1;
  /// To round to.
  double unit = 0;

  [[nodiscard]] bool is_none() const { return from == to && degrees == 0 && widening == 1; }
  [[nodiscard]] Vec3 point(const Vec3& old) const {
    return rounded_sum(old, round_to_unit(to + rotate(turn, old - from) - old, unit), unit / 1000);
  }
  [[nodiscard]] Vec3 vector(const Vec3& old) const {
    return degrees == 0 ? old : round_to_unit(rotate(turn, old), length(old) / 1e4);
  }
  /// For the way of something that moves across the lane.
  [[nodiscard]] Vec3 offset(const Vec3& old) const {
    return widening == 1 ? vector(old)
                         : round_to_unit(rotate(turn, old + side * (dot(old, side) * (widening - 1))), unit);
  }
};

void turn_motion(LevelMotion& motion, const LaneMove& move, bool may_widen) {
  const auto turn = [&](std::optional<Vec3>& vector) {
    if (vector) vector = move.vector(*vector);
  };
  std::visit(Overloaded{[&](SteadyMotion& steady) { turn(steady.velocity), turn(steady.spin); },
                        [&](PathMotion& path) {
                          for (Waypoint& waypoint : path.waypoints) {
                            waypoint.offset = may_widen ? move.offset(waypoint.offset) : move.vector(waypoint.offset);
                          }
                          turn(path.spin);
                        },
                        [&](HingeMotion& hinge) { turn(hinge.axis); },
                        [&](SlideMotion& slide) { slide.offset = move.vector(slide.offset); }, [](PosedMotion&) {}},
             motion);
}

/// How far a point is above the terrain that is nearest above or below it.
std::optional<double> clearance_of(const Vec3& point, const Vec3& up, std::span<const TerrainSampler> terrains) {
  std::optional<double> least;
  for (const TerrainSampler& terrain : terrains) {
    const Vec3 local = terrain.to_local(point);
    if (!terrain.pose.faces(up) || terrain.is_hole(local)) continue;
    const double clearance = dot(point - terrain.to_world(terrain.ground_at(local)), up);
    if (!least || std::abs(clearance) < std::abs(*least)) least = clearance;
  }
  return least;
}

}  // namespace

/// The mapping from the lane as it was to a new one.
class LaneCarry::Warp {
 public:
  Warp(const LaneCarry& carry, const LevelLane& lane, const AlongMap& along)
      : old_(carry.curve_),
        new_(lane, carry.context_.level().up),
        along_(along),
        unit_(10 * carry.context_.fine_unit()) {}

  [[nodiscard]] LaneMove move_at(const Anchor& anchor) const {
    const level::LaneSection before = old_.section_at(anchor.along);
    const level::LaneSection after = new_.section_at(along_ ? along_(anchor.along) : anchor.along);
    if (before == after) return {.unit = unit_};
    const Vec3& up = old_.up();
    const double degrees = round_to_unit(
        atan2_degrees(dot(cross(before.forward, after.forward), up), dot(before.forward, after.forward)), 0.01);
    const Rotation turn = Rotation::about(up, degrees);
    const Vec3 side = cross(up, before.forward);
    const double widening = after.half_width / before.half_width;
    // What is on a bank keeps its distance from the floor's edge.
    const Vec3 arm = anchor.point - before.center;
    const double on_floor = std::clamp(dot(arm, side), -before.half_width, before.half_width);
    const Vec3 to = after.center + rotate(turn, arm + side * (on_floor * (widening - 1)));
    return {anchor.point, to, turn, degrees, side, widening, unit_};
  }

  [[nodiscard]] Vec3 moved(const Anchor& anchor) const { return move_at(anchor).point(anchor.point); }

 private:
  const level::LaneCurve& old_;
  level::LaneCurve new_;
  const AlongMap& along_;
  double unit_;
};

LaneCarry::LaneCarry(const ToolContext& context, std::size_t lane)
    : context_(context),
      old_ground_(all_terrains(context)),
      index_(lane),
      curve_(context.level().lanes[lane], context.level().up),
      player_(context.level().player) {
  const Level& level = context.level();
  for (const LevelStroke& stroke : level.lanes[lane].strokes) {
    const auto anchor = [&](const Vec3& point) { return Anchor{point, curve_.place_of(point).along}; };
    strokes_.emplace_back(anchor(stroke.position), stroke.end ? std::optional(anchor(*stroke.end)) : std::nullopt);
  }
  find_objects();
  for (std::size_t i = level.intended.size(); i-- > 0;) {
    const LevelIntent& intent = level.intended[i];
    if (const auto anchor = intent.position ? anchor_at(*intent.position) : std::nullopt) {
      intents_.emplace_back(i, intent, *anchor);
    }
  }
  if (player_.position) start_ = anchor_at(*player_.position);
}

std::optional<LaneCarry::Anchor> LaneCarry::anchor_at(const Vec3& point) const {
  const double headroom = 3 * context_.character.height;
  if (!contains(grown(curve_.bounds(), splat(curve_.reach() + headroom)), {point, point})) return std::nullopt;
  const level::LanePlace place = curve_.place_of(point);
  const double half_width = curve_.section_at(place.along).half_width;
  const bool is_near = place.distance <= half_width + curve_.banks().slope_width(half_width) &&
                       std::abs(place.height) <= 2 * half_width + curve_.banks().height + headroom;
  return is_near ? std::optional(Anchor{point, place.along}) : std::nullopt;
}

std::optional<LaneCarry::Anchor> LaneCarry::anchor_of(std::size_t object) const {
  const LevelObject& stated = context_.level().objects[object];
  const Bounds bounds = context_.scene.bounds_of({ItemKind::object, object});
  if (std::holds_alternative<TerrainShape>(stated.shape) || bounds.empty()) return std::nullopt;
  // A model's origin may be far from what is seen of it.
  const Vec3 origin = stated.position.value_or(Vec3{});
  const bool holds_origin = contains(grown(bounds, splat(context_.character.height)), {origin, origin});
  const auto anchor = anchor_at(holds_origin ? origin : center_of(bounds));
  if (!anchor) return std::nullopt;
  const Vec3 size = bounds.high - bounds.low;
  const double level_size = largest(size - product(size, absolute(curve_.up())));
  return level_size <= largest_carried * 2 * curve_.section_at(anchor->along).half_width ? anchor : std::nullopt;
}

std::optional<int> LaneCarry::spanning_axis_of(std::size_t object, const Anchor& anchor) const {
  const LevelObject& stated = context_.level().objects[object];
  const auto* box = std::get_if<BoxShape>(&stated.shape);
  if (box == nullptr || (role_of(stated) != Role::checkpoint && role_of(stated) != Role::trigger)) return std::nullopt;
  const level::LaneSection section = curve_.section_at(anchor.along);
  const Transform pose = transform_of(stated);
  const Vec3 side = rotate(inverse(pose.rotation), cross(curve_.up(), section.forward));
  const Vec3 covered = absolute(product(side, product(box->size, pose.scale)));
  if (largest(covered) < spanning_share * 2 * section.half_width) return std::nullopt;
  return covered.x == largest(covered) ? 0 : covered.y == largest(covered) ? 1 : 2;
}

void LaneCarry::find_objects() {
  struct Group {
    std::size_t members = 0;
    std::vector<Anchor> on_lane;
  };
  const std::vector<LevelObject>& objects = context_.level().objects;
  std::vector<std::optional<Anchor>> anchors;
  std::map<std::string_view, Group> groups;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const auto& anchor = anchors.emplace_back(anchor_of(i));
    if (objects[i].group.empty()) continue;
    Group& group = groups[objects[i].group];
    ++group.members;
    if (anchor) group.on_lane.push_back(*anchor);
  }
  // A wall that was built at a ledge so stays at it.
  const auto distance_to_a_point = [&](const Anchor& anchor) {
    return length(cross(anchor.point - curve_.section_at(std::round(anchor.along)).center, curve_.up()));
  };
  for (auto& [name, group] : groups) {
    if (2 * group.on_lane.size() < group.members) group.on_lane.clear();
    std::ranges::stable_sort(group.on_lane, {}, distance_to_a_point);
  }
  // Splices are quickest in descending order.
  for (std::size_t i = objects.size(); i-- > 0;) {
    if (const auto group = groups.find(objects[i].group); group != groups.end()) {
      anchors[i] = group->second.on_lane.empty() ? std::nullopt : std::optional(group->second.on_lane.front());
    }
    if (context_.scene.visibility().is_locked(context_.document, {ItemKind::object, i})) continue;
    if (anchors[i]) objects_.push_back({i, objects[i], *anchors[i], spanning_axis_of(i, *anchors[i])});
  }
}

LevelObject LaneCarry::carried(const CarriedObject& carried, const Warp& warp) const {
  LevelObject object = carried.object;
  const LaneMove move = warp.move_at(carried.anchor);
  if (move.is_none()) return object;
  const Vec3 position = object.position.value_or(Vec3{});
  if (move.point(position) != position) object.position = move.point(position);
  if (move.degrees != 0) {
    const Vec3 degrees = object.rotation.value_or(Vec3{});
    object.rotation = euler_degrees_of(move.turn * Rotation::from_degrees(degrees), degrees);
  }
  if (carried.spanning_axis && move.widening != 1) {
    Vec3& scale = object.scale.emplace(object.scale.value_or(splat(1)));
    double& part = *carried.spanning_axis == 0 ? scale.x : *carried.spanning_axis == 1 ? scale.y : scale.z;
    part = round_to_digits(part * move.widening, 4);
  }
  if (object.spawn) object.spawn = move.point(*object.spawn);
  if (object.surface.velocity) object.surface.velocity = move.vector(*object.surface.velocity);
  if (object.motion) turn_motion(*object.motion, move, object.group.empty());
  return object;
}

LevelPlayer LaneCarry::carried_player(const Warp& warp) const {
  const LaneMove move = warp.move_at(*start_);
  LevelPlayer player = player_;
  player.position = move.point(start_->point);
  if (move.degrees != 0) player.facing = round_to_unit(player.facing.value_or(0) + move.degrees, 0.01);
  return player;
}

LevelDab LaneCarry::carried(LevelDab dab, const Warp& warp) const {
  const auto start = anchor_at(dab.position);
  const auto end = dab.end ? anchor_at(*dab.end) : start;
  if (!start || !end) return dab;
  dab.position = warp.moved(*start);
  if (dab.end) dab.end = warp.moved(*end);
  // A dab that reaches the banks goes on reaching them.
  const double half_width = curve_.section_at(start->along).half_width;
  const double growth = std::min(dab.radius, half_width) * (warp.move_at(*start).widening - 1);
  if (growth != 0) dab.radius = round_to_digits(dab.radius + growth, 3);
  return dab;
}

Vec3 LaneCarry::lift_for(const Anchor& anchor, const Warp& warp, std::span<const TerrainSampler> ground) const {
  const auto before = clearance_of(anchor.point, curve_.up(), old_ground_);
  const auto after = clearance_of(warp.moved(anchor), curve_.up(), ground);
  const bool was_close = before && std::abs(*before) <= 2 * context_.character.height;
  return was_close && after ? round_to_unit(curve_.up() * (*before - *after), 10 * context_.fine_unit()) : Vec3{};
}

std::vector<Edit> LaneCarry::edits_for(LevelLane lane, const AlongMap& along) const {
  const Warp warp(*this, lane, along);
  for (std::size_t i = 0; i < strokes_.size(); ++i) {
    lane.strokes[i].position = warp.moved(strokes_[i].first);
    if (strokes_[i].second) lane.strokes[i].end = warp.moved(*strokes_[i].second);
  }
  std::vector<Edit> edits;
  edits.emplace_back(Splice<LevelLane>{index_, 1, {std::move(lane)}});
  for (const CarriedObject& each : objects_) {
    const LevelObject object = carried(each, warp);
    edits.emplace_back(SetPose{each.index, object.position, object.rotation, object.scale});
  }
  for (auto [index, intent, anchor] : intents_) {
    intent.position = warp.moved(anchor);
    edits.emplace_back(Splice<LevelIntent>{index, 1, {std::move(intent)}});
  }
  if (start_) edits.emplace_back(SetPlayer{carried_player(warp)});
  return edits;
}

std::vector<Edit> LaneCarry::final_edits_for(const LevelLane& lane, const AlongMap& along) const {
  const Warp warp(*this, lane, along);
  std::vector<Edit> edits;
  const std::vector<TerrainSampler> ground = all_terrains(context_);
  const auto lift = [&](std::optional<Vec3>& point, const Anchor& anchor) {
    const Vec3 rise = lift_for(anchor, warp, ground);
    if (rise != Vec3{}) point = rounded_sum(point.value_or(Vec3{}), rise, finest_unit(context_.level()));
  };
  for (const CarriedObject& each : objects_) {
    LevelObject object = carried(each, warp);
    // A group may stand in a pit or across a ledge, where one point says little about the ground.
    if (object.group.empty()) lift(object.position, each.anchor);
    if (object.group.empty() && object.spawn) lift(object.spawn, each.anchor);
    if (object == context_.level().objects[each.index]) continue;
    edits.emplace_back(Splice<LevelObject>{each.index, 1, {std::move(object)}});
  }
  if (start_) {
    LevelPlayer player = carried_player(warp);
    lift(player.position, *start_);
    edits.emplace_back(SetPlayer{player});
  }
  for (std::size_t i = 0; i < context_.level().scatter.size(); ++i) {
    std::vector<LevelDab> dabs = context_.level().scatter[i].dabs;
    for (LevelDab& dab : dabs) dab = carried(dab, warp);
    edits.emplace_back(SpliceDabs{i, {0, context_.level().scatter[i].dabs.size(), std::move(dabs)}});
  }
  return edits;
}

}  // namespace surefoot::editor
