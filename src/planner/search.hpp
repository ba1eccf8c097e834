#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <vector>

#include "planner/atlas.hpp"
#include "planner/crew.hpp"
#include "planner/scout.hpp"

namespace surefoot::planner {

/// A node, and perhaps one more move from it.
struct Trail {
  std::uint32_t node = 0;
  std::optional<Move> move;
};

/// Learns of every move that the search plays, in a fixed order.
class Witness {
 public:
  virtual ~Witness() = default;

  /// `place` is where it ended, or `none`.
  virtual void note(std::uint32_t from_node, const Outcome& outcome, std::uint32_t place) = 0;
};

/// The most ticks to play, and the most threads to play them on.
struct Effort {
  [[nodiscard]] static Result<Effort> of(const Game& game, std::optional<std::uint64_t> budget, unsigned threads);

  std::uint64_t budget = 0;
  unsigned threads = 1;
};

/// The search over snapshots. New ground comes first, then known ground at new times, then random moves. Tasks run in
/// batches whose reports are taken in a fixed order, so the number of threads changes nothing.
class Search {
 public:
  Search(const Game& game, const Scenery& scenery, const Effort& effort, Witness* witness = nullptr);

  /// False once the goal is reached, the budget or the memory is spent, or nothing new has turned up for a long time.
  [[nodiscard]] bool has_work() const;
  /// Whether it would go on, but for its budget or its memory.
  [[nodiscard]] bool has_more_to_try() const;
  void run_batch();
  /// Adds tasks that come before all others.
  void add_tasks(std::span<const Task> tasks, std::vector<std::uint32_t> regions);

  [[nodiscard]] const Atlas& atlas() const { return atlas_; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] bool has_covered_new_ground() const { return fresh_.empty(); }
  [[nodiscard]] const std::optional<Trail>& arrival() const { return arrival_; }
  [[nodiscard]] Trail nearest() const { return {nearest_node_, std::nullopt}; }
  [[nodiscard]] const Mark& nearest_mark() const { return nearest_mark_; }

  /// Plays from the start to the end of a trail.
  void replay(const Trail& trail, Pilot& pilot) const;

 private:
  struct Entry {
    int progress = 0;
    double cost = 0;
    Task task;

    /// Whether it comes later. The order is total, so every library's heap gives the same one.
    friend bool operator<(const Entry& a, const Entry& b) {
      return std::tuple(a.progress, b.cost, b.task.node, b.task.kind, b.task.round) <
             std::tuple(b.progress, a.cost, a.task.node, a.task.kind, a.task.round);
    }
  };
  using Queue = std::priority_queue<Entry>;

  void choose_batch();
  void take(Queue& queue, std::size_t count);
  void merge(const Task& task, Report& report);
  std::uint32_t add_footing(std::uint32_t parent, Outcome& outcome);
  std::uint32_t number_of(const Situation& situation);
  [[nodiscard]] const Agility& agility_of(const Node& node) const;
  Queue& later_queue(std::uint32_t node);
  [[nodiscard]] bool has_repeats() const { return !meetings_.empty() || !waiting_.empty() || !again_.empty(); }
  void enqueue(Queue& queue, const Task& task);
  [[nodiscard]] std::uint64_t patience() const;

  const Scenery& scenery_;
  Effort effort_;
  Witness* witness_;
  double tick_rate_;
  std::size_t most_nodes_;
  Atlas atlas_;
  std::map<Situation, std::uint32_t> situation_numbers_;
  std::vector<std::unique_ptr<Scout>> scouts_;

  Queue fresh_;
  /// Lingering until a mover comes, and what follows from it.
  Queue meetings_;
  /// Those that have only stood still since they were on new ground.
  Queue waiting_;
  Queue again_;
  Queue gambles_;
  std::vector<Task> batch_;
  /// How many of its first tasks came from `fresh_`.
  std::size_t fresh_in_batch_ = 0;
  std::vector<Report> reports_;

  std::uint64_t spent_ = 0;
  /// Ticks spent on known ground, less what finds have earned back.
  std::uint64_t fruitless_ = 0;
  bool starts_with_fall_ = false;
  std::optional<Trail> arrival_;
  std::uint32_t nearest_node_ = 0;
  Mark nearest_mark_;
  Crew crew_;
};

}  // namespace surefoot::planner
