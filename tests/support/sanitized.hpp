#pragma once

namespace surefoot::tests {

/// A sanitized build plays about eight times slower, so tests that search whole levels leave it to the plain one.
#if defined(__SANITIZE_ADDRESS__)
inline constexpr bool is_sanitized = true;
#elif defined(__has_feature)
inline constexpr bool is_sanitized = __has_feature(address_sanitizer);
#else
inline constexpr bool is_sanitized = false;
#endif

}  // namespace surefoot::tests
