#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "navigation/landing_finder.hpp"
#include "navigation/nav_grid.hpp"
#include "planner/search/search_graph.hpp"

namespace surefoot::planner {

struct ExpansionTask {
  enum class Kind : std::uint8_t { walk, jump, wait_for_platform, random_rollout, escape_pit };

  Kind kind = Kind::walk;
  std::uint32_t node = 0;
  /// How many tasks of this kind the node has had.
  std::uint32_t round = 0;
};

/// The end of a move that left the body on the ground.
struct Successor {
  Snapshot snapshot;
  GridSquare square;
  PlaceRecord record;
  ProgressState progress;
  Subgoal subgoal;
  double time = 0;
  double door_timer = 0;
  /// Keys for `SearchGraph::moments`, or 0: of the movers' timing, and of where a ride has come to.
  std::uint64_t timing = 0;
  std::uint64_t ride = 0;
};

struct MoveOutcome {
  Move move;
  RolloutStats stats;
  std::optional<Successor> successor;
  std::vector<SensorHit> sensor_hits;
};

struct Expansion {
  std::vector<MoveOutcome> outcomes;
  /// The keys of the targets that were jumped at.
  std::vector<std::uint64_t> attempts;
  std::uint64_t spent = 0;
  std::uint8_t blocked = 0;
  bool should_jump = false;
  bool should_wait = false;
};

/// Plays the moves that are worth trying from a node. Each thread has one. A report depends on the atlas and the task
/// alone, and not on what the scout did before.
class NodeExpander {
 public:
  NodeExpander(const Game& game, const LevelAnalysis& analysis, const SearchGraph& graph)
      : analysis_(analysis), graph_(graph), rollout_(game, analysis), grid_(analysis), landing_finder_(analysis) {}

  [[nodiscard]] Expansion expand(const ExpansionTask& task);
  /// Plays nothing, but lets a body that starts in the air come down.
  [[nodiscard]] Expansion expand_root();

 private:
  struct JumpTarget {
    Vec3 target;
    double distance = 0;
    std::uint64_t key = 0;
    std::uint32_t attempts = 0;
  };

  /// Plays a move from the node, and leaves the pilot where it ends.
  const MoveOutcome& try_move(const Move& move);
  [[nodiscard]] const Game& restore_node();
  [[nodiscard]] Successor make_successor();
  [[nodiscard]] GridSquare square_on(std::optional<ObjectIndex> platform, const Transform& pose, const Vec3& position);
  [[nodiscard]] bool is_unexplored(const GridSquare& square) const;
  [[nodiscard]] std::vector<ObjectIndex> points_of_interest(double distance);

  void try_random_rollout();
  void walk_to_neighbors();
  [[nodiscard]] bool walk(const Vec3& target);
  void walk_to_points_of_interest();

  // These are in scout_jumps.cpp.
  void try_jumps();
  void jump_at_landings();
  void jump_at_points_of_interest();
  void jump_blind();
  /// Returns false, and plays nothing, if there is no edge that way.
  bool try_drop_under(const Vec3& direction);
  void jump_at(const JumpTarget& aim);

  const LevelAnalysis& analysis_;
  const SearchGraph& graph_;
  Rollout rollout_;
  AdaptiveGrid grid_;
  LandingFinder landing_finder_;
  std::vector<Landing> landings_;

  // Of the task in hand.
  ExpansionTask task_;
  const SearchNode* node_ = nullptr;
  const MovementProfile* profile_ = nullptr;
  CharacterState body_;
  std::uint32_t character_ = 0;
  PlatformTiming timing_;
  Expansion expansion_;
};

}  // namespace surefoot::planner
