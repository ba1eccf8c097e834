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
struct Seen {
  Floats right, up;
};

/// One bit for each triangle.
struct Aim {
  unsigned possible = 0;
  unsigned certain = 0;

  HWY_INLINE void add(const Seen& a, const Seen& b, const Seen& c, std::size_t first) {
    const auto side = [](const Seen& from, const Seen& to) HWY_ATTR { return from.right * to.up - from.up * to.right; };
    const auto size = [](const Seen& p) HWY_ATTR { return hn::Max(hn::Abs(p.right), hn::Abs(p.up)); };
    // Each number is off by less than the blur, and a side is made of four.
    constexpr auto blur = static_cast<float>(tolerance::ray_cull_error);
    const Floats doubt = (hn::Max(hn::Max(size(a), size(b)), size(c)) + all(blur)) * all(4 * blur);
    const Floats least = hn::Min(hn::Min(side(a, b), side(b, c)), side(c, a));
    const Floats most = hn::Max(hn::Max(side(a, b), side(b, c)), side(c, a));
    const Floats inside = hn::Max(least, hn::Neg(most));
    possible |= bits_of(inside >= hn::Neg(doubt)) << first;
    certain |= bits_of(inside > doubt) << first;
  }
};

class RayView {
 public:
  /// For triangles within `bounds`. Lengths are shares of the greatest distance that one can be from the origin.
  HWY_INLINE RayView(const Vec3& origin, const Vec3& displacement, const Bounds& bounds) : origin_(axes_of(origin)) {
    const Axes move = axes_of(displacement);
    const Axes speed = magnitude(move);
    const Axes longest = greatest(speed);
    const Axes size = greatest(magnitude(origin_) + at_least(-axes_of(bounds.low), axes_of(bounds.high)));
    const Axes way = move / (longest + least_float) * (1 / (size + least_float));
    const Axes across_x = __builtin_shufflevector(way, -way, 3, 2, 5, 3);
    const Axes across_y = __builtin_shufflevector(way, -way, 2, 3, 4, 3);
    const Axes across_z = __builtin_shufflevector(way, -way, 1, 4, 3, 3);
    // The two that hold the longest part of the move.
    right_ = __builtin_shufflevector(speed, speed, 0, 0, 0, 0) == longest ? across_y : across_x;
    const AxesBits is_along_z = (__builtin_shufflevector(speed, speed, 0, 0, 0, 0) != longest) &
                                (__builtin_shufflevector(speed, speed, 2, 2, 2, 2) == longest);
    up_ = is_along_z ? across_y : across_z;
  }

  [[nodiscard]] HWY_INLINE Aim aim_at(const MeshLeaf& leaf) const {
    alignas(64) std::array<float, MeshLeaf::most> right;
    alignas(64) std::array<float, MeshLeaf::most> up;
    for (std::size_t first = 0; first < MeshLeaf::most; first += width) {
      const Seen vertices = seen(vertex_lanes(leaf, first));
      hn::Store(vertices.right, tag, &right[first]);
      hn::Store(vertices.up, tag, &up[first]);
    }
    Aim aim;
    for (std::size_t first = 0; first < MeshLeaf::most; first += width) {
      const auto corner = [&](std::size_t index) HWY_ATTR {
        const Integers places = corner_places(leaf, index, first);
        return Seen{pick(right.data(), places), pick(up.data(), places)};
      };
      aim.add(corner(0), corner(1), corner(2), first);
    }
    aim.possible &= leaf.all();
    return aim;
  }

  /// Half 0 of each cell has the lower sixteen bits, and half 1 the upper.
  [[nodiscard]] HWY_INLINE Aim aim_at(const CellSquare& square) const {
    Aim aim;
    for (std::size_t first = 0; first < BvhNode::slots; first += width) {
      const Seen least = seen(square.corner(0, 0, first));
      const Seen most = seen(square.corner(1, 1, first));
      aim.add(least, seen(square.corner(0, 1, first)), most, first);
      aim.add(least, most, seen(square.corner(1, 0, first)), first + BvhNode::slots);
    }
    aim.possible &= square.solid() * 0x10001;
    return aim;
  }

 private:
  [[nodiscard]] HWY_INLINE Seen seen(const Floats3& points) const {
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
