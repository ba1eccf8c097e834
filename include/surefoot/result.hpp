#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace surefoot {

/// What kind of fault an `Error` is, for a program to act on.
enum class ErrorCode : std::uint8_t {
  none,
  /// A value is out of its range, or does not fit with the others.
  invalid_value,
  /// There is no such file.
  not_found,
  /// A file is there, but could not be read.
  cannot_read,
  cannot_write,
  /// Text or bytes do not follow their format.
  bad_format,
  /// The data is well formed, but needs a version or a feature that this build lacks.
  unsupported,
  /// The data is larger than a stated limit.
  over_limit,
};

/// Why outside data was refused.
struct Error {
  /// A sentence for a person: the file, the place and the cause, where there are such.
  std::string message;
  ErrorCode code = ErrorCode::invalid_value;
};

namespace detail {
/// Prints the error and ends the program.
[[noreturn]] void abort_with(const Error& error);
}  // namespace detail

/// A value, or the error that took its place.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  [[nodiscard]] bool has_value() const { return value_.has_value(); }
  explicit operator bool() const { return has_value(); }

  /// The value. Asking for it when there is none prints the error and ends the program.
  T& value() & { return checked(*this); }
  [[nodiscard]] const T& value() const& { return checked(*this); }
  T value() && { return std::move(checked(*this)); }

  T& operator*() { return value(); }
  const T& operator*() const { return value(); }
  T* operator->() { return &value(); }
  const T* operator->() const { return &value(); }

  /// The error. When there is a value, its message is empty and its code is `none`.
  [[nodiscard]] const Error& error() const { return error_; }

 private:
  template <class Self>
  static auto& checked(Self& self) {
    if (!self.value_) detail::abort_with(self.error_);
    return *self.value_;
  }

  std::optional<T> value_;
  Error error_{{}, ErrorCode::none};
};

}  // namespace surefoot
