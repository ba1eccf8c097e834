#include <algorithm>
#include <utility>

#include "planner/route/obstacle.hpp"
#include "planner/route/path_follower.hpp"
#include "planner/search/snapshot_search.hpp"
#include "surefoot/route.hpp"

namespace surefoot {
namespace {

/// Plans over the ground get one part in this many of the budget.
constexpr std::uint64_t path_budget_divisor = 32;

/// The one way in which a route comes to be `found`.
Route verify_route(const Game& game, const planner::LevelAnalysis& analysis, std::span<const InputRow> inputs) {
  planner::Rollout rollout(game, analysis);
  const std::uint64_t last_tick = inputs.empty() ? 0 : inputs.back().tick;
  planner::Rollout::SavePoint alive;
  rollout.save(alive);
  while (rollout.game().ticks() < last_tick && rollout.tick_as_given(input_at(inputs, rollout.game().ticks() + 1))) {
    if (rollout.body().grounded) rollout.save(alive);
  }
  if (rollout.stats().status == planner::RolloutStatus::arrived) return {true, rollout.rows(), rollout.body().position};
  rollout.restore(alive);
  Route route{false, rollout.rows(), rollout.body().position, analysis.objective.next_subgoal(rollout.game()).distance};
  route.obstacle = planner::find_obstacle(rollout);
  return route;
}

}  // namespace

struct PlannerData {
  PlannerData(const Game& original, planner::Objective objective, const RouteOptions& options,
              const planner::SearchBudget& limits)
      : game(original.clone()),
        analysis(game, std::move(objective), options.allow_harm),
        limits(limits),
        follower(game, analysis, options.max_plans, limits.budget / path_budget_divisor + 1) {}

  [[nodiscard]] bool has_follower_arrived() const {
    return follower.rollout().stats().status == planner::RolloutStatus::arrived;
  }
  [[nodiscard]] std::uint64_t spent() const { return follower.spent() + (search ? search->spent() : 0); }
  [[nodiscard]] planner::Subgoal follower_subgoal() const {
    return analysis.objective.next_subgoal(follower.rollout().game());
  }

  [[nodiscard]] bool is_search_ahead() const {
    return search && (search->arrival() || !follower.rollout().is_playing() ||
                      !follower_subgoal().is_nearer_than(search->nearest_subgoal()));
  }

  /// Returns false if there is nothing left to do.
  bool advance() {
    if (follower.has_work()) {
      follower.advance();
    } else if (has_follower_arrived() || (search && (!search->has_work() || spent() >= limits.budget))) {
      return false;
    } else if (search) {
      search->run_batch();
    } else {
      search.emplace(game, analysis, limits);
    }
    return true;
  }

  Game game;
  planner::LevelAnalysis analysis;
  planner::SearchBudget limits;
  planner::PathFollower follower;
  std::optional<planner::SnapshotSearch> search;
};

Planner::Planner(std::unique_ptr<PlannerData> data) : data_(std::move(data)) {}
Planner::Planner(Planner&& other) noexcept = default;
Planner& Planner::operator=(Planner&& other) noexcept = default;
Planner::~Planner() = default;

Result<Planner> Planner::start(const Game& game, const RouteOptions& options) {
  auto objective = planner::Objective::of(game, options.goal);
  if (!objective) return objective.error();
  const auto limits = planner::SearchBudget::of(game, options.budget, options.threads);
  if (!limits) return limits.error();
  return Planner(std::make_unique<PlannerData>(game, std::move(objective).value(), options, *limits));
}

bool Planner::advance(std::uint64_t ticks) {
  const std::uint64_t before = data_->spent();
  while (data_->advance()) {
    if (data_->spent() - before >= ticks) return true;
  }
  return false;
}

PlannerProgress Planner::progress() const {
  const PlannerData& data = *data_;
  const bool has_arrived = data.has_follower_arrived() || (data.search && data.search->arrival());
  const double distance =
      data.is_search_ahead() ? data.search->nearest_subgoal().distance : data.follower_subgoal().distance;
  return {data.spent(), data.limits.budget, data.follower.plans(),
          data.search ? data.search->graph().places.size() : data.follower.places(), has_arrived ? 0 : distance};
}

Route Planner::route() const {
  const PlannerData& data = *data_;
  if (!data.is_search_ahead()) return verify_route(data.game, data.analysis, data.follower.rollout().rows());
  planner::Rollout rollout(data.game, data.analysis);
  data.search->replay(data.search->arrival().value_or(data.search->nearest()), rollout);
  return verify_route(data.game, data.analysis, rollout.rows());
}

Result<Route> solve(const Game& game, const RouteOptions& options) {
  auto planner = Planner::start(game, options);
  if (!planner) return planner.error();
  planner->advance(std::numeric_limits<std::uint64_t>::max());
  return planner->route();
}

Result<Route> try_route(const Game& game, std::span<const InputRow> inputs, const RouteOptions& options) {
  auto objective = planner::Objective::of(game, options.goal);
  if (!objective) return objective.error();
  return verify_route(game, planner::LevelAnalysis(game, std::move(objective).value(), options.allow_harm), inputs);
}

}  // namespace surefoot
