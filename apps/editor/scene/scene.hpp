#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/document.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::editor {

struct PickHit {
  Item item;
  Vec3 point;
  /// Of length 1, towards the ray.
  Vec3 normal;
  double distance = 0;
};

/// All that is on the inner side of each of some planes, as under a box on the screen.
struct SelectionVolume {
  struct Plane {
    Vec3 point;
    Vec3 inward;
  };
  std::vector<Plane> planes;
};

/// A document's level at tick 0, as the game would collide with it and draw it. Only what an edit changes is made anew.
/// An object whose file cannot be read is shown and picked as a small marked box, and is no solid.
class EditorScene {
 public:
  EditorScene();
  EditorScene(EditorScene&& other) noexcept;
  EditorScene& operator=(EditorScene&& other) noexcept;
  ~EditorScene();

  /// Catches up with the document, which must be the same one every time. It is nearly free if nothing has changed.
  void sync(const EditorDocument& document);
  /// Has the next `sync` read a model again.
  void reload_file(const std::filesystem::path& file);
  /// How often that has been called.
  [[nodiscard]] std::uint64_t reload_count() const;

  /// The solids. An object's `user_data` is the `uid` of its stamps.
  [[nodiscard]] const World& world() const;
  /// Null unless the object is a terrain that could be made.
  [[nodiscard]] const Terrain* terrain_of(std::size_t object) const;
  /// Holds all the objects and the player.
  [[nodiscard]] Bounds bounds() const;
  /// Of what is drawn and what is hit, in world space. Empty for an item that has no place.
  [[nodiscard]] Bounds bounds_of(const Item& item) const;
  /// Where the player's feet start, whether or not the level says.
  [[nodiscard]] Vec3 spawn() const;
  [[nodiscard]] double spawn_facing() const;

  /// The first object or the player along a ray whose direction is of length 1. Sensors and unseen objects count, but
  /// not one that the ray starts in. A small thing within a region that is seen through comes before the region.
  [[nodiscard]] std::optional<PickHit> pick(const Vec3& origin, const Vec3& direction) const;
  /// The first solid along a ray, among the objects that `filter` is true for, if it is given.
  [[nodiscard]] std::optional<PickHit> pick_solid(const Vec3& origin, const Vec3& direction,
                                                  const std::function<bool(std::size_t object)>& filter = {}) const;
  /// The objects, and the player, that lie wholly in the region.
  [[nodiscard]] std::vector<Item> items_in(const SelectionVolume& region) const;

  /// Sets the atmosphere and adds the level, with the player's figure and with what the game does not show.
  /// Call it once a frame, with the picture's view and focus set. The first picture is complete. After that a large
  /// change is drawn over several frames, from the brush or the focus outward, though it collides at once.
  void show(viewer::RenderScene& render_scene) const;
  /// Whether the next picture would be the same if there were no hurry.
  [[nodiscard]] bool is_up_to_date() const;
  /// Catches up with all drawing, however long that takes, apart from what waits for the end of a gesture.
  void finish_rebuild();
  /// Adds the outlines of what objects near `render_scene.focus` are hit by, beside those of what is drawn for them.
  void show_hit_shapes(viewer::RenderScene& render_scene) const;
  void show_outline(const Item& item, const viewer::Color& color, viewer::RenderScene& render_scene) const;

  struct Issue {
    Item item;
    std::string message;
  };
  /// What could not be made or shown, such as a model that is broken.
  [[nodiscard]] const std::vector<Issue>& issues() const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace surefoot::editor
