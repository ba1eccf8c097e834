#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "editor/screen/file_controller.hpp"

namespace surefoot::editor {

/// Shows a question in the middle of the window, over all else.
class DialogView {
 public:
  /// Call it in every pass, with null if nothing is asked. Returns the key of the answer that was clicked.
  [[nodiscard]] std::optional<char> draw(Dialog* dialog);

 private:
  void list(const std::filesystem::path& folder);
  /// Returns true if a file was double-clicked.
  bool draw_file_chooser(Dialog& dialog);

  std::optional<std::filesystem::path> listed_;
  /// Those of folders come first, and end in a slash.
  std::vector<std::string> names_;
};

}  // namespace surefoot::editor
