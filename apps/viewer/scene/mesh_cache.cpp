#include "viewer/scene/mesh_cache.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/overloaded.hpp"
#include "level/build.hpp"
#include "level/files.hpp"
#include "level/shapes.hpp"
#include "viewer/scene/model_mesh.hpp"

namespace surefoot::viewer {
namespace {

/// A terrain of more samples would take several gigabytes to draw.
constexpr std::uint64_t most_terrain_samples = std::uint64_t{4097} * 4097;
/// Of the parts of one look. Each part is a copy of its shape, which may be a large model.
constexpr std::size_t most_part_triangles = std::size_t{1} << 22;

Vec3 scaled(const Vec3& a, const Vec3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

/// Bytes that are the same for two outfits only if their meshes are.
class OutfitKey {
 public:
  OutfitKey(const ResolvedLook& outfit, const Vec3& scale, double squares_scale) {
    const LevelLook& look = outfit.look;
    add(scale, squares_scale, outfit.color, outfit.glow, outfit.has_squares, look.color, look.glow, look.sway,
        outfit.shape != nullptr);
    if (outfit.shape != nullptr) add_shape(*outfit.shape);
    for (const LevelPart& part : look.parts) {
      add(part.position, part.rotation, part.scale, part.taper, part.color, part.glow);
      add_shape(part.shape);
    }
  }

  std::string bytes;
  /// A terrain's colors depend on how it is placed.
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

MeshBuilder bare_sketch(MeshGeometry piece, const Vec3& center) {
  MeshBuilder sketch{.origin = center};
  sketch.layers.push_back({.piece = std::move(piece), .is_bare = true});
  return sketch;
}

/// It is made at its final size, so that its bevel is as wide on every edge.
MeshBuilder box_sketch(const Box& box, const Vec3& scale, double body_height) {
  const Vec3 signed_size = scaled(box.size, scale);
  const Vec3 size{std::abs(signed_size.x), std::abs(signed_size.y), std::abs(signed_size.z)};
  const double bevel = std::min(body_height / 70, std::min({size.x, size.y, size.z}) / 10);
  return bare_sketch(box_geometry(size, {}, bevel), scaled(box.center, scale));
}

/// Enough that the flat faces lie within a hundredth of a body of the true surface, as on a planet.
int sides_for(double radius, double body_height) {
  return 4 * static_cast<int>(std::clamp(std::ceil(8 * std::sqrt(radius / body_height)), 3.0, 64.0));
}

bool is_model(const LevelShape* shape) { return shape != nullptr && std::holds_alternative<ModelShape>(*shape); }

bool is_drawable(const Terrain& terrain) {
  return terrain.is_flat() || std::uint64_t{terrain.grid().columns} * terrain.grid().rows <= most_terrain_samples;
}

bool is_tiled(const ResolvedLook& outfit) {
  const Terrain* terrain = outfit.terrain;
  return terrain != nullptr && !terrain->is_flat() && is_drawable(*terrain) && outfit.look.sway.value_or(0) == 0;
}

void paint(MeshBuilder& sketch, const std::optional<LevelColor>& stated, const Color& usual, std::optional<double> glow,
           double usual_glow) {
  for (MeshBuilder::Layer& layer : sketch.layers) {
    Material& material = layer.material;
    material.glow = static_cast<float>(glow.value_or(layer.is_bare ? usual_glow : material.glow));
    const Color own = layer.is_bare ? Color{} : material.color;
    const Color color = stated ? own * color_of(*stated) : (layer.is_bare ? usual : own);
    layer.is_bare = layer.is_bare && !stated;
    // With the color in the vertices, the layers that have no texture are drawn as one.
    material.color = {};
    for (Vertex& vertex : layer.piece.vertices) {
      vertex.color = floats_of(color * Color{vertex.color[0], vertex.color[1], vertex.color[2]});
    }
  }
}

}  // namespace

MeshSet MeshCache::mesh_set_of(const ResolvedLook& outfit) {
  const Vec3 scale = scaled(outfit.transform.scale, outfit.look.scale.value_or(Vec3{1, 1, 1}));
  if (is_tiled(outfit)) {
    const ResolvedLook parts{nullptr, outfit.look, outfit.transform, outfit.color, outfit.glow};
    MeshSet mesh_set = new_drawing(parts, {1, 1, 1}, 1);
    mesh_set.scale = scale;
    mesh_set.tiles = paint_of(outfit);
    return mesh_set;
  }
  // A model may be large, so all its sizes share one mesh.
  const Vec3 now = is_model(outfit.shape) ? Vec3{1, 1, 1} : scale;
  const Vec3 later = is_model(outfit.shape) ? scale : Vec3{1, 1, 1};
  // Its squares are sized for the nearest power of two, so that they do not depend on which copy is drawn first.
  const double squares_scale = std::ldexp(1.0, std::ilogb(later.x * std::numbers::sqrt2));
  OutfitKey key(outfit, now, outfit.has_squares ? squares_scale : 1);
  const auto known = key.can_share ? made_.find(key.bytes) : made_.end();
  MeshSet mesh_set = known != made_.end() ? known->second : new_drawing(outfit, now, squares_scale);
  if (key.can_share && made_.try_emplace(std::move(key.bytes), mesh_set).second) ++made_lately_;
  mesh_set.scale = later;
  return mesh_set;
}

void MeshCache::forget(const std::filesystem::path& file) {
  const std::filesystem::path identity = level::canonical_path(file);
  std::erase_if(models_, [&](const auto& model) {
    if (level::canonical_path(file_.parent_path() / level::path_of(model.first)) != identity) return false;
    // A key holds the names of its models.
    std::erase_if(made_, [&](const auto& made) { return made.first.find(model.first) != std::string::npos; });
    return true;
  });
}

void MeshCache::evict_unused() {
  auto next = made_.lower_bound(tidied_to_);
  for (std::size_t looks = 2 * std::exchange(made_lately_, 0); looks > 0 && next != made_.end(); --looks) {
    const MeshList& meshes = next->second.meshes;
    next = meshes.empty() || meshes[0].use_count() == 1 ? made_.erase(next) : std::next(next);
  }
  tidied_to_ = next == made_.end() ? "" : next->first;
}

TerrainPaint MeshCache::paint_of(const ResolvedLook& outfit) const {
  const LevelLook& look = outfit.look;
  Transform transform = outfit.transform;
  transform.scale = scaled(transform.scale, look.scale.value_or(Vec3{1, 1, 1}));
  if (std::holds_alternative<FixedUp>(up_)) transform.position = {};
  return {look.color, look.slopes, look.glow.value_or(0), transform, up_, body_height_};
}

MeshBuilder MeshCache::main_sketch(const ResolvedLook& outfit, const Vec3& scale, double square) {
  const LevelLook& look = outfit.look;
  const bool is_terrain = std::holds_alternative<TerrainShape>(*outfit.shape);
  MeshBuilder sketch = shape_sketch(*outfit.shape, scale, outfit);
  paint(sketch, is_terrain ? std::nullopt : look.color, outfit.color, look.glow, outfit.glow);
  // A model may be a whole level, with rooms that the sun never reaches.
  const bool is_whole = is_model(outfit.shape) && outfit.color == Color{};
  for (MeshBuilder::Layer& layer : sketch.layers) {
    // A flat terrain has too few vertices to be mottled.
    const bool is_plain = is_terrain ? layer.piece.indices.size() == 6 : layer.is_bare;
    if (!is_plain || !outfit.has_squares) continue;
    add_squares(layer, square, is_whole ? Palette{srgb(0x9fb88a), srgb(0xdcb896)} : Palette{}, squares_);
    if (is_whole && !look.glow) layer.material.glow = 0.2F;
  }
  return sketch;
}

MeshSet MeshCache::new_drawing(const ResolvedLook& outfit, const Vec3& scale, double squares_scale) {
  const LevelLook& look = outfit.look;
  MeshBuilder whole;
  if (outfit.shape != nullptr) whole = main_sketch(outfit, scale, body_height_ / squares_scale);
  std::size_t triangles = 0;
  for (const LevelPart& part : look.parts) {
    if (triangles > most_part_triangles) {
      warnings_.push_back(file_.string() + ": the parts of a look pass the limit of " +
                          std::to_string(most_part_triangles) + " triangles, so the rest are not drawn");
      break;
    }
    const Vec3 size = part.scale.value_or(Vec3{1, 1, 1});
    MeshBuilder sketch = shape_sketch(part.shape, size, outfit);
    for (const MeshBuilder::Layer& layer : sketch.layers) triangles += layer.piece.indices.size() / 3;
    if (part.taper) taper(sketch, *part.taper);
    paint(sketch, part.color ? part.color : look.color, outfit.color, part.glow ? part.glow : look.glow, outfit.glow);
    const Transform place{part.position.value_or(Vec3{}), Rotation::from_degrees(part.rotation.value_or(Vec3{}))};
    add_sketch(whole, transformed(transformed(std::move(sketch), place), {.scale = scale}));
  }
  for (MeshBuilder::Layer& layer : whole.layers) layer.material.sway = static_cast<float>(look.sway.value_or(0));
  return {.meshes = meshes_of(whole), .warnings = std::exchange(warnings_, {})};
}

MeshBuilder MeshCache::shape_sketch(const LevelShape& shape, const Vec3& scale, const ResolvedLook& outfit) {
  const auto sides = [&](double radius) {
    // Only what is walked on has to be so near its true shape.
    return std::min(sides_for(radius * std::abs(scale.x), body_height_), &shape == outfit.shape ? 256 : 16);
  };
  const auto at_scale = [&](MeshBuilder sketch) { return transformed(std::move(sketch), {.scale = scale}); };
  const Overloaded build{
      [&](const Sphere& sphere) {
        return at_scale(bare_sketch(sphere_geometry(sphere.radius, {}, sides(sphere.radius)), sphere.center));
      },
      [&](const Capsule& capsule) {
        const Vec3 half = (capsule.b - capsule.a) / 2;
        return at_scale(
            bare_sketch(capsule_geometry(-half, half, capsule.radius, {}, sides(capsule.radius)), capsule.a + half));
      },
      [&](const Box& box) { return box_sketch(box, scale, body_height_); },
      [&](const Arc& arc) { return at_scale(bare_sketch(arc_geometry(arc), {})); },
      [&](const std::vector<Box>& boxes) {
        MeshBuilder sketch;
        for (const Box& box : boxes) add_sketch(sketch, box_sketch(box, scale, body_height_));
        return sketch;
      },
      [&](const level::MeshRef& mesh) { return at_scale(sketch_of(mesh->vertices, mesh->triangles)); },
      [&](const ModelShape* model) { return at_scale(model_sketch(*model)); },
      [&](const TerrainShape* /*terrain*/) { return at_scale(terrain_sketch(shape, outfit)); },
  };
  return std::visit(build, level::lower(shape));
}

MeshBuilder MeshCache::model_sketch(const ModelShape& model) {
  const auto [entry, is_new] = models_.try_emplace(model.file);
  StoredModel& stored = entry->second;
  if (is_new) {
    Result<MeshBuilder> sketch = load_sketch(file_.parent_path() / level::path_of(model.file), stored.warnings, files_);
    if (sketch) stored.sketch = std::move(*sketch);
    if (!sketch) stored.warnings.push_back(sketch.error().message);
  }
  warnings_.insert(warnings_.end(), stored.warnings.begin(), stored.warnings.end());
  return stored.sketch;
}

MeshBuilder MeshCache::terrain_sketch(const LevelShape& shape, const ResolvedLook& outfit) {
  const auto draw = [&](const Terrain& terrain) {
    if (is_drawable(terrain)) return sketch_of(terrain, paint_of(outfit));
    warnings_.push_back(file_.string() + ": a terrain of more than 4097 x 4097 samples is not drawn");
    return MeshBuilder{};
  };
  if (outfit.terrain != nullptr && &shape == outfit.shape) return draw(*outfit.terrain);
  const Result<LevelWorld> built = build_world({.file = file_, .objects = {{.shape = shape}}, .files = files_});
  if (built) return draw(std::get<Terrain>(built->world.find(built->ids[0])->shape));
  warnings_.push_back("the terrain of a look is not drawn: " + built.error().message);
  return {};
}

}  // namespace surefoot::viewer
