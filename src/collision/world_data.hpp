#pragma once

#include <cstdint>
#include <optional>

#include "collision/bvh/broad_phase.hpp"
#include "collision/collider.hpp"
#include "collision/facets.hpp"
#include "collision/rigid_motion.hpp"
#include "collision/tick_log.hpp"
#include "surefoot/allocator.hpp"
#include "surefoot/world.hpp"

namespace surefoot {

/// All that a world owns. Only the world's own functions use it directly.
struct WorldStorage {
  /// Each list is indexed by `ObjectId::index`. A free slot keeps its collider's id, which gives the next generation.
  HookedVector<Collider> colliders;
  HookedVector<std::optional<Object>> objects;
  HookedVector<std::uint32_t> free_indices;
  /// For the colliders that have a movement. The first is for a character's first step in the tick, and the second for
  /// a later one: it starts where the last step met the object. They differ only for an object that was moved both
  /// before and after a step. The broad phase holds the AABB that either sweeps.
  HookedVector<RigidMotion> motions;
  HookedVector<RigidMotion> motions_since_step;
  /// For a crowd member's capsule, the member's velocity over its ground, so that others can follow it. The capsule
  /// itself stands still during a tick. For all other objects it is zero.
  HookedVector<Vec3> own_velocities;
  /// The indices of those that have been given a movement in this tick, and for each index whether it is among them.
  HookedVector<std::uint32_t> moved;
  HookedVector<bool> is_in_moved;
  /// For `TickLog::has_missed_tick`, by index.
  HookedVector<std::uint8_t> corrections;
  TickLog tick_log;
  BroadPhase broad_phase;
  /// Volumes have a BVH of their own, so that queries never see them.
  BroadPhase volume_tree;
  std::size_t volume_count = 0;
  /// Whether any object has ever had a surface that changes how a body moves. If not, steps look none up.
  bool has_surfaces = false;
  /// These tell a cache what has changed since an earlier step, and affect no result. `revision` counts changes, and
  /// `revisions` holds its value at each collider's last change.
  WorldSerial serial;
  std::uint64_t revision = 0;
  HookedVector<std::uint64_t> revisions;

  [[nodiscard]] BroadPhase& tree_of(std::uint32_t index) {
    return objects[index]->volume == Volume::none ? broad_phase : volume_tree;
  }
  void note_change(std::uint32_t index) { revisions[index] = ++revision; }
};

/// A read-only view of a world, for queries and steps. It treats objects whose movements are numbered up to
/// `last_played` as not moving.
struct WorldData {
  explicit WorldData(const WorldStorage& storage, std::uint64_t last = 0)
      : colliders(storage.colliders),
        objects(storage.objects),
        motions(last == 0 ? storage.motions : storage.motions_since_step),
        own_velocities(storage.own_velocities),
        moved(storage.moved),
        tick_log(storage.tick_log),
        broad_phase(storage.broad_phase),
        serial(storage.serial),
        revision(storage.revision),
        revisions(storage.revisions),
        last_played(last),
        storage_(storage) {}

  /// The view of a character, in which the movements that it has played are over.
  [[nodiscard]] WorldData after(const PlayedMovements& played) const {
    return WorldData(storage_, tick_log.last_played(played));
  }

  [[nodiscard]] bool holds(ObjectId id) const {
    return id.index < objects.size() && objects[id.index] && colliders[id.index].id == id;
  }

  [[nodiscard]] bool is_moving(const Collider& collider) const { return collider.movement > last_played; }

  /// Null for an object that is still or gone.
  [[nodiscard]] const RigidMotion* motion_of(ObjectId id) const {
    return !moved.empty() && holds(id) && is_moving(colliders[id.index]) ? &motions[id.index] : nullptr;
  }

  [[nodiscard]] bool has_volumes() const { return storage_.volume_count > 0; }
  [[nodiscard]] const BroadPhase& volume_tree() const { return storage_.volume_tree; }

  [[nodiscard]] bool has_surfaces() const { return storage_.has_surfaces; }
  /// Null for an object that is gone, and in a world where no surface changes how a body moves.
  [[nodiscard]] const Surface* surface_of(ObjectId id) const {
    return has_surfaces() && holds(id) ? &objects[id.index]->options.surface : nullptr;
  }

  [[nodiscard]] Part part_of(FacetId id) const { return {colliders[object_of(id)].id, triangle_of(id)}; }

  const HookedVector<Collider>& colliders;
  const HookedVector<std::optional<Object>>& objects;
  const HookedVector<RigidMotion>& motions;
  const HookedVector<Vec3>& own_velocities;
  const HookedVector<std::uint32_t>& moved;
  const TickLog& tick_log;
  const BroadPhase& broad_phase;
  const WorldSerial& serial;
  const std::uint64_t& revision;
  const HookedVector<std::uint64_t>& revisions;
  const std::uint64_t last_played;

 private:
  const WorldStorage& storage_;
};

/// Lasts for one step of one character. Its view leaves out the movements that the character has played, and when it
/// ends the character has played them all.
class StepScope {
 public:
  StepScope(const World& world, PlayedMovements& played) : view(world.data().after(played)), played_(played) {
    view.tick_log.note_step(played);
  }
  StepScope(const StepScope&) = delete;
  StepScope& operator=(const StepScope&) = delete;
  ~StepScope() { played_ = view.tick_log.now(); }

  const WorldData view;

 private:
  PlayedMovements& played_;
};

struct World::Contents : HookedObject {
  WorldStorage storage;
  WorldData view{storage};
};

}  // namespace surefoot
