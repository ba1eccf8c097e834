#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/limits.hpp"
#include "surefoot/model_looks.hpp"

namespace surefoot::import {

/// Binary and text glTF are told apart by their content.
enum class ModelFormat : std::uint8_t { gltf, obj };

/// Whether this build has Draco, meshoptimizer and libpng.
[[nodiscard]] bool is_built_with_decoders();

struct ImportOptions {
  /// Where the files that the model names are looked for. Without it, no file is opened.
  std::optional<std::filesystem::path> folder;
  ImportLimits limits;
  /// Receives the materials, images and vertex attributes. If it is null, they are not read.
  ModelLook* look = nullptr;
  FileSourcePtr files;
  /// If false, a compressed glTF is read from its uncompressed fallback.
  /// Only tests and fuzzers set it.
  bool has_decoders = is_built_with_decoders();
};

/// Reads a model that is in memory. An error gives the place and the cause, but not the file.
[[nodiscard]] Result<Model> read_model(std::string bytes, ModelFormat format, const ImportOptions& options = {});

// These throw a `ParseError`.
[[nodiscard]] Model read_gltf(std::string_view bytes, const ImportOptions& options);
[[nodiscard]] Model read_obj(std::string bytes, const ImportOptions& options);
[[nodiscard]] std::vector<std::filesystem::path> list_gltf_buffers(std::string_view bytes,
                                                                   const ImportOptions& options);

}  // namespace surefoot::import
