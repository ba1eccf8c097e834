#include "base/linear.hpp"
#include "checker/format.hpp"
#include "checker/surface_gaps.hpp"
#include "io/text.hpp"

namespace surefoot::checker {
namespace {

/// In body heights: half the default radius. It allows a ramp as the collision of a flight of stairs.
constexpr double margin = 1.0 / 12;
/// In body heights: the offset from a face at which the test for free space starts.
constexpr double lift = margin / 16;

struct SolidUnderTest {
  CheckContext& context;
  ObjectIndex index;
  const ObjectShapes& shapes;
};

/// Whether `test(stage, point)` holds at any stage of the level's motions. The point moves with its solid.
template <class Test>
bool at_any_stage(const SolidUnderTest& solid, const SurfacePoint& point, const Test& test) {
  const MotionSamples& stages = solid.context.motion_samples();
  for (std::size_t stage = 0; stage < stages.size(); ++stage) {
    if (test(stage, stages.moved_point(solid.index, point, stage))) return true;
  }
  return false;
}

/// Whether there is ever free space beside a face. There is none where two hulls meet, or where one rests on the floor.
bool can_be_touched(const SolidUnderTest& solid, const SurfacePoint& point) {
  const double height = solid.context.height();
  const auto has_room = [&](const Vec3& way) {
    const Vec3 beside = point.position + way * (lift * height);
    const auto is_clear = [&](std::size_t stage, const SurfacePoint& now) {
      return !solid.context.motion_samples().ray_hits(stage, now.position, now.normal * (margin * height));
    };
    return !solid.shapes.collision.contains(beside) && at_any_stage(solid, {beside, way}, is_clear);
  };
  return has_room(point.normal) || has_room(-point.normal);
}

/// Whether a standing player could ever be at a point, so that the crown of a tree needs no collision. Three of four
/// rays must find ground, so that the trunk does not count as ground.
bool is_near_ground(const SolidUnderTest& solid, const SurfacePoint& point) {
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
SurfaceGaps gaps_of(const SolidUnderTest& solid, const PlacedShape& side, const SubShape& sub_shape,
                    const PlacedShape& other, const Test& matters) {
  return find_gaps(solid.context, solid.index, side, sub_shape, other, margin * solid.context.height(), matters);
}

Finding finding_for(const SolidUnderTest& solid, const SubShape& sub_shape, const SurfaceGaps& gaps) {
  Finding finding = gaps.finding(solid.context, solid.index);
  if (!sub_shape.name.empty()) finding.subject = "the part " + io::quote(sub_shape.name) + " of " + finding.subject;
  return finding;
}

void find_invisible_collision(const SolidUnderTest& solid, bool has_look, Findings& findings) {
  const auto matters = [&](const SurfacePoint& point) { return can_be_touched(solid, point); };
  for (const SubShape* sub_shape : solid.shapes.collision.sub_shapes()) {
    if (sub_shape->drawn && !has_look) continue;
    const SurfaceGaps gaps = gaps_of(solid, solid.shapes.collision, *sub_shape, solid.shapes.visual, matters);
    if (gaps.points.empty()) continue;
    Finding& finding = findings.emplace_back(finding_for(solid, *sub_shape, gaps));
    finding.cause = "Its collision stands up to " + format_length(gaps.widest, solid.context.height()) +
                    " off what is drawn, so the player " +
                    (solid.shapes.visual.contains(gaps.points.front()) ? "sinks into it." : "is stopped by thin air.");
    finding.remedy = R"(Fit the collision to what is drawn. If it is an unseen wall, mark it as "intended".)";
  }
}

void find_missing_collision(const SolidUnderTest& solid, bool has_look, Findings& findings) {
  const auto matters = [&](const SurfacePoint& point) {
    return !solid.shapes.collision.contains(point.position) && is_near_ground(solid, point);
  };
  for (const SubShape* sub_shape : solid.shapes.visual.sub_shapes()) {
    if (sub_shape->collides && !has_look) continue;
    const SurfaceGaps gaps = gaps_of(solid, solid.shapes.visual, *sub_shape, solid.shapes.collision, matters);
    if (gaps.points.empty()) continue;
    Finding& finding = findings.emplace_back(finding_for(solid, *sub_shape, gaps));
    finding.cause = "It is drawn up to " + format_length(gaps.widest, solid.context.height()) +
                    " beyond its collision, so the player passes through it.";
    finding.remedy = "Extend the collision to cover what is drawn.";
  }
}

void check_solid(CheckContext& context, ObjectIndex index, Findings& findings) {
  const LevelObject& object = context.level().objects[index];
  if (role_of(object) != Role::solid) return;
  const bool has_look = look_changes_shape(object);
  if (!has_look && !context.shape_cache().has_split_parts(object.shape)) return;
  const auto shapes = object_shapes(context, index, findings);
  if (!shapes) return;
  const SolidUnderTest solid{context, index, *shapes};
  const std::size_t before = findings.size();
  find_invisible_collision(solid, has_look, findings);
  // Collision that is merely offset would fail both tests, and should be reported once.
  if (findings.size() == before) find_missing_collision(solid, has_look, findings);
}

}  // namespace

const RuleDefinition collision_mesh_rule{.info = {"collision_mesh", "collision that stands off what is drawn"},
                                         .on_object = check_solid};

}  // namespace surefoot::checker
