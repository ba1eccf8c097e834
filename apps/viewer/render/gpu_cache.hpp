#pragma once

#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

#include "viewer/render/clusters.hpp"
#include "viewer/render/gl_object.hpp"

namespace surefoot::viewer::render {

struct GpuMesh {
  const RenderMesh* source = nullptr;
  GlObject<GlKind::vertex_array> vertex_array;
  GlObject<GlKind::buffer> vertices;
  GlObject<GlKind::buffer> indices;
  std::vector<Cluster> clusters;
  /// Relative to the mesh's origin.
  Bounds bounds;
  /// The largest sway among its materials.
  double sway = 0;
  /// Whether it is worth culling cluster by cluster.
  bool is_large = false;
};

/// A placement of a mesh, resolved to world space.
struct WorldInstance {
  std::array<Vec3, 3> axes;
  Vec3 origin;
  /// The bounding sphere, without wind.
  Vec3 center;
  double radius = 0;
  double height = 0;
  /// The largest of the three scale factors.
  double scale = 1;
  bool is_mirrored = false;
  Color tint;
};

[[nodiscard]] WorldInstance world_instance_of(const GpuMesh& mesh, const Placement& placement);

struct GpuBatch {
  /// Unique within the cache, unlike the batch's address, which may be reused.
  std::uint64_t serial = 0;
  std::vector<WorldInstance> instances;
  /// The bounding sphere of all the instances, and the height of the tallest.
  Vec3 center;
  double radius = 0;
  double height = 0;
};

/// The location of the first per-instance attribute, and their number.
inline constexpr GLuint first_instance_attribute = 4;
inline constexpr GLuint instance_attribute_count = 6;

/// Uploads meshes, batches and images on first use, and keeps each for as long as its source's shared pointer lives.
class GpuCache {
 public:
  /// Call it before each frame, since a new source may reuse the address of an expired one.
  void evict_expired();

  const GpuMesh& mesh(const std::shared_ptr<const RenderMesh>& source);
  /// The batch must have a mesh.
  const GpuBatch& batch(const std::shared_ptr<const InstanceBatch>& source);
  /// Returns 0 for a null image, or one whose pixels do not match its size.
  GLuint texture(const std::shared_ptr<const Image>& source);

  [[nodiscard]] std::size_t mesh_count() const { return meshes_.size(); }
  [[nodiscard]] std::size_t texture_count() const { return textures_.size(); }

 private:
  template <class Resource>
  struct Entry {
    std::weak_ptr<const void> source;
    Resource resource;
  };

  std::unordered_map<const RenderMesh*, Entry<GpuMesh>> meshes_;
  std::unordered_map<const InstanceBatch*, Entry<GpuBatch>> batches_;
  std::unordered_map<const Image*, Entry<GlObject<GlKind::texture>>> textures_;
  std::uint64_t serial_ = 0;
};

}  // namespace surefoot::viewer::render
