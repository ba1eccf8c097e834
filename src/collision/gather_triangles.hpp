#pragma once

#include "collision/boxes.hpp"
#include "collision/collider.hpp"
#include "collision/facets.hpp"
#include "collision/prefetch_list.hpp"

namespace surefoot {

/// Adds to a batch the facets of a mesh or terrain that a body in the region could meet, a vector at a time. They have
/// the bits that `for_each_facet_near` gives them. Returns false, with only some added, if they do not all fit.
[[nodiscard]] bool gather_triangles(const Collider& collider, const Frame& frame, const QueryRegion& region,
                                    FacetBatch& batch, PrefetchList& prefetch_list);

}  // namespace surefoot
