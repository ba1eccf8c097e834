#include "planner/route/obstacle.hpp"

#include <cmath>

#include "game/inspection.hpp"
#include "io/rounding.hpp"
#include "io/text.hpp"
#include "navigation/nav_math.hpp"
#include "planner/rollout/moves.hpp"

namespace surefoot::planner {
namespace {

class Narrator {
 public:
  explicit Narrator(const Rollout& rollout) : game_(rollout.game()), size_(rollout.profile().settings.height) {}

  [[nodiscard]] std::string number(double x) const { return io::format_rounded(x, size_); }
  [[nodiscard]] std::string point(const Vec3& p) const { return io::format_rounded(p, size_); }

  [[nodiscard]] std::string name(std::optional<ObjectIndex> object) const {
    if (!object) return "something";
    const std::string& name = game::object_info(game_, *object).name;
    return name.empty() ? "objects[" + std::to_string(*object) + ']' : io::quote(name);
  }

 private:
  const Game& game_;
  double size_;
};

std::optional<Obstacle> solid_ahead(const Rollout& rollout, const Vec3& direction, const Narrator& say) {
  const Game& game = rollout.game();
  std::optional<Contact> met;
  for (const Contact& contact : rollout.last_tick().contacts) {
    if (dot(contact.normal, direction) < (met ? dot(met->normal, direction) : -0.05)) met = contact;
  }
  if (!met) return std::nullopt;
  const auto object = game::object_of_solid(game, met->object);
  return Obstacle{Obstacle::Kind::solid, object, met->point,
                  say.name(object) + " is in the way at " + say.point(met->point)};
}

Obstacle classify_obstacle(Rollout& rollout, const Subgoal& subgoal, const Narrator& say) {
  const Vec3 start = rollout.body().position;
  const Vec3 up = rollout.body().up;
  if (rollout.body().stuck)
    return {Obstacle::Kind::solid, {}, start, "the player is stuck in a solid at " + say.point(start)};
  const Vec3 direction = normalized(project_on_plane(center_of(subgoal.bounds) - start, up));
  const bool is_there = walk_to(rollout, center_of(subgoal.bounds), false, false);
  const Vec3 at = rollout.stats().last_ground;
  if (const auto harmed_by = rollout.stats().harmed_by; harmed_by && !rollout.is_playing()) {
    const bool is_solid = game::object_info(rollout.game(), *harmed_by).role == Role::solid;
    return {Obstacle::Kind::hazard, harmed_by, at,
            say.name(harmed_by) + (is_solid ? " crushes" : " hits") + " the player at " + say.point(at)};
  }
  if (!rollout.is_playing() || !rollout.body().grounded) {
    return {Obstacle::Kind::drop, game::object_of_solid(rollout.game(), rollout.stats().last_ground_solid), at,
            "the ground ends at " + say.point(at)};
  }
  if (auto solid = is_there ? std::nullopt : solid_ahead(rollout, direction, say)) return *solid;
  const double rise = dot(closest_point(subgoal.bounds, at) - at, up);
  if (!is_there || std::abs(rise) <= rollout.profile().settings.radius)
    return {Obstacle::Kind::no_index, {}, at, "the player gets no further than " + say.point(at)};
  return {Obstacle::Kind::height, subgoal.object, at,
          "it is " + say.number(std::abs(rise)) + (rise > 0 ? " above" : " below") + " the ground at " + say.point(at)};
}

}  // namespace

Obstacle find_obstacle(Rollout& rollout) {
  const Narrator say(rollout);
  const Subgoal subgoal = rollout.analysis.objective.next_subgoal(rollout.game());
  Obstacle obstacle = classify_obstacle(rollout, subgoal, say);
  if (rollout.stats().status == RolloutStatus::arrived)
    return {Obstacle::Kind::no_index, {}, rollout.body().position, "nothing is in the way"};
  if (!subgoal.is_needed_pickup) return obstacle;
  return {Obstacle::Kind::missing_pickup, subgoal.object, obstacle.position,
          "the goal needs the pickup " + say.name(subgoal.object) + ", and " + obstacle.description};
}

}  // namespace surefoot::planner
