#include "character/capsule/capsule_mover.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/tolerances.hpp"
#include "character/common/ideal_path.hpp"
#include "character/common/path_solver.hpp"
#include "collision/gather.hpp"
#include "collision/queries.hpp"

namespace surefoot {

CapsuleMover::CapsuleMover(const WorldData& in_world, const CharacterSettings& in_settings, const CharacterState& state,
                           double in_dt, ScratchData& scratch)
    : MoverBase(in_world, in_settings, state, in_dt, scratch),
      tolerances(settings, scratch.slope.of(settings.max_slope)),
      geometry(world, frame, settings, tolerances.slope_cosine, scratch.blocks, scratch.prefetch_list.at(state)) {}

UprightCapsule CapsuleMover::capsule_at(const Vec3& position) const {
  return {position + Vec3{0, tolerances.radius, 0}, height_ - 2 * tolerances.radius, tolerances.radius};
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
  trace.notes.push_back({purpose, decision, frame.to_world(position_), frame.to_world(position_ + displacement)});
  if (contact == nullptr) return;
  trace.notes.back().hit = {{share, frame.to_world(contact->point), frame.vector_to_world(contact->normal)},
                            world.part_of(contact->id)};
}

/// Backs off from the time of impact until the gap is the skin. It is capped, since after a graze that is far.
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
  const bool is_airborne = purpose == Purpose::fly;
  go(displacement * result.share, spent, is_airborne ? follow_arc(spent, result.hit ? result.hit->normal : Vec3{}) : 0);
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

Wall CapsuleMover::wall_towards(const Vec3& direction) {
  const SweepHit hit = geometry.sweep({.body = capsule(),
                                       .displacement = frame.vector_to_local(direction) * tolerances.touch_gap,
                                       .stop_gap = tolerances.radius * tolerance::stop_gap,
                                       .accuracy = tolerances.radius * tolerance::sweep_accuracy,
                                       .back_limit = 1,
                                       .likely_axis = likely_axis});
  if (!hit.blocked()) return {};
  return {world.part_of(hit.contact.id), frame.to_world(hit.contact.point), frame.vector_to_world(hit.contact.normal)};
}

void CapsuleMover::resize(double height) {
  const double growth = height - height_;
  if (growth <= 0 || !sweep(Purpose::stand_up, {0, growth, 0}, growth).blocked()) height_ = height;
}

void CapsuleMover::go(const Vec3& displacement, double duration, double bulge) {
  const double end = time_after(duration);
  const bool moves = length_squared(displacement) >= square(tolerances.least_move);
  // Over the top of a jump, a leg may end where it began.
  const bool curves = bulge >= tolerances.least_move;
  if (moves || curves) add_leg(moves ? position_ + displacement : position_, end, curves ? bulge : 0);
  time_ = end;
}

bool CapsuleMover::is_overlapping(ObjectId outside_of, double gap) {
  const UprightCapsule body = capsule();
  return geometry.is_any_within(body, tolerances.radius * gap, likely_axis) ||
         geometry.is_inside_a_solid(body, outside_of);
}

void CapsuleMover::report_contact(const ContactPoint& contact, const Vec3& travel) {
  output_.add({world.part_of(contact.id), frame.to_world(contact.point), frame.vector_to_world(contact.normal),
               std::max(0.0, -dot(travel, contact.normal)) / dt, time_});
}

/// Its sweeps allow a smaller gap than a move's do, so that what a move has passed does not block the path.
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
    const auto add = [&](const Facet& facet) {
      if (filter.admits(solid, facet)) stream(facet);
    };
    for_each_facet_near(solid, view, region, FacetSink(add));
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

/// Whether the legs are a free path already: no platform moved the capsule, no solid moves near it, and no arc strays
/// from the chord that was swept.
bool CapsuleMover::is_path_swept() {
  if (platform_sizes_.legs + platform_sizes_.contacts + platform_sizes_.events > 0) return false;
  if (max_gravity_ / 8 > tolerances.radius * tolerance::overlap_gap) return false;
  if (world.moved.empty() || (output_.legs.empty() && height_ <= start_height_)) return true;
  Bounds axis = swept_axis(capsule(), {});
  for (const Leg& leg : output_.legs) axis = merged(axis, swept_axis(capsule_at(leg.from), {}));
  bool is_alone = true;
  geometry.for_each_moving_solid(axis, [&](const Collider&, const RigidMotion&) { is_alone = false; });
  return is_alone;
}

double CapsuleMover::resolve_path() {
  if (is_path_swept()) {
    if (max_gravity_ > 0) fit_joints_to_arc(output_.legs, 1);
    return height_;
  }
  geometry.exclude_moving_solids(true);
  geometry.set_one_way_reference(capsule_at({}));
  CapsulePathSweeper sweeper(*this);
  return merge_path_segments(sweeper, {.outer_radius = tolerances.radius + tolerances.skin,
                                       .tolerance = tolerances.radius * tolerance::overlap_gap,
                                       .least_move = tolerances.least_move});
}

}  // namespace surefoot
