#include "character/capsule/capsule_mover.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <utility>

#include "base/tolerances.hpp"
#include "character/common/ideal_path.hpp"
#include "character/common/path_solver.hpp"
#include "collision/gather.hpp"
#include "collision/queries.hpp"

namespace surefoot {

CapsuleTolerances::CapsuleTolerances(const CharacterSettings& settings, const SlopeLimit& slope)
    : radius(settings.radius),
      skin(radius * tolerance::skin),
      touch_gap(radius * tolerance::touch_gap),
      least_move(radius * tolerance::least_move),
      step_height(settings.step_height + radius * tolerance::step_slack),
      slope_cosine(slope.cosine),
      slope_sine(slope.sine) {}

CapsuleMover::CapsuleMover(const WorldData& world, const CharacterSettings& settings, const CharacterState& state,
                           double tick_length, ScratchData& scratch)
    : tolerances(settings, scratch.slope.of(settings.max_slope)),
      dt(tick_length),
      geometry(world, settings, state, tolerances.slope_cosine, scratch),
      trace(scratch.trace),
      platform_record(scratch.platform_record),
      output_(scratch.output),
      height_(std::clamp(state.height, settings.crouch_height, settings.height)) {}

UprightCapsule CapsuleMover::capsule_at(const Vec3& position) const {
  return {position + Vec3{0, tolerances.radius, 0}, height_ - 2 * tolerances.radius, tolerances.radius};
}

bool CapsuleMover::has_budget() const {
  constexpr std::size_t max_sweeps = 1 << 17;
  return sweeps_ < max_sweeps && output_.has_room();
}

SweepHit CapsuleMover::sweep(Purpose purpose, const Vec3& displacement, double distance) {
  ++sweeps_;
  SweepHit hit = geometry.sweep({.body = capsule(),
                                 .displacement = displacement,
                                 .stop_gap = tolerances.radius * tolerance::stop_gap,
                                 .accuracy = tolerances.radius * tolerance::sweep_accuracy,
                                 .back_limit = tolerances.touch_gap / distance,
                                 .likely_axis = likely_axis});
  if (hit.blocked() && hit.contact.on_edge) prefer_tread(hit.contact);
  if (trace.enabled) {
    const double share = hit.blocked() ? std::clamp(resting_fraction(hit, distance), 0.0, 1.0) : 1;
    write_note(purpose, displacement, hit.blocked() ? &hit.contact : nullptr, share,
               hit.blocked() ? Decision::stopped : Decision::clear);
  }
  return hit;
}

/// A stair's edge belongs to the riser as much as to the tread, and a sweep may name either. Under a slope limit of
/// less than 45 degrees, the edge can be stood on only as a part of the tread.
void CapsuleMover::prefer_tread(ContactPoint& edge) {
  const bool matters = edge.normal.y < tolerances.slope_cosine && edge.normal.y >= tread_edge_cosine - tolerance::skin;
  if (!matters || edge.face_normal.y >= tolerances.slope_cosine || tolerances.slope_cosine <= tread_edge_cosine) return;
  if (const FacetId tread = tread_at(edge); tread != no_facet) {
    edge.id = tread;
    edge.face_normal = unit_y;
  }
}

FacetId CapsuleMover::tread_at(const ContactPoint& edge) {
  // The edge itself may round to either side of the tread's outline.
  const double nudge = tolerances.radius * tolerance::sweep_accuracy;
  const Vec3 inside = edge.point - normalized(horizontal(edge.normal)) * nudge;
  return geometry.find_face(capsule(), {inside, unit_y, 2 * nudge / tolerances.slope_cosine, tolerances.slope_cosine});
}

void CapsuleMover::write_note(Purpose purpose, const Vec3& displacement, const ContactPoint* contact, double share,
                              Decision decision) {
  const Frame& frame = geometry.frame;
  trace.notes.push_back({purpose, decision, frame.to_world(position_), frame.to_world(position_ + displacement)});
  if (contact == nullptr) return;
  trace.notes.back().hit = {{share, frame.to_world(contact->point), frame.vector_to_world(contact->normal)},
                            part_of(*contact)};
}

/// Backs off from the stop to the skin. After a graze that would be a long way, so it is capped.
double CapsuleMover::resting_fraction(const SweepHit& hit, double distance) const {
  const double band = tolerances.skin - tolerances.radius * tolerance::stop_gap;
  return hit.fraction - std::min(band / hit.closing, tolerances.touch_gap / distance);
}

CapsuleAdvance CapsuleMover::advance(Purpose purpose, const Vec3& displacement, double duration) {
  const double distance = length(displacement);
  CapsuleAdvance result;
  if (distance >= tolerances.least_move) {
    if (const SweepHit hit = sweep(purpose, displacement, distance); hit.blocked()) {
      result = {std::clamp(resting_fraction(hit, distance), 0.0, 1.0), hit.contact, trace.count()};
    }
  }
  const double spent = duration * result.share;
  const bool is_airborne = purpose == Purpose::fly && gravity_ > 0;
  go(displacement * result.share, spent, is_airborne ? gravity_ * square(spent) / 8 : 0);
  if (is_airborne) {
    max_gravity_ = std::max(max_gravity_, gravity_);
    // Along an upright wall the flight goes on. Any other surface turns it into a slide.
    if (result.hit && std::abs(result.hit->normal.y) > tolerance::lift_off) gravity_ = 0;
  }
  return result;
}

std::optional<GroundHit> CapsuleMover::sweep_down(double depth) {
  double distance = std::min(depth, short_ground_sweep * tolerances.radius);
  SweepHit hit = sweep(Purpose::ground, {0, -distance, 0}, distance);
  if (!hit.blocked() && depth > distance) {
    distance = depth;
    hit = sweep(Purpose::ground, {0, -distance, 0}, distance);
  }
  if (!hit.blocked()) return std::nullopt;
  if (hit.contact.normal.y >= tolerances.slope_cosine) likely_axis = hit.contact.normal;
  const double drop = resting_fraction(hit, distance) * distance;
  const std::size_t note = trace.count();
  if (drop > -tolerances.least_move) return GroundHit{hit.contact, drop, note};
  const double rise = std::min(-drop, tolerances.touch_gap);
  const SweepHit overhead = sweep(Purpose::ground, {0, rise, 0}, rise);
  return GroundHit{hit.contact, overhead.blocked() ? -rise * std::max(resting_fraction(overhead, rise), 0.0) : -rise,
                   note};
}

void CapsuleMover::resize(double height) {
  const double growth = height - height_;
  if (growth <= 0 || !sweep(Purpose::stand_up, {0, growth, 0}, growth).blocked()) height_ = height;
}

void CapsuleMover::go(const Vec3& displacement, double duration, double bulge) {
  const double end = duration >= time_left() ? 1 : time_ + duration;
  const bool moves = length_squared(displacement) >= square(tolerances.least_move);
  // Over the top of a jump, a leg may end where it began.
  const bool curves = bulge >= tolerances.least_move;
  if (moves || curves) {
    assert(output_.legs.size() < StepOutput::capacity);
    const Vec3 to = moves ? position_ + displacement : position_;
    output_.legs.push_back({position_, to, time_, end, {0, curves ? bulge : 0, 0}});
    position_ = to;
  }
  time_ = end;
}

void CapsuleMover::rewind(const Checkpoint& checkpoint) {
  position_ = checkpoint.position;
  time_ = checkpoint.time;
  output_.legs.resize(checkpoint.legs);
  trace.undo_since(checkpoint.notes);
}

void CapsuleMover::report_contact(const ContactPoint& contact, const Vec3& travel) {
  const Frame& frame = geometry.frame;
  const Contact contact{part_of(contact), frame.to_world(contact.point), frame.vector_to_world(contact.normal),
                        std::max(0.0, -dot(travel, contact.normal)) / dt, time_};
  output_.add(contact);
}

void CapsuleMover::report_event(EventType type, ObjectId object, ObjectId other) {
  output_.events.push_back({type, time_, object, other});
}

void CapsuleMover::end_platform_pass(const RigidMotion* carrier, bool was_crushed) {
  ride_ = {output_.legs.size(), output_.contacts.size(), output_.events.size()};
  time_ = 0;
  carrier_ = carrier;
  was_crushed_ = was_crushed;
}

void CapsuleMover::record_ride() const {
  platform_record->legs = output_.legs;
  platform_record->contacts = output_.contacts;
  platform_record->events = output_.events;
}

// The step that made the record swept these legs, with the same body among the same solids.
void CapsuleMover::replay_ride() {
  output_.legs.assign(platform_record->legs.begin(), platform_record->legs.end());
  output_.contacts.assign(platform_record->contacts.begin(), platform_record->contacts.end());
  output_.events.assign(platform_record->events.begin(), platform_record->events.end());
  if (!output_.legs.empty()) position_ = output_.legs.back().to;
}

/// It lets the body come closer than a move does, so that what a move has passed does not block the path.
class CapsuleMover::CapsulePathSweeper final : public PathSweeper {
 public:
  explicit CapsulePathSweeper(CapsuleMover& mover) : mover_(mover), tolerances_(mover.tolerances) {}

