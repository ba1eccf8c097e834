#pragma once

#include <cstdint>
#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "planner/analysis/progress_state.hpp"
#include "planner/rollout/moves.hpp"

namespace surefoot::planner {

/// A state of the search: a snapshot of the game, with the player supported.
struct SearchNode {
  Snapshot snapshot;
  /// The move that led here from the parent.
  Move move;
  std::uint32_t parent = no_index;
  /// Indices into `SearchGraph::records` and `progress_states`.
  std::uint32_t place = no_index;
  std::uint32_t progress = 0;
  /// Links the nodes at one place that were not dominated when they were added.
  std::uint32_t next_at_place = no_index;
  /// In seconds: the time since the start, and the time to the subgoal in a straight line at full speed.
  double time = 0;
  double heuristic = 0;
  /// See `door_timer_of`.
  double door_timer = 0;
  /// One bit for each of `grid_directions` in which a walk was blocked or fell.
  std::uint8_t blocked = 0;
  /// Whether an earlier node dominates it, so that it was kept only for its platform timing or its nearness to the
  /// goal.
  bool is_repeat = false;
  /// For a repeat, whether only waits lead to it from a node that is not one.
  bool has_only_waited = false;
  bool is_expanded = false;
};

/// What is known of a place: one floor of one grid square.
struct PlaceRecord {
  Vec3 position;
  double width = 0;
  /// Of the floor that it covers. It is 0 for a place that a mode holds up well above the floor.
  double area = 0;
  ObjectId ground;
  bool is_on_platform = false;
  bool is_near_platform = false;
  /// The head of the list that `SearchNode::next_at_place` links.
  std::uint32_t first_node = no_index;
};

/// The nodes found so far, and the tables that detect duplicates. Worker threads only read it; it changes between
/// their batches.
struct SearchGraph {
  /// Whether a node at the place has a dominating progress state, and a door timer that is not much worse.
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
  /// The closed set for platforms. It holds each `Successor::timing` that has been seen at a place, and each
  /// `Successor::ride`, both hashed with the progress state.
  std::unordered_set<std::uint64_t> timing_keys;
  /// How often each jump target has been tried, by its key.
  std::unordered_map<std::uint64_t, std::uint32_t> attempts;
  /// In a survey, for each object, whether the player has touched it.
  std::vector<bool> is_touched;
  /// While a survey tries to escape from pits, each place's region. See `ReachabilityGraph::regions`.
  std::vector<std::uint32_t> regions;
};

}  // namespace surefoot::planner
