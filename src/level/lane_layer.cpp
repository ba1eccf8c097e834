#include "level/lane_layer.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <unordered_set>

#include "collision/terrain/tile_edits.hpp"
#include "level/build.hpp"
#include "level/terrain_pose.hpp"

namespace surefoot::level {
namespace {

using LaneSegment = LaneLayer::Segment;

/// Calls `visit` with a number for each tile that holds any of the cells.
template <class Visit>
void for_each_tile(const CellRange& cells, const Visit& visit) {
  if (cells.empty()) return;
  const auto tile = [](std::uint32_t cell) { return std::uint64_t{cell >> terrain_tile_level}; };
  for (auto row = tile(cells.row); row <= tile(cells.row + cells.rows - 1); ++row) {
    for (auto column = tile(cells.column); column <= tile(cells.column + cells.columns - 1); ++column) {
      visit(row << 32 | column);
    }
  }
}

std::uint64_t tile_number(const CellRange& within) {
  std::uint64_t number = 0;
  for_each_tile({within.column, within.row, 1, 1}, [&](std::uint64_t tile) { number = tile; });
  return number;
}

/// Shapes the samples of one tile.
class TileCarver {
 public:
  TileCarver(const TileHeights& tile, const Vec3& cell_size, double height_scale)
      : tile_(tile), cell_size_(cell_size), height_scale_(height_scale) {}

  /// Finds each sample's nearest place on the segments of a lane, which are added one by one.
  void start_lane() { nearest_.assign(std::size_t{tile_.samples.columns} * tile_.samples.rows, {}); }

  void add(const LaneSegment& segment, const CellRange& cells) {
    const Vec3 line = segment.to - segment.from;
    const double squared_length = length_squared(horizontal(line));
    const double inverse = squared_length > 0 ? 1 / squared_length : 0;
    for_each_sample(cells, [&](std::uint32_t column, std::uint32_t row, Nearest& nearest) {
      const double x = column * cell_size_.x - segment.from.x;
      const double z = row * cell_size_.z - segment.from.z;
      const double share = std::clamp((x * line.x + z * line.z) * inverse, 0.0, 1.0);
      const double squared = square(x - line.x * share) + square(z - line.z * share);
      if (squared <= nearest.squared_distance) nearest = {squared, share, &segment};
    });
  }

  void raise_banks() {
    change([](const LaneBanks& banks, double height, const Floor& floor) {
      const double beyond = floor.gap - banks.slope_width(floor.half_width) - banks.crest_width();
      const double top = floor.height + banks.height;
      return height >= top ? height : top + (height - top) * eased(beyond / banks.back_width());
    });
  }

  void level_floor() {
    change([](const LaneBanks& banks, double height, const Floor& floor) {
      return floor.height + (height - floor.height) * eased(floor.gap / banks.slope_width(floor.half_width));
    });
  }

 private:
  struct Nearest {
    double squared_distance = infinity;
    double share = 0;
    const LaneSegment* segment = nullptr;
  };

  struct Floor {
    double height;
    double half_width;
    /// From its edge to the sample. It is negative on the floor.
    double gap;
  };

  template <class Visit>
  void for_each_sample(const CellRange& cells, const Visit& visit) {
    const CellRange& own = tile_.samples;
    const std::uint32_t end_column = std::min(cells.column + cells.columns + 1, own.column + own.columns);
    const std::uint32_t end_row = std::min(cells.row + cells.rows + 1, own.row + own.rows);
    for (std::uint32_t row = std::max(cells.row, own.row); row < end_row; ++row) {
      for (std::uint32_t column = std::max(cells.column, own.column); column < end_column; ++column) {
        visit(column, row, nearest_[std::size_t{row - own.row} * own.columns + (column - own.column)]);
      }
    }
  }

  template <class NewHeight>
  void change(const NewHeight& new_height) {
    for_each_sample(tile_.samples, [&](std::uint32_t column, std::uint32_t row, const Nearest& nearest) {
      if (nearest.segment == nullptr) return;
      const LaneSegment& segment = *nearest.segment;
      const auto between = [&](double from, double to) { return from + (to - from) * nearest.share; };
      const double half_width = between(segment.from_half_width, segment.to_half_width);
      const double distance = std::sqrt(nearest.squared_distance);
      if (distance >= segment.banks.reach(half_width)) return;
      float& height = tile_.at(column, row);
      const Floor floor{between(segment.from.y, segment.to.y), half_width, distance - half_width};
      // The limit keeps a terrain with a tiny scale within the range of its floats.
      const double shaped = new_height(segment.banks, height * height_scale_, floor) / height_scale_;
      height = static_cast<float>(std::clamp(shaped, -1e14, 1e14));
    });
  }

