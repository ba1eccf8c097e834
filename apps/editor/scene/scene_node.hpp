#pragma once

#include <memory>
#include <string>
#include <vector>

#include "editor/scene/terrain_replay.hpp"
#include "editor/scene/terrain_tiles.hpp"
#include "viewer/scene/renderable.hpp"

namespace surefoot::editor {

/// What the scene has made of one object.
struct SceneNode {
  /// A thing is lifted when it changes, and put down after the gesture. In between it is drawn by itself, and neither
  /// bears nor buries scatter, so that a drag costs little.
  bool is_static = false;
  /// Whether its costume was made for another pose or another body. It is worn meanwhile, stretched to fit.
  bool is_renderable_stale = false;
  /// Whether the game would not show it.
  bool is_invisible = false;
  /// Whether what is drawn may be somewhere else than what is hit.
  bool has_separate_look = false;
  std::uint64_t uid = 0;
  std::size_t index = 0;

  Transform pose;
  /// What it is hit by: its solids, a sensor's shape, or the box that marks a broken object.
  std::vector<Shape> shapes;
  /// One for each shape, if it is a solid that could be made.
  std::vector<ObjectId> solids;
  std::unique_ptr<TerrainReplay> replay;
  /// Why it could not be made, if it is broken.
  std::string load_error;

  viewer::Renderable renderable;
  Vec3 renderable_scale{1, 1, 1};
  std::unique_ptr<TerrainTiles> tiles;
  /// In its own space.
  Bounds hit_box;
  Bounds drawn_box;

  /// Without a terrain's heights and strokes.
  LevelObject object;
};

[[nodiscard]] LevelObject without_terrain_data(const LevelObject& object);

/// Gives the thing its costume, and the tiles that go with it.
void build_renderable(SceneNode& node, const World& world, viewer::MeshCache& mesh_cache);
/// Brings the boxes up to date with the shapes and the costume.
void update_local_bounds(SceneNode& node);

[[nodiscard]] std::size_t triangles_in(const viewer::MeshList& meshes);
/// Of the costume's meshes.
[[nodiscard]] viewer::Placement placement_of(const SceneNode& node);
/// In world space.
[[nodiscard]] Bounds world_bounds(const SceneNode& node);
/// Holds what is hit and what is drawn, in its own space.
[[nodiscard]] Bounds local_bounds(const SceneNode& node);

void add_box_outline(const Bounds& box, const Transform& pose, const viewer::Color& color,
                     std::vector<viewer::Line>& lines);
void add_outline(const SceneNode& node, const viewer::Color& color, std::vector<viewer::Line>& lines);
/// The lines that tell a broken or unseen thing from the others.
void add_markers(const SceneNode& node, std::vector<viewer::Line>& lines);

}  // namespace surefoot::editor
