#pragma once

#include <optional>
#include <span>

#include "level/fault.hpp"
#include "surefoot/level.hpp"

namespace surefoot::level {

/// The first value that is out of its range or at odds with another.
[[nodiscard]] std::optional<Fault> first_fault(const Level& level);

/// For a level that was valid before a change: no object but the `suspects`, which are in order, is at fault in itself.
[[nodiscard]] std::optional<Fault> first_fault(const Level& level, std::span<const std::size_t> suspects);

/// All that moving, turning or scaling one object can break.
[[nodiscard]] std::optional<Fault> check_pose(const Level& level, std::size_t object);

[[nodiscard]] Place place_of_object(const Level& level, std::size_t index);

}  // namespace surefoot::level
