#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include "surefoot/file_source.hpp"

namespace surefoot {

/// An archive in memory that notes what it is asked for.
class MemoryFiles : public FileSource {
 public:
  using Contents = std::map<std::string, std::string>;

  explicit MemoryFiles(Contents initial) : contents(std::move(initial)) {}

  [[nodiscard]] Result<std::string> read(const std::filesystem::path& file,
                                         std::uint64_t /*max_bytes*/) const override {
    asked.insert(file.generic_string());
    const auto found = contents.find(file.generic_string());
    if (found == contents.end()) return Error{.code = ErrorCode::not_found};
    return found->second;
  }

  Contents contents;
  mutable std::set<std::string> asked;
};

inline std::shared_ptr<MemoryFiles> memory_files(MemoryFiles::Contents contents) {
  return std::make_shared<MemoryFiles>(std::move(contents));
}

}  // namespace surefoot
