#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "surefoot/result.hpp"

namespace surefoot::io {

inline Error bad_format(std::string message) { return {std::move(message), ErrorCode::bad_format}; }
inline Error unsupported(std::string message) { return {std::move(message), ErrorCode::unsupported}; }
inline Error over_limit(std::string message) { return {std::move(message), ErrorCode::over_limit}; }

/// Puts a location, such as "line 3", before the message unless it is empty. The code is kept.
inline Error with_location(const std::string& location, const Error& cause) {
  return {location.empty() ? cause.message : location + ": " + cause.message, cause.code};
}

inline Error in_file(const std::filesystem::path& file, const Error& cause) {
  return with_location(file.string(), cause);
}

}  // namespace surefoot::io
