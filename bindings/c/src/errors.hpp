#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include "surefoot.h"
#include "surefoot/result.hpp"

// A function of the C API fails by throwing, and `guarded` turns that into its status, error code and error text.

namespace surefoot::c_api {

/// An empty `argument` is left out of the text.
[[noreturn]] void fail(surefoot_status status, std::string_view argument, std::string_view cause,
                       ErrorCode code = ErrorCode::invalid_value);

/// Records the exception that is being handled.
surefoot_status report_exception(const char* function) noexcept;

template <class Body>
surefoot_status guarded(const char* function, const Body& body) noexcept {
  try {
    body();
    return SUREFOOT_OK;
  } catch (...) {
    return report_exception(function);
  }
}

inline void require(bool holds, const char* argument, const char* cause, ErrorCode code = ErrorCode::invalid_value) {
  if (!holds) fail(SUREFOOT_ERROR_VALUE, argument, cause, code);
}

/// No argument is named, since the library's own errors name the field or the file.
inline void throw_if_error(const std::optional<Error>& error) {
  if (error) fail(SUREFOOT_ERROR_VALUE, {}, error->message, error->code);
}

template <class Value>
Value value_or_throw(Result<Value> result, surefoot_status otherwise = SUREFOOT_ERROR_VALUE) {
  if (!result) fail(otherwise, {}, result.error().message, result.error().code);
  return std::move(result).value();
}

}  // namespace surefoot::c_api
