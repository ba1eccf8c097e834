#include "viewer/scene/mesh_cache.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/linear.hpp"
#include "base/overloaded.hpp"
#include "level/build.hpp"
#include "level/files.hpp"
#include "level/shapes.hpp"
#include "viewer/scene/model_mesh.hpp"

namespace surefoot::viewer {
namespace {

/// A terrain of more samples would take several gigabytes to draw.
constexpr std::uint64_t max_terrain_samples = std::uint64_t{4097} * 4097;
/// The limit for all the parts of one look. Each part is a copy of its shape, which may be a large model.
constexpr std::size_t max_part_triangles = std::size_t{1} << 22;

/// The cache key of a look. Two looks have the same bytes only if they have the same meshes.
class LookKey {
 public:
  LookKey(const ResolvedLook& resolved, const Vec3& scale, double checker_scale) {
    const LevelLook& look = resolved.look;
    add(scale, checker_scale, resolved.color, resolved.glow, resolved.has_checker, look.color, look.glow, look.sway,
        resolved.shape != nullptr);
    if (resolved.shape != nullptr) add_shape(*resolved.shape);
    for (const LevelPart& part : look.parts) {
      add(part.position, part.rotation, part.scale, part.taper, part.color, part.glow);
      add_shape(part.shape);
    }
  }

  std::string bytes;
  /// False for a terrain, whose colors depend on its transform.
  bool can_share = true;

 private:
  template <class Value>
  void add_one(const Value& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  template <class Value>
  void add_one(const std::optional<Value>& value) {
    add(value.has_value(), value.value_or(Value{}));
  }
  template <class Item>
  void add_one(const std::vector<Item>& items) {
    add(items.size());
    for (const Item& item : items) add(item);
  }
  void add_one(const level::MeshRef& mesh) { add(mesh->vertices, mesh->triangles); }
  void add_one(const ModelShape* model) { add(std::vector(model->file.begin(), model->file.end())); }
  void add_one(const TerrainShape* /*terrain*/) { can_share = false; }

  template <class... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }

