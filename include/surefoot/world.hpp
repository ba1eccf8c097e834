#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "surefoot/allocator.hpp"
#include "surefoot/math.hpp"
#include "surefoot/mesh.hpp"
#include "surefoot/result.hpp"
#include "surefoot/shapes.hpp"
#include "surefoot/terrain.hpp"

namespace surefoot {

/// Names an object of one world. Once the object is removed the id names nothing, even if its index is used again.
/// The default id names nothing.
struct ObjectId {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  explicit constexpr operator bool() const { return generation != 0; }
  friend constexpr bool operator==(const ObjectId&, const ObjectId&) = default;
};

/// One bit for each of 32 collision layers.
using Layers = std::uint32_t;
inline constexpr Layers all_layers = 0xffffffff;

/// More kinds may be added, so a visitor should have a default case.
using Shape = std::variant<Box, Sphere, Capsule, Mesh, Terrain>;

/// What a solid is like to stand on.
struct Surface {
  /// Multiplies how hard a body speeds up and brakes on it. From 0. Below 1, a body also slides down any slope whose
  /// tangent is more than this.
  double grip = 1;
  /// Multiplies the speed at which a body walks and runs on it, as mud does. From 0.
  double speed_scale = 1;
  /// Makes it a conveyor belt. In world axes. Only the part that lies along the ground counts.
  Vec3 velocity;
  /// A name for the game's own use, as for footsteps. It takes the place of a mesh's own materials.
  HookedString material;

  friend bool operator==(const Surface&, const Surface&) = default;
};

/// The first field that is out of its range, as in "grip: must be finite and not negative".
[[nodiscard]] std::optional<Error> validate(const Surface& surface);

/// A volume is a box that blocks nothing, and in which a character moves in another way. More kinds may be added.
enum class Volume : std::uint8_t { none, ladder, water };

struct ObjectOptions {
  /// The layers that the object is on.
  Layers layers = 1;
  /// Makes a closed mesh a shell that a body may be inside, whichever way its triangles are wound.
  bool hollow = false;
  /// The game's own number for the object.
  std::uint64_t user_data = 0;
  /// Characters pass through it from below and from the side, and stand on it from above. Queries meet it as usual.
  bool one_way = false;
  /// False makes a body with probes ignore a box wholly. It changes nothing else.
  bool probed = true;
  Surface surface;
};

struct Object {
  Shape shape;
  Transform transform;
  ObjectOptions options;
  /// `none` for a solid.
  Volume volume = Volume::none;
};

/// Borrows a function that takes an `ObjectId` and returns a bool, such as a named lambda.
class ObjectTest {
 public:
  ObjectTest() = default;
  template <class Function>
  requires std::is_invocable_r_v<bool, const Function&, ObjectId> && std::is_class_v<Function> ObjectTest(
      const Function& function)
      : function_(&function), call_([](const void* erased, ObjectId object) -> bool {
          return (*static_cast<const Function*>(erased))(object);
        }) {}
  /// A temporary would be gone before a character's next step.
  template <class Function>
  requires std::is_invocable_r_v<bool, const Function&, ObjectId> ObjectTest(const Function&& function)
  = delete;

  explicit operator bool() const { return call_ != nullptr; }
  /// With no function, every object passes.
  [[nodiscard]] bool passes(ObjectId object) const { return call_ == nullptr || call_(function_, object); }

 private:
  const void* function_ = nullptr;
  bool (*call_)(const void*, ObjectId) = nullptr;
};

/// Which objects a query or a character meets. The list and the function must last for as long as it is used.
struct Filter {
  /// An object is met if it is on any of these layers.
  Layers layers = all_layers;
  ObjectId ignore;
  /// More objects to ignore.
  std::span<const ObjectId> ignored;
  /// Is asked about the objects that are near and pass the other tests, in no set order and maybe several times. It
  /// must not change the world, or its answer during one call.
  ObjectTest accepts;

  /// Whether an object that is on these layers is met.
  [[nodiscard]] bool meets(ObjectId object, Layers its_layers) const {
    if ((its_layers & layers) == 0 || object == ignore) return false;
    for (const ObjectId other : ignored) {
      if (other == object) return false;
    }
    return accepts.passes(object);
  }
};

/// A piece of an object. `World::triangle` gives its corners. `triangle` is the index that `Mesh::triangle`,
/// `Terrain::triangle` or `box_triangle` takes, and is 0 for spheres and capsules.
struct Part {
  ObjectId object;
  std::uint32_t triangle = 0;

  friend constexpr bool operator==(const Part&, const Part&) = default;
};

struct WorldHit : Hit, Part {};
struct WorldSeparation : Separation, Part {};

/// Which of a world's movements a character has been stepped through, so that it plays none of them twice.
struct PlayedMovements {
  /// Identifies the world's tick. It is 0 if nothing moved in it.
  std::uint64_t tick = 0;
  /// How many movements had been given in that tick.
  std::uint64_t count = 0;

  /// It has no say in comparing states, since a tick that is played again after a rollback has another number.
  friend constexpr bool operator==(const PlayedMovements&, const PlayedMovements&) { return true; }
};

struct WorldData;
struct WorldStorage;

/// The solids that characters move among. Any number of threads may query it and step characters in it at once, while
/// none changes it. Queries do not allocate. Given a number that is not finite, or a negative size, they find
/// nothing.
class World {
 public:
  World();
  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World();

