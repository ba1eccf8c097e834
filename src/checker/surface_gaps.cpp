#include "checker/surface_gaps.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/linear.hpp"
#include "level/shapes.hpp"

namespace surefoot::checker {
namespace {

/// In body heights: a hand's breadth, about the least that a player notices in passing.
constexpr double fair_margin = 1.0 / 20;
constexpr std::size_t most_spots = 32;
/// The share of a gap in which a solid buries it. The rest lets what is drawn stand on that solid.
constexpr double buried_share = 15.0 / 16;

/// Near the axes but not on them, so that no ray runs along the edges of a mesh. Those to the sides rise, so as not to
/// slip under the rim of a mesh with no bottom.
constexpr std::array<Vec3, 6> six_ways{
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

bool PlacedShape::holds(const Vec3& point) const { return static_cast<bool>(world_.object_at(point)); }

bool PlacedShape::surrounds(const Vec3& point) const {
  if (!contains(bounds_, {point, point})) return false;
  if (holds(point)) return true;
  const double reach = length(bounds_.high - bounds_.low);
  const auto is_open = [&](const Vec3& way) { return !world_.cast_ray(point, way * reach); };
  return std::count_if(six_ways.begin(), six_ways.end(), is_open) <= 1;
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
  if (hit && context.owner_of(hit->object) == object) {
    filter.ignore = hit->object;
    hit = world.cast_ray(point, across, filter);
  }
  const auto owner = hit ? context.owner_of(hit->object) : std::nullopt;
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
  const std::size_t stride = points.size() / most_spots + 1;
  for (std::size_t i = stride; i < points.size(); i += stride) finding.spots.push_back(points[i]);
  return finding;
}

SurfaceGaps find_overhang(CheckContext& context, ObjectIndex object, const PlacedShape& inner,
                          const PlacedShape& outer) {
  const auto is_outside = [&](const SurfacePoint& point) { return !outer.surrounds(point.position); };
  SurfaceGaps gaps;
  for (const SubShape* sub_shape : inner.sub_shapes()) {
    const SurfaceGaps found =
        find_gaps(context, object, inner, *sub_shape, outer, fair_margin * context.height(), is_outside);
    // The first of them is the widest.
    for (const Vec3& point : found.points) gaps.add(point, found.widest);
  }
  return gaps;
}

}  // namespace surefoot::checker
