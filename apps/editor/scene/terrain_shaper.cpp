#include "editor/scene/terrain_shaper.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::editor {
namespace {

bool has_same_heights(const Terrain& a, const Terrain& b, const CellRange& cells) {
  for (std::uint32_t row = cells.row; row <= cells.row + cells.rows; ++row) {
    for (std::uint32_t column = cells.column; column <= cells.column + cells.columns; ++column) {
      if (a.sample(column, row) != b.sample(column, row)) return false;
    }
  }
  return true;
}

/// Adds the stretches of the outer edge in which two terrains with one grid differ.
void add_edge_changes(const Terrain& before, const Terrain& after, std::vector<CellRange>& changed) {
  constexpr std::uint32_t stretch = 32;
  const auto [column, row, columns, rows] = after.cells();
  const std::uint32_t wide = std::min(level::stitch_depth, columns);
  const std::uint32_t deep = std::min(level::stitch_depth, rows);
  const auto add = [&](const CellRange& cells) {
    if (!has_same_heights(before, after, cells)) changed.push_back(cells);
  };
  for (std::uint32_t at = 0; at < columns; at += stretch) {
    for (const std::uint32_t first : {row, rows - deep}) add({at, first, std::min(stretch, columns - at), deep});
  }
  for (std::uint32_t at = 0; at < rows; at += stretch) {
    for (const std::uint32_t first : {column, columns - wide}) add({first, at, wide, std::min(stretch, rows - at)});
  }
}

/// Joins neighbours in the list wherever that covers no more cells than the two do apart. Every tile of the terrain and
/// of its scatter is tested against each range, and a lane gives many that overlap.
std::vector<CellRange> joined_ranges(const std::vector<CellRange>& ranges) {
  const auto area = [](const CellRange& cells) { return std::uint64_t{cells.columns} * cells.rows; };
  std::vector<CellRange> joined;
  for (const CellRange& next : ranges) {
    if (next.empty()) continue;
    const CellRange last = joined.empty() ? next : joined.back();
    const std::uint32_t column = std::min(last.column, next.column);
    const std::uint32_t row = std::min(last.row, next.row);
    const CellRange both{column, row, std::max(last.column + last.columns, next.column + next.columns) - column,
                         std::max(last.row + last.rows, next.row + next.rows) - row};
    if (joined.empty() || area(both) > area(last) + area(next)) {
      joined.push_back(next);
    } else {
      joined.back() = both;
    }
  }
  return joined;
}

bool is_same_terrain(const Terrain& a, const Terrain& b) { return &a.data() == &b.data(); }

}  // namespace

bool TerrainShaper::sync_lanes(const Level& level) {
  if (lanes_ == level.lanes && up_ == level.up) return false;
  lanes_ = level.lanes;
  up_ = level.up;
  curves_ = level::curves_of(level);
  for (auto& [uid, entry] : entries_) entry.is_stale = true;
  return true;
}

void TerrainShaper::invalidate(std::uint64_t uid, const std::vector<CellRange>& sculpted) {
  Entry& entry = entries_[uid];
  entry.is_stale = true;
  entry.changed.insert(entry.changed.end(), sculpted.begin(), sculpted.end());
}

std::optional<Error> TerrainShaper::apply_lanes(Entry& entry, const Level& level, const SceneNode& node) const {
  const Terrain& ground = node.replay->terrain();
  level::LaneLayer before = std::exchange(entry.layer, {level, curves_, level.objects[node.index]});
  if (!entry.with_lanes || entry.with_lanes->grid() != ground.grid()) {
    entry.with_lanes = entry.finished = ground;
    before = {};
  }
  return entry.layer.update(*entry.with_lanes, before, ground, entry.changed);
}

std::vector<TerrainShaper::Update> TerrainShaper::sync(const Level& level,
                                                       std::span<const std::unique_ptr<SceneNode>> nodes) {
  std::vector<Update> updates;
  std::vector<level::PlacedTerrain> placed;
  std::map<std::uint64_t, Entry> old = std::exchange(entries_, {});
  bool has_changed = false;
  for (const auto& node : nodes) {
    if (!node->replay) continue;
    Entry entry = std::move(old[node->uid]);
    old.erase(node->uid);
    has_changed |= entry.is_stale;
    if (const auto error = entry.is_stale ? apply_lanes(entry, level, *node) : std::nullopt) {
      updates.push_back({node->index, *error});
      continue;
    }
    placed.push_back(level::placed_terrain(level, node->index, *entry.with_lanes));
    entries_.emplace(node->uid, std::move(entry));
  }
  if (!has_changed && old.empty()) return updates;

  for (const level::PlacedTerrain& each : placed) {
    const SceneNode& node = *nodes[each.object];
    Entry& entry = entries_.at(node.uid);
    const bool was_stale = std::exchange(entry.is_stale, false);
    if (!was_stale && !each.is_stitched) continue;
    const Terrain before = *std::exchange(entry.finished, level::stitched(each, placed));
    if (!is_same_terrain(before, *entry.finished) && (each.is_stitched || entry.was_stitched)) {
      add_edge_changes(before, *entry.finished, entry.changed);
    }
    entry.was_stitched = each.is_stitched;
    const bool has_it = !was_stale || is_same_terrain(*entry.finished, std::get<Terrain>(node.shapes.front()));
    if (!has_it || !entry.changed.empty())
      updates.push_back({each.object, *entry.finished, joined_ranges(std::exchange(entry.changed, {}))});
  }
  return updates;
}

}  // namespace surefoot::editor
