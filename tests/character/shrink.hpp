#pragma once

#include "character/script.hpp"

namespace surefoot::tests {

/// A script with as few solids, triangles and ticks as still fail in the same way. It does not fail the present test.
[[nodiscard]] Script shrunk(Script failing);

}  // namespace surefoot::tests
