#include "support/oracle.hpp"

#include <algorithm>
#include <map>

namespace surefoot::oracle {
namespace {

constexpr std::size_t run_length = 32;

Point turned(const Rotation& rotation, const Point& point) {
  const Point axis{rotation.x, rotation.y, rotation.z};
  const double size = inner(axis, axis) + rotation.w * rotation.w;
  return point + outer(axis, outer(axis, point) + point * rotation.w) * (2 / size);
}

Point placed(const Transform& transform, const Point& point) {
  const Vec3& scale = transform.scale;
  return turned(transform.rotation, {point.x * scale.x, point.y * scale.y, point.z * scale.z}) +
         point_of(transform.position);
}

/// Two triangles for each of the faces -X, +X, -Y, +Y, -Z and +Z.
std::vector<Corners> triangles_of(const Box& box) {
  const std::array<Point, 3> halves{{{box.size.x / 2, 0, 0}, {0, box.size.y / 2, 0}, {0, 0, box.size.z / 2}}};
  std::vector<Corners> triangles;
  for (int axis = 0; axis < 3; ++axis) {
    for (const double side : {-1.0, 1.0}) {
      const auto corner = [&](double u, double v) {
        const Point own = halves[axis] * side + halves[(axis + 1) % 3] * (u * side) + halves[(axis + 2) % 3] * v;
        return turned(box.rotation, own) + point_of(box.center);
      };
      triangles.push_back({corner(-1, -1), corner(1, -1), corner(1, 1)});
      triangles.push_back({corner(-1, -1), corner(1, 1), corner(-1, 1)});
    }
  }
  return triangles;
}

std::vector<Corners> triangles_of(const scenes::TriangleList& list) {
  std::vector<Corners> triangles;
  for (const auto& [a, b, c] : list.triangles) {
    triangles.push_back({point_of(list.vertices[a]), point_of(list.vertices[b]), point_of(list.vertices[c])});
  }
  return triangles;
}

/// Whether each edge is crossed as often one way as the other, round a volume above 0.
bool encloses_a_solid(const std::vector<Corners>& triangles) {
  double volume = 0;
  for (const Corners& corners : triangles) volume += inner(corners[0], outer(corners[1], corners[2]));
  if (volume <= 0) return false;
  std::map<std::array<double, 6>, int> crossings;
  for (const Corners& corners : triangles) {
    for (int i = 0; i < 3; ++i) {
      const Point& a = corners[i];
      const Point& b = corners[(i + 1) % 3];
      ++crossings[{a.x, a.y, a.z, b.x, b.y, b.z}];
      --crossings[{b.x, b.y, b.z, a.x, a.y, a.z}];
    }
  }
  return std::all_of(crossings.begin(), crossings.end(), [](auto& edge) { return edge.second == 0; });
}

bool is_beyond_plane(const std::array<Point, 4>& points, const Point& origin, const Point& normal, double reach) {
  double low = infinity;
  double high = -infinity;
  for (const Point& point : points) {
    low = std::min(low, inner(point - origin, normal));
    high = std::max(high, inner(point - origin, normal));
  }
  return low > reach || high < -reach;
}

}  // namespace

void Extent::include(const Point& point) {
  low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
  high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
}

bool Extent::is_within(double reach, const Extent& other) const {
  return low.x - other.high.x <= reach && other.low.x - high.x <= reach && low.z - other.high.z <= reach &&
         other.low.z - high.z <= reach && low.y - other.high.y <= reach && other.low.y - high.y <= reach;
}

Collider::Collider(const scenes::Solid& solid) {
  if (const auto* sphere = std::get_if<Sphere>(&solid.shape)) {
    set_round({sphere->center, sphere->center, sphere->radius}, solid.transform);
  } else if (const auto* capsule = std::get_if<Capsule>(&solid.shape)) {
    set_round(*capsule, solid.transform);
  } else if (const auto* box = std::get_if<Box>(&solid.shape)) {
    set_faces(triangles_of(*box), solid.transform);
    is_box_ = true;
  } else {
    const std::vector<Corners> triangles = triangles_of(std::get<scenes::TriangleList>(solid.shape));
    set_faces(triangles, solid.transform);
    has_inside_ = encloses_a_solid(triangles);
  }
}

void Collider::set_round(const Capsule& capsule, const Transform& transform) {
  axis_ = {placed(transform, point_of(capsule.a)), placed(transform, point_of(capsule.b))};
  radius_ = capsule.radius * std::abs(transform.scale.x);
  const Point margin{radius_, radius_, radius_};
  for (const Point& corner : {axis_.a - margin, axis_.a + margin, axis_.b - margin, axis_.b + margin}) {
    extent_.include(corner);
  }
}

void Collider::set_faces(const std::vector<Corners>& triangles, const Transform& transform) {
  for (const Corners& own : triangles) {
    Face face{.corners = {placed(transform, own[0]), placed(transform, own[1]), placed(transform, own[2])}};
    const Point normal = outer(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]);
    if (norm(normal) > 1e-12) face.normal = normal * (1 / norm(normal));
    if (faces_.size() % run_length == 0) runs_.emplace_back();
    for (const Point& corner : face.corners) {
      runs_.back().include(corner);
      face.extent.include(corner);
      extent_.include(corner);
    }
    faces_.push_back(face);
  }
}

