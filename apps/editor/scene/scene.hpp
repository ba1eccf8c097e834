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

struct Pick {
  Item item;
  Vec3 point;
  /// Of length 1, towards the ray.
  Vec3 normal;
  double distance = 0;
};

/// All that is on the inner side of each of some planes, as under a box on the screen.
struct Region {
  struct Plane {
    Vec3 point;
    Vec3 inward;
  };
  std::vector<Plane> planes;
};

/// A document's level at tick 0, as the game would collide with it and draw it. Only what an edit changes is made anew.
/// An object whose file cannot be read is shown and picked as a small marked box, and is no solid.
class Scene {
 public:
  Scene();
  Scene(Scene&& other) noexcept;
  Scene& operator=(Scene&& other) noexcept;
  ~Scene();

  /// Catches up with the document, which must be the same one every time. It is nearly free if nothing has changed.
  void follow(const Document& document);
  /// Has the next `follow` read a model again.
  void forget_file(const std::filesystem::path& file);
  /// How often that has been called.
  [[nodiscard]] std::uint64_t files_forgotten() const;

  /// The solids. An object's `user_data` is the `identity` of its stamps.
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
  [[nodiscard]] std::optional<Pick> pick(const Vec3& origin, const Vec3& direction) const;
  /// The first solid along a ray, among the objects that `counts` is true for, if it is given.
  [[nodiscard]] std::optional<Pick> pick_solid(const Vec3& origin, const Vec3& direction,
                                               const std::function<bool(std::size_t object)>& counts = {}) const;
  /// The objects, and the player, that lie wholly in the region.
  [[nodiscard]] std::vector<Item> items_in(const Region& region) const;

  /// Sets the atmosphere and adds the level, with the player's figure and with what the game does not show.
  /// Call it once a frame, with the picture's view and focus set. The first picture is complete. After that a large
  /// change is drawn over several frames, from the brush or the focus outward, though it collides at once.
  void show(viewer::RenderScene& picture) const;
  /// Whether the next picture would be the same if there were no hurry.
  [[nodiscard]] bool is_settled() const;
  /// Catches up with all drawing, however long that takes, apart from what waits for the end of a gesture.
  void settle();
  /// Adds the outlines of what objects near `picture.focus` are hit by, beside those of what is drawn for them.
  void show_hit_shapes(viewer::RenderScene& picture) const;
  void show_outline(const Item& item, const viewer::Color& color, viewer::RenderScene& picture) const;

  struct ValidationError {
    Item item;
    std::string message;
  };
  /// What could not be made or shown, such as a model that is broken.
  [[nodiscard]] const std::vector<ValidationError>& faults() const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace surefoot::editor
