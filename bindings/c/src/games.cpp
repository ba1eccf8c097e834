#include <array>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "arguments.hpp"
#include "base/hash.hpp"
#include "callback_mode.hpp"
#include "objects.hpp"
#include "requests.hpp"
#include "settings.hpp"
#include "sized_structs.hpp"
#include "surefoot/state_hash.hpp"
#include "values.hpp"

namespace surefoot::c_api {

/// Indexed by `Role`.
constexpr std::array<uint8_t, 8> c_roles{SUREFOOT_ROLE_SOLID,  SUREFOOT_ROLE_TRIGGER, SUREFOOT_ROLE_PICKUP,
                                         SUREFOOT_ROLE_HAZARD, SUREFOOT_ROLE_GOAL,    SUREFOOT_ROLE_CHECKPOINT,
                                         SUREFOOT_ROLE_LADDER, SUREFOOT_ROLE_WATER};
static_assert(c_roles[static_cast<size_t>(Role::water)] == SUREFOOT_ROLE_WATER);

/// What a game still needs once its level has been destroyed. Clones share it.
struct LevelInfo {
  struct Entry {
    std::string name;
    uint32_t role;
  };

  explicit LevelInfo(const Level& level) : hash_of(level) {
    for (const LevelObject& object : level.objects) {
      entries.push_back({object.name, c_roles[static_cast<size_t>(role_of(object))]});
      fingerprint.text(object.name).word(entries.back().role).word(object.shape.index());
      fingerprint.vector(object.position.value_or(Vec3{}));
    }
  }

  [[nodiscard]] const Entry& at(uint32_t index) const {
    if (index >= entries.size()) fail(SUREFOOT_ERROR_STALE, "index", "names no object of the level");
    return entries[index];
  }

  StateHasher hash_of;
  std::vector<Entry> entries;
  Digest fingerprint;
};

/// A handle that is released when its game is destroyed.
template <class Handle>
struct ChildHandle {
  explicit ChildHandle(Handle made) : handle(made) { lookup(handle).is_owned_by_game = true; }
  ChildHandle(const ChildHandle&) = delete;
  ChildHandle& operator=(const ChildHandle&) = delete;
  ~ChildHandle() { release_handle(handle.id); }

  Handle handle;
};

template <>
struct ObjectFor<surefoot_game> : HandleObject {
  static constexpr char type_name[] = "game";
  ObjectFor(Game started, std::shared_ptr<const LevelInfo> info)
      : game(std::move(started)),
        level_info(std::move(info)),
        world(make_handle<surefoot_world>(game)),
        sensors(make_handle<surefoot_sensors>(game)),
        player(make_handle<surefoot_character>(game.player_settings(), game.player())) {}

  /// Brings the handles of the player and the sensors up to date.
  void update_handles(const TickResult& result) {
    ++lookup(sensors.handle).revision;
    events.assign(result.events.begin(), result.events.end());
    auto& body = lookup(player.handle);
    body.settings = game.player_settings();
    body.state = game.player();
    body.store_result(result);
    for (const GameEvent& event : events) {
      const uint32_t index = event.object.value_or(SUREFOOT_NONE);
      body.add_event({static_cast<uint32_t>(event.type), index, {}, {}, event.fraction, event.clearance}, event.speed);
    }
  }

  Game game;
  std::shared_ptr<const LevelInfo> level_info;
  ChildHandle<surefoot_world> world;
  ChildHandle<surefoot_sensors> sensors;
  ChildHandle<surefoot_character> player;
  /// The last tick's events. They are copied, since a tick that fails clears the game's own.
  HookedVector<GameEvent> events;
};

}  // namespace surefoot::c_api

using namespace surefoot;
using namespace surefoot::c_api;

surefoot_status surefoot_game_start(surefoot_level level, surefoot_game* game) {
  return guarded(__func__, [&] {
    const Level& document = lookup(level).level;
    create_handle(game, value_or_throw(Game::start(document), SUREFOOT_ERROR_FILE),
                  std::make_shared<LevelInfo>(document));
  });
}

surefoot_status surefoot_game_clone(surefoot_game game, surefoot_game* copy) {
  return guarded(__func__, [&] {
    surefoot_game& made = deref(copy, "copy");
    const auto& original = lookup(game);
    made = make_handle<surefoot_game>(original.game.clone(), original.level_info);
  });
}

surefoot_status surefoot_game_destroy(surefoot_game game) {
  return guarded(__func__, [&] { destroy(game); });
}

surefoot_status surefoot_game_tick(surefoot_game game, const surefoot_input* input) {
  return guarded(__func__, [&] {
    auto& own = lookup_mutable(game);
    const RunningStep running(own.world.handle, own.player.handle);
    const TickResult result = own.game.tick(input_from(input));
    running.require_good_requests();
    require(result.status != StepStatus::bad_argument, "game", "its player has gone further or faster than 1e15");
    own.update_handles(result);
    lookup(own.player.handle).notes.assign(own.game.notes().begin(), own.game.notes().end());
  });
}

surefoot_status surefoot_game_keep_sweeps(surefoot_game game, bool on) {
  return guarded(__func__, [&] {
    auto& own = lookup_mutable(game);
    own.game.keep_notes(on);
    if (!on) lookup(own.player.handle).notes.clear();
  });
}

