#include "planner/landings.hpp"

#include <algorithm>
#include <tuple>

#include "collision/queries.hpp"
#include "game/inspection.hpp"
#include "planner/ground_facets.hpp"
#include "planner/lattice.hpp"

namespace surefoot::planner {
namespace {

/// In cells. Within the first every column is looked at. Beyond it they are thinned, to about the second each way.
constexpr std::int64_t close_columns = 4;
constexpr std::int64_t most_columns = 12;

double slack_of(const Agility& agility) {
  return 2 * agility.cell + agility.settings.coyote_time * agility.settings.run_speed;
}

/// Where to drop rays on a mover: on its middle, and on rings about the body.
std::vector<Vec3> aims_at(const Collider& deck, const CharacterState& body, const Agility& agility) {
  std::vector<Vec3> aims{across(center_of(deck.bounds()) - body.position, body.up)};
  const Frame frame = upright_frame({}, body.up);
  const double farthest = agility.reach(0) + agility.cell;
  for (const double share : {0.25, 0.5, 0.75, 1.0}) {
    for (std::size_t i = 0; i < compass.size(); ++i) {
      for (const Vec3& way : {compass[i], compass[i] + compass[(i + 1) % compass.size()]}) {
        aims.push_back(frame.vector_to_world(normalized(way)) * (share * farthest));
      }
    }
  }
  return aims;
}

}  // namespace

bool may_reach(const Agility& agility, double distance, double rise) {
  return rise <= agility.apex + agility.cell / 2 && distance <= agility.reach(rise) + slack_of(agility);
}

std::vector<Landings::Spot>& Landings::column(std::uint32_t character, std::int64_t x, std::int64_t z) {
  const auto [entry, is_new] = columns_.try_emplace(key_of({x, z}, character));
  if (!is_new) return entry->second;
  const Agility& agility = scenery_.agilities[character];
  const Bounds level = scenery_.frame.to_local(scenery_.bounds);
  const Vec3 middle{static_cast<double>(x) * agility.cell, center_of(level).y, static_cast<double>(z) * agility.cell};
  const Bounds prism = around(middle, {agility.cell / 2, half_size_of(level).y + agility.cell, agility.cell / 2});
  const double steepest = cos_degrees(agility.settings.max_slope + 1);
  std::vector<GroundFacet> facets;
  for_each_ground_facet(scenery_, agility.settings.filter, prism, [&](const GroundFacet& facet) {
    const bool is_floor = std::abs(facet.flatness) >= steepest && !facet.is_underside && facet.area > 0;
    if (is_floor || (facet.is_round && contains(prism, {facet.middle, facet.middle}))) facets.push_back(facet);
  });
  const auto order = [](const GroundFacet& f) { return std::tuple(f.middle.y, f.area, f.middle.x, f.middle.z); };
  std::sort(facets.begin(), facets.end(), [&](const auto& a, const auto& b) { return order(a) > order(b); });
  std::vector<Spot>& spots = entry->second;
  for (const GroundFacet& facet : facets) {
    if (spots.empty() || facet.middle.y < spots.back().surface.y - agility.cell) spots.push_back({facet.middle});
  }
  return spots;
}

bool Landings::has_room(const Agility& agility, Spot& spot) {
  if (spot.room != Spot::Room::unknown) return spot.room == Spot::Room::enough;
  spot.room = Spot::Room::too_little;
  const CharacterSettings& settings = agility.settings;
  const Vec3 up = scenery_.frame.axes().y;
  const Vec3 surface = scenery_.frame.to_world(spot.surface);
  const Vec3 just_above = surface + up * (settings.radius / 4);
  if (!is_clear(agility, just_above, surface + up * settings.height)) return false;
  if (scenery_.still.object_at(just_above, settings.filter)) return false;
  const CharacterState placed = place(scenery_.still, settings, surface, up, scratch_);
  if (placed.stuck || length(placed.position - surface) > agility.cell) return false;
  spot.feet = placed.position;
  spot.room = Spot::Room::enough;
  return true;
}

void Landings::find_still(const Game& game, double least_rise, std::vector<Landing>& found) {
  if (!scenery_.is_flat) return;
  const std::uint32_t character = game::character_index(game);
  const Agility& agility = scenery_.agilities[character];
  const Vec3 feet = scenery_.frame.to_local(game.player().position);
  const double farthest = agility.reach(least_rise) + slack_of(agility);
  const std::int64_t span = cell_number(farthest, agility.cell);
  const std::int64_t thinning = (span + most_columns - 1) / most_columns;
  const auto look = [&](std::int64_t x, std::int64_t z) {
    if (length({static_cast<double>(x), 0, static_cast<double>(z)}) * agility.cell > farthest + agility.cell) return;
    for (Spot& spot : column(character, cell_number(feet.x, agility.cell) + x, cell_number(feet.z, agility.cell) + z)) {
      const double rise = spot.surface.y - feet.y;
      const double distance = length(horizontal(spot.surface - feet));
      if (rise < least_rise || !may_reach(agility, distance, rise) || !has_room(agility, spot)) continue;
      found.push_back({spot.feet, distance});
    }
  };
  const std::int64_t last = span / thinning * thinning;
  for (std::int64_t x = -last; x <= last; x += thinning) {
    for (std::int64_t z = -last; z <= last; z += thinning) {
      if (std::max(std::abs(x), std::abs(z)) > close_columns) look(x, z);
    }
  }
  for (std::int64_t x = -close_columns; x <= close_columns; ++x) {
    for (std::int64_t z = -close_columns; z <= close_columns; ++z) look(x, z);
  }
}

void Landings::find_moving(const Game& game, std::vector<Landing>& found) const {
  const Agility& agility = scenery_.agility_in(game);
  const CharacterState& body = game.player();
  const double top = agility.apex + agility.cell;
  const double depth = top + 2 * (agility.apex + body.height);
  for (const Traveller& traveller : scenery_.timetable.travellers()) {
    if (distance_between(traveller.range, {body.position, body.position}) > agility.longest_reach() + depth) continue;
    const Transform pose = pose_after(game, traveller.object, agility.air_ticks(0));
    for (const ObjectId solid : traveller.solids) {
      const auto deck = make_collider(game.world().find(solid)->shape, pose);
      if (!deck || solid == body.ground.object) continue;
      for (const Vec3& aim : aims_at(*deck, body, agility)) {
        const auto hit = cast_ray(*deck, body.position + aim + body.up * top, body.up * -depth);
        if (!hit || hit->fraction == 0 || !may_reach(agility, length(aim), top - hit->fraction * depth)) continue;
        found.push_back({hit->point, length(aim), traveller.object});
      }
    }
  }
}

bool Landings::is_clear(const Agility& agility, const Vec3& from, const Vec3& to) const {
  const auto hit = scenery_.still.cast_ray(from, to - from, agility.settings.filter);
  return !hit || scenery_.still.find(hit->object)->options.one_way;
}

bool Landings::is_in_sight(const Game& game, const Vec3& landing) const {
  const Agility& agility = scenery_.agility_in(game);
  const CharacterState& body = game.player();
  const Vec3 eye = body.up * (body.height - agility.settings.radius);
  if (is_clear(agility, body.position + eye, landing + eye)) return true;
  // Over a hurdle or a ledge's lip, and then down.
  const Vec3 apex = body.position + body.up * (agility.apex + agility.settings.radius);
  const Vec3 above = apex + across(landing - apex, body.up);
  return is_clear(agility, apex, above) && is_clear(agility, body.position + eye, apex) &&
         is_clear(agility, above, landing + body.up * (agility.settings.radius / 2));
}

}  // namespace surefoot::planner
