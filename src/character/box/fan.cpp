#include "character/box/fan.hpp"

#include <algorithm>
#include <utility>

#include "collision/queries.hpp"
#include "collision/rays.hpp"

namespace surefoot::probes {
namespace {

/// Touching counts, so a miss by no more than rounding is a hit.
std::optional<Hit> touch(const Convex& shape, const Vec3& from, const Vec3& way, double slack) {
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

double clearance_of(const Convex& shape, const Vec3& from, const Vec3& way) {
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

Fan::Fan(Body& body, double stride, double further, Purpose purpose) : body_(body), purpose_(purpose) {
  const ProbeSettings& box = body.box;
  const double reach = std::max(box.front, box.back) + stride * box.probe_factor / box.speed_unit + further;
  reach_ = body.measures.tidy(std::min(reach, tolerance::largest_coordinate));
}

Vec3 Fan::way_of(ProbeSide side) const {
  const double aside = side == ProbeSide::middle ? 0 : side == ProbeSide::left ? 1 : -1;
  return body_.forward() * reach_ + cross(unit_y, body_.forward()) * (aside * body_.box.half_width);
}

Bounds Fan::region() const {
  const Vec3& feet = body_.position();
  const Bounds ends = spanning(feet + way_of(ProbeSide::left), feet + way_of(ProbeSide::right));
  // What is only near is tested for the notes' sake: a miss by a little is what a reader looks for.
  const double margin = body_.notebook.is_open ? reach_ : body_.measures.skin;
  return grown(merged(ends, feet + unit_y * body_.height()), splat(margin));
}

bool Fan::is_near(const Bounds& bounds) const { return gaps_between(bounds, region()) == Vec3{}; }

Target Fan::target_of(const Collider& solid) const {
  const Space& space = body_.space;
  const Object& object = *space.world.objects[solid.id.index];
  const double middle = space.frame.to_local(object.transform.position).y - body_.position().y +
                        center_height(object.shape) * object.transform.scale.y;
  Target target{std::nullopt, &solid, object.options.user_data, body_.measures.tidy(middle)};
  if (is_object(solid)) target.shape = space.box_of(solid);
  if (solid.kind == Collider::Kind::rounded) {
    const auto [a, b, radius] = solid.capsule();
    target.shape = Capsule{space.frame.to_local(a), space.frame.to_local(b), radius};
  }
  return target;
}

std::optional<WorldHit> Fan::ray_at(const Target& target, const Vec3& from, const Vec3& way) const {
  const Frame& frame = body_.space.frame;
  const double slack = body_.measures.slack;
  if (!target.shape)
    return cast_ray(*target.solid, frame.to_world(from), frame.vector_to_world(way * (1 + slack / reach_)));
  const auto hit = touch(*target.shape, from, way, slack);
  if (!hit) return std::nullopt;
  const auto* box = std::get_if<Obb>(&*target.shape);
  return WorldHit{{hit->fraction, body_.in_world(hit->point), Vec3{} + frame.vector_to_world(hit->normal)},
                  {target.solid != nullptr ? target.solid->id : ObjectId{},
                   box != nullptr ? box->triangle_at(hit->point, hit->normal) : 0}};
}

Note Fan::note_of(const Target& target, ProbeSide side) const {
  const double height = std::clamp(target.middle_height, 0.0, body_.height());
  const Vec3 from = body_.position() + unit_y * height;
  const ObjectId object = target.solid != nullptr ? target.solid->id : ObjectId{};
  return {.purpose = purpose_,
          .from = body_.in_world(from),
          .to = body_.in_world(from + way_of(side)),
          .probe = ProbeNote{side, object, target.user_data, target.middle_height, height, reach_}};
}

std::optional<Strike> Fan::cast_at(const Target& target) const {
  const Vec3 from = body_.position() + unit_y * std::clamp(target.middle_height, 0.0, body_.height());
  std::optional<Strike> nearest;
  for (const ProbeSide side : {ProbeSide::middle, ProbeSide::left, ProbeSide::right}) {
    const Vec3 way = way_of(side);
    const auto hit = ray_at(target, from, way);
    auto wall = hit ? body_.space.first_wall(from, way, hit->object) : std::nullopt;
    // A wall that is flush with the thing does not hide it.
    if (wall && (hit->fraction - wall->fraction) * length(way) <= body_.measures.lip) wall.reset();
    if (hit && !wall && (!nearest || hit->fraction * length(way) < nearest->distance)) {
      nearest = Strike{*hit, hit->fraction * length(way)};
    }
    if (!body_.notebook.is_open) continue;
    Note note = note_of(target, side);
    note.hit = hit;
    note.probe->wall = wall;
    if (hit)
      note.decision = wall ? Decision::cancelled : purpose_ == Purpose::use ? Decision::reached : Decision::refused;
    if (!hit && target.shape) note.probe->clearance = body_.measures.tidy(clearance_of(*target.shape, from, way));
    body_.notebook.notes.push_back(note);
  }
  return nearest;
}

std::optional<Decision> Fan::why_not_probed(const Collider& object, ObjectId ground) const {
  if (!object.probed) return Decision::ignored;
  const double top = bounds_of(body_.space.box_of(object)).high.y;
  if (object.id == ground || top <= body_.position().y + body_.measures.lip) return Decision::underfoot;
  return object.one_way ? std::optional(Decision::one_way) : std::nullopt;
}

std::optional<Strike> Fan::cast_at_objects(ObjectId ground) const {
  Notebook& notebook = body_.notebook;
  const auto first_note = static_cast<std::ptrdiff_t>(notebook.count());
  std::optional<Strike> nearest;
  body_.space.for_each_solid(region(), [&](const Collider& object) {
    if (!is_object(object) || !is_near(bounds_of(body_.space.box_of(object)))) return;
    if (const auto reason = why_not_probed(object, ground)) {
      if (!notebook.is_open) return;
      notebook.notes.push_back(note_of(target_of(object), ProbeSide::middle));
      return notebook.decide(notebook.count(), *reason);
    }
    const auto strike = cast_at(target_of(object));
    const auto order = [](const Strike& one) { return std::pair(one.distance, one.hit.object.index); };
    if (strike && (!nearest || order(*strike) < order(*nearest))) nearest = strike;
  });
  if (notebook.is_open) {
    const auto order = [](const Note& note) { return std::pair(note.probe->object.index, note.probe->side); };
    std::sort(notebook.notes.begin() + first_note, notebook.notes.end(),
              [&](const Note& a, const Note& b) { return order(a) < order(b); });
  }
  return nearest;
}

}  // namespace surefoot::probes
