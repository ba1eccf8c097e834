#include "level/limits.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/linear.hpp"
#include "collision/terrain/tile_size.hpp"
#include "io/text.hpp"
#include "level/build.hpp"
#include "level/lane_layer.hpp"
#include "level/shapes.hpp"
#include "level/validate.hpp"

namespace surefoot::level {
namespace {

// Amounts are doubles, so that no sum can overflow.

/// Twice the largest terrain, or about 650 MB.
constexpr double max_terrain_cells = 0x1p27;
/// An update is one octave of noise at one sample, or what takes about as long.
constexpr double max_terrain_updates = 0x1p32;
/// Every tick tests the cells under the body.
constexpr double max_cells_under_a_body = 0x1p18;
/// Each patch of scatter scans all the ground that it may grow on.
constexpr double max_scatter_cells = 0x1p31;
/// What a solid that is not a terrain counts as, in that sum.
constexpr double cells_in_a_solid = 256;
/// Each takes about 200 bytes, and a few bytes of text can ask for a thousand.
constexpr double max_stair_steps = 0x1p20;
/// The planner measures each character by playing it for some seconds.
constexpr double max_characters_times_tick_rate = 0x1p20;
/// A body near a moving solid takes its tick in substeps, whose number grows with these two.
constexpr double max_turns_in_a_tick = 10;
constexpr double max_body_heights_in_a_tick = 10'000;

constexpr double tile_side = 1U << terrain_tile_level;
/// Copying a tile and finding its bounds again, in updates.
constexpr double updates_in_a_tile_copy = 1024;
/// Smoothing reads the samples round each one.
constexpr double updates_in_a_smoothing = 3;
/// Finding whether a part of a lane, or another terrain, is near a terrain.
constexpr double updates_in_a_lane_test = 32;

std::string integer_text(double number) { return std::to_string(static_cast<std::uint64_t>(number)); }

ValidationError over_limit(const JsonPath& path, const std::string& text) {
  return {path, text, ErrorCode::over_limit};
}

double tiles_in(const TerrainShape& terrain) {
  return std::ceil(static_cast<double>(terrain.columns - 1) / tile_side) *
         std::ceil(static_cast<double>(terrain.rows - 1) / tile_side);
}

bool has_base(const TerrainShape& terrain) { return terrain.heights || terrain.noise || terrain.image; }

/// A terrain that nothing shapes is two triangles, whatever its spacing.
bool is_flat(const TerrainShape& terrain, const Level& level) {
  return !has_base(terrain) && terrain.strokes.empty() && terrain.holes.empty() && !terrain.stitch.value_or(false) &&
         (level.lanes.empty() || !terrain.lanes.value_or(true));
}

struct TerrainWork {
  double tiles = 0;
  double updates = 0;
};

/// How many cells of one axis lie between two coordinates.
double cells_between(double from, double to, const TerrainShape& terrain, std::int64_t samples) {
  const auto cell = [&](double at) { return std::clamp(at / terrain.spacing, 0.0, static_cast<double>(samples)); };
  return cell(to) - cell(from) + 1;
}

/// Each stroke also copies the terrain's table of tiles.
TerrainWork work_of(const LevelStroke& stroke, const TerrainShape& terrain) {
  const Vec3 end = stroke.end.value_or(stroke.position);
  const Bounds brush = grown(spanning(stroke.position, end), splat(stroke.radius));
  const double columns = cells_between(brush.low.x, brush.high.x, terrain, terrain.columns);
  const double rows = cells_between(brush.low.z, brush.high.z, terrain, terrain.rows);
  // A long diagonal stroke touches only a band of its bounding rectangle.
  const double width = 2 * (stroke.radius / terrain.spacing + 2 * tile_side);
  const double band = (length(horizontal(end - stroke.position)) / terrain.spacing + width) * width;
  const double tiles = std::min((columns + tile_side) * (rows + tile_side), band) / square(tile_side);
  const double each = stroke.brush == Brush::smooth ? updates_in_a_smoothing : 1;
  return {tiles, std::min(columns * rows, band) * each + tiles * updates_in_a_tile_copy + tiles_in(terrain)};
}

/// A hole is cut by one stroke for each of its rows.
TerrainWork work_of(const LevelHole& hole, const TerrainShape& terrain) {
  const auto columns = static_cast<double>(hole.columns.value_or(1));
  const auto rows = static_cast<double>(hole.rows.value_or(1));
  const double tiles_across = columns / tile_side + 1;
  return {tiles_across * (rows / tile_side + 1),
          rows * (columns + tiles_across * updates_in_a_tile_copy + tiles_in(terrain))};
}

TerrainWork work_of(const TerrainShape& terrain) {
  // A terrain with no base stores only its edited tiles. Its table of tiles costs this share of storing them all.
  constexpr double table_share = 1.0 / 512;
  const double all = tiles_in(terrain);
  const double passes = terrain.noise ? noise_of(*terrain.noise).octaves : 1;
  TerrainWork work;
  if (has_base(terrain)) work = {all, all * square(tile_side) * passes};
  const auto add = [&](const TerrainWork& more) {
    work = {std::min(std::max(work.tiles, all * table_share) + more.tiles, all), work.updates + more.updates};
  };
  for (const LevelHole& hole : terrain.holes) add(work_of(hole, terrain));
  for (const LevelStroke& stroke : terrain.strokes) add(work_of(stroke, terrain));
  return work;
}

JsonPath scatter_path(const Level& level, std::size_t index) {
  return JsonPath().field("scatter").item(index, level.scatter[index].name);
}

/// Adds the terrains of objects or of scatter to `total`, those that are only drawn included, until it passes a limit.
MaybeError check_terrains(const Level& level, const auto& records, const auto& path_to, TerrainWork& total) {
  for (std::size_t i = 0; i < records.size(); ++i) {
    for_each_shape(records[i], [&](const LevelShape& shape) {
      const auto* terrain = std::get_if<TerrainShape>(&shape);
      const TerrainWork work = terrain != nullptr ? work_of(*terrain) : TerrainWork{};
      total = {total.tiles + work.tiles, total.updates + work.updates};
    });
    if (total.tiles * square(tile_side) > max_terrain_cells) {
      return over_limit(path_to(level, i), "takes the level's terrains past the limit of " +
                                               integer_text(max_terrain_cells) +
                                               " cells in all; use fewer terrains, or a wider spacing");
    }
    if (total.updates > max_terrain_updates) {
      return over_limit(path_to(level, i),
                        "takes the noise, holes and strokes of the level's terrains past the limit of " +
                            integer_text(max_terrain_updates) +
                            " sample updates in all; use fewer or smaller strokes, or a height image");
    }
  }
  return std::nullopt;
}

TerrainWork work_of(const LaneLayer& layer, const TerrainShape& terrain) {
  TerrainWork work;
  for (const LevelStroke& stroke : layer.strokes()) {
    const TerrainWork more = work_of(stroke, terrain);
    work = {work.tiles + more.tiles, work.updates + more.updates};
  }
  for (const LaneLayer::Segment& segment : layer.segments()) {
    const CellRange cells = layer.cells_of(segment);
    const double tiles = (cells.columns / tile_side + 1) * (cells.rows / tile_side + 1);
    work = {work.tiles + tiles, work.updates + 2.0 * cells.columns * cells.rows + tiles * updates_in_a_tile_copy};
  }
  return work;
}

/// The same for what the lanes and stitching do to the terrains.
MaybeError check_shaping(const Level& level, TerrainWork total) {
  const std::vector<LaneCurve> curves = curves_of(level);
  double lane_parts = 0;
  for (const LevelLane& lane : level.lanes) {
    lane_parts += static_cast<double>(lane.points.size() * LaneCurve::sections_per_span + lane.strokes.size());
  }
  const auto is_terrain = [](const LevelObject& object) { return std::holds_alternative<TerrainShape>(object.shape); };
  const auto terrains = static_cast<double>(std::ranges::count_if(level.objects, is_terrain));
  // Each part of a lane is tested against each terrain.
  total.updates += terrains * lane_parts * updates_in_a_lane_test;
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const auto* terrain = std::get_if<TerrainShape>(&level.objects[i].shape);
    if (terrain == nullptr || (curves.empty() && !terrain->stitch.value_or(false))) continue;
    TerrainWork work = work_of(LaneLayer(level, curves, level.objects[i]), *terrain);
    if (terrain->stitch.value_or(false)) {
      const auto edge = 2 * static_cast<double>(terrain->columns + terrain->rows);
      work = {work.tiles + edge / tile_side + 1, work.updates + edge * tile_side + terrains * updates_in_a_lane_test};
    }
    if (!has_base(*terrain)) total.tiles += std::min(work.tiles, tiles_in(*terrain));
    total.updates += work.updates + tiles_in(*terrain);
    if (total.updates > max_terrain_updates || total.tiles * square(tile_side) > max_terrain_cells) {
      return over_limit(object_path(level, i),
                        "with its lanes and stitching, takes the level's terrains past the limit of " +
                            integer_text(max_terrain_cells) + " cells or " + integer_text(max_terrain_updates) +
                            " sample updates in all; use fewer or narrower lanes, or a wider spacing");
    }
  }
  return std::nullopt;
}

/// The same for the steps of stairs.
MaybeError check_stairs(const Level& level, const auto& records, const auto& path_to, double& total) {
  for (std::size_t i = 0; i < records.size(); ++i) {
    for_each_shape(records[i], [&](const LevelShape& shape) {
      if (const auto* stairs = std::get_if<StairsShape>(&shape)) total += static_cast<double>(stairs->steps);
    });
    if (total <= max_stair_steps) continue;
    return over_limit(path_to(level, i),
                      "takes the level's stairs past the limit of " + integer_text(max_stair_steps) + " steps in all");
  }
  return std::nullopt;
}

double cells_of_ground(const LevelObject& object, const Level& level) {
  if (role_of(object) != Role::solid || object.motion) return 0;
  if (const auto* set = std::get_if<BoxesShape>(&object.shape)) {
    return cells_in_a_solid * static_cast<double>(set->boxes.size());
  }
  const auto* terrain = std::get_if<TerrainShape>(&object.shape);
  if (terrain == nullptr || is_flat(*terrain, level)) return cells_in_a_solid;
  return tiles_in(*terrain) * square(tile_side);
}

MaybeError check_scatter_count(const Level& level) {
  if (level.scatter.empty()) return std::nullopt;
  std::unordered_map<std::string_view, double> named;
  for (const LevelScatter& patch : level.scatter) {
    if (patch.on) named[*patch.on] = 0;
  }
  double all = 0;
  for (const LevelObject& object : level.objects) {
    const double cells = cells_of_ground(object, level);
    all += cells;
    if (const auto ground = named.find(object.name); ground != named.end()) ground->second = cells;
  }
  double total = 0;
  for (std::size_t i = 0; i < level.scatter.size(); ++i) {
    total += level.scatter[i].on ? named.at(*level.scatter[i].on) : all;
    if (total <= max_scatter_cells) continue;
    return over_limit(scatter_path(level, i), "takes the ground under the level's scatter past the limit of " +
                                                  integer_text(max_scatter_cells) +
                                                  R"( cells in all; use fewer patches, or give each its "on")");
  }
  return std::nullopt;
}

MaybeError check_character_count(const Level& level) {
  const double max = std::floor(max_characters_times_tick_rate / level.tick_rate.value_or(default_tick_rate));
  if (static_cast<double>(level.characters.size()) <= max) return std::nullopt;
  return over_limit(JsonPath().field("characters"), "there are " + std::to_string(level.characters.size()) +
                                                        ", and the limit at this tick rate is " + integer_text(max));
}

/// The most that a motion moves or turns in one tick, and the field to report if that is too much.
struct MotionRate {
  double amount = 0;
  std::string_view field;
};

struct MotionRates {
  MotionRate distance;
  MotionRate degrees;
};

struct RatesPerTick {
  double tick_rate;

