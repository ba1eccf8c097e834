#include "character/box/body.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "character/box/ride.hpp"
#include "character/facing.hpp"
#include "character/path_solver.hpp"
#include "character/squeeze.hpp"

namespace surefoot::probes {

Body::Body(const WorldData& world, const CharacterSettings& settings, const CharacterState& state, double tick_rate,
           ScratchData& scratch)
    : box(settings.probes.value_or(ProbeSettings{})),
      measures(settings, state.position, scratch.slope.of(settings.max_slope)),
      rate(tick_rate),
      space(world, settings.filter, upright_frame(state.position, state.up), measures),
      notebook(scratch.notebook),
      filter_(settings.filter),
      journal_(scratch.journal),
      forward_(horizontal(space.frame.vector_to_local(leveled(state.forward, state.up)))),
      height_(std::clamp(state.height, settings.crouch_height, settings.height)) {}

// The core is within the box whichever way that faces.
Hull Body::hull_at(const Vec3& position, const Vec3& forward, double height) const {
  const Matrix axes{cross(unit_y, forward), unit_y, forward};
  const Vec3 middle = position + unit_y * (height / 2);
  return {{{middle + forward * ((box.front - box.back) / 2), axes},
           {box.half_width, height / 2, (box.front + box.back) / 2}},
          {{middle, axes}, {measures.size / 2, height / 2, measures.size / 2}}};
}

std::optional<Blocker> Body::noted(Purpose purpose, const Vec3& start, const Vec3& move,
                                   const std::optional<Obstacle>& met) {
  if (notebook.is_open) {
    notebook.notes.push_back(
        {purpose, met ? Decision::stopped : Decision::clear, in_world(start), in_world(start + move)});
    if (met) notebook.notes.back().hit = hit_of({*met, start, move});
  }
  if (!met) return std::nullopt;
  return Blocker{*met, start, move, notebook.count()};
}

WorldHit Body::hit_of(const Blocker& blocker) const {
  const double share = std::clamp(blocker.rest, 0.0, 1.0);
  const Hull there = hull_at(blocker.start + blocker.move * blocker.entry, forward_);
  const Vec3 point = touch_point(there.box, blocker.shape, blocker.normal(), 4 * measures.slack);
  Part part = space.world.part_of(blocker.id);
  if (const auto* object = std::get_if<Obb>(&blocker.shape))
    part.triangle = object->triangle_at(point, blocker.normal());
  return {{share, in_world(point), Vec3{} + space.frame.vector_to_world(blocker.normal())}, part};
}

std::optional<Blocker> Body::sweep(const Vec3& move, Solids solids, Purpose purpose) {
  if (length_squared(move) < square(measures.least_move)) return std::nullopt;
  return noted(purpose, position_, move, space.sweep(hull(), move, solids));
}

std::optional<Blocker> Body::look_down(double depth, Solids solids) {
  const Vec3 down{0, -depth, 0};
  auto below = sweep(down, solids, Purpose::ground);
  if (!below || !sidestep(*below, down, solids, Purpose::ground)) return below;
  decide(*below, Decision::slid);
  return sweep(down, solids, Purpose::ground);
}

Advance Body::advance(const Vec3& move, double duration, Solids solids, Purpose purpose) {
  constexpr int most_sidesteps = 4;
  double done = 0;
  for (int sidesteps = 0;; ++sidesteps) {
    const double left = 1 - done;
    const auto blocker = sweep(move * left, solids, purpose);
    const double share = blocker ? std::clamp(blocker->rest, 0.0, 1.0) : 1;
    const std::size_t legs = journal_.legs.size();
    go(move * (left * share), duration * left * share);
    if (purpose == Purpose::fly && !blocker && journal_.legs.size() > legs) bend_last_leg();
    if (!blocker) return {};
    done += left * share;
    if (sidesteps == most_sidesteps || !sidestep(*blocker, move * (1 - done), solids, purpose)) return {done, blocker};
    decide(*blocker, Decision::slid);
  }
}

/// Meshes that are meant to be flush are so only to the last bit of a float, and a box has no curve to ride over that.
bool Body::sidestep(Blocker blocker, const Vec3& move, Solids solids, Purpose purpose) {
  constexpr int most_lips = 3;
  const Mark start = mark();
  const double blocked_after = length(blocker.start + blocker.move * blocker.entry - position_) + 3 * measures.skin;
  for (int lip = 0; lip < most_lips && !blocker.started_in_overlap; ++lip) {
    const auto aside = way_round(hull().box, blocker.shape, move, measures);
    if (!aside || sweep(*aside, solids, Purpose::sidestep)) break;
    go(*aside, 0);
    const auto next = sweep(move, solids, purpose);
    if (!next || next->entry * length(move) > blocked_after) return true;
    blocker = *next;
  }
  rewind(start);
  return false;
}

void Body::settle(double drop) {
  const Vec3 move{0, -drop, 0};
  const auto overhead = drop < 0 ? sweep(move, Solids::level, Purpose::ground) : std::nullopt;
  go(move * (overhead ? std::max(overhead->rest, 0.0) : 1), 0);
}

void Body::go(const Vec3& move, double duration) {
  const double end = duration >= time_left() ? 1 : time_ + duration;
  if (length_squared(move) >= square(measures.least_move)) {
    const Vec3 to = measures.tidy(position_ + move);
    journal_.legs.push_back({position_, to, time_, end});
    position_ = to;
  }
  time_ = end;
}

/// The places at the ticks lie on a parabola. The highest of them is the jump's stated height, so no leg is bent above
/// its higher end.
void Body::bend_last_leg() {
  Leg& leg = journal_.legs.back();
  leg.bulge.y = std::min(gravity_ * square(leg.end - leg.begin) / 8, std::abs(leg.to.y - leg.from.y) / 4);
}

void Body::rewind(const Mark& mark) {
  position_ = mark.position;
  time_ = mark.time;
  journal_.legs.resize(mark.legs);
  notebook.undo_since(mark.notes);
}

/// Out of gentle ground the body goes straight up, so that it keeps its place on the map.
std::optional<double> Body::rise_off(const Hull& hull, const Obstacle& overlap) const {
  // The shortest way out of one triangle of rough ground may be sideways, into the next.
  if (space.is_gentle(overlap.shape)) {
    const double steepest = measures.slope_sine / std::max(measures.slope_cosine, 0.5);
    const Vec3 lift{0, measures.girth * steepest + 4 * measures.skin, 0};
    const auto met = meet(hull.moved(lift), overlap.shape, -lift, measures);
    if (met && !met->started_in_overlap) return lift.y * (1 - met->rest);
  }
  const Vec3& normal = overlap.normal();
  if (normal.y < std::max(measures.slope_cosine, 0.5)) return std::nullopt;
  return (measures.rest_gap(normal) - overlap.plane.gap) / normal.y;
}

std::optional<Vec3> Body::way_out_of_level(const Hull& hull, double farthest, Purpose purpose) {
  constexpr int most_pushes = 24;
  Squeeze squeeze;
  Vec3 way;
  for (int push = 0; push < most_pushes && length(way) <= farthest; ++push) {
    const auto deepest = space.deepest_overlap(hull.moved(way));
    if (!deepest) {
      // The box ends clear of every surface and holds its core, so if the core crosses none, neither has the body.
      const Hull core{hull.core, hull.core};
      const auto crossed = way != Vec3{} ? space.sweep(core, way, Solids::level) : std::nullopt;
      noted(purpose, position_, way, crossed);
      notebook.decide(notebook.count(), crossed ? Decision::refused : Decision::pushed);
      return crossed ? std::nullopt : std::optional(way);
    }
    noted(purpose, position_ + way, {}, deepest);
    const double depth = measures.rest_gap(deepest->normal()) - deepest->plane.gap;
    const auto rise = rise_off(hull.moved(way), *deepest);
    const Vec3 normal = rise ? unit_y : deepest->normal();
    squeeze.add({.normal = normal, .id = deepest->id}, dot(normal, way) + rise.value_or(depth));
    const auto next = squeeze.way_out({});
    if (!next) break;
    way = *next;
  }
  notebook.decide(notebook.count(), Decision::refused);
  return std::nullopt;
}

bool Body::turn_in_place(const Vec3& forward) {
  if (space.deepest_overlap(hull_at(position_, forward))) return false;
  forward_ = forward;
  return true;
}

bool Body::turn_to(const Vec3& forward) {
  const Vec3 before = std::exchange(forward_, forward);
  const auto way = way_out_of_level(hull(), 2 * measures.girth, Purpose::turn);
  if (!way) forward_ = before;
  position_ = measures.tidy(position_ + way.value_or(Vec3{}));
  return way.has_value();
}

bool Body::is_in_overlap(ObjectId ground) const {
  return space.deepest_overlap(hull()) || space.is_enclosed(position_ + unit_y * (height_ / 2), ground);
}

bool Body::escape() {
  Hull from_middle = hull();
  from_middle.core.half_size = splat(measures.skin);
  const auto way = way_out_of_level(from_middle, height_ + measures.girth, Purpose::escape);
  if (!way || space.is_enclosed(from_middle.core.frame.origin() + *way, {})) return false;
  position_ = measures.tidy(position_ + *way);
  return true;
}

void Body::resize(double height) {
  const double growth = height - height_;
  if (growth <= 0 || !sweep({0, growth, 0}, Solids::all, Purpose::stand_up)) height_ = height;
}

void Body::go_to_grid() {
  if (box.grid == 0) return;
  const Vec3 here = in_world(position_);
  const auto neighbours = [&](double value) {
    const double nearest = std::floor(value / box.grid + 0.5);
    const bool is_there = std::abs(nearest * box.grid - value) <= measures.least_move;
    const double other = is_there ? nearest : nearest * box.grid > value ? nearest - 1 : nearest + 1;
    return std::array{nearest * box.grid, other * box.grid};
  };
  std::optional<Vec3> best;
  const auto xs = neighbours(here.x);
  const auto ys = neighbours(here.y);
  const auto zs = neighbours(here.z);
  for (unsigned corner = 0; corner < 8; ++corner) {
    const Vec3 move = space.frame.to_local(Vec3{xs[corner & 1], ys[corner >> 2], zs[corner >> 1 & 1]}) - position_;
    const bool is_nearer = !best || length_squared(move) < length_squared(*best);
    if (is_nearer && !sweep(move, Solids::all, Purpose::grid)) best = move;
  }
  if (best) go(*best, 0);
}

void Body::report_contact(const Blocker& blocker, const Vec3& travel) {
  const WorldHit hit = hit_of(blocker);
  journal_.add({hit, hit.point, hit.normal, std::max(0.0, -dot(travel, blocker.normal())) * rate, time_});
}

void Body::report_event(EventType type, ObjectId object, ObjectId other) {
  journal_.events.push_back({type, time_, object, other});
}

void Body::end_ride(const RigidMotion* carrier, bool was_crushed) {
  ride_ = {journal_.legs.size(), journal_.contacts.size(), journal_.events.size()};
  time_ = 0;
  carrier_ = carrier;
  was_crushed_ = was_crushed;
}

class Body::Sweeper final : public PathSweeper {
 public:
  explicit Sweeper(Body& body) : body_(body) {}

