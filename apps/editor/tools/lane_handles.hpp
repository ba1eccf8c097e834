#pragma once

#include <cstdint>
#include <optional>

#include "editor/tools/overlay.hpp"
#include "editor/tools/tool_context.hpp"

// Draws the lanes, and finds the part of one that is under the pointer.

namespace surefoot::editor {

struct LaneHandle {
  enum class Kind : std::uint8_t { point, edge, middle };

  Kind kind = Kind::point;
  std::size_t lane = 0;
  /// 0 is the lane's first point, 1 its second, and so on.
  double along = 0;
  /// In world space.
  Vec3 place;

  /// The nearest point.
  [[nodiscard]] std::size_t point() const { return static_cast<std::size_t>(std::lround(along)); }
};

/// With the lane tool every handle can be taken. With any other, the middle line cannot, nor can an edge that is hidden
/// unless its lane is selected.
[[nodiscard]] std::optional<LaneHandle> lane_handle_at(const ToolContext& context, const ScreenPoint& pixel,
                                                       bool is_lane_tool);

void show_lanes(const ToolContext& context, const std::optional<LaneHandle>& hovered, ToolOverlay& overlay);

}  // namespace surefoot::editor
