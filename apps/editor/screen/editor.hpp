#pragma once

#include "viewer/window/window.hpp"

namespace surefoot::editor {

class DocumentFile;

/// The level editor, as the guest of the game's window. Tab leads to it from the game, and back.
class Editor : public viewer::Layer {
 public:
  /// It lives as long as the window does, and costs nothing until it is first shown.
  static Editor& join(viewer::AppWindow& window);

  /// Starts editing, in place of any level that is open.
  virtual void edit(DocumentFile document_file) = 0;
};

}  // namespace surefoot::editor
