#include "checker/surface_gaps.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/linear.hpp"
#include "game/inspection.hpp"
#include "level/shapes.hpp"

namespace surefoot::checker {
namespace {

/// In body heights: a hand's breadth, about the least that a player notices in passing.
constexpr double noticeable_gap = 1.0 / 20;
constexpr std::size_t max_spots = 32;
/// A solid buries a gap only within this fraction of it, so that a look which rests on that solid is not buried.
constexpr double buried_share = 15.0 / 16;

/// Close to the axes but not on them, so that no ray runs along a mesh's edges. The horizontal ones tilt up, so that
/// they do not slip under a mesh with no bottom.
constexpr std::array<Vec3, 6> six_directions{
    {{1, 0.07, 0.03}, {-1, 0.07, 0.03}, {0.05, 1, 0.09}, {0.05, -1, 0.09}, {0.08, 0.02, 1}, {0.08, 0.02, -1}}};

}  // namespace

PlacedShape::PlacedShape(std::shared_ptr<const SubShapes> sub_shapes, bool SubShape::*chosen,
                         const Transform& transform, bool hollow)
    : source_(std::move(sub_shapes)), transform_(transform) {
  for (const SubShape& sub_shape : *source_) {
    if (!(sub_shape.*chosen)) continue;
    Shape shape = sub_shape.shape;
    if (!world_.add(shape, transform, {.hollow = hollow})) {
      // A round look on an object that is scaled unevenly is an ellipsoid, which a world holds only as a mesh.
      const auto mesh = mesh_of(level::triangulate(shape));
      if (!mesh || !world_.add(*mesh, transform)) continue;
      shape = *mesh;
    }
    sub_shapes_.push_back(&sub_shape);
    bounds_ = merged(bounds_, bounds_of(shape, transform));
  }
  world_.optimize();
}

bool PlacedShape::contains(const Vec3& point) const { return static_cast<bool>(world_.object_at(point)); }

bool PlacedShape::surrounds(const Vec3& point) const {
  if (!surefoot::contains(bounds_, {point, point})) return false;
  if (contains(point)) return true;
  const double reach = length(bounds_.high - bounds_.low);
  const auto is_clear = [&](const Vec3& way) { return !world_.cast_ray(point, way * reach); };
  return std::count_if(six_directions.begin(), six_directions.end(), is_clear) <= 1;
}

bool look_changes_shape(const LevelObject& object) { return object.look && (object.look->shape || object.look->scale); }

std::optional<ObjectShapes> object_shapes(CheckContext& context, ObjectIndex object, Findings& findings) {
  const LevelObject& stated = context.level().objects[object];
  if (stated.look && !stated.look->visible.value_or(true)) return std::nullopt;
  const auto collision = context.shape_cache().sub_shapes_of(stated.shape);
  const auto visual =
      stated.look && stated.look->shape ? context.shape_cache().sub_shapes_of(*stated.look->shape) : collision;
  if (!collision || !visual) {
    Finding finding = context.new_finding(object);
    finding.position = center_of_object(stated);
    finding.cause = "What is drawn cannot be opened: " + (visual ? collision : visual).error().message + '.';
    finding.remedy = R"(Mend the file, or its name in "look".)";
    findings.push_back(std::move(finding));
    return std::nullopt;
  }
  const Transform placed = transform_of(stated);
  Transform drawn = placed;
  if (stated.look && stated.look->scale) drawn.scale = product(drawn.scale, *stated.look->scale);
  const bool hollow = stated.hollow.value_or(false);
  ObjectShapes shapes{{*collision, &SubShape::collides, placed, hollow}, {*visual, &SubShape::drawn, drawn, hollow}};
  if (shapes.visual.sub_shapes().empty()) return std::nullopt;
  return shapes;
}

bool is_buried(const CheckContext& context, ObjectIndex object, const Vec3& point, const Separation& gap) {
  if (context.level().objects[object].motion) return false;
  const World& world = context.game().world();
  const Vec3 across = (gap.point - point) * buried_share;
  Filter filter = context.game().player_settings().filter;
  auto hit = world.cast_ray(point, across, filter);
  if (hit && game::object_of_solid(context.game(), hit->object) == object) {
    filter.ignore = hit->object;
    hit = world.cast_ray(point, across, filter);
  }
  const auto owner = hit ? game::object_of_solid(context.game(), hit->object) : std::nullopt;
  return owner && *owner != object && !context.level().objects[*owner].motion;
}

void SurfaceGaps::add(const Vec3& point, double width) {
  points.push_back(point);
  if (width <= widest) return;
  widest = width;
  std::swap(points.front(), points.back());
}

Finding SurfaceGaps::finding(const CheckContext& context, ObjectIndex object) const {
  Finding finding = context.new_finding(object);
  finding.position = points.front();
  const std::size_t stride = points.size() / max_spots + 1;
  for (std::size_t i = stride; i < points.size(); i += stride) finding.spots.push_back(points[i]);
  return finding;
}

SurfaceGaps find_overhang(CheckContext& context, ObjectIndex object, const PlacedShape& inner,
                          const PlacedShape& outer) {
  const auto is_outside = [&](const SurfacePoint& point) { return !outer.surrounds(point.position); };
  SurfaceGaps gaps;
  for (const SubShape* sub_shape : inner.sub_shapes()) {
    const SurfaceGaps found =
        find_gaps(context, object, inner, *sub_shape, outer, noticeable_gap * context.height(), is_outside);
    // The first point has the widest gap, so it is the only one that can replace the widest so far.
    for (const Vec3& point : found.points) gaps.add(point, found.widest);
  }
  return gaps;
}

}  // namespace surefoot::checker
