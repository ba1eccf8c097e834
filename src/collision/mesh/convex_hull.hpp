#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "surefoot/allocator.hpp"
#include "surefoot/mesh.hpp"

namespace surefoot {

/// The triangles of the convex hull of finite points, as indices into `points`, with their fronts outwards. No point
/// lies outside it by more than a few millionths of its size. Points in one plane give a flat polygon, and points on
/// one line give no triangles. Returns nothing if the steps run out.
[[nodiscard]] std::optional<HookedVector<IndexedTriangle>> convex_hull(std::span<const Vec3> points,
                                                                       std::uint64_t& steps_left);

}  // namespace surefoot
