#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "editor/scene/scatter_cache.hpp"
#include "editor/scene/scene_node.hpp"
#include "editor/scene/static_batches.hpp"
#include "editor/scene/terrain_shaper.hpp"
#include "level/build.hpp"

namespace surefoot::editor {

/// The scene's nodes, one for each level object, and its scatter. Collision is updated at once by `sync`. Render data
/// is updated by `rebuild`, over several frames after a large change.
class SceneNodes {
 public:
  /// `changed_files` are loaded again. The level must stay in one folder.
  void sync(const EditorDocument& document, std::span<const std::filesystem::path> changed_files);
  /// Returns whether all render data is up to date.
  bool rebuild(FrameBudget budget);
  /// Scatter is left out while a terrain is hidden, or it would hang in the air.
  void show(viewer::RenderScene& render_scene, const Visibility::UidSet& hidden = {}) const;

  /// These two are parallel to `Level::objects`.
  [[nodiscard]] std::span<const std::unique_ptr<SceneNode>> all() const { return nodes_; }
  [[nodiscard]] std::span<const Bounds> bounds() const { return bounds_; }
  /// Parallel to `Level::lanes`.
  [[nodiscard]] const std::vector<level::LaneCurve>& lanes() const { return shaper_.curves(); }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const ScatterCache& scatter_cache() const { return scatter_; }
  [[nodiscard]] double body_height() const { return mesh_cache_ ? mesh_cache_->body_height() : 1; }
  /// Grows whenever a solid changes.
  [[nodiscard]] std::uint64_t solid_revision() const { return solid_revision_; }

 private:
  void sync_scale(const Level& level);
  void reload_files(const Level& level, std::span<const std::filesystem::path> files);
  void sync_order(std::span<const Revisions> revisions);
  void update_node(SceneNode& node, const Revisions& revisions, const Level& level);

  void make_node(SceneNode& node, const Level& level);
  [[nodiscard]] std::optional<Error> make_shapes(SceneNode& node, const Level& level);
  [[nodiscard]] std::optional<Error> make_terrain(SceneNode& node, const TerrainShape& shape, const Level& level);
  /// These two return false if the node must be rebuilt instead.
  bool move_node(SceneNode& node, const LevelObject& object);
  bool sculpt(SceneNode& node, const TerrainShape& shape);
  void shape_terrains(const Level& level);
  [[nodiscard]] std::optional<Error> set_terrain(SceneNode& node, const Terrain& terrain,
                                                 const std::vector<CellRange>& changed);
  void mark_broken(SceneNode& node, const Error& error);
  void remove_from_world(SceneNode& node);

  void make_dynamic(SceneNode& node);
  void make_static(SceneNode& node);
  void add_to_batches(const SceneNode& node);
  void refresh_renderable(SceneNode& node);
  bool finish_node(SceneNode& node, FrameBudget& budget);

  std::vector<std::unique_ptr<SceneNode>> nodes_;
  /// Kept in arrays parallel to `nodes_`, since every edit and every ray scans them.
  std::vector<Revisions> revisions_;
  std::vector<Bounds> bounds_;
  /// Kept so that undoing its removal need not replay every stroke.
  std::unique_ptr<SceneNode> last_removed_terrain_;

  World world_;
  std::uint64_t solid_revision_ = 0;
  level::ShapeFactory shape_factory_;
  TerrainShaper shaper_;
  LevelUp up_;
  std::optional<viewer::MeshCache> mesh_cache_;
  StaticBatches batches_;
  ScatterCache scatter_;
  /// Where a brush was applied since the last frame. Rebuilding starts there.
  std::optional<Vec3> brushed_;
};

}  // namespace surefoot::editor
