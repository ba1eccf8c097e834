#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "handles.hpp"
#include "surefoot.h"
#include "surefoot/camera.hpp"
#include "surefoot/character.hpp"
#include "surefoot/game.hpp"
#include "surefoot/sensors.hpp"
#include "surefoot/world.hpp"

// What the handles name, for those that more than one file uses.

namespace surefoot::c_api {

template <>
struct Held<surefoot_mesh> : Holding {
  static constexpr char noun[] = "mesh";
  explicit Held(Mesh made) : mesh(std::move(made)) {}

  Mesh mesh;
};

template <>
struct Held<surefoot_terrain> : Holding {
  static constexpr char noun[] = "terrain";
  explicit Held(Terrain made) : terrain(std::move(made)) {}

  Terrain terrain;
};

template <>
struct Held<surefoot_world> : Holding {
  static constexpr char noun[] = "world";
  explicit Held(World made) : own(std::move(made)), view(*own) {}
  explicit Held(const Game& lender) : view(lender.world()) {}

  std::optional<World> own;
  const World& view;
};

template <>
struct Held<surefoot_character> : Holding {
  static constexpr char noun[] = "character";
  Held(const CharacterSettings& its_settings, const CharacterState& start) : settings(its_settings), state(start) {}

  /// Keeps all but the events, which are of two kinds.
  template <class Result>
  void keep(const Result& result) {
    cut_short = result.status == StepStatus::cut_short;
    contacts.assign(result.contacts.begin(), result.contacts.end());
    legs.assign(result.legs.begin(), result.legs.end());
    events.clear();
    turn = facing_turn = 0;
    crouched_height.reset();
  }

  /// After a leap there is no last tick.
  void leap_to(const CharacterState& other) {
    state = other;
    keep(StepResult{});
  }

  CharacterSettings settings;
  CharacterState state;
  bool cut_short = false;
  double turn = 0;
  double facing_turn = 0;
  std::optional<double> crouched_height;
  std::vector<surefoot_event> events;
  std::vector<Contact> contacts;
  std::vector<Leg> legs;
};

template <>
struct Held<surefoot_level> : Holding {
  static constexpr char noun[] = "level";
  explicit Held(Level made) : level(std::move(made)) {}

  Level level;
};

template <>
struct Held<surefoot_snapshot> : Holding {
  static constexpr char noun[] = "snapshot";

  Snapshot game;
  /// That of the game's level.
  std::uint64_t fingerprint = 0;
  std::optional<CharacterState> character;
  std::optional<CameraState> camera;
  std::optional<SensorMemory> watcher;
  /// Those that the watcher was among.
  surefoot_sensors sensors{};
};

}  // namespace surefoot::c_api
