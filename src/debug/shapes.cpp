#include <array>
#include <type_traits>

#include "collision/gather.hpp"
#include "debug/pen.hpp"

namespace surefoot {
namespace {

void draw_box(const Obb& box, const DebugPen& pen) {
  const std::array<Vec3, 3> half = box.half_edges();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Vec3& u = half[(axis + 1) % 3];
    const Vec3& v = half[(axis + 2) % 3];
    for (const Vec3& edge : {u + v, u - v, v - u, -u - v}) {
      pen.line(box.frame.origin() + edge - half[axis], box.frame.origin() + edge + half[axis]);
    }
  }
  for (unsigned face = 0; face < 6 && pen.renderer.wants_triangles(); ++face) {
    for (const Triangle& triangle : box.face(face)) pen.renderer.triangle(triangle, pen.kind);
  }
}

/// `axes` are as long as the radius, and the Y axis points from `a` to `b`.
void fill_capsule(const Vec3& a, const Vec3& b, const Matrix& axes, const DebugPen& pen) {
  constexpr int degrees = 30;
  for (int yaw = 0; yaw < 360; yaw += degrees) {
    const auto at = [&](const Vec3& center, int turn, int pitch) {
      const Vec3 out = axes.z * cos_degrees(turn) + axes.x * sin_degrees(turn);
      return center + out * cos_degrees(pitch) + axes.y * sin_degrees(pitch);
    };
    for (int pitch = -90; pitch < 90; pitch += degrees) {
      const Vec3& end = pitch < 0 ? a : b;
      pen.quad(at(end, yaw, pitch), at(end, yaw + degrees, pitch), at(end, yaw + degrees, pitch + degrees),
               at(end, yaw, pitch + degrees));
    }
    pen.quad(at(a, yaw, 0), at(a, yaw + degrees, 0), at(b, yaw + degrees, 0), at(b, yaw, 0));
  }
}

void draw_capsule(const Collider& collider, const DebugPen& pen) {
  const auto [a, b, radius] = collider.capsule();
  const Matrix own = a == b ? Matrix{} : upright_frame({}, normalized(collider.extent)).axes();
  const Matrix unit = collider.frame.axes() * own;
  const Matrix axes{unit.x * radius, unit.y * radius, unit.z * radius};
  for (const Vec3& side : {axes.x, axes.z}) {
    pen.curve(b, axes.y, side, 180);
    pen.curve(a, -axes.y, side, 180);
  }
  pen.curve(b, axes.x, axes.z, 360);
  if (pen.renderer.wants_triangles()) fill_capsule(a, b, axes, pen);
  if (a == b) return;
  pen.curve(a, axes.x, axes.z, 360);
  for (const Vec3& side : {axes.x, axes.z, -axes.x, -axes.z}) pen.line(a + side, b + side);
}

void draw_arc(const Arc& arc, const Transform& pose, const DebugPen& pen) {
  const bool is_drawable =
      is_usable(Vec3{arc.tunnel_radius, arc.tube, arc.clearance}) && arc.span >= 0 && arc.span <= 360;
  if (!is_drawable || validate_transform(pose)) return;
  const Vec3 along = rotate(pose.rotation, {0, 0, arc.tube * pose.scale.z});
  const Vec3 down = rotate(pose.rotation, {0, -pose.scale.y, 0});
  const Vec3 side = rotate(pose.rotation, {pose.scale.x, 0, 0});
  const Vec3 near = pose.position + along;
  const Vec3 far = pose.position - along;
  const double outer = arc.tunnel_radius;
  const double inner = arc.tunnel_radius - arc.clearance;
  const bool fills = pen.renderer.wants_triangles();
  DebugPen::for_each_chord(down, side, arc.span, [&](const Vec3& from, const Vec3& to) {
    for (const double radius : {outer, inner}) {
      for (const Vec3& center : {near, far}) pen.line(center + from * radius, center + to * radius);
    }
    if (!fills) return;
    pen.quad(near + from * inner, near + to * inner, far + to * inner, far + from * inner);
    pen.quad(near + from * outer, near + to * outer, near + to * inner, near + from * inner);
    pen.quad(far + from * inner, far + to * inner, far + to * outer, far + from * outer);
  });
  for (const double angle : {-arc.span / 2, arc.span / 2}) {
    const Vec3 out = side * sin_degrees(angle) + down * cos_degrees(angle);
    for (const Vec3& center : {near, far}) pen.line(center + out * inner, center + out * outer);
    for (const double radius : {outer, inner}) pen.line(far + out * radius, near + out * radius);
  }
}

void draw_triangles(const Collider& collider, const Bounds& region, const DebugPen& pen) {
  const Bounds whole = collider.bounds();
  const Bounds near{greater(whole.low, region.low), lesser(whole.high, region.high)};
  const bool fills = pen.renderer.wants_triangles();
  for_each_facet_near(collider, {}, {near, largest(half_size_of(near)) * tolerance::float_rounding},
                      [&](const Facet& facet) {
                        const auto& [a, b, c] = facet.corners;
                        pen.line(a, b);
                        pen.line(b, c);
                        pen.line(c, a);
                        if (fills) pen.renderer.triangle(facet.corners, pen.kind);
                      });
}

void draw_solid(const Shape& shape, const Transform& pose, const Bounds& region, const DebugPen& pen) {
  const Result<Collider> collider = make_collider(shape, pose);
  if (!collider || region.empty() || gaps_between(collider->bounds(), region) != Vec3{}) return;
  switch (collider->kind) {
    case Collider::Kind::box:
      return draw_box(collider->box(), pen);
    case Collider::Kind::rounded:
      return draw_capsule(*collider, pen);
    case Collider::Kind::mesh:
    case Collider::Kind::terrain:
      return draw_triangles(*collider, region, pen);
  }
}

}  // namespace

void debug_draw(const DebugShape& shape, const Transform& pose, DebugKind kind, DebugRenderer& renderer,
                const Bounds& region) {
  const auto draw = [&]<class Kind>(const Kind& one) {
    if constexpr (std::is_same_v<Kind, Arc>) {
      draw_arc(one, pose, {renderer, kind});
    } else {
      draw_solid(one, pose, clamped_region(region), {renderer, kind});
    }
  };
  std::visit(draw, shape);
}

}  // namespace surefoot
