#include "import/gltf/material_names.hpp"

#include <optional>
#include <string>
#include <string_view>

#include "import/parse_error.hpp"

namespace surefoot::import {
namespace {

std::optional<std::size_t> material_index_of(const JsonField& primitive, const JsonField& materials) {
  try {
    const JsonField reference = primitive["material"];
    return reference ? std::optional(reference.index_in(materials)) : std::nullopt;
  } catch (const ParseError&) {
    return std::nullopt;
  }
}

std::string_view stated_name_of(const JsonField& material) {
  try {
    return material["name"].text_or("");
  } catch (const ParseError&) {
    return {};
  }
}

}  // namespace

std::uint16_t MaterialNames::number_of(const JsonField& primitive) {
  const JsonField materials = root_["materials"];
  const std::optional<std::size_t> index = material_index_of(primitive, materials);
  if (!index) return 0;
  const auto [entry, is_new] = numbers_.try_emplace(*index);
  if (is_new) {
    const std::string_view name = stated_name_of(materials.at(*index));
    entry->second = name.empty() ? table_.number_of("material_" + std::to_string(*index)) : table_.number_of(name);
  }
  return entry->second;
}

}  // namespace surefoot::import
