#pragma once

#include <array>
#include <memory>
#include <optional>

#include "editor/tools/character_preview.hpp"

namespace surefoot::editor {

/// The ruler and the line of sight. Each stays where it is laid while the level is changed round it.
class MeasureTool {
 public:
  struct Line {
    std::array<Vec3, 2> ends;
    /// The identity of the object that a line of sight ends on, or 0 for the ground.
    std::uint64_t landmark = 0;
  };

  /// For `Tool::ruler` or `Tool::sight`. A drag lays it or moves one of its ends.
  [[nodiscard]] std::unique_ptr<ToolDrag> begin(ToolContext& context, Tool tool, const InputState& input);
  [[nodiscard]] bool has_line(Tool tool) const { return (tool == Tool::ruler ? ruler_ : sight_).has_value(); }
  void clear_line(Tool tool) { (tool == Tool::ruler ? ruler_ : sight_).reset(); }
  /// Puts the view at the hero's eyes, if a line of sight is laid.
  void look_along_sight(ToolContext& context) const;

  void show(const ToolContext& context, ToolOverlay& overlay);

 private:
  std::optional<Line> ruler_;
  std::optional<Line> sight_;
  CharacterPreview jump_preview_;
  CharacterPreview sight_preview_;
};

}  // namespace surefoot::editor
