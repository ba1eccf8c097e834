#pragma once

#include <cstdint>
#include <cstdlib>

namespace surefoot::tests {

/// SUREFOOT_PROPERTY_STEPS makes a longer run of a random test, and SUREFOOT_PROPERTY_SEED gives its first seed.
inline std::uint64_t from_environment(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
  return text == nullptr ? otherwise : std::strtoull(text, nullptr, 10);
}

}  // namespace surefoot::tests
