#include "viewer/scene/batches.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/linear.hpp"
#include "viewer/scene/mesh_builder.hpp"

namespace surefoot::viewer {
namespace {

/// Under this many triangles, another draw call costs more than culling saves.
constexpr std::size_t min_batch_triangles = 1000;
constexpr std::size_t max_batch_triangles = 16000;
/// In body heights.
constexpr double max_batch_width = 16;
constexpr double cell_side = 32;

/// Appends a transformed copy of a mesh to the submeshes that have its materials.
void append_instance(const RenderMesh& mesh, Transform transform, MeshBuilder& builder) {
  transform.position = transform_point(transform, mesh.origin) - builder.origin;
  const MeshGeometry whole = transformed(MeshGeometry{mesh.vertices, mesh.indices}, transform);
  for (const RenderMesh::Section& section : mesh.sections) {
    auto submesh = std::find_if(builder.submeshes.begin(), builder.submeshes.end(),
                                [&](const MeshBuilder::Submesh& other) { return other.material == section.material; });
    if (submesh == builder.submeshes.end()) submesh = builder.submeshes.insert(submesh, {.material = section.material});
    MeshGeometry& geometry = submesh->geometry;
    const auto first = static_cast<std::uint32_t>(geometry.vertices.size());
    geometry.vertices.insert(geometry.vertices.end(), whole.vertices.begin(), whole.vertices.end());
    for (const std::uint32_t index : std::span(whole.indices).subspan(section.first_index, section.index_count)) {
      geometry.indices.push_back(first + index);
    }
  }
}

}  // namespace

std::shared_ptr<const InstanceBatch> batch_of(const std::shared_ptr<const RenderMesh>& mesh,
                                              std::span<const Placement> placements, bool is_detail) {
  InstanceBatch batch{.mesh = mesh, .placements = {placements.begin(), placements.end()}, .is_detail = is_detail};
  for (const Placement& one : placements) batch.bounds = merged(batch.bounds, transformed(mesh->bounds, one.transform));
  return std::make_shared<const InstanceBatch>(std::move(batch));
}

void add_batches(const std::shared_ptr<const RenderMesh>& mesh, std::vector<Placement> placements, bool is_detail,
                 double body_height, BatchList& batches) {
  if (placements.empty()) return;
  for (std::vector<std::span<Placement>> open{placements}; !open.empty();) {
    const std::span<Placement> run = open.back();
    open.pop_back();
    Bounds bounds;
    for (const Placement& placement : run) bounds = merged(bounds, placement.transform.position);
    const Vec3 size = bounds.high - bounds.low;
    const double width = largest(size);
    const std::size_t triangles = run.size() * (mesh->indices.size() / 3);
    std::size_t first_count = 0;
    if (triangles > (width > max_batch_width * body_height ? min_batch_triangles : max_batch_triangles)) {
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

BatchCell batch_cell_of(const Bounds& bounds, double body_height) {
  const Vec3 at = (bounds.low + bounds.high) / (2 * cell_side * body_height);
  if (!is_finite(at)) return {};
  return {std::round(at.x), std::round(at.y), std::round(at.z)};
}

bool is_worth_merging(const RenderMesh& mesh, std::size_t copies) {
  // Sway depends on a vertex's height within its own mesh, so merging would change it.
  const auto sways = [](const RenderMesh::Section& section) { return section.material.sway > 0; };
  return copies * mesh.indices.size() / 3 < min_batch_triangles / 2 &&
         std::none_of(mesh.sections.begin(), mesh.sections.end(), sways);
}

void add_merged(const BatchList& neighbours, double body_height, BatchList& batches) {
  // Kept in the order given, so that the result is deterministic.
  std::vector<InstanceBatch> kinds;
  std::map<const RenderMesh*, std::size_t> places;
  for (const auto& batch : neighbours) {
    const auto [place, is_new] = places.try_emplace(batch->mesh.get(), kinds.size());
    InstanceBatch& kind = is_new ? kinds.emplace_back(InstanceBatch{batch->mesh}) : kinds[place->second];
    kind.placements.insert(kind.placements.end(), batch->placements.begin(), batch->placements.end());
    kind.bounds = merged(kind.bounds, batch->bounds);
  }
  MeshBuilder combined;
  for (InstanceBatch& kind : kinds) {
    const bool is_small = length(kind.bounds.high - kind.bounds.low) < 2 * cell_side * body_height;
    if (kinds.size() == 1 || !is_small || !is_worth_merging(*kind.mesh, kind.placements.size())) {
      batches.push_back(std::make_shared<const InstanceBatch>(std::move(kind)));
      continue;
    }
    if (combined.submeshes.empty()) combined.origin = kind.bounds.low;
    for (const Placement& placement : kind.placements) append_instance(*kind.mesh, placement.transform, combined);
  }
  const Placement place{{combined.origin}};
  for (MeshBuilder::Submesh& submesh : combined.submeshes) {
    batches.push_back(batch_of(mesh_of(std::move(submesh.geometry), submesh.material), {&place, 1}));
  }
}

}  // namespace surefoot::viewer
