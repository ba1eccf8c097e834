#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

namespace surefoot::import {

/// How a model names another file, such as a buffer, a material library or a texture.
struct Reference {
  std::filesystem::path folder;
  std::string name;
};

/// The file that would be read for it now.
[[nodiscard]] std::optional<std::filesystem::path> locate(const Reference& reference);

/// Reads a model with its look, and tells of each reference just before it is followed. Those after an error are left
/// out, since they cannot mend it.
void for_each_reference(const std::filesystem::path& file, const std::function<void(const Reference&)>& visit);

}  // namespace surefoot::import
