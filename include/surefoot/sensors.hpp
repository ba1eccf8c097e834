#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "surefoot/allocator.hpp"
#include "surefoot/character.hpp"
#include "surefoot/math.hpp"
#include "surefoot/passes.hpp"
#include "surefoot/result.hpp"

// Triggers, pickups, hazards and goals, judged along the path that a body really took. Each tick:
//
//   sweep.start(sensors, memory, travel_of(settings, state, step(world, settings, state, input, dt, scratch)));
//   while (const auto event = sweep.next()) handle(*event);

namespace surefoot {

/// Sensors are numbered from 0, in the order in which they were added. One that takes the place of a removed sensor
/// gets a large number that none has had, so the id of a removed sensor names nothing ever after.
using SensorId = std::uint32_t;

/// More kinds may be added at the end.
enum class SensorRole : std::uint8_t {
  /// Reports `enter` and `exit`.
  trigger,
  /// Reports `pickup` once, and is then held.
  pickup,
  /// Reports `hit` for each entry, and `near_miss` for each close pass without one.
  hazard,
  /// Reports `goal` for each entry.
  goal,
};

struct Sensor {
  SensorRole role = SensorRole::trigger;
  SensorShape shape;
  Transform transform;
  /// For a hazard, the gap under which a pass is a near miss. A length from 0, which the transform does not scale.
  double near_miss = 0;
  /// The game's own number for the sensor.
  std::uint64_t user_data = 0;
  /// The layers that it is on.
  Layers layers = 1;
};

struct SensorHit : Hit {
  SensorId sensor = 0;
};

struct SensorsData;

/// The sensors of a level. Any number of threads may sweep them at once, while none changes them.
class Sensors {
 public:
  static constexpr std::size_t max_sensors = std::size_t{1} << 22;

  Sensors();
  Sensors(const Sensors& other);
  Sensors(Sensors&& other) noexcept;
  Sensors& operator=(const Sensors& other);
  Sensors& operator=(Sensors&& other) noexcept;
  ~Sensors();

  /// An error names the field, as in "span: must be from 0 to 360".
  Result<SensorId> add(const Sensor& sensor);
  /// Keeps a sensor off for a character until it holds all these pickups. A call that returns an error changes nothing.
  std::optional<Error> set_needs(SensorId id, std::span<const SensorId> pickups);
  /// A body that is inside a trigger reports `exit` in its next sweep, and what needed a pickup no longer does. Returns
  /// false for an unknown id.
  bool remove(SensorId id);
  /// Rebuilds the broad phase. That makes sweeps quicker after many sensors were added or put elsewhere. It changes no
  /// result.
  void optimize();

  // These do not allocate, so they may be called in every tick.

  /// Uses a number again, as an endless level does with what it has left behind. See `SensorMemory::forget`.
  std::optional<Error> replace(SensorId id, const Sensor& sensor);
  /// Puts a sensor somewhere else at once. Nothing between the two places is swept.
  std::optional<Error> set_transform(SensorId id, const Transform& transform);
  /// Starts a new tick, in which every sensor is still until it is given a movement. A character's sweeps meet each
  /// movement only once, so leaving this call out does it no harm.
  void next_tick();
  /// Moves a sensor during this tick. It may turn up to 100 times round.
  std::optional<Error> set_movement(SensorId id, const Movement& movement);
  /// The same, from where the sensor was when the tick began.
  std::optional<Error> move_to(SensorId id, const Transform& transform);

  /// Null for an unknown id. Its transform is where it ends the tick. The pointer lasts until the next `add`.
  [[nodiscard]] const Sensor* find(SensorId id) const;
  /// The sensors that there are now, and how many.
  [[nodiscard]] std::vector<SensorId> ids() const;
  [[nodiscard]] std::size_t size() const;

  // Queries meet the sensors on any of `layers` where they end this tick, whether they are on or held for a character
  // or not. They are as a world's, and never meet an arc, which is a rule for a body's position and has no surface.

  [[nodiscard]] std::optional<SensorHit> cast_ray(const Vec3& origin, const Vec3& displacement,
                                                  Layers layers = all_layers) const;
  /// Lists where the ray enters each sensor.
  [[nodiscard]] std::span<SensorHit> cast_ray_all(const Vec3& origin, const Vec3& displacement,
                                                  std::span<SensorHit> found, Layers layers = all_layers) const;
  /// Writes the ids in order, and returns how many sensors overlap. That may be more than `found` holds.
  std::size_t overlap(const Capsule& capsule, std::span<SensorId> found, Layers layers = all_layers) const;
  std::size_t overlap(const Sphere& sphere, std::span<SensorId> found, Layers layers = all_layers) const;
  std::size_t overlap(const Box& box, std::span<SensorId> found, Layers layers = all_layers) const;

  /// For the library's own use.
  [[nodiscard]] const SensorsData& data() const { return *data_; }

 private:
  std::unique_ptr<SensorsData> data_;
};

struct Travel;

/// All that one character knows of the sensors. Assign it to take or restore a snapshot: that copies two bits for each
/// sensor and 16 bytes for each that the body is at, and allocates nothing if both were made for the same sensors.
class SensorMemory {
 public:
  SensorMemory() = default;
  explicit SensorMemory(const Sensors& sensors);
  SensorMemory(const SensorMemory& other);
  SensorMemory(SensorMemory&& other) noexcept = default;
  SensorMemory& operator=(const SensorMemory& other);
  SensorMemory& operator=(SensorMemory&& other) noexcept;
  ~SensorMemory() = default;

  /// Makes room for sensors that were added since. Until then, or the next sweep, the setters ignore their ids.
  void fit(const Sensors& sensors);

