#include "editor/tools/blockout_tools.hpp"

#include "editor/tools/cut_tool.hpp"
#include "editor/tools/draw_tool.hpp"
#include "editor/tools/resize_tool.hpp"
#include "editor/tools/select_tool.hpp"
#include "editor/tools/wire_tool.hpp"

namespace surefoot::editor {
namespace {

/// In the draw tool, a plain press on a face draws on it.
std::optional<BoxFace> face_for_press(const ToolContext& context, Tool tool, const InputState& input) {
  return face_at(context, input.pointer, tool == Tool::resize || input.shift);
}

}  // namespace

std::unique_ptr<ToolDrag> begin_blockout_drag(ToolContext& context, Tool tool, const InputState& input) {
  if (tool == Tool::cut) return begin_cut_drag(context, input);
  if (tool == Tool::wire) return begin_wire_drag(context, input);
  if (const auto face = face_for_press(context, tool, input)) return begin_resize_drag(context, *face, input);
  return tool == Tool::draw ? begin_draw_drag(context, input) : begin_select_drag(context, input);
}

void show_blockout_tool(const ToolContext& context, Tool tool, const InputState& input, bool is_pointing,
                        ToolOverlay& overlay) {
  if (tool == Tool::cut && is_pointing) show_cut_cursor(context, input, overlay);
  if (tool == Tool::wire && is_pointing) show_wire_cursor(context, input, overlay);
  if (tool != Tool::draw && tool != Tool::resize) return;
  const auto face = is_pointing ? face_for_press(context, tool, input) : std::nullopt;
  show_face_handles(context, face, overlay);
  if (tool == Tool::draw && is_pointing && !face) show_draw_cursor(context, input, overlay);
}

std::string blockout_hint(const ToolContext& context, Tool tool) {
  if (tool == Tool::draw) return draw_hint(context.settings.blocks.kind);
  if (tool == Tool::cut) return "Drag on a wall to cut an opening, or click it for a doorway.";
  if (tool == Tool::wire)
    return "Drag from a switch, a trigger or a pickup to a door or a platform. Click a wire to select its rule.";
  return BlockSet::of_selection(context.document) ? "Drag a face, or its dot, to resize."
                                                  : "Select a box, a room, stairs, a ramp or a cylinder to resize.";
}

}  // namespace surefoot::editor
