#include "editor/scene/footing.hpp"

#include "base/linear.hpp"
#include "editor/model/character_scale.hpp"

namespace surefoot::editor {
namespace {

/// In body heights: the widest gap under something that still looks as if it stands.
constexpr double max_gap = 0.01;
/// The corners are tested this far from the middle, so that a floor does not stand on the slab beside it.
constexpr double corner_share = 0.9;

}  // namespace

std::optional<Bounds> bounds_if_standing(const EditorScene& scene, const Level& level, std::size_t object) {
  const SceneNode& node = *scene.nodes().all()[object];
  if (!node.load_error.empty() || node.hit_box.empty()) return std::nullopt;
  Bounds bounds;
  for (const Shape& shape : node.shapes) bounds = merged(bounds, bounds_of(shape, node.pose));
  const Vec3 up = up_or_y(level.up, center_of(bounds));
  const double gap = max_gap * player_height(level);
  const Vec3 down = up * -(dot(half_size_of(bounds), absolute(up)) + 2 * gap);
  for (const Vec3& side : {Vec3{}, Vec3{1, 0, 1}, Vec3{1, 0, -1}, Vec3{-1, 0, 1}, Vec3{-1, 0, -1}}) {
    const Vec3 corner = center_of(node.hit_box) + product(half_size_of(node.hit_box), side) * corner_share;
    const Vec3 offset = transform_point(node.pose, corner) - center_of(bounds);
    const Vec3 aside = offset - up * dot(offset, up);
    const auto hit = scene.world().cast_ray(center_of(bounds) + aside + up * gap, down, {.ignored = node.solids});
    if (hit && hit->fraction > 0) return node.hit_box;
  }
  return std::nullopt;
}

}  // namespace surefoot::editor
