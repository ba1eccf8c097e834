#include "viewer/render/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace surefoot::viewer::render {
namespace {

/// In fog distances: beyond this, less than 1/255 of a surface's color shows.
constexpr double fog_end = 3.6;
/// In fog distances: along an edge shorter than this, fog can be interpolated from the vertices.
constexpr double even_fog = 0.08;
/// The most that gusts and flutter multiply the wind by.
constexpr double max_gust = 1.6;

bool is_translucent(const Material& material) { return material.color.a < 1 && material.cut_off <= 0; }

bool is_inside(const Bounds& bounds, const Vec3& point) { return merged(bounds, point) == bounds; }

class DrawListBuilder {
 public:
  DrawListBuilder(const FrameContext& frame, const Frustum& frustum, DrawList& list)
      : frame_(frame),
        frustum_(frustum),
        list_(list),
        eye_(frame.scene.view.eye),
        wind_(frustum.is_static_only ? Vec3{} : frame.scene.atmosphere.wind),
        wind_strength_(length(wind_)),
        downwind_(normalized(wind_)),
        crosswind_(cross(wind_, normalized(frame.scene.up))),
        min_radius_(2 * preset_of(frame.quality).min_radius * frame.half_height / frame.height),
        vertex_lit_size_(2 * preset_of(frame.quality).vertex_lit_size * frame.half_height) {
    const double fog_distance = frame.scene.atmosphere.fog_distance;
    if (fog_distance > 0) cull_distance_ = fog_end * fog_distance;
  }

  void add_batch(const GpuMesh& mesh, const GpuBatch& batch, bool is_detail) {
    if (!is_visible(batch.center - eye_, batch.radius + sway_margin(mesh, batch.height))) return;
    if (is_detail) {
      add_details(mesh, batch);
    } else {
      add_instances(mesh, batch.instances);
    }
  }

  void add_instances(const GpuMesh& mesh, std::span<const WorldInstance> instances) {
    instanced_.clear();
    for (const WorldInstance& instance : instances) {
      const Vec3 center = instance.center - eye_;
      if (instance.tint.a <= 0 || !is_visible(center, instance.radius + sway_margin(mesh, instance.height))) continue;
      const bool is_close = !frustum_.is_shadow_pass && length(center) < instance.radius;
      if (mesh.is_large || is_close || instance.is_mirrored || instance.tint.a < 1) {
        add_cluster_by_cluster(mesh, instance);
      } else {
        instanced_.push_back({&instance, length(center), 1});
      }
    }
    std::sort(instanced_.begin(), instanced_.end(),
              [](const VisibleInstance& a, const VisibleInstance& b) { return a.distance < b.distance; });
    add_instanced_draws(mesh, false);
  }

 private:
  struct VisibleInstance {
    const WorldInstance* instance = nullptr;
    double distance = 0;
    double growth = 1;
  };

  [[nodiscard]] double sway_margin(const GpuMesh& mesh, double height) const {
    return mesh.sway * height * wind_strength_ * max_gust;
  }

  /// How many times larger the view is at a distance than at a distance of 1.
  [[nodiscard]] double view_scale_at(double distance) const { return frame_.scene.orthographic ? 1 : distance; }

  /// A conservative test of a camera-relative sphere.
  [[nodiscard]] bool is_visible(const Vec3& center, double radius) const {
    const auto reaches = [&](const FrustumPlane& plane) {
      return dot(plane.normal, center) + plane.offset + radius >= 0;
    };
    if (!std::all_of(frustum_.planes.begin(), frustum_.planes.end(), reaches)) return false;
    if (frustum_.is_shadow_pass) return radius >= frustum_.min_radius;
    const double distance = length(center);
    return distance - radius < cull_distance_ && radius > view_scale_at(distance) * min_radius_;
  }

  /// The wind's displacement. Gusts travel downwind as waves, and tall plants swing more slowly than short ones.
  [[nodiscard]] GpuVec4 lean_of(const WorldInstance& instance, double growth) const {
    const double size = std::max(instance.height, frame_.unit);
    const double time = frame_.scene.seconds * 2.2 / std::sqrt(std::sqrt(size / frame_.unit));
    // The wavelength must not depend on the instance's height, or neighbors far from the origin would be out of phase.
    const double wave = time - 0.5 * dot(instance.origin, downwind_) / frame_.unit;
    const double own = 7 * (instance.origin.x + 1.7 * instance.origin.z) / frame_.unit;
    const Vec3 lean = wind_ * (0.7 + 0.55 * std::sin(wave)) + crosswind_ * (0.25 * std::sin(1.3 * time + own));
    return floats_of(in_sun_axes(frame_, lean) * (growth * instance.height / frame_.unit),
                     std::fmod(2.7 * time + own, 2 * std::numbers::pi));
  }

