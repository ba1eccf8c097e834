#pragma once

#include <optional>

#include "character/common/step_output.hpp"
#include "collision/gather.hpp"
#include "surefoot/allocator.hpp"

// The data of controller/platform_pass.hpp. Vectors are in the body's frame unless they say otherwise.

namespace surefoot {

/// Visits the moving solids whose swept bounds reach a region in world space. The broad phase holds fat AABBs, which
/// depend on the world's history, so testing only those would let a replay differ.
template <class Visit>
void for_each_moving_solid_near(const WorldData& world, const Filter& filter, const QueryRegion& region,
                                const Visit& visit) {
  if (world.moved.empty()) return;
  for_each_collider_near(world, filter, region, [&](const Collider& solid) {
    if (!world.is_moving(solid)) return;
    const RigidMotion& motion = world.motions[solid.id.index];
    if (length_squared(gaps_between(motion.swept, region.core)) <= square(region.reach)) visit(solid, motion);
  });
}

/// What the platform pass changes.
struct PlatformResult {
  /// How far an airborne body goes in a tick with the velocity that it inherited from its last ground. Walls reduce it.
  Vec3 drift;
  /// The last walkable surface that pushed the body: its normal, and how far it moves along that in a tick.
  std::optional<Vec3> lift_normal;
  double lift = 0;
  /// The last solid that pushed the body.
  ObjectId pusher;
  /// Whether the body is crushed now, and whether it was at the start of the tick or at any time since.
  bool crushed = false;
  bool was_crushed = false;
  /// False if the step's budget ran out first.
  bool finished = true;
};

struct PlatformMotion : PlatformResult {
  /// The motion of the ground that the body began the tick on. Null if that is static, or if there is none.
  const RigidMotion* carrier = nullptr;
  bool up_is_turning = false;
  /// A mesh that the body is known to be outside, which spares it the costly containment test.
  ObjectId outside_of;
  /// Where the pass ended, if it proved that the body overlaps nothing there.
  std::optional<Vec3> clear_at;
};

/// A part of the tick, in fractions of it. `duration` is `end - begin` without the rounding.
struct Substep {
  double begin = 0;
  double end = 0;
  double duration = 0;
};

/// Lets a crowd fix a member's platform motion before it tries the member's own moves. One step saves its platform pass
/// here, and later steps from the same state replay it.
struct PlatformRecord {
  /// Added to the platform motion to keep the body clear of other members. In world axes.
  Vec3 nudge;
  /// A pinned body goes only with its ground. A solid that would push it crushes it.
  bool is_pinned = false;

  bool is_replayed = false;
  /// Nothing if the step had no platform pass.
  std::optional<PlatformResult> result;
  StepLists saved;

  /// The last step's own move, in world space. It starts where the platform pass ended, and spans the whole tick.
  HookedVector<Leg> own_legs;

  /// Whether this is the step that saves the pass. The body then makes no move of its own.
  [[nodiscard]] static bool is_saving(const PlatformRecord* record) {
    return record != nullptr && !record->is_replayed;
  }
  /// Whether the step needs a platform pass even if no solid moves near the body.
  [[nodiscard]] bool moves_body() const { return is_replayed ? result.has_value() : nudge != Vec3{}; }
};

}  // namespace surefoot
