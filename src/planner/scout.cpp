#include "planner/scout.hpp"

#include <algorithm>
#include <utility>

#include "game/inspection.hpp"

namespace surefoot::planner {
namespace {

/// What a move costs beside its ticks, as ticks.
constexpr std::uint64_t cost_of_a_move = 2;
constexpr std::uint32_t lingering_share = 8;

std::optional<ObjectIndex> mover_under(const Game& game) {
  const auto object = game::object_of_solid(game, game.player().ground.object);
  if (!object) return std::nullopt;
  const game::MotionTrack* track = game::motion_track(game, *object);
  return track != nullptr && !track->is_posed() ? object : std::nullopt;
}

bool has_met_something_overhead(const Pilot& pilot) {
  const CharacterSettings& settings = pilot.agility().settings;
  const auto is_overhead = [&](const Contact& contact) {
    return dot(contact.point - pilot.body().position, pilot.body().up) > settings.crouch_height - settings.radius / 2;
  };
  return pilot.body().height > settings.crouch_height &&
         std::any_of(pilot.last_tick().contacts.begin(), pilot.last_tick().contacts.end(), is_overhead);
}

}  // namespace

const Game& Scout::at_node() {
  pilot_.restart(node_->snapshot);
  return pilot_.game();
}

Site Scout::site_on(std::optional<ObjectIndex> mover, const Transform& pose, const Vec3& position) {
  const std::uint32_t character = game::character_index(pilot_.game());
  if (!mover) return lattice_.site_at(character, position);
  const double cell = scenery_.agilities[character].cell;
  const Vec3 on_deck = rotate(inverse(pose.rotation), position - pose.position);
  const std::uint64_t key = key_of({cell_number(on_deck.x, cell), cell_number(on_deck.z, cell), *mover, -1}, character);
  return {key, on_deck, cell, cell};
}

Footing Scout::footing_now() {
  const Game& game = pilot_.game();
  const CharacterState& body = game.player();
  const auto mover = mover_under(game);
  const Timing timing = scenery_.timetable.timing(game, pilot_.agility());
  Footing footing{.site = site_on(mover, mover ? game.pose_of(*mover) : Transform{}, body.position),
                  .situation = Situation::of(scenery_, game),
                  .mark = scenery_.objective.next_mark(game),
                  .time = static_cast<double>(game.ticks() + 1 - scenery_.first_tick) / game.tick_rate(),
                  .clock = time_on_the_clock(scenery_, game)};
  game.save(footing.snapshot);
  const bool is_wide = footing.site.width > pilot_.agility().cell;
  footing.record = {is_wide ? scenery_.frame.to_world(footing.site.middle) : body.position,
                    footing.site.width,
                    body.ground.object,
                    none,
                    mover.has_value(),
                    timing.is_near};
  if (timing.is_near || mover) footing.timing = timing.key;
  // A mover that leaves the level for good would otherwise be new for ever.
  const bool is_in_the_level =
      distance_between(scenery_.bounds, {body.position, body.position}) <= 4 * pilot_.agility().longest_reach();
  if (mover && is_in_the_level)
    footing.ride = key_of(body.position - scenery_.frame.origin(), 2 * footing.site.width, *mover);
  return footing;
}

const Outcome& Scout::attempt(const Move& move) {
  pilot_.restart(node_->snapshot);
  play(pilot_, move);
  pilot_.spent += cost_of_a_move;
  Outcome outcome{move, pilot_.course(), std::nullopt, {pilot_.sightings().begin(), pilot_.sightings().end()}};
  if (pilot_.is_playing() && pilot_.body().grounded) outcome.footing = footing_now();
  return report_.outcomes.emplace_back(std::move(outcome));
}

bool Scout::is_wanted(const Site& site) const {
  const std::uint32_t place = atlas_.places.find(site);
  if (task_.kind != Task::Kind::escape) {
    const double clock = node_->clock > 0 ? node_->clock + agility_->cell / agility_->settings.run_speed : 0;
    return !atlas_.knows(place, atlas_.situations[node_->situation], clock);
  }
  return place >= atlas_.regions.size() || atlas_.regions[place] != atlas_.regions[node_->place];
}

std::vector<ObjectIndex> Scout::lures_within(double distance) {
  const Game& game = at_node();
  std::vector<ObjectIndex> lures = game::sensors_touching(game, grown(axis_of(body_), splat(distance)));
  const auto is_held = [&](ObjectIndex pickup) { return game.holds(pickup); };
  std::erase_if(lures, [&](ObjectIndex object) {
    if (!scenery_.is_lure[object] || is_held(object)) return true;
    if (!std::ranges::all_of(game::object_info(game, object).needs, is_held)) return true;
    return atlas_.is_sighted[object] && !std::ranges::binary_search(scenery_.keys, object);
  });
  return lures;
}

bool Scout::walk(const Vec3& target) {
  const auto has_arrived = [&](const Outcome& outcome) {
    const Vec3 carried = body_.memory.carrier_velocity * (outcome.footing ? outcome.footing->time - node_->time : 0);
    return outcome.footing && !outcome.course.has_flown &&
           length(across(target + carried - pilot_.body().position, body_.up)) < 0.6 * agility_->cell;
  };
  if (has_arrived(attempt({.target = target}))) return true;
  if (pilot_.course().culprit || (pilot_.is_playing() && has_met_something_overhead(pilot_)))
    attempt({.kind = Move::Kind::crawl, .target = target});
  return false;
}

void Scout::walk_round() {
  const bool is_on_lattice = scenery_.is_flat && !atlas_.records[node_->place].is_on_mover;
  const Site site = lattice_.site_at(character_, body_.position);
  const Frame frame = upright_frame(body_.position, body_.up);
  for (std::size_t way = 0; way < compass.size(); ++way) {
    const Vec3 target = is_on_lattice ? beyond(scenery_, *agility_, site, compass[way])
                                      : frame.to_world(normalized(compass[way]) * (1.5 * agility_->cell));
    // Among movers, the same place is worth coming to again at another time.
    if (is_on_lattice && !timing_.is_in_path && !is_wanted(lattice_.site_at(character_, target))) continue;
    if (!walk(target)) report_.blocked |= static_cast<std::uint8_t>(1U << way);
  }
  const bool may_wait = timing_.is_in_path || report_.blocked != 0 || node_->is_repeat;
  if (timing_.is_near && may_wait) attempt({.kind = Move::Kind::wait});
  // It can take minutes, so few nodes start it. Those go on to each later meeting.
  const bool starts_lingering = !node_->is_repeat && may_wait && task_.node % lingering_share == 0;
  report_.should_linger = timing_.may_meet && (starts_lingering || node_->move.kind == Move::Kind::linger);
}

void Scout::walk_to_things() {
  const double close = 2 * agility_->cell;
  for (const ObjectIndex lure : lures_within(close))
    attempt({.target = center_of(game::object_bounds(at_node(), lure))});
  if (const auto& point = scenery_.objective.point(); point && length(*point - body_.position) < close + body_.height) {
    attempt({.target = *point});
  }
  // Against the clock, one straight dash beats a chain of cells.
  if (node_->clock > 0 && scenery_.objective.is_set() && task_.node % 8 == 0) {
    attempt({.target = center_of(scenery_.objective.next_mark(at_node()).bounds)});
  }
  const Bounds axis = axis_of(body_);
  for (const ObjectIndex usable : scenery_.usables) {
    const Game& game = at_node();
    const Bounds bounds = game::object_bounds(game, usable);
    if (distance_between(bounds, axis) > game::use_reach(game) + close + 4 * agility_->stride) continue;
    const Vec3 nearest = nearest_in(bounds, center_of(axis));
    attempt({.kind = Move::Kind::use, .target = nearest + (center_of(bounds) - nearest) / 4});
  }
}

void Scout::gamble() {
  const auto seed = static_cast<std::uint32_t>(key_of({task_.node, task_.round}));
  const Mark mark = scenery_.objective.next_mark(at_node());
  // A random move seldom turns back under an edge by chance, so there some are made to.
  for (std::uint32_t turn = 0; turn < 4 && task_.round % 2 == 0 && node_->blocked != 0; ++turn) {
    const double degrees = seed % 90 + 90 * (turn + seed / 90 % 4);
    if (hook_at(upright_frame({}, body_.up).vector_to_world({sin_degrees(degrees), 0, cos_degrees(degrees)}))) break;
  }
  attempt({.kind = Move::Kind::gamble,
           .seed = seed,
           .target = mark.bounds.empty() ? body_.position : center_of(mark.bounds)});
}

Report Scout::begin() {
  pilot_.restart(scenery_.start);
  fly_on(pilot_, {});
  Report report{
      .outcomes = {{{}, pilot_.course(), std::nullopt, {pilot_.sightings().begin(), pilot_.sightings().end()}}}};
  // One that does not land may yet be steered to the ground.
  if (!pilot_.is_playing() || !pilot_.body().grounded) pilot_.restart(scenery_.start);
  report.outcomes[0].footing = footing_now();
  report.spent = std::exchange(pilot_.spent, 0);
  return report;
}

Report Scout::run(const Task& task) {
  task_ = task;
  node_ = &atlas_.nodes[task.node];
  report_ = {.blocked = node_->blocked};
  const Game& game = at_node();
  body_ = game.player();
  character_ = game::character_index(game);
  agility_ = &pilot_.agility();
  timing_ = scenery_.timetable.timing(game, *agility_);

  if (task.kind == Task::Kind::gamble) {
    gamble();
  } else if (task.kind == Task::Kind::linger) {
    const Outcome& outcome = attempt({.kind = Move::Kind::linger});
    // If nothing came, the wait would only pad a route.
    if (outcome.footing && outcome.footing->time - node_->time >= 0.9 * longest_wait)
      report_.outcomes.back().footing.reset();
  } else if (task.kind == Task::Kind::jump) {
    jump_round();
  } else {
    if (task.round == 0) walk_round();
    if (task.kind == Task::Kind::walk) walk_to_things();
    const bool is_by_something = report_.blocked != 0 || atlas_.records[node_->place].width == agility_->cell;
    report_.should_jump = is_by_something && agility_->jumps();
    if (task.kind == Task::Kind::escape && report_.should_jump) jump_round();
  }
  report_.spent = std::exchange(pilot_.spent, 0) + cost_of_a_move;
  return std::move(report_);
}

}  // namespace surefoot::planner
