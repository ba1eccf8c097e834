#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "import/checks.hpp"

namespace surefoot::import {

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// The triangle that a new `GltfFile` holds.
inline const Corners unit_triangle{{0, 0, 0, 1, 0, 0, 0, 1, 0}};

/// A glTF file being put together. It starts with one scene, node, mesh, accessor and view, which hold one triangle.
class GltfFile {
 public:
  GltfFile();
  ~GltfFile();

  /// Sets the value at a JSON pointer, where "-" adds to a list.
  GltfFile& set(const std::string& pointer, std::string_view json);
  GltfFile& set(const std::string& pointer, std::size_t number) { return set(pointer, std::to_string(number)); }

  /// These return the new index.
  std::size_t add_view(std::string_view bytes);
  std::size_t add_accessor(std::string_view bytes, int component_type, std::string_view type, std::size_t count);

  /// Adds accessor 1 or later, and gives it to the first primitive.
  GltfFile& set_positions(const std::vector<float>& coordinates);
  GltfFile& set_indices(const std::vector<std::uint32_t>& indices);

  [[nodiscard]] const std::string& binary() const { return binary_; }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string glb() const;
  [[nodiscard]] Result<Model> read(const ImportLimits& limits = {}) const;

 private:
  std::unique_ptr<nlohmann::json> json_;
  std::string binary_;
};

}  // namespace surefoot::import
