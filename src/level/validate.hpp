#pragma once

#include <optional>
#include <span>

#include "level/validation_error.hpp"
#include "surefoot/level.hpp"

namespace surefoot::level {

/// The first value that is out of its range or at odds with another.
[[nodiscard]] std::optional<ValidationError> first_fault(const Level& level);

/// For a level that was valid before a change: no object but the `suspects`, which are in order, is at fault in itself.
[[nodiscard]] std::optional<ValidationError> first_fault(const Level& level, std::span<const std::size_t> suspects);

/// All that moving, turning or scaling one object can break.
[[nodiscard]] std::optional<ValidationError> check_pose(const Level& level, std::size_t object);

[[nodiscard]] JsonPath place_of_object(const Level& level, std::size_t index);

}  // namespace surefoot::level
