// The planner runs in two stages: a `PathFollower` on the navigation graph and, if that fails, a `SnapshotSearch`.

#include <limits>
#include <utility>

#include "planner/route/obstacle.hpp"
#include "planner/route/path_follower.hpp"
#include "planner/search/snapshot_search.hpp"
#include "surefoot/route.hpp"

namespace surefoot {

using namespace planner;

namespace {

/// The path follower gets the budget divided by this.
constexpr std::uint64_t path_budget_divisor = 32;

/// Replays inputs from the start. A route counts as found only if this reaches the goal.
Route verify_route(const Game& game, const LevelAnalysis& analysis, std::span<const InputRow> inputs) {
  Rollout rollout(game, analysis);
  const std::uint64_t last_tick = inputs.empty() ? 0 : inputs.back().tick;
  Rollout::SavePoint alive;
  rollout.save(alive);
  while (rollout.game().ticks() < last_tick && rollout.tick_as_given(input_at(inputs, rollout.game().ticks() + 1))) {
    if (rollout.is_supported()) rollout.save(alive);
  }
  if (rollout.has_arrived()) return {true, rollout.rows(), rollout.body().position};
  rollout.restore(alive);
  Route route{false, rollout.rows(), rollout.body().position, rollout.subgoal().distance};
  route.obstacle = find_obstacle(rollout);
  return route;
}

}  // namespace

struct PlannerData {
  PlannerData(const Game& original, Objective objective, const RouteOptions& options, const SearchBudget& limits)
      : game(original.clone()),
        analysis(game, std::move(objective), options.allow_harm),
        budget(limits),
        follower(game, analysis, options.max_plans, limits.ticks / path_budget_divisor + 1) {}

  [[nodiscard]] std::uint64_t spent() const { return follower.spent() + (search ? search->spent() : 0); }
  [[nodiscard]] bool has_arrived() const {
    return follower.rollout().has_arrived() || (search && search->has_arrived());
  }

  /// Whether the best route so far is that of the search, and not that of the follower.
  [[nodiscard]] bool is_search_ahead() const {
    if (!search) return false;
    const Rollout& walk = follower.rollout();
    return search->has_arrived() || !walk.is_playing() || !walk.subgoal().is_nearer_than(search->nearest_subgoal());
  }

  /// Returns false if there is nothing left to do.
  bool advance() {
    if (follower.has_work()) {
      follower.advance();
    } else if (has_arrived() || (search && (!search->has_work() || spent() >= budget.ticks))) {
      return false;
    } else if (search) {
      search->run_batch();
    } else {
      search.emplace(game, analysis, budget);
    }
    return true;
  }

  Game game;
  LevelAnalysis analysis;
  SearchBudget budget;
  PathFollower follower;
  std::optional<SnapshotSearch> search;
};

Planner::Planner(std::unique_ptr<PlannerData> data) : data_(std::move(data)) {}
Planner::Planner(Planner&& other) noexcept = default;
Planner& Planner::operator=(Planner&& other) noexcept = default;
Planner::~Planner() = default;

Result<Planner> Planner::start(const Game& game, const RouteOptions& options) {
  auto objective = Objective::of(game, options.goal);
  if (!objective) return objective.error();
  const auto budget = SearchBudget::of(game, options.budget, options.threads);
  if (!budget) return budget.error();
  return Planner(std::make_unique<PlannerData>(game, std::move(objective).value(), options, *budget));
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
  const Subgoal subgoal = data.is_search_ahead() ? data.search->nearest_subgoal() : data.follower.rollout().subgoal();
  const std::uint32_t places = data.search ? data.search->graph().places.size() : data.follower.places();
  return {data.spent(), data.budget.ticks, data.follower.plans(), places, data.has_arrived() ? 0 : subgoal.distance};
}

Route Planner::route() const {
  const PlannerData& data = *data_;
  if (!data.is_search_ahead()) return verify_route(data.game, data.analysis, data.follower.rollout().rows());
  Rollout rollout(data.game, data.analysis);
  data.search->replay(data.search->best_path(), rollout);
  return verify_route(data.game, data.analysis, rollout.rows());
}

Result<Route> solve(const Game& game, const RouteOptions& options) {
  auto planner = Planner::start(game, options);
  if (!planner) return planner.error();
  planner->advance(std::numeric_limits<std::uint64_t>::max());
  return planner->route();
}

Result<Route> try_route(const Game& game, std::span<const InputRow> inputs, const RouteOptions& options) {
  auto objective = Objective::of(game, options.goal);
  if (!objective) return objective.error();
  return verify_route(game, LevelAnalysis(game, std::move(objective).value(), options.allow_harm), inputs);
}

}  // namespace surefoot
