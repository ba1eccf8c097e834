#include "collision/mesh/mesh_data.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/mesh/leaf.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "collision/bvh/near_traversal-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE::floats {
namespace {

unsigned near_in_leaf(const MeshLeaf& leaf, const NearTest& test) {
  unsigned bits = 0;
  for (std::size_t first = 0; first < leaf.size(); first += width) {
    const Floats squared_distance = NearLanes(test).squared_distance(
        corner_lanes(leaf, 0, first), corner_lanes(leaf, 1, first), corner_lanes(leaf, 2, first));
    bits |= bits_of(squared_distance <= all(1)) << first;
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
