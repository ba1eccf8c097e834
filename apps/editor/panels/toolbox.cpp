#include <imgui.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "editor/model/character_scale.hpp"
#include "editor/model/rounding.hpp"
#include "editor/panels/panel.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/properties/rows.hpp"
#include "editor/tools/blockout_tools.hpp"
#include "editor/tools/scatter_brush.hpp"

namespace surefoot::editor {
namespace {

template <class Value>
struct ToolChoice {
  Value value;
  const char* name;
  const char* tip;
};

constexpr auto tool_choices = std::to_array<ToolChoice<Tool>>({
    {Tool::move, "Move", "Select and move (1)"},
    {Tool::turn, "Turn", "Select and turn (2)"},
    {Tool::scale, "Scale", "Select and scale (3)"},
    {Tool::lane, "Lane", "Draw a path through terrain, move its bends and widen it (8)"},
    {Tool::sculpt, "Sculpt", "Shape a terrain (4)"},
    {Tool::scatter, "Scatter", "Paint grass and props (5)"},
    {Tool::ruler, "Ruler", "Measure in units and bodies (6)"},
    {Tool::sight, "Sight", "Try whether the hero can see a landmark (7)"},
});

constexpr auto blockout_choices = std::to_array<ToolChoice<Tool>>({
    {Tool::draw, "Draw", "Drag out a box, a room, stairs, a ramp or a cylinder (B)"},
    {Tool::resize, "Resize", "Select, and drag a face (T)"},
    {Tool::cut, "Cut", "Cut a doorway or a window through a wall (C)"},
    {Tool::wire, "Wire", "Join a switch to a door or a platform (K)"},
});

constexpr auto block_choices = std::to_array<ToolChoice<BlockKind>>({
    {BlockKind::box, "Box", "A dragged line makes a wall"},
    {BlockKind::room, "Room", "Four walls, as a group"},
    {BlockKind::stairs, "Stairs", "They rise the way that you drag"},
    {BlockKind::ramp, "Ramp", "It rises the way that you drag"},
    {BlockKind::cylinder, "Cylinder", "An upright pillar"},
});

constexpr auto brush_choices = std::to_array<ToolChoice<Brush>>({
    {Brush::raise, "Raise", "Shift lowers"},
    {Brush::lower, "Lower", "Shift raises"},
    {Brush::smooth, "Smooth", "Evens out bumps"},
    {Brush::flatten, "Flatten", "Levels to the height at which you press"},
    {Brush::ramp, "Ramp", "An even slope from the press to the release"},
    {Brush::cut, "Hole", "Shift fills it again"},
});

constexpr auto erase_choices = std::to_array<ToolChoice<bool>>({
    {false, "Paint", "Shift erases"},
    {true, "Erase", "Shift paints"},
});

void add_tooltip(const char* text) {
  if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) ImGui::SetTooltip("%s", text);
}

/// Draws a row of radio buttons.
template <class Value>
void draw_choices(std::span<const ToolChoice<Value>> choices, Value& chosen) {
  const float gap = ImGui::GetStyle().ItemSpacing.y;
  const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(choices.size()) - gap;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (const ToolChoice<Value>& choice : choices) {
    if (&choice != choices.data()) ImGui::SameLine(0, gap);
    const bool is_chosen = choice.value == chosen;
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered}) {
      ImGui::PushStyleColor(part, ImGui::GetStyleColorVec4(is_chosen ? ImGuiCol_ButtonActive : part));
    }
    if (ImGui::Button(choice.name, {width, 0})) chosen = choice.value;
    ImGui::PopStyleColor(2);
    add_tooltip(choice.tip);
  }
  ImGui::PopStyleVar();
}

void draw_checkbox(const char* name, bool& is_on, const char* tip) {
  ImGui::Checkbox(name, &is_on);
  add_tooltip(tip);
}

/// Moves to the right part of the row, and makes the next widget fill it.
void next_column(float share = 0.5F) {
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x * share);
  ImGui::SetNextItemWidth(-1);
}

struct SliderRange {
  double min = 0;
  double max = 1;
  const char* format = "%.2f";
};

