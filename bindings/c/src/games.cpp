#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "arguments.hpp"
#include "base/hash.hpp"
#include "held.hpp"
#include "settings.hpp"
#include "surefoot/state_hash.hpp"
#include "values.hpp"

namespace surefoot::c_api {
namespace {

surefoot_role c_role_of(const LevelObject& object) {
  switch (role_of(object)) {
    case Role::trigger:
      return SUREFOOT_ROLE_TRIGGER;
    case Role::pickup:
      return SUREFOOT_ROLE_PICKUP;
    case Role::hazard:
      return SUREFOOT_ROLE_HAZARD;
    case Role::goal:
      return SUREFOOT_ROLE_GOAL;
    case Role::checkpoint:
      return SUREFOOT_ROLE_CHECKPOINT;
    case Role::solid:
      break;
  }
  return SUREFOOT_ROLE_SOLID;
}

}  // namespace

/// What a game needs of its level, after that has gone. Clones share it.
struct Roster {
  struct Entry {
    std::string name;
    surefoot_role role;
  };

  explicit Roster(const Level& level) : hash_of(level) {
    for (const LevelObject& object : level.objects) {
      entries.push_back({object.name, c_role_of(object)});
      fingerprint.text(object.name).word(entries.back().role).word(object.shape.index());
      fingerprint.vector(object.position.value_or(Vec3{}));
    }
  }

  [[nodiscard]] const Entry& at(uint32_t index) const {
    if (index >= entries.size()) refuse(SUREFOOT_ERROR_STALE, "index", "names no object of the level");
    return entries[index];
  }

  StateHasher hash_of;
  std::vector<Entry> entries;
  Digest fingerprint;
};

/// A handle that goes with its owner.
template <class Handle>
struct Lent {
  explicit Lent(Handle made) : handle(made) { held(handle).is_lent = true; }
  Lent(const Lent&) = delete;
  Lent& operator=(const Lent&) = delete;
  ~Lent() { strike_out(handle.id); }

  Handle handle;
};

template <>
struct Held<surefoot_game> : Holding {
  static constexpr char noun[] = "game";
  Held(Game started, std::shared_ptr<const Roster> its_roster)
      : game(std::move(started)),
        roster(std::move(its_roster)),
        world(hold<surefoot_world>(game)),
        player(hold<surefoot_character>(game.player_settings(), game.player())) {}

  /// Brings the player's handle up to date.
  void show(const TickResult& result) {
    events = result.events;
    auto& body = held(player.handle);
    body.settings = game.player_settings();
    body.state = game.player();
    body.keep(result);
    for (const GameEvent& event : events) {
      const uint32_t index = event.object.value_or(SUREFOOT_NONE);
      body.events.push_back({static_cast<uint32_t>(event.type), index, {}, {}, event.fraction, event.clearance});
    }
  }

  Game game;
  std::shared_ptr<const Roster> roster;
  Lent<surefoot_world> world;
  Lent<surefoot_character> player;
  /// Those of the last tick.
  std::span<const GameEvent> events;
};

}  // namespace surefoot::c_api

using namespace surefoot;
using namespace surefoot::c_api;

surefoot_status surefoot_game_start(surefoot_level level, surefoot_game* game) {
  return guarded(__func__, [&] {
    surefoot_game& made = pointee(game, "game");
    const Level& document = held(level).level;
    made =
        hold<surefoot_game>(accepted(Game::start(document), SUREFOOT_ERROR_FILE), std::make_shared<Roster>(document));
  });
}

surefoot_status surefoot_game_clone(surefoot_game game, surefoot_game* copy) {
  return guarded(__func__, [&] {
    surefoot_game& made = pointee(copy, "copy");
    const auto& original = held(game);
    made = hold<surefoot_game>(original.game.clone(), original.roster);
  });
}

surefoot_status surefoot_game_destroy(surefoot_game game) {
  return guarded(__func__, [&] { destroy(game); });
}

