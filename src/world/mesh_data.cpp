#include "world/mesh_data.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/mesh_data.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE bool is_near(const MeshData& mesh, const IndexedTriangle& corners, const NearTest& test) {
  return test.measure(mesh.bounds_of(corners)) <= 1;
}
#else
/// One axis in each lane. The fourth lane reads the float that follows, and its weight is zero.
HWY_INLINE bool is_near(const MeshData& mesh, const IndexedTriangle& corners, const NearTest& test) {
  const hn::FixedTag<float, 4> axes;
  const auto a = hn::LoadU(axes, mesh.vertices[corners[0]].data());
  const auto b = hn::LoadU(axes, mesh.vertices[corners[1]].data());
  const auto c = hn::LoadU(axes, mesh.vertices[corners[2]].data());
  const auto after = hn::Min(hn::Min(a, b), c) - hn::LoadU(axes, test.high.data());
  const auto before = hn::LoadU(axes, test.low.data()) - hn::Max(hn::Max(a, b), c);
  const auto gap = hn::Max(hn::Max(after, before), hn::Zero(axes)) * hn::LoadU(axes, test.weight.data());
  // The scalar sum is (x + y) + z, and so is this one, since the fourth lane is zero.
  const auto squares = gap * gap;
  const auto pairs = squares + hn::Shuffle2301(squares);
  return hn::GetLane(pairs + hn::Shuffle1032(pairs)) <= 1;
}
#endif

/// Neither loop branches on what it loads, so the cache misses of all the leaves overlap.
std::size_t copy_near(const MeshData& mesh, std::span<const std::uint32_t> leaves, const NearTest& test,
                      std::span<MeshTriangle> near) {
  std::size_t candidates = 0;
  for (const std::uint32_t leaf : leaves) {
    const LeafRun run = LeafRun::unpack(leaf);
    for (std::size_t i = 0; i < LeafRun::longest; ++i) near[candidates + i] = mesh.triangles[run.first + i];
    candidates += run.count;
  }
  std::size_t count = 0;
  for (const MeshTriangle triangle : near.first(candidates)) {
    near[count] = triangle;
    count += is_near(mesh, triangle.corners(), test) ? 1 : 0;
  }
  return count;
}

}  // namespace
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace surefoot {

HWY_EXPORT(copy_near);

std::size_t triangles_near(const MeshData& mesh, std::span<const std::uint32_t> leaves, const NearTest& test,
                           std::span<MeshTriangle> near) {
  return HWY_DYNAMIC_DISPATCH(copy_near)(mesh, leaves, test, near);
}

}  // namespace surefoot
#endif