  std::optional<PathHit> sweep_static(const Vec3& from, const Vec3& move, double height) override {
    const SweepHit hit = mover_.geometry.sweep(sweep_of(from, move, height));
    const auto found = path_hit(hit, move, tolerances_.radius * tolerance::stop_gap);
    if (mover_.trace.enabled) {
      const Vec3 end = std::exchange(mover_.position_, from);
      mover_.write_note(Purpose::join, move, found ? &hit.contact : nullptr, found ? found->share : 1,
                        found ? Decision::slid : Decision::clear);
      mover_.position_ = end;
    }
    return found;
  }

  std::optional<PathHit> sweep_moving(const Collider& solid, const Frame& view, const Vec3& from, const Vec3& move,
                                      double height) override {
    const Sweep sweep = sweep_of(from, move, height);
    const CharacterFilter filter{{}, false, sweep.body, tolerances_.slope_cosine};
    SweepHit hit;
    std::array<FacetBlock, 2> blocks;
    FacetBatch batch(blocks);
    const FacetStream stream(batch, [&](const FacetBatch& facets) { find_first_hit(facets, sweep, hit); });
    const QueryRegion region{swept_axis(sweep.body, move), tolerances_.radius + tolerances_.skin};
    for_each_facet_near(solid, view, region, [&](const Facet& facet) {
      if (filter.admits(solid, facet)) stream(facet);
    });
    stream.flush();
    return path_hit(hit, move, tolerances_.skin);
  }

