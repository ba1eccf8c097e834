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
  /// Measured from the mesh's origin.
  Bounds bounds;
  /// The greatest of its materials'.
  double sway = 0;
  /// Whether it is worth culling cluster by cluster.
  bool is_large = false;
};

/// A mesh's placement, worked out in world space.
struct WorldInstance {
  std::array<Vec3, 3> axes;
  /// Where the mesh's origin is.
  Vec3 origin;
  /// A ball that holds it in calm air.
  Vec3 center;
  double radius = 0;
  double height = 0;
  /// The greatest of its three.
  double scale = 1;
  bool is_mirrored = false;
  Color tint;
};

[[nodiscard]] WorldInstance world_instance_of(const GpuMesh& mesh, const Placement& placement);

struct GpuBatch {
  /// No other batch of this store has had it, though one may have had the same address.
  std::uint64_t serial = 0;
  std::vector<WorldInstance> instances;
  /// A ball that holds the copies' balls, and the height of the tallest copy.
  Vec3 center;
  double radius = 0;
  double height = 0;
};

/// The first attribute that comes from an instance, and how many do.
inline constexpr GLuint first_instance_attribute = 4;
inline constexpr GLuint instance_attribute_count = 6;

/// Keeps what was made from each shared thing for as long as that lives.
class GpuCache {
 public:
  /// Call it before each frame, since a new thing may have the address of a dead one.
  void evict_expired();

  const GpuMesh& mesh(const std::shared_ptr<const RenderMesh>& source);
  /// The batch must have a mesh.
  const GpuBatch& batch(const std::shared_ptr<const InstanceBatch>& source);
  /// 0 for none, and for an image whose pixels do not match its size.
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
