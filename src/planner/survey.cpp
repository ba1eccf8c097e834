#include "surefoot/survey.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "game/inspection.hpp"
#include "planner/leaks.hpp"
#include "planner/ways.hpp"

namespace surefoot {
namespace {

using planner::none;

/// How often every place in a pit has another go at leaving it.
constexpr std::uint32_t escape_rounds = 6;
/// In each round a pit gets at least this many random moves, however small it is.
constexpr std::uint32_t least_gambles = 48;
/// Those of the search proper are numbered from 0, and these must not repeat them.
constexpr std::uint32_t first_escape_gamble = 1U << 20;

struct Sighted {
  planner::Trail trail;
  std::uint64_t tick = 0;
};

}  // namespace

struct SurveyorData : planner::Witness {
  SurveyorData(const Game& original, const planner::Effort& how)
      : game(original.clone()), scenery(game, {}, true), effort(how) {
    search.emplace(game, scenery, effort, this);
  }

  void note(std::uint32_t from_node, const planner::Outcome& outcome, std::uint32_t place) override {
    const bool is_start = from_node == none;
    const planner::Trail trail{from_node, is_start ? std::nullopt : std::optional(outcome.move)};
    const std::uint32_t from = is_start ? 0 : search->atlas().nodes[from_node].place;
    for (const planner::Sighting& sighting : outcome.sightings) {
      sighted.try_emplace(sighting.object, Sighted{trail, sighting.tick});
      if (game::object_info(game, sighting.object).role == Role::goal) ways.add_exit(from, true);
    }
    const planner::Course& course = outcome.course;
    if (course.fate != planner::Fate::playing) ways.add_exit(from, false);
    // Those from one spot at other times, or in other situations, would only repeat the first.
    const std::uint64_t brink = planner::key_of(course.brink, scenery.agilities[0].cell, course.has_jumped ? 1 : 0);
    if (course.fate == planner::Fate::fell_out && brinks.insert(brink).second) falls.push_back({trail, course});
    if (place != none) ways.add(from, place, !course.has_flown && outcome.move.kind != planner::Move::Kind::use);
  }

  /// Returns false if there is nothing to escape from.
  bool start_escapes() {
    const planner::Atlas& atlas = search->atlas();
    const std::vector<std::uint32_t> pits = ways.pits(atlas);
    std::map<std::uint32_t, std::uint32_t> sizes;
    for (const std::uint32_t pit : pits) ++sizes[pit];
    std::vector<planner::Task> tasks;
    has_tried.resize(atlas.nodes.size());
    for (std::uint32_t node = 0; node < atlas.nodes.size(); ++node) {
      const std::uint32_t pit = pits[atlas.nodes[node].place];
      if (pit == none || atlas.nodes[node].is_repeat) continue;
      tasks.push_back({planner::Task::Kind::escape, node, has_tried[node] ? round : 0});
      has_tried[node] = true;
      const std::uint32_t gambles = round > 0 && atlas.nodes[node].blocked != 0 ? least_gambles / sizes[pit] + 1 : 0;
      for (std::uint32_t i = 0; i < gambles; ++i) {
        tasks.push_back({planner::Task::Kind::gamble, node, first_escape_gamble + round * 2 * least_gambles + i});
      }
    }
    search->add_tasks(tasks, ways.regions(atlas));
    return !tasks.empty();
  }

  /// Returns false if there is nothing left to do.
  bool advance() {
    if (round == 0 ? search->has_work() : search->has_work() && !search->has_covered_new_ground()) {
      search->run_batch();
    } else if (round == 0 ? search->has_more_to_try() : !search->has_covered_new_ground()) {
      is_finished = true;
    } else if (is_finished || round == escape_rounds || !start_escapes()) {
      is_finished = is_complete = true;
    } else {
      ++round;
    }
    return !is_finished;
  }

