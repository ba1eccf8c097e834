#pragma once

#include <cstdint>
#include <optional>

#include "character/common/platform_motion.hpp"
#include "surefoot/crowd.hpp"

namespace surefoot {

/// One way that a member's tick could go.
struct MemberOutcome : StepLists {
  CharacterState state;
  StepStatus status = StepStatus::done;
  double turn = 0;
  std::optional<double> crouched_height;

  [[nodiscard]] StepResult result() const { return {status, events, contacts, legs, turn, 0, crouched_height}; }
};

/// How a member's platform motion is limited in this tick, when there was no room to shove others out of its way.
enum class MotionLimit : std::uint8_t {
  none,
  /// It goes with its ground, but walls do not push it.
  pinned,
  /// It stays where it started.
  frozen,
};

/// A member's working state in `resolve_platforms`.
struct MemberShove {
  /// What will be added to its nudge when its platform pass is next run.
  Vec3 pending;
  /// The direction in which a solid forces it, by itself or through other members, or zero.
  Vec3 forced;
  int count = 0;
  /// Whether it may collide with a neighbour.
  bool is_unchecked = false;
};

struct CrowdMember {
  /// The object that the filter ignores is the member's own proxy.
  CharacterSettings settings;
  MemberOptions options;
  /// The layers of its proxy, while that is hidden.
  Layers shown_layers = 0;

  /// Where the capsule is when the tick begins, and how far it is expected to be carried.
  Capsule start;
  double height = 0;
  Vec3 carry;
  /// False while its state has numbers that a step refuses.
  bool present = true;
  MotionLimit motion_limit = MotionLimit::none;
  /// Whether it may be carried or pushed in this tick, or has a new up direction.
  bool may_be_displaced = false;
  PlatformRecord platform;
  MemberShove shove;

  /// The outcome if it makes no move of its own. Others keep clear of where this ends, so it is always safe.
  /// Few members use it, so its state holds only the position unless it is `displaced` or `rests`.
  MemberOutcome rest;
  /// Whether `rest` is the result of a step, and may end somewhere else than it starts.
  bool displaced = false;
  MemberOutcome move;
  bool rests = false;

  [[nodiscard]] ObjectId object() const { return settings.filter.ignore; }
  [[nodiscard]] const MemberOutcome& outcome() const { return rests ? rest : move; }
  [[nodiscard]] Capsule resting_body() const { return displaced ? body_of(settings, rest.state) : start; }
};

[[nodiscard]] inline ObjectId carrier_of(const CharacterState& state) {
  return state.memory.anchor ? state.memory.anchor : state.ground.object;
}

[[nodiscard]] inline bool block_one_another(const CrowdMember& a, const CrowdMember& b) {
  return a.present && b.present && a.settings.filter.meets(b.object(), b.options.layers) &&
         b.settings.filter.meets(a.object(), a.options.layers);
}

void reserve_outcomes(CrowdMember& member);

/// Starts the member's tick as one in which nothing moves it, and sets `may_be_displaced`.
void begin_member_tick(const World& world, CrowdMember& member, const CharacterState& state, const Input& input);
/// Fills in `platform` and `rest`. The proxies must be hidden.
void propose_platform_motion(const World& world, CrowdMember& member, const CharacterState& state, const Input& input,
                             double dt, Scratch& scratch);
/// Fills in `move`, by a step that replays `platform` and then moves among the proxies.
void propose_move(const World& world, CrowdMember& member, const CharacterState& state, const Input& input, double dt,
                  Scratch& scratch);
/// Leaves the member where it started, and crushed if a moving solid ends in it. The proxies must be hidden.
void freeze(const World& world, CrowdMember& member, const CharacterState& state);

}  // namespace surefoot
