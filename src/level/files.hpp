#pragma once

#include <filesystem>

#include "surefoot/level.hpp"

namespace surefoot::document {

/// A model's path as the level states it. A backslash separates folders on every system.
[[nodiscard]] std::filesystem::path path_of(const ModelShape& model);

/// Where a level's model is to be found.
[[nodiscard]] std::filesystem::path file_of(const ModelShape& model, const Level& level);

}  // namespace surefoot::document