  void add_shape(const LevelShape& shape) {
    const level::LoweredShape lowered = level::lower(shape);
    std::visit([&](const auto& kind) { add(lowered.index(), kind); }, lowered);
  }
};

MeshBuilder uncolored_mesh(MeshGeometry geometry, const Vec3& center) {
  MeshBuilder builder{.origin = center};
  builder.submeshes.push_back({.geometry = std::move(geometry), .is_uncolored = true});
  return builder;
}

/// The box is built at its final size, so that its bevel has the same width on every edge.
MeshBuilder box_mesh(const Box& box, const Vec3& scale, double body_height) {
  const Vec3 size = absolute(product(box.size, scale));
  const double bevel = std::min(body_height / 70, smallest(size) / 10);
  return uncolored_mesh(box_geometry(size, {}, bevel), product(box.center, scale));
}

/// Enough sides that the facets lie within a hundredth of a body height of the true surface, even on a planet.
int sides_for(double radius, double body_height) {
  return 4 * static_cast<int>(std::clamp(std::ceil(8 * std::sqrt(radius / body_height)), 3.0, 64.0));
}

bool is_model(const LevelShape* shape) { return shape != nullptr && std::holds_alternative<ModelShape>(*shape); }

bool is_drawable(const Terrain& terrain) {
  return terrain.is_flat() || std::uint64_t{terrain.grid().columns} * terrain.grid().rows <= max_terrain_samples;
}

bool is_tiled(const ResolvedLook& resolved) {
  const Terrain* terrain = resolved.terrain;
  return terrain != nullptr && !terrain->is_flat() && is_drawable(*terrain) && resolved.look.sway.value_or(0) == 0;
}

void apply_color(MeshBuilder& builder, const std::optional<LevelColor>& stated, const Color& usual,
                 std::optional<double> glow, double usual_glow) {
  for (MeshBuilder::Submesh& submesh : builder.submeshes) {
    Material& material = submesh.material;
    material.glow = static_cast<float>(glow.value_or(submesh.is_uncolored ? usual_glow : material.glow));
    const Color own = submesh.is_uncolored ? Color{} : material.color;
    const Color color = stated ? own * color_of(*stated) : (submesh.is_uncolored ? usual : own);
    submesh.is_uncolored = submesh.is_uncolored && !stated;
    // The color is baked into the vertices, so that untextured submeshes share a material and a draw call.
    material.color = {};
    for (Vertex& vertex : submesh.geometry.vertices) {
      vertex.color = floats_of(color * Color{vertex.color[0], vertex.color[1], vertex.color[2]});
    }
  }
}

}  // namespace

MeshSet MeshCache::mesh_set_of(const ResolvedLook& resolved) {
  const Vec3 scale = product(resolved.transform.scale, resolved.look.scale.value_or(Vec3{1, 1, 1}));
  if (is_tiled(resolved)) {
    const ResolvedLook parts{nullptr, resolved.look, resolved.transform, resolved.color, resolved.glow};
    MeshSet mesh_set = build_mesh_set(parts, {1, 1, 1}, 1);
    mesh_set.scale = scale;
    mesh_set.tiles = paint_of(resolved);
    return mesh_set;
  }
  // A model may be large, so its scale is applied per instance and all sizes share one mesh.
  const Vec3 baked_scale = is_model(resolved.shape) ? Vec3{1, 1, 1} : scale;
  const Vec3 instance_scale = is_model(resolved.shape) ? scale : Vec3{1, 1, 1};
  // The checker is sized for the nearest power of two of that scale, so it does not depend on which instance is built
  // first.
  const double checker_scale = std::ldexp(1.0, std::ilogb(instance_scale.x * std::numbers::sqrt2));
  LookKey key(resolved, baked_scale, resolved.has_checker ? checker_scale : 1);
  const auto known = key.can_share ? mesh_sets_.find(key.bytes) : mesh_sets_.end();
  MeshSet mesh_set = known != mesh_sets_.end() ? known->second : build_mesh_set(resolved, baked_scale, checker_scale);
  if (key.can_share && mesh_sets_.try_emplace(std::move(key.bytes), mesh_set).second) ++added_since_eviction_;
  mesh_set.scale = instance_scale;
  return mesh_set;
}

void MeshCache::forget(const std::filesystem::path& file) {
  const std::filesystem::path identity = level::canonical_path(file);
  std::erase_if(models_, [&](const auto& model) {
    if (level::canonical_path(file_.parent_path() / level::path_of(model.first)) != identity) return false;
    // A key contains the file names of its models.
    std::erase_if(mesh_sets_, [&](const auto& entry) { return entry.first.find(model.first) != std::string::npos; });
    return true;
  });
}

void MeshCache::evict_unused() {
  auto next = mesh_sets_.lower_bound(eviction_cursor_);
  for (std::size_t budget = 2 * std::exchange(added_since_eviction_, 0); budget > 0 && next != mesh_sets_.end();
       --budget) {
    const MeshList& meshes = next->second.meshes;
    next = meshes.empty() || meshes[0].use_count() == 1 ? mesh_sets_.erase(next) : std::next(next);
  }
  eviction_cursor_ = next == mesh_sets_.end() ? "" : next->first;
}

TerrainPaint MeshCache::paint_of(const ResolvedLook& resolved) const {
  const LevelLook& look = resolved.look;
  Transform transform = resolved.transform;
  transform.scale = product(transform.scale, look.scale.value_or(Vec3{1, 1, 1}));
  if (std::holds_alternative<FixedUp>(up_)) transform.position = {};
  return {look.color, look.slopes, look.glow.value_or(0), transform, up_, body_height_};
}

MeshBuilder MeshCache::build_main_shape(const ResolvedLook& resolved, const Vec3& scale, double checker_size) {
  const LevelLook& look = resolved.look;
  const bool is_terrain = std::holds_alternative<TerrainShape>(*resolved.shape);
  MeshBuilder builder = build_shape(*resolved.shape, scale, resolved);
  apply_color(builder, is_terrain ? std::nullopt : look.color, resolved.color, look.glow, resolved.glow);
  // A model may be a whole level, with rooms that the sun never reaches.
  const bool is_whole_level = is_model(resolved.shape) && resolved.color == Color{};
  for (MeshBuilder::Submesh& submesh : builder.submeshes) {
    // A flat terrain has too few vertices to be mottled.
    const bool is_plain = is_terrain ? submesh.geometry.indices.size() == 6 : submesh.is_uncolored;
    if (!is_plain || !resolved.has_checker) continue;
    add_checker(submesh, checker_size,
                is_whole_level ? CheckerPalette{srgb(0x9fb88a), srgb(0xdcb896)} : CheckerPalette{}, checker_);
    if (is_whole_level && !look.glow) submesh.material.glow = 0.2F;
  }
  return builder;
}

MeshSet MeshCache::build_mesh_set(const ResolvedLook& resolved, const Vec3& scale, double checker_scale) {
  const LevelLook& look = resolved.look;
  MeshBuilder whole;
  if (resolved.shape != nullptr) whole = build_main_shape(resolved, scale, body_height_ / checker_scale);
  std::size_t triangles = 0;
  for (const LevelPart& part : look.parts) {
    if (triangles > max_part_triangles) {
      warnings_.push_back(file_.string() + ": the parts of a look pass the limit of " +
                          std::to_string(max_part_triangles) + " triangles, so the rest are not drawn");
      break;
    }
    const Vec3 size = part.scale.value_or(Vec3{1, 1, 1});
    MeshBuilder builder = build_shape(part.shape, size, resolved);
    for (const MeshBuilder::Submesh& submesh : builder.submeshes) triangles += submesh.geometry.indices.size() / 3;
    if (part.taper) taper(builder, *part.taper);
    apply_color(builder, part.color ? part.color : look.color, resolved.color, part.glow ? part.glow : look.glow,
                resolved.glow);
    const Transform place{part.position.value_or(Vec3{}), Rotation::from_degrees(part.rotation.value_or(Vec3{}))};
    append(whole, transformed(transformed(std::move(builder), place), {.scale = scale}));
  }
  for (MeshBuilder::Submesh& submesh : whole.submeshes)
    submesh.material.sway = static_cast<float>(look.sway.value_or(0));
  return {.meshes = meshes_of(whole), .warnings = std::exchange(warnings_, {})};
}

MeshBuilder MeshCache::build_shape(const LevelShape& shape, const Vec3& scale, const ResolvedLook& resolved) {
  const auto sides = [&](double radius) {
    // Only the main shape is walked on, so a look's parts can be coarser.
    return std::min(sides_for(radius * std::abs(scale.x), body_height_), &shape == resolved.shape ? 256 : 16);
  };
  const auto at_scale = [&](MeshBuilder builder) { return transformed(std::move(builder), {.scale = scale}); };
  const Overloaded build{
      [&](const Sphere& sphere) {
        return at_scale(uncolored_mesh(sphere_geometry(sphere.radius, {}, sides(sphere.radius)), sphere.center));
      },
      [&](const Capsule& capsule) {
        const Vec3 half = (capsule.b - capsule.a) / 2;
        return at_scale(
            uncolored_mesh(capsule_geometry(-half, half, capsule.radius, {}, sides(capsule.radius)), capsule.a + half));
      },
      [&](const Box& box) { return box_mesh(box, scale, body_height_); },
      [&](const Arc& arc) { return at_scale(uncolored_mesh(arc_geometry(arc), {})); },
      [&](const std::vector<Box>& boxes) {
        MeshBuilder builder;
        for (const Box& box : boxes) append(builder, box_mesh(box, scale, body_height_));
        return builder;
      },
      [&](const level::MeshRef& mesh) { return at_scale(builder_of(mesh->vertices, mesh->triangles)); },
      [&](const ModelShape* model) { return at_scale(build_model(*model)); },
      [&](const TerrainShape* /*terrain*/) { return at_scale(build_terrain(shape, resolved)); },
  };
  return std::visit(build, level::lower(shape));
}

MeshBuilder MeshCache::build_model(const ModelShape& model) {
  const auto [entry, is_new] = models_.try_emplace(model.file);
  CachedMeshModel& stored = entry->second;
  if (is_new) {
    Result<MeshBuilder> builder =
        load_model_mesh(file_.parent_path() / level::path_of(model.file), stored.warnings, files_);
    if (builder) stored.builder = std::move(*builder);
    if (!builder) stored.warnings.push_back(builder.error().message);
  }
  warnings_.insert(warnings_.end(), stored.warnings.begin(), stored.warnings.end());
  return stored.builder;
}

MeshBuilder MeshCache::build_terrain(const LevelShape& shape, const ResolvedLook& resolved) {
  const auto draw = [&](const Terrain& terrain) {
    if (is_drawable(terrain)) return builder_of(terrain, paint_of(resolved));
    warnings_.push_back(file_.string() + ": a terrain of more than 4097 x 4097 samples is not drawn");
    return MeshBuilder{};
  };
  if (resolved.terrain != nullptr && &shape == resolved.shape) return draw(*resolved.terrain);
  const Result<LevelWorld> built = build_world({.file = file_, .objects = {{.shape = shape}}, .files = files_});
  if (built) return draw(std::get<Terrain>(built->world.find(built->ids[0])->shape));
  warnings_.push_back("the terrain of a look is not drawn: " + built.error().message);
  return {};
}

}  // namespace surefoot::viewer
