#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <string_view>

namespace surefoot::import {

static_assert(std::endian::native == std::endian::little, "glTF and its decoders are read as little-endian");

/// The number at an offset that the caller has checked. It need not be aligned.
template <class Number>
[[nodiscard]] Number load(std::string_view bytes, std::size_t offset) {
  Number number{};
  std::memcpy(&number, bytes.data() + offset, sizeof number);
  return number;
}

}  // namespace surefoot::import
