#pragma once

#include <cstdint>
#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "navigation/places.hpp"
#include "planner/analysis/progress_state.hpp"
#include "planner/rollout/moves.hpp"

namespace surefoot::planner {

/// A moment of play that the search can go on from.
struct SearchNode {
  Snapshot snapshot;
  /// What led here from the parent.
  Move move;
  std::uint32_t parent = no_index;
  std::uint32_t place = no_index;
  std::uint32_t progress = 0;
  /// The next node that was the first in its situation at the same place.
  std::uint32_t next_at_place = no_index;
  /// In seconds: since the start, and to the next mark in a straight line at full speed.
  double time = 0;
  double heuristic = 0;
  /// See `door_timer_of`.
  double door_timer = 0;
  /// One bit for each way of the compass in which a walk did not simply arrive.
  std::uint8_t blocked = 0;
  /// Whether the place was known in this situation, and only the movers round it are different.
  bool is_repeat = false;
  /// For a repeat, whether it has only stood still since a node that was not one.
  bool has_only_waited = false;
  bool is_expanded = false;
};

struct PlaceRecord {
  Vec3 position;
  double width = 0;
  ObjectId ground;
  std::uint32_t first_node = no_index;
  bool is_on_mover = false;
  bool is_near_platform = false;
};

/// All that the search has found. Threads read it together, and it changes only between their batches.
struct SearchGraph {
  /// Whether a place has been stood on in a situation that covers this one, and not much later by its clock.
  [[nodiscard]] bool is_dominated(std::uint32_t place, const ProgressState& progress, double door_timer,
                                  bool (ProgressState::*dominates)(const ProgressState&)
                                      const = &ProgressState::dominates) const {
    if (place == no_index) return false;
    for (std::uint32_t node = records[place].first_node; node != no_index; node = nodes[node].next_at_place) {
      const bool is_in_time = nodes[node].door_timer <= door_timer * 1.02 + 0.1;
      if (is_in_time && (progress_states[nodes[node].progress].*dominates)(progress)) return true;
    }
    return false;
  }

  [[nodiscard]] std::uint32_t attempts_at(std::uint64_t target) const {
    const auto found = attempts.find(target);
    return found == attempts.end() ? 0 : found->second;
  }

  std::deque<SearchNode> nodes;
  PlaceIndex places;
  std::vector<PlaceRecord> records;
  std::vector<ProgressState> progress_states;
  /// Keys of the moments among movers, and of the points of space that rides, have come to.
  std::unordered_set<std::uint64_t> timing_keys;
  std::unordered_map<std::uint64_t, std::uint32_t> attempts;
  /// For each object, whether it has reported the player.
  std::vector<bool> is_touched;
  /// While a survey looks for ways out of pits: for each place, a number that it shares with those it walks to and
  /// from.
  std::vector<std::uint32_t> regions;
};

}  // namespace surefoot::planner
