#pragma once

#include <cstdint>
#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "planner/moves.hpp"
#include "planner/places.hpp"
#include "planner/situation.hpp"

namespace surefoot::planner {

/// A moment of play that the search can go on from.
struct Node {
  Snapshot snapshot;
  /// What led here from the parent.
  Move move;
  std::uint32_t parent = none;
  std::uint32_t place = none;
  std::uint32_t situation = 0;
  /// The next node that was the first in its situation at the same place.
  std::uint32_t next_here = none;
  /// In seconds: since the start, and to the next mark in a straight line at full speed.
  double time = 0;
  double time_to_go = 0;
  /// See `time_on_the_clock`.
  double clock = 0;
  /// One bit for each way of the compass in which a walk did not simply arrive.
  std::uint8_t blocked = 0;
  /// Whether the place was known in this situation, and only the movers round it are different.
  bool is_repeat = false;
  /// For a repeat, whether it has only stood still since a node that was not one.
  bool has_only_waited = false;
  bool has_walked = false;
};

struct PlaceRecord {
  Vec3 position;
  double width = 0;
  ObjectId ground;
  std::uint32_t first_node = none;
  bool is_on_mover = false;
  bool is_near_mover = false;
};

/// All that the search has found. Threads read it together, and it changes only between their batches.
struct Atlas {
  /// Whether a place has been stood on in a situation that covers this one, and not much later by its clock.
  [[nodiscard]] bool knows(std::uint32_t place, const Situation& situation, double clock,
                           bool (Situation::*covers)(const Situation&) const = &Situation::covers) const {
    if (place == none) return false;
    for (std::uint32_t node = records[place].first_node; node != none; node = nodes[node].next_here) {
      const bool is_in_time = nodes[node].clock <= clock * 1.02 + 0.1;
      if (is_in_time && (situations[nodes[node].situation].*covers)(situation)) return true;
    }
    return false;
  }

  [[nodiscard]] std::uint32_t attempts_at(std::uint64_t target) const {
    const auto found = attempts.find(target);
    return found == attempts.end() ? 0 : found->second;
  }

  std::deque<Node> nodes;
  Places places;
  std::vector<PlaceRecord> records;
  std::vector<Situation> situations;
  /// Keys of the moments among movers, and of the points of space that rides, have come to.
  std::unordered_set<std::uint64_t> moments;
  std::unordered_map<std::uint64_t, std::uint32_t> attempts;
  /// For each object, whether it has reported the player.
  std::vector<bool> is_sighted;
  /// While a survey looks for ways out of pits: for each place, a number that it shares with those it walks to and
  /// from.
  std::vector<std::uint32_t> regions;
};

}  // namespace surefoot::planner
