// Casts and overlaps of a box. They work in the box's own frame, where it lies about the origin.

#include "collision/convex_overlap.hpp"
#include "collision/gather.hpp"
#include "collision/mesh/mesh_data.hpp"
#include "collision/queries.hpp"
#include "collision/separating_axes.hpp"

namespace surefoot {
namespace {

/// Visits the convex pieces of a collider that the box may touch by the fraction `limit`, each with its triangle.
template <class Visit>
void for_each_piece_along(const Collider& collider, const Obb& box, const Vec3& move, const double& limit,
                          const Visit& visit) {
  if (collider.kind == Collider::Kind::box) return visit(Obb{box.frame.to_local(collider.frame), collider.extent}, 0);
  for_each_facet_along(collider, box.frame, {{}, box.half_size}, move, 0, limit, [&](const Facet& facet) {
    visit(piece_of(facet, collider.kind == Collider::Kind::rounded), triangle_of(facet.id));
  });
}

/// The depth under which an overlap is only a touch. Without it, a box could not slide along what it rests on.
double slack_of(const Obb& box, const Vec3& move) {
  return tolerance::cast_accuracy * (largest(box.half_size) + largest(absolute(move))) +
         4 * tolerance::position_rounding * largest(absolute(box.frame.origin()));
}

/// A piece of a collider that a box meets, in the box's frame.
struct PieceContact {
  const Collider* collider = nullptr;
  ConvexPiece piece;
  std::uint32_t triangle = 0;
  Vec3 normal;

  /// `offset` takes the box to where it touches the piece.
  [[nodiscard]] WorldSeparation in_world(const Obb& box, const Vec3& offset, double margin) const {
    const Vec3 point = contact_point({{offset, {}}, box.half_size}, piece, normal, margin);
    const auto* other = std::get_if<Obb>(&piece);
    return {{0, box.frame.to_world(point), Vec3{} + box.frame.vector_to_world(normal)},
            {collider->id, other != nullptr ? other->triangle_at(point, normal) : triangle}};
  }
};

/// For a box whose centre is inside a closed mesh. It leaves by the nearest surface.
std::optional<WorldSeparation> way_out_of_mesh(const Collider& collider, const Obb& box) {
  const Vec3& center = box.frame.origin();
  auto found = contains(collider, center) ? separation(collider, {center, center, 0}, infinity) : std::nullopt;
  if (!found || found->distance <= slack_of(box, {})) return std::nullopt;
  found->normal = -found->normal;
  found->distance = -found->distance - radius_along(box, found->normal);
  return found;
}

std::optional<WorldSeparation> deepest_piece(const Collider& collider, const Obb& box) {
  if (const auto inside = collider.is_solid_mesh() ? way_out_of_mesh(collider, box) : std::nullopt) return inside;
  const double slack = slack_of(box, {});
  double gap = -slack;
  PieceContact deepest;
  for_each_piece_along(collider, box, {}, 1, [&](const ConvexPiece& piece, std::uint32_t triangle) {
    if (!time_of_impact({{}, box.half_size}, piece, {}, slack / 2)) return;
    const SeparatingPlane plane = widest_plane({{}, box.half_size}, piece);
    if (plane.gap > gap || (plane.gap == gap && triangle >= deepest.triangle)) return;
    gap = plane.gap;
    deepest = {&collider, piece, triangle, plane.normal};
  });
  if (deepest.collider == nullptr) return std::nullopt;
  WorldSeparation found = deepest.in_world(box, deepest.normal * -gap, 4 * slack);
  found.distance = gap;
  return found;
}

/// For a box that is known to overlap it. The point is where the box would last touch it on the way out.
std::optional<WorldSeparation> overlap_with_convex_mesh(const Collider& collider, const Obb& box) {
  const SeparatingPlane way = way_out_of_convex_mesh(collider, box);
  const Obb outside{{way.normal * -way.gap, {}}, box.half_size};
  const double margin = 4 * slack_of(box, outside.frame.origin());
  PieceContact touched;
  double least = infinity;
  for_each_mesh_facet(collider, box.frame, {bounds_of(outside), margin}, [&](const Facet& facet) {
    const double gap = std::max(widest_plane(outside, facet.corners).gap, margin);
    const std::uint32_t triangle = triangle_of(facet.id);
    if (gap > least || (gap == least && triangle > touched.triangle)) return;
    least = gap;
    touched = {&collider, facet.corners, triangle, way.normal};
  });
  if (touched.collider == nullptr || way.gap >= 0) return std::nullopt;
  WorldSeparation found = touched.in_world(box, outside.frame.origin(), margin);
  found.distance = way.gap;
  return found;
}

/// The first hit so far. Its point is worked out only for the one that is left at the end.
class ClosestBoxHit {
 public:
  ClosestBoxHit(const Obb& box, const Vec3& displacement)
      : box_(box), move_(box.frame.vector_to_local(displacement)), slack_(slack_of(box, move_)) {}

