#pragma once

#include <optional>

#include "level/fault.hpp"
#include "surefoot/level.hpp"

namespace surefoot::document {

/// The first value that is out of its range or at odds with another.
[[nodiscard]] std::optional<Fault> first_fault(const Level& level);

[[nodiscard]] Place place_of_object(const Level& level, std::size_t index);

}  // namespace surefoot::document
