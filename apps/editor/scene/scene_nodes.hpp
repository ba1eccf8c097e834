#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "editor/scene/scatter_cache.hpp"
#include "editor/scene/scene_node.hpp"
#include "editor/scene/static_batches.hpp"
#include "level/build.hpp"

namespace surefoot::editor {

/// A level's objects and scatter. What they are hit by follows the document at once. What is drawn may take some
/// frames to catch up with a large change.
class SceneNodes {
 public:
  /// `changed_files` are files that are to be read again. The level must stay in one folder.
  void sync(const EditorDocument& document, std::span<const std::filesystem::path> changed_files);
  /// Returns whether all is drawn as it should be.
  bool rebuild(FrameBudget budget);
  void show(viewer::RenderScene& render_scene) const;

  /// These two are in the level's order.
  [[nodiscard]] std::span<const std::unique_ptr<SceneNode>> all() const { return nodes_; }
  [[nodiscard]] std::span<const Bounds> bounds() const { return bounds_; }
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
  /// These two return false if the thing has to be made anew instead.
  bool move_node(SceneNode& node, const LevelObject& object);
  bool sculpt(SceneNode& node, const TerrainShape& shape);
  void remove_solids(SceneNode& node);

  void make_dynamic(SceneNode& node);
  void make_static(SceneNode& node);
  void add_to_batches(const SceneNode& node);
  void refresh_renderable(SceneNode& node);
  bool finish_node(SceneNode& node, FrameBudget& budget);

  std::vector<std::unique_ptr<SceneNode>> nodes_;
  /// Side by side, since they are all gone through for every change and every ray.
  std::vector<Revisions> revisions_;
  std::vector<Bounds> bounds_;
  /// The last terrain to be removed, which an undo may soon ask for again.
  std::unique_ptr<SceneNode> last_removed_terrain_;

  World world_;
  std::uint64_t solid_revision_ = 0;
  level::ShapeFactory maker_;
  LevelUp up_;
  std::optional<viewer::MeshCache> mesh_cache_;
  StaticBatches batches_;
  ScatterCache scatter_;
  /// Where a brush has been since the last frame.
  std::optional<Vec3> brushed_;
};

}  // namespace surefoot::editor
