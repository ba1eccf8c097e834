#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "filters.hpp"
#include "handles.hpp"
#include "surefoot.h"
#include "surefoot/camera.hpp"
#include "surefoot/character.hpp"
#include "surefoot/game.hpp"
#include "surefoot/model.hpp"
#include "surefoot/modes.hpp"
#include "surefoot/sensors.hpp"
#include "surefoot/world.hpp"

// The objects behind the handles that more than one source file uses.

namespace surefoot::c_api {

template <>
struct ObjectFor<surefoot_files> : HandleObject {
  static constexpr char type_name[] = "files";
  explicit ObjectFor(FileSourcePtr made) : source(std::move(made)) {}

  FileSourcePtr source;
};

template <>
struct ObjectFor<surefoot_mesh> : HandleObject {
  static constexpr char type_name[] = "mesh";
  explicit ObjectFor(Mesh made) : mesh(std::move(made)) {}
  ObjectFor(Mesh made, const Model& model) : mesh(std::move(made)), triggers(model.triggers) {}

  [[nodiscard]] const ModelTrigger& trigger_at(uint32_t index) const {
    if (index >= triggers.size()) fail(SUREFOOT_ERROR_STALE, "index", "names no trigger of the model");
    return triggers[index];
  }

  Mesh mesh;
  std::vector<ModelTrigger> triggers;
};

template <>
struct ObjectFor<surefoot_terrain> : HandleObject {
  static constexpr char type_name[] = "terrain";
  explicit ObjectFor(Terrain made) : terrain(std::move(made)) {}

  Terrain terrain;
};

template <>
struct ObjectFor<surefoot_world> : HandleObject {
  static constexpr char type_name[] = "world";
  // A world's move constructor allocates and cannot throw, so it would end the program if memory ran out.
  ObjectFor() : own(std::in_place), view(*own) {}
  explicit ObjectFor(const World& original) : own(original), view(*own) {}
  explicit ObjectFor(LevelWorld&& built) : ObjectFor() { *own = std::move(built.world); }
  explicit ObjectFor(const Game& game) : view(game.world()) {}

  std::optional<World> own;
  const World& view;
};

template <>
struct ObjectFor<surefoot_character> : HandleObject {
  static constexpr char type_name[] = "character";
  ObjectFor(const CharacterSettings& its_settings, const CharacterState& start)
      : settings(its_settings), state(start) {}

  /// Stores all but the events, whose type differs between a step and a game's tick.
  template <class Result>
  void store_result(const Result& result) {
    cut_short = result.status == StepStatus::cut_short;
    contacts.assign(result.contacts.begin(), result.contacts.end());
    legs.assign(result.legs.begin(), result.legs.end());
    events.clear();
    event_speeds.clear();
    notes.clear();
    turn = facing_turn = 0;
    crouched_height.reset();
  }

  /// Also clears the last tick's result.
  void teleport(const CharacterState& other) {
    state = other;
    store_result(StepResult{});
  }

  void add_event(const surefoot_event& event, double speed) {
    events.push_back(event);
    event_speeds.push_back(speed);
  }

  /// `now` is `state`, or the same body partway through a tick.
  [[nodiscard]] surefoot_character_state describe(const CharacterState& now) const;

  CharacterSettings settings;
  /// Keeps alive what `settings.modes` points to. For a game's player, the game does that.
  HookedVector<std::shared_ptr<const Mode>> modes;
  KeptFilter filter;
  CharacterState state;
  bool cut_short = false;
  double turn = 0;
  double facing_turn = 0;
  std::optional<double> crouched_height;
  HookedVector<surefoot_event> events;
  HookedVector<double> event_speeds;
  HookedVector<Contact> contacts;
  HookedVector<Leg> legs;
  bool keeps_notes = false;
  HookedVector<Note> notes;
};

template <>
struct ObjectFor<surefoot_sensors> : HandleObject {
  static constexpr char type_name[] = "sensors";
  ObjectFor() : own(std::in_place), view(*own) {}
  explicit ObjectFor(const Game& game) : view(game.sensors()) {}

  void require_known(SensorId id, const char* argument) const {
    if (view.find(id) == nullptr) fail(SUREFOOT_ERROR_STALE, argument, "names no sensor");
  }

  std::optional<Sensors> own;
  const Sensors& view;
  /// Counts changes, since a sweep must not go on after one.
  std::uint64_t revision = 0;
};

template <>
struct ObjectFor<surefoot_level> : HandleObject {
  static constexpr char type_name[] = "level";
  explicit ObjectFor(Level made) : level(std::move(made)) {}

  Level level;
};

template <>
struct ObjectFor<surefoot_snapshot> : HandleObject {
  static constexpr char type_name[] = "snapshot";

  Snapshot game;
  /// Identifies the level that the game was playing.
  std::uint64_t fingerprint = 0;
  std::optional<CharacterState> character;
  std::optional<CameraState> camera;
  std::optional<SensorMemory> watcher;
  /// The sensors that the saved watcher belongs to.
  surefoot_sensors sensors{};
};

}  // namespace surefoot::c_api