  [[nodiscard]] std::vector<SurveyLeak> leaks(planner::Pilot& pilot) const {
    double cell = 0;
    double jump = 0;
    for (const planner::Agility& agility : scenery.agilities) {
      cell = std::max(cell, agility.cell);
      jump = std::max(jump, agility.longest_reach());
    }
    std::vector<SurveyLeak> found;
    for (const auto& group : planner::group_falls(falls, 3 * cell, jump + 3 * cell)) {
      search->replay(group[0]->trail, pilot);
      pilot.finish_fall();
      SurveyLeak leak{.object = game::object_of_solid(game, group[0]->course.brink_solid),
                      .needs_jump = group[0]->course.has_jumped,
                      .inputs = pilot.rows()};
      for (const planner::Fall* fall : group) leak.brinks.push_back(fall->course.brink);
      found.push_back(std::move(leak));
    }
    return found;
  }

  [[nodiscard]] std::vector<SurveyPit> pits(const std::vector<std::uint32_t>& numbers, planner::Pilot& pilot) const {
    std::map<std::uint32_t, SurveyPit> by_number;
    for (std::size_t place = 0; place < numbers.size(); ++place) {
      if (numbers[place] == none) continue;
      const planner::PlaceRecord& record = search->atlas().records[place];
      SurveyPit& pit = by_number[numbers[place]];
      if (pit.bounds.empty()) {
        search->replay({record.first_node, std::nullopt}, pilot);
        pit = {.position = pilot.body().position,
               .object = game::object_of_solid(game, record.ground),
               .inputs = pilot.rows()};
      }
      pit.bounds = merged(pit.bounds, record.position);
      pit.area += square(record.width);
    }
    std::vector<SurveyPit> found;
    found.reserve(by_number.size());
    for (auto& [number, pit] : by_number) found.push_back(std::move(pit));
    std::stable_sort(found.begin(), found.end(), [](const auto& a, const auto& b) { return a.area > b.area; });
    return found;
  }

  Game game;
  planner::Scenery scenery;
  planner::Effort effort;
  planner::Ways ways;
  std::vector<planner::Fall> falls;
  std::unordered_set<std::uint64_t> brinks;
  std::map<ObjectIndex, Sighted> sighted;
  /// For each node, whether it has walked every way in search of an escape.
  std::vector<bool> has_tried;
  std::uint32_t round = 0;
  bool is_finished = false;
  /// Whether it finished because there was nothing more to try, and not for want of budget or memory.
  bool is_complete = false;
  std::optional<planner::Search> search;
};

Surveyor::Surveyor(std::unique_ptr<SurveyorData> data) : data_(std::move(data)) {}
Surveyor::Surveyor(Surveyor&& other) noexcept = default;
Surveyor& Surveyor::operator=(Surveyor&& other) noexcept = default;
Surveyor::~Surveyor() = default;

Result<Surveyor> Surveyor::start(const Game& game, const SurveyOptions& options) {
  const auto effort = planner::Effort::of(game, options.budget, options.threads);
  if (!effort) return effort.error();
  return Surveyor(std::make_unique<SurveyorData>(game, *effort));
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
  const planner::Atlas& atlas = data.search->atlas();
  planner::Pilot pilot(data.game, data.scenery);
  Survey survey{.is_complete = data.is_complete, .spent = data.search->spent()};
  // A pit that has not had all its chances to be left is not one yet.
  const std::vector<std::uint32_t> pits =
      survey.is_complete ? data.ways.pits(atlas) : std::vector<std::uint32_t>(atlas.records.size(), none);
  for (std::size_t place = 0; place < atlas.records.size(); ++place) {
    const planner::PlaceRecord& record = atlas.records[place];
    survey.places.push_back({record.position, record.width, record.is_on_mover, pits[place] != none});
  }
  survey.leaks = data.leaks(pilot);
  survey.pits = data.pits(pits, pilot);
  for (const auto& [object, sighted] : data.sighted) {
    data.search->replay(sighted.trail, pilot);
    survey.visits.push_back({object, pilot.rows(sighted.tick)});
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
