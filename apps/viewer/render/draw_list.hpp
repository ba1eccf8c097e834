#pragma once

#include <cstdint>
#include <vector>

#include "viewer/render/frame.hpp"
#include "viewer/render/gpu_cache.hpp"

namespace surefoot::viewer::render {

/// One copy of a mesh, as the vertex shader reads it.
struct InstanceAttributes {
  std::array<Vec3f, 3> axes{};
  Vec3f origin{};
  Color tint;
  /// Where the wind takes the top of a mesh whose sway is 1, and the phase of its flutter.
  Vec4f lean{};
};

/// The most that the vertex shader multiplies a lean by.
inline constexpr double max_flutter = 1.2;

/// How much can be worked out at the corners of triangles without its showing.
enum class Shading : std::uint8_t {
  by_pixel,
  /// All but the shadow, since the fog hardly changes across a triangle.
  fogged_by_vertex,
  /// All, since the triangles are small in the picture.
  lit_by_vertex
};

struct DrawCall {
  const GpuMesh* mesh = nullptr;
  const Cluster* cluster = nullptr;
  std::uint32_t first_instance = 0;
  std::uint32_t instance_count = 0;
  /// From the eye.
  double distance = 0;
  bool is_detail = false;
  bool is_mirrored = false;
  /// The triangles belong to closed shapes that are seen from outside.
  bool culls_back_faces = false;
  Shading shading = Shading::by_pixel;
  /// It is large enough to be taken for ground, unlike the parts of a figure.
  bool is_ground = false;
};

[[nodiscard]] inline std::size_t triangles_of(const DrawCall& draw) {
  return std::size_t{draw.cluster->index_count} / 3 * draw.instance_count;
}

struct DrawList {
  std::vector<InstanceAttributes> instances;
  /// Nearest first, so that hidden pixels are not shaded.
  std::vector<DrawCall> opaque;
  /// Farthest first.
  std::vector<DrawCall> translucent;
};

/// The points p, measured from the eye, for which dot(inward, p) + offset is not negative.
struct FrustumPlane {
  Vec3 normal;
  double offset = 0;
};

/// What one pass can see.
struct Frustum {
  std::array<FrustumPlane, 5> planes;
  /// It lists what casts shadows, and not what the eye sees.
  bool is_shadow_pass = false;
  /// It leaves out the props and the wind.
  bool is_static_only = false;
  /// It lists every batch whose place in the picture leaves `part` when divided by `parts`.
  std::size_t part = 0;
  std::size_t parts = 1;
  /// For the sun: anything of a smaller radius is left out.
  double min_radius = 0;
};

[[nodiscard]] Frustum camera_frustum(const FrameContext& frame);
/// Whether any of a ball, measured from the eye, may be in sight.
[[nodiscard]] bool intersects(const Frustum& frustum, const Vec3& center, double radius);
/// Replaces what `list` holds.
void build_draw_list(const FrameContext& frame, const Frustum& frustum, GpuCache& cache, DrawList& list);

}  // namespace surefoot::viewer::render
