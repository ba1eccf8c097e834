#include "errors.hpp"

#include <algorithm>
#include <array>
#include <exception>
#include <initializer_list>
#include <new>
#include <string>

namespace surefoot::c_api {
namespace {

struct ApiError {
  surefoot_status status;
  ErrorCode code;
  std::string text;
};

// It is of a fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 1024> last_error{};
thread_local ErrorCode last_code = ErrorCode::none;

void record(std::string_view function, std::string_view text, ErrorCode code) {
  last_code = code;
  std::size_t length = 0;
  for (const std::string_view part : {function, std::string_view(": "), text}) {
    std::size_t taken = std::min(part.size(), last_error.size() - 1 - length);
    // Half a character would not be UTF-8.
    while (taken > 0 && taken < part.size() && (static_cast<unsigned char>(part[taken]) & 0xc0U) == 0x80) --taken;
    length += part.copy(&last_error[length], taken);
  }
  last_error[length] = '\0';
}

}  // namespace

void fail(surefoot_status status, std::string_view argument, std::string_view cause, ErrorCode code) {
  throw ApiError{status, code, std::string(argument).append(argument.empty() ? "" : ": ").append(cause)};
}

surefoot_status report_exception(const char* function) noexcept {
  try {
    throw;
  } catch (const ApiError& error) {
    record(function, error.text, error.code);
    return error.status;
  } catch (const std::bad_alloc&) {
    record(function, "there is not enough memory", ErrorCode::over_limit);
    return SUREFOOT_ERROR_MEMORY;
  } catch (const std::exception& error) {
    // The standard library throws for a size that no container holds, and for a path that the system cannot spell.
    record(function, error.what(), ErrorCode::invalid_value);
    return SUREFOOT_ERROR_VALUE;
  }
}

}  // namespace surefoot::c_api

const char* surefoot_error_text() { return surefoot::c_api::last_error.data(); }

uint32_t surefoot_error_code() {
  static_assert(SUREFOOT_CODE_OVER_LIMIT == static_cast<int>(surefoot::ErrorCode::over_limit));
  return static_cast<uint32_t>(surefoot::c_api::last_code);
}

const char* surefoot_version() { return SUREFOOT_VERSION; }