  const TileHeights& tile_;
  Vec3 cell_size_;
  double height_scale_;
  std::vector<Nearest> nearest_;
};

std::optional<Error> apply_stroke(Terrain& terrain, const LevelStroke& stroke) {
  const auto done = terrain.apply(stroke_of(stroke));
  if (done) return std::nullopt;
  return Error{"a stroke of a lane does not fit this terrain: " + done.error().message, done.error().code};
}

}  // namespace

class LaneLayer::TileSet {
 public:
  void add(const CellRange& cells) {
    for_each_tile(cells, [&](std::uint64_t tile) { tiles_.insert(tile); });
  }
  [[nodiscard]] bool has(std::uint64_t tile) const { return tiles_.contains(tile); }
  [[nodiscard]] bool touches(const CellRange& cells) const {
    bool found = false;
    for_each_tile(cells, [&](std::uint64_t tile) { found = found || has(tile); });
    return found;
  }

 private:
  std::unordered_set<std::uint64_t> tiles_;
};

LaneLayer::LaneLayer(const Level& level, std::span<const LaneCurve> curves, const LevelObject& object) {
  const auto& shape = std::get<TerrainShape>(object.shape);
  const TerrainPose pose{transform_of(object)};
  grid_ = grid_of(shape);
  scale_ = pose.transform.scale;
  for (std::size_t lane = 0; shape.lanes.value_or(true) && lane < curves.size(); ++lane) {
    const LaneCurve& curve = curves[lane];
    reaches_.push_back(curve.reach());
    if (!pose.faces(curve.up())) continue;
    const std::span<const LaneSection> sections = curve.sections();
    for (std::size_t i = 0; i + 1 < sections.size(); ++i) {
      const Segment segment{pose.to_unscaled(sections[i].center),
                            pose.to_unscaled(curve.end_of(i)),
                            sections[i].half_width,
                            sections[i + 1].half_width,
                            lane,
                            curve.banks()};
      if (!cells_of(segment).empty()) segments_.push_back(segment);
    }
    for (const LevelStroke& stroke : level.lanes[lane].strokes) {
      if (const LevelStroke local = pose.to_local(stroke); !cells_of(local).empty()) strokes_.push_back(local);
    }
  }
}

CellRange LaneLayer::cells_under(const Bounds& area) const {
  // The margin covers the cells that share a changed sample, and the samples that smoothing reads.
  const Bounds cells = grown({area.low / grid_.spacing, area.high / grid_.spacing}, splat(2));
  const auto first = [](double at, std::uint32_t samples) {
    return static_cast<std::uint32_t>(std::clamp(at, 0.0, samples - 1.0));
  };
  const std::uint32_t column = first(cells.low.x, grid_.columns);
  const std::uint32_t row = first(cells.low.z, grid_.rows);
  return {column, row, first(cells.high.x + 1, grid_.columns) - column, first(cells.high.z + 1, grid_.rows) - row};
}

CellRange LaneLayer::cells_of(const Segment& segment) const {
  const Bounds area = grown(spanning(segment.from, segment.to), splat(reaches_[segment.lane]));
  return cells_under(spanning(quotient(area.low, scale_), quotient(area.high, scale_)));
}

CellRange LaneLayer::cells_of(const LevelStroke& stroke) const {
  return cells_under(grown(spanning(stroke.position, stroke.end.value_or(stroke.position)), splat(stroke.radius)));
}

void LaneLayer::carve(Terrain& terrain, const TileSet* only) const {
  std::unordered_map<std::uint64_t, std::vector<const Segment*>> by_tile;
  for (const Segment& segment : segments_) {
    for_each_tile(cells_of(segment), [&](std::uint64_t tile) {
      if (only == nullptr || only->has(tile)) by_tile[tile].push_back(&segment);
    });
  }
  if (by_tile.empty()) return;
  const auto carve_tile = [&](const TileHeights& tile) {
    const std::vector<const Segment*>& near = by_tile.at(tile_number(tile.samples));
    TileCarver carver(tile, scale_ * grid_.spacing, scale_.y);
    const bool is_one_lane = near.front()->lane == near.back()->lane;
    for (const bool raises : {true, false}) {
      for (auto next = near.begin(); next != near.end();) {
        const Segment& first = **next;
        const auto end = std::find_if(next, near.end(), [&](const Segment* each) { return each->lane != first.lane; });
        if (raises || !is_one_lane) {
          carver.start_lane();
          std::for_each(next, end, [&](const Segment* each) { carver.add(*each, cells_of(*each)); });
        }
        if (!raises) carver.level_floor();
        if (raises && first.banks.height > 0) carver.raise_banks();
        next = end;
      }
    }
  };
  edit_tiles(
      terrain, [&](const CellRange& cells) { return by_tile.contains(tile_number(cells)); }, carve_tile);
}

Result<Terrain> LaneLayer::apply(const Terrain& ground) const {
  Terrain terrain = ground;
  carve(terrain, nullptr);
  for (const LevelStroke& stroke : strokes_) {
    if (auto error = apply_stroke(terrain, stroke)) return *error;
  }
  return terrain;
}

std::vector<CellRange> LaneLayer::differences_from(const LaneLayer& before) const {
  std::vector<CellRange> cells;
  const auto add = [&](const LaneLayer& layer, const auto& items) {
    for (const auto& item : items) cells.push_back(layer.cells_of(item));
  };
  const bool has_same_scale = scale_ == before.scale_;
  const auto [old_segments, new_segments] = differing(before.segments(), segments());
  add(before, has_same_scale ? old_segments : before.segments());
  add(*this, has_same_scale ? new_segments : segments());
  // A segment that has gone may have kept a wider part of its lane from a sample.
  if (has_same_scale && reaches_.size() == before.reaches_.size()) add(*this, old_segments);
  if (strokes_.size() != before.strokes_.size()) {
    const auto [old_strokes, new_strokes] = differing(before.strokes(), strokes());
    add(before, old_strokes);
    add(*this, new_strokes);
    return cells;
  }
  for (std::size_t i = 0; i < strokes_.size(); ++i) {
    if (strokes_[i] != before.strokes_[i])
      cells.insert(cells.end(), {cells_of(before.strokes_[i]), cells_of(strokes_[i])});
  }
  return cells;
}

std::optional<Error> LaneLayer::update(Terrain& shaped, const LaneLayer& before, const Terrain& ground,
                                       std::vector<CellRange>& changed) const {
  const auto [old_strokes, new_strokes] = std::ranges::mismatch(before.strokes_, strokes_);
  const bool only_adds_strokes = changed.empty() && scale_ == before.scale_ && segments_ == before.segments_ &&
                                 old_strokes == before.strokes_.end();
  if (only_adds_strokes) {
    for (const LevelStroke& stroke : std::span(new_strokes, strokes_.end())) {
      changed.push_back(cells_of(stroke));
      if (auto error = apply_stroke(shaped, stroke)) return error;
    }
    return std::nullopt;
  }
  std::ranges::copy(differences_from(before), std::back_inserter(changed));
  if (empty()) {
    shaped = ground;
    return std::nullopt;
  }

  // Smoothing spreads a change, and reads round what it changes.
  TileSet stale;
  for (const CellRange& cells : changed) stale.add(cells);
  for (const LevelStroke& stroke : strokes_) {
    if (stroke.brush != Brush::smooth || !stale.touches(cells_of(stroke))) continue;
    stale.add(changed.emplace_back(cells_of(stroke)));
  }
  TileSet needed = stale;
  std::vector<const LevelStroke*> replayed;
  for (auto stroke = strokes_.rbegin(); stroke != strokes_.rend(); ++stroke) {
    if (!needed.touches(cells_of(*stroke))) continue;
    replayed.push_back(&*stroke);
    if (stroke->brush == Brush::smooth) needed.add(cells_of(*stroke));
  }
  std::ranges::reverse(replayed);

  Terrain fresh = ground;
  carve(fresh, &needed);
  for (const LevelStroke* stroke : replayed) {
    if (auto error = apply_stroke(fresh, *stroke)) return error;
  }
  copy_tiles(shaped, fresh, [&](const CellRange& cells) { return stale.touches(cells); });
  return std::nullopt;
}

}  // namespace surefoot::level
