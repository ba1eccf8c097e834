#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "surefoot/result.hpp"

namespace surefoot {

/// A virtual file system. Derive from it to load levels, models, height maps, inputs, recordings and logs from your own
/// archives. Only `read` has to be written. The functions must not throw, and are called on whichever threads load.
class FileSource {
 public:
  virtual ~FileSource() = default;

  /// All the bytes of a file, given its `canonical` path. For a missing file, return an error with the code
  /// `not_found`. Surefoot puts the path before the message, and supplies a message if it is empty.
  /// Surefoot rejects more than `max_bytes` itself, but you may return `over_limit` to save reading them.
  [[nodiscard]] virtual Result<std::string> read(const std::filesystem::path& file, std::uint64_t max_bytes) const = 0;

  /// The one path for all the spellings of a file. By default, "levels/../art/rock.glb" becomes "art/rock.glb".
  [[nodiscard]] virtual std::filesystem::path canonical(const std::filesystem::path& file) const {
    return file.lexically_normal();
  }

  /// The file to read when a model asks for a buffer, a material library or a texture. Exporters often get the letter
  /// case wrong, and this is the place to correct it.
  [[nodiscard]] virtual Result<std::filesystem::path> find(const std::filesystem::path& file) const { return file; }
};

/// Null means the disk. It is shared because a level keeps its source, to open its models later.
using FileSourcePtr = std::shared_ptr<const FileSource>;

/// The default source, for yours to fall back on. It is in `surefoot::io`.
[[nodiscard]] const FileSource& disk_files();

}  // namespace surefoot
