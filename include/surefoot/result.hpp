#pragma once

#include <optional>
#include <string>
#include <utility>

namespace surefoot {

/// Why outside data was refused, as a sentence for a person: the file, the place and the cause, where there are such.
struct Error {
  std::string message;
};

namespace detail {
/// Prints the error and ends the program.
[[noreturn]] void abort_with(const Error& error);
}  // namespace detail

/// A value, or the error that took its place.
template <class T>
class Result {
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

  /// The error. Its message is empty when there is a value.
  [[nodiscard]] const Error& error() const { return error_; }

 private:
  template <class Self>
  static auto& checked(Self& self) {
    if (!self.value_) detail::abort_with(self.error_);
    return *self.value_;
  }

  std::optional<T> value_;
  Error error_;
};

}  // namespace surefoot
