#pragma once

#include <map>
#include <string>
#include <vector>

#include "surefoot/level.hpp"
#include "viewer/scene/terrain_mesh.hpp"

namespace surefoot::viewer {

/// A look, together with the shape and the defaults for whatever it leaves out.
struct ResolvedLook {
  /// Null to draw only the look's parts.
  const LevelShape* shape = nullptr;
  const LevelLook& look;
  /// The scale is baked into the meshes. The position and rotation are used only for a terrain's slope colors.
  Transform transform;
  /// The default color. With white, a model gets green floors and tan walls.
  Color color;
  double glow = 0;
  /// Whether uncolored surfaces get a checker texture.
  bool has_checker = false;
  /// The collision terrain, if the shape is a terrain that the game has built already.
  const Terrain* terrain = nullptr;
};

/// The meshes of one look, and the scale to instance them with.
struct MeshSet {
  MeshList meshes;
  Vec3 scale{1, 1, 1};
  /// If set, `meshes` leaves out the look's terrain, which the caller builds tile by tile with these colors.
  std::optional<TerrainPaint> tiles;
  /// What could not be shown, such as a missing texture.
  std::vector<std::string> warnings;
};

/// Builds the meshes of a level's looks. Equal looks share their meshes.
class MeshCache {
 public:
  MeshCache(const Level& level, double body_height)
      : file_(level.file), files_(level.files), up_(level.up.value_or(FixedUp{})), body_height_(body_height) {}

  [[nodiscard]] MeshSet mesh_set_of(const ResolvedLook& resolved);
  [[nodiscard]] double body_height() const { return body_height_; }

  /// Drops a model from the cache, so that it is loaded again on its next use.
  void forget(const std::filesystem::path& file);
  /// Incrementally frees meshes that nothing else references, fast enough to keep up with new ones.
  void evict_unused();

 private:
  struct CachedMeshModel {
    MeshBuilder builder;
    std::vector<std::string> warnings;
  };

  [[nodiscard]] MeshSet build_mesh_set(const ResolvedLook& resolved, const Vec3& scale, double checker_scale);
  [[nodiscard]] TerrainPaint paint_of(const ResolvedLook& resolved) const;
  [[nodiscard]] MeshBuilder build_main_shape(const ResolvedLook& resolved, const Vec3& scale, double checker_size);
  [[nodiscard]] MeshBuilder build_shape(const LevelShape& shape, const Vec3& scale, const ResolvedLook& resolved);
  [[nodiscard]] MeshBuilder build_model(const ModelShape& model);
  [[nodiscard]] MeshBuilder build_terrain(const LevelShape& shape, const ResolvedLook& resolved);

  std::filesystem::path file_;
  FileSourcePtr files_;
  LevelUp up_;
  double body_height_;
  /// The warnings for the mesh set being built.
  std::vector<std::string> warnings_;
  std::shared_ptr<const Image> checker_ = checker_texture();
  std::map<std::string, CachedMeshModel> models_;
  std::map<std::string, MeshSet> mesh_sets_;
  /// Where `evict_unused` resumes.
  std::string eviction_cursor_;
  std::size_t added_since_eviction_ = 0;
};

}  // namespace surefoot::viewer
