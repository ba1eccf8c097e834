#include <imgui.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "editor/model/commands.hpp"
#include "editor/panels/comma.hpp"
#include "editor/panels/desk.hpp"
#include "editor/tools/scattering.hpp"
#include "editor/tools/tidy.hpp"

namespace surefoot::editor {
namespace {

template <class Value>
struct Choice {
  Value value;
  const char* name;
  const char* tip;
};

constexpr auto tool_choices = std::to_array<Choice<Tool>>({
    {Tool::move, "Move", "Select and move (1)"},
    {Tool::turn, "Turn", "Select and turn (2)"},
    {Tool::scale, "Scale", "Select and scale (3)"},
    {Tool::sculpt, "Sculpt", "Shape a terrain (4)"},
    {Tool::scatter, "Scatter", "Strew grass and props (5)"},
    {Tool::ruler, "Ruler", "Measure in units and bodies (6)"},
    {Tool::sight, "Sight", "Try whether the hero can see a landmark (7)"},
});

constexpr auto brush_choices = std::to_array<Choice<SculptBrush>>({
    {SculptBrush::raise, "Raise", "Shift lowers"},
    {SculptBrush::lower, "Lower", "Shift raises"},
    {SculptBrush::smooth, "Smooth", "Evens out bumps"},
    {SculptBrush::flatten, "Flatten", "Levels to the height at which you press"},
    {SculptBrush::ramp, "Ramp", "An even slope from the press to the release"},
    {SculptBrush::hole, "Hole", "Shift fills it again"},
});

constexpr auto erase_choices = std::to_array<Choice<bool>>({
    {false, "Strew", "Shift erases"},
    {true, "Erase", "Shift strews"},
});

void add_tip(const char* words) {
  if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) ImGui::SetTooltip("%s", words);
}

/// Fills a row with buttons, of which the chosen one is lit.
template <class Value>
void draw_choices(std::span<const Choice<Value>> choices, Value& chosen) {
  const float gap = ImGui::GetStyle().ItemSpacing.y;
  const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(choices.size()) - gap;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (const Choice<Value>& choice : choices) {
    if (&choice != choices.data()) ImGui::SameLine(0, gap);
    const bool is_chosen = choice.value == chosen;
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered}) {
      ImGui::PushStyleColor(part, ImGui::GetStyleColorVec4(is_chosen ? ImGuiCol_ButtonActive : part));
    }
    if (ImGui::Button(choice.name, {width, 0})) chosen = choice.value;
    ImGui::PopStyleColor(2);
    add_tip(choice.tip);
  }
  ImGui::PopStyleVar();
}

void draw_switch(const char* name, bool& is_on, const char* tip) {
  ImGui::Checkbox(name, &is_on);
  add_tip(tip);
}

/// Goes on to the right half of the row, and has the next field fill it.
void go_right(float share = 0.5F) {
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x * share);
  ImGui::SetNextItemWidth(-1);
}

struct Range {
  double least = 0;
  double most = 1;
  const char* format = "%.2f";
};

void draw_slider(const char* name, double& value, const Range& range, const char* tip) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(name);
  go_right(0.35F);
  ImGui::PushID(name);
  const int flags = ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat |
                    (range.least > 0 ? ImGuiSliderFlags_Logarithmic : 0);
  take_comma_for_point("");
  if (ImGui::SliderScalar("", ImGuiDataType_Double, &value, &range.least, &range.most, range.format, flags)) {
    value = with_digits(value, 3);
  }
  ImGui::PopID();
  add_tip(tip);
}

/// A switch, and the step that it snaps to. Typing a step turns it on.
void draw_snapping(const char* name, bool& is_on, double& step, const Range& range) {
  draw_switch(name, is_on, "Ctrl switches this during a drag");
  go_right();
  ImGui::PushID(name);
  double typed = step;
  take_comma_for_point("##step");
  if (ImGui::InputDouble("##step", &typed, 0, 0, range.format, ImGuiInputTextFlags_AutoSelectAll) && typed > 0) {
    step = std::clamp(typed, range.least, range.most);
    is_on = true;
  }
  ImGui::PopID();
}

void draw_grid(Snapping& snapping, double body) {
  draw_snapping("Grid", snapping.to_grid, snapping.grid_step, {body / 1e4, body * 1e4, "%g"});
}

void draw_handle_settings(Tool tool, ToolSettings& settings, double body) {
  Snapping& snapping = settings.snapping;
  if (tool == Tool::scale) {
    draw_snapping("Steps", snapping.to_scales, snapping.scale_step, {0.001, 100, "%g"});
    return;
  }
  if (tool == Tool::turn) {
    draw_snapping("Angles", snapping.to_angles, snapping.angle_step, {0.001, 180, "%g°"});
  } else {
    draw_grid(snapping, body);
    draw_switch("Surfaces", snapping.to_surfaces, "What is dragged by its middle stands on what is under the pointer");
    go_right();
    ImGui::BeginDisabled(!snapping.to_surfaces);
    draw_switch("Tip to slope", snapping.aligns, "It also leans as that surface does");
    ImGui::EndDisabled();
  }
  draw_switch("Own axes", settings.has_local_axes, "The handles lie along the axes of what was selected last");
}

