#include "navigation/landing_finder.hpp"

#include <algorithm>
#include <tuple>

#include "collision/queries.hpp"
#include "game/inspection.hpp"
#include "navigation/nav_grid.hpp"
#include "navigation/surface_patches.hpp"

namespace surefoot::planner {
namespace {

/// In cells. Within the first every column is looked at. Beyond it they are thinned, to about the second each way.
constexpr std::int64_t dense_columns = 4;
constexpr std::int64_t max_columns = 12;

double slack_of(const MovementProfile& profile) {
  return 2 * profile.cell_size + profile.settings.coyote_time * profile.settings.run_speed;
}

/// Where to drop rays on a mover: on its middle, and on rings about the body.
std::vector<Vec3> ray_offsets(const Collider& collider, const CharacterState& body, const MovementProfile& profile) {
  std::vector<Vec3> offsets{project_on_plane(center_of(collider.bounds()) - body.position, body.up)};
  const Frame frame = upright_frame({}, body.up);
  const double farthest = profile.jump_range(0) + profile.cell_size;
  for (const double share : {0.25, 0.5, 0.75, 1.0}) {
    for (std::size_t i = 0; i < grid_directions.size(); ++i) {
      for (const Vec3& direction :
           {grid_directions[i], grid_directions[i] + grid_directions[(i + 1) % grid_directions.size()]}) {
        offsets.push_back(frame.vector_to_world(normalized(direction)) * (share * farthest));
      }
    }
  }
  return offsets;
}

}  // namespace

bool is_in_jump_range(const MovementProfile& profile, double distance, double rise) {
  return rise <= profile.apex + profile.cell_size / 2 && distance <= profile.jump_range(rise) + slack_of(profile);
}

std::vector<LandingFinder::Candidate>& LandingFinder::column(std::uint32_t character, std::int64_t x, std::int64_t z) {
  const auto [entry, is_new] = columns_.try_emplace(hash_key({x, z}, character));
  if (!is_new) return entry->second;
  const MovementProfile& profile = analysis_.profiles[character];
  const Bounds level = analysis_.frame.to_local(analysis_.bounds);
  const Vec3 middle{static_cast<double>(x) * profile.cell_size, center_of(level).y,
                    static_cast<double>(z) * profile.cell_size};
  const Bounds prism =
      around(middle, {profile.cell_size / 2, half_size_of(level).y + profile.cell_size, profile.cell_size / 2});
  const double steepest = cos_degrees(profile.settings.max_slope + 1);
  std::vector<SurfacePatch> patches;
  for_each_surface_patch(analysis_, profile.settings.filter, prism, [&](const SurfacePatch& patch) {
    const bool is_floor = std::abs(patch.normal_y) >= steepest && !patch.is_underside && patch.area > 0;
    if (is_floor || (patch.is_round && contains(prism, {patch.middle, patch.middle}))) patches.push_back(patch);
  });
  const auto order = [](const SurfacePatch& f) { return std::tuple(f.middle.y, f.area, f.middle.x, f.middle.z); };
  std::sort(patches.begin(), patches.end(), [&](const auto& a, const auto& b) { return order(a) > order(b); });
  std::vector<Candidate>& candidates = entry->second;
  for (const SurfacePatch& patch : patches) {
    if (candidates.empty() || patch.middle.y < candidates.back().surface.y - profile.cell_size)
      candidates.push_back({patch.middle});
  }
  return candidates;
}

bool LandingFinder::has_room(const MovementProfile& profile, Candidate& candidate) {
  if (candidate.room != Candidate::Room::unknown) return candidate.room == Candidate::Room::enough;
  candidate.room = Candidate::Room::too_little;
  const CharacterSettings& settings = profile.settings;
  const Vec3 up = analysis_.frame.axes().y;
  const Vec3 surface = analysis_.frame.to_world(candidate.surface);
  const Vec3 just_above = surface + up * (settings.radius / 4);
  if (!is_clear(profile, just_above, surface + up * settings.height)) return false;
  if (analysis_.static_world.object_at(just_above, settings.filter)) return false;
  const CharacterState placed = place(analysis_.static_world, settings, surface, up, scratch_);
  if (placed.stuck || length(placed.position - surface) > profile.cell_size) return false;
  candidate.feet = placed.position;
  candidate.room = Candidate::Room::enough;
  return true;
}

void LandingFinder::find_static(const Game& game, double min_rise, std::vector<Landing>& found) {
  if (!analysis_.has_fixed_up) return;
  const std::uint32_t character = game::character_index(game);
  const MovementProfile& profile = analysis_.profiles[character];
  const Vec3 feet = analysis_.frame.to_local(game.player().position);
  const double farthest = profile.jump_range(min_rise) + slack_of(profile);
  const std::int64_t span = cell_index(farthest, profile.cell_size);
  const std::int64_t column_step = (span + max_columns - 1) / max_columns;
  const auto scan_column = [&](std::int64_t x, std::int64_t z) {
    if (length({static_cast<double>(x), 0, static_cast<double>(z)}) * profile.cell_size > farthest + profile.cell_size)
      return;
    for (Candidate& candidate :
         column(character, cell_index(feet.x, profile.cell_size) + x, cell_index(feet.z, profile.cell_size) + z)) {
      const double rise = candidate.surface.y - feet.y;
      const double distance = length(horizontal(candidate.surface - feet));
      if (rise < min_rise || !is_in_jump_range(profile, distance, rise) || !has_room(profile, candidate)) continue;
      found.push_back({candidate.feet, distance});
    }
  };
  const std::int64_t last = span / column_step * column_step;
  for (std::int64_t x = -last; x <= last; x += column_step) {
    for (std::int64_t z = -last; z <= last; z += column_step) {
      if (std::max(std::abs(x), std::abs(z)) > dense_columns) scan_column(x, z);
    }
  }
  for (std::int64_t x = -dense_columns; x <= dense_columns; ++x) {
    for (std::int64_t z = -dense_columns; z <= dense_columns; ++z) scan_column(x, z);
  }
}

void LandingFinder::find_moving(const Game& game, std::vector<Landing>& found) const {
  const MovementProfile& profile = analysis_.profile_for(game);
  const CharacterState& body = game.player();
  const double top = profile.apex + profile.cell_size;
  const double depth = top + 2 * (profile.apex + body.height);
  for (const PlatformSweep& platform : analysis_.schedule.platforms()) {
    if (distance_between(platform.range, {body.position, body.position}) > profile.max_jump_range() + depth) continue;
    const Transform pose = pose_after(game, platform.object, profile.air_ticks(0));
    for (const ObjectId solid : platform.solids) {
      const auto collider = make_collider(game.world().find(solid)->shape, pose);
      if (!collider || solid == body.ground.object) continue;
      for (const Vec3& offset : ray_offsets(*collider, body, profile)) {
        const auto hit = cast_ray(*collider, body.position + offset + body.up * top, body.up * -depth);
        if (!hit || hit->fraction == 0 || !is_in_jump_range(profile, length(offset), top - hit->fraction * depth))
          continue;
        found.push_back({hit->point, length(offset), platform.object});
      }
    }
  }
}

bool LandingFinder::is_clear(const MovementProfile& profile, const Vec3& from, const Vec3& to) const {
  const auto hit = analysis_.static_world.cast_ray(from, to - from, profile.settings.filter);
  return !hit || analysis_.static_world.find(hit->object)->options.one_way;
}

bool LandingFinder::is_in_sight(const Game& game, const Vec3& landing) const {
  const MovementProfile& profile = analysis_.profile_for(game);
  const CharacterState& body = game.player();
  const Vec3 eye = body.up * (body.height - profile.settings.radius);
  if (is_clear(profile, body.position + eye, landing + eye)) return true;
  // Over a hurdle or a ledge's lip, and then down.
  const Vec3 apex = body.position + body.up * (profile.apex + profile.settings.radius);
  const Vec3 above = apex + project_on_plane(landing - apex, body.up);
  return is_clear(profile, apex, above) && is_clear(profile, body.position + eye, apex) &&
         is_clear(profile, above, landing + body.up * (profile.settings.radius / 2));
}

}  // namespace surefoot::planner
