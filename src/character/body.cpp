#include "character/body.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <utility>

#include "base/tolerances.hpp"
#include "character/ideal_path.hpp"
#include "character/path_solver.hpp"
#include "collision/gather.hpp"
#include "collision/queries.hpp"

namespace surefoot {

Limits::Limits(const CharacterSettings& settings, const SlopeLimit& slope)
    : radius(settings.radius),
      skin(radius * tolerance::skin),
      touch_gap(radius * tolerance::touch_gap),
      least_move(radius * tolerance::least_move),
      step_height(settings.step_height + radius * tolerance::step_slack),
      slope_cosine(slope.cosine),
      slope_sine(slope.sine) {}

Body::Body(const WorldData& world, const CharacterSettings& settings, const CharacterState& state, double tick_length,
           ScratchData& scratch)
    : limits(settings, scratch.slope.of(settings.max_slope)),
      dt(tick_length),
      surroundings(world, settings, state, limits.slope_cosine, scratch),
      notebook(scratch.notebook),
      ride_record(scratch.ride_record),
      journal_(scratch.journal),
      height_(std::clamp(state.height, settings.crouch_height, settings.height)) {}

UprightCapsule Body::upright_at(const Vec3& position) const {
  return {position + Vec3{0, limits.radius, 0}, height_ - 2 * limits.radius, limits.radius};
}

bool Body::has_budget() const {
  constexpr std::size_t most_sweeps = 1 << 17;
  return sweeps_ < most_sweeps && journal_.has_room();
}

SweepHit Body::sweep(Purpose purpose, const Vec3& displacement, double distance) {
  ++sweeps_;
  SweepHit hit = surroundings.sweep({.body = upright(),
                                     .displacement = displacement,
                                     .stop_gap = limits.radius * tolerance::stop_gap,
                                     .accuracy = limits.radius * tolerance::sweep_accuracy,
                                     .back_limit = limits.touch_gap / distance,
                                     .likely_axis = likely_axis});
  if (hit.blocked() && hit.contact.on_edge) prefer_tread(hit.contact);
  if (notebook.is_open) {
    const double share = hit.blocked() ? std::clamp(resting_fraction(hit, distance), 0.0, 1.0) : 1;
    write_note(purpose, displacement, hit.blocked() ? &hit.contact : nullptr, share,
               hit.blocked() ? Decision::stopped : Decision::clear);
  }
  return hit;
}

/// A stair's edge belongs to the riser as much as to the tread, and a sweep may name either. Under a slope limit of
/// less than 45 degrees, the edge can be stood on only as a part of the tread.
void Body::prefer_tread(ContactPoint& edge) {
  const bool matters = edge.normal.y < limits.slope_cosine && edge.normal.y >= tread_edge_cosine - tolerance::skin;
  if (!matters || edge.face_normal.y >= limits.slope_cosine || limits.slope_cosine <= tread_edge_cosine) return;
  if (const FacetId tread = tread_at(edge); tread != no_facet) {
    edge.id = tread;
    edge.face_normal = unit_y;
  }
}

FacetId Body::tread_at(const ContactPoint& edge) {
  // The edge itself may round to either side of the tread's outline.
  const double nudge = limits.radius * tolerance::sweep_accuracy;
  const Vec3 inside = edge.point - normalized(horizontal(edge.normal)) * nudge;
  return surroundings.find_face(upright(), {inside, unit_y, 2 * nudge / limits.slope_cosine, limits.slope_cosine});
}

void Body::write_note(Purpose purpose, const Vec3& displacement, const ContactPoint* touch, double share,
                      Decision decision) {
  const Frame& frame = surroundings.frame;
  notebook.notes.push_back({purpose, decision, frame.to_world(position_), frame.to_world(position_ + displacement)});
  if (touch == nullptr) return;
  notebook.notes.back().hit = {{share, frame.to_world(touch->point), frame.vector_to_world(touch->normal)},
                               part_of(*touch)};
}

/// Backs off from the stop to the skin. After a graze that would be a long way, so it is capped.
double Body::resting_fraction(const SweepHit& hit, double distance) const {
  const double band = limits.skin - limits.radius * tolerance::stop_gap;
  return hit.fraction - std::min(band / hit.closing, limits.touch_gap / distance);
}

Advance Body::advance(Purpose purpose, const Vec3& displacement, double duration) {
  const double distance = length(displacement);
  Advance result;
  if (distance >= limits.least_move) {
    if (const SweepHit hit = sweep(purpose, displacement, distance); hit.blocked()) {
      result = {std::clamp(resting_fraction(hit, distance), 0.0, 1.0), hit.contact, notebook.count()};
    }
  }
  const double spent = duration * result.share;
  const bool flies = purpose == Purpose::fly && gravity_ > 0;
  go(displacement * result.share, spent, flies ? gravity_ * square(spent) / 8 : 0);
  if (flies) {
    greatest_gravity_ = std::max(greatest_gravity_, gravity_);
    // Along an upright wall the flight goes on. Any other surface turns it into a slide.
    if (result.blocker && std::abs(result.blocker->normal.y) > tolerance::lift_off) gravity_ = 0;
  }
  return result;
}

std::optional<Landing> Body::look_down(double depth) {
  double distance = std::min(depth, short_look * limits.radius);
  SweepHit hit = sweep(Purpose::ground, {0, -distance, 0}, distance);
  if (!hit.blocked() && depth > distance) {
    distance = depth;
    hit = sweep(Purpose::ground, {0, -distance, 0}, distance);
  }
  if (!hit.blocked()) return std::nullopt;
  if (hit.contact.normal.y >= limits.slope_cosine) likely_axis = hit.contact.normal;
  const double drop = resting_fraction(hit, distance) * distance;
  const std::size_t note = notebook.count();
  if (drop > -limits.least_move) return Landing{hit.contact, drop, note};
  const double rise = std::min(-drop, limits.touch_gap);
  const SweepHit overhead = sweep(Purpose::ground, {0, rise, 0}, rise);
  return Landing{hit.contact, overhead.blocked() ? -rise * std::max(resting_fraction(overhead, rise), 0.0) : -rise,
                 note};
}

void Body::resize(double height) {
  const double growth = height - height_;
  if (growth <= 0 || !sweep(Purpose::stand_up, {0, growth, 0}, growth).blocked()) height_ = height;
}

void Body::go(const Vec3& displacement, double duration, double bulge) {
  const double end = duration >= time_left() ? 1 : time_ + duration;
  const bool moves = length_squared(displacement) >= square(limits.least_move);
  // Over the top of a jump, a leg may end where it began.
  const bool curves = bulge >= limits.least_move;
  if (moves || curves) {
    assert(journal_.legs.size() < Journal::capacity);
    const Vec3 to = moves ? position_ + displacement : position_;
    journal_.legs.push_back({position_, to, time_, end, {0, curves ? bulge : 0, 0}});
    position_ = to;
  }
  time_ = end;
}

void Body::rewind(const Mark& mark) {
  position_ = mark.position;
  time_ = mark.time;
  journal_.legs.resize(mark.legs);
  notebook.undo_since(mark.notes);
}

void Body::report_contact(const ContactPoint& touch, const Vec3& travel) {
  const Frame& frame = surroundings.frame;
  const Contact contact{part_of(touch), frame.to_world(touch.point), frame.vector_to_world(touch.normal),
                        std::max(0.0, -dot(travel, touch.normal)) / dt, time_};
  journal_.add(contact);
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

void Body::record_ride() const {
  ride_record->legs = journal_.legs;
  ride_record->contacts = journal_.contacts;
  ride_record->events = journal_.events;
}

// The step that made the record swept these legs, with the same body among the same solids.
void Body::replay_ride() {
  journal_.legs.assign(ride_record->legs.begin(), ride_record->legs.end());
  journal_.contacts.assign(ride_record->contacts.begin(), ride_record->contacts.end());
  journal_.events.assign(ride_record->events.begin(), ride_record->events.end());
  if (!journal_.legs.empty()) position_ = journal_.legs.back().to;
}

/// It lets the body come closer than a move does, so that what a move has passed does not block the path.
class Body::Sweeper final : public PathSweeper {
 public:
  explicit Sweeper(Body& body) : body_(body), limits_(body.limits) {}

  std::optional<PathHit> sweep_still(const Vec3& from, const Vec3& move, double height) override {
    const SweepHit hit = body_.surroundings.sweep(sweep_of(from, move, height));
    const auto found = path_hit(hit, move, limits_.radius * tolerance::stop_gap);
    if (body_.notebook.is_open) {
      const Vec3 end = std::exchange(body_.position_, from);
      body_.write_note(Purpose::join, move, found ? &hit.contact : nullptr, found ? found->share : 1,
                       found ? Decision::slid : Decision::clear);
      body_.position_ = end;
    }
    return found;
  }

  std::optional<PathHit> sweep_moving(const Collider& solid, const Frame& view, const Vec3& from, const Vec3& move,
                                      double height) override {
    const Sweep sweep = sweep_of(from, move, height);
    const CharacterFilter selection{{}, false, sweep.body, limits_.slope_cosine};
    SweepHit hit;
    std::array<FacetBlock, 2> blocks;
    FacetBatch batch(blocks);
    const FacetStream stream(batch, [&](const FacetBatch& facets) { find_first_hit(facets, sweep, hit); });
    const QueryRegion region{swept_axis(sweep.body, move), limits_.radius + limits_.skin};
    for_each_facet_near(solid, view, region, [&](const Facet& facet) {
      if (selection.admits(solid, facet)) stream(facet);
    });
    stream.flush();
    return path_hit(hit, move, limits_.skin);
  }

  std::optional<PathHit> overlap_moving(const Collider& solid, const Frame& view, const Vec3& position,
                                        double height) override {
    const double radius = limits_.radius;
    const Capsule capsule{view.to_world(position + unit_y * radius),
                          view.to_world(position + unit_y * (height - radius)), radius};
    const auto found = separation(solid, capsule, 0);
    if (!found) return std::nullopt;
    return PathHit{0, view.vector_to_local(found->normal), limits_.skin - found->distance};
  }

 private:
  [[nodiscard]] double least_gap() const { return limits_.radius * tolerance::overlap_gap; }

  [[nodiscard]] Sweep sweep_of(const Vec3& from, const Vec3& move, double height) const {
    return {.body = {from + unit_y * limits_.radius, height - 2 * limits_.radius, limits_.radius},
            .displacement = move,
            .stop_gap = least_gap(),
            .accuracy = limits_.radius * tolerance::sweep_accuracy,
            .back_limit = limits_.touch_gap / length(move),
            .likely_axis = body_.likely_axis};
  }

  [[nodiscard]] std::optional<PathHit> path_hit(const SweepHit& hit, const Vec3& move, double rest_gap) const {
    if (!hit.blocked()) return std::nullopt;
    const double band = rest_gap - least_gap();
    const double share = hit.fraction - std::min(band / hit.closing, limits_.touch_gap / length(move));
    return PathHit{std::clamp(share, 0.0, 1.0), hit.contact.normal, (1 - hit.fraction) * hit.closing + band};
  }

  Body& body_;
  const Limits& limits_;
};

/// True for a plain step: there was no ride, no solid moves near, and no curve strays from the line that was swept.
bool Body::is_path_proved() {
  if (ride_.legs + ride_.contacts + ride_.events > 0) return false;
  if (greatest_gravity_ / 8 > limits.radius * tolerance::overlap_gap) return false;
  if (surroundings.world.moved.empty() || (journal_.legs.empty() && height_ <= start_height_)) return true;
  Bounds axis = swept_axis(upright(), {});
  for (const Leg& leg : journal_.legs) axis = merged(axis, swept_axis(upright_at(leg.from), {}));
  bool is_alone = true;
  surroundings.for_each_mover(axis, [&](const Collider&, const RigidMotion&) { is_alone = false; });
  return is_alone;
}

void Body::to_world(std::span<Leg> legs) const {
  for (Leg& leg : legs) {
    leg.from = surroundings.frame.to_world(leg.from);
    leg.to = surroundings.frame.to_world(leg.to);
    if (leg.bulge != Vec3{}) leg.bulge = surroundings.frame.vector_to_world(leg.bulge);
  }
}

std::optional<double> Body::publish_legs() {
  if (ride_record != nullptr) {
    const auto own = std::span(journal_.legs).subspan(ride_.legs);
    ride_record->own_legs.assign(own.begin(), own.end());
    to_world(ride_record->own_legs);
    // The others keep clear of where this step ends, so settling onto the ground is replayed with the ride.
    if (!ride_record->is_replayed && ride_record->result) {
      for (const Leg& leg : own) ride_record->legs.push_back({leg.from, leg.to, 1, 1});
    }
  }
  double path_height = height_;
  if (!is_path_proved()) {
    surroundings.leave_out_movers(true);
    surroundings.judge_one_way_from(upright_at({}));
    Sweeper sweeper(*this);
    path_height = solve_path({.world = surroundings.world,
                              .filter = surroundings.filter(),
                              .frame = surroundings.frame,
                              .end = position_,
                              .carrier = carrier_,
                              .ride = ride_,
                              .girth = limits.radius + limits.skin,
                              .ride_height = std::min(start_height_, height_),
                              .height = height_,
                              .tolerance = limits.radius * tolerance::overlap_gap,
                              .least_move = limits.least_move,
                              .avoids_moving_solids = !was_crushed_},
                             sweeper, journal_);
  } else if (greatest_gravity_ > 0) {
    lift_joints(journal_.legs, 1);
  }
  to_world(journal_.legs);
  return path_height < height_ ? std::optional(path_height) : std::nullopt;
}

}  // namespace surefoot
