#include "character/surroundings.hpp"

#include "math/tolerances.hpp"
#include "world/gather.hpp"
#include "world/queries.hpp"

namespace surefoot {
namespace {

/// In radii. A longer sweep would gather much that it never reaches, so it walks the trees along its path instead.
constexpr double longest_gathered_sweep = 4;
/// In radii. A question that reached past the gathered region is usually followed by others near it.
constexpr double spare_room = 0.5;

}  // namespace

Surroundings::Surroundings(const WorldData& in_world, const Selection& selection, const Frame& in_frame, double radius,
                           std::span<FacetBlock> blocks)
    : world(in_world),
      frame(in_frame),
      selection_(selection),
      radius_(radius),
      batch_(blocks),
      gathered_{{}, radius * (1 + tolerance::touch_gap + tolerance::skin)} {}

template <class Visit>
void Surroundings::for_each_collider(const Bounds& axis, const Visit& visit) const {
  for_each_collider_near(world, filter(), {frame.to_world(axis), gathered_.reach}, [&](const Collider& collider) {
    if (selection_.passes(collider)) visit(collider);
  });
}

void Surroundings::select(bool still_only, const Upright& body) {
  selection_.still_only = still_only;
  selection_.rider = body;
  gathered_.core = {};
}

void Surroundings::expect(const Bounds& axis) {
  gathered_.core = axis;
  batch_.clear();
  overflowed_ = false;
  enclosing_count_ = 0;
  for_each_collider(axis, [this](const Collider& collider) {
    const bool could_enclose = for_each_facet_near(collider, frame, gathered_, [&](const Facet& facet) {
      if (!selection_.admits(collider, facet)) return;
      overflowed_ = batch_.full();
      if (!overflowed_) batch_.add(facet);
    });
    if (!could_enclose || collider.one_way) return;
    ++enclosing_count_;
    enclosing_ = collider.id;
  });
  if (!overflowed_) prepare(batch_);
}

template <class Kernel>
void Surroundings::run(const Bounds& axis, const Kernel& kernel) {
  if (!contains(gathered_.core, axis)) expect(grown(axis, splat(spare_room * radius_)));
  if (!overflowed_) {
    kernel(batch_);
    return;
  }
  const FacetStream stream(batch_, kernel);
  for_each_collider(axis, [&](const Collider& collider) {
    for_each_facet_near(collider, frame, {axis, gathered_.reach}, [&](const Facet& facet) {
      if (selection_.admits(collider, facet)) stream(facet);
    });
  });
  stream.flush();
}

SweepHit Surroundings::sweep(const Sweep& sweep) {
  if (length_squared(sweep.displacement) > square(longest_gathered_sweep * radius_)) {
    return sweep_world(world, selection_, frame, sweep);
  }
  SweepHit hit;
  run(swept_axis(sweep.body, sweep.displacement), [&](const FacetBatch& batch) { find_first_hit(batch, sweep, hit); });
  return hit;
}

Touch Surroundings::nearest(const Upright& body) {
  Touch touch;
  run(swept_axis(body, {}), [&](const FacetBatch& batch) { find_nearest(batch, body, touch); });
  return touch;
}

bool Surroundings::is_any_within(const Upright& body, double gap, const Vec3& likely_axis) {
  bool found = false;
  run(swept_axis(body, {}),
      [&](const FacetBatch& batch) { found = found || surefoot::is_any_within(batch, body, gap, likely_axis); });
  return found;
}

FacetId Surroundings::find_face(const Upright& body, const FaceSearch& search) {
  Bounds axis = swept_axis(body, {});
  const Vec3 on_axis = body.base + Vec3{0, std::clamp(search.point.y - body.base.y, 0.0, body.length), 0};
  if (const Vec3 offset = search.point - on_axis; length_squared(offset) > square(gathered_.reach - search.distance)) {
    axis = merged(axis, search.point - normalized(offset) * (gathered_.reach - search.distance));
  }
  FacetId found = no_facet;
  run(axis, [&](const FacetBatch& batch) { surefoot::find_face(batch, search, found); });
  return found;
}

Below Surroundings::below(const Upright& body, double depth) {
  Below found;
  const auto kernel = [&](const FacetBatch& batch) { find_below(batch, body.base, found); };
  run(swept_axis(body, {}), kernel);
  // What was found is the first surface only if everything above it had been gathered.
  const double unseen = std::min(found.depth, depth) - gathered_.reach;
  const Bounds deeper = swept_axis(body, {0, -std::max(unseen, 0.0), 0});
  if (unseen > 0 && (overflowed_ || !contains(gathered_.core, deeper))) run(deeper, kernel);
  return found.depth <= depth ? found : Below{};
}

bool Surroundings::is_inside_a_solid(const Upright& body, ObjectId ground) {
  const Bounds point{body.base, body.base};
  const auto encloses = [&](const Collider& collider) {
    return !collider.one_way && (collider.id != ground || collider.kind == Collider::Kind::box) &&
           contains(collider, frame.to_world(body.base));
  };
  if (contains(gathered_.core, point) && enclosing_count_ <= 1) {
    return enclosing_count_ == 1 && encloses(world.colliders[enclosing_.index]);
  }
  bool inside = false;
  for_each_collider(point, [&](const Collider& collider) { inside = inside || encloses(collider); });
  return inside;
}

}  // namespace surefoot
