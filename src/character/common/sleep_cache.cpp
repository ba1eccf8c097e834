#include "character/common/sleep_cache.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <optional>

#include "collision/gather.hpp"

namespace surefoot {
namespace {

using Word = std::uint64_t;

void put(Word*& to, double number) { *to++ = std::bit_cast<Word>(number); }
void put(Word*& to, std::uint32_t number) { *to++ = number; }
void put(Word*& to, int number) { *to++ = static_cast<Word>(number); }
void put(Word*& to, const ObjectId& id) { *to++ = Word{id.index} << 32 | id.generation; }

void put(Word*& to, const std::optional<double>& number) { put(to, number.value_or(-1)); }

void put(Word*& to, const Vec3& vector) {
  put(to, vector.x);
  put(to, vector.y);
  put(to, vector.z);
}

template <class... Flags>
std::uint32_t packed(Flags... flags) {
  std::uint32_t bits = 0;
  ((bits = 2 * bits + (flags ? 1 : 0)), ...);
  return bits;
}

/// How many solids are in a region, or nothing if one of them moves or has changed since `revision`.
std::optional<std::size_t> count_unchanged(const WorldData& world, const Filter& filter, const QueryRegion& region,
                                           std::uint64_t revision) {
  std::size_t count = 0;
  bool is_unchanged = true;
  for_each_collider_near(world, filter, region, [&](const Collider& collider) {
    is_unchanged = is_unchanged && collider.movement == 0 && world.revisions[collider.id.index] <= revision;
    ++count;
  });
  return is_unchanged ? std::optional(count) : std::nullopt;
}

}  // namespace

// The structured bindings stop compiling when a field is added, so none can be forgotten. Those that are not in the key
// are ruled out by `can_sleep`, or are only for the modes, which run before a tick may be skipped.
StepKey step_key(const WorldData& world, const CharacterSettings& settings, const CharacterState& state,
                 const Input& input, double dt) {
  const auto& [position, velocity, up, forward, spawn, spawn_forward, height, grounded, stuck, crushed, ground,
               ground_velocity, wall, pushed_by, step_rise, stepped, timed_move, kill_axis, memory] = state;
  const auto& [step_base, slide_normal, wall_normal, wall_distance, followed_normal, last_up, last_velocity, momentum,
               braking_time_left, excess_speed, jump_speed, coyote_left, jump_buffer_left, take_off_speed, pending_jump,
               withheld_rise, anchor, release_time_left, mode, just_placed, perched, jump_held, played, held_buttons,
               mode_layout, mode_states] = memory;
  const auto& [wish, jump, crouch, walk, facing, sprint, dash, buttons, aim] = input;
  static_assert(sizeof(Ground) == sizeof(Contact) + sizeof(Vec3) - sizeof(double));

  StepKey bits;
  Word* to = bits.data();
  const auto put_all = [&to](const auto&... values) { (put(to, values), ...); };
  for_each_setting([&]<class Row>(Row) {
    if constexpr (Row::is_in_body) put(to, Row::value_in(settings));
  });
  put_all(settings.filter.layers, settings.filter.ignore);
  put_all(position, velocity, up, forward, spawn, spawn_forward, height, ground.object, ground.triangle, ground.point,
          ground.normal, ground.surface_normal, ground.foot_drop, wall.object, wall.triangle, wall.point, wall.normal);
  put_all(step_base, slide_normal, wall_normal, wall_distance, ground_velocity, followed_normal, last_up, last_velocity,
          momentum, braking_time_left, excess_speed, jump_speed, coyote_left, jump_buffer_left, take_off_speed);
  put_all(kill_axis, wish, facing.value_or(0), dt,
          packed(settings.has_box_body(), grounded, stuck, crushed, just_placed, perched, jump_held, jump, crouch, walk,
                 facing.has_value(), world.moved.empty()));
  assert(to == bits.data() + bits.size());
  return bits;
}

StepKey depenetration_key(const CharacterSettings& settings, const CharacterState& state, double height) {
  // The first word is left at 0, where a step has a height that is above 0.
  StepKey bits{};
  Word* to = bits.data() + 1;
  const auto put_all = [&to](const auto&... values) { (put(to, values), ...); };
  put_all(settings.radius, settings.crouch_height, settings.max_slope, settings.filter.layers, settings.filter.ignore,
          state.position, state.up, height, state.ground.object, packed(state.crushed));
  if (settings.has_box_body()) {
    const BoxSettings box = settings.box_extents();
    put_all(box.half_width, box.front, box.back, state.forward, box.heading.value_or(infinity),
            packed(settings.probes));
  }
  return bits;
}

QueryRegion depenetration_region(const CharacterSettings& settings, const CharacterState& state, double height) {
  // The search goes as far as the height plus a radius. The body reaches one radius further, and another is a margin.
  return {spanning(state.position, state.position + state.up * height), height + 3 * settings.outer_radius()};
}

const Contact* SleepCache::find(const WorldData& world, const Filter& filter, const CharacterState& state,
                                const StepKey& bits) {
  SleepingStep* tick = ticks_.find(state);
  if (tick == nullptr || tick->serial != world.serial.number() || tick->bits != bits) return nullptr;
  // Solids that have not changed were there before, so as many of them are the same ones.
  if (tick->revision != world.revision && count_unchanged(world, filter, tick->seen, tick->revision) != tick->solids) {
    return nullptr;
  }
  tick->revision = world.revision;
  return &tick->contact;
}

void SleepCache::keep(const WorldData& world, const Filter& filter, const CharacterState& state, const StepKey& bits,
                      const QueryRegion& seen, const Contact& contact) {
  const std::optional<std::size_t> solids = count_unchanged(world, filter, seen, world.revision);
  if (solids) ticks_.at(state) = {world.serial.number(), world.revision, bits, contact, seen, *solids};
}

}  // namespace surefoot
