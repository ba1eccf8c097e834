#include "import/material_table.hpp"

#include <utility>

namespace surefoot::import {

std::uint16_t MaterialTable::number_of(std::string_view name) {
  if (const auto known = numbers_.find(name); known != numbers_.end()) return known->second;
  if (name.empty() || numbers_.size() == max_names) return 0;
  const auto number = static_cast<std::uint16_t>(numbers_.size() + 1);
  numbers_.emplace(name, number);
  return number;
}

void MaterialTable::add_triangles(std::size_t count, std::uint16_t material) {
  if (material != 0 || !of_triangle_.empty()) {
    of_triangle_.resize(triangle_count_);
    of_triangle_.insert(of_triangle_.end(), count, material);
  }
  triangle_count_ += count;
}

MeshMaterials MaterialTable::finish() && {
  if (of_triangle_.empty()) return {};
  MeshMaterials materials{std::vector<std::string>(numbers_.size() + 1), std::move(of_triangle_)};
  for (const auto& [name, number] : numbers_) materials.names[number] = name;
  return materials;
}

}  // namespace surefoot::import
