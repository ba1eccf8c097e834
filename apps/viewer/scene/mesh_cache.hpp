#pragma once

#include <map>
#include <string>
#include <vector>

#include "surefoot/level.hpp"
#include "viewer/scene/terrain_mesh.hpp"

namespace surefoot::viewer {

/// What is to be drawn: a look, and the defaults for what it leaves out.
struct ResolvedLook {
  /// Null for only the look's parts.
  const LevelShape* shape = nullptr;
  const LevelLook& look;
  /// Its scale becomes part of the meshes. The rest only tells a terrain its slopes.
  Transform transform;
  /// White leaves a model to have green floors and tan walls.
  Color color;
  double glow = 0;
  /// Whether what has no color gets squares.
  bool has_checker = false;
  /// The shape as the game has built it already, if it is a terrain.
  const Terrain* terrain = nullptr;
};

/// Meshes, and what they are still to be scaled by.
struct MeshSet {
  MeshList meshes;
  Vec3 scale{1, 1, 1};
  /// If it is there, the meshes leave out the outfit's terrain, which is to be drawn tile by tile.
  std::optional<TerrainPaint> tiles;
  /// What could not be shown, such as a missing texture.
  std::vector<std::string> warnings;
};

/// Makes the meshes of a level's looks. Those that are alike share them.
class MeshCache {
 public:
  MeshCache(const Level& level, double body_height)
      : file_(level.file), files_(level.files), up_(level.up.value_or(FixedUp{})), body_height_(body_height) {}

  [[nodiscard]] MeshSet mesh_set_of(const ResolvedLook& resolved);
  [[nodiscard]] double body_height() const { return body_height_; }

  /// Has a model read again when it is next drawn.
  void forget(const std::filesystem::path& file);
  /// Lets go of meshes that nothing else holds, at a pace that keeps up with the making of new ones.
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
  /// Of the drawing that is being made.
  std::vector<std::string> warnings_;
  std::shared_ptr<const Image> checker_ = checker_texture();
  std::map<std::string, CachedMeshModel> models_;
  std::map<std::string, MeshSet> mesh_sets_;
  /// Where `evict_unused` goes on, and how much has been made since it was last called.
  std::string eviction_cursor_;
  std::size_t added_since_eviction_ = 0;
};

}  // namespace surefoot::viewer
