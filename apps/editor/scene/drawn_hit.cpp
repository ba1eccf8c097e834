#include "editor/scene/drawn_hit.hpp"

#include <algorithm>
#include <cmath>

#include "base/linear.hpp"
#include "editor/scene/picking.hpp"
#include "viewer/scene/batches.hpp"

namespace surefoot::editor {
namespace {

/// Whether what is drawn has the form of the collision shapes, which are far quicker to test.
bool is_drawn_as_it_collides(const SceneNode& node) {
  return node.tiles || (!node.has_separate_look && role_of(node.object) != Role::ladder);
}

/// Whether the alpha test discards a point of the triangle that starts at `first_index`. The point is relative to the
/// mesh's origin.
bool is_cut_out(const viewer::RenderMesh& mesh, std::size_t first_index, const Vec3& point) {
  const auto section = std::ranges::find_if(mesh.sections, [&](const viewer::RenderMesh::Section& each) {
    return first_index >= each.first_index && first_index < each.first_index + each.index_count;
  });
  if (section == mesh.sections.end() || !section->material.is_alpha_tested()) return false;
  const auto vertex = [&](std::size_t corner) { return mesh.vertices[mesh.indices[first_index + corner % 3]]; };
  const auto to_corner = [&](std::size_t corner) { return viewer::vector_of(vertex(corner).position) - point; };
  const viewer::Image& image = *section->material.texture;
  const auto texel = [&](std::size_t axis, int size) {
    double sum = 0;
    double area = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      // A corner's barycentric weight is the area between the point and the opposite edge.
      const double weight = length(cross(to_corner(corner + 1), to_corner(corner + 2)));
      sum += weight * vertex(corner).uv[axis];
      area += weight;
    }
    const double place = (sum / area - std::floor(sum / area)) * size;
    return place < size ? static_cast<std::size_t>(place) : 0;
  };
  const std::size_t pixel = texel(1, image.height) * image.width + texel(0, image.width);
  return static_cast<float>(image.pixels[4 * pixel + 3]) / 255 * section->material.color.a < section->material.cut_off;
}

/// Keeps the nearest hit of one ray.
class DrawnRay {
 public:
  DrawnRay(const Vec3& origin, const Vec3& direction, double reach)
      : origin_(origin), direction_(direction), reach_(reach) {}

  [[nodiscard]] const std::optional<PickHit>& nearest() const { return nearest_; }

  void add_hit(const std::optional<PickHit>& hit) {
    if (!hit || hit->distance >= reach_) return;
    nearest_ = hit;
    reach_ = hit->distance;
  }

  [[nodiscard]] bool meets(const Bounds& bounds) const { return meets(bounds, origin_, direction_); }

  void cast_at(const viewer::RenderMesh& mesh, const Transform& place, const Item& item) {
    const Rotation back = inverse(place.rotation);
    const Vec3 from = quotient(rotate(back, origin_ - place.position), place.scale);
    const Vec3 along = quotient(rotate(back, direction_), place.scale);
    if (!meets(mesh.bounds, from, along)) return;
    const double distance = (length(center_of(mesh.bounds) - from) + length(half_size_of(mesh.bounds))) / length(along);
    const double reach = std::min(reach_, 2 * distance);
    const auto corner = [&](std::size_t i) { return viewer::vector_of(mesh.vertices[mesh.indices[i]].position); };
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const auto hit = cast_ray(from - mesh.origin, along * reach, Triangle{corner(i), corner(i + 1), corner(i + 2)});
      if (!hit || is_cut_out(mesh, i, from - mesh.origin + along * (hit->fraction * reach))) continue;
      const Vec3 normal = normalized(rotate(place.rotation, quotient(hit->normal, place.scale)));
      add_hit(PickHit{item, origin_ + direction_ * (hit->fraction * reach),
                      dot(normal, direction_) > 0 ? -normal : normal, hit->fraction * reach});
    }
  }

 private:
  [[nodiscard]] bool meets(const Bounds& bounds, const Vec3& from, const Vec3& along) const {
    // The margin keeps rounding from culling a flat mesh, whose AABB has no thickness.
    const auto [entry, exit] =
        ray_box_interval(grown(bounds, splat(1e-6 * largest(half_size_of(bounds)))), from, along);
    return entry <= exit && entry < reach_;
  }

  Vec3 origin_;
  Vec3 direction_;
  double reach_;
  std::optional<PickHit> nearest_;
};

void cast_at_props(const ScatterCache& scatter, DrawnRay& ray) {
  for (std::size_t i = 0; i < scatter.size(); ++i) {
    const std::optional<LevelLook>& look = scatter.patch(i).scatter().look;
    if (!look || (!look->shape && look->parts.empty())) continue;
    viewer::RenderScene drawn;
    scatter.patch(i).show(drawn);
    for (const auto& batch : drawn.batches) {
      if (!ray.meets(batch->bounds)) continue;
      for (const viewer::Placement& placement : batch->placements) {
        ray.cast_at(*batch->mesh, placement.transform, {ItemKind::scatter, i});
      }
    }
  }
}

}  // namespace

std::optional<PickHit> first_drawn_hit(const EditorScene& scene, const Vec3& origin, const Vec3& direction,
                                       double reach, Translucent translucent) {
  const SceneNodes& nodes = scene.nodes();
  const auto is_seen = [&](const SceneNode& node) {
    return !node.is_invisible && (translucent == Translucent::blocks || node.renderable.tint.a == 1);
  };
  DrawnRay ray(origin, direction, reach);
  ray.add_hit(raycast_nodes(nodes, origin, direction, false,
                            [&](const SceneNode& node) { return is_seen(node) && is_drawn_as_it_collides(node); }));
  for (std::size_t i = 0; i < nodes.all().size(); ++i) {
    if (!ray.meets(nodes.bounds()[i])) continue;
    const SceneNode& node = *nodes.all()[i];
    if (!is_seen(node) || (!node.has_separate_look && is_drawn_as_it_collides(node))) continue;
    for (const auto& mesh : node.renderable.mesh_set.meshes) {
      ray.cast_at(*mesh, placement_of(node).transform, {ItemKind::object, i});
    }
  }
  cast_at_props(nodes.scatter_cache(), ray);
  return ray.nearest();
}

}  // namespace surefoot::editor
