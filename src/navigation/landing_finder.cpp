#include "navigation/landing_finder.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "collision/queries.hpp"
#include "navigation/surface_patches.hpp"

namespace surefoot::navigation {
namespace {

/// Every column within `dense_columns` of the body is scanned. Further out, at most `max_columns` in each direction
/// are.
constexpr std::int64_t dense_columns = 4;
constexpr std::int64_t max_columns = 12;

double slack_of(const MovementProfile& profile) {
  return 2 * profile.cell_size + profile.settings.coyote_time * profile.settings.run_speed;
}

/// Where to cast rays down at a shape, relative to the body: at the shape's centre, and on four rings round the body.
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

double landing_search_depth(const MovementProfile& profile, const CharacterState& body) {
  return profile.apex + profile.cell_size + 2 * (profile.apex + body.height);
}

auto LandingFinder::column(const MovementProfile& profile, std::int64_t x, std::int64_t z) -> std::vector<Candidate>& {
  const auto [entry, is_new] = columns_.try_emplace(hash_key({x, z}, profile.index));
  if (!is_new) return entry->second;
  const double cell = profile.cell_size;
  const Bounds bounds = level_.frame.to_local(level_.bounds);
  const Vec3 middle{static_cast<double>(x) * cell, center_of(bounds).y, static_cast<double>(z) * cell};
  const Bounds prism = around(middle, {cell / 2, half_size_of(bounds).y + cell, cell / 2});
  const double steepest = cos_degrees(profile.settings.max_slope + 1);
  std::vector<SurfacePatch> patches;
  for_each_surface_patch(level_, profile.settings.filter, prism, [&](const SurfacePatch& patch) {
    const bool is_floor = std::abs(patch.normal_y) >= steepest && !patch.is_underside && patch.area > 0;
    if (is_floor || (patch.is_round && contains(prism, {patch.middle, patch.middle}))) patches.push_back(patch);
  });
  const auto order = [](const SurfacePatch& f) { return std::tuple(f.middle.y, f.area, f.middle.x, f.middle.z); };
  std::ranges::sort(patches, std::greater(), order);
  std::vector<Candidate>& candidates = entry->second;
  for (const SurfacePatch& patch : patches) {
    if (candidates.empty() || patch.middle.y < candidates.back().surface.y - cell) candidates.push_back({patch.middle});
  }
  return candidates;
}

std::optional<Vec3> LandingFinder::fit_body(const MovementProfile& profile, const Vec3& surface) {
  const CharacterSettings& settings = profile.settings;
  const Vec3 up = level_.frame.axes().y;
  const Vec3 just_above = surface + up * (settings.radius / 4);
  if (!level_.is_clear(profile, just_above, surface + up * settings.height)) return std::nullopt;
  if (level_.static_world.object_at(just_above, settings.filter)) return std::nullopt;
  const CharacterState placed = place(level_.static_world, settings, surface, up, scratch_);
  if (placed.stuck || length(placed.position - surface) > profile.cell_size) return std::nullopt;
  return placed.position;
}

auto LandingFinder::on_static(const MovementProfile& profile, const Vec3& position, double min_rise)
    -> std::vector<Landing> {
  if (!level_.has_fixed_up) return {};
  const double cell = profile.cell_size;
  const Vec3 feet = level_.frame.to_local(position);
  const double farthest = profile.jump_range(min_rise) + slack_of(profile);
  const std::int64_t span = cell_index(farthest, cell);
  const std::int64_t column_step = (span + max_columns - 1) / max_columns;
  std::vector<Landing> found;
  const auto scan_column = [&](std::int64_t x, std::int64_t z) {
    if (length({static_cast<double>(x), 0, static_cast<double>(z)}) * cell > farthest + cell) return;
    for (auto& [surface, is_tested, fit] :
         column(profile, cell_index(feet.x, cell) + x, cell_index(feet.z, cell) + z)) {
      const double rise = surface.y - feet.y;
      const double distance = length(horizontal(surface - feet));
      if (rise < min_rise || !is_in_jump_range(profile, distance, rise)) continue;
      if (!std::exchange(is_tested, true)) fit = fit_body(profile, level_.frame.to_world(surface));
      if (fit) found.push_back({*fit, distance});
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
  return found;
}

auto LandingFinder::on_shape(const MovementProfile& profile, const CharacterState& body, const Shape& shape,
                             const Transform& pose) -> std::vector<Landing> {
  const auto collider = make_collider(shape, pose);
  if (!collider) return {};
  const double top = profile.apex + profile.cell_size;
  const double depth = landing_search_depth(profile, body);
  std::vector<Landing> found;
  for (const Vec3& offset : ray_offsets(*collider, body, profile)) {
    const auto hit = cast_ray(*collider, body.position + offset + body.up * top, body.up * -depth);
    if (!hit || hit->fraction == 0 || !is_in_jump_range(profile, length(offset), top - hit->fraction * depth)) continue;
    found.push_back({hit->point, length(offset)});
  }
  return found;
}

bool LandingFinder::is_in_sight(const MovementProfile& profile, const CharacterState& body, const Vec3& landing) const {
  const Vec3 eye = body.up * (body.height - profile.settings.radius);
  if (level_.is_clear(profile, body.position + eye, landing + eye)) return true;
  // Otherwise try up to the apex, across and down, as over a hurdle or the lip of a ledge.
  const Vec3 apex = body.position + body.up * (profile.apex + profile.settings.radius);
  const Vec3 above = apex + project_on_plane(landing - apex, body.up);
  return level_.is_clear(profile, apex, above) && level_.is_clear(profile, body.position + eye, apex) &&
         level_.is_clear(profile, above, landing + body.up * (profile.settings.radius / 2));
}

}  // namespace surefoot::navigation
