#include "editor/tools/ladder_site.hpp"

#include <cmath>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/tools/snapping.hpp"

namespace surefoot::editor {
namespace {

/// How far a wall may lean, as the sine of the angle.
constexpr double most_wall_lean = 0.25;
/// How far up and down a wall is followed, in character heights.
constexpr int farthest_wall_end = 32;

/// Nothing if the ray starts in a solid.
std::optional<WorldHit> first_solid_along(const ToolContext& context, const Vec3& origin, const Vec3& delta) {
  const auto hit = context.scene.world().cast_ray(origin, delta, context.character.filter);
  return hit && hit->fraction > 0 ? hit : std::nullopt;
}

std::optional<WorldHit> nearest_wall(const ToolContext& context, const Vec3& origin, const Vec3& up) {
  std::optional<WorldHit> nearest;
  for (int facing = 0; facing < 360; facing += 15) {
    const auto hit = first_solid_along(context, origin, forward_for(facing, up) * context.character.height);
    if (!hit || std::abs(dot(hit->normal, up)) > most_wall_lean) continue;
    if (!nearest || hit->fraction < nearest->fraction) nearest = hit;
  }
  return nearest;
}

/// How far the wall goes on above a point on it. `out` is its level normal.
double wall_above(const ToolContext& context, const Vec3& point, const Vec3& out, const Vec3& up) {
  constexpr int strides_in_a_height = 4;
  const double radius = context.character.radius;
  const double stride = context.character.height / strides_in_a_height;
  double rise = stride;
  for (int i = 1; i < farthest_wall_end * strides_in_a_height; ++i, rise += stride) {
    if (!first_solid_along(context, point + up * rise + out * radius, out * (-2 * radius))) break;
  }
  const auto top = first_solid_along(context, point + up * rise - out * (radius / 8), up * (-2 * stride));
  return top ? dot(top->point - point, up) : rise;
}

/// The wall is looked for from `origin`, and the ladder is put on it opposite `place`.
std::optional<LadderSite> site_seen_from(const ToolContext& context, const Vec3& origin, const Vec3& place) {
  const CharacterSettings& character = context.character;
  const Vec3 up = context.up_at(place);
  const auto wall = nearest_wall(context, origin, up);
  if (!wall) return std::nullopt;
  const Vec3 out = across(wall->normal, up);
  const Vec3 side = cross(up, out);
  const Vec3 point = wall->point + side * dot(place - wall->point, side);
  const auto floor =
      first_solid_along(context, point + out * (character.radius / 2), up * (-farthest_wall_end * character.height));
  const double below = dot(point - (floor ? floor->point : place), up);
  const double height = below + wall_above(context, wall->point, out, up);
  if (height <= character.step_height) return std::nullopt;
  return LadderSite{round_to_unit(point - up * below, context.fine_unit()),
                    euler_degrees_of(rotation_of({side, up, out}), {}), round_to_unit(height, context.fine_unit())};
}

}  // namespace

std::optional<LadderSite> ladder_site_near(const ToolContext& context, const Vec3& place) {
  // The place may be on the wall itself, so the search starts a little towards the camera, where there is air.
  const Vec3 origin = place + normalized(context.view.eye - place) * (context.character.radius / 4);
  if (const auto site = site_seen_from(context, origin, place)) return site;
  // A kerb, or ground that rises, may hide the wall from so low down.
  return site_seen_from(context, origin + context.up_at(place) * context.character.step_height, place);
}

}  // namespace surefoot::editor
