#include "character/box/box_mover.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "character/box/platforms.hpp"
#include "character/common/path_solver.hpp"
#include "character/common/push_solver.hpp"
#include "character/facing.hpp"

namespace surefoot::probes {

BoxMover::BoxMover(const WorldData& world, const CharacterSettings& settings, const CharacterState& state,
                   double tick_rate, ScratchData& scratch)
    : box(settings.probes.value_or(ProbeSettings{})),
      tolerances(settings, state.position, scratch.slope.of(settings.max_slope)),
      rate(tick_rate),
      geometry(world, settings.filter, upright_frame(state.position, state.up), tolerances),
      trace(scratch.trace),
      filter_(settings.filter),
      output_(scratch.output),
      forward_(horizontal(geometry.frame.vector_to_local(leveled(state.forward, state.up)))),
      height_(std::clamp(state.height, settings.crouch_height, settings.height)) {}

// The core is within the box whichever way that faces.
BoxWithCore BoxMover::body_at(const Vec3& position, const Vec3& forward, double height) const {
  const Matrix axes{cross(unit_y, forward), unit_y, forward};
  const Vec3 middle = position + unit_y * (height / 2);
  return {{{middle + forward * ((box.front - box.back) / 2), axes},
           {box.half_width, height / 2, (box.front + box.back) / 2}},
          {{middle, axes}, {tolerances.size / 2, height / 2, tolerances.size / 2}}};
}

std::optional<BoxContact> BoxMover::record_sweep(Purpose purpose, const Vec3& start, const Vec3& move,
                                                 const std::optional<BoxHit>& found) {
  if (trace.enabled) {
    trace.notes.push_back(
        {purpose, found ? Decision::stopped : Decision::clear, to_world(start), to_world(start + move)});
    if (found) trace.notes.back().hit = world_hit({*found, start, move});
  }
  if (!found) return std::nullopt;
  return BoxContact{*found, start, move, trace.count()};
}

WorldHit BoxMover::world_hit(const BoxContact& hit) const {
  const double share = std::clamp(hit.rest, 0.0, 1.0);
  const BoxWithCore there = body_at(hit.start + hit.move * hit.entry, forward_);
  const Vec3 point = contact_point(there.box, hit.shape, hit.normal(), 4 * tolerances.slack);
  Part part = geometry.world.part_of(hit.id);
  if (const auto* object = std::get_if<Obb>(&hit.shape)) part.triangle = object->triangle_at(point, hit.normal());
  return {{share, to_world(point), Vec3{} + geometry.frame.vector_to_world(hit.normal())}, part};
}

std::optional<BoxContact> BoxMover::sweep(const Vec3& move, SolidSet solids, Purpose purpose) {
  if (length_squared(move) < square(tolerances.least_move)) return std::nullopt;
  return record_sweep(purpose, position_, move, geometry.sweep(body(), move, solids));
}

std::optional<BoxContact> BoxMover::sweep_down(double depth, SolidSet solids) {
  const Vec3 down{0, -depth, 0};
  auto below = sweep(down, solids, Purpose::ground);
  if (!below || !sidestep(*below, down, solids, Purpose::ground)) return below;
  decide(*below, Decision::slid);
  return sweep(down, solids, Purpose::ground);
}

BoxAdvance BoxMover::advance(const Vec3& move, double duration, SolidSet solids, Purpose purpose) {
  constexpr int max_sidesteps = 4;
  double done = 0;
  for (int sidesteps = 0;; ++sidesteps) {
    const double left = 1 - done;
    const auto hit = sweep(move * left, solids, purpose);
    const double share = hit ? std::clamp(hit->rest, 0.0, 1.0) : 1;
    const std::size_t legs = output_.legs.size();
    go(move * (left * share), duration * left * share);
    if (purpose == Purpose::fly && !hit && output_.legs.size() > legs) bend_last_leg();
    if (!hit) return {};
    done += left * share;
    if (sidesteps == max_sidesteps || !sidestep(*hit, move * (1 - done), solids, purpose)) return {done, hit};
    decide(*hit, Decision::slid);
  }
}

/// Meshes that are meant to be flush are so only to the last bit of a float, and a box has no curve to ride over that.
bool BoxMover::sidestep(BoxContact hit, const Vec3& move, SolidSet solids, Purpose purpose) {
  constexpr int max_lips = 3;
  const Checkpoint start = checkpoint();
  const double blocked_after = length(hit.start + hit.move * hit.entry - position_) + 3 * tolerances.skin;
  for (int lip = 0; lip < max_lips && !hit.started_in_overlap; ++lip) {
    const auto aside = lip_offset(body().box, hit.shape, move, tolerances);
    if (!aside || sweep(*aside, solids, Purpose::sidestep)) break;
    go(*aside, 0);
    const auto next = sweep(move, solids, purpose);
    if (!next || next->entry * length(move) > blocked_after) return true;
    hit = *next;
  }
  rewind(start);
  return false;
}

void BoxMover::settle(double drop) {
  const Vec3 move{0, -drop, 0};
  const auto overhead = drop < 0 ? sweep(move, SolidSet::level, Purpose::ground) : std::nullopt;
  go(move * (overhead ? std::max(overhead->rest, 0.0) : 1), 0);
}

void BoxMover::go(const Vec3& move, double duration) {
  const double end = duration >= time_left() ? 1 : time_ + duration;
  if (length_squared(move) >= square(tolerances.least_move)) {
    const Vec3 to = tolerances.snap(position_ + move);
    output_.legs.push_back({position_, to, time_, end});
    position_ = to;
  }
  time_ = end;
}

/// The places at the ticks lie on a parabola. The highest of them is the jump's stated height, so no leg is bent above
/// its higher end.
void BoxMover::bend_last_leg() {
  Leg& leg = output_.legs.back();
  leg.bulge.y = std::min(gravity_ * square(leg.end - leg.begin) / 8, std::abs(leg.to.y - leg.from.y) / 4);
}

void BoxMover::rewind(const Checkpoint& checkpoint) {
  position_ = checkpoint.position;
  time_ = checkpoint.time;
  output_.legs.resize(checkpoint.legs);
  trace.undo_since(checkpoint.notes);
}

/// Out of gentle ground the body goes straight up, so that it keeps its place on the map.
std::optional<double> BoxMover::rise_off(const BoxWithCore& body, const BoxHit& overlap) const {
  // The shortest way out of one triangle of rough ground may be sideways, into the next.
  if (geometry.is_gentle(overlap.shape)) {
    const double steepest = tolerances.slope_sine / std::max(tolerances.slope_cosine, 0.5);
    const Vec3 lift{0, tolerances.outer_radius * steepest + 4 * tolerances.skin, 0};
    const auto found = sweep_box(body.moved(lift), overlap.shape, -lift, tolerances);
    if (found && !found->started_in_overlap) return lift.y * (1 - found->rest);
  }
  const Vec3& normal = overlap.normal();
  if (normal.y < std::max(tolerances.slope_cosine, 0.5)) return std::nullopt;
  return (tolerances.rest_gap(normal) - overlap.plane.gap) / normal.y;
}

std::optional<Vec3> BoxMover::push_out_of_level(const BoxWithCore& body, double farthest, Purpose purpose) {
  constexpr int max_pushes = 24;
  PushSolver solver;
  Vec3 way;
  for (int push = 0; push < max_pushes && length(way) <= farthest; ++push) {
    const auto deepest = geometry.deepest_overlap(body.moved(way));
    if (!deepest) {
      // The box ends clear of every surface and holds its core, so if the core crosses none, neither has the body.
      const BoxWithCore core{body.core, body.core};
      const auto crossed = way != Vec3{} ? geometry.sweep(core, way, SolidSet::level) : std::nullopt;
      record_sweep(purpose, position_, way, crossed);
      trace.decide(trace.count(), crossed ? Decision::refused : Decision::pushed);
      return crossed ? std::nullopt : std::optional(way);
    }
    record_sweep(purpose, position_ + way, {}, deepest);
    const double depth = tolerances.rest_gap(deepest->normal()) - deepest->plane.gap;
    const auto rise = rise_off(body.moved(way), *deepest);
    const Vec3 normal = rise ? unit_y : deepest->normal();
    solver.add({.normal = normal, .id = deepest->id}, dot(normal, way) + rise.value_or(depth));
    const auto next = solver.solve({});
    if (!next) break;
    way = *next;
  }
  trace.decide(trace.count(), Decision::refused);
  return std::nullopt;
}

bool BoxMover::turn_in_place(const Vec3& forward) {
  if (geometry.deepest_overlap(body_at(position_, forward))) return false;
  forward_ = forward;
  return true;
}

bool BoxMover::turn_to(const Vec3& forward) {
  const Vec3 before = std::exchange(forward_, forward);
  const auto way = push_out_of_level(body(), 2 * tolerances.outer_radius, Purpose::turn);
  if (!way) forward_ = before;
  position_ = tolerances.snap(position_ + way.value_or(Vec3{}));
  return way.has_value();
}

bool BoxMover::is_in_overlap(ObjectId ground) const {
  return geometry.deepest_overlap(body()) || geometry.is_enclosed(position_ + unit_y * (height_ / 2), ground);
}

bool BoxMover::depenetrate() {
  BoxWithCore from_middle = body();
  from_middle.core.half_size = splat(tolerances.skin);
  const auto way = push_out_of_level(from_middle, height_ + tolerances.outer_radius, Purpose::escape);
  if (!way || geometry.is_enclosed(from_middle.core.frame.origin() + *way, {})) return false;
  position_ = tolerances.snap(position_ + *way);
  return true;
}

void BoxMover::resize(double height) {
  const double growth = height - height_;
  if (growth <= 0 || !sweep({0, growth, 0}, SolidSet::all, Purpose::stand_up)) height_ = height;
}

void BoxMover::snap_to_grid() {
  if (box.grid == 0) return;
  const Vec3 here = to_world(position_);
  const auto neighbours = [&](double value) {
    const double nearest = std::floor(value / box.grid + 0.5);
    const bool is_there = std::abs(nearest * box.grid - value) <= tolerances.least_move;
    const double other = is_there ? nearest : nearest * box.grid > value ? nearest - 1 : nearest + 1;
    return std::array{nearest * box.grid, other * box.grid};
  };
  std::optional<Vec3> best;
  const auto xs = neighbours(here.x);
  const auto ys = neighbours(here.y);
  const auto zs = neighbours(here.z);
  for (unsigned corner = 0; corner < 8; ++corner) {
    const Vec3 move = geometry.frame.to_local(Vec3{xs[corner & 1], ys[corner >> 2], zs[corner >> 1 & 1]}) - position_;
    const bool is_nearer = !best || length_squared(move) < length_squared(*best);
    if (is_nearer && !sweep(move, SolidSet::all, Purpose::grid)) best = move;
  }
  if (best) go(*best, 0);
}

void BoxMover::report_contact(const BoxContact& hit, const Vec3& travel) {
  const WorldHit hit = world_hit(hit);
  output_.add({hit, hit.point, hit.normal, std::max(0.0, -dot(travel, hit.normal())) * rate, time_});
}

void BoxMover::report_event(EventType type, ObjectId object, ObjectId other) {
  output_.events.push_back({type, time_, object, other});
}

void BoxMover::end_platform_pass(const RigidMotion* carrier, bool was_crushed) {
  ride_ = {output_.legs.size(), output_.contacts.size(), output_.events.size()};
  time_ = 0;
  carrier_ = carrier;
  was_crushed_ = was_crushed;
}

class BoxMover::BoxPathSweeper final : public PathSweeper {
 public:
  explicit BoxPathSweeper(BoxMover& mover) : mover_(mover) {}

