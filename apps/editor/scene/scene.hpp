#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/document.hpp"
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
  EditorScene();
  ~EditorScene();

  /// Updates the scene from the document, which must always be the same one. It is nearly free if nothing has changed.
  void sync(const EditorDocument& document);
  /// Makes the next `sync` load the file again.
  void reload_file(const std::filesystem::path& file);
  /// How often `reload_file` has been called.
  [[nodiscard]] std::uint64_t reload_count() const;

  /// The solids. Each object's `user_data` is its `Revisions::uid`.
  [[nodiscard]] const World& world() const;
  /// Null unless the object is a terrain that was built without error.
  [[nodiscard]] const Terrain* terrain_of(std::size_t object) const;
  /// The AABB of all objects and the player.
  [[nodiscard]] Bounds bounds() const;
  /// The world AABB of an item's render and collision shapes. Empty for an item without a position.
  [[nodiscard]] Bounds bounds_of(const Item& item) const;
  /// Where the player's feet start, even if the level does not say.
  [[nodiscard]] Vec3 spawn() const;
  [[nodiscard]] double spawn_facing() const;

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
  void show(viewer::RenderScene& render_scene) const;
  /// Whether all render data has been rebuilt.
  [[nodiscard]] bool is_up_to_date() const;
  /// Rebuilds all render data with no budget, except what waits for the end of a transaction.
  void finish_rebuild();
  /// Adds the outlines of the collision and render shapes near `render_scene.focus`.
  void show_hit_shapes(viewer::RenderScene& render_scene) const;
  void show_outline(const Item& item, const viewer::Color& color, viewer::RenderScene& render_scene) const;

  struct Issue {
    Item item;
    std::string message;
  };
  /// What could not be built or drawn, such as a broken model.
  [[nodiscard]] const std::vector<Issue>& issues() const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace surefoot::editor
