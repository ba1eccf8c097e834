#include "surefoot/state_hash.hpp"

#include "base/hash.hpp"
#include "surefoot/modes.hpp"

// What is hashed here, and in which order, is part of the format of recordings.

namespace surefoot {
namespace {

std::uint32_t player_hash(const Game& game) {
  const CharacterState& body = game.player();
  Digest digest;
  digest.vector(body.position).vector(body.velocity).vector(body.up).number(body.height).number(game.facing());
  digest.flag(body.grounded).flag(body.stuck).flag(body.crushed).number(body.ground.foot_drop);
  if (const Mode* mode = mode_of(game.player_settings(), body)) digest.text(mode->name());
  return digest.text(game.character()).short_value();
}

}  // namespace

StateHasher::StateHasher(const Level& level) {
  for (ObjectIndex index = 0; index < level.objects.size(); ++index) {
    const LevelObject& object = level.objects[index];
    const Watched watched{index, Digest().text(object.name).value()};
    if (role_of(object) == Role::pickup) pickups_.push_back(watched);
    if (object.motion) movers_.push_back(watched);
  }
}

StateHash StateHasher::operator()(const Game& game, std::span<const GameEvent> events) const {
  return {player_hash(game), progress_hash(game, events), movers_hash(game)};
}

std::uint32_t StateHasher::progress_hash(const Game& game, std::span<const GameEvent> events) const {
  std::uint64_t held = 0;
  for (const Watched& pickup : pickups_) {
    if (game.holds(pickup.object)) held += pickup.name_hash;
  }
  Digest digest;
  digest.word(static_cast<std::uint64_t>(game.score())).flag(game.has_reached_goal()).word(held);
  for (const GameEvent& event : events) {
    digest.text(name_of(event.type)).text(event.name).number(event.fraction).number(event.clearance);
  }
  return digest.short_value();
}

std::uint32_t StateHasher::movers_hash(const Game& game) const {
  std::uint64_t sum = 0;
  for (const Watched& mover : movers_) {
    const Transform pose = game.pose_of(mover.object);
    Digest digest;
    digest.word(mover.name_hash).vector(pose.position).vector(pose.scale);
    // Where the axes point does not depend on which of its two quaternions stands for a rotation.
    digest.vector(rotate(pose.rotation, {1, 0, 0})).vector(rotate(pose.rotation, {0, 1, 0}));
    sum += digest.value();
  }
  return static_cast<std::uint32_t>(sum >> 32);
}

}  // namespace surefoot
