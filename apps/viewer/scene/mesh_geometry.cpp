#include "viewer/scene/mesh_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/linear.hpp"

namespace surefoot::viewer {
namespace {

float srgb_to_linear(std::uint32_t byte) {
  const double share = byte / 255.0;
  return static_cast<float>(share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4));
}

std::uint32_t next_vertex(const MeshGeometry& geometry) { return static_cast<std::uint32_t>(geometry.vertices.size()); }

void add_vertex(MeshGeometry& geometry, const Vec3& position, const Vec3& normal, const Color& color) {
  geometry.vertices.push_back({floats_of(position), floats_of(normalized(normal)), {}, floats_of(color)});
}

/// Triangulates between consecutive rings of `sides` vertices. The geometry must hold nothing else.
void join_rings(MeshGeometry& geometry, int sides) {
  const auto count = static_cast<std::uint32_t>(sides);
  const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const auto at = [&](std::uint32_t vertex) { return geometry.vertices[vertex].position; };
    if (at(a) != at(b) && at(b) != at(c) && at(c) != at(a)) geometry.indices.insert(geometry.indices.end(), {a, b, c});
  };
  for (std::uint32_t here = 0; here + count < geometry.vertices.size(); ++here) {
    const std::uint32_t beside = here - here % count + (here + 1) % count;
    add(here, beside, beside + count);
    add(here, beside + count, here + count);
  }
}

/// A point of a profile that is revolved about Y, and the normal there.
struct ProfilePoint {
  double radius = 0;
  double height = 0;
  double outward = 0;
  double upward = 0;
};

MeshGeometry lathe(std::span<const ProfilePoint> profile, const Color& color, int sides) {
  MeshGeometry geometry;
  for (const ProfilePoint& point : profile) {
    for (int side = 0; side < sides; ++side) {
      const Vec3 out{sin_degrees(360.0 * side / sides), 0, cos_degrees(360.0 * side / sides)};
      add_vertex(geometry, out * point.radius + Vec3{0, point.height, 0},
                 out * point.outward + Vec3{0, point.upward, 0}, color);
    }
  }
  join_rings(geometry, sides);
  return geometry;
}

/// Adds a convex polygon, wound to face along `normal`.
void add_face(MeshGeometry& geometry, std::initializer_list<Vec3> corners, const Vec3& normal, const Color& color) {
  const std::uint32_t first = next_vertex(geometry);
  for (const Vec3& corner : corners) add_vertex(geometry, corner, normal, color);
  const Vec3* at = corners.begin();
  const std::uint32_t is_reversed = dot(cross(at[1] - at[0], at[2] - at[0]), normal) < 0 ? 1 : 0;
  for (std::uint32_t corner = first + 1; corner + 1 < next_vertex(geometry); ++corner) {
    geometry.indices.insert(geometry.indices.end(), {first, corner + is_reversed, corner + 1 - is_reversed});
  }
}

/// For each vertex, an index that is shared by all the vertices at its position.
std::vector<std::uint32_t> weld_vertices(const std::vector<Vertex>& vertices) {
  std::vector<std::uint32_t> order(vertices.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return vertices[a].position < vertices[b].position; });
  std::vector<std::uint32_t> places(vertices.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const bool is_new = i == 0 || vertices[order[i]].position != vertices[order[i - 1]].position;
    places[order[i]] = is_new ? order[i] : places[order[i - 1]];
  }
  return places;
}

}  // namespace

Color srgb(std::uint32_t code) {
  return {srgb_to_linear(code >> 16 & 255), srgb_to_linear(code >> 8 & 255), srgb_to_linear(code & 255)};
}

Color color_of(const LevelColor& color) {
  return {srgb_to_linear(color.red), srgb_to_linear(color.green), srgb_to_linear(color.blue)};
}

Color mixed(const Color& from, const Color& to, double share) {
  const auto mix = [&](float a, float b) { return a + (b - a) * static_cast<float>(share); };
  return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a)};
}

Color operator*(const Color& a, const Color& b) { return {a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a}; }

Color operator*(const Color& color, double factor) {
  const auto each = static_cast<float>(factor);
  return color * Color{each, each, each};
}

Rotation rotation_from_up(const Vec3& direction) {
  const Vec3 axis{direction.z, 0, -direction.x};
  if (length(axis) == 0) return direction.y < 0 ? Rotation{1, 0, 0, 0} : Rotation{};
  return Rotation::about(axis, atan2_degrees(length(axis), direction.y));
}

Bounds transformed(const Bounds& bounds, const Transform& transform) {
  Bounds result;
  if (bounds.empty()) return result;
  for (const double x : {bounds.low.x, bounds.high.x}) {
    for (const double y : {bounds.low.y, bounds.high.y}) {
      for (const double z : {bounds.low.z, bounds.high.z})
        result = merged(result, transform_point(transform, {x, y, z}));
    }
  }
  return result;
}