surefoot_status surefoot_game_get_state(surefoot_game game, surefoot_game_state* state) {
  return guarded(__func__, [&] {
    const auto& own = lookup(game);
    write_sized(state, "state",
                {.object_count = static_cast<uint32_t>(own.level_info->entries.size()),
                 .world = own.world.handle,
                 .player = own.player.handle,
                 .ticks = own.game.ticks(),
                 .score = own.game.score(),
                 .tick_rate = own.game.tick_rate(),
                 .has_reached_goal = own.game.has_reached_goal()});
  });
}

surefoot_status surefoot_game_get_sensors(surefoot_game game, surefoot_sensors* sensors) {
  return guarded(__func__, [&] { deref(sensors, "sensors") = lookup(game).sensors.handle; });
}

surefoot_status surefoot_game_get_sensor_object(surefoot_game game, uint32_t sensor, uint32_t* index) {
  return guarded(__func__, [&] {
    const auto& sensors = lookup(lookup(game).sensors.handle);
    sensors.require_known(sensor, "sensor");
    deref(index, "index") = static_cast<uint32_t>(sensors.view.find(sensor)->user_data);
  });
}

surefoot_status surefoot_game_get_camera_settings(surefoot_game game, surefoot_camera_settings* settings) {
  return guarded(__func__, [&] { write(lookup(game).game.camera_settings(), settings); });
}

surefoot_status surefoot_game_get_pose(surefoot_game game, double fraction, surefoot_pose* pose) {
  return guarded(__func__, [&] {
    const PlayerPose drawn = lookup(game).game.player_pose(fraction_from(fraction, "fraction"));
    deref(pose, "pose") = {to_c(drawn.position), to_c(drawn.up), drawn.height, to_c(drawn.forward), drawn.foot_drop};
  });
}

surefoot_status surefoot_game_get_camera_target(surefoot_game game, double fraction, surefoot_camera_target* target) {
  return guarded(__func__, [&] {
    const double clamped = fraction_from(fraction, "fraction");
    const PlayerPose drawn = lookup(game).game.player_pose(clamped);
    write_sized(target, "target",
                {.position = to_c(drawn.position),
                 .up = to_c(drawn.up),
                 .height = drawn.height,
                 .fraction = clamped,
                 .stepped = drawn.stepped});
  });
}

surefoot_status surefoot_game_get_object(surefoot_game game, uint32_t index, double fraction,
                                         surefoot_game_object* object) {
  return guarded(__func__, [&] {
    const auto& own = lookup(game);
    write_sized(object, "object",
                {.role = own.level_info->at(index).role,
                 .transform = to_c(own.game.pose_of(index, fraction_from(fraction, "fraction"))),
                 .held = own.game.holds(index)});
  });
}

surefoot_status surefoot_game_find(surefoot_game game, const char* name, uint32_t* index) {
  return guarded(__func__,
                 [&] { deref(index, "index") = lookup(game).game.find(&deref(name, "name")).value_or(SUREFOOT_NONE); });
}

surefoot_status surefoot_game_get_object_name(surefoot_game game, uint32_t index, char* name, size_t capacity,
                                              size_t* length) {
  return guarded(__func__, [&] { write_text(lookup(game).level_info->at(index).name, name, capacity, length); });
}

surefoot_status surefoot_game_get_character_name(surefoot_game game, char* name, size_t capacity, size_t* length) {
  return guarded(__func__, [&] { write_text(lookup(game).game.character(), name, capacity, length); });
}

surefoot_status surefoot_game_get_event_name(surefoot_game game, uint32_t index, char* name, size_t capacity,
                                             size_t* length) {
  return guarded(__func__, [&] {
    const auto& events = lookup(game).events;
    if (index >= events.size()) fail(SUREFOOT_ERROR_STALE, "index", "names no event of the last tick");
    write_text(events[index].name, name, capacity, length);
  });
}

surefoot_status surefoot_game_get_hash(surefoot_game game, surefoot_hash* hash) {
  return guarded(__func__, [&] {
    const auto& own = lookup(game);
    const StateHash hashed = own.level_info->hash_of(own.game, own.events);
    deref(hash, "hash") = {hashed.player, hashed.progress, hashed.movers};
  });
}

surefoot_status surefoot_game_save(surefoot_game game, surefoot_snapshot snapshot) {
  return guarded(__func__, [&] {
    const auto& own = lookup(game);
    auto& saved = lookup_mutable(snapshot);
    own.game.save(saved.game);
    saved.fingerprint = own.level_info->fingerprint.value();
  });
}

surefoot_status surefoot_game_restore(surefoot_game game, surefoot_snapshot snapshot) {
  return guarded(__func__, [&] {
    auto& own = lookup_mutable(game);
    const auto& saved = lookup(snapshot);
    const bool is_restored = saved.fingerprint == own.level_info->fingerprint.value() && own.game.restore(saved.game);
    require(is_restored, "snapshot", "holds no game of this level");
    // `world()` restores the moving platforms lazily. Do that now, since queries may come from many threads.
    (void)own.game.world();
    own.update_handles({});
  });
}
