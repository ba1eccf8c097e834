#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

using BatchList = std::vector<std::shared_ptr<const InstanceBatch>>;

[[nodiscard]] std::shared_ptr<const InstanceBatch> batch_of(const std::shared_ptr<const RenderMesh>& mesh,
                                                            std::span<const Placement> placements,
                                                            bool is_detail = false);

/// Splits a mesh's placements into spatially compact batches, keeping their order within each.
void add_batches(const std::shared_ptr<const RenderMesh>& mesh, std::vector<Placement> placements, bool is_detail,
                 double body_height, BatchList& batches);

/// The coordinates of a cell in a coarse grid. The meshes in one cell may be merged.
using BatchCell = std::array<double, 3>;
[[nodiscard]] BatchCell batch_cell_of(const Bounds& bounds, double body_height);

/// Whether a mesh is too small, and has too few instances, to be worth a draw call of its own.
[[nodiscard]] bool is_worth_merging(const RenderMesh& mesh, std::size_t copies);

/// Static batching: adds batches that look the same as `neighbours`, which lie in one cell, but take fewer draw calls.
/// Instances of one mesh share a batch, and small meshes are merged by material. No input may be a detail or have a
/// tint.
void add_merged(const BatchList& neighbours, double body_height, BatchList& batches);

}  // namespace surefoot::viewer
