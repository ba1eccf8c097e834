#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/document.hpp"
#include "editor/scene/player_start.hpp"
#include "editor/scene/scene_nodes.hpp"
#include "editor/scene/visibility.hpp"
#include "viewer/scene/hit_shapes.hpp"
#include "viewer/scene/render_scene.hpp"

// The editor's view of a level: what is drawn, what collides, and what a click picks.

namespace surefoot::editor {

struct PickHit {
  Item item;
  Vec3 point;
  /// Has length 1, and faces the ray.
  Vec3 normal;
  double distance = 0;
};

/// A convex volume bounded by planes, such as the frustum of a box selection.
struct SelectionVolume {
  struct Plane {
    Vec3 point;
    Vec3 inward;
  };
  std::vector<Plane> planes;
};

/// The collision world and render data of a document's level at tick 0, updated incrementally after each edit. An
/// object whose file cannot be loaded is drawn and picked as a small marked box, and does not collide.
class EditorScene {
 public:
  /// Updates the scene from the document, which must always be the same one. It is nearly free if nothing has changed.
  void sync(const EditorDocument& document);
  /// Makes the next `sync` load the file again.
  void reload_file(const std::filesystem::path& file);
  /// How often `reload_file` has been called.
  [[nodiscard]] std::uint64_t reload_count() const { return reload_count_; }

  /// Hidden objects are neither drawn nor picked, but stay in `world`.
  [[nodiscard]] Visibility& visibility() { return visibility_; }
  [[nodiscard]] const Visibility& visibility() const { return visibility_; }

  /// The solids and volumes. Each solid's `user_data` is its `Revisions::uid`.
  [[nodiscard]] const World& world() const { return nodes_.world(); }
  [[nodiscard]] const SceneNodes& nodes() const { return nodes_; }
  /// Null unless the object is a terrain that was built without error.
  [[nodiscard]] const Terrain* terrain_of(std::size_t object) const;
  /// The AABB of all objects and the player.
  [[nodiscard]] Bounds bounds() const;
  /// The world AABB of an item's render and collision shapes. Empty for an item without a position.
  [[nodiscard]] Bounds bounds_of(const Item& item) const;
  /// Where the player's feet start, even if the level does not say.
  [[nodiscard]] Vec3 spawn() const { return placed_start().feet(); }
  [[nodiscard]] double spawn_facing() const { return placed_start().facing(); }

  /// The first object or the player along a ray, whose direction has length 1. Sensors and invisible objects count, but
  /// not one that the ray starts in. A small object inside a translucent volume wins over the volume.
  [[nodiscard]] std::optional<PickHit> pick(const Vec3& origin, const Vec3& direction) const;
  /// The first solid along a ray, among the objects that `filter` accepts.
  [[nodiscard]] std::optional<PickHit> pick_solid(const Vec3& origin, const Vec3& direction,
                                                  const std::function<bool(std::size_t object)>& filter = {}) const;
  /// The objects, and the player, that lie wholly inside the volume.
  [[nodiscard]] std::vector<Item> items_in(const SelectionVolume& volume) const;

  /// Adds the level, its atmosphere, the player and what the game hides. Call it once a frame, with the view and focus
  /// set. The first frame is complete. After that a large change is redrawn over several frames, outward from the brush
  /// or the focus, though collision is always up to date.
  void show(viewer::RenderScene& render_scene);
  /// Whether all render data has been rebuilt.
  [[nodiscard]] bool is_up_to_date() const { return is_up_to_date_; }
  /// Rebuilds all render data with no budget, except what waits for the end of a transaction.
  void finish_rebuild() { rebuild(infinity, {}); }
  /// Adds the outlines of the collision and render shapes near `focus`.
  void show_hit_shapes(const Vec3& focus, std::vector<viewer::Line>& lines);
  void show_outline(const Item& item, const viewer::Color& color, viewer::RenderScene& render_scene) const;

  struct Issue {
    Item item;
    std::string message;
  };
  /// What could not be built or drawn, such as a broken model.
  [[nodiscard]] const std::vector<Issue>& issues() const;

 private:
  /// The player, after any search for a spawn point that is due.
  PlayerStart& placed_start() const;
  [[nodiscard]] const SceneNode* node_of(const Item& item) const;
  /// The sphere that marks a waypoint or an intent.
  [[nodiscard]] std::optional<Sphere> marker_sphere_of(const Item& item) const;
  [[nodiscard]] bool is_shown(const SceneNode& node) const { return !visibility_.hidden().contains(node.uid); }
  void rebuild(double budget, const Vec3& focus);

  SceneNodes nodes_;
  Visibility visibility_;
  viewer::Atmosphere atmosphere_;
  std::vector<LevelIntent> intents_;
  std::filesystem::path folder_;
  std::uint64_t revision_ = 0;
  bool is_in_transaction_ = false;
  std::vector<std::filesystem::path> changed_files_;
  std::uint64_t reload_count_ = 0;
  bool has_been_shown_ = false;
  bool is_up_to_date_ = true;
  // Computed on demand.
  mutable PlayerStart player_start_;
  mutable std::optional<std::vector<Issue>> issues_;
  mutable std::optional<Bounds> bounds_;
};

}  // namespace surefoot::editor
