#include "character/locomotion/probe_rays.hpp"

#include <algorithm>
#include <utility>

#include "collision/queries.hpp"
#include "collision/rays.hpp"

namespace surefoot {
namespace {

/// Touching counts, so a miss by no more than rounding is a hit.
std::optional<Hit> cast_with_slack(const ConvexPiece& shape, const Vec3& from, const Vec3& way, double slack) {
  if (const auto* round = std::get_if<Capsule>(&shape)) {
    return ray_against_capsule(from, way, {round->a, round->b, round->radius + slack});
  }
  const auto& [frame, half_size] = *std::get_if<Obb>(&shape);
  const Vec3 start = frame.to_local(from);
  const Vec3 span = frame.vector_to_local(way);
  auto hit = ray_against_box(start, span, half_size + splat(slack));
  if (!hit) return std::nullopt;
  if (const auto exact = ray_against_box(start, span, half_size)) hit = exact;
  return Hit{hit->fraction, frame.to_world(hit->point - offset_from_box(hit->point, half_size)),
             frame.vector_to_world(hit->normal)};
}

double clearance_of(const ConvexPiece& shape, const Vec3& from, const Vec3& way) {
  if (const auto* round = std::get_if<Capsule>(&shape))
    return separation(Capsule{from, from + way, 0}, *round).distance;
  const auto& [frame, half_size] = *std::get_if<Obb>(&shape);
  const Vec3 start = frame.to_local(from);
  const Vec3 span = frame.vector_to_local(way);
  return length(offset_from_box(start + span * closest_fraction_to_box(start, span, half_size), half_size));
}

/// Above the object's own position, before it is scaled or turned.
double center_height(const Shape& shape) {
  if (const auto* box = std::get_if<Box>(&shape)) return box->center.y;
  if (const auto* sphere = std::get_if<Sphere>(&shape)) return sphere->center.y;
  if (const auto* capsule = std::get_if<Capsule>(&shape)) return (capsule->a.y + capsule->b.y) / 2;
  const auto* mesh = std::get_if<Mesh>(&shape);
  const Bounds bounds = mesh != nullptr ? mesh->bounds() : std::get_if<Terrain>(&shape)->bounds();
  return bounds.empty() ? 0 : center_of(bounds).y;
}

}  // namespace

ProbeRays::ProbeRays(BoxMover& mover, double stride, double further, Purpose purpose)
    : mover_(mover), purpose_(purpose) {
  const ProbeSettings& box = mover.box;
  const double reach = std::max(box.front, box.back) + stride * box.probe_factor / box.speed_unit + further;
  reach_ = mover.tolerances.snap(std::min(reach, tolerance::largest_coordinate));
}

Vec3 ProbeRays::ray_of(ProbeSide side) const {
  const double aside = side == ProbeSide::middle ? 0 : side == ProbeSide::left ? 1 : -1;
  return mover_.forward() * reach_ + cross(unit_y, mover_.forward()) * (aside * mover_.box.half_width);
}

Bounds ProbeRays::region() const {
  const Vec3& feet = mover_.position();
  const Bounds ends = spanning(feet + ray_of(ProbeSide::left), feet + ray_of(ProbeSide::right));
  // The debug trace also lists near misses, since they are what its reader looks for.
  const double margin = mover_.trace.enabled ? reach_ : mover_.tolerances.skin;
  return grown(merged(ends, feet + unit_y * mover_.height()), splat(margin));
}

bool ProbeRays::is_near(const Bounds& bounds) const { return gaps_between(bounds, region()) == Vec3{}; }

ProbeTarget ProbeRays::target_of(const Collider& solid) const {
  const LocalSolids& geometry = mover_.geometry;
  const Object& object = *geometry.world.objects[solid.id.index];
  const double middle = geometry.frame.to_local(object.transform.position).y - mover_.position().y +
                        center_height(object.shape) * object.transform.scale.y;
  ProbeTarget target{std::nullopt, &solid, object.options.user_data, mover_.tolerances.snap(middle)};
  if (is_box_object(solid)) target.shape = geometry.box_of(solid);
  if (solid.kind == Collider::Kind::rounded) {
    const auto [a, b, radius] = solid.capsule();
    target.shape = Capsule{geometry.frame.to_local(a), geometry.frame.to_local(b), radius};
  }
  return target;
}

std::optional<WorldHit> ProbeRays::ray_at(const ProbeTarget& target, const Vec3& from, const Vec3& way) const {
  const Frame& frame = mover_.frame;
  const double slack = mover_.tolerances.slack;
  if (!target.shape)
    return cast_ray(*target.solid, frame.to_world(from), frame.vector_to_world(way * (1 + slack / reach_)));
  const auto hit = cast_with_slack(*target.shape, from, way, slack);
  if (!hit) return std::nullopt;
  const auto* box = std::get_if<Obb>(&*target.shape);
  return WorldHit{{hit->fraction, mover_.to_world(hit->point), Vec3{} + frame.vector_to_world(hit->normal)},
                  {target.solid != nullptr ? target.solid->id : ObjectId{},
                   box != nullptr ? box->triangle_at(hit->point, hit->normal) : 0}};
}

Note ProbeRays::note_of(const ProbeTarget& target, ProbeSide side) const {
  const double height = std::clamp(target.middle_height, 0.0, mover_.height());
  const Vec3 from = mover_.position() + unit_y * height;
  const ObjectId object = target.solid != nullptr ? target.solid->id : ObjectId{};
  return {.purpose = purpose_,
          .from = mover_.to_world(from),
          .to = mover_.to_world(from + ray_of(side)),
          .probe = ProbeNote{side, object, target.user_data, target.middle_height, height, reach_}};
}

std::optional<ProbeHit> ProbeRays::cast_at(const ProbeTarget& target) const {
  const Vec3 from = mover_.position() + unit_y * std::clamp(target.middle_height, 0.0, mover_.height());
  std::optional<ProbeHit> nearest;
  for (const ProbeSide side : {ProbeSide::middle, ProbeSide::left, ProbeSide::right}) {
    const Vec3 way = ray_of(side);
    const auto hit = ray_at(target, from, way);
    auto wall = hit ? mover_.geometry.first_wall(from, way, hit->object) : std::nullopt;
    // A wall that is flush with the thing does not hide it.
    if (wall && (hit->fraction - wall->fraction) * length(way) <= mover_.tolerances.lip) wall.reset();
    if (hit && !wall && (!nearest || hit->fraction * length(way) < nearest->distance)) {
      nearest = ProbeHit{*hit, hit->fraction * length(way)};
    }
    if (!mover_.trace.enabled) continue;
    Note note = note_of(target, side);
    note.hit = hit;
    note.probe->wall = wall;
    if (hit)
      note.decision = wall ? Decision::cancelled : purpose_ == Purpose::use ? Decision::reached : Decision::refused;
    if (!hit && target.shape) note.probe->clearance = mover_.tolerances.snap(clearance_of(*target.shape, from, way));
    mover_.trace.notes.push_back(note);
  }
  return nearest;
}

std::optional<Decision> ProbeRays::why_not_probed(const Collider& object, ObjectId ground) const {
  if (!object.probed) return Decision::ignored;
  const double top = bounds_of(mover_.geometry.box_of(object)).high.y;
  if (object.id == ground || top <= mover_.position().y + mover_.tolerances.lip) return Decision::underfoot;
  return object.one_way ? std::optional(Decision::one_way) : std::nullopt;
}

std::optional<ProbeHit> ProbeRays::cast_at_objects(ObjectId ground) const {
  DebugTrace& trace = mover_.trace;
  const auto first_note = static_cast<std::ptrdiff_t>(trace.count());
  std::optional<ProbeHit> nearest;
  mover_.geometry.for_each_solid(region(), [&](const Collider& object) {
    if (!is_box_object(object) || !is_near(bounds_of(mover_.geometry.box_of(object)))) return;
    if (const auto reason = why_not_probed(object, ground)) {
      if (!trace.enabled) return;
      trace.notes.push_back(note_of(target_of(object), ProbeSide::middle));
      return trace.decide(trace.count(), *reason);
    }
    const auto probe_hit = cast_at(target_of(object));
    const auto order = [](const ProbeHit& one) { return std::pair(one.distance, one.hit.object.index); };
    if (probe_hit && (!nearest || order(*probe_hit) < order(*nearest))) nearest = probe_hit;
  });
  if (trace.enabled) {
    const auto order = [](const Note& note) { return std::pair(note.probe->object.index, note.probe->side); };
    std::sort(trace.notes.begin() + first_note, trace.notes.end(),
              [&](const Note& a, const Note& b) { return order(a) < order(b); });
  }
  return nearest;
}

}  // namespace surefoot
