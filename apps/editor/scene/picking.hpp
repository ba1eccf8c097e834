#pragma once

#include <functional>
#include <optional>

#include "editor/scene/scene.hpp"
#include "editor/scene/things.hpp"

namespace surefoot::editor {

/// The first of the things that count along a ray whose direction is of length 1, leaving out those that it starts in.
/// With `by_looks`, what is drawn for a thing is met as well as what it is hit by.
[[nodiscard]] std::optional<Pick> first_along(const Things& things, const Vec3& origin, const Vec3& direction,
                                              bool by_looks, const std::function<bool(const Thing&)>& counts);

[[nodiscard]] bool lies_in(const Capsule& capsule, const Region& region);
/// `bounds` are the thing's.
[[nodiscard]] bool lies_in(const Thing& thing, const Bounds& bounds, const Region& region);

}  // namespace surefoot::editor
