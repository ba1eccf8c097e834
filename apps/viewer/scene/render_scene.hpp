#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "surefoot/camera.hpp"
#include "surefoot/math.hpp"

// All that one frame shows, as plain data with no graphics library in it. What is held by a shared pointer never
// changes, so a renderer may keep its own copy for as long as the pointer lives.

namespace surefoot::viewer {

/// In linear light.
struct Color {
  float r = 1;
  float g = 1;
  float b = 1;
  float a = 1;

  friend constexpr bool operator==(const Color&, const Color&) = default;
};

/// Four sRGB bytes a pixel, the top row first.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;
};

struct Material {
  Color color;
  /// It repeats, and multiplies the color.
  std::shared_ptr<const Image> texture;
  /// Pixels whose alpha is under this are not drawn.
  float cut_off = 0;
  /// From 0 to 1: how much it shows without light.
  float glow = 0;
  /// How far the top of the mesh leans in a wind of strength 1, as a share of its height. Its bottom stays.
  float sway = 0;

  friend bool operator==(const Material&, const Material&) = default;
};

struct Vertex {
  /// From the mesh's origin.
  std::array<float, 3> position{};
  std::array<float, 3> normal{0, 1, 0};
  std::array<float, 2> uv{};
  /// In linear light. It multiplies the material's color.
  std::array<float, 3> color{1, 1, 1};
};

/// Triangles are seen from both sides.
struct RenderMesh {
  struct Section {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    Material material;
  };

  /// In the mesh's own space. Vertices are measured from it, so that floats are enough far from the world's origin.
  Vec3 origin;
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<Section> sections;
  /// Holds the vertices, in the mesh's own space.
  Bounds bounds;
};

struct Placement {
  Transform transform;
  /// Multiplies the mesh's colors. An alpha under 1 shows what is behind, and casts no shadow.
  Color tint;
};

/// One thing, placed anew in each frame.
struct MeshInstance {
  std::shared_ptr<const RenderMesh> mesh;
  Placement placement;
};

/// Copies of one mesh that stay where they are, and near enough together to be culled as one.
struct InstanceBatch {
  std::shared_ptr<const RenderMesh> mesh;
  std::vector<Placement> placements;
  /// Holds them all, in world space.
  Bounds bounds;
  /// Such as grass. It casts no shadow, is left out far away, and may be thinned: any first part of the placements is
  /// an even sample.
  bool is_detail = false;
};

struct Line {
  Vec3 from;
  Vec3 to;
  Color color;
  /// Whether it shows through what is in front of it.
  bool is_on_top = false;
};

struct Atmosphere {
  /// Towards the sun, of length 1.
  Vec3 sun_direction{0.48, 0.8, 0.36};
  Color sun{1, 0.92F, 0.78F};
  bool has_shadows = true;
  Color sky{0.16F, 0.36F, 0.8F};
  Color horizon{0.66F, 0.78F, 0.9F};
  /// The light in the shade.
  Color ambient{0.36F, 0.42F, 0.52F};
  Color fog{0.66F, 0.78F, 0.9F};
  /// Where the fog hides half of what is behind it.
  double fog_distance = infinity;
  /// Its length is the strength: 0 is calm and 1 a good breeze.
  Vec3 wind;
};

struct RenderScene {
  Atmosphere atmosphere;
  CameraView view;
  /// From the bottom of the picture to the top, in degrees.
  double field_of_view = 60;
  /// The hero's feet, up direction and height. The range of shadows and of details follows from them.
  Vec3 focus;
  Vec3 up{0, 1, 0};
  double body_height = 1.8;
  /// For the wind.
  double seconds = 0;
  /// From 0 to 90, ground steeper than this many degrees is marked, and below 0 none is.
  double slope_limit = -1;

  std::vector<std::shared_ptr<const InstanceBatch>> batches;
  std::vector<MeshInstance> instances;
  std::vector<Line> lines;
};

}  // namespace surefoot::viewer
