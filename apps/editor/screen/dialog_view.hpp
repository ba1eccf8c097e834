#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "editor/screen/file_controller.hpp"

namespace surefoot::editor {

/// Draws a `Dialog` as a modal popup in the middle of the window.
class DialogView {
 public:
  /// Call it in every UI frame, with null if there is no dialog. Returns the key of the button that was clicked.
  [[nodiscard]] std::optional<char> draw(Dialog* dialog);

 private:
  /// Returns true if a file was double-clicked.
  bool draw_file_chooser(Dialog& dialog);

  std::optional<std::filesystem::path> listed_;
  /// Folders come first, and end in a slash.
  std::vector<std::string> names_;
};

}  // namespace surefoot::editor
