#pragma once

#include <cstdint>
#include <string_view>

#include "model/gltf/accessors.hpp"
#include "model/gltf/field.hpp"
#include "model/gltf/geometry.hpp"

// `compression` is a primitive's Draco extension object, and `packed` is the buffer view that it names.

namespace surefoot::models {

struct DracoCounts {
  std::uint32_t triangles = 0;
  std::uint32_t vertices = 0;
};

/// The sizes that the data declares. The decoder allocates by them, so check them before decoding.
[[nodiscard]] DracoCounts draco_counts(const Field& compression, std::string_view packed);

/// `encoding` is that of the primitive's POSITION accessor.
[[nodiscard]] Geometry decode_draco(const Field& compression, std::string_view packed, const Encoding& encoding);

}  // namespace surefoot::models
