#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "surefoot/crowd.hpp"

namespace surefoot {

/// One way that a member's tick could go. The lists are reserved once and never grow.
struct Outcome {
  CharacterState state;
  StepStatus status = StepStatus::done;
  double turn = 0;
  std::vector<Event> events;
  std::vector<Contact> contacts;
  std::vector<Leg> legs;
  /// How many of the legs, from the first, are the work of moving solids.
  std::size_t ridden = 0;
  /// False if a list did not fit.
  bool whole = true;

  [[nodiscard]] StepResult result() const { return {status, events, contacts, legs, turn}; }
};

/// How a member has been restrained in this tick, to keep moving solids from bringing it into another.
enum class Restraint : std::uint8_t {
  none,
  /// Its capsule stays where it started, and holds back those who are carried towards it.
  anchored,
  /// So does its body.
  frozen,
};

struct Member {
  /// The object that their filter ignores is the member's own capsule.
  CharacterSettings settings;
  MemberOptions options;

  /// Where the capsule is when the tick begins, and how far it is expected to be carried.
  Capsule start;
  double height = 0;
  Vec3 carry;
  /// False while its state has numbers that a step refuses.
  bool present = true;
  Restraint restraint = Restraint::none;

  /// The tick in which it makes no move of its own. Others keep clear of where this ends, so it can always be taken.
  Outcome rest;
  /// Whether `rest` is the result of a step, and may end somewhere else than it starts.
  bool displaced = false;
  Outcome move;
  bool rests = false;

  [[nodiscard]] ObjectId object() const { return settings.filter.ignore; }
  [[nodiscard]] const Outcome& outcome() const { return rests ? rest : move; }
  [[nodiscard]] Capsule resting_body() const { return displaced ? body_of(settings, rest.state) : start; }
};

void reserve_outcomes(Member& member);

/// Fills in both outcomes, against the capsules as they are in the world.
void propose(const World& world, Member& member, const CharacterState& state, const Input& input, double dt,
             Scratch& scratch);
/// Fills in `move` alone.
void propose_move(const World& world, Member& member, const CharacterState& state, const Input& input, double dt,
                  Scratch& scratch);
/// Makes `rest` a tick in which nothing happens.
void freeze(Member& member, const CharacterState& state);

}  // namespace surefoot
