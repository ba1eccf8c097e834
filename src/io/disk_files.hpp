#pragma once

#include "surefoot/file_source.hpp"

namespace surefoot::io {

/// The class of `disk_files()`. The command and the editor derive from it to see which files are used.
class DiskFiles : public FileSource {
 public:
  /// The file may be a pipe.
  [[nodiscard]] Result<std::string> read(const std::filesystem::path& file, std::uint64_t max_bytes) const override;
  /// Follows symbolic links.
  [[nodiscard]] std::filesystem::path canonical(const std::filesystem::path& file) const override;
  /// Matches in any letter case. It rejects pipes and devices, with which a model could block the reader for ever.
  [[nodiscard]] Result<std::filesystem::path> find(const std::filesystem::path& file) const override;
};

}  // namespace surefoot::io
