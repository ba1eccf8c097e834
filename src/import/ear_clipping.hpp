#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "surefoot/mesh.hpp"

namespace surefoot::import {

/// Triangulates polygons by ear clipping. One object serves a whole file, and has one budget of steps for it.
class EarClipper {
 public:
  explicit EarClipper(std::uint64_t max_steps) : max_steps_(max_steps) {}

  /// Appends exactly two triangles fewer than the face has corners, wound as the face is. They cover it exactly unless
  /// its outline crosses itself. Returns false when the budget runs out.
  [[nodiscard]] bool split(std::span<const Vec3> vertices, std::span<const std::uint32_t> face,
                           std::vector<IndexedTriangle>& triangles);

 private:
  /// A corner in the face's plane, on a ring that runs counter-clockwise.
  struct Corner {
    double x = 0;
    double y = 0;
    std::size_t before = 0;
    std::size_t after = 0;
    /// Still on the ring, and not convex. If any corner is inside a would-be ear, one of these is.
    bool blocks = false;
    bool listed = false;
  };

  void project_to_plane(std::span<const Vec3> vertices, std::span<const std::uint32_t> face);
  void classify(std::size_t corner);
  void unlink(std::size_t corner);
  [[nodiscard]] bool is_ear(std::size_t corner);
  [[nodiscard]] std::size_t next_ear(std::size_t start);

  std::vector<Corner> ring_;
  std::vector<std::size_t> blockers_;
  std::uint64_t steps_ = 0;
  std::uint64_t max_steps_;
};

}  // namespace surefoot::import
