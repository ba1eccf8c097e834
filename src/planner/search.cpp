#include "planner/search.hpp"

#include <algorithm>
#include <utility>

#include "game/inspection.hpp"

namespace surefoot::planner {
namespace {

constexpr double usual_budget = 32e6;
constexpr std::uint64_t most_budget = std::uint64_t{1} << 50;
constexpr unsigned most_threads = 64;
/// The search gives up after one part in this many of its budget has found nothing new.
constexpr std::uint64_t patience_share = 20;
constexpr std::uint64_t finds_to_start_afresh = 16;
constexpr std::uint64_t survey_finds_to_start_afresh = 1024;
/// A survey has no goal to hope for, so it also gives up after this many ticks for each place that it knows.
constexpr std::uint64_t survey_patience = 200;
/// In ticks at the usual rate: that share of the budget which the checker gives a survey by default.
constexpr double least_survey_patience = 16e6 / patience_share;
constexpr std::size_t most_memory = std::size_t{1} << 30;

constexpr std::size_t batch_size = 64;
/// How much the time so far counts beside the time to go. Lower is greedier, and gives longer routes.
constexpr double weight_of_the_past = 0.3;
/// In cells: how much worse than the best a task may be, to go in the same batch.
constexpr double batch_spread = 3;

std::size_t node_limit(const Game& game) {
  return most_memory / (sizeof(Node) + sizeof(PlaceRecord) + 256 + game::snapshot_size(game));
}

}  // namespace

Result<Effort> Effort::of(const Game& game, std::optional<std::uint64_t> budget, unsigned threads) {
  if (budget == 0U) return Error{"budget: must be at least 1"};
  const auto usual = static_cast<std::uint64_t>(usual_budget * std::max(game.tick_rate() / default_tick_rate, 1.0));
  if (threads == 0) threads = std::thread::hardware_concurrency();
  return Effort{std::min(budget.value_or(usual), most_budget), std::clamp(threads, 1U, most_threads)};
}

Search::Search(const Game& game, const Scenery& scenery, const Effort& effort, Witness* witness)
    : scenery_(scenery),
      effort_(effort),
      witness_(witness),
      tick_rate_(game.tick_rate()),
      most_nodes_(node_limit(game)),
      crew_(effort.threads) {
  for (unsigned i = 0; i < effort.threads; ++i) scouts_.push_back(std::make_unique<Scout>(game, scenery, atlas_));
  atlas_.is_sighted.resize(scenery.is_lure.size());
  Report report = scouts_[0]->begin();
  Outcome& outcome = report.outcomes[0];
  starts_with_fall_ = outcome.footing->time > 0;
  nearest_mark_ = outcome.footing->mark;
  spent_ = report.spent;
  const std::uint32_t place = add_footing(none, outcome);
  if (outcome.course.fate == Fate::arrived) arrival_ = Trail{none, std::nullopt};
  if (witness_ != nullptr) witness_->note(none, outcome, place);
}

std::uint64_t Search::patience() const {
  if (witness_ == nullptr) return effort_.budget / patience_share;
  // A small budget must not make a survey give up sooner and still count as complete.
  const auto least = static_cast<std::uint64_t>(least_survey_patience * std::max(tick_rate_ / default_tick_rate, 1.0));
  const std::uint64_t share = std::max(effort_.budget / patience_share, least);
  return has_repeats() ? share : std::min(share, survey_patience * atlas_.places.size());
}

bool Search::has_work() const {
  return !arrival_ && spent_ < effort_.budget && atlas_.nodes.size() < most_nodes_ && has_more_to_try();
}

bool Search::has_more_to_try() const {
  return !fresh_.empty() || (fruitless_ < patience() && (has_repeats() || !gambles_.empty()));
}

const Agility& Search::agility_of(const Node& node) const {
  return scenery_.agilities[atlas_.situations[node.situation].character];
}

Search::Queue& Search::later_queue(std::uint32_t node) {
  if (atlas_.nodes[node].move.kind == Move::Kind::linger) return meetings_;
  return atlas_.nodes[node].has_only_waited ? waiting_ : again_;
}

void Search::enqueue(Queue& queue, const Task& task) {
  const Node& node = atlas_.nodes[task.node];
  const Agility& agility = agility_of(node);
  const double air_time = agility.air_ticks(0) / tick_rate_;
  Entry entry{atlas_.situations[node.situation].progress(), weight_of_the_past * node.time + node.time_to_go, task};
  // Jumps wait until the ground round them has been walked, so that few are aimed at what can be walked to.
  if (task.kind == Task::Kind::jump && !node.is_repeat) entry.cost += 2 * air_time;
  if (task.kind == Task::Kind::gamble) {
    const double rounds = task.round + (node.blocked == 0 ? 8 : 1);
    // The way on is likelier to start near the mark, but may start anywhere.
    const double remoteness = 1 + 3 * node.time_to_go / (node.time_to_go + 4 * air_time);
    entry = {0, rounds * remoteness / (1 + entry.progress), task};
  }
  queue.push(entry);
}

void Search::add_tasks(std::span<const Task> tasks, std::vector<std::uint32_t> regions) {
  atlas_.regions = std::move(regions);
  for (const Task& task : tasks) fresh_.push({0, 0, task});
}

void Search::take(Queue& queue, std::size_t count) {
  if (queue.empty()) return;
  const Entry best = queue.top();
  const Agility& agility = agility_of(atlas_.nodes[best.task.node]);
  const bool is_choosy = &queue == &fresh_ && agility.stride > 0;
  const double worst = is_choosy ? best.cost + batch_spread * agility.cell / agility.stride / tick_rate_ : infinity;
  for (; count > 0 && !queue.empty() && queue.top().progress == best.progress && queue.top().cost <= worst; --count) {
    batch_.push_back(queue.top().task);
    queue.pop();
  }
}

void Search::choose_batch() {
  batch_.clear();
  take(fresh_, batch_size);
  fresh_in_batch_ = batch_.size();
  if (fresh_in_batch_ == 0) {
    // Long waits make long routes, so short ones get their chance first.
    if (fruitless_ > patience() / 8 || (waiting_.empty() && again_.empty())) take(meetings_, batch_size / 16);
    take(waiting_, batch_size / 2);
    take(again_, batch_size - batch_.size());
    take(gambles_, batch_.empty() ? batch_size : batch_.size() / 4 + 1);
    return;
  }
  if (witness_ != nullptr && fruitless_ >= patience()) return;
  // New ground can be all but endless, so the others get a share meanwhile. Random moves make odd routes, and wait.
  take(waiting_, fresh_in_batch_ / 4 + 1);
  take(again_, fresh_in_batch_ / 8 + 1);
  if (witness_ == nullptr && spent_ > patience()) take(gambles_, fresh_in_batch_ / 16 + 1);
}

void Search::run_batch() {
  choose_batch();
  reports_.resize(batch_.size());
  crew_.run(batch_.size(),
            [this](unsigned member, std::size_t job) { reports_[job] = scouts_[member]->run(batch_[job]); });
  for (std::size_t job = 0; job < batch_.size(); ++job) {
    const Task& task = batch_[job];
    Report& report = reports_[job];
    merge(task, report);
    const bool is_fresh = job < fresh_in_batch_;
    // A tick of the probe mover takes much longer, and nobody likes to wait for a no.
    if (!is_fresh) fruitless_ += report.spent * (agility_of(atlas_.nodes[task.node]).settings.probes ? 2 : 1);
    if (task.kind == Task::Kind::walk && report.should_jump)
      enqueue(is_fresh ? fresh_ : later_queue(task.node), {Task::Kind::jump, task.node});
    if (task.kind == Task::Kind::walk && !atlas_.nodes[task.node].is_repeat)
      enqueue(gambles_, {Task::Kind::gamble, task.node});
    if (task.kind == Task::Kind::walk && report.should_linger) enqueue(meetings_, {Task::Kind::linger, task.node});
    if (task.kind == Task::Kind::gamble && !is_fresh) enqueue(gambles_, {task.kind, task.node, task.round + 1});
  }
}

void Search::merge(const Task& task, Report& report) {
  spent_ += report.spent;
  atlas_.nodes[task.node].blocked = report.blocked;
  atlas_.nodes[task.node].has_walked = true;
  for (const std::uint64_t target : report.attempts) ++atlas_.attempts[target];
  for (Outcome& outcome : report.outcomes) {
    if (outcome.course.fate == Fate::arrived && !arrival_) arrival_ = Trail{task.node, outcome.move};
    const std::uint32_t place = outcome.footing ? add_footing(task.node, outcome) : none;
    if (witness_ == nullptr) continue;
    for (const Sighting& sighting : outcome.sightings) atlas_.is_sighted[sighting.object] = true;
    witness_->note(task.node, outcome, place);
  }
}

std::uint32_t Search::number_of(const Situation& situation) {
  const auto [entry, is_new] = situation_numbers_.try_emplace(situation, atlas_.situations.size());
  if (is_new) atlas_.situations.push_back(situation);
  return entry->second;
}

std::uint32_t Search::add_footing(std::uint32_t parent, Outcome& outcome) {
  Footing& footing = *outcome.footing;
  const std::uint32_t place = atlas_.places.find_or_add(footing.site);
  const bool is_new_place = place == atlas_.records.size();
  if (is_new_place) atlas_.records.push_back(footing.record);
  PlaceRecord& record = atlas_.records[place];
  record.is_near_mover = record.is_near_mover || footing.record.is_near_mover;
  const std::uint32_t situation = number_of(footing.situation);
  const auto is_first = [&](std::uint64_t key, std::int64_t at) {
    return key != 0 && atlas_.moments.insert(key_of({at, situation}, key)).second;
  };
  const bool is_new_here = !atlas_.knows(place, footing.situation, footing.clock);
  const bool is_new_ride = is_first(footing.ride, -1);
  const bool is_new_time = is_first(footing.timing, place);
  const bool is_nearest = footing.mark.is_nearer_than(nearest_mark_);
  if (!is_new_here && !is_new_ride && !is_new_time && !is_nearest) return place;

  const bool is_fresh = is_new_ride || (is_new_here && !atlas_.knows(place, footing.situation, footing.clock,
                                                                     &Situation::seems_to_cover));
  const Agility& agility = scenery_.agilities[footing.situation.character];
  const auto number = static_cast<std::uint32_t>(atlas_.nodes.size());
  atlas_.nodes.push_back({.snapshot = std::move(footing.snapshot),
                          .move = outcome.move,
                          .parent = parent,
                          .place = place,
                          .situation = situation,
                          .next_here = is_new_here ? std::exchange(record.first_node, number) : none,
                          .time = footing.time,
                          .time_to_go = agility.stride > 0 ? footing.mark.distance / agility.stride / tick_rate_ : 0,
                          .clock = footing.clock,
                          .is_repeat = !is_new_here && !is_new_ride});
  if (is_nearest) {
    if (footing.mark.distance < nearest_mark_.distance - agility.cell) fruitless_ = 0;
    nearest_node_ = number;
    nearest_mark_ = footing.mark;
  }
  // Blind moves keep landing on odd scraps at the edge of known ground. A real find soon leads to an aimed one.
  const bool is_a_find = witness_ != nullptr ? is_new_place : is_fresh;
  if (is_a_find && outcome.move.kind != Move::Kind::gamble && outcome.move.kind != Move::Kind::vault) {
    fruitless_ -=
        std::min(fruitless_, patience() / (witness_ != nullptr ? survey_finds_to_start_afresh : finds_to_start_afresh));
  }
  if (Node& node = atlas_.nodes.back(); node.is_repeat && node.move.kind == Move::Kind::wait) {
    node.has_only_waited = !atlas_.nodes[parent].is_repeat || atlas_.nodes[parent].has_only_waited;
  }
  enqueue(is_fresh ? fresh_ : later_queue(number), {Task::Kind::walk, number});
  return place;
}

void Search::replay(const Trail& trail, Pilot& pilot) const {
  pilot.restart(scenery_.start);
  if (starts_with_fall_ || trail.node == none) fly_on(pilot, {});
  std::vector<const Move*> moves;
  if (trail.move) moves.push_back(&*trail.move);
  for (std::uint32_t node = trail.node; node != none && node != 0; node = atlas_.nodes[node].parent) {
    moves.push_back(&atlas_.nodes[node].move);
  }
  std::for_each(moves.rbegin(), moves.rend(), [&](const Move* move) { play(pilot, *move); });
}

}  // namespace surefoot::planner
