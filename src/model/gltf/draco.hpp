#pragma once

#include <cstdint>
#include <functional>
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

/// The values, for each vertex that is used, of the attribute whose id a field holds.
using DracoAttributes = std::function<std::vector<Vec3>(const Field& id, const Encoding& encoding)>;

/// `encoding` is that of the primitive's POSITION accessor. `dress` is called last, to read any other attributes.
[[nodiscard]] Geometry decode_draco(const Field& compression, std::string_view packed, const Encoding& encoding,
                                    const std::function<void(const DracoAttributes&, Geometry&)>& dress);

}  // namespace surefoot::models
