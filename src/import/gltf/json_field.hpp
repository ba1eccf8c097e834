#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "io/errors.hpp"

namespace surefoot::import {

/// A value in a JSON document, which may be absent. It knows its own path, such as "nodes[3].scale", and asking it for
/// the wrong type throws a `ParseError` that gives that path. A null counts as absent.
class JsonField {
 public:
  JsonField(const nlohmann::json* value, std::string path);

  explicit operator bool() const { return value_ != nullptr; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[noreturn]] void fail(const Error& cause) const;
  [[noreturn]] void fail(const std::string& cause) const { fail(io::bad_format(cause)); }

  [[nodiscard]] bool is_object() const;
  /// A member of an object. Every member of an absent field is absent.
  [[nodiscard]] JsonField operator[](std::string_view key) const;

  /// The length of a list, which is 0 if it is absent.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] JsonField at(std::size_t index) const;

  /// This number, checked to be an index of `list`.
  [[nodiscard]] std::size_t index_in(const JsonField& list) const;

  /// From 0 to 2^48, so that sums of a few, and products with an element's size, cannot overflow.
  [[nodiscard]] std::uint64_t whole() const;
  [[nodiscard]] std::uint64_t whole_or(std::uint64_t otherwise) const { return *this ? whole() : otherwise; }
  [[nodiscard]] double number() const;
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::string_view text_or(std::string_view otherwise) const { return *this ? text() : otherwise; }
  /// False if absent.
  [[nodiscard]] bool flag() const;

  template <std::size_t Count>
  [[nodiscard]] std::array<double, Count> numbers_or(std::array<double, Count> numbers) const {
    if (!*this) return numbers;
    if (size() != Count) fail("must hold " + std::to_string(Count) + " numbers, not " + std::to_string(size()));
    for (std::size_t index = 0; index < Count; ++index) numbers[index] = at(index).number();
    return numbers;
  }

 private:
  [[noreturn]] void fail_type(const std::string& wanted) const;

  const nlohmann::json* value_;
  std::string path_;
};

/// Parses a document for `JsonField` to point into.
[[nodiscard]] std::shared_ptr<const nlohmann::json> parse_document(std::string_view bytes);

}  // namespace surefoot::import