void draw_radius(BrushSettings& brush, double body) {
  draw_slider("Radius", brush.radius, {least_brush_radius * body, most_brush_radius * body, "%.3g"},
              "Ctrl+wheel in the view. Ctrl+click to type it");
}

void draw_sculpt_settings(BrushSettings& brush, double body) {
  draw_choices<SculptBrush>(std::span(brush_choices).first(3), brush.sculpt);
  draw_choices<SculptBrush>(std::span(brush_choices).subspan(3), brush.sculpt);
  draw_radius(brush, body);
  if (brush.sculpt == SculptBrush::hole) return;
  if (brush.sculpt != SculptBrush::ramp) {
    draw_slider("Strength", brush.strength, {least_brush_strength, 1}, "Shift+wheel in the view");
  }
  const bool levels = brush.sculpt == SculptBrush::flatten || brush.sculpt == SculptBrush::ramp;
  draw_slider("Hardness", levels ? brush.level_hardness : brush.hardness, {},
              "The share of the radius that gets the whole strength");
}

void draw_scatter_settings(Desk& desk, BrushSettings& brush, double body) {
  const Level& level = desk.document.level();
  const auto patch = brushed_patch(desk.document);
  const auto name_at = [&](std::size_t index) { return name_of(level, Item{ItemKind::scatter, index}); };
  ImGui::SetNextItemWidth(-1);
  if (ImGui::BeginCombo("##patch", patch ? name_at(*patch).c_str() : "New grass")) {
    for (std::size_t i = 0; i < level.scatter.size(); ++i) {
      ImGui::PushID(static_cast<int>(i));
      if (ImGui::Selectable(name_at(i).c_str(), i == patch)) desk.document.select({{ItemKind::scatter, i}});
      ImGui::PopID();
    }
    if (ImGui::Selectable("New grass")) desk.report(add_bare_grass(desk.document));
    ImGui::EndCombo();
  }
  add_tip("The patch to brush. A model in the assets can start one of props");
  draw_choices<bool>(erase_choices, brush.erases);
  draw_radius(brush, body);
}

void draw_gauge_settings(Workbench& workbench, double body) {
  const Tool tool = workbench.tool();
  if (tool == Tool::ruler) draw_grid(workbench.settings().snapping, body);
  ImGui::BeginDisabled(!workbench.is_laid(tool));
  if (tool == Tool::sight && ImGui::Button("Look through the hero's eyes", {-1, 0})) workbench.look_along_sight();
  if (ImGui::Button("Put away", {-1, 0})) workbench.put_away(tool);
  ImGui::EndDisabled();
}

void draw_aids(AidSettings& aids) {
  draw_switch("Figure", aids.figure, "The hero at the pointer, with its body and its step height");
  go_right();
  draw_switch("Jump", aids.jump, "A running jump from the pointer, or along the ruler if it is laid");
  draw_switch("Slopes", aids.slopes, "Marks ground that is too steep for the hero");
  go_right();
  draw_switch("Hit shapes", aids.hit_shapes, "What is hit, over what is drawn. Triangles show at the pointer");
  draw_switch("Paths", aids.paths, "The paths of all movers");
  go_right();
  draw_switch("Fog", aids.fog, "The level's fog. It thins as you back away from the level");
}

class Toolbox final : public Panel {
 public:
  void draw(Desk& desk) override {
    Tool tool = desk.workbench.tool();
    draw_choices<Tool>(std::span(tool_choices).first(3), tool);
    draw_choices<Tool>(std::span(tool_choices).subspan(3), tool);
    desk.workbench.choose(tool);
    ImGui::Separator();

    ToolSettings& settings = desk.workbench.settings();
    const double body = settings_of(player_character(desk.document.level())).height;
    // The aids stay where they are, whatever the tool.
    constexpr float most_rows = 5;
    const float aids_top = ImGui::GetCursorPosY() + most_rows * ImGui::GetFrameHeightWithSpacing();
    if (tool == Tool::sculpt) {
      draw_sculpt_settings(settings.brush, body);
    } else if (tool == Tool::scatter) {
      draw_scatter_settings(desk, settings.brush, body);
    } else if (tool == Tool::ruler || tool == Tool::sight) {
      draw_gauge_settings(desk.workbench, body);
    } else {
      draw_handle_settings(tool, settings, body);
    }
    ImGui::SetCursorPosY(aids_top);
    ImGui::Separator();
    draw_aids(settings.aids);
    draw_slider("Flying", settings.fly_speed, {1 / most_fly_speed, most_fly_speed, "×%.3g"},
                "The speed of flying. The wheel sets it while the right button is down");
  }
};

}  // namespace

std::unique_ptr<Panel> make_toolbox() { return std::make_unique<Toolbox>(); }

}  // namespace surefoot::editor