void draw_slider(const char* name, double& value, const SliderRange& range, const char* tip) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(name);
  next_column(0.35F);
  ImGui::PushID(name);
  const int flags = ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat |
                    (range.min > 0 ? ImGuiSliderFlags_Logarithmic : 0);
  accept_decimal_comma("");
  if (ImGui::SliderScalar("", ImGuiDataType_Double, &value, &range.min, &range.max, range.format, flags)) {
    value = round_to_digits(value, 3);
  }
  ImGui::PopID();
  add_tooltip(tip);
}

/// A checkbox and its snapping step. Typing a step also ticks the box.
void draw_snapping(const char* name, bool& is_on, double& step, double min, double max, const char* unit = "") {
  draw_checkbox(name, is_on, "Ctrl switches this during a drag");
  next_column();
  ImGui::PushID(name);
  double typed = step;
  accept_decimal_comma("##step");
  const std::string format = shown_number(step, min).format + unit;
  if (ImGui::InputDouble("##step", &typed, 0, 0, format.c_str(), ImGuiInputTextFlags_AutoSelectAll) && typed > 0) {
    step = std::clamp(typed, min, max);
    is_on = true;
  }
  ImGui::PopID();
}

void draw_grid(Snapping& snapping, double body) {
  draw_snapping("Grid", snapping.to_grid, snapping.grid_step, body / 1e4, body * 1e4);
}

void draw_gizmo_settings(Tool tool, ToolSettings& settings, double body) {
  Snapping& snapping = settings.snapping;
  if (tool == Tool::scale) {
    draw_snapping("Steps", snapping.to_scales, snapping.scale_step, 0.001, 100);
    return;
  }
  if (tool == Tool::turn) {
    draw_snapping("Angles", snapping.to_angles, snapping.angle_step, 0.001, 180, "°");
  } else {
    draw_grid(snapping, body);
    draw_checkbox("Surfaces", snapping.to_surfaces,
                  "What is dragged by its middle stands on what is under the pointer");
    next_column();
    ImGui::BeginDisabled(!snapping.to_surfaces);
    draw_checkbox("Tip to slope", snapping.aligns_to_normal, "It also leans as that surface does");
    ImGui::EndDisabled();
  }
  draw_checkbox("Own axes", settings.has_local_axes, "The handles lie along the axes of what was selected last");
}

void draw_radius(BrushSettings& brush, double body) {
  draw_slider("Radius", brush.radius, {min_brush_radius * body, max_brush_radius * body, "%.3g"},
              "Ctrl+wheel in the view. Ctrl+click to type it");
}

void draw_sculpt_settings(BrushSettings& brush, double body) {
  draw_choices<Brush>(std::span(brush_choices).first(3), brush.sculpt);
  draw_choices<Brush>(std::span(brush_choices).subspan(3), brush.sculpt);
  draw_radius(brush, body);
  if (brush.sculpt == Brush::cut) return;
  if (brush.sculpt != Brush::ramp) {
    draw_slider("Strength", brush.strength, {min_brush_strength, 1}, "Shift+wheel in the view");
  }
  const bool levels = brush.sculpt == Brush::flatten || brush.sculpt == Brush::ramp;
  draw_slider("Hardness", levels ? brush.level_hardness : brush.hardness, {},
              "The share of the radius that gets the whole strength");
}

void draw_scatter_settings(PanelContext& context, BrushSettings& brush, double body) {
  const Level& level = context.document.level();
  const auto patch = active_patch(context.document);
  const auto name_at = [&](std::size_t index) { return name_of(level, Item{ItemKind::scatter, index}); };
  ImGui::SetNextItemWidth(-1);
  if (ImGui::BeginCombo("##patch", patch ? name_at(*patch).c_str() : "New grass")) {
    for (std::size_t i = 0; i < level.scatter.size(); ++i) {
      ImGui::PushID(static_cast<int>(i));
      if (ImGui::Selectable(name_at(i).c_str(), i == patch)) context.document.select({{ItemKind::scatter, i}});
      ImGui::PopID();
    }
    if (ImGui::Selectable("New grass")) context.report(add_empty_grass(context.document));
    ImGui::EndCombo();
  }
  add_tooltip("The patch to brush. A model in the assets can start one of props");
  draw_choices<bool>(erase_choices, brush.erases);
  draw_radius(brush, body);
}

