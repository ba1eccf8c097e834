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

/// Sorts the copies of a mesh into batches of neighbours, and keeps their order within each.
void add_batches(const std::shared_ptr<const RenderMesh>& mesh, std::vector<Placement> placements, bool is_detail,
                 double body_height, BatchList& batches);

/// Names a cube of space, whose contents are near enough together to be joined.
using BatchCell = std::array<double, 3>;
[[nodiscard]] BatchCell batch_cell_of(const Bounds& bounds, double body_height);

/// Whether a mesh is too small, and has too few copies, to be worth a draw call.
[[nodiscard]] bool is_worth_merging(const RenderMesh& mesh, std::size_t copies);

/// Adds what draws the same as some batches of one block, in fewer calls: copies of one mesh share a batch, and meshes
/// that are worth it are joined into new ones. None of the batches is a detail or has a tint.
void add_merged(const BatchList& neighbours, double body_height, BatchList& batches);

}  // namespace surefoot::viewer
