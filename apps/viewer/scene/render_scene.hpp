#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "surefoot/camera.hpp"
#include "surefoot/math.hpp"

// Everything that one frame shows, as plain data that depends on no graphics library. Whatever is held by a shared
// pointer is immutable, so a renderer may cache it for as long as the pointer lives.

namespace surefoot::viewer {

/// In linear light.
struct Color {
  float r = 1;
  float g = 1;
  float b = 1;
  float a = 1;

  friend constexpr bool operator==(const Color&, const Color&) = default;
};

using GpuVec3 = std::array<float, 3>;

[[nodiscard]] inline GpuVec3 floats_of(const Vec3& a) {
  return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}
[[nodiscard]] inline GpuVec3 floats_of(const Color& color) { return {color.r, color.g, color.b}; }
[[nodiscard]] inline Vec3 vector_of(const GpuVec3& a) { return {a[0], a[1], a[2]}; }

/// 8-bit sRGB with alpha, the top row first.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;
};

struct Material {
  Color color;
  /// It repeats, and multiplies the color.
  std::shared_ptr<const Image> texture;
  /// The alpha-test threshold: pixels with a lower alpha are discarded.
  float cut_off = 0;
  /// How emissive it is, from 0 to 1.
  float glow = 0;
  /// How far the top of the mesh leans in a wind of strength 1, as a fraction of its height. Its bottom stays fixed.
  float sway = 0;

  [[nodiscard]] bool is_alpha_tested() const { return texture && cut_off > 0; }

  friend bool operator==(const Material&, const Material&) = default;
};

struct Vertex {
  /// Relative to the mesh's origin.
  GpuVec3 position{};
  GpuVec3 normal{0, 1, 0};
  std::array<float, 2> uv{};
  /// In linear light. It multiplies the material's color.
  GpuVec3 color{1, 1, 1};
};

/// Triangles are double-sided.
struct RenderMesh {
  struct Section {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    Material material;
  };

  /// In the mesh's local space. Vertices are relative to it, so that floats suffice far from the world's origin.
  Vec3 origin;
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<Section> sections;
  /// The AABB of the vertices, in the mesh's local space.
  Bounds bounds;
};

struct Placement {
  Transform transform;
  /// Multiplies the mesh's colors. With an alpha under 1 the mesh is translucent, and casts no shadow.
  Color tint;
};

/// A dynamic instance, which is submitted again in each frame.
struct MeshInstance {
  std::shared_ptr<const RenderMesh> mesh;
  Placement placement;
};

/// Static instances of one mesh, close enough together to be culled as one.
struct InstanceBatch {
  std::shared_ptr<const RenderMesh> mesh;
  std::vector<Placement> placements;
  /// The AABB of all the instances, in world space.
  Bounds bounds;
  /// A detail, such as grass, casts no shadow and thins out with distance. Any prefix of its placements must be an even
  /// sample of them.
  bool is_detail = false;
};

struct Line {
  Vec3 from;
  Vec3 to;
  Color color;
  /// Whether it ignores the depth test.
  bool is_on_top = false;
};

struct Atmosphere {
  /// Towards the sun, of length 1.
  Vec3 sun_direction{0.48, 0.8, 0.36};
  Color sun{1, 0.92F, 0.78F};
  bool has_shadows = true;
  Color sky{0.16F, 0.36F, 0.8F};
  Color horizon{0.66F, 0.78F, 0.9F};
  Color ambient{0.36F, 0.42F, 0.52F};
  Color fog{0.66F, 0.78F, 0.9F};
  /// Where the fog hides half of what is behind it.
  double fog_distance = infinity;
  /// Its length is the strength: 0 is calm and 1 a fresh breeze.
  Vec3 wind;
};

/// The box that an orthographic view shows, ahead of the eye. Both are lengths above 0.
struct OrthographicVolume {
  double height = 1;
  double depth = 1;
};

struct RenderScene {
  Atmosphere atmosphere;
  CameraView view;
  /// Vertical, in degrees.
  double field_of_view = 60;
  /// The player's foot position, up direction and height. They set the range of shadows and details.
  Vec3 focus;
  Vec3 up{0, 1, 0};
  double body_height = 1.8;
  /// The time, for animating the wind.
  double seconds = 0;
  /// Ground steeper than this many degrees is marked. A negative value turns the overlay off.
  double slope_limit = -1;

  std::vector<std::shared_ptr<const InstanceBatch>> batches;
  std::vector<MeshInstance> instances;
  std::vector<Line> lines;
  /// If it is set, it takes the place of the field of view.
  std::optional<OrthographicVolume> orthographic;
};

}  // namespace surefoot::viewer