double Collider::gap(const Capsule& capsule, const Vec3& sweep, double limit) const {
  const Segment axis{point_of(capsule.a), point_of(capsule.b)};
  const Point shift = point_of(sweep);
  const std::array covered{axis.a, axis.b, axis.a + shift, axis.b + shift};
  Extent swept;
  for (const Point& corner : covered) swept.include(corner);
  if (!extent_.is_within(std::max(limit + capsule.radius, 0.0), swept)) return limit;
  if (faces_.empty()) return std::min(limit, swept_distance(axis, shift, axis_) - radius_ - capsule.radius);

  for (std::size_t run = 0; run < runs_.size(); ++run) {
    if (!runs_[run].is_within(limit + capsule.radius, swept)) continue;
    for (std::size_t i = run * run_length; i < std::min(faces_.size(), (run + 1) * run_length); ++i) {
      const auto& [corners, normal, extent] = faces_[i];
      const double reach = limit + capsule.radius;
      if (!extent.is_within(reach, swept) || is_beyond_plane(covered, corners[0], normal, reach)) continue;
      limit = std::min(limit, swept_distance(axis, shift, corners) - capsule.radius);
    }
  }
  return limit;
}

bool Collider::touches(const ClippingBox& box) const {
  const auto vector_of = [](const Point& p) { return Vec3{p.x, p.y, p.z}; };
  if (faces_.empty()) return box.touches(Capsule{vector_of(axis_.a), vector_of(axis_.b), radius_});
  return std::ranges::any_of(faces_, [&](const Face& face) {
    return box.touches(Triangle{vector_of(face.corners[0]), vector_of(face.corners[1]), vector_of(face.corners[2])});
  });
}

bool Collider::contains(const Vec3& point) const {
  const Point eye = point_of(point);
  if (!has_inside_ || !extent_.is_within(0, {eye, eye})) return false;
  if (faces_.empty()) return distance({eye, eye}, axis_) < radius_;
  double sky = 0;
  for (const Face& face : faces_) sky += share_of_sky(eye, face.corners);
  // Mirroring changes the sign, but not what is inside.
  return std::abs(sky) > 0.5;
}

double Collider::distance_to_part(const Vec3& point, std::uint32_t triangle) const {
  const Segment spot{point_of(point), point_of(point)};
  if (faces_.empty()) return triangle == 0 ? std::abs(distance(spot, axis_) - radius_) : infinity;
  if (triangle >= faces_.size()) return infinity;
  const double to_named = distance(spot, faces_[triangle].corners);
  return is_box_ ? std::min(to_named, distance(spot, faces_[triangle ^ 1].corners)) : to_named;
}

Oracle::Oracle(const scenes::Scene& scene) : colliders_(scene.solids.begin(), scene.solids.end()) {}

double Oracle::gap(const Capsule& capsule, const Vec3& sweep, double limit) const {
  for (const Collider& collider : colliders_) limit = collider.gap(capsule, sweep, limit);
  return limit;
}

bool Oracle::contains(const Vec3& point) const {
  return std::any_of(colliders_.begin(), colliders_.end(), [&](const Collider& one) { return one.contains(point); });
}

}  // namespace surefoot::oracle
