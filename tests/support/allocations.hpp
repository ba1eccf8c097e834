#pragma once

#include <cstddef>

namespace surefoot::tests {

/// How many times this thread has allocated.
[[nodiscard]] std::size_t allocation_count();

}  // namespace surefoot::tests