  std::optional<PathHit> sweep_still(const Vec3& from, const Vec3& move, double height) override {
    const auto met = body_.space.sweep(body_.hull_at(from, body_.forward_, height), move, Solids::still_level);
    body_.noted(Purpose::join, from, move, met);
    return path_hit(met, move);
  }

  std::optional<PathHit> sweep_moving(const Collider& solid, const Frame& view, const Vec3& from, const Vec3& move,
                                      double height) override {
    if (is_object(solid) && !solid.probed) return std::nullopt;
    const Hull hull = body_.hull_at(from, body_.forward_, height);
    return path_hit(sweep_against_mover(seen_from(view), solid, hull, move, body_.measures), {});
  }

  std::optional<PathHit> overlap_moving(const Collider& solid, const Frame& view, const Vec3& position,
                                        double height) override {
    const Hull hull = body_.hull_at(position, body_.forward_, height);
    return path_hit(overlap_with_mover(seen_from(view), solid, hull, body_.measures), {});
  }

 private:
  [[nodiscard]] Space seen_from(const Frame& view) const {
    return {body_.space.world, body_.filter_, view, body_.measures};
  }

  [[nodiscard]] std::optional<PathHit> path_hit(const std::optional<Obstacle>& met, const Vec3& move) const {
    if (!met) return std::nullopt;
    const double last_gap = met->plane.gap + dot(move, met->normal());
    return PathHit{std::clamp(met->rest, 0.0, 1.0), met->normal(), body_.measures.rest_gap(met->normal()) - last_gap};
  }

  Body& body_;
};

std::optional<double> Body::publish_legs() {
  const auto strays = [this](const Leg& leg) { return leg.bulge.y > measures.lip; };
  double path_height = height_;
  if (!space.world.moved.empty() || std::ranges::any_of(journal_.legs, strays)) {
    Sweeper sweeper(*this);
    path_height = solve_path({.world = space.world,
                              .filter = filter_,
                              .frame = space.frame,
                              .end = position_,
                              .carrier = carrier_,
                              .ride = ride_,
                              .girth = measures.girth + measures.skin,
                              .ride_height = std::min(start_height_, height_),
                              .height = height_,
                              .is_round = false,
                              .tolerance = measures.lip,
                              .least_move = measures.least_move,
                              .avoids_moving_solids = !was_crushed_},
                             sweeper, journal_);
  }
  for (Leg& leg : journal_.legs) {
    leg = {in_world(leg.from), in_world(leg.to), leg.begin, leg.end, space.frame.vector_to_world(leg.bulge)};
  }
  return path_height < height_ ? std::optional(path_height) : std::nullopt;
}

}  // namespace surefoot::probes
