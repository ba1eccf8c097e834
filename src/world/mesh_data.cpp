#include "world/mesh_data.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/mesh_data.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "world/mesh_leaf-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE::floats {
namespace {

HWY_INLINE Floats squared_gap(Floats a, Floats b, Floats c, const NearTest& test, std::size_t axis) {
  const Floats after = hn::Min(hn::Min(a, b), c) - all(test.high[axis]);
  const Floats before = all(test.low[axis]) - hn::Max(hn::Max(a, b), c);
  const Floats gap = hn::Max(hn::Max(after, before), all(0)) * all(test.weight[axis]);
  return gap * gap;
}

unsigned near_in_leaf(const MeshLeaf& leaf, const NearTest& test) {
  unsigned bits = 0;
  for (std::size_t first = 0; first < leaf.size(); first += width) {
    const Floats3 a = corner_lanes(leaf, 0, first);
    const Floats3 b = corner_lanes(leaf, 1, first);
    const Floats3 c = corner_lanes(leaf, 2, first);
    const Floats measure =
        squared_gap(a.x, b.x, c.x, test, 0) + squared_gap(a.y, b.y, c.y, test, 1) + squared_gap(a.z, b.z, c.z, test, 2);
    bits |= bits_of(measure <= all(1)) << first;
  }
  return bits & leaf.all();
}

}  // namespace
}  // namespace surefoot::HWY_NAMESPACE::floats

namespace surefoot::HWY_NAMESPACE {
using floats::near_in_leaf;
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace surefoot {

HWY_EXPORT(near_in_leaf);

unsigned triangles_near(const MeshLeaf& leaf, const NearTest& test) {
  return HWY_DYNAMIC_DISPATCH(near_in_leaf)(leaf, test);
}

}  // namespace surefoot
#endif
