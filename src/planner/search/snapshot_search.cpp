#include "planner/search/snapshot_search.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "game/inspection.hpp"

namespace surefoot::planner {
namespace {

constexpr double default_budget = 32e6;
constexpr std::uint64_t max_budget = std::uint64_t{1} << 50;
constexpr unsigned max_threads = 64;
/// The stall limit is the budget divided by this.
constexpr std::uint64_t stall_divisor = 20;
/// This many discoveries earn back the whole stall limit.
constexpr std::uint64_t finds_to_reset_stall = 16;
constexpr std::uint64_t survey_finds_to_reset_stall = 1024;
/// Once only random rollouts are left, a survey stalls after at most this many ticks for each known place.
constexpr std::uint64_t survey_stall_per_place = 200;
/// In ticks at the default rate. It is the stall limit of the checker's default budget for a survey.
constexpr double min_survey_stall_limit = 16e6 / stall_divisor;
constexpr std::size_t max_memory = std::size_t{1} << 30;

constexpr std::size_t batch_size = 64;
/// The w of the cost w * g + h, where g is the time so far. Lower is greedier, and gives longer routes.
constexpr double path_cost_weight = 0.3;
/// In cells: how much worse than the best frontier task another may be, and still join its batch.
constexpr double batch_spread = 3;

std::size_t node_limit(const Game& game) {
  return max_memory / (sizeof(SearchNode) + sizeof(PlaceRecord) + 256 + game::snapshot_size(game));
}

}  // namespace

Result<SearchBudget> SearchBudget::of(const Game& game, std::optional<std::uint64_t> ticks, unsigned threads) {
  if (ticks == 0U) return Error{"budget: must be at least 1"};
  const auto usual = static_cast<std::uint64_t>(default_budget * std::max(game.tick_rate() / default_tick_rate, 1.0));
  if (threads == 0) threads = std::thread::hardware_concurrency();
  return SearchBudget{std::min(ticks.value_or(usual), max_budget), std::clamp(threads, 1U, max_threads)};
}

SnapshotSearch::SnapshotSearch(const Game& game, const LevelAnalysis& analysis, const SearchBudget& budget,
                               SearchListener listener)
    : analysis_(analysis),
      budget_(budget),
      listener_(std::move(listener)),
      tick_rate_(game.tick_rate()),
      max_nodes_(node_limit(game)),
      pool_(budget.threads) {
  for (unsigned i = 0; i < budget.threads; ++i)
    expanders_.push_back(std::make_unique<NodeExpander>(game, analysis, graph_));
  graph_.is_touched.resize(analysis.is_interesting.size());
  Expansion expansion = expanders_[0]->expand_root();
  MoveOutcome& outcome = expansion.outcomes[0];
  starts_with_fall_ = outcome.successor->time > 0;
  nearest_subgoal_ = outcome.successor->subgoal;
  spent_ = expansion.spent;
  const std::uint32_t place = add_successor(no_index, outcome);
  if (outcome.stats.status == RolloutStatus::arrived) arrival_ = PathEnd{no_index};
  if (is_survey()) listener_(no_index, outcome, place);
}

std::uint64_t SnapshotSearch::stall_limit() const {
  if (!is_survey()) return budget_.ticks / stall_divisor;
  // A small budget must not make a survey give up sooner and still count as complete.
  const auto least = static_cast<std::uint64_t>(min_survey_stall_limit * std::max(tick_rate_ / default_tick_rate, 1.0));
  const std::uint64_t share = std::max(budget_.ticks / stall_divisor, least);
  return has_repeats() ? share : std::min(share, survey_stall_per_place * graph_.places.size());
}

bool SnapshotSearch::has_work() const {
  return !arrival_ && spent_ < budget_.ticks && graph_.nodes.size() < max_nodes_ && has_more_to_try();
}

bool SnapshotSearch::has_more_to_try() const {
  return !frontier_.empty() || (stalled_ticks_ < stall_limit() && (has_repeats() || !random_rollouts_.empty()));
}

const MovementProfile& SnapshotSearch::profile_of(const SearchNode& node) const {
  return analysis_.profiles[graph_.progress_states[node.progress].character];
}

SnapshotSearch::Queue& SnapshotSearch::revisit_queue(std::uint32_t node) {
  if (graph_.nodes[node].move.kind == Move::Kind::wait_for_platform) return long_waits_;
  return graph_.nodes[node].has_only_waited ? short_waits_ : revisits_;
}

void SnapshotSearch::enqueue(Queue& queue, const ExpansionTask& task) {
  const SearchNode& node = graph_.nodes[task.node];
  const MovementProfile& profile = profile_of(node);
  const double air_time = profile.air_ticks(0) / tick_rate_;
  QueueEntry entry{graph_.progress_states[node.progress].score(), path_cost_weight * node.time + node.heuristic, task};
  // Put jumps off until the nearby ground has been walked, so that few are aimed at places that a walk reaches.
  if (task.kind == TaskKind::jump && !node.is_repeat) entry.cost += 2 * air_time;
  if (task.kind == TaskKind::random_rollout) {
    const double rounds = task.round + (node.blocked == 0 ? 8 : 1);
    // Nodes near the subgoal get up to four times as many rollouts, but every node gets some.
    const double remoteness = 1 + 3 * node.heuristic / (node.heuristic + 4 * air_time);
    entry = {0, rounds * remoteness / (1 + entry.priority), task};
  }
  queue.push(entry);
}

void SnapshotSearch::add_tasks(std::span<const ExpansionTask> tasks, std::vector<std::uint32_t> regions) {
  graph_.regions = std::move(regions);
  for (const ExpansionTask& task : tasks) frontier_.push({0, 0, task});
}

void SnapshotSearch::pop_tasks(Queue& queue, std::size_t count) {
  if (queue.empty()) return;
  const QueueEntry best = queue.top();
  const MovementProfile& profile = profile_of(graph_.nodes[best.task.node]);
  const bool is_frontier = &queue == &frontier_ && profile.max_speed > 0;
  const double worst =
      is_frontier ? best.cost + batch_spread * profile.cell_size / profile.max_speed / tick_rate_ : infinity;
  for (; count > 0 && !queue.empty() && queue.top().priority == best.priority && queue.top().cost <= worst; --count) {
    batch_.push_back(queue.top().task);
    queue.pop();
  }
}

void SnapshotSearch::choose_batch() {
  batch_.clear();
  pop_tasks(frontier_, batch_size);
  frontier_in_batch_ = batch_.size();
  if (frontier_in_batch_ == 0) {
    // Long waits make long routes, so they are held back until the others have had a chance.
    if (stalled_ticks_ > stall_limit() / 8 || (short_waits_.empty() && revisits_.empty()))
      pop_tasks(long_waits_, batch_size / 16);
    pop_tasks(short_waits_, batch_size / 2);
    pop_tasks(revisits_, batch_size - batch_.size());
    pop_tasks(random_rollouts_, batch_.empty() ? batch_size : batch_.size() / 4 + 1);
    return;
  }
  if (is_survey() && stalled_ticks_ >= stall_limit()) return;
  // The frontier can be almost endless, so the other lists get a share. Random rollouts make odd routes, and start
  // late.
  pop_tasks(short_waits_, frontier_in_batch_ / 4 + 1);
  pop_tasks(revisits_, frontier_in_batch_ / 8 + 1);
  if (!is_survey() && spent_ > stall_limit()) pop_tasks(random_rollouts_, frontier_in_batch_ / 16 + 1);
}

void SnapshotSearch::run_batch() {
  choose_batch();
  expansions_.resize(batch_.size());
  pool_.run(batch_.size(),
            [this](unsigned worker, std::size_t job) { expansions_[job] = expanders_[worker]->expand(batch_[job]); });
  for (std::size_t job = 0; job < batch_.size(); ++job) {
    const ExpansionTask& task = batch_[job];
    Expansion& expansion = expansions_[job];
    merge(task, expansion);
    const bool is_frontier = job < frontier_in_batch_;
    // A tick with probe locomotion takes much longer, so it counts double towards giving up.
    if (!is_frontier) stalled_ticks_ += expansion.spent * (profile_of(graph_.nodes[task.node]).settings.probes ? 2 : 1);
    using enum TaskKind;
    if (task.kind == random_rollout && !is_frontier) enqueue(random_rollouts_, {task.kind, task.node, task.round + 1});
    if (task.kind != walk) continue;
    if (expansion.should_jump) enqueue(is_frontier ? frontier_ : revisit_queue(task.node), {jump, task.node});
    if (!graph_.nodes[task.node].is_repeat) enqueue(random_rollouts_, {random_rollout, task.node});
    if (expansion.should_wait) enqueue(long_waits_, {wait_for_platform, task.node});
  }
}

void SnapshotSearch::merge(const ExpansionTask& task, Expansion& expansion) {
  spent_ += expansion.spent;
  graph_.nodes[task.node].blocked = expansion.blocked;
  graph_.nodes[task.node].is_expanded = true;
  for (const std::uint64_t target : expansion.attempts) ++graph_.attempts[target];
  for (MoveOutcome& outcome : expansion.outcomes) {
    if (outcome.stats.status == RolloutStatus::arrived && !arrival_) arrival_ = PathEnd{task.node, outcome.move};
    const std::uint32_t place = outcome.successor ? add_successor(task.node, outcome) : no_index;
    if (!is_survey()) continue;
    for (const SensorTouch& hit : outcome.stats.sensor_hits) graph_.is_touched[hit.object] = true;
    listener_(task.node, outcome, place);
  }
}

std::uint32_t SnapshotSearch::add_successor(std::uint32_t parent, MoveOutcome& outcome) {
  Successor& successor = *outcome.successor;
  const std::uint32_t place = graph_.places.find_or_add(successor.square);
  const bool is_new_place = place == graph_.records.size();
  if (is_new_place) graph_.records.push_back(successor.record);
  PlaceRecord& record = graph_.records[place];
  record.is_near_platform = record.is_near_platform || successor.record.is_near_platform;
  const auto [entry, is_new_progress] = progress_ids_.try_emplace(successor.progress, graph_.progress_states.size());
  if (is_new_progress) graph_.progress_states.push_back(successor.progress);
  const std::uint32_t progress = entry->second;
  const auto is_first = [&](std::uint64_t key, std::int64_t at) {
    return key != 0 && graph_.timing_keys.insert(hash_key({at, progress}, key)).second;
  };
  const bool is_new_here = !graph_.is_dominated(place, successor.progress, successor.door_timer);
  const bool is_new_ride = is_first(successor.ride, -1);
  const bool is_new_time = is_first(successor.timing, place);
  const bool is_nearest = successor.subgoal.is_nearer_than(nearest_subgoal_);
  if (!is_new_here && !is_new_ride && !is_new_time && !is_nearest) return place;

  const bool is_frontier =
      is_new_ride || (is_new_here && !graph_.is_dominated(place, successor.progress, successor.door_timer,
                                                          &ProgressState::probably_dominates));
  const MovementProfile& profile = analysis_.profiles[successor.progress.character];
  const double heuristic = profile.max_speed > 0 ? successor.subgoal.distance / profile.max_speed / tick_rate_ : 0;
  const auto number = static_cast<std::uint32_t>(graph_.nodes.size());
  graph_.nodes.push_back({.snapshot = std::move(successor.snapshot),
                          .move = outcome.move,
                          .parent = parent,
                          .place = place,
                          .progress = progress,
                          .next_at_place = is_new_here ? std::exchange(record.first_node, number) : no_index,
                          .time = successor.time,
                          .heuristic = heuristic,
                          .door_timer = successor.door_timer,
                          .is_repeat = !is_new_here && !is_new_ride});
  if (is_nearest) {
    if (successor.subgoal.distance < nearest_subgoal_.distance - profile.cell_size) stalled_ticks_ = 0;
    nearest_node_ = number;
    nearest_subgoal_ = successor.subgoal;
  }
  // Unaimed moves keep finding scraps at the edge of known ground, and earn nothing. A real find soon leads to aimed
  // ones.
  const Move& move = outcome.move;
  const bool is_aimed = move.kind == Move::Kind::ability_jump
                            ? move.is_aimed
                            : move.kind != Move::Kind::random_rollout && move.kind != Move::Kind::running_jump;
  if (is_aimed && (is_survey() ? is_new_place : is_frontier)) {
    const std::uint64_t finds = is_survey() ? survey_finds_to_reset_stall : finds_to_reset_stall;
    stalled_ticks_ -= std::min(stalled_ticks_, stall_limit() / finds);
  }
  if (SearchNode& node = graph_.nodes.back(); node.is_repeat && node.move.kind == Move::Kind::wait) {
    node.has_only_waited = !graph_.nodes[parent].is_repeat || graph_.nodes[parent].has_only_waited;
  }
  enqueue(is_frontier ? frontier_ : revisit_queue(number), {TaskKind::walk, number});
  return place;
}

void SnapshotSearch::replay(const PathEnd& path_end, Rollout& rollout) const {
  rollout.restart(analysis_.start);
  if (starts_with_fall_ || path_end.node == no_index) hold_until_landed(rollout, {});
  std::vector<const Move*> moves;
  if (path_end.move) moves.push_back(&*path_end.move);
  for (std::uint32_t node = path_end.node; node != no_index && node != 0; node = graph_.nodes[node].parent) {
    moves.push_back(&graph_.nodes[node].move);
  }
  std::for_each(moves.rbegin(), moves.rend(), [&](const Move* move) { play(rollout, *move); });
}

}  // namespace surefoot::planner
