#pragma once

#include <cstdint>
#include <vector>

#include "editor/tools/jump_arc.hpp"

namespace surefoot::editor {

/// Shows where the selected launch pads throw the player. The flights are cached until something changes.
class LaunchPreview {
 public:
  void show(const ToolContext& context, ToolOverlay& overlay);

 private:
  std::uint64_t revision_ = 0;
  std::vector<Item> selection_;
  std::vector<JumpArc> flights_;
};

}  // namespace surefoot::editor
