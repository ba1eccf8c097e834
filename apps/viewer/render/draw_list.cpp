#include "viewer/render/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace surefoot::viewer::render {
namespace {

/// In fog distances: where the fog leaves less than one step of a byte.
constexpr double fog_end = 3.6;
/// In fog distances: the longest edge along which the fog is as good as even.
constexpr double even_fog = 0.08;
/// The most that gusts and flutter multiply the wind by.
constexpr double strongest_gust = 1.6;

bool is_translucent(const Material& material) { return material.color.a < 1 && material.cut_off <= 0; }

bool holds(const Bounds& bounds, const Vec3& point) { return merged(bounds, point) == bounds; }

class Lister {
 public:
  Lister(const Frame& frame, const Sight& sight, DrawList& list)
      : frame_(frame),
        sight_(sight),
        list_(list),
        eye_(frame.picture.view.eye),
        wind_(sight.is_still ? Vec3{} : frame.picture.atmosphere.wind),
        wind_strength_(length(wind_)),
        downwind_(normalized(wind_)),
        crosswind_(cross(wind_, normalized(frame.picture.up))),
        pixel_(2 * plan_of(frame.quality).least_radius * frame.half_height / frame.height),
        fine_grain_(2 * plan_of(frame.quality).fine_grain * frame.half_height) {
    const double fog_distance = frame.picture.atmosphere.fog_distance;
    if (fog_distance > 0) farthest_ = fog_end * fog_distance;
  }

  void add_batch(const StoredMesh& mesh, const StoredBatch& batch, bool is_detail) {
    if (!shows(batch.middle - eye_, batch.radius + sway_room(mesh, batch.height))) return;
    if (is_detail) {
      add_details(mesh, batch);
    } else {
      add_scatter_batches(mesh, batch.copies);
    }
  }

  void add_scatter_batches(const StoredMesh& mesh, std::span<const Copy> copies) {
    together_.clear();
    for (const Copy& copy : copies) {
      const Vec3 middle = copy.middle - eye_;
      if (copy.tint.a <= 0 || !shows(middle, copy.radius + sway_room(mesh, copy.height))) continue;
      const bool is_close = !sight_.is_sun && length(middle) < copy.radius;
      if (mesh.is_large || is_close || copy.is_mirrored || copy.tint.a < 1) {
        add_cluster_by_cluster(mesh, copy);
      } else {
        together_.push_back({&copy, length(middle), 1});
      }
    }
    std::sort(together_.begin(), together_.end(), [](const Seen& a, const Seen& b) { return a.distance < b.distance; });
    add_together(mesh, false);
  }

 private:
  struct Seen {
    const Copy* copy = nullptr;
    double distance = 0;
    double growth = 1;
  };

  [[nodiscard]] double sway_room(const StoredMesh& mesh, double height) const {
    return mesh.sway * height * wind_strength_ * strongest_gust;
  }

  [[nodiscard]] bool shows(const Vec3& middle, double radius) const {
    if (!is_in_sight(sight_, middle, radius)) return false;
    if (sight_.is_sun) return radius >= sight_.least_radius;
    const double distance = length(middle);
    return distance - radius < farthest_ && radius > distance * pixel_;
  }

  /// Gusts run downwind as waves some plants long, and tall plants swing more slowly than short ones.
  [[nodiscard]] Float4 lean_of(const Copy& copy, double growth) const {
    const double size = std::max(copy.height, frame_.unit);
    const double time = frame_.picture.seconds * 2.2 / std::sqrt(std::sqrt(size / frame_.unit));
    // The wave's length must not follow the copy's own height, or neighbors far from the origin would not keep time.
    const double wave = time - 0.5 * dot(copy.origin, downwind_) / frame_.unit;
    const double own = 7 * (copy.origin.x + 1.7 * copy.origin.z) / frame_.unit;
    const Vec3 lean = wind_ * (0.7 + 0.55 * std::sin(wave)) + crosswind_ * (0.25 * std::sin(1.3 * time + own));
    return to_floats(in_sun_axes(frame_, lean) * (growth * copy.height / frame_.unit),
                     std::fmod(2.7 * time + own, 2 * std::numbers::pi));
  }