  std::uint32_t add_instance(const GpuMesh& mesh, const WorldInstance& instance, double growth) {
    const auto in_frame = [&](const Vec3& a) { return floats_of(in_sun_axes(frame_, a) / frame_.unit); };
    list_.instances.push_back({{in_frame(instance.axes[0] * growth), in_frame(instance.axes[1] * growth),
                                in_frame(instance.axes[2] * growth)},
                               in_frame(instance.origin - eye_),
                               instance.tint,
                               mesh.sway * wind_strength_ > 0 ? lean_of(instance, growth) : GpuVec4{}});
    return static_cast<std::uint32_t>(list_.instances.size() - 1);
  }

  void add_draw(const DrawCall& draw, bool is_faded) {
    if (!is_faded && !is_translucent(draw.mesh->source->sections[draw.cluster->section].material)) {
      list_.opaque.push_back(draw);
    } else if (!frustum_.is_shadow_pass) {
      list_.translucent.push_back(draw);
    }
  }

  void add_cluster_by_cluster(const GpuMesh& mesh, const WorldInstance& instance) {
    const std::uint32_t slot = add_instance(mesh, instance, 1);
    const auto& [x, y, z] = instance.axes;
    const double margin = sway_margin(mesh, instance.height);
    const Vec3 to_eye = eye_ - instance.origin;
    const Vec3 local_eye{dot(to_eye, x) / dot(x, x), dot(to_eye, y) / dot(y, y), dot(to_eye, z) / dot(z, z)};
    for (const Cluster& cluster : mesh.clusters) {
      const Vec3 half = (cluster.bounds.high - cluster.bounds.low) / 2;
      const Vec3 local = cluster.bounds.low + half;
      const Vec3 center = instance.origin - eye_ + x * local.x + y * local.y + z * local.z;
      const auto reaches = [&, &axes = instance.axes](const FrustumPlane& plane) {
        const double extent = std::abs(dot(plane.normal, axes[0])) * half.x +
                              std::abs(dot(plane.normal, axes[1])) * half.y +
                              std::abs(dot(plane.normal, axes[2])) * half.z;
        return dot(plane.normal, center) + plane.offset + extent + margin >= 0;
      };
      if (!std::all_of(frustum_.planes.begin(), frustum_.planes.end(), reaches)) continue;
      const double radius = length(x * half.x + y * half.y + z * half.z) + margin;
      // Clusters are never culled for being small, or a dense mesh would have holes.
      if (!frustum_.is_shadow_pass && length(center) - radius > cull_distance_) continue;
      DrawCall draw{&mesh, &cluster, slot, 1, length(center)};
      draw.is_mirrored = instance.is_mirrored;
      draw.is_ground = is_ground(instance);
      draw.culls_back_faces =
          !cluster.shells.empty() && (frustum_.is_shadow_pass || !is_inside(cluster.shells, local_eye));
      draw.shading = is_lit_by_vertex(cluster, instance.scale, draw.distance - radius)
                         ? Shading::lit_by_vertex
                         : coarse_shading(cluster, instance.scale);
      add_draw(draw, instance.tint.a < 1);
    }
  }

  /// Draws a prefix of the instances that gets shorter with distance. Each shrinks before it is dropped, to avoid
  /// popping.
  void add_details(const GpuMesh& mesh, const GpuBatch& batch) {
    const double full = preset_of(frame_.quality).detail_fade_start;
    const double last = preset_of(frame_.quality).detail_fade_end;
    const double size = std::max(frame_.unit * frame_.range_scale, batch.height);
    const auto share_at = [&](double distance) {
      const double sizes = std::max(distance / size, full / 2);
      return full * full * (1 / (sizes * sizes) - 1 / (last * last)) * 1.5;
    };
    const double most = share_at(length(batch.center - eye_) - batch.radius);
    instanced_.clear();
    for (std::size_t index = 0; index < batch.instances.size(); ++index) {
      const double rank = (static_cast<double>(index) + 0.5) / static_cast<double>(batch.instances.size());
      if (rank >= most) break;
      const WorldInstance& instance = batch.instances[index];
      const Vec3 center = instance.center - eye_;
      const double distance = length(center);
      const double growth = std::min(1.0, 3 * (share_at(distance) / rank - 1));
      if (growth > 0 && is_visible(center, instance.radius + sway_margin(mesh, instance.height))) {
        instanced_.push_back({&instance, distance, growth});
      }
    }
    add_instanced_draws(mesh, true);
  }

