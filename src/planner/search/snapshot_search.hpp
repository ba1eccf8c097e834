#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <span>
#include <tuple>
#include <vector>

#include "planner/search/node_expander.hpp"
#include "planner/search/thread_pool.hpp"

namespace surefoot::planner {

/// The end of a path through the search graph: a node, and perhaps one more move that did not make a node.
struct PathEnd {
  std::uint32_t node = 0;
  std::optional<Move> move;
};

/// Is told of every move that the search plays, in a deterministic order. A search with a listener is a survey. `place`
/// is where the move ended, or `no_index` if the body was not supported.
using SearchListener = std::function<void(std::uint32_t from_node, const MoveOutcome& outcome, std::uint32_t place)>;

/// The most ticks to play, and the most threads to play them on.
struct SearchBudget {
  [[nodiscard]] static Result<SearchBudget> of(const Game& game, std::optional<std::uint64_t> ticks, unsigned threads);

  std::uint64_t ticks = 0;
  unsigned threads = 1;
};

/// A best-first search whose states are snapshots of the real game and whose actions are `Move`s. It expands new places
/// first, then known places at new platform timings, and then tries random rollouts. Tasks run in parallel batches
/// whose results are merged in a fixed order, so the search is deterministic on any number of threads.
class SnapshotSearch {
 public:
  SnapshotSearch(const Game& game, const LevelAnalysis& analysis, const SearchBudget& budget,
                 SearchListener listener = {});

  /// False once the goal is reached, the budget or the memory is spent, or the search has stalled.
  [[nodiscard]] bool has_work() const;
  /// Whether it would go on, given the budget and the memory.
  [[nodiscard]] bool has_more_to_try() const;
  void run_batch();
  /// Adds tasks to the frontier, and sets `SearchGraph::regions` for them.
  void add_tasks(std::span<const ExpansionTask> tasks, std::vector<std::uint32_t> regions);

  [[nodiscard]] const SearchGraph& graph() const { return graph_; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] bool is_frontier_empty() const { return frontier_.empty(); }
  [[nodiscard]] bool has_arrived() const { return arrival_.has_value(); }
  /// The path to the goal, or else to the node that came nearest to it.
  [[nodiscard]] PathEnd best_path() const { return arrival_.value_or(PathEnd{nearest_node_}); }
  [[nodiscard]] const Subgoal& nearest_subgoal() const { return nearest_subgoal_; }

  /// Plays a path's moves from the start.
  void replay(const PathEnd& path_end, Rollout& rollout) const;

 private:
  struct QueueEntry {
    int priority = 0;
    double cost = 0;
    ExpansionTask task;

    /// Whether `a` is taken after `b`. The order is total, so every standard library's heap pops in the same order.
    friend bool operator<(const QueueEntry& a, const QueueEntry& b) {
      return std::tuple(a.priority, b.cost, b.task.node, b.task.kind, b.task.round) <
             std::tuple(b.priority, a.cost, a.task.node, a.task.kind, a.task.round);
    }
  };
  using Queue = std::priority_queue<QueueEntry>;

  void choose_batch();
  void pop_tasks(Queue& queue, std::size_t count);
  void merge(const ExpansionTask& task, Expansion& expansion);
  /// Adds a node unless it is a duplicate. Returns its place.
  std::uint32_t add_successor(std::uint32_t parent, MoveOutcome& outcome);
  [[nodiscard]] const MovementProfile& profile_of(const SearchNode& node) const;
  Queue& revisit_queue(std::uint32_t node);
  [[nodiscard]] bool has_repeats() const { return !long_waits_.empty() || !short_waits_.empty() || !revisits_.empty(); }
  [[nodiscard]] bool is_survey() const { return listener_ != nullptr; }
  void enqueue(Queue& queue, const ExpansionTask& task);
  /// The value of `stalled_ticks_` at which the search gives up.
  [[nodiscard]] std::uint64_t stall_limit() const;

  const LevelAnalysis& analysis_;
  SearchBudget budget_;
  SearchListener listener_;
  double tick_rate_;
  std::size_t max_nodes_;
  SearchGraph graph_;
  std::map<ProgressState, std::uint32_t> progress_ids_;
  std::vector<std::unique_ptr<NodeExpander>> expanders_;

  // The open lists.

  /// New places, and known places in a better progress state.
  Queue frontier_;
  /// Waits for a platform to arrive, and the nodes that they end in.
  Queue long_waits_;
  /// Nodes with `has_only_waited`.
  Queue short_waits_;
  /// All other nodes at known places.
  Queue revisits_;
  Queue random_rollouts_;

  std::vector<ExpansionTask> batch_;
  /// How many tasks at the start of the batch came from the frontier.
  std::size_t frontier_in_batch_ = 0;
  std::vector<Expansion> expansions_;

  std::uint64_t spent_ = 0;
  /// Ticks spent away from the frontier. Each discovery takes some off.
  std::uint64_t stalled_ticks_ = 0;
  bool starts_with_fall_ = false;
  std::optional<PathEnd> arrival_;
  std::uint32_t nearest_node_ = 0;
  Subgoal nearest_subgoal_;
  ThreadPool pool_;
};

}  // namespace surefoot::planner
