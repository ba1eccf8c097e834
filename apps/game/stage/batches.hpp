#pragma once

#include <memory>
#include <vector>

#include "stage/picture.hpp"

namespace surefoot::game {

/// Sorts the copies of a mesh into batches of neighbours, and keeps their order within each.
void add_batches(const std::shared_ptr<const DrawnMesh>& mesh, std::vector<Placement> placements, bool is_detail,
                 double body_height, std::vector<std::shared_ptr<const Batch>>& batches);

}  // namespace surefoot::game
