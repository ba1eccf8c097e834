#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "import/gltf/json_field.hpp"

namespace surefoot::import {

/// A glTF file of a version and with required extensions that can be read.
struct GltfDocument {
  std::shared_ptr<const nlohmann::json> json;
  /// The binary chunk of a GLB. It points into the file's bytes.
  std::optional<std::string_view> binary;

  [[nodiscard]] JsonField root() const { return {json.get(), ""}; }
};

[[nodiscard]] GltfDocument open_document(std::string_view bytes);

/// Throws if `extensionsRequired` lists an extension that is not supported and could change the triangles.
void check_required_extensions(const JsonField& required);

}  // namespace surefoot::import
