#include "collision/mesh/convex_hull.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "base/linear.hpp"
#include "surefoot/allocator.hpp"

// Quickhull, on points that are snapped to a grid. Every test is then exact in 64-bit integers, so the coplanar and
// repeated points of real meshes need no tolerance, and every machine finds the same hull.

namespace surefoot {
namespace {

using GridPoint = std::array<std::int64_t, 3>;

// Six products of three such numbers fit in 63 bits.
constexpr double grid_size = 1 << 20;

GridPoint difference(const GridPoint& a, const GridPoint& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
std::int64_t dot_product(const GridPoint& a, const GridPoint& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
std::int64_t taxicab_length(const GridPoint& a) { return std::abs(a[0]) + std::abs(a[1]) + std::abs(a[2]); }

GridPoint normal_through(const GridPoint& a, const GridPoint& b, const GridPoint& c) {
  const GridPoint u = difference(b, a);
  const GridPoint v = difference(c, a);
  return {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
}

// Each axis is scaled by itself, which changes no hull's corners.
HookedVector<GridPoint> snapped(std::span<const Vec3> points) {
  // Halves, so that no difference overflows.
  Bounds bounds;
  for (const Vec3& point : points) bounds = merged(bounds, point / 2);
  const Vec3 size = bounds.high - bounds.low;
  const auto snap = [](double offset, double whole) {
    return whole > 0 ? std::llround(offset / whole * grid_size) : 0;
  };
  HookedVector<GridPoint> grid;
  grid.reserve(points.size() + 1);
  for (const Vec3& point : points) {
    const Vec3 offset = point / 2 - bounds.low;
    grid.push_back({snap(offset.x, size.x), snap(offset.y, size.y), snap(offset.z, size.z)});
  }
  return grid;
}

class Quickhull {
 public:
  explicit Quickhull(std::span<const Vec3> points)
      : points_(snapped(points)),
        real_count_(static_cast<std::uint32_t>(points.size())),
        face_from_(points.size() + 1) {}

  [[nodiscard]] std::optional<HookedVector<IndexedTriangle>> build(std::uint64_t& steps_left) && {
    HookedVector<IndexedTriangle> triangles;
    if (points_.empty() || !start_with_tetrahedron()) return triangles;
    for (std::size_t face = 0; face < faces_.size() && steps_ <= steps_left; ++face) {
      if (!faces_[face].outside.empty()) add_furthest_point_of(face);
    }
    if (steps_ > steps_left) return std::nullopt;
    steps_left -= steps_;
    for (const Face& face : faces_) {
      const bool is_real = *std::max_element(face.corners.begin(), face.corners.end()) < real_count_;
      if (!face.is_removed && is_real) triangles.push_back(face.corners);
    }
    return triangles;
  }

 private:
  struct Face {
    IndexedTriangle corners{};
    // Across the edge that starts at each corner.
    std::array<std::size_t, 3> neighbours{};
    GridPoint normal{};
    // Points in front of it. Each is listed by only one face.
    HookedVector<std::uint32_t> outside;
    bool is_removed = false;
  };

  // An edge between a face that a new point sees and one that it does not.
  struct HorizonEdge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::size_t kept_face = 0;
  };

  template <class Measure>
  [[nodiscard]] std::uint32_t furthest_by(const Measure& measure) const {
    const auto is_nearer = [&](const GridPoint& a, const GridPoint& b) { return measure(a) < measure(b); };
    return static_cast<std::uint32_t>(std::max_element(points_.begin(), points_.end(), is_nearer) - points_.begin());
  }

  [[nodiscard]] std::int64_t height_over(const Face& face, std::uint32_t point) {
    ++steps_;
    return dot_product(face.normal, difference(points_[point], points_[face.corners[0]]));
  }

  void add_face(const IndexedTriangle& corners, const std::array<std::size_t, 3>& neighbours) {
    // Faces are never freed, so this also bounds the memory.
    constexpr std::uint64_t steps_for_a_face = 32;
    steps_ += steps_for_a_face;
    faces_.push_back(
        {corners, neighbours, normal_through(points_[corners[0]], points_[corners[1]], points_[corners[2]])});
  }

  // Returns false if the points lie on one line.
  [[nodiscard]] bool start_with_tetrahedron() {
    const std::uint32_t a = furthest_by([](const GridPoint& point) { return point; });
    const GridPoint origin = points_[a];
    std::uint32_t b = furthest_by([&](const GridPoint& point) { return taxicab_length(difference(point, origin)); });
    std::uint32_t c =
        furthest_by([&](const GridPoint& point) { return taxicab_length(normal_through(origin, points_[b], point)); });
    const GridPoint normal = normal_through(origin, points_[b], points_[c]);
    if (normal == GridPoint{}) return false;
    const auto height = [&](const GridPoint& point) { return dot_product(normal, difference(point, origin)); };
    std::uint32_t d = furthest_by([&](const GridPoint& point) { return std::abs(height(point)); });
    if (height(points_[d]) == 0) d = add_apex(origin, normal);
    if (height(points_[d]) > 0) std::swap(b, c);
    add_face({a, b, c}, {1, 2, 3});
    add_face({b, a, d}, {0, 3, 2});
    add_face({c, b, d}, {0, 1, 3});
    add_face({a, c, d}, {0, 2, 1});
    for (std::uint32_t point = 0; point < real_count_; ++point) list_if_outside(point, 0);
    return true;
  }

  // Flat points become the base of a pyramid, whose sides are left out at the end.
  [[nodiscard]] std::uint32_t add_apex(GridPoint apex, const GridPoint& normal) {
    std::size_t axis = 0;
    while (normal[axis] == 0) ++axis;
    apex[axis] += apex[axis] > 0 ? -1 : 1;
    points_.push_back(apex);
    return real_count_;
  }

  void list_if_outside(std::uint32_t point, std::size_t first_face) {
    for (Face& face : std::span(faces_).subspan(first_face)) {
      if (height_over(face, point) <= 0) continue;
      face.outside.push_back(point);
      return;
    }
  }

  // Removes the faces that a point sees, starting from one of them, and takes the points that they listed.
  [[nodiscard]] HookedVector<HorizonEdge> remove_faces_seen_from(std::uint32_t eye, std::size_t first,
                                                                 HookedVector<std::uint32_t>& orphans) {
    HookedVector<HorizonEdge> horizon;
    faces_[first].is_removed = true;
    for (HookedVector<std::size_t> seen{first}; !seen.empty();) {
      Face& face = faces_[seen.back()];
      seen.pop_back();
      const HookedVector<std::uint32_t> listed = std::exchange(face.outside, {});
      orphans.insert(orphans.end(), listed.begin(), listed.end());
      for (std::size_t edge = 0; edge < 3; ++edge) {
        Face& neighbour = faces_[face.neighbours[edge]];
        if (neighbour.is_removed) continue;
        neighbour.is_removed = height_over(neighbour, eye) > 0;
        if (neighbour.is_removed) {
          seen.push_back(face.neighbours[edge]);
        } else {
          horizon.push_back({face.corners[edge], face.corners[(edge + 1) % 3], face.neighbours[edge]});
        }
      }
    }
    return horizon;
  }

  void add_furthest_point_of(std::size_t face) {
    // Of several at one height, the greatest in coordinate order is a true corner.
    const auto is_lower = [&](std::uint32_t a, std::uint32_t b) {
      return std::pair(height_over(faces_[face], a), points_[a]) < std::pair(height_over(faces_[face], b), points_[b]);
    };
    const std::uint32_t eye = *std::max_element(faces_[face].outside.begin(), faces_[face].outside.end(), is_lower);
    HookedVector<std::uint32_t> orphans;
    const std::size_t first_new = faces_.size();
    for (const auto& [from, to, kept_face] : remove_faces_seen_from(eye, face, orphans)) {
      Face& kept = faces_[kept_face];
      kept.neighbours[std::find(kept.corners.begin(), kept.corners.end(), to) - kept.corners.begin()] = faces_.size();
      face_from_[from] = faces_.size();
      add_face({from, to, eye}, {kept_face, 0, 0});
    }
    for (std::size_t added = first_new; added < faces_.size(); ++added) {
      const std::size_t next = face_from_[faces_[added].corners[1]];
      faces_[added].neighbours[1] = next;
      faces_[next].neighbours[2] = added;
    }
    for (const std::uint32_t point : orphans) list_if_outside(point, first_new);
  }

  HookedVector<GridPoint> points_;
  std::uint32_t real_count_;
  // For each point of the latest horizon, the new face whose first corner it is.
  HookedVector<std::size_t> face_from_;
  HookedVector<Face> faces_;
  std::uint64_t steps_ = 0;
};

}  // namespace

std::optional<HookedVector<IndexedTriangle>> convex_hull(std::span<const Vec3> points, std::uint64_t& steps_left) {
  return Quickhull(points).build(steps_left);
}

}  // namespace surefoot
