#include "planner/route/obstacle.hpp"

#include <cmath>

#include "game/inspection.hpp"
#include "io/rounding.hpp"
#include "io/text.hpp"
#include "planner/rollout/moves.hpp"

namespace surefoot::planner {
namespace {

std::string quoted_name(const Game& game, std::optional<ObjectIndex> object) {
  if (!object) return "something";
  const std::string& name = game::object_info(game, *object).name;
  return name.empty() ? "objects[" + std::to_string(*object) + ']' : io::quote(name);
}

/// The contact of the last tick that opposes a direction most squarely.
std::optional<Contact> blocking_contact(const Rollout& rollout, const Vec3& direction) {
  std::optional<Contact> best;
  for (const Contact& contact : rollout.last_tick().contacts) {
    if (dot(contact.normal, direction) < (best ? dot(best->normal, direction) : -0.05)) best = contact;
  }
  return best;
}

Obstacle classify_obstacle(Rollout& rollout, const Subgoal& subgoal) {
  using enum Obstacle::Kind;
  const Game& game = rollout.game();
  const double size = rollout.profile().settings.height;
  const auto obstacle = [&](Obstacle::Kind kind, std::optional<ObjectIndex> object, const std::string& text,
                            const Vec3& at) {
    return Obstacle{kind, object, at, text + ' ' + io::format_rounded(at, size)};
  };
  if (rollout.body().stuck) return obstacle(solid, {}, "the player is stuck in a solid at", rollout.body().position);
  const Vec3 up = rollout.body().up;
  const Vec3 direction = normalized(rollout.offset_to(center_of(subgoal.bounds)));
  const bool is_there = walk_to(rollout, center_of(subgoal.bounds), false, false);
  const RolloutStats& stats = rollout.stats();
  const Vec3 end = stats.last_ground;
  if (stats.harmed_by && !rollout.is_playing()) {
    const char* verb = game::object_info(game, *stats.harmed_by).role == Role::solid ? " crushes" : " hits";
    return obstacle(hazard, stats.harmed_by, quoted_name(game, stats.harmed_by) + verb + " the player at", end);
  }
  if (!rollout.is_playing() || !rollout.body().grounded) {
    return obstacle(drop, game::object_of_solid(game, stats.last_ground_solid), "the ground ends at", end);
  }
  if (const auto contact = is_there ? std::nullopt : blocking_contact(rollout, direction)) {
    const auto object = game::object_of_solid(game, contact->object);
    return obstacle(solid, object, quoted_name(game, object) + " is in the way at", contact->point);
  }
  const double rise = dot(closest_point(subgoal.bounds, end) - end, up);
  if (!is_there || std::abs(rise) <= rollout.profile().settings.radius) {
    return obstacle(none, {}, "the player gets no further than", end);
  }
  const std::string gap = io::format_rounded(std::abs(rise), size) + (rise > 0 ? " above" : " below");
  return obstacle(height, subgoal.object, "it is " + gap + " the ground at", end);
}

}  // namespace

Obstacle find_obstacle(Rollout& rollout) {
  const Subgoal subgoal = rollout.subgoal();
  Obstacle obstacle = classify_obstacle(rollout, subgoal);
  if (rollout.has_arrived()) return {Obstacle::Kind::none, {}, rollout.body().position, "nothing is in the way"};
  if (subgoal.missing_pickups == 0) return obstacle;
  return {Obstacle::Kind::missing_pickup, subgoal.object, obstacle.position,
          "the goal needs the pickup " + quoted_name(rollout.game(), subgoal.object) + ", and " + obstacle.description};
}

}  // namespace surefoot::planner
