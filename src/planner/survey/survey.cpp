// A survey is a `SnapshotSearch` with no goal. It records falls and visits as it goes, and then tries for several more
// rounds to escape from whatever looks like a pit.

#include "surefoot/survey.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <unordered_set>
#include <utility>

#include "game/inspection.hpp"
#include "planner/survey/leaks.hpp"
#include "planner/survey/reachability_graph.hpp"

namespace surefoot {

using namespace planner;

namespace {

/// How many times every place in a pit tries to leave it.
constexpr std::uint32_t escape_rounds = 6;
/// In each round a pit gets at least this many random rollouts, however small it is.
constexpr std::uint32_t min_escape_rollouts = 48;
/// A rollout's round is its seed. Those of escapes start here, so that they do not repeat the search's own.
constexpr std::uint32_t first_escape_round = 1U << 20;

struct FirstVisit {
  PathEnd path_end;
  std::uint64_t tick = 0;
};

}  // namespace

struct SurveyorData {
  SurveyorData(const Game& original, const SearchBudget& budget) : game(original.clone()), analysis(game, {}, true) {
    search.emplace(game, analysis, budget, std::bind_front(&SurveyorData::on_outcome, this));
  }

  void on_outcome(std::uint32_t from_node, const MoveOutcome& outcome, std::uint32_t place) {
    const bool is_start = from_node == no_index;
    const PathEnd path_end{from_node, is_start ? std::nullopt : std::optional(outcome.move)};
    const std::uint32_t from = is_start ? 0 : search->graph().nodes[from_node].place;
    for (const SensorTouch& hit : outcome.stats.sensor_hits) {
      first_visits.try_emplace(hit.object, FirstVisit{path_end, hit.tick});
      if (game::object_info(game, hit.object).role == Role::goal) reachability.add_exit(from, true);
    }
    const RolloutStats& stats = outcome.stats;
    if (stats.status != RolloutStatus::playing) reachability.add_exit(from, false);
    // Keep one fall for each cell. Others, at other times or in other progress states, would only repeat it.
    const std::uint64_t fall_key =
        hash_key(stats.last_ground, analysis.profiles[0].cell_size, stats.has_jumped ? 1 : 0);
    if (stats.status == RolloutStatus::fell_out && fall_keys.insert(fall_key).second)
      falls.push_back({path_end, stats});
    if (place != no_index) reachability.add(from, place, !stats.was_airborne && outcome.move.kind != Move::Kind::use);
  }

  /// Queues a round of escape tasks. Returns false if there is no pit.
  bool start_escapes() {
    const SearchGraph& graph = search->graph();
    const std::vector<std::uint32_t> pits = reachability.pits(graph);
    std::map<std::uint32_t, std::uint32_t> sizes;
    for (const std::uint32_t pit : pits) ++sizes[pit];
    std::vector<ExpansionTask> tasks;
    has_tried.resize(graph.nodes.size());
    for (std::uint32_t node = 0; node < graph.nodes.size(); ++node) {
      const std::uint32_t pit = pits[graph.nodes[node].place];
      if (pit == no_index || graph.nodes[node].is_repeat) continue;
      tasks.push_back({TaskKind::escape_pit, node, has_tried[node] ? round : 0});
      has_tried[node] = true;
      const std::uint32_t rollouts =
          round > 0 && graph.nodes[node].blocked != 0 ? min_escape_rollouts / sizes[pit] + 1 : 0;
      for (std::uint32_t i = 0; i < rollouts; ++i) {
        tasks.push_back({TaskKind::random_rollout, node, first_escape_round + round * 2 * min_escape_rollouts + i});
      }
    }
    search->add_tasks(tasks, reachability.regions(graph));
    return !tasks.empty();
  }

  /// Returns false if there is nothing left to do.
  bool advance() {
    if (round == 0 ? search->has_work() : search->has_work() && !search->is_frontier_empty()) {
      search->run_batch();
    } else if (round == 0 ? search->has_more_to_try() : !search->is_frontier_empty()) {
      is_finished = true;
    } else if (is_finished || round == escape_rounds || !start_escapes()) {
      is_finished = is_complete = true;
    } else {
      ++round;
    }
    return !is_finished;
  }