  [[nodiscard]] double of(const std::optional<Vec3>& each_second) const {
    return length(each_second.value_or(Vec3{})) / tick_rate;
  }
  [[nodiscard]] double ticks_in(double time) const { return std::max(std::round(time * tick_rate), 1.0); }

  MotionRates operator()(const SteadyMotion& steady) const {
    return {{of(steady.velocity), "velocity"}, {of(steady.spin), "spin"}};
  }
  MotionRates operator()(const PathMotion& path) const {
    // However great its speed, it stays among its waypoints.
    Bounds range = merged(Bounds{}, Vec3{});
    for (const Waypoint& waypoint : path.waypoints) range = merged(range, waypoint.offset);
    return {{std::min(path.speed / tick_rate, length(range.high - range.low)), "speed"}, {of(path.spin), "spin"}};
  }
  MotionRates operator()(const HingeMotion& hinge) const {
    return {{}, {std::abs(hinge.angle) / ticks_in(hinge.time), "angle"}};
  }
  MotionRates operator()(const SlideMotion& slide) const {
    return {{length(slide.offset) / ticks_in(slide.time), "offset"}, {}};
  }
  MotionRates operator()(const PosedMotion& /*posed*/) const { return {}; }
};

}  // namespace

MaybeError check_total_work(const Level& level) {
  TerrainWork total;
  if (auto error = check_terrains(level, level.objects, object_path, total)) return error;
  if (auto error = check_terrains(level, level.scatter, scatter_path, total)) return error;
  if (auto error = check_shaping(level, total)) return error;
  double steps = 0;
  if (auto error = check_stairs(level, level.objects, object_path, steps)) return error;
  if (auto error = check_stairs(level, level.scatter, scatter_path, steps)) return error;
  if (auto error = check_scatter_count(level)) return error;
  return check_character_count(level);
}

