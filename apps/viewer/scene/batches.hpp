#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

using Batches = std::vector<std::shared_ptr<const Batch>>;

[[nodiscard]] std::shared_ptr<const Batch> batch_of(const std::shared_ptr<const DrawnMesh>& mesh,
                                                    std::span<const Placement> placements, bool is_detail = false);

/// Sorts the copies of a mesh into batches of neighbours, and keeps their order within each.
void add_batches(const std::shared_ptr<const DrawnMesh>& mesh, std::vector<Placement> placements, bool is_detail,
                 double body_height, Batches& batches);

/// Names a cube of space, whose contents are near enough together to be joined.
using Block = std::array<double, 3>;
[[nodiscard]] Block block_of(const Bounds& bounds, double body_height);

/// Whether a mesh is too small, and has too few copies, to be worth a draw call.
[[nodiscard]] bool is_worth_joining(const DrawnMesh& mesh, std::size_t copies);

/// Adds what draws the same as some batches of one block, in fewer calls: copies of one mesh share a batch, and meshes
/// that are worth it are joined into new ones. None of the batches is a detail or has a tint.
void add_joined(const Batches& neighbours, double body_height, Batches& batches);

}  // namespace surefoot::viewer
