// Puts a collider's triangles, sixteen at a time and in floats, into the frame of a moving shape. Highway compiles this
// file once for each instruction set, hence the unusual guard.

#if defined(SUREFOOT_TRIANGLE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUREFOOT_TRIANGLE_LANES_INL
#undef SUREFOOT_TRIANGLE_LANES_INL
#else
#define SUREFOOT_TRIANGLE_LANES_INL
#endif

#include "collision/terrain/cast_traversal-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
inline namespace floats {

using TriangleLanes = std::array<Floats3, 3>;

/// Lengths are shares of a size that holds both the shape and the collider. A placed point is then off by less than
/// `tolerance::sweep_cull_error`.
struct TrianglePlacement {
  /// The collider's points are at most `extent` from zero on each axis. They are scaled, and then placed by `frame`.
  HWY_INLINE TrianglePlacement(const Frame& frame, const Vec3& scale, const Vec3& extent, const Vec3& displacement,
                               double shape_size) {
    const Vec3 sizes = product(extent + splat(least_float), absolute(scale)) + absolute(frame.origin()) +
                       absolute(displacement) * tolerance::float_rounding;
    unit = 1 / (sizes.x + sizes.y + sizes.z + shape_size);
    const Matrix& axes = frame.axes();
    columns = {axes_of(axes.x * (scale.x * unit)), axes_of(axes.y * (scale.y * unit)),
               axes_of(axes.z * (scale.z * unit))};
    offset = axes_of(frame.origin() * unit);
    move = axes_of(displacement * unit);
    const Axes speed = at_least(magnitude(move), Axes{} + least_float);
    inverse_move = 1 / blend(move < 0, -speed, speed);
  }

  [[nodiscard]] HWY_INLINE Floats3 placed(const Floats3& points) const {
    const auto along = [&](std::size_t axis) HWY_ATTR {
      return hn::MulAdd(
          points.x, all(columns[0][axis]),
          hn::MulAdd(points.y, all(columns[1][axis]), hn::MulAdd(points.z, all(columns[2][axis]), all(offset[axis]))));
    };
    return {along(0), along(1), along(2)};
  }

  /// One half of each cell of a square, from a lane on.
  [[nodiscard]] HWY_INLINE TriangleLanes halves(const CellSquare& square, std::uint32_t half, std::size_t first) const {
    return {placed(square.corner(0, 0, first)), placed(square.corner(half, 1 - half, first)),
            placed(square.corner(1, 1, first))};
  }

  /// When the moving shape's AABB, from `low` to `high`, overlaps that of each triangle.
  [[nodiscard]] HWY_INLINE SlabInterval slab_interval(const TriangleLanes& corners, Axes low, Axes high,
                                                      float limit) const {
    const auto along = [&](Floats Floats3::*part, std::size_t axis) HWY_ATTR {
      const auto& [a, b, c] = corners;
      const Floats one = (hn::Min(hn::Min(a.*part, b.*part), c.*part) - all(high[axis])) * all(inverse_move[axis]);
      const Floats other = (hn::Max(hn::Max(a.*part, b.*part), c.*part) - all(low[axis])) * all(inverse_move[axis]);
      return SlabInterval{hn::Min(one, other), hn::Max(one, other)};
    };
    return intersect_slabs(along(&Floats3::x, 0), along(&Floats3::y, 1), along(&Floats3::z, 2), limit);
  }

  /// A length of 1 as such a share.
  double unit;
  std::array<Axes, 3> columns;
  Axes offset;
  Axes move;
  Axes inverse_move;
};

/// Places the vertices of a leaf once, and gives its triangles from a lane on.
class PlacedLeaf {
 public:
  HWY_INLINE PlacedLeaf(const TrianglePlacement& placement, const MeshLeaf& leaf) : leaf_(leaf) {
    for (std::size_t first = 0; first < MeshLeaf::most; first += width) {
      const Floats3 placed = placement.placed(vertex_lanes(leaf, first));
      hn::Store(placed.x, tag, &vertices_[0][first]);
      hn::Store(placed.y, tag, &vertices_[1][first]);
      hn::Store(placed.z, tag, &vertices_[2][first]);
    }
  }

  [[nodiscard]] HWY_INLINE TriangleLanes operator()(std::size_t first) const {
    const auto corner = [&](std::size_t index) HWY_ATTR {
      const Integers indices = corner_indices(leaf_, index, first);
      return Floats3{pick(vertices_[0].data(), indices), pick(vertices_[1].data(), indices),
                     pick(vertices_[2].data(), indices)};
    };
    return {corner(0), corner(1), corner(2)};
  }

 private:
  alignas(64) std::array<std::array<float, MeshLeaf::most>, 3> vertices_;
  MeshLeaf leaf_;
};

}  // namespace floats
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
