#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/mesh.hpp"

namespace surefoot::import {

/// Collects `Model::materials` while a file is read. A material is a number, and 0 stands for none.
class MaterialTable {
 public:
  static constexpr std::size_t max_names = 65535;

  /// It is 0 for an empty name, and for a new one once there are `max_names`, so that the model still loads.
  [[nodiscard]] std::uint16_t number_of(std::string_view name);
  /// Gives the model's next `count` triangles that material.
  void add_triangles(std::size_t count, std::uint16_t material);
  [[nodiscard]] MeshMaterials finish() &&;

 private:
  std::map<std::string, std::uint16_t, std::less<>> numbers_;
  std::size_t triangle_count_ = 0;
  /// Empty until a triangle has a material.
  std::vector<std::uint16_t> of_triangle_;
};

}  // namespace surefoot::import
