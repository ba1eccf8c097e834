#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "surefoot/mesh.hpp"

namespace surefoot::import {

/// Bounds on the memory and time that one model may take, as in docs/models.md. Only tests and fuzzers lower them.
struct ImportLimits {
  /// Of each file.
  std::uint64_t file_bytes = std::uint64_t{4} << 30U;
  /// Of buffers, decompressed data, skinned or morphed vertices and names together. One small file can name the same
  /// data many times over.
  std::uint64_t unpacked_bytes = std::uint64_t{8} << 30U;
  /// As placed, with every instance counted.
  std::uint64_t triangles = Mesh::max_triangles;
  /// A node counts once for each path that leads to it. In OBJ, these are the objects and groups.
  std::uint64_t nodes = std::uint64_t{1} << 22U;
  std::size_t node_depth = 1024;
  /// Tests of a corner against a triangle, over all concave faces. One face needs about the square of its corners.
  std::uint64_t splitting_steps = std::uint64_t{1} << 30U;
  /// Tests of a point against a face, over all convex colliders. Each point needs some tens.
  std::uint64_t hull_steps = std::uint64_t{1} << 30U;
  /// Tests of a collision mesh against the meshes of its name that are near it.
  std::uint64_t matching_steps = std::uint64_t{1} << 28U;

  [[nodiscard]] std::uint64_t vertices() const { return 3 * triangles; }
};

/// Such as "more triangles than the limit of 100".
[[nodiscard]] Error too_many(const std::string& things, std::uint64_t limit);

/// Counts down `ImportLimits::unpacked_bytes`.
class ByteBudget {
 public:
  explicit ByteBudget(const ImportLimits& limits) : limit_(limits.unpacked_bytes) {}

  /// Call it before allocating. Throws a `ParseError` at `location` when too little is left.
  void spend(std::uint64_t bytes, const std::string& location);
  [[nodiscard]] std::uint64_t left() const { return limit_ - spent_; }

 private:
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
};

}  // namespace surefoot::import