MaybeError check_terrain_detail(const Level& level, std::size_t object, double body_width) {
  const LevelObject& stated = level.objects[object];
  const auto* terrain = std::get_if<TerrainShape>(&stated.shape);
  if (terrain == nullptr || is_flat(*terrain, level) || role_of(stated) != Role::solid) return std::nullopt;
  const Vec3 cell = absolute(transform_of(stated).scale) * terrain->spacing;
  const double columns = std::min(body_width / cell.x, static_cast<double>(terrain->columns - 1));
  const double rows = std::min(body_width / cell.z, static_cast<double>(terrain->rows - 1));
  if (columns * rows <= max_cells_under_a_body) return std::nullopt;
  return over_limit(object_path(level, object).field("shape").field("spacing"),
                    "puts " + integer_text(columns * rows) + " cells under one body, which is past the limit of " +
                        integer_text(max_cells_under_a_body));
}

MaybeError check_turn_rates(const Level& level) {
  const double tick_rate = level.tick_rate.value_or(default_tick_rate);
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const LevelObject& object = level.objects[i];
    if (!object.motion || is_sensor(role_of(object))) continue;
    const MotionRate turn = std::visit(RatesPerTick{tick_rate}, *object.motion).degrees;
    if (turn.amount <= 360 * max_turns_in_a_tick) continue;
    return over_limit(object_path(level, i).field("motion").field(turn.field),
                      "is past the limit for a solid of " + integer_text(max_turns_in_a_tick) +
                          " turns in a tick, or " + io::format_number(360 * max_turns_in_a_tick * tick_rate) +
                          " degrees a second at this tick rate");
  }
  return std::nullopt;
}

MaybeError check_speed(const Level& level, std::size_t object, const Bounds& bounds, double body_height) {
  const LevelObject& stated = level.objects[object];
  if (!stated.motion || bounds.empty()) return std::nullopt;
  const Vec3 pivot = stated.position.value_or(Vec3{});
  const double radius = length(greater(absolute(bounds.low - pivot), absolute(bounds.high - pivot)));
  const MotionRates rates = std::visit(RatesPerTick{level.tick_rate.value_or(default_tick_rate)}, *stated.motion);
  const double rim_distance = rates.degrees.amount * (std::numbers::pi / 180) * radius;
  const double distance = rates.distance.amount + rim_distance;
  if (distance <= max_body_heights_in_a_tick * body_height) return std::nullopt;
  const std::string_view field = rim_distance > rates.distance.amount ? rates.degrees.field : rates.distance.field;
  return over_limit(object_path(level, object).field("motion").field(field),
                    "moves a part of the solid by " + io::format_number(std::ceil(distance)) +
                        " in a tick, which is past the limit of " + integer_text(max_body_heights_in_a_tick) +
                        " body heights");
}

}  // namespace surefoot::level
