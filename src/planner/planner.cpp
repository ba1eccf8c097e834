#include <algorithm>
#include <utility>

#include "planner/obstacle.hpp"
#include "planner/search.hpp"
#include "planner/walker.hpp"
#include "surefoot/route.hpp"

namespace surefoot {
namespace {

/// Plans over the ground get one part in this many of the budget.
constexpr std::uint64_t walker_share = 32;

/// The one way in which a route comes to be `found`.
Route judge(const Game& game, const planner::Scenery& scenery, std::span<const InputRow> inputs) {
  planner::Pilot pilot(game, scenery);
  const std::uint64_t last_tick = inputs.empty() ? 0 : inputs.back().tick;
  planner::Pilot::Moment alive;
  pilot.save(alive);
  while (pilot.game().ticks() < last_tick && pilot.tick_as_given(input_at(inputs, pilot.game().ticks() + 1))) {
    if (pilot.body().grounded) pilot.save(alive);
  }
  if (pilot.course().fate == planner::Fate::arrived) return {true, pilot.rows(), pilot.body().position};
  pilot.go_back(alive);
  Route route{false, pilot.rows(), pilot.body().position, scenery.objective.next_mark(pilot.game()).distance};
  route.obstacle = planner::find_obstacle(pilot);
  return route;
}

}  // namespace

struct PlannerData {
  PlannerData(const Game& original, planner::Objective objective, const RouteOptions& options,
              const planner::Effort& how)
      : game(original.clone()),
        scenery(game, std::move(objective), options.allow_harm),
        effort(how),
        walker(game, scenery, options.max_plans, how.budget / walker_share + 1) {}

  [[nodiscard]] bool has_walked_there() const { return walker.pilot().course().fate == planner::Fate::arrived; }
  [[nodiscard]] std::uint64_t spent() const { return walker.spent() + (search ? search->spent() : 0); }
  [[nodiscard]] planner::Mark walker_mark() const { return scenery.objective.next_mark(walker.pilot().game()); }

  [[nodiscard]] bool is_search_ahead() const {
    return search &&
           (search->arrival() || !walker.pilot().is_playing() || !walker_mark().is_nearer_than(search->nearest_mark()));
  }

  /// Returns false if there is nothing left to do.
  bool advance() {
    if (walker.has_work()) {
      walker.advance();
    } else if (has_walked_there() || (search && (!search->has_work() || spent() >= effort.budget))) {
      return false;
    } else if (search) {
      search->run_batch();
    } else {
      search.emplace(game, scenery, effort);
    }
    return true;
  }

  Game game;
  planner::Scenery scenery;
  planner::Effort effort;
  planner::Walker walker;
  std::optional<planner::Search> search;
};

Planner::Planner(std::unique_ptr<PlannerData> data) : data_(std::move(data)) {}
Planner::Planner(Planner&& other) noexcept = default;
Planner& Planner::operator=(Planner&& other) noexcept = default;
Planner::~Planner() = default;

Result<Planner> Planner::start(const Game& game, const RouteOptions& options) {
  auto objective = planner::Objective::of(game, options.goal);
  if (!objective) return objective.error();
  const auto effort = planner::Effort::of(game, options.budget, options.threads);
  if (!effort) return effort.error();
  return Planner(std::make_unique<PlannerData>(game, std::move(objective).value(), options, *effort));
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
  const bool has_arrived = data.has_walked_there() || (data.search && data.search->arrival());
  const double distance = data.is_search_ahead() ? data.search->nearest_mark().distance : data.walker_mark().distance;
  return {data.spent(), data.effort.budget, data.walker.plans(),
          data.search ? data.search->atlas().places.size() : data.walker.places(), has_arrived ? 0 : distance};
}

Route Planner::route() const {
  const PlannerData& data = *data_;
  if (!data.is_search_ahead()) return judge(data.game, data.scenery, data.walker.pilot().rows());
  planner::Pilot pilot(data.game, data.scenery);
  data.search->replay(data.search->arrival().value_or(data.search->nearest()), pilot);
  return judge(data.game, data.scenery, pilot.rows());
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
  return judge(game, planner::Scenery(game, std::move(objective).value(), options.allow_harm), inputs);
}

}  // namespace surefoot
