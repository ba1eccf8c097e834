#include "character/box/box_mover.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/heading.hpp"
#include "character/common/ideal_path.hpp"
#include "character/common/plane_solver.hpp"
#include "character/common/push_solver.hpp"

namespace surefoot {
namespace {

ProbeSettings box_settings_of(const CharacterSettings& settings) {
  const BoxSettings box = settings.box_extents();
  return settings.probes.value_or(ProbeSettings{box.half_width, box.front, box.back});
}

}  // namespace

Vec3 box_heading(const CharacterSettings& settings, const CharacterState& state) {
  const bool is_held = settings.box && settings.box->heading;
  return is_held ? forward_for(*settings.box->heading, state.up) : leveled(state.forward, state.up);
}

BoxMover::BoxMover(const WorldData& in_world, const CharacterSettings& in_settings, const CharacterState& state,
                   double in_dt, ScratchData& scratch)
    : MoverBase(in_world, in_settings, state, in_dt, scratch),
      has_probes(settings.probes.has_value()),
      turns(!settings.box || !settings.box->heading),
      box(box_settings_of(settings)),
      tolerances(settings, state.position, scratch.slope.of(settings.max_slope)),
      rate(tick_rate_of(dt)),
      geometry(world, settings, frame, tolerances),
      forward_(horizontal(frame.vector_to_local(box_heading(settings, state)))) {}

Vec3 BoxMover::velocity_to_local(const Vec3& velocity) const {
  const Vec3 local = frame.vector_to_local(velocity);
  return has_probes ? tolerances.snap(local / rate) : local;
}

Vec3 BoxMover::velocity_to_world(const Vec3& velocity) const {
  return Vec3{} + frame.vector_to_world(has_probes ? velocity * rate : velocity);
}

Vec3 BoxMover::ground_velocity(const RigidMotion& ground, double fraction) const {
  return tolerances.snap(ground.velocity_at(to_world(position_), fraction)) * rate;
}

// The core is within the box whichever way that faces.
BoxWithCore BoxMover::body_at(const Vec3& position, const Vec3& forward, double height) const {
  const Vec3 middle = position + unit_y * (height / 2);
  const Frame axes(middle, {cross(unit_y, forward), unit_y, forward});
  return {{axes.moved_to(middle + forward * ((box.front - box.back) / 2)),
           {box.half_width, height / 2, (box.front + box.back) / 2}},
          {axes, {tolerances.size / 2, height / 2, tolerances.size / 2}}};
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

WorldHit BoxMover::world_hit(const BoxContact& contact) const {
  const double share = std::clamp(contact.rest, 0.0, 1.0);
  const Vec3 feet = contact.start + contact.move * contact.entry;
  // On most floors the point under the axis will do, which saves clipping the triangle.
  const bool is_underfoot = !has_probes && contact.normal == unit_y && is_over_level_face(feet, contact.shape);
  const Vec3 point = is_underfoot ? Vec3{feet.x, std::get<Triangle>(contact.shape).a.y, feet.z}
                                  : contact_point(body_at(feet, forward_, height_).box, contact.shape, contact.normal,
                                                  4 * tolerances.slack);
  Part part = world.part_of(contact.id);
  if (const auto* object = std::get_if<Obb>(&contact.shape)) part.triangle = object->triangle_at(point, contact.normal);
  return {{share, to_world(point), Vec3{} + frame.vector_to_world(contact.normal)}, part};
}

std::optional<BoxContact> BoxMover::sweep(const Vec3& move, SolidSet solids, Purpose purpose) {
  if (length_squared(move) < square(tolerances.least_move)) return std::nullopt;
  return record_sweep(purpose, position_, move, geometry.sweep(body(), move, solids));
}

std::optional<BoxContact> BoxMover::sweep_down(double depth, SolidSet solids) {
  const Vec3 down{0, -depth, 0};
  auto below = sweep(down, solids, Purpose::ground);
  // A box that creeps onto a step is on only a lip of it at first.
  const bool is_stood_on =
      below && !has_probes && is_walkable(tolerances, *below) && below->rest * depth <= tolerances.touch_gap;
  if (!below || is_stood_on || !sidestep(*below, down, solids, Purpose::ground)) return below;
  decide(*below, Decision::slid);
  return sweep(down, solids, Purpose::ground);
}

std::optional<double> BoxMover::drop_within(double depth) {
  const auto below = sweep({0, -depth, 0}, SolidSet::all, Purpose::ground);
  return below ? std::optional(below->rest * depth) : std::nullopt;
}

BoxAdvance BoxMover::advance(Purpose purpose, const Vec3& move, double duration) {
  if (purpose == Purpose::fly) return advance(purpose, move, duration, SolidSet::all);
  const bool is_platform_motion = purpose == Purpose::ride || purpose == Purpose::push;
  return advance(purpose, move, duration, is_platform_motion ? SolidSet::static_level : SolidSet::level);
}

BoxAdvance BoxMover::advance(Purpose purpose, const Vec3& move, double duration, SolidSet solids) {
  constexpr int max_sidesteps = 4;
  double done = 0;
  for (int sidesteps = 0;; ++sidesteps) {
    const double left = 1 - done;
    const auto hit = sweep(move * left, solids, purpose);
    const double share = hit ? std::clamp(hit->rest, 0.0, 1.0) : 1;
    const std::size_t legs = output_.legs.size();
    const double spent = duration * left * share;
    const bool is_on_arc = purpose == Purpose::fly && !has_probes;
    go(move * (left * share), spent, is_on_arc ? follow_arc(spent, hit ? hit->normal : Vec3{}) : 0);
    if (purpose == Purpose::fly && has_probes && !hit && output_.legs.size() > legs) bend_last_leg();
    if (!hit) return {};
    done += left * share;
    if (sidesteps == max_sidesteps || !sidestep(*hit, move * (1 - done), solids, purpose))
      return {done, hit, hit->note};
    decide(*hit, Decision::slid);
  }
}

/// Moves round a tiny lip. Meshes that are meant to be flush differ by the rounding of a float, and a box, unlike a
/// capsule, would catch on that.
bool BoxMover::sidestep(BoxContact hit, const Vec3& move, SolidSet solids, Purpose purpose) {
  constexpr int max_lips = 3;
  const MoverCheckpoint start = checkpoint();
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

Vec3 BoxMover::onto_step(const BoxContact& riser, const Vec3& move) const {
  const double needed = riser.gap + dot(horizontal(position_ - riser.start), riser.normal) + 2 * tolerances.lip;
  const double shortfall = std::min(needed, 2 * tolerances.skin) + dot(move, riser.normal);
  return shortfall > 0 ? move - normalized(horizontal(riser.normal)) * shortfall : move;
}

void BoxMover::settle(double drop) {
  const Vec3 move{0, -drop, 0};
  const auto overhead = drop < 0 ? sweep(move, SolidSet::level, Purpose::ground) : std::nullopt;
  go(move * (overhead ? std::max(overhead->rest, 0.0) : 1), 0);
}

void BoxMover::go(const Vec3& move, double duration, double bulge) {
  const double end = time_after(duration);
  const bool moves = length_squared(move) >= square(tolerances.least_move);
  // Over the top of a jump, a leg may end where it began.
  const bool curves = bulge >= tolerances.least_move;
  if (moves || curves) add_leg(moves ? tolerances.snap(position_ + move) : position_, end, curves ? bulge : 0);
  time_ = end;
}

/// The positions at the ticks lie on a parabola. The highest of them is the jump's stated height, so no leg may curve
/// above its higher end.
void BoxMover::bend_last_leg() {
  Leg& leg = output_.legs.back();
  leg.bulge.y = std::min(gravity_ * square(leg.end - leg.begin) / 8, std::abs(leg.to.y - leg.from.y) / 4);
}

/// How far up the box must go to leave walkable ground. Going straight up keeps its horizontal position.
std::optional<double> BoxMover::rise_off(const BoxWithCore& body, const BoxHit& overlap) const {
  // The shortest way out of one triangle of rough ground may be sideways, into the next.
  if (geometry.is_gentle(overlap.shape)) {
    const double steepest = tolerances.slope_sine / std::max(tolerances.slope_cosine, 0.5);
    const Vec3 lift{0, tolerances.outer_radius * steepest + 4 * tolerances.skin, 0};
    const auto found = sweep_box(body.moved(lift), overlap.shape, -lift, tolerances);
    if (found && !found->started_in_overlap) return lift.y * (1 - found->rest);
  }
  const Vec3& normal = overlap.normal;
  if (normal.y < std::max(tolerances.slope_cosine, 0.5)) return std::nullopt;
  return (tolerances.rest_gap(normal) - overlap.gap) / normal.y;
}

std::optional<Vec3> BoxMover::push_out_of_level(const BoxWithCore& body, double farthest, Purpose purpose) {
  constexpr int max_pushes = 24;
  PushSolver<BoxContact> solver;
  Vec3 way;
  for (int push = 0; push < max_pushes && length(way) <= farthest; ++push) {
    auto deepest = geometry.deepest_overlap(body.moved(way));
    if (!deepest) {
      // The box ends clear and contains its core. So if the core crosses no surface, the box has not tunnelled.
      const BoxWithCore core{body.core, body.core};
      const auto crossed = way != Vec3{} ? geometry.sweep(core, way, SolidSet::level) : std::nullopt;
      record_sweep(purpose, position_, way, crossed);
      trace.decide(trace.count(), crossed ? Decision::refused : Decision::pushed);
      return crossed ? std::nullopt : std::optional(way);
    }
    record_sweep(purpose, position_ + way, {}, deepest);
    const double depth = tolerances.rest_gap(deepest->normal) - deepest->gap;
    const auto rise = rise_off(body.moved(way), *deepest);
    if (rise) deepest->normal = unit_y;
    solver.add({*deepest}, dot(deepest->normal, way) + rise.value_or(depth));
    const auto next = solver.solve({});
    if (!next) break;
    way = *next;
  }
  trace.decide(trace.count(), Decision::refused);
  return std::nullopt;
}

void BoxMover::turn_to(const Vec3& heading) {
  const Vec3 forward = horizontal(frame.vector_to_local(heading));
  if (forward == forward_) return;
  const Vec3 before = std::exchange(forward_, forward);
  if (!geometry.deepest_overlap(body())) return;
  const auto way = push_out_of_level(body(), 2 * tolerances.outer_radius, Purpose::turn);
  if (!way) forward_ = before;
  position_ = tolerances.snap(position_ + way.value_or(Vec3{}));
}

bool BoxMover::is_overlapping(ObjectId outside_of) const {
  return geometry.deepest_overlap(body()) || geometry.is_enclosed(position_ + unit_y * (height_ / 2), outside_of);
}

bool BoxMover::move_to_free_place() {
  BoxWithCore from_middle = body();
  from_middle.core.half_size = splat(tolerances.skin);
  auto way = push_out_of_level(from_middle, height_ + tolerances.outer_radius, Purpose::escape);
  if (way && geometry.is_enclosed(from_middle.core.frame.origin() + *way, {})) way.reset();
  // The edges within a surface can push a box that is deep in it the long way round.
  if (!has_probes && (!way || length(*way) > tolerances.touch_gap)) {
    const auto found = search_for_free_place(way ? length(*way) : height_ + tolerances.outer_radius);
    if (found && (!way || length(*found) + tolerances.skin < length(*way))) way = found;
  }
  if (way) position_ = tolerances.snap(position_ + *way);
  return way.has_value();
}

/// Tries 26 directions on ever wider shells.
std::optional<Vec3> BoxMover::search_for_free_place(double farthest) {
  constexpr int shells = 8;
  const Matrix axes{cross(unit_y, forward_), unit_y, forward_};
  const Vec3 middle = position_ + unit_y * (height_ / 2);
  std::optional<Vec3> best;
  for (int shell = 1; shell <= shells && !best; ++shell) {
    for (int code = 1; code < 27; ++code) {
      const auto sign = [code](int digit) { return std::array{0.0, 1.0, -1.0}[code / digit % 3]; };
      const Vec3 way = normalized(axes * Vec3{sign(3), sign(1), sign(9)}) * (farthest * shell / shells);
      if (geometry.crosses_surface(middle, way) || geometry.is_enclosed(middle + way, {})) continue;
      if (geometry.deepest_overlap(body().moved(way))) continue;
      const Vec3 nearer = slid_back(way);
      if (!best || length(nearer) + tolerances.least_move < length(*best)) best = nearer;
    }
  }
  return best;
}

/// Slides from a free place towards the box's own for as long as it stays free. Both are relative to the box.
Vec3 BoxMover::slid_back(Vec3 way) const {
  PlaneSolver planes;
  while (planes.normals().size() < PlaneSolver::capacity) {
    const Vec3 move = planes.slide(-way);
    if (length(move) < tolerances.least_move) break;
    const auto hit = geometry.sweep(body().moved(way), move, SolidSet::level);
    way += move * (hit ? std::clamp(hit->rest, 0.0, 1.0) : 1);
    if (!hit) break;
    planes.add(hit->normal);
  }
  return way;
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
    const Vec3 move = frame.to_local(Vec3{xs[corner & 1], ys[corner >> 2], zs[corner >> 1 & 1]}) - position_;
    const bool is_nearer = !best || length_squared(move) < length_squared(*best);
    if (is_nearer && !sweep(move, SolidSet::all, Purpose::grid)) best = move;
  }
  if (best) go(*best, 0);
}

Wall BoxMover::wall_towards(const Vec3& direction) {
  const Vec3 move = frame.vector_to_local(direction) * tolerances.touch_gap;
  const auto found = geometry.sweep(body(), move, SolidSet::all);
  if (!found) return {};
  const WorldHit hit = world_hit({*found, position_, move});
  return {hit, hit.point, hit.normal};
}

void BoxMover::report_contact(const BoxContact& contact, const Vec3& travel) {
  const WorldHit hit = world_hit(contact);
  output_.add({hit, hit.point, hit.normal, std::max(0.0, -dot(travel, contact.normal)) * rate, time_});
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
    if (mover_.geometry.is_ignored(solid)) return std::nullopt;
    const BoxWithCore body = mover_.body_at(from, mover_.forward_, height);
    return path_hit(seen_from(view).sweep_moving_solid(solid, body, move), {});
  }

  std::optional<PathHit> overlap_moving(const Collider& solid, const Frame& view, const Vec3& position,
                                        double height) override {
    const BoxWithCore body = mover_.body_at(position, mover_.forward_, height);
    return path_hit(seen_from(view).overlap_moving_solid(solid, body), {});
  }

 private:
  [[nodiscard]] LocalSolids seen_from(const Frame& view) const {
    return {mover_.world, mover_.settings, view, mover_.tolerances};
  }

  [[nodiscard]] std::optional<PathHit> path_hit(const std::optional<BoxHit>& found, const Vec3& move) const {
    if (!found) return std::nullopt;
    const double last_gap = found->gap + dot(move, found->normal);
    return PathHit{std::clamp(found->rest, 0.0, 1.0), found->normal,
                   mover_.tolerances.rest_gap(found->normal) - last_gap};
  }

  BoxMover& mover_;
};

bool BoxMover::may_meet_moving_solids() const {
  if (world.moved.empty() || has_probes) return !world.moved.empty();
  Bounds feet{position_, position_};
  for (const Leg& leg : output_.legs) feet = merged(feet, leg.from);
  const Bounds body = grown(bounds_of(body_at({}, forward_, height_).box), splat(tolerances.skin));
  return geometry.has_moving_solids({feet.low + body.low, feet.high + body.high});
}

double BoxMover::resolve_path() {
  const double height = merge_path();
  if (turn_rise_ > 0) {
    HookedVector<Leg>& legs = output_.legs;
    legs.insert(legs.begin(), {turn_start_, legs.empty() ? position_ : legs.front().from, 0, 0});
  }
  return height;
}

double BoxMover::merge_path() {
  const auto strays = [this](const Leg& leg) { return leg.bulge.y > tolerances.lip; };
  const bool is_straight = has_probes ? std::ranges::none_of(output_.legs, strays) : max_gravity_ / 8 <= tolerances.lip;
  if (is_straight && platform_sizes_.legs + platform_sizes_.contacts == 0 && !may_meet_moving_solids()) {
    if (max_gravity_ > 0) fit_joints_to_arc(output_.legs, 1);
    return height_;
  }
  BoxPathSweeper sweeper(*this);
  return merge_path_segments(sweeper, {.outer_radius = tolerances.outer_radius + tolerances.skin,
                                       .is_round = false,
                                       .tolerance = tolerances.lip,
                                       .least_move = tolerances.least_move});
}

}  // namespace surefoot
