#include "character/body.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "math/tolerances.hpp"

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
      journal_(scratch.journal),
      height_(std::clamp(state.height, settings.crouch_height, settings.height)) {}

Upright Body::upright_at(const Vec3& position) const {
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
  if (hit.blocked() && hit.touch.on_edge) prefer_tread(hit.touch);
  if (notebook.is_open) {
    const double share = hit.blocked() ? std::clamp(resting_fraction(hit, distance), 0.0, 1.0) : 1;
    write_note(purpose, displacement, hit.blocked() ? &hit.touch : nullptr, share,
               hit.blocked() ? Decision::stopped : Decision::clear);
  }
  return hit;
}

/// A stair's edge belongs to the riser as much as to the tread, and a sweep may name either. Under a slope limit of
/// less than 45 degrees, the edge can be stood on only as a part of the tread.
void Body::prefer_tread(Touch& edge) {
  const bool matters = edge.normal.y < limits.slope_cosine && edge.normal.y >= tread_edge_cosine - tolerance::skin;
  if (!matters || edge.face_normal.y >= limits.slope_cosine || limits.slope_cosine <= tread_edge_cosine) return;
  if (const FacetId tread = tread_at(edge); tread != no_facet) {
    edge.id = tread;
    edge.face_normal = unit_y;
  }
}

FacetId Body::tread_at(const Touch& edge) {
  // The edge itself may round to either side of the tread's outline.
  const double nudge = limits.radius * tolerance::sweep_accuracy;
  const Vec3 inside = edge.point - normalized(horizontal(edge.normal)) * nudge;
  return surroundings.find_face(upright(), {inside, unit_y, 2 * nudge / limits.slope_cosine, limits.slope_cosine});
}

void Body::write_note(Purpose purpose, const Vec3& displacement, const Touch* touch, double share, Decision decision) {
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
      result = {std::clamp(resting_fraction(hit, distance), 0.0, 1.0), hit.touch, notebook.count()};
    }
  }
  go(displacement * result.share, duration * result.share);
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
  if (hit.touch.normal.y >= limits.slope_cosine) likely_axis = hit.touch.normal;
  const double drop = resting_fraction(hit, distance) * distance;
  const std::size_t note = notebook.count();
  if (drop > -limits.least_move) return Landing{hit.touch, drop, note};
  const double rise = std::min(-drop, limits.touch_gap);
  const SweepHit overhead = sweep(Purpose::ground, {0, rise, 0}, rise);
  return Landing{hit.touch, overhead.blocked() ? -rise * std::max(resting_fraction(overhead, rise), 0.0) : -rise, note};
}

void Body::resize(double height) {
  const double growth = height - height_;
  if (growth <= 0 || !sweep(Purpose::stand_up, {0, growth, 0}, growth).blocked()) height_ = height;
}

void Body::go(const Vec3& displacement, double duration) {
  const double end = duration >= time_left() ? 1 : time_ + duration;
  if (length_squared(displacement) >= square(limits.least_move)) {
    assert(journal_.legs.size() < Journal::capacity);
    journal_.legs.push_back({position_, position_ + displacement, time_, end});
    position_ += displacement;
  }
  time_ = end;
}

void Body::rewind(const Mark& mark) {
  position_ = mark.position;
  time_ = mark.time;
  journal_.legs.resize(mark.legs);
  notebook.undo_since(mark.notes);
}

void Body::report_contact(const Touch& touch, const Vec3& travel) {
  const Frame& frame = surroundings.frame;
  const Contact contact{part_of(touch), frame.to_world(touch.point), frame.vector_to_world(touch.normal),
                        std::max(0.0, -dot(travel, touch.normal)) / dt, time_};
  journal_.add(contact);
}

void Body::report_event(EventType type, ObjectId object, ObjectId other) {
  journal_.events.push_back({type, time_, object, other});
}

void Body::end_ride() {
  ride_ = {journal_.legs.size(), journal_.contacts.size(), journal_.events.size()};
  time_ = 0;
  ride_height_ = height_;
}

/// The ride and the body's own move were solved one after the other, but they happen at once, and a sensor that goes
/// with the platform must see them so. Their sum is a path that no sweep has proved yet.
bool Body::weave_legs() {
  const std::size_t count = journal_.legs.size();
  // A body that has stood up may not fit where it started, and a sweep from an overlap proves nothing.
  if (height_ > ride_height_) return false;
  if (ride_.legs == 0 || ride_.legs == count || !journal_.append_woven_legs(ride_.legs)) return false;
  const Vec3 end = position_;
  surroundings.leave_out_movers(true);
  surroundings.judge_one_way_from(upright_at({}));
  const auto is_blocked = [this](const Leg& leg) {
    const double distance = length(leg.to - leg.from);
    position_ = leg.from;
    return distance >= limits.least_move && sweep(Purpose::join, leg.to - leg.from, distance).blocked();
  };
  const auto woven = std::span(journal_.legs).subspan(count);
  const bool is_free = std::none_of(woven.begin(), woven.end(), is_blocked);
  position_ = end;
  if (is_free) {
    journal_.adopt_woven_legs(count, ride_);
  } else {
    journal_.legs.resize(count);
  }
  return is_free;
}

void Body::publish_legs(bool may_weave) {
  const bool has_ridden = ride_.legs + ride_.contacts + ride_.events > 0;
  if (has_ridden && !(may_weave && weave_legs())) journal_.share_time(ride_);
  for (Leg& leg : journal_.legs) {
    leg.from = surroundings.frame.to_world(leg.from);
    leg.to = surroundings.frame.to_world(leg.to);
  }
}

}  // namespace surefoot