  std::optional<PathHit> sweep_static(const Vec3& from, const Vec3& move, double height) override {
    const auto found =
        mover_.geometry.sweep(mover_.body_at(from, mover_.forward_, height), move, SolidSet::static_level);
    mover_.record_sweep(Purpose::join, from, move, found);
    return path_hit(found, move);
  }

  std::optional<PathHit> sweep_moving(const Collider& solid, const Frame& view, const Vec3& from, const Vec3& move,
                                      double height) override {
    if (is_box_object(solid) && !solid.probed) return std::nullopt;
    const BoxWithCore body = mover_.body_at(from, mover_.forward_, height);
    return path_hit(sweep_moving_solid(seen_from(view), solid, body, move, mover_.tolerances), {});
  }

  std::optional<PathHit> overlap_moving(const Collider& solid, const Frame& view, const Vec3& position,
                                        double height) override {
    const BoxWithCore body = mover_.body_at(position, mover_.forward_, height);
    return path_hit(overlap_moving_solid(seen_from(view), solid, body, mover_.tolerances), {});
  }

 private:
  [[nodiscard]] LocalSolids seen_from(const Frame& view) const {
    return {mover_.geometry.world, mover_.filter_, view, mover_.tolerances};
  }

  [[nodiscard]] std::optional<PathHit> path_hit(const std::optional<BoxHit>& found, const Vec3& move) const {
    if (!found) return std::nullopt;
    const double last_gap = found->plane.gap + dot(move, found->normal());
    return PathHit{std::clamp(found->rest, 0.0, 1.0), found->normal(),
                   mover_.tolerances.rest_gap(found->normal()) - last_gap};
  }

  BoxMover& mover_;
};

std::optional<double> BoxMover::publish_legs() {
  const auto strays = [this](const Leg& leg) { return leg.bulge.y > tolerances.lip; };
  double path_height = height_;
  if (!geometry.world.moved.empty() || std::ranges::any_of(output_.legs, strays)) {
    BoxPathSweeper sweeper(*this);
    path_height = solve_path({.world = geometry.world,
                              .filter = filter_,
                              .frame = geometry.frame,
                              .end = position_,
                              .carrier = carrier_,
                              .ride = ride_,
                              .outer_radius = tolerances.outer_radius + tolerances.skin,
                              .ride_height = std::min(start_height_, height_),
                              .height = height_,
                              .is_round = false,
                              .tolerance = tolerances.lip,
                              .least_move = tolerances.least_move,
                              .avoids_moving_solids = !was_crushed_},
                             sweeper, output_);
  }
  for (Leg& leg : output_.legs) {
    leg = {to_world(leg.from), to_world(leg.to), leg.begin, leg.end, geometry.frame.vector_to_world(leg.bulge)};
  }
  return path_height < height_ ? std::optional(path_height) : std::nullopt;
}

}  // namespace surefoot::probes
