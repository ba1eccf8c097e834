#include <cassert>

#include "collision/gather.hpp"
#include "collision/queries/collider_view.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/queries/gather_triangles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "collision/bvh/near_traversal-inl.hpp"
#include "collision/kernels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
inline namespace floats {
namespace {

/// Triangles in the space where they are stored, one in each lane.
struct StoredTriangles {
  Floats3 a, b, c;
  Integers source;
};

/// One axis of the vectors from triangles' corners and centroids to the test's AABB, in multiples of the reach.
struct AxisOffsets {
  Floats a, b, c, middle, longest;

  HWY_INLINE AxisOffsets(const NearAxis& box, Floats at_a, Floats at_b, Floats at_c) {
    const Floats center = (at_a + at_b + at_c) * all(1.0F / 3);
    const Floats nearest = hn::Min(hn::Max(center, box.low), box.high);
    a = (nearest - at_a) * box.weight;
    b = (nearest - at_b) * box.weight;
    c = (nearest - at_c) * box.weight;
    middle = (nearest - center) * box.weight;
    longest = hn::Max(hn::Max(hn::Abs(a), hn::Abs(b)), hn::Abs(c));
  }
};

/// On a slope a triangle's AABB is loose. A separating axis through its centroid culls about half of those that pass.
HWY_INLINE FloatMask is_proven_far(const NearLanes& test, const StoredTriangles& t) {
  const AxisOffsets x(test.x, t.a.x, t.b.x, t.c.x);
  const AxisOffsets y(test.y, t.a.y, t.b.y, t.c.y);
  const AxisOffsets z(test.z, t.a.z, t.b.z, t.c.z);
  const Floats gap = hn::Min(
      hn::Min(x.a * x.middle + y.a * y.middle + z.a * z.middle, x.b * x.middle + y.b * y.middle + z.b * z.middle),
      x.c * x.middle + y.c * y.middle + z.c * z.middle);
  const Floats line = x.middle * x.middle + y.middle * y.middle + z.middle * z.middle;
  // Rounding grows with the triangle, and so does the reach that is allowed for.
  const Floats reach = all(1) + (x.longest + y.longest + z.longest) * all(4 * tolerance::float_rounding);
  return hn::And(line > all(1), gap * hn::Abs(gap) > line * reach * reach);
}

/// Holds the triangles of one collider that have survived culling, until they are transformed into the batch.
class TriangleBuffer {
 public:
  /// It starts at the batch's own lane, so that vectors of the two line up.
  HWY_INLINE explicit TriangleBuffer(FacetBatch& batch)
      : batch_(batch),
        first_(batch.size() % FacetBlock::lanes),
        end_(first_),
        limit_(first_ + batch.spare_capacity()) {}

  /// Returns false if the batch has no room for them.
  HWY_INLINE bool add_near(const StoredTriangles& t, FloatMask present, const NearLanes& test) {
    const LaneCompressor near(
        hn::AndNot(is_proven_far(test, t), hn::And(present, test.squared_distance(t.a, t.b, t.c) <= all(1))));
    put(t.a, near, corner_[0]);
    put(t.b, near, corner_[1]);
    put(t.c, near, corner_[2]);
    near.store(t.source, &source_[end_]);
    end_ += near.count();
    return end_ <= limit_;
  }

  /// The coordinates are first multiplied by `spacing`.
  HWY_INLINE void write_to_batch(const ColliderView& view, const Vec3& spacing) {
    const hn::Rebind<float, doubles::RealTag> narrow;
    const hn::Rebind<std::uint64_t, doubles::RealTag> ids;
    const std::size_t start = batch_.size() - first_;
    for (std::size_t i = first_ / doubles::width * doubles::width; i < end_; i += doubles::width) {
      FacetBlock& block = batch_.block_of(start + i);
      const std::size_t lane = i % FacetBlock::lanes;
      const doubles::RealMask kept = hn::FirstN(doubles::tag, i < first_ ? first_ - i : 0);
      const auto store = [&](Real value, FacetBlock::Column& to)
                             HWY_ATTR { hn::BlendedStore(value, hn::Not(kept), doubles::tag, &to[lane]); };
      HWY_UNROLL(3)
      for (std::size_t corner = 0; corner < 3; ++corner) {
        const auto stored = [&](int axis) HWY_ATTR {
          const Real value = hn::PromoteTo(doubles::tag, hn::LoadU(narrow, &corner_[corner][axis][i]));
          return value * doubles::all(component(spacing, axis));
        };
        const Matrix& stretch = view.stretch();
        const Real3 placed = doubles::all(stretch.x) * stored(0) + doubles::all(stretch.y) * stored(1) +
                             doubles::all(stretch.z) * stored(2) + doubles::all(view.origin());
        store(placed.x, block.corner[corner][0]);
        store(placed.y, block.corner[corner][1]);
        store(placed.z, block.corner[corner][2]);
      }
      store(doubles::all(0), block.rounding);
      const auto source = hn::PromoteTo(ids, hn::LoadU(hn::Rebind<std::uint32_t, doubles::RealTag>(), &source_[i]));
      hn::BlendedStore(hn::Or(source, hn::Set(ids, facet_id(view.object(), 0))), hn::RebindMask(ids, hn::Not(kept)),
                       ids, &block.id[lane]);
    }
    batch_.grow(end_ - first_);
  }

 private:
  /// Not a power of two, or the rows would map to the same cache sets.
  static constexpr std::size_t capacity = FacetBatch::most_facets + 3 * MeshLeaf::most;
  using Rows = std::array<std::array<float, capacity>, 3>;

  HWY_INLINE void put(const Floats3& point, const LaneCompressor& compressor, Rows& to) const {
    compressor.store(point.x, &to[0][end_]);
    compressor.store(point.y, &to[1][end_]);
    compressor.store(point.z, &to[2][end_]);
  }

  FacetBatch& batch_;
  std::size_t first_;
  std::size_t end_;
  std::size_t limit_;
  alignas(64) std::array<Rows, 3> corner_;
  std::array<std::uint32_t, capacity> source_;
};

unsigned near_in_leaf(const MeshLeaf& leaf, const NearTest& test) {
  unsigned bits = 0;
  for (std::size_t first = 0; first < leaf.size(); first += width) {
    const Floats squared_distance = NearLanes(test).squared_distance(
        corner_lanes(leaf, 0, first), corner_lanes(leaf, 1, first), corner_lanes(leaf, 2, first));
    bits |= bits_of(squared_distance <= all(1)) << first;
  }
  return bits & leaf.all();
}

bool gather_mesh(const Collider& collider, const Frame& frame, const QueryRegion& region, FacetBatch& batch,
                 PrefetchList& prefetch_list) {
  const ColliderView view(collider, frame);
  const MeshData& mesh = collider.mesh->data();
  const NearLanes test(NearTest(view.to_mesh(region.core), collider.extent, region.reach));
  TriangleBuffer buffer(batch);
  std::array<std::uint32_t, leaf_batch_size> leaves;
  for (NearTraversal traversal(mesh.bvh()); !traversal.is_done();) {
    const auto found = std::span(leaves).first(collect_leaves(traversal, test, leaves));
    for (const std::uint32_t leaf_id : found) mesh.leaf(leaf_id).prefetch();
    // The nodes that came last are the lowest. Those above them serve so many bodies that they stay in the cache.
    for (std::size_t i = traversal.end - std::min<std::size_t>(traversal.end, 3); i < traversal.end; ++i) {
      prefetch_list.add(&traversal.bvh.nodes[traversal.node[i]], sizeof(BvhNode));
    }
    for (const std::uint32_t leaf_id : found) {
      const MeshLeaf leaf = mesh.leaf(leaf_id);
      prefetch_list.add(leaf.words(), MeshLeaf::readable_words * sizeof(float));
      for (std::size_t first = 0; first == 0 || (width < MeshLeaf::most && first < leaf.size()); first += width) {
        const StoredTriangles some{corner_lanes(leaf, 0, first), corner_lanes(leaf, 1, first),
                                   corner_lanes(leaf, 2, first),
                                   hn::BitCast(integer_tag, hn::LoadU(tag, leaf.coordinates(3) + first))};
        if (!buffer.add_near(some, hn::FirstN(tag, leaf.size() - first), test)) return false;
      }
    }
  }
  buffer.write_to_batch(view, splat(1));
  return true;
}

/// The halves of a row of cells in one tile, from the one numbered `first` on. X and Z are counted in cells.
HWY_INLINE bool add_halves(const TerrainData& terrain, std::uint32_t row, std::uint32_t first, std::uint32_t count,
                           const NearLanes& test, TriangleBuffer& buffer, PrefetchList& prefetch_list) {
  const std::uint32_t column = first / 2;
  const TerrainTile& tile = terrain.tile_at(column, row);
  const float* heights = &tile.heights[TerrainTile::sample_index({column, row, 1, 1}, column, row)];
  const Integers one = hn::Set(integer_tag, 1);
  const Integers number = hn::Iota(integer_tag, static_cast<std::int32_t>(first % 2));
  const Integers cell = hn::ShiftRight<1>(number);
  const Integers half = hn::And(number, one);
  const FloatMask is_second = hn::RebindMask(tag, half == one);
  const Floats x = hn::ConvertTo(tag, cell) + all(static_cast<float>(column));
  const Floats z = all(static_cast<float>(row));
  const float* next = heights + TerrainTile::stride;
  prefetch_list.add(heights, (TerrainTile::stride + width) * sizeof(float));
  // The corners are in the order of `TerrainQuad::half`.
  const StoredTriangles halves{
      {x, pick(heights, cell), z},
      {x + hn::ConvertTo(tag, half), pick(next, cell + half), z + all(1)},
      {x + all(1), hn::IfThenElse(is_second, pick(heights, cell + one), pick(next, cell + one)),
       hn::IfThenElse(is_second, z, z + all(1))},
      number + hn::Set(integer_tag, static_cast<std::int32_t>(2 * (row * (terrain.grid.columns - 1) + column)))};
  FloatMask present = hn::FirstN(tag, count);
  if (terrain.hole_count > 0) {
    const auto holes = static_cast<std::int32_t>(tile.holes[row % TerrainTile::side] >> column % TerrainTile::side);
    present = hn::AndNot(hn::RebindMask(tag, hn::TestBit(hn::Set(integer_tag, holes) >> cell, one)), present);
  }
  return buffer.add_near(halves, present, test);
}

bool gather_terrain(const Collider& collider, const Frame& frame, const QueryRegion& region, FacetBatch& batch,
                    PrefetchList& prefetch_list) {
  const TerrainData& terrain = *collider.terrain;
  const ColliderView view(collider, frame);
  const Vec3 spacing{terrain.grid.spacing, 1, terrain.grid.spacing};
  const Bounds box = terrain.padded(view.to_mesh(region.core));
  const CellRange cells = terrain.cells_under(grown(box, quotient(splat(region.reach), absolute(collider.extent))));
  if (std::uint64_t{cells.columns} * cells.rows > 4 * FacetBatch::most_facets) return false;
  const NearLanes test(NearTest({quotient(box.low, spacing), quotient(box.high, spacing)},
                                product(collider.extent, spacing), region.reach));
  TriangleBuffer buffer(batch);
  constexpr std::uint32_t tile_halves = 2 * TerrainTile::side;
  const std::uint32_t end = 2 * (cells.column + cells.columns);
  for (std::uint32_t first = 2 * cells.column; first < end;) {
    const std::uint32_t count = std::min({end - first, tile_halves - first % tile_halves, std::uint32_t{width}});
    for (std::uint32_t row = cells.row; row < cells.row + cells.rows; ++row) {
      if (!add_halves(terrain, row, first, count, test, buffer, prefetch_list)) return false;
    }
    first += count;
  }
  buffer.write_to_batch(view, spacing);
  return true;
}

}  // namespace
}  // namespace floats
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace surefoot {

HWY_EXPORT(gather_mesh);
HWY_EXPORT(gather_terrain);
HWY_EXPORT(near_in_leaf);

unsigned triangles_near(const MeshLeaf& leaf, const NearTest& test) {
  return HWY_DYNAMIC_DISPATCH(near_in_leaf)(leaf, test);
}

bool gather_triangles(const Collider& collider, const Frame& frame, const QueryRegion& region, FacetBatch& batch,
                      PrefetchList& prefetch_list) {
  assert(collider.mesh || collider.is_uneven_terrain());
  if (collider.mesh) return HWY_DYNAMIC_DISPATCH(gather_mesh)(collider, frame, region, batch, prefetch_list);
  return HWY_DYNAMIC_DISPATCH(gather_terrain)(collider, frame, region, batch, prefetch_list);
}

}  // namespace surefoot
#endif
