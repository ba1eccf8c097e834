#include "editor/scene/terrain_replay.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "level/build.hpp"

namespace surefoot::editor {
namespace {

/// About 150 MB.
constexpr double max_kept_cells = 30e6;

double cells_copied_for(double columns, double rows) {
  return (columns + shared_tile_side) * (rows + shared_tile_side);
}

}  // namespace

Result<TerrainReplay> TerrainReplay::make(const TerrainShape& shape, const Level& level) {
  TerrainShape base = shape;
  base.strokes = {};
  const Result<Terrain> terrain = level::make_terrain(base, level);
  if (!terrain) return terrain.error();
  return TerrainReplay(std::move(base), *terrain);
}

bool TerrainReplay::has_base_of(const TerrainShape& shape) const {
  const auto& [columns, rows, spacing, heights, noise, image, holes, strokes, lanes, stitch] = shape;
  return columns == base_.columns && rows == base_.rows && spacing == base_.spacing && noise == base_.noise &&
         image == base_.image && holes == base_.holes && heights == base_.heights;
}

Result<std::vector<CellRange>> TerrainReplay::sync(const std::vector<LevelStroke>& strokes) {
  const auto first_new = std::mismatch(strokes.begin(), strokes.end(), strokes_.begin(), strokes_.end()).first;
  const auto same = static_cast<std::size_t>(first_new - strokes.begin());
  const std::size_t kept = std::min(same, count_);
  std::vector<CellRange> changed(touched_.begin() + kept, touched_.begin() + count_);
  if (first_new != strokes.end()) {
    strokes_.resize(same);
    strokes_.insert(strokes_.end(), first_new, strokes.end());
    touched_.resize(same);
    while (checkpoints_.back().count > same) checkpoints_.pop_back();
  }
  const Checkpoint& checkpoint = *std::find_if(checkpoints_.rbegin(), checkpoints_.rend(),
                                               [&](const Checkpoint& one) { return one.count <= same; });
  if (count_ > same || count_ < checkpoint.count) {
    terrain_ = checkpoint.terrain;
    count_ = checkpoint.count;
  }
  while (count_ < strokes.size()) {
    const Result<CellRange> cells = terrain_.apply(level::stroke_of(strokes[count_]));
    if (!cells) return Error{"strokes[" + std::to_string(count_) + "]." + cells.error().message};
    if (++count_ <= touched_.size()) continue;
    touched_.push_back(*cells);
    checkpoint_if_due();
  }
  changed.insert(changed.end(), touched_.begin() + kept, touched_.begin() + count_);
  return changed;
}

void TerrainReplay::checkpoint_if_due() {
  double copied = 0;
  Bounds reach{{}, {}};
  for (std::size_t i = checkpoints_.back().count; i < count_; ++i) {
    const CellRange& cells = touched_[i];
    const Vec3 corner{static_cast<double>(cells.column), 0, static_cast<double>(cells.row)};
    const Bounds own{corner, corner + Vec3{static_cast<double>(cells.columns), 0, static_cast<double>(cells.rows)}};
    reach = copied == 0 ? own : merged(reach, own);
    copied += cells_copied_for(cells.columns, cells.rows);
  }
  if (copied < checkpoint_interval_) return;
  const Vec3 size = reach.high - reach.low;
  checkpoints_.push_back({count_, terrain_, std::min(copied, cells_copied_for(size.x, size.z))});

  double kept = 0;
  for (const Checkpoint& checkpoint : checkpoints_) kept += checkpoint.own_cells;
  if (kept <= max_kept_cells || checkpoints_.size() < 4) return;
  std::size_t place = 0;
  std::erase_if(checkpoints_, [&](const Checkpoint& /*checkpoint*/) { return place++ % 2 == 1; });
  checkpoint_interval_ *= 2;
}

}  // namespace surefoot::editor
