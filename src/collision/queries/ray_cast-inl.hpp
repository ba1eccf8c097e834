// Tells in floats which of sixteen triangles a ray's line goes through, and which are too close to call. Highway
// compiles this file once for each instruction set, hence the unusual guard.

#if defined(SUREFOOT_RAY_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUREFOOT_RAY_LANES_INL
#undef SUREFOOT_RAY_LANES_INL
#else
#define SUREFOOT_RAY_LANES_INL
#endif

#include "collision/terrain/cast_traversal-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE::floats {

/// Points as they are seen along a ray, which is at zero.
struct RaySpacePoints {
  Floats right, up;
};

/// One bit for each triangle.
struct HitMask {
  unsigned possible = 0;
  unsigned certain = 0;

  HWY_INLINE void add(const RaySpacePoints& a, const RaySpacePoints& b, const RaySpacePoints& c, std::size_t first) {
    const auto side = [](const RaySpacePoints& from, const RaySpacePoints& to)
                          HWY_ATTR { return from.right * to.up - from.up * to.right; };
    const auto size = [](const RaySpacePoints& p) HWY_ATTR { return hn::Max(hn::Abs(p.right), hn::Abs(p.up)); };
    // Each number is off by less than the blur, and a side is made of four.
    constexpr auto error = static_cast<float>(tolerance::ray_cull_error);
    const Floats error_bound = (hn::Max(hn::Max(size(a), size(b)), size(c)) + all(error)) * all(4 * error);
    const Floats least = hn::Min(hn::Min(side(a, b), side(b, c)), side(c, a));
    const Floats most = hn::Max(hn::Max(side(a, b), side(b, c)), side(c, a));
    const Floats inside = hn::Max(least, hn::Neg(most));
    possible |= bits_of(inside >= hn::Neg(error_bound)) << first;
    certain |= bits_of(inside > error_bound) << first;
  }
};

class RaySpace {
 public:
  /// For triangles within `bounds`. Lengths are shares of the greatest distance that one can be from the origin.
  HWY_INLINE RaySpace(const Vec3& origin, const Vec3& displacement, const Bounds& bounds) : origin_(axes_of(origin)) {
    const Axes move = axes_of(displacement);
    const Axes speed = magnitude(move);
    const Axes longest = greatest(speed);
    const Axes size = greatest(magnitude(origin_) + at_least(-axes_of(bounds.low), axes_of(bounds.high)));
    const Axes direction = move / (longest + least_float) * (1 / (size + least_float));
    const Axes across_x = __builtin_shufflevector(direction, -direction, 3, 2, 5, 3);
    const Axes across_y = __builtin_shufflevector(direction, -direction, 2, 3, 4, 3);
    const Axes across_z = __builtin_shufflevector(direction, -direction, 1, 4, 3, 3);
    // The two that hold the longest part of the move.
    right_ = __builtin_shufflevector(speed, speed, 0, 0, 0, 0) == longest ? across_y : across_x;
    const AxesBits is_along_z = (__builtin_shufflevector(speed, speed, 0, 0, 0, 0) != longest) &
                                (__builtin_shufflevector(speed, speed, 2, 2, 2, 2) == longest);
    up_ = is_along_z ? across_y : across_z;
  }

  [[nodiscard]] HWY_INLINE HitMask test(const MeshLeaf& leaf) const {
    alignas(64) std::array<float, MeshLeaf::most> right;
    alignas(64) std::array<float, MeshLeaf::most> up;
    for (std::size_t first = 0; first < MeshLeaf::most; first += width) {
      const RaySpacePoints vertices = project(vertex_lanes(leaf, first));
      hn::Store(vertices.right, tag, &right[first]);
      hn::Store(vertices.up, tag, &up[first]);
    }
    HitMask hits;
    for (std::size_t first = 0; first < MeshLeaf::most; first += width) {
      const auto corner = [&](std::size_t index) HWY_ATTR {
        const Integers indices = corner_indices(leaf, index, first);
        return RaySpacePoints{pick(right.data(), indices), pick(up.data(), indices)};
      };
      hits.add(corner(0), corner(1), corner(2), first);
    }
    hits.possible &= leaf.all();
    return hits;
  }

  /// Half 0 of each cell has the lower sixteen bits, and half 1 the upper.
  [[nodiscard]] HWY_INLINE HitMask test(const CellSquare& square) const {
    HitMask hits;
    for (std::size_t first = 0; first < BvhNode::slots; first += width) {
      const RaySpacePoints least = project(square.corner(0, 0, first));
      const RaySpacePoints most = project(square.corner(1, 1, first));
      hits.add(least, project(square.corner(0, 1, first)), most, first);
      hits.add(least, most, project(square.corner(1, 0, first)), first + BvhNode::slots);
    }
    hits.possible &= square.solid() * 0x10001;
    return hits;
  }

 private:
  [[nodiscard]] HWY_INLINE RaySpacePoints project(const Floats3& points) const {
    const Floats3 offset{points.x - all(origin_[0]), points.y - all(origin_[1]), points.z - all(origin_[2])};
    return {dot(offset, all(right_)), dot(offset, all(up_))};
  }

  Axes origin_;
  Axes right_;
  Axes up_;
};

}  // namespace surefoot::HWY_NAMESPACE::floats
HWY_AFTER_NAMESPACE();

#endif