  /// Refuses numbers that are not finite, negative sizes, a scale of zero, and a sphere or capsule scaled unevenly.
  Result<ObjectId> add(const Shape& shape, const Transform& transform = {}, const ObjectOptions& options = {});
  /// Adds a ladder or water. It is moved and removed as a solid is, but no query meets it. A ladder rises along the
  /// box's Y axis, and is climbed by pushing towards its -Z side.
  Result<ObjectId> add_volume(Volume kind, const Box& box, const Transform& transform = {},
                              const ObjectOptions& options = {});
  /// Puts an object somewhere else at once. Returns an error, and changes nothing, for what `add` refuses or a stale
  /// id.
  std::optional<Error> set_transform(ObjectId id, const Transform& transform);
  /// Gives an object another shape at once, such as its terrain after a stroke. As with `set_transform`, the object is
  /// then still for this tick, and an error changes nothing.
  std::optional<Error> set_shape(ObjectId id, const Shape& shape);
  /// Starts a new tick, in which every object is still until it is given a movement. A character is carried and pushed
  /// by each movement only once, so leaving this call out does it no harm.
  void next_tick();
  /// Moves an object during this tick, so that it carries and pushes the characters that are stepped after. Queries
  /// see it where it ends. Errors are as for `set_transform`.
  std::optional<Error> set_movement(ObjectId id, const Movement& movement);
  /// The same, from where the object was when the tick began. For a character that has been stepped since then, it is
  /// from where that step met the object.
  std::optional<Error> move_to(ObjectId id, const Transform& transform);
  /// These return false, and change nothing, for a stale id or a surface that fails `validate`.
  bool set_options(ObjectId id, const ObjectOptions& options);
  bool remove(ObjectId id);
  /// Rebuilds the broad phase. That makes queries and steps quicker after many objects were added, as when a level has
  /// loaded. It changes no result.
  void optimize();

  /// Null for a stale id. The pointer lasts until the world is next changed.
  [[nodiscard]] const Object* find(ObjectId id) const;
  /// The solids, and how many there are.
  [[nodiscard]] std::vector<ObjectId> objects() const;
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::vector<ObjectId> volumes() const;
  /// The triangle that a hit, a contact or a ground names, in world space where its object ends this tick. Nothing for
  /// a sphere, a capsule, a stale id or an index that names no triangle. See `Mesh::triangle` for its cost.
  [[nodiscard]] std::optional<Triangle> triangle(const Part& part) const;
  /// The material of a hit, a contact or a ground: that of the object's surface, or else of the mesh's triangle, or
  /// else an empty one. It lasts until the world is next changed.
  [[nodiscard]] std::string_view material(const Part& part) const;

  /// The first surface between `origin` and `origin + displacement`. A ray that starts in a box, a sphere, a capsule
  /// or a `solid` mesh hits it at fraction 0.
  [[nodiscard]] std::optional<WorldHit> cast_ray(const Vec3& origin, const Vec3& displacement,
                                                 const Filter& filter = {}) const;

  /// A shape cast: the first surface that a moving shape meets, with its time of impact. One that starts in overlap
  /// hits at fraction 0.
  [[nodiscard]] std::optional<WorldHit> cast(const Capsule& capsule, const Vec3& displacement,
                                             const Filter& filter = {}) const;
  [[nodiscard]] std::optional<WorldHit> cast(const Sphere& sphere, const Vec3& displacement,
                                             const Filter& filter = {}) const;
  [[nodiscard]] std::optional<WorldHit> cast(const Box& box, const Vec3& displacement, const Filter& filter = {}) const;

  /// Writes the nearest hits along a ray to `found`, in order, and returns the part that it filled. If that is all of
  /// it, there may be more. A solid is hit where the ray enters it, and any other mesh at each triangle that it
  /// crosses.
  [[nodiscard]] std::span<WorldHit> cast_ray_all(const Vec3& origin, const Vec3& displacement,
                                                 std::span<WorldHit> found, const Filter& filter = {}) const;
  /// The same for a shape cast, with the first hit on each object.
  [[nodiscard]] std::span<WorldHit> cast_all(const Capsule& capsule, const Vec3& displacement,
                                             std::span<WorldHit> found, const Filter& filter = {}) const;
  [[nodiscard]] std::span<WorldHit> cast_all(const Sphere& sphere, const Vec3& displacement, std::span<WorldHit> found,
                                             const Filter& filter = {}) const;
  [[nodiscard]] std::span<WorldHit> cast_all(const Box& box, const Vec3& displacement, std::span<WorldHit> found,
                                             const Filter& filter = {}) const;

  /// Writes the deepest overlap with each object to `found`, and returns how many objects overlap. That may be more
  /// than `found` holds. A shape that is wholly inside a closed mesh overlaps it, unless that is hollow.
  std::size_t overlap(const Capsule& capsule, std::span<WorldSeparation> found, const Filter& filter = {}) const;
  std::size_t overlap(const Sphere& sphere, std::span<WorldSeparation> found, const Filter& filter = {}) const;
  std::size_t overlap(const Box& box, std::span<WorldSeparation> found, const Filter& filter = {}) const;

  /// The nearest point of any surface within `max_distance`. The distance is negative in a box, a sphere, a capsule
  /// or a `solid` mesh.
  [[nodiscard]] std::optional<WorldSeparation> closest_point(const Vec3& point, double max_distance = infinity,
                                                             const Filter& filter = {}) const;

  /// An object that the point is inside, if any: a box, a sphere, a capsule or a closed mesh that is not hollow.
  [[nodiscard]] ObjectId object_at(const Vec3& point, const Filter& filter = {}) const;

  /// For the library's own use.
  [[nodiscard]] const WorldData& data() const;
  [[nodiscard]] WorldStorage& storage();

 private:
  struct Contents;

  std::unique_ptr<Contents> contents_;
};

}  // namespace surefoot
