#include "viewer/render/clusters.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "viewer/render/frame.hpp"
#include "viewer/render/solids.hpp"

namespace surefoot::viewer::render {
namespace {

struct Face {
  std::uint32_t index = 0;
  Float3 middle{};
};

/// Its length is twice the triangle's area.
Vec3 area_of(const RenderMesh& mesh, const Corners& corners) {
  const auto at = [&](std::size_t corner) { return to_vector(mesh.vertices[corners[corner]].position); };
  return cross(at(1) - at(0), at(2) - at(0));
}

std::vector<Corners> section_triangles(const RenderMesh& mesh, const RenderMesh::Section& section) {
  const auto is_sound = [&](std::uint32_t index) {
    return index < mesh.vertices.size() && is_finite(to_vector(mesh.vertices[index].position));
  };
  std::vector<Corners> triangles;
  const std::size_t end = std::min(std::size_t{section.first_index} + section.index_count, mesh.indices.size());
  for (std::size_t first = section.first_index; first + 3 <= end; first += 3) {
    Corners corners{mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2]};
    if (!std::all_of(corners.begin(), corners.end(), is_sound)) continue;
    Vec3 normal;
    for (const std::uint32_t index : corners) normal += to_vector(mesh.vertices[index].normal);
    if (dot(normal, area_of(mesh, corners)) < 0) std::swap(corners[1], corners[2]);
    triangles.push_back(corners);
  }
  return triangles;
}

std::size_t longest_axis(std::span<const Face> faces) {
  Bounds bounds;
  for (const Face& face : faces) bounds = merged(bounds, to_vector(face.middle));
  const Float3 size = to_floats(bounds.high - bounds.low);
  return std::max_element(size.begin(), size.end()) - size.begin();
}

class SectionCutter {
 public:
  SectionCutter(const RenderMesh& mesh, std::uint32_t section, CutMesh& cut)
      : mesh_(mesh),
        section_(section),
        cut_(cut),
        triangles_(section_triangles(mesh, mesh.sections[section])),
        solids_(find_solids(mesh.vertices, triangles_)) {}

  void cut() {
    // Backs show through the holes of a cut-out.
    const Material& material = mesh_.sections[section_].material;
    const bool has_holes = material.texture && material.cut_off > 0;
    std::vector<Face> closed;
    std::vector<Face> open;
    for (std::uint32_t index = 0; index < triangles_.size(); ++index) {
      Vec3 sum;
      for (const std::uint32_t corner : triangles_[index]) sum += to_vector(mesh_.vertices[corner].position);
      (has_holes || solid_of(index).empty() ? open : closed).push_back({index, to_floats(sum / 3)});
    }
    split(closed, true);
    split(open, false);
  }

 private:
  [[nodiscard]] const Bounds& solid_of(std::uint32_t index) const { return solids_.bounds[solids_.shape_of[index]]; }

  void split(std::span<Face> faces, bool is_closed) {
    if (faces.size() <= most_cluster_triangles) {
      if (!faces.empty()) add_cluster(faces, is_closed);
      return;
    }
    const std::size_t half = faces.size() / 2;
    const std::size_t axis = longest_axis(faces);
    std::nth_element(faces.begin(), faces.begin() + static_cast<std::ptrdiff_t>(half), faces.end(),
                     [axis](const Face& a, const Face& b) { return a.middle[axis] < b.middle[axis]; });
    split(faces.first(half), is_closed);
    split(faces.subspan(half), is_closed);
  }

  void add_cluster(std::span<Face> faces, bool is_closed) {
    // The author's order shares vertices between neighbors, which saves shading them again.
    std::sort(faces.begin(), faces.end(), [](const Face& a, const Face& b) { return a.index < b.index; });
    Cluster cluster{section_, static_cast<std::uint32_t>(cut_.indices.size()),
                    static_cast<std::uint32_t>(3 * faces.size())};
    double areas = 0;
    double squares = 0;
    for (const Face& face : faces) {
      Vec3 last = to_vector(mesh_.vertices[triangles_[face.index][2]].position);
      for (const std::uint32_t index : triangles_[face.index]) {
        const Vec3 corner = to_vector(mesh_.vertices[index].position);
        cut_.indices.push_back(index);
        cluster.bounds = merged(cluster.bounds, corner);
        cluster.longest_edge = std::max(cluster.longest_edge, length(corner - last));
        last = corner;
      }
      if (is_closed) cluster.solids = merged(cluster.solids, solid_of(face.index));
      const double area = length(area_of(mesh_, triangles_[face.index]));
      areas += area;
      squares += area * area;
    }
    cluster.grain = areas > 0 ? std::sqrt(squares / areas) : 0;
    cut_.bounds = merged(cut_.bounds, cluster.bounds);
    cut_.clusters.push_back(cluster);
  }

  const RenderMesh& mesh_;
  std::uint32_t section_;
  CutMesh& cut_;
  std::vector<Corners> triangles_;
  Solids solids_;
};

}  // namespace

CutMesh cut_into_clusters(const RenderMesh& mesh) {
  CutMesh cut;
  for (std::uint32_t section = 0; section < mesh.sections.size(); ++section) SectionCutter(mesh, section, cut).cut();
  return cut;
}

}  // namespace surefoot::viewer::render
