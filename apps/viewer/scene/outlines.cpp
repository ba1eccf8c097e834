#include "viewer/scene/outlines.hpp"

#include <algorithm>
#include <utility>

#include "base/linear.hpp"
#include "level/shapes.hpp"

namespace surefoot::viewer {
namespace {

Matrix axes_of(const Transform& transform) {
  const Matrix turn = matrix_of(transform.rotation);
  return {turn.x * transform.scale.x, turn.y * transform.scale.y, turn.z * transform.scale.z};
}

class WireframeBuilder {
 public:
  WireframeBuilder(const Transform& transform, const Color& color, std::vector<Line>& lines)
      : position_(transform.position), axes_(axes_of(transform)), color_(color), lines_(lines) {}

  void operator()(const Box& box) const {
    const Vec3 low = box.center - box.size / 2;
    const std::array<Vec3, 3> edges{{{box.size.x, 0, 0}, {0, box.size.y, 0}, {0, 0, box.size.z}}};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const Vec3& u = edges[(axis + 1) % 3];
      const Vec3& v = edges[(axis + 2) % 3];
      for (const Vec3& start : {low, low + u, low + v, low + u + v}) line(start, start + edges[axis]);
    }
  }

  void operator()(const std::vector<Box>& boxes) const {
    for (const Box& box : boxes) (*this)(box);
  }

  void operator()(const Sphere& sphere) const { (*this)(Capsule{sphere.center, sphere.center, sphere.radius}); }

  void operator()(const Capsule& capsule) const {
    const Vec3 x{capsule.radius, 0, 0};
    const Vec3 y{0, capsule.radius, 0};
    const Vec3 z{0, 0, capsule.radius};
    for (const Vec3& side : {x, z}) {
      curve(capsule.b, y, side, 180);
      curve(capsule.a, -y, side, 180);
    }
    curve(capsule.b, x, z, 360);
    if (capsule.a == capsule.b) return;
    curve(capsule.a, x, z, 360);
    for (const Vec3& side : {x, z, -x, -z}) line(capsule.a + side, capsule.b + side);
  }

  void operator()(const Arc& arc) const {
    const Vec3 along{0, 0, arc.tube};
    const double inner = arc.tunnel_radius - arc.clearance;
    for (const double radius : {arc.tunnel_radius, inner}) {
      for (const Vec3& center : {along, -along}) curve(center, {0, -radius, 0}, {radius, 0, 0}, arc.span);
    }
    for (const double angle : {-arc.span / 2, arc.span / 2}) {
      const Vec3 out{sin_degrees(angle), -cos_degrees(angle), 0};
      for (const Vec3& center : {along, -along}) line(center + out * inner, center + out * arc.tunnel_radius);
      for (const double radius : {arc.tunnel_radius, inner}) line(out * radius - along, out * radius + along);
    }
  }

  void operator()(const level::MeshRef& /*mesh*/) const {}
  void operator()(const ModelShape* /*model*/) const {}
  void operator()(const TerrainShape* /*terrain*/) const {}

 private:
  void line(const Vec3& from, const Vec3& to) const {
    lines_.push_back({position_ + axes_ * from, position_ + axes_ * to, color_});
  }

  /// A circular arc of `degrees`, whose midpoint is at `center + middle`.
  void curve(const Vec3& center, const Vec3& middle, const Vec3& side, double degrees) const {
    const int steps = std::max(1, static_cast<int>(degrees / 12));
    // Thousands may be outlined in a frame, so each point is rotated from the last, which avoids trigonometry.
    const double cosine = cos_degrees(degrees / steps);
    const double sine = sin_degrees(degrees / steps);
    double along = cos_degrees(degrees / 2);
    double across = -sin_degrees(degrees / 2);
    for (int step = 0; step < steps; ++step) {
      const Vec3 from = center + middle * along + side * across;
      across = across * cosine + std::exchange(along, along * cosine - across * sine) * sine;
      line(from, center + middle * along + side * across);
    }
  }

  Vec3 position_;
  Matrix axes_;
  Color color_;
  std::vector<Line>& lines_;
};

}  // namespace

void add_outline(const LevelShape& shape, const Transform& transform, const Color& color, std::vector<Line>& lines) {
  std::visit(WireframeBuilder(transform, color, lines), level::lower(shape));
}

}  // namespace surefoot::viewer
