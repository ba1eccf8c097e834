#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "surefoot/model_looks.hpp"

namespace surefoot::import {

/// Triangles in a mesh's own space. Every vertex is finite and is used.
struct Geometry {
  std::vector<Vec3> vertices;
  std::vector<IndexedTriangle> triangles;
  /// The number of its material's name in the `MaterialTable`.
  std::uint16_t material_name = 0;
  /// These are only read for a look.
  std::vector<ModelShade> shades;
  std::uint32_t material = 0;
};

/// One vertex's value of an attribute. Missing parts are 0.
using AttributeValue = std::array<double, 4>;

inline Vec3 vector_of(const AttributeValue& value) { return {value[0], value[1], value[2]}; }

/// The values of a primitive's attribute, given its name: one for each vertex that is used.
using AttributeReader = std::function<std::vector<AttributeValue>(const std::string& name)>;

}  // namespace surefoot::import
