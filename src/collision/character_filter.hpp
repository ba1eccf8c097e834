#pragma once

#include <cstdint>
#include <optional>

#include "collision/collider.hpp"
#include "collision/kernels.hpp"

namespace surefoot {

/// Whether a facet faces down from a solid with an inside. A body that jumps up through it must not land on it.
[[nodiscard]] bool is_underside(const Collider& collider, const Vec3& wound_normal);

/// What a character collides with: a `Filter`, plus the rules for moving platforms and one-way solids.
struct CharacterFilter {
  Filter filter;
  bool still_only = false;
  /// The body whose position decides which facets of one-way solids block. Without it they all do.
  std::optional<UprightCapsule> body;
  double slope_cosine = 0;
  /// An object to ignore, as well as the one that the filter names.
  ObjectId left_out;
  /// As in `WorldData`. With `still_only`, solids whose movements come after it are left out.
  std::uint64_t last_played = 0;

  [[nodiscard]] bool passes(const Collider& collider) const {
    return collider.passes(filter) && collider.id != left_out && !(still_only && collider.movement > last_played);
  }

  /// Whether a facet blocks the body. It is given in the body's frame.
  [[nodiscard]] bool admits(const Collider& collider, const Facet& facet) const {
    return !collider.one_way || is_under_body(collider, facet);
  }
  /// Whether the facet would block if its solid were one-way.
  [[nodiscard]] bool is_under_body(const Collider& collider, const Facet& facet) const;
};

}  // namespace surefoot
