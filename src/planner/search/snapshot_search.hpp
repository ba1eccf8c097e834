#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <vector>

#include "planner/search/node_expander.hpp"
#include "planner/search/search_graph.hpp"
#include "planner/search/thread_pool.hpp"

namespace surefoot::planner {

/// A node, and perhaps one more move from it.
struct PathEnd {
  std::uint32_t node = 0;
  std::optional<Move> move;
};

/// Learns of every move that the search plays, in a fixed order.
class SearchListener {
 public:
  virtual ~SearchListener() = default;

  /// `place` is where it ended, or `no_index`.
  virtual void on_outcome(std::uint32_t from_node, const MoveOutcome& outcome, std::uint32_t place) = 0;
};

/// The most ticks to play, and the most threads to play them on.
struct SearchBudget {
  [[nodiscard]] static Result<SearchBudget> of(const Game& game, std::optional<std::uint64_t> budget, unsigned threads);

  std::uint64_t budget = 0;
  unsigned threads = 1;
};

/// The search over snapshots. New ground comes first, then known ground at new times, then random moves. Tasks run in
/// batches whose reports are taken in a fixed order, so the number of threads changes nothing.
class SnapshotSearch {
 public:
  SnapshotSearch(const Game& game, const LevelAnalysis& analysis, const SearchBudget& limits,
                 SearchListener* listener = nullptr);

  /// False once the goal is reached, the budget or the memory is spent, or nothing new has turned up for a long time.
  [[nodiscard]] bool has_work() const;
  /// Whether it would go on, but for its budget or its memory.
  [[nodiscard]] bool has_more_to_try() const;
  void run_batch();
  /// Adds tasks that come before all others.
  void add_tasks(std::span<const ExpansionTask> tasks, std::vector<std::uint32_t> regions);

  [[nodiscard]] const SearchGraph& graph() const { return graph_; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] bool is_frontier_empty() const { return frontier_.empty(); }
  [[nodiscard]] const std::optional<PathEnd>& arrival() const { return arrival_; }
  [[nodiscard]] PathEnd nearest() const { return {nearest_node_, std::nullopt}; }
  [[nodiscard]] const Subgoal& nearest_subgoal() const { return nearest_subgoal_; }

  /// Plays from the start to the end of a trail.
  void replay(const PathEnd& path_end, Rollout& rollout) const;

 private:
  struct QueueEntry {
    int priority = 0;
    double cost = 0;
    ExpansionTask task;

    /// Whether it comes later. The order is total, so every library's heap gives the same one.
    friend bool operator<(const QueueEntry& a, const QueueEntry& b) {
      return std::tuple(a.priority, b.cost, b.task.node, b.task.kind, b.task.round) <
             std::tuple(b.priority, a.cost, a.task.node, a.task.kind, a.task.round);
    }
  };
  using Queue = std::priority_queue<QueueEntry>;

  void choose_batch();
  void pop_tasks(Queue& queue, std::size_t count);
  void merge(const ExpansionTask& task, Expansion& expansion);
  std::uint32_t add_successor(std::uint32_t parent, MoveOutcome& outcome);
  std::uint32_t intern(const ProgressState& progress);
  [[nodiscard]] const MovementProfile& profile_of(const SearchNode& node) const;
  Queue& revisit_queue(std::uint32_t node);
  [[nodiscard]] bool has_repeats() const { return !long_waits_.empty() || !short_waits_.empty() || !revisits_.empty(); }
  void enqueue(Queue& queue, const ExpansionTask& task);
  [[nodiscard]] std::uint64_t stall_limit() const;

  const LevelAnalysis& analysis_;
  SearchBudget limits_;
  SearchListener* listener_;
  double tick_rate_;
  std::size_t max_nodes_;
  SearchGraph graph_;
  std::map<ProgressState, std::uint32_t> progress_ids_;
  std::vector<std::unique_ptr<NodeExpander>> expanders_;

  Queue frontier_;
  /// Lingering until a mover comes, and what follows from it.
  Queue long_waits_;
  /// Those that have only stood still since they were on new ground.
  Queue short_waits_;
  Queue revisits_;
  Queue random_rollouts_;
  std::vector<ExpansionTask> batch_;
  /// How many of its first tasks came from `frontier_`.
  std::size_t frontier_in_batch_ = 0;
  std::vector<Expansion> expansions_;

  std::uint64_t spent_ = 0;
  /// Ticks spent on known ground, less what finds have earned back.
  std::uint64_t stalled_ticks_ = 0;
  bool starts_with_fall_ = false;
  std::optional<PathEnd> arrival_;
  std::uint32_t nearest_node_ = 0;
  Subgoal nearest_subgoal_;
  ThreadPool pool_;
};

}  // namespace surefoot::planner