  /// Draws `instanced_`, which is sorted by distance unless it holds details.
  void add_instanced_draws(const GpuMesh& mesh, bool is_detail) {
    if (instanced_.empty()) return;
    const auto first = static_cast<std::uint32_t>(list_.instances.size());
    double scale = 0;
    for (const VisibleInstance& visible : instanced_) {
      add_instance(mesh, *visible.instance, visible.growth);
      scale = std::max(scale, visible.instance->scale);
    }
    const auto count = static_cast<std::uint32_t>(instanced_.size());
    for (const Cluster& cluster : mesh.clusters) {
      std::uint32_t coarse = is_detail ? 0 : count;
      for (; coarse > 0; --coarse) {
        const VisibleInstance& visible = instanced_[coarse - 1];
        if (!is_lit_by_vertex(cluster, visible.instance->scale, visible.distance - visible.instance->radius)) break;
      }
      const auto add_range = [&](std::uint32_t from, std::uint32_t to, Shading shading) {
        if (from == to) return;
        DrawCall draw{&mesh, &cluster, first + from, to - from, instanced_[from].distance, is_detail};
        draw.culls_back_faces = !is_detail && !cluster.shells.empty();
        draw.shading = shading;
        draw.is_ground = !is_detail && is_ground(*instanced_[from].instance);
        add_draw(draw, false);
      };
      add_range(0, coarse, coarse_shading(cluster, scale));
      add_range(coarse, count, Shading::lit_by_vertex);
    }
  }

  [[nodiscard]] bool is_ground(const WorldInstance& instance) const { return instance.radius > 0.4 * frame_.unit; }

  [[nodiscard]] Shading coarse_shading(const Cluster& cluster, double scale) const {
    return cluster.longest_edge * scale < even_fog * cull_distance_ / fog_end ? Shading::fogged_by_vertex
                                                                              : Shading::by_pixel;
  }

  [[nodiscard]] bool is_lit_by_vertex(const Cluster& cluster, double scale, double distance) const {
    return !frustum_.is_shadow_pass && cluster.triangle_size * scale < view_scale_at(distance) * vertex_lit_size_;
  }

  const FrameContext& frame_;
  const Frustum& frustum_;
  DrawList& list_;
  Vec3 eye_;
  Vec3 wind_;
  double wind_strength_;
  Vec3 downwind_;
  Vec3 crosswind_;
  /// The smallest bounding radius that is drawn, at a distance of 1.
  double min_radius_;
  /// The largest triangle size that is lit per vertex, at a distance of 1.
  double vertex_lit_size_;
  double cull_distance_ = infinity;
  std::vector<VisibleInstance> instanced_;
};

}  // namespace

Frustum camera_frustum(const FrameContext& frame) {
  const CameraView& view = frame.scene.view;
  if (frame.scene.orthographic) {
    return {{{{view.right, frame.half_width},
              {-view.right, frame.half_width},
              {view.up, frame.half_height},
              {-view.up, frame.half_height},
              {view.forward}}}};
  }
  return {{{{normalized(view.forward * frame.half_width + view.right)},
            {normalized(view.forward * frame.half_width - view.right)},
            {normalized(view.forward * frame.half_height + view.up)},
            {normalized(view.forward * frame.half_height - view.up)},
            {view.forward}}}};
}

void build_draw_list(const FrameContext& frame, const Frustum& frustum, GpuCache& cache, DrawList& list) {
  list.instances.clear();
  list.opaque.clear();
  list.translucent.clear();
  DrawListBuilder builder(frame, frustum, list);
  for (std::size_t index = frustum.part; index < frame.scene.batches.size(); index += frustum.parts) {
    const auto& batch = frame.scene.batches[index];
    if (!batch || !batch->mesh || (frustum.is_shadow_pass && batch->is_detail)) continue;
    builder.add_batch(cache.mesh(batch->mesh), cache.batch(batch), batch->is_detail);
  }
  for (const MeshInstance& source : frame.scene.instances) {
    if (!source.mesh || frustum.is_static_only) continue;
    const GpuMesh& mesh = cache.mesh(source.mesh);
    const WorldInstance instance = world_instance_of(mesh, source.placement);
    builder.add_instances(mesh, {&instance, 1});
  }
  if (frustum.is_shadow_pass) return;
  const auto is_nearer = [](const DrawCall& a, const DrawCall& b) { return a.distance < b.distance; };
  std::stable_sort(list.opaque.begin(), list.opaque.end(), is_nearer);
  std::stable_sort(list.translucent.rbegin(), list.translucent.rend(), is_nearer);
}

}  // namespace surefoot::viewer::render