  [[nodiscard]] const double& limit() const { return fraction_; }

  void try_collider(const Collider& collider) {
    if (const auto inside = collider.is_solid_to_all_queries() ? way_out_of_mesh(collider, box_) : std::nullopt) {
      if (take(facet_id(collider.id.index, inside->triangle), 0)) inside_ = inside;
      return;
    }
    for_each_piece_along(collider, box_, move_, fraction_, [&](const ConvexPiece& piece, std::uint32_t triangle) {
      const auto impact = time_of_impact({{}, box_.half_size}, piece, move_, slack_);
      if (!impact || !take(facet_id(collider.id.index, triangle), impact->fraction)) return;
      contact_ = {&collider, piece, triangle, impact->normal};
      inside_.reset();
    });
  }

  [[nodiscard]] std::optional<WorldHit> result() {
    if (id_ == no_facet) return std::nullopt;
    if (contact_.normal == Vec3{} && !inside_)
      contact_.normal = widest_plane({{}, box_.half_size}, contact_.piece).normal;
    const WorldSeparation at = inside_ ? *inside_ : contact_.in_world(box_, move_ * fraction_, 4 * slack_);
    return WorldHit{{fraction_, at.point, at.normal}, at};
  }

 private:
  /// Ties go to the lower object, and then to the lower triangle.
  bool take(FacetId id, double fraction) {
    if (fraction > fraction_ || (fraction == fraction_ && id > id_)) return false;
    id_ = id;
    fraction_ = fraction;
    return true;
  }

  const Obb& box_;
  Vec3 move_;
  double slack_;
  double fraction_ = 1;
  FacetId id_ = no_facet;
  PieceContact contact_;
  std::optional<WorldSeparation> inside_;
};

}  // namespace

bool is_usable(const Box& box) {
  return is_usable(box.center) && is_usable(box.size) && smallest(box.size) >= 0 && is_rotation(box.rotation);
}

std::optional<WorldHit> cast_box(const Collider& collider, const Obb& box, const Vec3& displacement) {
  ClosestBoxHit first(box, displacement);
  first.try_collider(collider);
  return first.result();
}

std::optional<WorldHit> World::cast(const Box& box, const Vec3& displacement, const Filter& filter) const {
  if (!is_usable(box) || !is_usable(displacement)) return std::nullopt;
  const Obb shape = Obb::of(box);
  ClosestBoxHit first(shape, displacement);
  for_each_collider_along(data(), filter, bounds_of(shape), displacement, first.limit(),
                          [&](const Collider& collider) { first.try_collider(collider); });
  return first.result();
}

std::optional<WorldSeparation> deepest_overlap(const Collider& collider, const Obb& box) {
  const auto deepest = deepest_piece(collider, box);
  // The way out of one triangle may lead further into the solid.
  const bool is_convex = collider.is_solid_mesh() && !collider.mesh->data().convex_corners.empty();
  return deepest && is_convex ? overlap_with_convex_mesh(collider, box).value_or(*deepest) : deepest;
}

}  // namespace surefoot
