#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "import/limits.hpp"
#include "surefoot/model.hpp"

namespace surefoot::import {

/// The message for a model whose hulls have used up `ImportLimits::hull_steps`.
[[nodiscard]] Error too_many_hull_steps(const ImportLimits& limits);

/// Adds a part that is not drawn: the convex hull of those of `parts` that collide, which then no longer do.
void replace_by_convex_hull(Model& model, std::span<const std::size_t> parts, const ImportLimits& limits,
                            std::uint64_t& steps_left);

}  // namespace surefoot::import