void draw_measure_settings(ToolController& tools, double body) {
  const Tool tool = tools.tool();
  if (tool == Tool::ruler) draw_grid(tools.settings().snapping, body);
  ImGui::BeginDisabled(!tools.has_line(tool));
  if (tool == Tool::sight && ImGui::Button("Look through the hero's eyes", {-1, 0})) tools.look_along_sight();
  if (ImGui::Button("Put away", {-1, 0})) tools.clear_line(tool);
  ImGui::EndDisabled();
}

void draw_blockout_settings(ToolController& tools, double body) {
  ToolSettings& settings = tools.settings();
  if (tools.tool() == Tool::wire) {
    draw_checkbox("Always show wires", settings.aids.rules, "In the other tools too");
    return;
  }
  if (tools.tool() == Tool::draw) {
    draw_choices<BlockKind>(std::span(block_choices).first(2), settings.blocks.kind);
    draw_choices<BlockKind>(std::span(block_choices).subspan(2), settings.blocks.kind);
  }
  draw_grid(settings.snapping, body);
  if (tools.tool() == Tool::cut) {
    draw_checkbox("Add a door", settings.blocks.adds_door, "Fills each new opening with a sliding door");
  } else {
    if (ImGui::Button("Turn stairs or ramp", {-1, 0})) tools.turn_inclines();
    add_tooltip("Makes what is selected rise towards its next side (R)");
  }
}

void draw_aids(AidSettings& aids) {
  draw_checkbox("Figure", aids.figure, "The hero at the pointer, with its body and its step height");
  next_column();
  draw_checkbox("Jump", aids.jump,
                "Running jumps, with the hero's abilities, from the pointer or along the ruler if it is laid");
  draw_checkbox("Slopes", aids.slopes, "Marks ground that is too steep for the hero");
  next_column();
  draw_checkbox("Hit shapes", aids.hit_shapes, "What is hit, over what is drawn. Triangles show at the pointer");
  draw_checkbox("Paths", aids.paths, "The paths of all moving objects");
  next_column();
  draw_checkbox("Fog", aids.fog, "The level's fog. It thins as you back away from the level");
}

}  // namespace

void draw_toolbox(PanelContext& context) {
  Tool tool = context.tools.tool();
  draw_choices<Tool>(std::span(tool_choices).first(4), tool);
  draw_choices<Tool>(std::span(tool_choices).subspan(4), tool);
  draw_choices<Tool>(blockout_choices, tool);
  context.tools.set_tool(tool);
  ImGui::Separator();

  ToolSettings& settings = context.tools.settings();
  const double body = player_height(context.document.level());
  // Reserve room for the tallest tool's settings, so that the aids do not move when the tool changes.
  constexpr float max_rows = 5;
  const float aids_top = ImGui::GetCursorPosY() + max_rows * ImGui::GetFrameHeightWithSpacing();
  if (tool == Tool::sculpt) {
    draw_sculpt_settings(settings.brush, body);
  } else if (tool == Tool::scatter) {
    draw_scatter_settings(context, settings.brush, body);
  } else if (tool == Tool::lane) {
    ImGui::TextWrapped(
        "Drag along the ground to draw. Drag a point to bend, or an edge to widen. Banks are in the inspector.");
  } else if (is_blockout_tool(tool)) {
    draw_blockout_settings(context.tools, body);
  } else if (tool == Tool::ruler || tool == Tool::sight) {
    draw_measure_settings(context.tools, body);
  } else {
    draw_gizmo_settings(tool, settings, body);
  }
  ImGui::SetCursorPosY(aids_top);
  ImGui::Separator();
  draw_aids(settings.aids);
  draw_slider("Flying", settings.fly_speed, {1 / max_fly_speed, max_fly_speed, "×%.3g"},
              "The speed of flying. The wheel sets it while the right button is down");
}

}  // namespace surefoot::editor
