#include "planner/obstacle.hpp"

#include <cmath>

#include "game/inspection.hpp"
#include "io/rounding.hpp"
#include "io/text.hpp"
#include "planner/measures.hpp"
#include "planner/moves.hpp"

namespace surefoot::planner {
namespace {

class Narrator {
 public:
  explicit Narrator(const Pilot& pilot) : game_(pilot.game()), size_(pilot.agility().settings.height) {}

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

std::optional<Obstacle> solid_ahead(const Pilot& pilot, const Vec3& way, const Narrator& say) {
  const Game& game = pilot.game();
  std::optional<Contact> met;
  for (const Contact& contact : pilot.last_tick().contacts) {
    if (dot(contact.normal, way) < (met ? dot(met->normal, way) : -0.05)) met = contact;
  }
  if (!met) return std::nullopt;
  const auto object = game::object_of_solid(game, met->object);
  return Obstacle{Obstacle::Kind::solid, object, met->point,
                  say.name(object) + " is in the way at " + say.point(met->point)};
}

Obstacle what_stops(Pilot& pilot, const Mark& mark, const Narrator& say) {
  const Vec3 start = pilot.body().position;
  const Vec3 up = pilot.body().up;
  if (pilot.body().stuck)
    return {Obstacle::Kind::solid, {}, start, "the player is stuck in a solid at " + say.point(start)};
  const Vec3 way = normalized(across(center_of(mark.bounds) - start, up));
  const bool is_there = walk_to(pilot, center_of(mark.bounds), false, false);
  const Vec3 at = pilot.course().brink;
  if (const auto culprit = pilot.course().culprit; culprit && !pilot.is_playing()) {
    const bool is_solid = game::object_info(pilot.game(), *culprit).role == Role::solid;
    return {Obstacle::Kind::hazard, culprit, at,
            say.name(culprit) + (is_solid ? " crushes" : " hits") + " the player at " + say.point(at)};
  }
  if (!pilot.is_playing() || !pilot.body().grounded) {
    return {Obstacle::Kind::drop, game::object_of_solid(pilot.game(), pilot.course().brink_solid), at,
            "the ground ends at " + say.point(at)};
  }
  if (auto solid = is_there ? std::nullopt : solid_ahead(pilot, way, say)) return *solid;
  const double rise = dot(nearest_in(mark.bounds, at) - at, up);
  if (!is_there || std::abs(rise) <= pilot.agility().settings.radius)
    return {Obstacle::Kind::none, {}, at, "the player gets no further than " + say.point(at)};
  return {Obstacle::Kind::height, mark.object, at,
          "it is " + say.number(std::abs(rise)) + (rise > 0 ? " above" : " below") + " the ground at " + say.point(at)};
}

}  // namespace

Obstacle find_obstacle(Pilot& pilot) {
  const Narrator say(pilot);
  const Mark mark = pilot.scenery.objective.next_mark(pilot.game());
  Obstacle obstacle = what_stops(pilot, mark, say);
  if (pilot.course().fate == Fate::arrived)
    return {Obstacle::Kind::none, {}, pilot.body().position, "nothing is in the way"};
  if (!mark.is_needed_pickup) return obstacle;
  return {Obstacle::Kind::missing_pickup, mark.object, obstacle.position,
          "the goal needs the pickup " + say.name(mark.object) + ", and " + obstacle.description};
}

}  // namespace surefoot::planner