  std::uint32_t add_instance(const StoredMesh& mesh, const Copy& copy, double growth) {
    const auto in_frame = [&](const Vec3& a) { return to_floats(in_sun_axes(frame_, a) / frame_.unit); };
    list_.instances.push_back(
        {{in_frame(copy.axes[0] * growth), in_frame(copy.axes[1] * growth), in_frame(copy.axes[2] * growth)},
         in_frame(copy.origin - eye_),
         copy.tint,
         mesh.sway * wind_strength_ > 0 ? lean_of(copy, growth) : Float4{}});
    return static_cast<std::uint32_t>(list_.instances.size() - 1);
  }

  void add_draw(const Draw& draw, bool is_faded) {
    if (!is_faded && !is_translucent(draw.mesh->source->sections[draw.cluster->section].material)) {
      list_.opaque.push_back(draw);
    } else if (!sight_.is_sun) {
      list_.translucent.push_back(draw);
    }
  }

  void add_cluster_by_cluster(const StoredMesh& mesh, const Copy& copy) {
    const std::uint32_t instance = add_instance(mesh, copy, 1);
    const auto& [x, y, z] = copy.axes;
    const double room = sway_room(mesh, copy.height);
    const Vec3 to_eye = eye_ - copy.origin;
    const Vec3 local_eye{dot(to_eye, x) / dot(x, x), dot(to_eye, y) / dot(y, y), dot(to_eye, z) / dot(z, z)};
    for (const Cluster& cluster : mesh.clusters) {
      const Vec3 half = (cluster.bounds.high - cluster.bounds.low) / 2;
      const Vec3 local = cluster.bounds.low + half;
      const Vec3 middle = copy.origin - eye_ + x * local.x + y * local.y + z * local.z;
      const auto reaches = [&, &axes = copy.axes](const HalfSpace& side) {
        const double extent = std::abs(dot(side.inward, axes[0])) * half.x +
                              std::abs(dot(side.inward, axes[1])) * half.y +
                              std::abs(dot(side.inward, axes[2])) * half.z;
        return dot(side.inward, middle) + side.offset + extent + room >= 0;
      };
      if (!std::all_of(sight_.sides.begin(), sight_.sides.end(), reaches)) continue;
      const double radius = length(x * half.x + y * half.y + z * half.z) + room;
      // No cluster is left out for being small, or a dense mesh would have holes.
      if (!sight_.is_sun && length(middle) - radius > farthest_) continue;
      Draw draw{&mesh, &cluster, instance, 1, length(middle)};
      draw.is_mirrored = copy.is_mirrored;
      draw.is_ground = is_ground(copy);
      draw.hides_backs = !cluster.solids.empty() && (sight_.is_sun || !holds(cluster.solids, local_eye));
      draw.shading = is_fine_grained(cluster, copy.scale, draw.distance - radius) ? Shading::lit_by_vertex
                                                                                  : coarse_shading(cluster, copy.scale);
      add_draw(draw, copy.tint.a < 1);
    }
  }

  /// Further out, a smaller first part of the copies is kept. Each shrinks away, so that none is seen to vanish.
  void add_details(const StoredMesh& mesh, const StoredBatch& batch) {
    const double full = plan_of(frame_.quality).full_details;
    const double last = plan_of(frame_.quality).last_details;
    const double size = std::max(frame_.unit * frame_.reach, batch.height);
    const auto share_at = [&](double distance) {
      const double sizes = std::max(distance / size, full / 2);
      return full * full * (1 / (sizes * sizes) - 1 / (last * last)) * 1.5;
    };
    const double most = share_at(length(batch.middle - eye_) - batch.radius);
    together_.clear();
    for (std::size_t index = 0; index < batch.copies.size(); ++index) {
      const double rank = (static_cast<double>(index) + 0.5) / static_cast<double>(batch.copies.size());
      if (rank >= most) break;
      const Copy& copy = batch.copies[index];
      const Vec3 middle = copy.middle - eye_;
      const double distance = length(middle);
      const double growth = std::min(1.0, 3 * (share_at(distance) / rank - 1));
      if (growth > 0 && shows(middle, copy.radius + sway_room(mesh, copy.height))) {
        together_.push_back({&copy, distance, growth});
      }
    }
    add_together(mesh, true);
  }

