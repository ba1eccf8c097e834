#pragma once

#include <array>
#include <memory>
#include <optional>

#include "editor/tools/character_preview.hpp"

namespace surefoot::editor {

/// The ruler and the line-of-sight tool. Their lines stay in place while the level is edited.
class MeasureTool {
 public:
  struct Line {
    std::array<Vec3, 2> ends;
    /// The uid of the object that a line of sight ends on, or 0 for the ground.
    std::uint64_t landmark = 0;
  };

  /// For `Tool::ruler` or `Tool::sight`. The drag draws a new line, or moves an end of the existing one.
  [[nodiscard]] std::unique_ptr<ToolDrag> begin(ToolContext& context, Tool tool, const InputState& input);
  [[nodiscard]] bool has_line(Tool tool) const { return (tool == Tool::ruler ? ruler_ : sight_).has_value(); }
  void clear_line(Tool tool) { (tool == Tool::ruler ? ruler_ : sight_).reset(); }
  /// Moves the camera to the character's eyes, if there is a line of sight.
  void look_along_sight(ToolContext& context) const;

  void show(const ToolContext& context, ToolOverlay& overlay);

 private:
  std::optional<Line> ruler_;
  std::optional<Line> sight_;
  CharacterPreview jump_preview_;
  CharacterPreview sight_preview_;
};

}  // namespace surefoot::editor
