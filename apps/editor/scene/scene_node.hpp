#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/scene/terrain_replay.hpp"
#include "editor/scene/terrain_tiles.hpp"
#include "viewer/scene/renderable.hpp"

namespace surefoot::editor {

/// The collision shapes and render data that the scene has built for one level object.
struct SceneNode {
  /// A node becomes dynamic when it changes, and static again after the transaction. A dynamic node is drawn outside
  /// the static batches and is ignored by scatter, which keeps a drag cheap.
  bool is_static = false;
  /// The renderable was built for another pose or character height. It is drawn, rescaled, until it is rebuilt.
  bool is_renderable_stale = false;
  /// Whether the game would not draw it.
  bool is_invisible = false;
  /// Whether the render meshes may differ from the collision shapes.
  bool has_separate_look = false;
  std::uint64_t uid = 0;
  std::size_t index = 0;

  Transform pose;
  /// For picking: its solids, a sensor's shape, or the box that marks a broken object.
  std::vector<Shape> shapes;
  /// One for each shape, if the object is a solid that was built without error.
  std::vector<ObjectId> solids;
  /// Set for a ladder or water, so that a simulated jump meets it.
  std::optional<ObjectId> volume;
  std::unique_ptr<TerrainReplay> replay;
  /// Those in its model.
  std::vector<ModelTrigger> triggers;
  /// Empty unless the object is broken.
  std::string load_error;

  viewer::Renderable renderable;
  Vec3 renderable_scale{1, 1, 1};
  std::unique_ptr<TerrainTiles> tiles;
  /// AABBs in local space.
  Bounds hit_box;
  Bounds drawn_box;

  /// Without a terrain's heights and strokes.
  LevelObject object;
};

[[nodiscard]] LevelObject without_terrain_data(const LevelObject& object);

/// Builds the node's renderable, and a terrain's tiles.
void build_renderable(SceneNode& node, const World& world, viewer::MeshCache& mesh_cache);
/// Recomputes `hit_box` and `drawn_box`.
void update_local_bounds(SceneNode& node);

[[nodiscard]] std::size_t triangles_in(const viewer::MeshList& meshes);
/// The transform and tint of the renderable's meshes.
[[nodiscard]] viewer::Placement placement_of(const SceneNode& node);
[[nodiscard]] Bounds world_bounds(const SceneNode& node);
/// Covers both the collision shapes and the render meshes.
[[nodiscard]] Bounds local_bounds(const SceneNode& node);

void add_box_outline(const Bounds& box, const Transform& pose, const viewer::Color& color,
                     std::vector<viewer::Line>& lines);
void add_outline(const SceneNode& node, const viewer::Color& color, std::vector<viewer::Line>& lines);
/// Adds the lines that mark a broken or invisible object.
void add_markers(const SceneNode& node, std::vector<viewer::Line>& lines);

}  // namespace surefoot::editor
