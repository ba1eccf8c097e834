#include "character/overlap.hpp"

#include <algorithm>
#include <optional>

#include "character/planes.hpp"
#include "character/support.hpp"
#include "math/tolerances.hpp"
#include "world/gather.hpp"
#include "world/queries.hpp"

namespace surefoot {
namespace {

class Escape {
 public:
  explicit Escape(Body& body) : body_(body), limits_(body.limits), start_(body.position()) {}

  [[nodiscard]] std::optional<Vec3> nearest_free_place() {
    const auto pushed = by_pushing();
    // A push finds the nearest way out of a shallow overlap. Out of a deep one it can take the long way.
    if (pushed && distance_to(*pushed) <= limits_.radius) return pushed;
    const auto found = by_searching(pushed ? distance_to(*pushed) : farthest());
    return found && (!pushed || distance_to(*found) + limits_.skin < distance_to(*pushed)) ? found : pushed;
  }

 private:
  [[nodiscard]] double farthest() const { return body_.height() + limits_.radius; }
  [[nodiscard]] double distance_to(const Vec3& place) const { return length(place - start_); }
  [[nodiscard]] Touch nearest(const Vec3& place) { return body_.surroundings.nearest(body_.upright_at(place)); }
  [[nodiscard]] bool is_clear(const Touch& touch) const { return touch.gap >= limits_.radius * tolerance::stop_gap; }

  /// The body's middle may leave the solids that it starts in, but must cross no other surface.
  [[nodiscard]] bool may_leap_to(const Vec3& place) const {
    const Surroundings& around = body_.surroundings;
    const Vec3 middle{0, body_.height() / 2, 0};
    const Vec3 from = around.frame.to_world(start_ + middle);
    const Vec3 to = around.frame.to_world(place + middle);
    bool allowed = true;
    for_each_collider_near(around.world, around.filter(), {spanning(from, to), 0}, [&](const Collider& collider) {
      if (!allowed || collider.one_way) return;
      // A middle that lies exactly on a surface may leave it to either side.
      const Vec3 near_start = from + (to - from) * tolerance::least_move;
      const bool crosses = from != to && cast_ray(collider, near_start, to - near_start) && !contains(collider, from);
      allowed = !crosses && !contains(collider, to);
    });
    return allowed;
  }

  [[nodiscard]] std::optional<Vec3> by_pushing() {
    constexpr int most_pushes = 16;
    Vec3 place = start_;
    for (int push = 0; push < most_pushes; ++push) {
      const Touch touch = nearest(place);
      if (distance_to(place) > farthest()) break;
      if (is_clear(touch)) return may_leap_to(place) ? std::optional(place) : std::nullopt;
      // Out of gentle ground it goes straight up, so that a spawn on a slope keeps its place on the map.
      const bool is_ground = touch.normal.y >= std::max(limits_.slope_cosine, 0.5);
      place += (is_ground ? unit_y / touch.normal.y : touch.normal) * (limits_.skin - touch.gap);
    }
    return std::nullopt;
  }

  /// Tries 26 directions on ever wider shells.
  [[nodiscard]] std::optional<Vec3> by_searching(double reach) {
    constexpr int shells = 16;
    for (int shell = 1; shell <= shells; ++shell) {
      std::optional<Vec3> best;
      for (const double y : {1, 0, -1}) {
        for (const double x : {0, 1, -1}) {
          for (const double z : {0, 1, -1}) {
            const Vec3 place = start_ + normalized({x, y, z}) * (reach * shell / shells);
            if (place == start_ || !is_clear(nearest(place)) || !may_leap_to(place)) continue;
            const Vec3 nearer = slid_back(place);
            if (!best || distance_to(nearer) + limits_.least_move < distance_to(*best)) best = nearer;
          }
        }
      }
      if (best) return best;
    }
    return std::nullopt;
  }

  /// Slides from a free place towards the start for as long as it stays free.
  [[nodiscard]] Vec3 slid_back(const Vec3& place) {
    const Body::Mark mark = body_.mark();
    body_.leap_to(place);
    Planes planes;
    while (planes.normals().size() < Planes::capacity) {
      const Advance advance = body_.advance(Purpose::escape, planes.slide(start_ - body_.position()));
      if (!advance.blocker) break;
      planes.add(advance.blocker->normal);
    }
    const Vec3 end = body_.position();
    body_.rewind(mark);
    return end;
  }

  Body& body_;
  const Limits& limits_;
  Vec3 start_;
};

}  // namespace

bool is_closer_than(Body& body, double gap, ObjectId ground) {
  const Upright upright = body.upright();
  return body.surroundings.is_any_within(upright, body.limits.radius * gap, body.likely_axis) ||
         body.surroundings.is_inside_a_solid(upright, ground);
}

bool escape_overlap(Body& body) {
  const auto place = Escape(body).nearest_free_place();
  if (body.notebook.is_open) {
    const Frame& frame = body.surroundings.frame;
    body.notebook.notes.push_back({Purpose::escape, place ? Decision::pushed : Decision::refused,
                                   frame.to_world(body.position()), frame.to_world(place.value_or(body.position()))});
  }
  if (place) {
    body.leap_to(*place);
    body.surroundings.judge_one_way_from(body.upright());
  }
  return place.has_value();
}

}  // namespace surefoot