MeshGeometry box_geometry(const Vec3& size, const Color& color, double bevel) {
  constexpr std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  bevel = std::min({bevel, size.x / 2, size.y / 2, size.z / 2});
  const Vec3 inner = size / 2 - splat(bevel);
  // The corner of the box without its bevel, moved out to the face along `out`.
  const auto at = [&](const Vec3& corner, const Vec3& out) { return product(corner, inner) + out * bevel; };
  MeshGeometry geometry;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (const double sign : {-1.0, 1.0}) {
      const Vec3 a = axes[axis] * sign;
      const Vec3 u = axes[(axis + 1) % 3];
      const Vec3 v = axes[(axis + 2) % 3];
      add_face(geometry, {at(a - u - v, a), at(a + u - v, a), at(a + u + v, a), at(a - u + v, a)}, a, color);
      if (bevel <= 0) continue;
      for (const Vec3& b : {u, -u}) {
        add_face(geometry, {at(a + b - v, a), at(a + b + v, a), at(a + b + v, b), at(a + b - v, b)}, a + b, color);
        if (axis > 0) continue;
        for (const Vec3& c : {v, -v}) {
          add_face(geometry, {at(a + b + c, a), at(a + b + c, b), at(a + b + c, c)}, a + b + c, color);
        }
      }
    }
  }
  return geometry;
}

MeshGeometry sphere_geometry(double radius, const Color& color, int sides) {
  return capsule_geometry({}, {}, radius, color, sides);
}

MeshGeometry capsule_geometry(const Vec3& from, const Vec3& to, double radius, const Color& color, int sides) {
  const int steps = std::max(sides / 4, 1);
  const double middle = length(to - from);
  std::vector<ProfilePoint> profile;
  const auto add = [&](int step, double height) {
    const double outward = cos_degrees(90.0 * step / steps);
    const double upward = sin_degrees(90.0 * step / steps);
    profile.push_back({radius * outward, height + radius * upward, outward, upward});
  };
  for (int step = -steps; step <= 0; ++step) add(step, 0);
  for (int step = middle > 0 ? 0 : 1; step <= steps; ++step) add(step, middle);
  return transformed(lathe(profile, color, sides), {from, rotation_from_up(to - from)});
}

MeshGeometry cone_geometry(const Vec3& from, const Vec3& to, double from_radius, double to_radius, const Color& color,
                           int sides) {
  const double height = length(to - from);
  const double narrowing = from_radius - to_radius;
  const std::array<ProfilePoint, 6> profile{{{0, 0, 0, -1},
                                             {from_radius, 0, 0, -1},
                                             {from_radius, 0, height, narrowing},
                                             {to_radius, height, height, narrowing},
                                             {to_radius, height, 0, 1},
                                             {0, height, 0, 1}}};
  return transformed(lathe(profile, color, sides), {from, rotation_from_up(to - from)});
}

MeshGeometry tube_geometry(std::span<const Vec3> path, double radius, const Color& color, int sides) {
  MeshGeometry geometry;
  if (path.size() < 2) return geometry;
  Vec3 across = rotate(rotation_from_up(path[1] - path[0]), {0, 0, 1});
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Vec3 along = normalized(path[std::min(i + 1, path.size() - 1)] - path[i == 0 ? 0 : i - 1]);
    // The frame is parallel-transported from ring to ring, so that the tube does not twist.
    across = normalized(across - along * dot(across, along));
    const auto add_end = [&](const Vec3& out) {
      for (int side = 0; side < sides; ++side) add_vertex(geometry, path[i] + out * (radius / 2), out, color);
    };
    if (i == 0) add_end(-along);
    for (int side = 0; side < sides; ++side) {
      const double angle = 360.0 * side / sides;
      const Vec3 out = across * cos_degrees(angle) + cross(along, across) * sin_degrees(angle);
      add_vertex(geometry, path[i] + out * radius, out, color);
    }
    if (i + 1 == path.size()) add_end(along);
  }
  join_rings(geometry, sides);
  return geometry;
}

MeshGeometry arc_geometry(const Arc& arc, const Color& color) {
  constexpr int sides = 9;
  const int steps = std::max(2, static_cast<int>(arc.span / 6));
  MeshGeometry geometry;
  // The first and last rings have no size, and close the ends.
  for (int ring = -1; ring <= steps + 1; ++ring) {
    const double angle = arc.span * (static_cast<double>(std::clamp(ring, 0, steps)) / steps - 0.5);
    const Vec3 down{sin_degrees(angle), -cos_degrees(angle), 0};
    const double size = ring < 0 || ring > steps ? 0 : 1;
    for (int side = 0; side < sides; ++side) {
      const double turn = 180.0 * side / (sides - 1);
      const double height = size * arc.clearance * std::sqrt(std::abs(sin_degrees(turn)));
      add_vertex(geometry, down * (arc.tunnel_radius - height) - Vec3{0, 0, size * arc.tube * cos_degrees(turn)}, {},
                 color);
    }
  }
  join_rings(geometry, sides);
  return with_normals(geometry, 60);
}