surefoot_status surefoot_game_tick(surefoot_game game, const surefoot_input* input) {
  return guarded(__func__, [&] {
    auto& own = owned(game);
    const TickResult result = own.game.tick({input_from(input), input->use});
    if (result.status == StepStatus::bad_argument) {
      own.events = {};
      refuse(SUREFOOT_ERROR_VALUE, "game", "its player has gone further or faster than 1e15");
    }
    own.show(result);
  });
}

surefoot_status surefoot_game_get_state(surefoot_game game, surefoot_game_state* state) {
  return guarded(__func__, [&] {
    const auto& own = held(game);
    tagged(state, "state") = {.struct_size = sizeof *state,
                              .object_count = static_cast<uint32_t>(own.roster->entries.size()),
                              .world = own.world.handle,
                              .player = own.player.handle,
                              .ticks = own.game.ticks(),
                              .score = own.game.score(),
                              .tick_rate = own.game.tick_rate(),
                              .has_reached_goal = own.game.has_reached_goal()};
  });
}

surefoot_status surefoot_game_get_camera_settings(surefoot_game game, surefoot_camera_settings* settings) {
  return guarded(__func__, [&] { write(held(game).game.camera_settings(), settings); });
}

surefoot_status surefoot_game_get_pose(surefoot_game game, double fraction, surefoot_pose* pose) {
  return guarded(__func__, [&] {
    const PlayerPose drawn = held(game).game.player_pose(share_from(fraction, "fraction"));
    pointee(pose, "pose") = {to_c(drawn.position), to_c(drawn.up), drawn.height, to_c(drawn.forward), drawn.foot_drop};
  });
}

surefoot_status surefoot_game_get_object(surefoot_game game, uint32_t index, double fraction,
                                         surefoot_game_object* object) {
  return guarded(__func__, [&] {
    const auto& own = held(game);
    tagged(object, "object") = {sizeof *object, own.roster->at(index).role,
                                to_c(own.game.pose_of(index, share_from(fraction, "fraction"))), own.game.holds(index)};
  });
}

surefoot_status surefoot_game_find(surefoot_game game, const char* name, uint32_t* index) {
  return guarded(__func__, [&] {
    pointee(index, "index") = held(game).game.find(&pointee(name, "name")).value_or(SUREFOOT_NONE);
  });
}

surefoot_status surefoot_game_get_object_name(surefoot_game game, uint32_t index, char* name, size_t capacity,
                                              size_t* length) {
  return guarded(__func__, [&] { write_text(held(game).roster->at(index).name, name, capacity, length); });
}

surefoot_status surefoot_game_get_character_name(surefoot_game game, char* name, size_t capacity, size_t* length) {
  return guarded(__func__, [&] { write_text(held(game).game.character(), name, capacity, length); });
}

surefoot_status surefoot_game_get_hash(surefoot_game game, surefoot_hash* hash) {
  return guarded(__func__, [&] {
    const auto& own = held(game);
    const StateHash hashed = own.roster->hash_of(own.game, own.events);
    pointee(hash, "hash") = {hashed.player, hashed.progress, hashed.movers};
  });
}

surefoot_status surefoot_game_save(surefoot_game game, surefoot_snapshot snapshot) {
  return guarded(__func__, [&] {
    const auto& own = held(game);
    auto& saved = owned(snapshot);
    own.game.save(saved.game);
    saved.fingerprint = own.roster->fingerprint.value();
  });
}

surefoot_status surefoot_game_restore(surefoot_game game, surefoot_snapshot snapshot) {
  return guarded(__func__, [&] {
    auto& own = owned(game);
    const auto& saved = held(snapshot);
    const bool is_restored = saved.fingerprint == own.roster->fingerprint.value() && own.game.restore(saved.game);
    require(is_restored, "snapshot", "holds no game of this level");
    // This puts the movers back, which must not be left to a query: those may come from many threads.
    (void)own.game.world();
    own.show({});
  });
}
