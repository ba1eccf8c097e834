#pragma once

#include <string>

#include "editor/tools/tool_context.hpp"

// What the blocking-out tools draw: the grid, and the sizes and slopes of blocks.

namespace surefoot::editor {

/// Such as "4 × 6 units, 3 high".
[[nodiscard]] std::string format_size(const Vec3& size, double body_height);
/// A point just above (1) or below (-1) a box on the screen, where a label hides none of its handles.
[[nodiscard]] Vec3 label_place(const EditorCamera& view, const Bounds& box, const Transform& frame, double side);

/// A dot at a grid point, with a patch of the grid round it. `place` is in the frame, and `normal` is one of its axes.
void show_grid_patch(const ToolContext& context, const Transform& frame, const Vec3& place, int normal,
                     ToolOverlay& overlay);
/// Labels the selected stairs and ramps that the player cannot walk up. With `includes_sizes` it also gives the size of
/// the selected blocks, and the slope of those that can be walked.
void show_block_labels(const ToolContext& context, bool includes_sizes, ToolOverlay& overlay);
/// For an orthographic view: the grid, and the edges of all blocks, which shading alone does not show there.
void show_grid_and_edges(const ToolContext& context, ToolOverlay& overlay);

}  // namespace surefoot::editor
