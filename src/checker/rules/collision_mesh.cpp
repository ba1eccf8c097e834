#include <utility>

#include "base/linear.hpp"
#include "checker/format.hpp"
#include "checker/surface_gaps.hpp"
#include "io/text.hpp"

namespace surefoot::checker {
namespace {

/// In body heights: half the usual radius. It lets a ramp stand for a flight of stairs.
constexpr double margin = 1.0 / 12;
/// In body heights: how far from a face the room in front of it begins.
constexpr double lift = margin / 16;

struct Solid {
  CheckContext& context;
  ObjectIndex index;
  const ObjectShapes& shapes;
};

/// Whether `test(stage, point)` holds at any stage of the movers, with the point carried along by its solid.
template <class Test>
bool at_any_stage(const Solid& solid, const SurfacePoint& point, const Test& test) {
  const MotionSamples& stages = solid.context.motion_samples();
  for (std::size_t stage = 0; stage < stages.size(); ++stage) {
    if (test(stage, stages.moved_point(solid.index, point, stage))) return true;
  }
  return false;
}

/// Whether there is ever room beside a face, as there is not where two hulls meet or one rests on the floor.
bool can_be_touched(const Solid& solid, const SurfacePoint& point) {
  const double height = solid.context.height();
  const auto has_room = [&](const Vec3& way) {
    const Vec3 beside = point.position + way * (lift * height);
    const auto is_clear = [&](std::size_t stage, const SurfacePoint& now) {
      return !solid.context.motion_samples().ray_hits(stage, now.position, now.normal * (margin * height));
    };
    return !solid.shapes.collision.holds(beside) && at_any_stage(solid, {beside, way}, is_clear);
  };
  return has_room(point.normal) || has_room(-point.normal);
}

/// Whether a standing body could ever be at a point. The crown of a tree needs no collision, and its trunk is no
/// ground.
bool is_near_ground(const Solid& solid, const SurfacePoint& point) {
  CheckContext& context = solid.context;
  return at_any_stage(solid, point, [&](std::size_t stage, const SurfacePoint& now) {
    const Frame frame = upright_frame(now.position, context.up_at(now.position));
    const Vec3 down = frame.vector_to_world(unit_y * -context.height());
    int over_ground = 0;
    for (const Vec3& way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
      over_ground +=
          context.motion_samples().ray_hits(stage, frame.to_world(way * (context.height() / 3)), down) ? 1 : 0;
    }
    return over_ground >= 3;
  });
}

template <class Test>
SurfaceGaps gaps_of(const Solid& solid, const PlacedShape& side, const SubShape& sub_shape, const PlacedShape& other,
                    const Test& matters) {
  return find_gaps(solid.context, solid.index, side, sub_shape, other, margin * solid.context.height(), matters);
}

Finding finding_for(const Solid& solid, const SubShape& sub_shape, const SurfaceGaps& gaps) {
  Finding finding = gaps.finding(solid.context, solid.index);
  if (!sub_shape.name.empty()) finding.subject = "the part " + io::quote(sub_shape.name) + " of " + finding.subject;
  return finding;
}

void find_unseen_collision(const Solid& solid, bool has_look, Findings& findings) {
  const auto matters = [&](const SurfacePoint& point) { return can_be_touched(solid, point); };
  for (const SubShape* sub_shape : solid.shapes.collision.sub_shapes()) {
    if (sub_shape->drawn && !has_look) continue;
    const SurfaceGaps gaps = gaps_of(solid, solid.shapes.collision, *sub_shape, solid.shapes.visual, matters);
    if (gaps.points.empty()) continue;
    Finding finding = finding_for(solid, *sub_shape, gaps);
    finding.cause = "Its collision stands up to " + format_length(gaps.widest, solid.context.height()) +
                    " off what is drawn, so the player " +
                    (solid.shapes.visual.holds(gaps.points.front()) ? "sinks into it." : "is stopped by thin air.");
    finding.remedy = R"(Fit the collision to what is drawn. If it is an unseen wall, mark it as "intended".)";
    findings.push_back(std::move(finding));
  }
}

void find_unfelt_drawing(const Solid& solid, bool has_look, Findings& findings) {
  const auto matters = [&](const SurfacePoint& point) {
    return !solid.shapes.collision.holds(point.position) && is_near_ground(solid, point);
  };
  for (const SubShape* sub_shape : solid.shapes.visual.sub_shapes()) {
    if (sub_shape->collides && !has_look) continue;
    const SurfaceGaps gaps = gaps_of(solid, solid.shapes.visual, *sub_shape, solid.shapes.collision, matters);
    if (gaps.points.empty()) continue;
    Finding finding = finding_for(solid, *sub_shape, gaps);
    finding.cause = "It is drawn up to " + format_length(gaps.widest, solid.context.height()) +
                    " beyond its collision, so the player passes through it.";
    finding.remedy = "Extend the collision to cover what is drawn.";
    findings.push_back(std::move(finding));
  }
}

void check_solid(CheckContext& context, ObjectIndex index, Findings& findings) {
  const LevelObject& object = context.level().objects[index];
  if (role_of(object) != Role::solid) return;
  const bool has_look = look_changes_shape(object);
  if (!has_look && !context.shape_cache().has_split_parts(object.shape)) return;
  const auto shapes = object_shapes(context, index, findings);
  if (!shapes) return;
  const Solid solid{context, index, *shapes};
  const std::size_t before = findings.size();
  find_unseen_collision(solid, has_look, findings);
  // A shifted collision has both faults, and one cause.
  if (findings.size() == before) find_unfelt_drawing(solid, has_look, findings);
}

}  // namespace

const RuleDefinition collision_mesh_rule{.info = {"collision_mesh", "collision that stands off what is drawn"},
                                         .on_object = check_solid};

}  // namespace surefoot::checker
