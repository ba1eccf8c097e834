#include "editor/screen/view_bar.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <string>

namespace surefoot::editor {
namespace {

/// A window that is just as large as its buttons, so that the pointer reaches the level beside them.
void begin_overlay_window(const char* name, const ImVec2& corner, float pivot) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::SetNextWindowPos(corner, ImGuiCond_Always, {pivot, 0});
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar(2);
}

void draw_action_button(const std::string& text, EditorAction action, bool is_lit, PendingActions& pending) {
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(is_lit ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  if (ImGui::SmallButton(text.c_str())) pending.action = action;
  ImGui::PopStyleColor();
  const KeyBinding& binding = *std::ranges::find(bindings(), action, &KeyBinding::action);
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s (%s)", binding.text, shortcut_text(binding).c_str());
}

}  // namespace

void draw_view_bar(const PanelContext& context, const ScreenRect& view, PendingActions& pending) {
  const float gap = ImGui::GetFontSize() / 4;
  begin_overlay_window("views", {view.x + gap, view.y + gap}, 0);
  constexpr std::array<const char*, view_actions.size()> names{"3D", "Top", "Front", "Side"};
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, gap / 2);
    draw_action_button(names[i], view_actions[i], context.tools.view_mode() == static_cast<ViewMode>(i), pending);
  }
  ImGui::End();

  const std::size_t hidden = context.scene.visibility().hidden_count(context.document);
  const std::size_t locked = context.scene.visibility().locked_count(context.document);
  if (hidden + locked == 0) return;
  begin_overlay_window("hidden and locked", {view.x + view.width - gap, view.y + gap}, 1);
  if (hidden > 0)
    draw_action_button(std::to_string(hidden) + " hidden: show all", EditorAction::show_all, true, pending);
  if (locked > 0)
    draw_action_button(std::to_string(locked) + " locked: unlock all", EditorAction::unlock_all, true, pending);
  ImGui::End();
}

}  // namespace surefoot::editor
