#include "collision/terrain/tile_edits.hpp"

#include "collision/terrain/terrain_data.hpp"

namespace surefoot {
namespace {

template <class Change>
void change_tiles(Terrain& terrain, const TileTest& is_wanted, const Change& change) {
  const auto edit = [&](const TerrainTile& before, const CellRange& cells) -> std::shared_ptr<TerrainTile> {
    if (!is_wanted(cells)) return nullptr;
    auto tile = make_hooked_shared<TerrainTile>(before);
    change(*tile, cells);
    return tile->heights == before.heights && tile->holes == before.holes ? nullptr : tile;
  };
  terrain = Terrain(make_hooked_shared<TerrainData>(edited(terrain.data(), terrain.cells(), edit)));
}

}  // namespace

void edit_tiles(Terrain& terrain, const TileTest& is_wanted, const FunctionRef<void(const TileHeights&)>& edit) {
  change_tiles(terrain, is_wanted, [&](TerrainTile& tile, const CellRange& cells) {
    edit({corners_of(cells), tile.heights.data()});
  });
}

void copy_tiles(Terrain& terrain, const Terrain& from, const TileTest& is_wanted) {
  change_tiles(terrain, is_wanted, [&](TerrainTile& tile, const CellRange& cells) {
    if (from.is_flat()) {
      tile.heights.fill(from.sample(0, 0));
      tile.holes = {};
    } else {
      tile = from.data().tile_at(cells.column, cells.row);
    }
  });
}

}  // namespace surefoot
