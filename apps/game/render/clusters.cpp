#include "render/clusters.hpp"

#include <algorithm>
#include <span>

#include "render/frame.hpp"

namespace surefoot::game::render {
namespace {

/// Smaller clusters would cost more in draw calls than they save in triangles.
constexpr std::size_t most_triangles = 768;

struct Face {
  std::uint32_t first_index = 0;
  Float3 middle{};
};

std::vector<Face> faces_of(const DrawnMesh& mesh, const DrawnMesh::Section& section) {
  std::vector<Face> faces;
  const std::size_t end = std::min(std::size_t{section.first_index} + section.index_count, mesh.indices.size());
  for (std::size_t first = section.first_index; first + 3 <= end; first += 3) {
    Vec3 sum;
    for (const std::uint32_t index : std::span(mesh.indices).subspan(first, 3)) {
      sum += index < mesh.vertices.size() ? to_vector(mesh.vertices[index].position) : Vec3{infinity, 0, 0};
    }
    if (is_finite(sum)) faces.push_back({static_cast<std::uint32_t>(first), to_floats(sum / 3)});
  }
  return faces;
}

std::size_t longest_axis(std::span<const Face> faces) {
  Bounds bounds;
  for (const Face& face : faces) bounds = merged(bounds, to_vector(face.middle));
  const Float3 size = to_floats(bounds.high - bounds.low);
  return std::max_element(size.begin(), size.end()) - size.begin();
}

void add_clusters(const DrawnMesh& mesh, std::uint32_t section, std::span<Face> faces, CutMesh& cut) {
  if (faces.size() > most_triangles) {
    const std::size_t half = faces.size() / 2;
    std::nth_element(
        faces.begin(), faces.begin() + static_cast<std::ptrdiff_t>(half), faces.end(),
        [axis = longest_axis(faces)](const Face& a, const Face& b) { return a.middle[axis] < b.middle[axis]; });
    add_clusters(mesh, section, faces.first(half), cut);
    add_clusters(mesh, section, faces.subspan(half), cut);
    return;
  }
  // The author's order shares vertices between neighbors, which saves shading them again.
  std::sort(faces.begin(), faces.end(), [](const Face& a, const Face& b) { return a.first_index < b.first_index; });
  Cluster cluster{section, static_cast<std::uint32_t>(cut.indices.size()),
                  static_cast<std::uint32_t>(3 * faces.size())};
  for (const Face& face : faces) {
    for (const std::uint32_t index : std::span(mesh.indices).subspan(face.first_index, 3)) {
      cut.indices.push_back(index);
      cluster.bounds = merged(cluster.bounds, to_vector(mesh.vertices[index].position));
    }
  }
  cut.bounds = merged(cut.bounds, cluster.bounds);
  cut.clusters.push_back(cluster);
}

}  // namespace

CutMesh cut_into_clusters(const DrawnMesh& mesh) {
  CutMesh cut;
  for (std::uint32_t section = 0; section < mesh.sections.size(); ++section) {
    std::vector<Face> faces = faces_of(mesh, mesh.sections[section]);
    if (!faces.empty()) add_clusters(mesh, section, faces, cut);
  }
  return cut;
}

}  // namespace surefoot::game::render