  [[nodiscard]] std::vector<SurveyLeak> leaks(Rollout& rollout) const {
    double cell_size = 0;
    double jump = 0;
    for (const MovementProfile& profile : analysis.profiles) {
      cell_size = std::max(cell_size, profile.cell_size);
      jump = std::max({jump, profile.max_jump_range(), analysis.abilities[profile.index].range});
    }
    std::vector<SurveyLeak> found;
    for (const auto& group : group_falls(falls, 3 * cell_size, jump + 3 * cell_size)) {
      search->replay(group[0]->path_end, rollout);
      rollout.finish_fall();
      SurveyLeak leak{.object = game::object_of_solid(game, group[0]->stats.last_ground_solid),
                      .needs_jump = group[0]->stats.has_jumped,
                      .inputs = rollout.rows()};
      for (const Fall* fall : group) leak.brinks.push_back(fall->stats.last_ground);
      found.push_back(std::move(leak));
    }
    return found;
  }

  [[nodiscard]] std::vector<SurveyPit> pits(const std::vector<std::uint32_t>& numbers, Rollout& rollout) const {
    std::map<std::uint32_t, SurveyPit> by_number;
    for (std::size_t place = 0; place < numbers.size(); ++place) {
      if (numbers[place] == no_index) continue;
      const PlaceRecord& record = search->graph().records[place];
      SurveyPit& pit = by_number[numbers[place]];
      if (pit.bounds.empty()) {
        search->replay({record.first_node}, rollout);
        pit = {.position = rollout.body().position,
               .object = game::object_of_solid(game, record.ground),
               .inputs = rollout.rows()};
      }
      pit.bounds = merged(pit.bounds, record.position);
      pit.area += record.area;
    }
    std::vector<SurveyPit> found;
    for (auto& [number, pit] : by_number) found.push_back(std::move(pit));
    std::ranges::stable_sort(found, std::greater(), &SurveyPit::area);
    return found;
  }

  Game game;
  LevelAnalysis analysis;
  ReachabilityGraph reachability;
  std::vector<Fall> falls;
  std::unordered_set<std::uint64_t> fall_keys;
  std::map<ObjectIndex, FirstVisit> first_visits;
  /// For each node, whether it has had an escape task.
  std::vector<bool> has_tried;
  std::uint32_t round = 0;
  bool is_finished = false;
  /// Whether it finished because there was nothing more to try, and not for want of budget or memory.
  bool is_complete = false;
  std::optional<SnapshotSearch> search;
};

Surveyor::Surveyor(std::unique_ptr<SurveyorData> data) : data_(std::move(data)) {}
Surveyor::Surveyor(Surveyor&& other) noexcept = default;
Surveyor& Surveyor::operator=(Surveyor&& other) noexcept = default;
Surveyor::~Surveyor() = default;

Result<Surveyor> Surveyor::start(const Game& game, const SurveyOptions& options) {
  const auto budget = SearchBudget::of(game, options.budget, options.threads);
  if (!budget) return budget.error();
  return Surveyor(std::make_unique<SurveyorData>(game, *budget));
}

bool Surveyor::advance(std::uint64_t ticks) {
  const std::uint64_t before = data_->search->spent();
  while (data_->advance()) {
    if (data_->search->spent() - before >= ticks) return true;
  }
  return false;
}

Survey Surveyor::survey() const {
  const SurveyorData& data = *data_;
  const SearchGraph& graph = data.search->graph();
  Rollout rollout(data.game, data.analysis);
  Survey survey{.is_complete = data.is_complete, .spent = data.search->spent()};
  // Nothing counts as a pit until all the escape rounds have failed.
  const std::vector<std::uint32_t> pits =
      survey.is_complete ? data.reachability.pits(graph) : std::vector<std::uint32_t>(graph.records.size(), no_index);
  for (std::size_t place = 0; place < graph.records.size(); ++place) {
    const PlaceRecord& record = graph.records[place];
    survey.places.push_back({record.position, record.width, record.is_on_platform, pits[place] != no_index});
  }
  survey.leaks = data.leaks(rollout);
  survey.pits = data.pits(pits, rollout);
  for (const auto& [object, visit] : data.first_visits) {
    data.search->replay(visit.path_end, rollout);
    survey.visits.push_back({object, rollout.rows(visit.tick)});
  }
  return survey;
}

Result<Survey> survey(const Game& game, const SurveyOptions& options) {
  auto surveyor = Surveyor::start(game, options);
  if (!surveyor) return surveyor.error();
  surveyor->advance(std::numeric_limits<std::uint64_t>::max());
  return surveyor->survey();
}

}  // namespace surefoot
