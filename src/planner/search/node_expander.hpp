#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "navigation/landing_finder.hpp"
#include "planner/rollout/move_random.hpp"
#include "planner/search/search_graph.hpp"

namespace surefoot::planner {

/// A node is expanded in stages, each a task of its own, so that the costly and unlikely moves can be put off.
enum class TaskKind : std::uint8_t { walk, jump, wait_for_platform, random_rollout, escape_pit };

struct ExpansionTask {
  TaskKind kind = TaskKind::walk;
  std::uint32_t node = 0;
  /// How many tasks of this kind the node has had.
  std::uint32_t round = 0;
};

/// The state after a move that left the body supported. It becomes a `SearchNode` unless it is a duplicate.
struct Successor {
  Snapshot snapshot;
  GridSquare square;
  PlaceRecord record;
  ProgressState progress;
  Subgoal subgoal;
  double time = 0;
  double door_timer = 0;
  /// `PlatformTiming::key`, or 0 away from platforms.
  std::uint64_t timing = 0;
  /// A hash of the quantized world position to which a platform has carried the body, or 0 on static ground.
  std::uint64_t ride = 0;
};

struct MoveOutcome {
  Move move;
  RolloutStats stats;
  std::optional<Successor> successor;
};

/// The result of one task.
struct Expansion {
  std::vector<MoveOutcome> outcomes;
  /// The keys of the targets that were jumped at.
  std::vector<std::uint64_t> attempts;
  std::uint64_t spent = 0;
  /// See `SearchNode::blocked`.
  std::uint8_t blocked = 0;
  /// Whether the node is worth a `jump` task, and a `wait_for_platform` task.
  bool should_jump = false;
  bool should_wait = false;
};

/// A sensor, or a part of a model's trigger, where it is now.
struct PointOfInterest {
  ObjectIndex object = 0;
  Bounds bounds;
  /// Tells it from the others.
  std::uint32_t key = 0;
};

/// The successor function of the search: it picks the moves that are worth trying from a node, and plays each. Every
/// thread has one. A result depends only on the graph and the task, so it does not matter which thread runs it.
class NodeExpander {
 public:
  NodeExpander(const Game& game, const LevelAnalysis& analysis, const SearchGraph& graph)
      : analysis_(analysis), graph_(graph), rollout_(game, analysis), grid_(analysis), landing_finder_(analysis) {}

  [[nodiscard]] Expansion expand(const ExpansionTask& task);
  /// Makes the root of the search, after letting a body that starts in the air land.
  [[nodiscard]] Expansion expand_root();

 private:
  struct JumpTarget {
    Vec3 position;
    double distance = 0;
    std::uint64_t key = 0;
    std::uint32_t attempts = 0;
  };

  /// Plays a move from the node, and leaves the rollout where it ends.
  MoveOutcome& try_move(const Move& move);
  const Game& restore_node();
  [[nodiscard]] Successor make_successor();
  /// On a platform at `pose`, the grid is fixed to the platform.
  [[nodiscard]] GridSquare square_on(std::optional<ObjectIndex> platform, const Transform& pose, const Vec3& position);
  [[nodiscard]] bool is_unexplored(const GridSquare& square) const;
  /// Those within a distance of the body that can be touched now, and are still worth touching.
  [[nodiscard]] std::vector<PointOfInterest> points_of_interest(double distance);

  void try_random_rollout();
  void walk_to_neighbors();
  /// Returns whether the body got there without leaving the ground. If it could help, a crouch is tried too.
  [[nodiscard]] bool walk(const Vec3& target);
  void walk_to_points_of_interest();

  // These are in node_expander_jumps.cpp.
  void try_jumps();
  [[nodiscard]] std::vector<JumpTarget> unexplored_landings();
  void jump_at_landings();
  void jump_at_points_of_interest();
  void jump_blind();
  /// Returns false, and plays nothing, if there is no edge in that direction.
  bool try_drop_under(const Vec3& direction);
  void jump_at(const JumpTarget& target);

  // These are in node_expander_abilities.cpp.
  /// The place of a body that a mode holds up.
  [[nodiscard]] GridSquare square_in_mode(const Vec3& position);
  void steer_in_mode();
  /// Jumps back and to the sides, as off a ladder, and from there steers forward too.
  void jump_out_of_mode();
  void try_abilities();
  void try_random_flight(std::uint32_t seed);
  void try_ladders();
  void try_pads();
  void fly_blind(const Vec3& ahead, std::size_t direction);
  void try_flight(std::uint32_t seed, const Vec3& target, bool is_aimed, const std::optional<Vec3>& pad = {});
  /// Unexplored ground, found by a few random rays.
  [[nodiscard]] std::optional<Vec3> sample_landing(MoveRandom& random, double range, double apex);
  /// Counts an attempt and returns how many came before it, unless `limit` did.
  [[nodiscard]] std::optional<std::uint32_t> take_attempt(std::uint64_t key, std::uint32_t limit);
  /// Whether an ability may have been used too lately to be used again.
  [[nodiscard]] bool is_cooling_down() const;

  const LevelAnalysis& analysis_;
  const SearchGraph& graph_;
  Rollout rollout_;
  AdaptiveGrid grid_;
  LandingFinder landing_finder_;

  // The current task, and the state at its node.
  ExpansionTask task_;
  const SearchNode* node_ = nullptr;
  const MovementProfile* profile_ = nullptr;
  CharacterState body_;
  PlatformTiming timing_;
  Expansion expansion_;
};

}  // namespace surefoot::planner
