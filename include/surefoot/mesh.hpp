#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "surefoot/math.hpp"
#include "surefoot/result.hpp"
#include "surefoot/shapes.hpp"

namespace surefoot {

/// Three places in a list of vertices.
using IndexedTriangle = std::array<std::uint32_t, 3>;

/// A material for each triangle of a mesh, as for footsteps.
struct MeshMaterials {
  std::vector<std::string> names;
  /// For each triangle, the place of its material in `names`. It is empty if the mesh has no materials.
  std::vector<std::uint16_t> of_triangle;

  friend bool operator==(const MeshMaterials&, const MeshMaterials&) = default;
};

struct MeshOptions {
  /// Whether the fronts of the triangles are wound clockwise, as in a left-handed engine. Their corners are then stored
  /// in the other order, so that a closed mesh is solid inside.
  bool clockwise = false;
  /// Makes every query look inside it, as in a box. It does nothing to a mesh that is not closed.
  bool solid = false;
};

/// A mesh as a renderer holds it.
struct MeshBuffers {
  /// The X of the first vertex. Its Y and Z follow it.
  const float* positions = nullptr;
  std::size_t vertex_count = 0;
  /// The bytes from one vertex to the next. From 12.
  std::size_t stride = 3 * sizeof(float);
  /// Three for each triangle.
  std::variant<std::span<const std::uint16_t>, std::span<const std::uint32_t>> indices;
};

struct MeshData;

/// Triangles with a BVH. A mesh never changes, and its copies share one set of data.
class Mesh {
 public:
  static constexpr std::size_t max_triangles = std::size_t{1} << 26;
  static constexpr std::size_t max_hull_points = std::size_t{1} << 20;
  static constexpr std::uint32_t max_steps = 1000;

  /// Triangles with no area are dropped. A coordinate that is not finite or an index out of range is an error.
  /// Vertices are kept as 32-bit floats, measured from a point near the mesh.
  [[nodiscard]] static Result<Mesh> build(std::span<const Vec3> vertices, std::span<const IndexedTriangle> triangles,
                                          const MeshMaterials& materials = {}, const MeshOptions& options = {});
  /// The same, with no copy of the vertices in doubles. The buffers are not kept.
  [[nodiscard]] static Result<Mesh> from_buffers(const MeshBuffers& buffers, const MeshMaterials& materials = {},
                                                 const MeshOptions& options = {});

  // These four are `solid`. Each length must be above 0.

  /// The convex hull of at least 4 points that are not in one line. Inner and repeated points do no harm. Points in one
  /// plane give a flat polygon.
  [[nodiscard]] static Result<Mesh> hull(std::span<const Vec3> points);
  /// Along Y, about the origin. It has 32 sides, which lie within 0.5% of the radius.
  [[nodiscard]] static Result<Mesh> cylinder(double radius, double height);
  /// The origin is the middle of the base, and they rise towards +Z.
  [[nodiscard]] static Result<Mesh> ramp(const Vec3& size);
  [[nodiscard]] static Result<Mesh> stairs(const Vec3& size, std::uint32_t steps);

  /// How many triangles were kept, and how many were dropped.
  [[nodiscard]] std::size_t triangle_count() const;
  [[nodiscard]] std::size_t dropped_count() const;

  /// The kept triangles, exactly as they collide, in the order given. To look up a hit, use `triangle`.
  [[nodiscard]] std::vector<Triangle> triangles() const;

  /// The triangle that a hit names: the one at `index` in the list given to `build`. Nothing if that one was dropped,
  /// or the list was shorter. The first call builds a table of 4 bytes a triangle, and any thread may make it.
  [[nodiscard]] std::optional<Triangle> triangle(std::uint32_t index) const;

  /// The name of that triangle's material, or an empty one.
  [[nodiscard]] std::string_view material(std::uint32_t index) const;

  /// Of the kept triangles.
  [[nodiscard]] Bounds bounds() const;

  /// Whether the surface has no open edge. Such a mesh is solid where its counter-clockwise sides face outward.
  [[nodiscard]] bool is_closed() const;

  /// Whether it was made as a hull, a cylinder or a ramp. Only such a mesh can be a sensor.
  [[nodiscard]] bool is_convex() const;

  [[nodiscard]] std::size_t memory_bytes() const;

  /// For the library's own use.
  [[nodiscard]] const MeshData& data() const { return *data_; }

 private:
  explicit Mesh(std::shared_ptr<const MeshData> data) : data_(std::move(data)) {}
  [[nodiscard]] static Result<Mesh> convex(std::span<const Vec3> vertices, std::span<const IndexedTriangle> triangles);

  std::shared_ptr<const MeshData> data_;
};

}  // namespace surefoot
