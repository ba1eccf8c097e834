#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "io/file.hpp"

namespace surefoot::manual_test {

namespace fs = std::filesystem;

inline const fs::path source = SOURCE;

inline std::string text_of(const fs::path& file) { return io::read_file(file, 1 << 26).value(); }

/// The Markdown files at the top of the repository and in docs/.
inline std::vector<fs::path> pages() {
  std::vector<fs::path> found;
  for (const fs::path& folder : {source, source / "docs"}) {
    for (const auto& entry : fs::directory_iterator(folder)) {
      if (entry.path().extension() == ".md") found.push_back(entry.path());
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace surefoot::manual_test