  /// Unless they are details, the copies are in order of distance.
  void add_together(const StoredMesh& mesh, bool is_detail) {
    if (together_.empty()) return;
    const auto first = static_cast<std::uint32_t>(list_.instances.size());
    double scale = 0;
    for (const Seen& seen : together_) {
      add_instance(mesh, *seen.copy, seen.growth);
      scale = std::max(scale, seen.copy->scale);
    }
    const auto count = static_cast<std::uint32_t>(together_.size());
    for (const Cluster& cluster : mesh.clusters) {
      std::uint32_t coarse = is_detail ? 0 : count;
      for (; coarse > 0; --coarse) {
        const Seen& seen = together_[coarse - 1];
        if (!is_fine_grained(cluster, seen.copy->scale, seen.distance - seen.copy->radius)) break;
      }
      const auto add_range = [&](std::uint32_t from, std::uint32_t to, Shading shading) {
        if (from == to) return;
        Draw draw{&mesh, &cluster, first + from, to - from, together_[from].distance, is_detail};
        draw.hides_backs = !is_detail && !cluster.solids.empty();
        draw.shading = shading;
        draw.is_ground = !is_detail && is_ground(*together_[from].copy);
        add_draw(draw, false);
      };
      add_range(0, coarse, coarse_shading(cluster, scale));
      add_range(coarse, count, Shading::lit_by_vertex);
    }
  }

  [[nodiscard]] bool is_ground(const Copy& copy) const { return copy.radius > 0.4 * frame_.unit; }

  [[nodiscard]] Shading coarse_shading(const Cluster& cluster, double scale) const {
    return cluster.longest_edge * scale < even_fog * farthest_ / fog_end ? Shading::fogged_by_vertex
                                                                         : Shading::by_pixel;
  }

  [[nodiscard]] bool is_fine_grained(const Cluster& cluster, double scale, double distance) const {
    return !sight_.is_sun && cluster.grain * scale < distance * fine_grain_;
  }

  const Frame& frame_;
  const Sight& sight_;
  DrawList& list_;
  Vec3 eye_;
  Vec3 wind_;
  double wind_strength_;
  Vec3 downwind_;
  Vec3 crosswind_;
  /// The least radius that is worth drawing, at a distance of 1.
  double pixel_;
  /// The greatest grain that is fine, at a distance of 1.
  double fine_grain_;
  double farthest_ = infinity;
  std::vector<Seen> together_;
};

}  // namespace

Sight sight_of_eye(const Frame& frame) {
  const CameraView& view = frame.picture.view;
  return {{{{normalized(view.forward * frame.half_width + view.right)},
            {normalized(view.forward * frame.half_width - view.right)},
            {normalized(view.forward * frame.half_height + view.up)},
            {normalized(view.forward * frame.half_height - view.up)},
            {view.forward}}}};
}

bool is_in_sight(const Sight& sight, const Vec3& middle, double radius) {
  return std::all_of(sight.sides.begin(), sight.sides.end(),
                     [&](const HalfSpace& side) { return dot(side.inward, middle) + side.offset + radius >= 0; });
}

void list_draws(const Frame& frame, const Sight& sight, Store& store, DrawList& list) {
  list.instances.clear();
  list.opaque.clear();
  list.translucent.clear();
  Lister lister(frame, sight, list);
  for (std::size_t index = sight.part; index < frame.picture.batches.size(); index += sight.parts) {
    const auto& batch = frame.picture.batches[index];
    if (!batch || !batch->mesh || (sight.is_sun && batch->is_detail)) continue;
    lister.add_batch(store.mesh(batch->mesh), store.batch(batch), batch->is_detail);
  }
  for (const MeshInstance& prop : frame.picture.instances) {
    if (!prop.mesh || sight.is_still) continue;
    const StoredMesh& mesh = store.mesh(prop.mesh);
    const Copy copy = make_copy(mesh, prop.placement);
    lister.add_scatter_batches(mesh, {&copy, 1});
  }
  if (sight.is_sun) return;
  const auto is_nearer = [](const Draw& a, const Draw& b) { return a.distance < b.distance; };
  std::stable_sort(list.opaque.begin(), list.opaque.end(), is_nearer);
  std::stable_sort(list.translucent.rbegin(), list.translucent.rend(), is_nearer);
}

}  // namespace surefoot::viewer::render