  std::optional<PathHit> overlap_moving(const Collider& solid, const Frame& view, const Vec3& position,
                                        double height) override {
    const double radius = tolerances_.radius;
    const Capsule capsule{view.to_world(position + unit_y * radius),
                          view.to_world(position + unit_y * (height - radius)), radius};
    const auto found = separation(solid, capsule, 0);
    if (!found) return std::nullopt;
    return PathHit{0, view.vector_to_local(found->normal), tolerances_.skin - found->distance};
  }

 private:
  [[nodiscard]] double least_gap() const { return tolerances_.radius * tolerance::overlap_gap; }

  [[nodiscard]] Sweep sweep_of(const Vec3& from, const Vec3& move, double height) const {
    return {.body = {from + unit_y * tolerances_.radius, height - 2 * tolerances_.radius, tolerances_.radius},
            .displacement = move,
            .stop_gap = least_gap(),
            .accuracy = tolerances_.radius * tolerance::sweep_accuracy,
            .back_limit = tolerances_.touch_gap / length(move),
            .likely_axis = mover_.likely_axis};
  }

  [[nodiscard]] std::optional<PathHit> path_hit(const SweepHit& hit, const Vec3& move, double rest_gap) const {
    if (!hit.blocked()) return std::nullopt;
    const double band = rest_gap - least_gap();
    const double share = hit.fraction - std::min(band / hit.closing, tolerances_.touch_gap / length(move));
    return PathHit{std::clamp(share, 0.0, 1.0), hit.contact.normal, (1 - hit.fraction) * hit.closing + band};
  }

  CapsuleMover& mover_;
  const CapsuleTolerances& tolerances_;
};

/// True for a plain step: there was no ride, no solid moves near, and no curve strays from the line that was swept.
bool CapsuleMover::is_path_swept() {
  if (ride_.legs + ride_.contacts + ride_.events > 0) return false;
  if (max_gravity_ / 8 > tolerances.radius * tolerance::overlap_gap) return false;
  if (geometry.world.moved.empty() || (output_.legs.empty() && height_ <= start_height_)) return true;
  Bounds axis = swept_axis(capsule(), {});
  for (const Leg& leg : output_.legs) axis = merged(axis, swept_axis(capsule_at(leg.from), {}));
  bool is_alone = true;
  geometry.for_each_moving_solid(axis, [&](const Collider&, const RigidMotion&) { is_alone = false; });
  return is_alone;
}

void CapsuleMover::to_world(std::span<Leg> legs) const {
  for (Leg& leg : legs) {
    leg.from = geometry.frame.to_world(leg.from);
    leg.to = geometry.frame.to_world(leg.to);
    if (leg.bulge != Vec3{}) leg.bulge = geometry.frame.vector_to_world(leg.bulge);
  }
}

std::optional<double> CapsuleMover::publish_legs() {
  if (platform_record != nullptr) {
    const auto own = std::span(output_.legs).subspan(ride_.legs);
    platform_record->own_legs.assign(own.begin(), own.end());
    to_world(platform_record->own_legs);
    // The others keep clear of where this step ends, so settling onto the ground is replayed with the ride.
    if (!platform_record->is_replayed && platform_record->result) {
      for (const Leg& leg : own) platform_record->legs.push_back({leg.from, leg.to, 1, 1});
    }
  }
  double path_height = height_;
  if (!is_path_swept()) {
    geometry.exclude_moving_solids(true);
    geometry.set_one_way_reference(capsule_at({}));
    CapsulePathSweeper sweeper(*this);
    path_height = solve_path({.world = geometry.world,
                              .filter = geometry.filter(),
                              .frame = geometry.frame,
                              .end = position_,
                              .carrier = carrier_,
                              .ride = ride_,
                              .outer_radius = tolerances.radius + tolerances.skin,
                              .ride_height = std::min(start_height_, height_),
                              .height = height_,
                              .tolerance = tolerances.radius * tolerance::overlap_gap,
                              .least_move = tolerances.least_move,
                              .avoids_moving_solids = !was_crushed_},
                             sweeper, output_);
  } else if (max_gravity_ > 0) {
    fit_joints_to_arc(output_.legs, 1);
  }
  to_world(output_.legs);
  return path_height < height_ ? std::optional(path_height) : std::nullopt;
}

}  // namespace surefoot