  [[nodiscard]] bool is_inside(SensorId id) const;
  [[nodiscard]] bool holds(SensorId pickup) const;
  [[nodiscard]] bool is_on(SensorId id) const;

  /// Gives a pickup, or puts it back.
  void set_held(SensorId pickup, bool held);
  /// A trigger that goes off around the body reports `exit`, and any sensor that comes on around it is entered.
  void set_on(SensorId id, bool on);
  /// Makes one sensor as new: on, not held and not met. Call it between sweeps, for a sensor that was replaced.
  void forget(SensorId id);
  /// Call this after a teleport or a respawn, so that vanishing from beside a hazard earns no near miss. The next sweep
  /// reports the triggers that the body has left.
  void cancel_passes();

  /// For the library's own use, when a game's rule swaps the body between two sweeps. The sensors that it is inside,
  /// and the triggers that it has just left, go on testing the old body until both bodies are on the same side.
  void swap_body(const Travel& old_body);
  void note_exit_before_swap(SensorId trigger);

  friend bool operator==(const SensorMemory& a, const SensorMemory& b);

  /// Private state for a sensor that the body is at. Do not rely on their fields.
  struct Visit {
    enum class Phase : std::uint8_t { away, passing, inside, leaving };

    SensorId sensor = 0;
    Phase phase = Phase::away;
    bool tests_old_body = false;
    /// The least so far, while passing.
    double clearance = infinity;

    friend constexpr bool operator==(const Visit&, const Visit&) = default;
  };

 private:
  friend struct SensorSweepData;

  [[nodiscard]] std::uint32_t generation_at(std::uint32_t index) const;
  [[nodiscard]] bool get(SensorId id, std::uint64_t bit) const;
  void set(SensorId id, std::uint64_t bit, bool value);
  [[nodiscard]] Visit visit_to(SensorId id) const;
  void note(const Visit& visit);
  void drop_idle_visits();
  void log_change(SensorId id);
  void log_change_of_all();

  PlayedMovements played_;
  /// Two for each sensor: held, and off.
  HookedVector<std::uint64_t> bits_;
  /// The generation of the sensor that each pair of bits is about. It is empty until a sensor has been removed.
  HookedVector<std::uint16_t> generations_;
  /// In order of id, with room for every sensor. One that equals `Visit{id}` is idle, and only keeps a place.
  HookedVector<Visit> visits_;
  /// The body before the last swap.
  Capsule old_hit_shape_;
  std::optional<Box> old_hit_box_;
  /// A ring of the sensors that were last changed from outside, so that a sweep need not look at all of them again.
  std::array<SensorId, 16> changed_{};
  std::uint64_t change_count_ = 0;
};

/// Where a body went during one tick.
struct Travel {
  /// Measured from the body's position, in world axes. For a sphere, make both ends one. The radius must be above 0.
  Capsule hit_shape;
  /// The body waits where a leg ends until the next begins, and teleports if that one begins somewhere else.
  std::span<const Leg> legs;
  /// Where the body stood, if there are no legs.
  Vec3 position;
  /// Whether the tick ended in a respawn, which cancels the passes that are not settled.
  bool respawned = false;
  /// Takes the place of `hit_shape`, and is measured like it. Its sizes must be above 0. An arc still tests the
  /// position and the radius of `hit_shape`.
  std::optional<Box> hit_box;
  /// How far `hit_box` turns about the position during the tick, to end as it is given. Degrees along the axis, up to
  /// 100 times round.
  Vec3 hit_box_turn;
  /// Only the sensors on any of these are met. A trigger that the body is in, and that is on none of them, is left.
  Layers layers = all_layers;
};

/// The travel of the character's capsule or box in the step that gave `result` and left `state`.
[[nodiscard]] Travel travel_of(const CharacterSettings& settings, const CharacterState& state,
                               const StepResult& result);
/// The same for a hit shape, which is measured from the feet with +Y up and is turned to the body's up direction.
[[nodiscard]] Travel travel_of(const Capsule& hit_shape, const CharacterState& state, const StepResult& result);

/// More kinds may be added at the end.
enum class SensorEventType : std::uint8_t { enter, exit, pickup, hit, near_miss, goal };

/// The name that traces use, such as "near_miss".
[[nodiscard]] const char* name_of(SensorEventType type);

struct SensorEvent {
  SensorEventType type = SensorEventType::enter;
  SensorId sensor = 0;
  /// When it happened, as a share of the tick.
  double fraction = 0;
  /// For a near miss, the least gap of the pass. Otherwise 0.
  double clearance = 0;

  friend constexpr bool operator==(const SensorEvent&, const SensorEvent&) = default;
};

struct SensorSweepData;

/// Hands out the events of one travel, one at a time, so that the game can act on each before the next is judged. Keep
/// one for each thread. It allocates only when it meets more sensors than it was made for.
class SensorSweep {
 public:
  SensorSweep();
  explicit SensorSweep(const Sensors& sensors);
  SensorSweep(SensorSweep&& other) noexcept;
  SensorSweep& operator=(SensorSweep&& other) noexcept;
  ~SensorSweep();

  /// Begins a tick, and drops what was left of the last. The sensors and the legs must stay as they are, and the memory
  /// must last, until the last call of `next`. Returns false, and judges nothing, if a number is out of its range.
  bool start(const Sensors& sensors, SensorMemory& memory, const Travel& travel);

  /// The next event up to the fraction `until`, or nothing. Events at one instant come in the order of the path, and
  /// then of the ids. Only what has been handed out is in the memory, so the game may stop at any event. What it
  /// switches or gives between two calls takes effect from that instant.
  [[nodiscard]] std::optional<SensorEvent> next(double until = 1);

 private:
  std::unique_ptr<SensorSweepData> data_;
};

}  // namespace surefoot
