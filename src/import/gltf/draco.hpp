#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "import/gltf/accessors.hpp"
#include "import/gltf/geometry.hpp"
#include "import/gltf/json_field.hpp"

// `compression` is a primitive's Draco extension object, and `packed` is the buffer view that it names.

namespace surefoot::import {

struct DracoCounts {
  std::uint32_t triangles = 0;
  std::uint32_t vertices = 0;
  /// How many attributes have seams of their own. The decoder keeps a table of the corners for each.
  std::uint8_t seamed_attributes = 0;
};

/// The sizes that the data declares. The decoder allocates by them, so check them before decoding.
[[nodiscard]] DracoCounts draco_counts(const JsonField& compression, std::string_view packed);

struct DracoMesh {
  Geometry geometry;
  /// The number that each vertex has in the data.
  std::vector<std::uint32_t> stored_vertices;
  /// The values, for each vertex, of the attribute whose id a field holds.
  std::function<std::vector<AttributeValue>(const JsonField& id, const ComponentEncoding& encoding)> attribute;
};

/// `encoding` is that of the primitive's POSITION accessor. The attributes are charged to the budget before they are
/// unpacked.
[[nodiscard]] DracoMesh decode_draco(const JsonField& compression, std::string_view packed,
                                     const ComponentEncoding& encoding, ByteBudget& budget);

}  // namespace surefoot::import
