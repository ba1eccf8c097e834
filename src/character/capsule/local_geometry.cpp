#include "character/capsule/local_geometry.hpp"

#include <algorithm>
#include <array>

#include "base/tolerances.hpp"
#include "collision/capsule_query.hpp"
#include "collision/gather.hpp"
#include "collision/queries.hpp"

namespace surefoot {
namespace {

/// In radii. A longer sweep would gather much that it never reaches, so it traverses the BVHs along its path instead.
constexpr double longest_gathered_sweep = 4;
/// In radii. A query that reaches past the gathered region is usually followed by others near it.
constexpr double spare_room = 0.5;

}  // namespace

LocalGeometry::LocalGeometry(const WorldData& world, const Frame& frame, const CharacterSettings& settings,
                             double slope_cosine, std::span<FacetBlock> blocks, PrefetchList& prefetch_list)
    : world_(world),
      frame_(frame),
      filter_{settings.filter, false, UprightCapsule{{0, settings.radius, 0}, 0, settings.radius}, slope_cosine},
      radius_(settings.radius),
      batch_(blocks),
      prefetch_list_(prefetch_list),
      gathered_{{}, radius_ * (1 + tolerance::touch_gap + tolerance::skin)} {
  prefetch_list_.prefetch();
}

template <class Visit>
void LocalGeometry::for_each_collider(const Bounds& axis, const Visit& visit) const {
  for_each_collider_near(world_, filter_.filter, {frame_.to_world(axis), gathered_.reach},
                         [&](const Collider& collider) {
                           if (filter_.passes(collider)) visit(collider);
                         });
}

bool LocalGeometry::for_each_blocking_facet(const Collider& collider, const QueryRegion& region,
                                            FacetSink visit) const {
  const bool crushes = crushers_.has(collider);
  if (!crushes && !collider.one_way) return for_each_facet_near(collider, frame_, region, visit);
  // A solid that contains the whole capsule is treated as one-way: the capsule may leave by any side, but still stands
  // on its floors.
  const bool is_one_way = collider.one_way || crushers_.encloses_body(collider);
  const auto visit_if_blocking = [&](const Facet& facet) {
    if (is_one_way && !filter_.is_under_body(collider, facet)) return;
    visit(crushes ? crushers_.moved_back(facet) : facet);
  };
  return for_each_facet_near(collider, frame_, region, FacetSink(visit_if_blocking));
}

void LocalGeometry::move_crushers_back(const UprightCapsule& body) {
  for_each_collider(swept_axis(body, {}), [&](const Collider& collider) {
    const auto holds = [&](const Vec3& point) { return contains(collider, frame_.to_world(point)); };
    if (!crushers_.full() && holds(body.base) && holds(body.base + unit_y * body.length))
      crushers_.add_enclosing(collider);
  });
  while (true) {
    gathered_.core = {};
    const ContactPoint contact = nearest(body);
    if (crushers_.full() || contact.gap >= radius_ * tolerance::overlap_gap) return;
    crushers_.add(world_.colliders[object_of(contact.id)], frame_, body, contact);
  }
}

void LocalGeometry::exclude_moving_solids(bool left_out) {
  filter_.still_only = left_out;
  filter_.last_played = world_.last_played;
  if (overflowed_) gathered_.core = {};
}

void LocalGeometry::exclude(ObjectId object) {
  filter_.left_out = object;
  gathered_.core = {};
}

void LocalGeometry::set_one_way_reference(const UprightCapsule& body) {
  filter_.body = body;
  if (has_one_way_) gathered_.core = {};
}

LowestIndices LocalGeometry::moving_solids_from(std::uint32_t first, const Bounds& axis) {
  queried_ = merged(queried_, axis);
  LowestIndices moving;
  for_each_collider_near(world_, filter_.filter, {frame_.to_world(axis), gathered_.reach},
                         [&](const Collider& collider) {
                           if (world_.is_moving(collider) && collider.id.index >= first) moving.add(collider.id.index);
                         });
  return moving;
}

bool LocalGeometry::gather_facets(const Collider& collider) {
  constexpr std::size_t box_facets = 12;
  if (collider.one_way || crushers_.has(collider)) return gather_one_by_one(collider);
  if (collider.kind == Collider::Kind::box && batch_.spare_capacity() >= box_facets) {
    return for_each_facet_near(Obb{frame_.to_local(collider.frame), collider.extent}, collider.id.index, gathered_,
                               [this](const Facet& facet) { batch_.add(facet); });
  }
  if (collider.mesh || collider.is_uneven_terrain()) {
    overflowed_ = overflowed_ || !gather_triangles(collider, frame_, gathered_, batch_, prefetch_list_);
    return collider.is_solid_mesh();
  }
  return gather_one_by_one(collider);
}

bool LocalGeometry::gather_one_by_one(const Collider& collider) {
  return for_each_blocking_facet(collider, gathered_, [&](const Facet& facet) {
    overflowed_ = overflowed_ || batch_.full();
    if (!overflowed_) batch_.add(facet);
  });
}

void LocalGeometry::gather(const Collider& collider) {
  if (collider.id == filter_.left_out) return;
  if (!collider.mesh && collider.terrain == nullptr) prefetch_list_.add(&collider, sizeof collider);
  has_one_way_ |= collider.one_way;
  if (!gather_facets(collider) || collider.one_way) return;
  ++enclosing_count_;
  enclosing_ = collider.id;
}

void LocalGeometry::gather(const Bounds& axis, double margin) {
  gathered_.core = axis;
  listed_ = grown(axis, splat(margin));
  queried_ = {lesser(queried_.low, listed_.low), greater(queried_.high, listed_.high)};
  batch_.clear();
  moving_.clear();
  overflowed_ = has_one_way_ = false;
  enclosing_count_ = 0;
  for_each_collider_near(world_, filter_.filter, {frame_.to_world(listed_), gathered_.reach},
                         [this](const Collider& collider) {
                           if (world_.is_moving(collider)) return moving_.add(collider.id.index);
                           gather(collider);
                         });
  static_count_ = batch_.size();
  for (const std::uint32_t index : moving_.indices()) gather(world_.colliders[index]);
  overflowed_ = overflowed_ || !moving_.is_complete();
  if (!overflowed_) prepare(batch_);
}

void LocalGeometry::reserve(const Bounds& axis, double margin) {
  if (!contains(gathered_.core, axis)) gather(axis, margin);
}

void LocalGeometry::cover(const Bounds& axis) {
  if (!contains(gathered_.core, axis)) gather(grown(axis, splat(spare_room * radius_)), 0);
}

template <class Kernel>
void LocalGeometry::run(const Bounds& axis, const Kernel& kernel) {
  cover(axis);
  // Only the sweep kernel can skip the moving facets at the end of the batch. The others must stream.
  overflowed_ = overflowed_ || (filter_.still_only && static_count_ < batch_.size());
  if (overflowed_) return run_streamed(axis, kernel);
  kernel(batch_);
}

void LocalGeometry::run_streamed(const Bounds& axis, FunctionRef<void(const FacetBatch&)> kernel) {
  const FacetStream stream(batch_, kernel);
  for_each_collider(axis, [&](const Collider& collider) {
    for_each_blocking_facet(collider, {axis, gathered_.reach}, stream);
  });
  stream.flush();
}

SweepHit LocalGeometry::sweep(const Sweep& sweep) {
  const Bounds axis = swept_axis(sweep.body, sweep.displacement);
  const bool is_long = length_squared(sweep.displacement) > square(longest_gathered_sweep * radius_);
  if ((is_long || !gathers_for_sweeps_) && crushers_.empty()) {
    queried_ = merged(queried_, axis);
    return sweep_world(world_, filter_, frame_, sweep);
  }
  SweepHit hit;
  cover(axis);
  if (overflowed_) {
    run(axis, [&](const FacetBatch& batch) { find_first_hit(batch, sweep, hit); });
  } else if (const std::size_t count = filter_.still_only ? static_count_ : batch_.size(); count > 0) {
    find_first_hit(batch_, count, sweep, hit);
  }
  return hit;
}

ContactPoint LocalGeometry::nearest(const UprightCapsule& body) {
  ContactPoint contact;
  run(swept_axis(body, {}), [&](const FacetBatch& batch) { find_nearest(batch, body, contact); });
  return contact;
}

std::optional<ContactPoint> LocalGeometry::deepest_within(const UprightCapsule& body, double gap) {
  const Bounds axis = swept_axis(body, {});
  queried_ = merged(queried_, axis);
  ContactPoint deepest;
  std::array<FacetBlock, 1> blocks;
  FacetBatch batch(blocks);
  const FacetStream stream(batch, [&](const FacetBatch& full) { find_nearest(full, body, deepest); });
  // Only a facet this near to the axis can be as deep as the deepest so far. The margin keeps ties among them.
  const auto reach = [&] { return radius_ * (1 + tolerance::sweep_accuracy) + std::clamp(deepest.gap, -radius_, gap); };
  for_each_collider(axis, [&](const Collider& collider) {
    const auto add = [&](const Facet& facet) {
      if (filter_.admits(collider, facet)) stream(facet);
    };
    if (collider.kind != Collider::Kind::mesh) {
      for_each_facet_near(collider, frame_, {axis, gathered_.reach}, FacetSink(add));
      return;
    }
    for_each_mesh_facet_nearest_first(collider, frame_, axis, add, [&] {
      stream.flush();
      return reach();
    });
  });
  stream.flush();
  return deepest.gap < gap ? std::optional(deepest) : std::nullopt;
}

bool LocalGeometry::is_any_within(const UprightCapsule& body, double gap, const Vec3& likely_axis) {
  bool found = false;
  run(swept_axis(body, {}),
      [&](const FacetBatch& batch) { found = found || surefoot::is_any_within(batch, body, gap, likely_axis); });
  return found;
}

FacetId LocalGeometry::find_face(const UprightCapsule& body, const FaceSearch& search) {
  Bounds axis = swept_axis(body, {});
  const Vec3 on_axis = body.base + Vec3{0, std::clamp(search.point.y - body.base.y, 0.0, body.length), 0};
  if (const Vec3 offset = search.point - on_axis; length_squared(offset) > square(gathered_.reach - search.distance)) {
    axis = merged(axis, search.point - normalized(offset) * (gathered_.reach - search.distance));
  }
  FacetId found = no_facet;
  run(axis, [&](const FacetBatch& batch) { surefoot::find_face(batch, search, found); });
  return found;
}

SurfaceBelow LocalGeometry::below(const UprightCapsule& body, double depth) {
  SurfaceBelow found;
  const auto kernel = [&](const FacetBatch& batch) { find_below(batch, body.base, found); };
  run(swept_axis(body, {}), kernel);
  // What was found is the first surface only if everything above it had been gathered.
  const double unseen = std::min(found.depth, depth) - gathered_.reach;
  const Bounds deeper = swept_axis(body, {0, -std::max(unseen, 0.0), 0});
  if (unseen > 0 && (overflowed_ || !contains(gathered_.core, deeper))) run(deeper, kernel);
  return found.depth <= depth ? found : SurfaceBelow{};
}

bool LocalGeometry::is_inside_a_solid(const UprightCapsule& body, ObjectId ground) {
  const Bounds point{body.base, body.base};
  const auto encloses = [&](const Collider& collider) {
    return !collider.one_way && filter_.passes(collider) &&
           (collider.id != ground || collider.kind == Collider::Kind::box) &&
           contains(collider, frame_.to_world(body.base));
  };
  cover(point);
  if (enclosing_count_ <= 1 && moving_.is_complete()) {
    return enclosing_count_ == 1 && encloses(world_.colliders[enclosing_.index]);
  }
  bool inside = false;
  for_each_collider(point, [&](const Collider& collider) { inside = inside || encloses(collider); });
  return inside;
}

}  // namespace surefoot