MeshGeometry& operator+=(MeshGeometry& geometry, const MeshGeometry& other) {
  const std::uint32_t first = next_vertex(geometry);
  geometry.vertices.insert(geometry.vertices.end(), other.vertices.begin(), other.vertices.end());
  for (const std::uint32_t index : other.indices) geometry.indices.push_back(first + index);
  return geometry;
}

MeshGeometry operator+(MeshGeometry geometry, const MeshGeometry& other) {
  geometry += other;
  return geometry;
}

MeshGeometry transformed(MeshGeometry geometry, const Transform& transform) {
  const Vec3& scale = transform.scale;
  const bool mirrors = scale.x * scale.y * scale.z < 0;
  const Vec3 stretch = Vec3{scale.y * scale.z, scale.z * scale.x, scale.x * scale.y} * (mirrors ? -1 : 1);
  for (Vertex& vertex : geometry.vertices) {
    vertex.position = floats_of(transform_point(transform, vector_of(vertex.position)));
    vertex.normal = floats_of(normalized(rotate(transform.rotation, product(vector_of(vertex.normal), stretch))));
  }
  for (std::size_t i = 0; mirrors && i < geometry.indices.size(); i += 3)
    std::swap(geometry.indices[i], geometry.indices[i + 1]);
  return geometry;
}

MeshGeometry with_normals(const MeshGeometry& geometry, double degrees) {
  // Each face at a vertex is compared with every other, which would be too slow at the tip of a fan of thousands.
  constexpr std::size_t max_faces = 64;
  const std::vector<std::uint32_t> places = weld_vertices(geometry.vertices);
  const auto at = [&](std::size_t corner) { return vector_of(geometry.vertices[geometry.indices[corner]].position); };
  const auto place_of = [&](std::uint32_t corner) { return places[geometry.indices[corner]]; };
  std::vector<Vec3> areas;
  std::vector<Vec3> normals;
  for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
    areas.push_back(cross(at(i + 1) - at(i), at(i + 2) - at(i)));
    normals.push_back(normalized(areas.back()));
  }
  std::vector<std::uint32_t> corners(geometry.indices.size());
  std::iota(corners.begin(), corners.end(), 0);
  std::stable_sort(corners.begin(), corners.end(), [&](auto a, auto b) { return place_of(a) < place_of(b); });

  const double min_cosine = cos_degrees(degrees);
  MeshGeometry result{.indices = geometry.indices};
  for (std::size_t first = 0, end = 0; first < corners.size(); first = end) {
    while (end < corners.size() && end < first + max_faces && place_of(corners[end]) == place_of(corners[first])) ++end;
    const auto meeting = std::span(corners).subspan(first, end - first);
    const std::ptrdiff_t first_vertex = std::ssize(result.vertices);
    for (const std::uint32_t corner : meeting) {
      Vec3 sum;
      for (const std::uint32_t other : meeting) {
        if (other == corner || dot(normals[other / 3], normals[corner / 3]) > min_cosine) sum += areas[other / 3];
      }
      Vertex vertex = geometry.vertices[geometry.indices[corner]];
      vertex.normal = floats_of(length(sum) > 0 ? normalized(sum) : Vec3{0, 1, 0});
      const auto same = std::find_if(result.vertices.begin() + first_vertex, result.vertices.end(), [&](auto& other) {
        return other.normal == vertex.normal && other.uv == vertex.uv && other.color == vertex.color;
      });
      result.indices[corner] = static_cast<std::uint32_t>(same - result.vertices.begin());
      if (same == result.vertices.end()) result.vertices.push_back(vertex);
    }
  }
  return result;
}

Bounds bounds_of(const MeshGeometry& geometry) {
  Bounds bounds;
  for (const Vertex& vertex : geometry.vertices) bounds = merged(bounds, vector_of(vertex.position));
  return bounds;
}

std::shared_ptr<const RenderMesh> mesh_of(MeshGeometry geometry, const Material& material) {
  auto mesh = std::make_shared<RenderMesh>();
  mesh->bounds = bounds_of(geometry);
  mesh->sections = {{0, static_cast<std::uint32_t>(geometry.indices.size()), material}};
  mesh->vertices = std::move(geometry.vertices);
  mesh->indices = std::move(geometry.indices);
  return mesh;
}

}  // namespace surefoot::viewer
