#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "surefoot/level.hpp"

// Every file that a command writes is checked here first, so that a mistyped name destroys nothing.

namespace surefoot::cli {

/// The disk, with a log of what is read. Pass it to every load, so that `check_output` can protect those files.
[[nodiscard]] FileSourcePtr input_files();

enum class FileKind : std::uint8_t {
  /// An input, a trace or a report.
  text,
  level,
  obj,
  gltf,
  /// A glTF's buffer or an OBJ's materials.
  model_part,
  /// A model in a format that no command reads or writes, such as FBX.
  other_model,
  image,
  recording,
};

/// Refuses to replace a level, a model, an image or a recording with a file of another kind.
[[nodiscard]] std::optional<Error> check_kind(const std::filesystem::path& file, FileKind written);

/// As `check_kind`. It also refuses a file that this run has read, that `level` uses, or that clearly cannot be
/// written. Call it before long work, and again before writing if more files have been read since.
[[nodiscard]] std::optional<Error> check_output(const std::filesystem::path& file, FileKind written,
                                                const Level& level = {});

/// Calls `check_output`, and then replaces the file atomically.
[[nodiscard]] std::optional<Error> write_output(const std::filesystem::path& file, FileKind written,
                                                std::string_view bytes);

/// Whether two paths lead to one file, which need not exist yet.
[[nodiscard]] bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);

}  // namespace surefoot::cli
