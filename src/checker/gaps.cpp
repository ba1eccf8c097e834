#include "checker/gaps.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/linear.hpp"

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

Side::Side(std::shared_ptr<const Figure> figure, bool Piece::*chosen, const Transform& transform, bool hollow)
    : figure_(std::move(figure)), transform_(transform) {
  for (const Piece& piece : *figure_) {
    if (!(piece.*chosen)) continue;
    Shape shape = piece.shape;
    if (!world_.add(shape, transform, {.hollow = hollow})) {
      // A round look on an object that is scaled unevenly is an ellipsoid, which a world holds only as a mesh.
      const auto mesh = mesh_of(triangles_of(shape));
      if (!mesh || !world_.add(*mesh, transform)) continue;
      shape = *mesh;
    }
    pieces_.push_back(&piece);
    bounds_ = merged(bounds_, bounds_of(shape, transform));
  }
  world_.optimize();
}

bool Side::holds(const Vec3& point) const { return static_cast<bool>(world_.object_at(point)); }

bool Side::surrounds(const Vec3& point) const {
  if (!contains(bounds_, {point, point})) return false;
  if (holds(point)) return true;
  const double reach = length(bounds_.high - bounds_.low);
  const auto is_open = [&](const Vec3& way) { return !world_.cast_ray(point, way * reach); };
  return std::count_if(six_ways.begin(), six_ways.end(), is_open) <= 1;
}

bool has_other_look(const LevelObject& object) { return object.look && (object.look->shape || object.look->scale); }

std::optional<Sides> sides_of(Subject& subject, ObjectIndex object, Findings& findings) {
  const LevelObject& stated = subject.level().objects[object];
  if (stated.look && !stated.look->visible.value_or(true)) return std::nullopt;
  const auto felt = subject.figures().figure_of(stated.shape);
  const auto seen = stated.look && stated.look->shape ? subject.figures().figure_of(*stated.look->shape) : felt;
  if (!felt || !seen) {
    Finding finding = subject.about(object);
    finding.position = middle_of(stated);
    finding.cause = "What is drawn cannot be opened: " + (seen ? felt : seen).error().message + '.';
    finding.remedy = R"(Mend the file, or its name in "look".)";
    findings.push_back(std::move(finding));
    return std::nullopt;
  }
  const Transform placed = transform_of(stated);
  Transform drawn = placed;
  if (stated.look && stated.look->scale) drawn.scale = product(drawn.scale, *stated.look->scale);
  const bool hollow = stated.hollow.value_or(false);
  Sides sides{{*felt, &Piece::collides, placed, hollow}, {*seen, &Piece::drawn, drawn, hollow}};
  if (sides.seen.pieces().empty()) return std::nullopt;
  return sides;
}

bool is_buried(const Subject& subject, ObjectIndex object, const Vec3& point, const Separation& gap) {
  if (subject.level().objects[object].motion) return false;
  const World& world = subject.game().world();
  const Vec3 across = (gap.point - point) * buried_share;
  Filter filter = subject.game().player_settings().filter;
  auto hit = world.cast_ray(point, across, filter);
  if (hit && subject.owner_of(hit->object) == object) {
    filter.ignore = hit->object;
    hit = world.cast_ray(point, across, filter);
  }
  const auto owner = hit ? subject.owner_of(hit->object) : std::nullopt;
  return owner && *owner != object && !subject.level().objects[*owner].motion;
}

void Gaps::add(const Vec3& point, double width) {
  points.push_back(point);
  if (width <= widest) return;
  widest = width;
  std::swap(points.front(), points.back());
}

Finding Gaps::finding(const Subject& subject, ObjectIndex object) const {
  Finding finding = subject.about(object);
  finding.position = points.front();
  const std::size_t stride = points.size() / most_spots + 1;
  for (std::size_t i = stride; i < points.size(); i += stride) finding.spots.push_back(points[i]);
  return finding;
}

Gaps overhang(Subject& subject, ObjectIndex object, const Side& inner, const Side& outer) {
  const auto is_outside = [&](const SurfacePoint& point) { return !outer.surrounds(point.position); };
  Gaps gaps;
  for (const Piece* piece : inner.pieces()) {
    const Gaps found = find_gaps(subject, object, inner, *piece, outer, fair_margin * subject.height(), is_outside);
    // The first of them is the widest.
    for (const Vec3& point : found.points) gaps.add(point, found.widest);
  }
  return gaps;
}

}  // namespace surefoot::checker
