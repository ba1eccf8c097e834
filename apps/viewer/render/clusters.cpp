#include "viewer/render/clusters.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "viewer/render/closed_shells.hpp"

namespace surefoot::viewer::render {
namespace {

struct ClusterFace {
  std::uint32_t index = 0;
  GpuVec3 center{};
};

/// The unnormalized face normal, whose length is twice the triangle's area.
Vec3 area_of(const RenderMesh& mesh, const IndexedTriangle& corners) {
  const auto at = [&](std::size_t corner) { return vector_of(mesh.vertices[corners[corner]].position); };
  return cross(at(1) - at(0), at(2) - at(0));
}

std::vector<IndexedTriangle> section_triangles(const RenderMesh& mesh, const RenderMesh::Section& section) {
  const auto is_valid = [&](std::uint32_t index) {
    return index < mesh.vertices.size() && is_finite(vector_of(mesh.vertices[index].position));
  };
  std::vector<IndexedTriangle> triangles;
  const std::size_t end = std::min(std::size_t{section.first_index} + section.index_count, mesh.indices.size());
  for (std::size_t first = section.first_index; first + 3 <= end; first += 3) {
    IndexedTriangle corners{mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2]};
    if (!std::all_of(corners.begin(), corners.end(), is_valid)) continue;
    Vec3 normal;
    for (const std::uint32_t index : corners) normal += vector_of(mesh.vertices[index].normal);
    if (dot(normal, area_of(mesh, corners)) < 0) std::swap(corners[1], corners[2]);
    triangles.push_back(corners);
  }
  return triangles;
}

std::size_t longest_axis(std::span<const ClusterFace> faces) {
  Bounds bounds;
  for (const ClusterFace& face : faces) bounds = merged(bounds, vector_of(face.center));
  const GpuVec3 size = floats_of(bounds.high - bounds.low);
  return std::max_element(size.begin(), size.end()) - size.begin();
}

class ClusterBuilder {
 public:
  ClusterBuilder(const RenderMesh& mesh, std::uint32_t section, ClusteredMesh& result)
      : mesh_(mesh),
        section_(section),
        result_(result),
        triangles_(section_triangles(mesh, mesh.sections[section])),
        shells_(find_closed_shells(mesh.vertices, triangles_)) {}

  void build() {
    // Back faces show through the holes of an alpha-tested material, so they cannot be culled.
    const Material& material = mesh_.sections[section_].material;
    const bool has_holes = material.texture && material.cut_off > 0;
    std::vector<ClusterFace> closed;
    std::vector<ClusterFace> open;
    for (std::uint32_t index = 0; index < triangles_.size(); ++index) {
      Vec3 sum;
      for (const std::uint32_t corner : triangles_[index]) sum += vector_of(mesh_.vertices[corner].position);
      (has_holes || shell_bounds(index).empty() ? open : closed).push_back({index, floats_of(sum / 3)});
    }
    split(closed, true);
    split(open, false);
  }

 private:
  [[nodiscard]] const Bounds& shell_bounds(std::uint32_t index) const {
    return shells_.bounds[shells_.shell_of[index]];
  }

  void split(std::span<ClusterFace> faces, bool is_closed) {
    if (faces.size() <= max_cluster_triangles) {
      if (!faces.empty()) add_cluster(faces, is_closed);
      return;
    }
    const std::size_t half = faces.size() / 2;
    const std::size_t axis = longest_axis(faces);
    std::nth_element(faces.begin(), faces.begin() + static_cast<std::ptrdiff_t>(half), faces.end(),
                     [axis](const ClusterFace& a, const ClusterFace& b) { return a.center[axis] < b.center[axis]; });
    split(faces.first(half), is_closed);
    split(faces.subspan(half), is_closed);
  }

  void add_cluster(std::span<ClusterFace> faces, bool is_closed) {
    // The original triangle order usually makes better use of the vertex cache.
    std::sort(faces.begin(), faces.end(), [](const ClusterFace& a, const ClusterFace& b) { return a.index < b.index; });
    Cluster cluster{section_, static_cast<std::uint32_t>(result_.indices.size()),
                    static_cast<std::uint32_t>(3 * faces.size())};
    double areas = 0;
    double squares = 0;
    for (const ClusterFace& face : faces) {
      Vec3 last = vector_of(mesh_.vertices[triangles_[face.index][2]].position);
      for (const std::uint32_t index : triangles_[face.index]) {
        const Vec3 corner = vector_of(mesh_.vertices[index].position);
        result_.indices.push_back(index);
        cluster.bounds = merged(cluster.bounds, corner);
        cluster.longest_edge = std::max(cluster.longest_edge, length(corner - last));
        last = corner;
      }
      if (is_closed) cluster.shells = merged(cluster.shells, shell_bounds(face.index));
      const double area = length(area_of(mesh_, triangles_[face.index]));
      areas += area;
      squares += area * area;
    }
    cluster.triangle_size = areas > 0 ? std::sqrt(squares / areas) : 0;
    result_.bounds = merged(result_.bounds, cluster.bounds);
    result_.clusters.push_back(cluster);
  }

  const RenderMesh& mesh_;
  std::uint32_t section_;
  ClusteredMesh& result_;
  std::vector<IndexedTriangle> triangles_;
  ClosedShells shells_;
};

}  // namespace

ClusteredMesh build_clusters(const RenderMesh& mesh) {
  ClusteredMesh result;
  for (std::uint32_t section = 0; section < mesh.sections.size(); ++section)
    ClusterBuilder(mesh, section, result).build();
  return result;
}

}  // namespace surefoot::viewer::render
