#pragma once

#include <cstdint>
#include <optional>

#include "collision/collider.hpp"
#include "collision/kernels.hpp"

namespace surefoot {

/// Whether a facet is the bottom of something with an inside. A body that is part of the way up must not land on it.
[[nodiscard]] bool is_underside(const Collider& collider, const Vec3& wound_normal);

/// What a character meets. It is a filter, with the rules for moving and one-way solids.
struct CharacterFilter {
  Filter filter;
  bool still_only = false;
  /// The body whose place decides which facets of one-way solids block. Without it they all do.
  std::optional<UprightCapsule> body;
  double slope_cosine = 0;
  /// Beside the one that the filter ignores.
  ObjectId left_out;
  /// As in `WorldData`. With `still_only`, solids whose movements come after it are left out.
  std::uint64_t last_played = 0;

  [[nodiscard]] bool passes(const Collider& collider) const {
    return collider.passes(filter) && collider.id != left_out && !(still_only && collider.movement > last_played);
  }

  /// For a facet in the rider's frame.
  [[nodiscard]] bool admits(const Collider& collider, const Facet& facet) const {
    return !collider.one_way || is_under_body(collider, facet);
  }
  /// Whether the facet would block if its solid were one-way.
  [[nodiscard]] bool is_under_body(const Collider& collider, const Facet& facet) const;
};

}  // namespace surefoot
