#include "stage/batches.hpp"

#include <algorithm>
#include <span>

#include "stage/shapes.hpp"

namespace surefoot::game {
namespace {

/// Under this many triangles, another draw call costs more than culling saves.
constexpr std::size_t least_batch_triangles = 1000;
constexpr std::size_t most_batch_triangles = 16000;
/// In body heights.
constexpr double widest_batch = 16;

std::shared_ptr<const Batch> batch_of(const std::shared_ptr<const DrawnMesh>& mesh, std::span<const Placement> run,
                                      bool is_detail) {
  Batch batch{.mesh = mesh, .placements = {run.begin(), run.end()}, .is_detail = is_detail};
  for (const Placement& placement : run) batch.bounds = merged(batch.bounds, placed(mesh->bounds, placement.transform));
  return std::make_shared<const Batch>(std::move(batch));
}

}  // namespace

void add_batches(const std::shared_ptr<const DrawnMesh>& mesh, std::vector<Placement> placements, bool is_detail,
                 double body_height, std::vector<std::shared_ptr<const Batch>>& batches) {
  if (placements.empty()) return;
  for (std::vector<std::span<Placement>> open{placements}; !open.empty();) {
    const std::span<Placement> run = open.back();
    open.pop_back();
    Bounds bounds;
    for (const Placement& placement : run) bounds = merged(bounds, placement.transform.position);
    const Vec3 size = bounds.high - bounds.low;
    const double width = std::max({size.x, size.y, size.z});
    const std::size_t triangles = run.size() * (mesh->indices.size() / 3);
    std::size_t first_count = 0;
    if (triangles > (width > widest_batch * body_height ? least_batch_triangles : most_batch_triangles)) {
      double Vec3::*axis = size.z == width ? &Vec3::z : &Vec3::y;
      if (size.x == width) axis = &Vec3::x;
      const double middle = (bounds.low.*axis + bounds.high.*axis) / 2;
      const auto is_low = [&](const Placement& placement) { return placement.transform.position.*axis < middle; };
      first_count = std::stable_partition(run.begin(), run.end(), is_low) - run.begin();
    }
    if (first_count == 0 || first_count == run.size()) {
      batches.push_back(batch_of(mesh, run, is_detail));
    } else {
      open.insert(open.end(), {run.first(first_count), run.subspan(first_count)});
    }
  }
}

}  // namespace surefoot::game
