#include "bench/measures.hpp"

#include <algorithm>
#include <cmath>

#include "bench/build_measure.hpp"
#include "bench/query_measure.hpp"
#include "bench/step_measure.hpp"

namespace surefoot::bench {
namespace {

using Entrants = Result<std::vector<Entrant>>;
using SharedSubject = std::shared_ptr<const Subject>;
using MadeTrial = Result<std::unique_ptr<Trial>>;

/// Queries start from this many places for each character, so that they do not keep to a few cached ones.
constexpr std::size_t places_per_character = 8;

SharedSubject shared(Subject subject) { return std::make_shared<const Subject>(std::move(subject)); }

CharacterSettings runner_for(Work work) {
  CharacterSettings body = runner_settings();
  if (work == Work::box_steps || work == Work::box_casts) body.box = body.box_extents();
  return body;
}

template <class MakeTrial>
Entrants enter_all(const Conditions& conditions, Work work, const Subject& subject, const MakeTrial& make_trial) {
  std::vector<Entrant> entrants;
  for (const Library& library : conditions.libraries) {
    for (const Setup& setup : library.setups(work, subject)) {
      MadeTrial trial = make_trial(setup);
      if (!trial) return Error{setup.peer + ": " + trial.error().message};
      entrants.push_back({setup.peer, setup.description, std::move(*trial)});
    }
  }
  return entrants;
}

/// `make_trial` takes a stage and the course.
template <class MakeTrial>
Entrants enter_on_course(const Conditions& conditions, Work work, const Subject& subject, std::size_t spawns,
                         const MakeTrial& make_trial) {
  Result<Course> course = plan_course(subject.scene, spawns, subject.company);
  if (!course) return course.error();
  if (work == Work::box_casts) make_room_for_box(subject.scene, *course);
  return enter_all(conditions, work, subject, [&](const Setup& setup) -> MadeTrial {
    Result<std::unique_ptr<Stage>> stage = setup.load(subject);
    if (!stage) return stage.error();
    return make_trial(std::move(*stage), *course);
  });
}

Entrants enter_steps(const Recipe& recipe, const Conditions& conditions, Work work, bool idle = false) {
  const StepPlan plan{.clock = conditions.clock, .idle = idle, .body = runner_for(work)};
  const SharedSubject subject = shared(recipe.make());
  return enter_on_course(conditions, work, *subject, conditions.characters,
                         [&](std::unique_ptr<Stage> stage, const Course& course) {
                           return step_trial(std::move(stage), subject, course, plan);
                         });
}

Entrants enter_queries(const Recipe& recipe, const Conditions& conditions, Work work, QueryKind kind) {
  return enter_on_course(conditions, work, recipe.make(), conditions.characters * places_per_character,
                         [&](std::unique_ptr<Stage> stage, const Course& course) {
                           return query_trial(std::move(stage), course, kind, runner_for(work), conditions.clock);
                         });
}

Entrants enter_builds(const Recipe& recipe, const Conditions& conditions) {
  const SharedSubject subject = shared(recipe.make());
  return enter_all(conditions, Work::build, *subject,
                   [&](const Setup& setup) { return build_trial(setup, subject, conditions.clock); });
}

void add_peer_measures(const Recipe& recipe, const Conditions& conditions, std::vector<Measure>& measures) {
  const std::string& scene = recipe.name;
  measures.push_back({"step/" + scene, scene, {"jolt"}, [=] { return enter_steps(recipe, conditions, Work::steps); }});
  // A crowd's members are capsules.
  if (!scene.starts_with("crowd")) {
    measures.push_back(
        {"step/box-" + scene, scene, {"jolt"}, [=] { return enter_steps(recipe, conditions, Work::box_steps); }});
  }
  if (recipe.kind == Recipe::Kind::hills) {
    measures.push_back({"step/idle", scene, {}, [=] { return enter_steps(recipe, conditions, Work::steps, true); }});
  }
  if (recipe.kind == Recipe::Kind::steps_only) return;
  const auto queries = [&](Work work, QueryKind kind) {
    return [=] { return enter_queries(recipe, conditions, work, kind); };
  };
  measures.push_back({"cast/short-" + scene, scene, {"jolt"}, queries(Work::casts, QueryKind::short_cast)});
  measures.push_back({"cast/long-" + scene, scene, {"jolt"}, queries(Work::casts, QueryKind::long_cast)});
  measures.push_back({"cast/box-short-" + scene, scene, {"jolt"}, queries(Work::box_casts, QueryKind::short_cast)});
  measures.push_back({"cast/box-long-" + scene, scene, {"jolt"}, queries(Work::box_casts, QueryKind::long_cast)});
  measures.push_back({"ray/" + scene, scene, {"embree"}, queries(Work::rays, QueryKind::ray)});
  if (recipe.kind == Recipe::Kind::boxes) return;
  measures.push_back({"build/" + scene, scene, {"jolt"}, [=] { return enter_builds(recipe, conditions); }, true});
}

/// One side of a measure of Surefoot against itself.
struct Side {
  SharedSubject subject;
  std::size_t characters = 0;
  Threads threads = Threads::one;
};

Entrants enter_sides(const Side& ours, const std::string& peer, const Side& base, Clock clock) {
  std::vector<Entrant> entrants;
  for (const Side* side : {&ours, &base}) {
    const Result<Course> course = plan_course(side->subject->scene, side->characters, side->subject->company);
    if (!course) return course.error();
    auto stage = surefoot_setup(side->threads).load(*side->subject).value();
    entrants.push_back({side == &ours ? "surefoot" : peer, "",
                        step_trial(std::move(stage), side->subject, *course, {.clock = clock, .by_tick = true})});
  }
  return entrants;
}

SharedSubject usual_hills() { return shared({scenes::hills()}); }

SharedSubject hills_with_share(double share) {
  const scenes::Hills usual;
  return shared({scenes::hills(hills_of_width(usual.cells * usual.cell_size * std::sqrt(share)))});
}

void add_scaling_measures(const Conditions& conditions, std::vector<Measure>& measures) {
  const std::size_t count = conditions.characters;
  const Clock clock = conditions.clock;
  const auto add = [&](const char* name, const char* scene, const char* peer, const auto& enter) {
    measures.push_back({name, scene, {.peer = peer, .is_own = true}, [=] { return enter(peer); }, name[0] == 'b'});
  };
  // A thread's own clock cannot time two.
  const auto on_threads = [=](const SharedSubject& subject, const std::string& peer) {
    return enter_sides({subject, count, Threads::two}, peer, {subject, count}, Clock::wall);
  };
  add("step/two-threads", "hills-mesh", "one-thread",
      [=](const std::string& peer) { return on_threads(usual_hills(), peer); });
  add("step/two-threads-crowd", "crowd", "one-thread",
      [=](const std::string& peer) { return on_threads(shared(crowd_on_hills(count)), peer); });

  add("step/tenfold-triangles", "hills-mesh", "a-tenth", [=](const std::string& peer) {
    return enter_sides({hills_with_share(10), count}, peer, {usual_hills(), count}, clock);
  });
  add("step/tenfold-characters", "hills-mesh", "a-tenth", [=](const std::string& peer) {
    const SharedSubject subject = usual_hills();
    return enter_sides({subject, 10 * count}, peer, {subject, count}, clock);
  });
  add("step/tenfold-crowd", "crowd", "a-tenth", [=](const std::string& peer) {
    return enter_sides({shared(crowd_on_hills(10 * count)), 10 * count}, peer, {shared(crowd_on_hills(count)), count},
                       clock);
  });
  add("build/n-log-n", "hills-mesh", "a-tenth", [=](const std::string& peer) -> Entrants {
    std::vector<Entrant> entrants;
    entrants.push_back({"surefoot", "", build_trial(surefoot_setup(), usual_hills(), clock, Per::n_log_n).value()});
    entrants.push_back({peer, "", build_trial(surefoot_setup(), hills_with_share(0.1), clock, Per::n_log_n).value()});
    return entrants;
  });
}

Error unknown_choice(const std::string& complaint, std::span<const Measure> measures, std::string Measure::*field) {
  std::vector<std::string> names;
  std::string message = complaint + ". There are:";
  for (const Measure& measure : measures) {
    if (std::ranges::count(names, measure.*field) > 0) continue;
    names.push_back(measure.*field);
    message.append(" ").append(names.back());
  }
  return {message};
}

}  // namespace

std::vector<Measure> list_measures(std::span<const Recipe> recipes, const Conditions& conditions) {
  std::vector<Measure> measures;
  for (const Recipe& recipe : recipes) add_peer_measures(recipe, conditions, measures);
  const auto rank = [](const Measure& measure) { return std::string_view("scrb").find(measure.name.front()); };
  std::ranges::stable_sort(measures, {}, rank);
  if (std::ranges::count(conditions.libraries, surefoot_library.name, &Library::name) > 0) {
    add_scaling_measures(conditions, measures);
  }
  return measures;
}

Result<std::vector<Measure>> choose_measures(std::vector<Measure> measures, std::span<const std::string> beginnings,
                                             std::span<const std::string> scenes) {
  for (const std::string& scene : scenes) {
    if (std::ranges::count(measures, scene, &Measure::scene) > 0) continue;
    return unknown_choice("no scene is named '" + scene + "'", measures, &Measure::scene);
  }
  std::erase_if(measures,
                [&](const Measure& one) { return !scenes.empty() && std::ranges::count(scenes, one.scene) == 0; });
  for (const std::string& beginning : beginnings) {
    if (std::ranges::any_of(measures, [&](const Measure& one) { return one.name.starts_with(beginning); })) continue;
    return unknown_choice("no measure begins with '" + beginning + "'", measures, &Measure::name);
  }
  std::erase_if(measures, [&](const Measure& one) {
    const auto fits = [&](const std::string& beginning) { return one.name.starts_with(beginning); };
    return !beginnings.empty() && std::ranges::none_of(beginnings, fits);
  });
  return measures;
}

}  // namespace surefoot::bench
