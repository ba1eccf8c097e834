#pragma once

#include <cstdint>
#include <vector>

#include "viewer/render/frame.hpp"
#include "viewer/render/gpu_cache.hpp"

namespace surefoot::viewer::render {

/// The per-instance vertex attributes.
struct InstanceAttributes {
  std::array<GpuVec3, 3> axes{};
  GpuVec3 origin{};
  Color tint;
  /// The wind's displacement of the top of a mesh whose sway is 1, and in w the phase of its flutter.
  GpuVec4 lean{};
};

/// The most that the vertex shader multiplies a lean by.
inline constexpr double max_flutter = 1.2;

/// How much of the shading is moved to the vertex shader, where the difference would not be visible.
enum class Shading : std::uint8_t {
  by_pixel,
  /// Everything but the shadow lookup, since the fog hardly changes across a triangle.
  fogged_by_vertex,
  /// Everything, since the triangles are small on screen.
  lit_by_vertex
};

struct DrawCall {
  const GpuMesh* mesh = nullptr;
  const Cluster* cluster = nullptr;
  std::uint32_t first_instance = 0;
  std::uint32_t instance_count = 0;
  /// From the camera.
  double distance = 0;
  bool is_detail = false;
  bool is_mirrored = false;
  /// Set if the triangles belong to closed shells that are seen from outside.
  bool culls_back_faces = false;
  Shading shading = Shading::by_pixel;
  /// Whether the slope overlay applies. It skips small meshes, such as the parts of an avatar.
  bool is_ground = false;
};

[[nodiscard]] inline std::size_t triangles_of(const DrawCall& draw) {
  return std::size_t{draw.cluster->index_count} / 3 * draw.instance_count;
}

struct DrawList {
  std::vector<InstanceAttributes> instances;
  /// Sorted front to back, so that hidden pixels are not shaded.
  std::vector<DrawCall> opaque;
  /// Sorted back to front.
  std::vector<DrawCall> translucent;
};

/// A camera-relative point p is inside if dot(normal, p) + offset >= 0.
struct FrustumPlane {
  Vec3 normal;
  double offset = 0;
};

/// The culling volume and filters of one render pass.
struct Frustum {
  std::array<FrustumPlane, 5> planes;
  /// Selects shadow casters, in place of what the camera sees.
  bool is_shadow_pass = false;
  /// Leaves out the dynamic instances and the wind.
  bool is_static_only = false;
  /// Selects the batches whose index modulo `parts` is `part`, to spread a pass over several frames.
  std::size_t part = 0;
  std::size_t parts = 1;
  /// In a shadow pass, anything with a smaller bounding radius is culled.
  double min_radius = 0;
};

[[nodiscard]] Frustum camera_frustum(const FrameContext& frame);
/// Culls and sorts the frame's scene, replacing the contents of `list`.
void build_draw_list(const FrameContext& frame, const Frustum& frustum, GpuCache& cache, DrawList& list);

}  // namespace surefoot::viewer::render
