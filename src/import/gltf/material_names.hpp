#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>

#include "import/gltf/json_field.hpp"
#include "import/material_table.hpp"

namespace surefoot::import {

/// Reads the names of a document's materials, for collision. A fault in a material never stops the import.
class MaterialNames {
 public:
  MaterialNames(JsonField root, MaterialTable& table) : root_(std::move(root)), table_(table) {}

  /// The table's number for a primitive's material. It is 0 if the primitive has none, or refers to a missing one.
  [[nodiscard]] std::uint16_t number_of(const JsonField& primitive);

 private:
  JsonField root_;
  MaterialTable& table_;
  /// By index in the document, so that a long name is not looked up again for each primitive.
  std::map<std::size_t, std::uint16_t> numbers_;
};

}  // namespace surefoot::import
