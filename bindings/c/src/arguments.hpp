#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "errors.hpp"
#include "surefoot/allocator.hpp"

// Checks on the caller's pointers and buffers.

namespace surefoot::c_api {

template <class Value>
[[nodiscard]] Value& deref(Value* pointer, const char* argument) {
  if (pointer == nullptr) fail(SUREFOOT_ERROR_NULL, argument, "is null");
  return *pointer;
}

/// An empty array may be null.
template <class Item>
[[nodiscard]] std::span<Item> array_at(Item* items, std::size_t count, const char* argument) {
  return count == 0 ? std::span<Item>() : std::span<Item>(&deref(items, argument), count);
}

/// The caller's buffer for a list, and where its length goes.
template <class Item>
class OutputList {
 public:
  OutputList(Item* items, std::size_t capacity, std::size_t* count, const char* argument)
      : items_(array_at(items, capacity, argument)), count_(deref(count, "count")) {}

  template <class Range, class Convert>
  void fill(const Range& range, std::size_t whole_length, const Convert& convert) const {
    std::transform(range.begin(), range.begin() + std::min(range.size(), items_.size()), items_.begin(), convert);
    count_ = whole_length;
  }

  template <class Range, class Convert>
  void fill(const Range& range, const Convert& convert) const {
    fill(range, range.size(), convert);
  }

  /// For a query that fills a buffer and returns the part that it filled. Nearly every call finds few, and so allocates
  /// nothing.
  template <class Found, class Find, class Convert>
  void fill_from_query(const Find& find, const Convert& convert) const {
    std::array<Found, 64> few;
    HookedVector<Found> many;
    std::span<Found> found = find(few);
    for (std::size_t room = few.size(); found.size() == room; room = many.size()) {
      many.resize(4 * room);
      found = find(many);
    }
    fill(found, convert);
  }

 private:
  std::span<Item> items_;
  std::size_t& count_;
};

/// As `snprintf` does.
void write_text(std::string_view text, char* name, std::size_t capacity, std::size_t* length);

/// Writes each path with a zero after it.
void write_paths(std::span<const std::filesystem::path> files, char* paths, std::size_t capacity, std::size_t* length);

[[nodiscard]] std::filesystem::path path_from(const char* path);
[[nodiscard]] std::string utf8_of(const std::filesystem::path& path);

}  // namespace surefoot::c_api
