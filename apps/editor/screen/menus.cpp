#include "editor/screen/menus.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <initializer_list>
#include <utility>
#include <vector>

#include "editor/model/groups.hpp"
#include "editor/panels/theme.hpp"
#include "editor/screen/layout.hpp"
#include "io/text.hpp"
#include "viewer/window/key_names.hpp"

namespace surefoot::editor {
namespace {

bool is_possible(EditorAction action, const EditorDocument& document) {
  using enum EditorAction;
  if (action == undo) return !document.undo_name().empty();
  if (action == redo) return !document.redo_name().empty();
  if (action == EditorAction::rename_group) return !selected_group(document).empty();
  const bool needs_selection = action == cut || action == copy || action == duplicate || action == remove ||
                               action == select_none || action == group || action == ungroup ||
                               action == turn_incline || action == hide || action == isolate || action == lock;
  return !needs_selection || !document.selection().empty();
}

std::string menu_text(const KeyBinding& binding, const EditorDocument& document) {
  const std::string step = binding.action == EditorAction::undo   ? document.undo_name()
                           : binding.action == EditorAction::redo ? document.redo_name()
                                                                  : "";
  return step.empty() ? binding.text : binding.text + (": " + step);
}

void draw_menu(const char* name, const EditorDocument& document, const std::function<bool(EditorAction)>& is_on,
               PendingActions& pending) {
  if (!ImGui::BeginMenu(name)) return;
  for (const KeyBinding& binding : bindings()) {
    if (binding.menu != name) continue;
    if (binding.starts_a_group) ImGui::Separator();
    if (ImGui::MenuItem(menu_text(binding, document).c_str(), shortcut_text(binding).c_str(), is_on(binding.action),
                        is_possible(binding.action, document))) {
      pending.action = binding.action;
    }
  }
  ImGui::EndMenu();
}

void draw_key(float column, const std::string& keys, const char* text) {
  const float start = ImGui::GetCursorPosX();
  ImGui::TextUnformatted(keys.c_str());
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + column * ImGui::GetFontSize());
  ImGui::TextDisabled("%s", text);
}

void draw_heading(const char* text) {
  ImGui::Spacing();
  ImGui::TextColored(theme::accent, "%s", text);
}

void draw_bound_keys(const char* heading, std::string_view menu) {
  draw_heading(heading);
  for (const KeyBinding& binding : bindings()) {
    if (binding.menu == menu && binding.key != 0 && *binding.text != '\0')
      draw_key(6, shortcut_text(binding), binding.text);
  }
}

void draw_other_keys(const char* heading, std::initializer_list<std::pair<std::string, const char*>> keys) {
  draw_heading(heading);
  for (const auto& [key, text] : keys) draw_key(7, key, text);
}

/// The prefabs, with the switch after the door that it opens, and then the level's groups.
std::vector<AddChoice> add_choices(const Level& level) {
  std::vector<AddChoice> choices;
  for (int index = 0; index < prefab_count; ++index) {
    const auto prefab = static_cast<Prefab>(index);
    if (prefab != Prefab::switch_post) choices.push_back({prefab});
    if (prefab == Prefab::door) choices.push_back({Prefab::switch_post});
  }
  for (const std::string& group : group_names(level)) choices.push_back({std::nullopt, group});
  return choices;
}

std::optional<AddChoice> draw_add_choices(const Level& level, const std::string& start = "", bool takes_first = false) {
  std::optional<AddChoice> chosen;
  bool is_first = !start.empty();
  bool has_group_heading = false;
  for (const AddChoice& choice : add_choices(level)) {
    const std::optional<Prefab>& prefab = choice.prefab;
    const std::string name = prefab ? std::string(name_of(*prefab)) : choice.group;
    if (!io::lower_case(name).starts_with(start)) continue;
    const bool starts_a_section = prefab == Prefab::platform || prefab == Prefab::ladder || prefab == Prefab::trigger ||
                                  prefab == Prefab::character;
    if (starts_a_section && start.empty()) ImGui::Separator();
    if (!prefab && !std::exchange(has_group_heading, true)) {
      ImGui::Separator();
      ImGui::TextDisabled("Copy of a group");
    }
    // A group may have a prefab's name.
    ImGui::PushID(prefab ? "prefab" : "group");
    if (ImGui::Selectable(name.c_str(), is_first) || (is_first && takes_first)) chosen = choice;
    ImGui::PopID();
    is_first = false;
  }
  return chosen;
}

}  // namespace

std::optional<AddChoice> draw_add_search(const Level& level, std::string& typed) {
  if (ImGui::IsWindowAppearing()) typed.clear();
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(8 * ImGui::GetFontSize());
  const bool is_entered = ImGui::InputTextWithHint("##piece", "Add...", &typed, ImGuiInputTextFlags_EnterReturnsTrue);
  std::optional<AddChoice> choice = draw_add_choices(level, io::lower_case(io::trim(typed)), is_entered);
  if (choice) ImGui::CloseCurrentPopup();
  return choice;
}

std::optional<AddChoice> draw_menu_bar(const EditorDocument& document, const std::function<bool(EditorAction)>& is_on,
                                       PendingActions& pending) {
  std::optional<AddChoice> choice;
  if (!ImGui::BeginMainMenuBar()) return choice;
  for (const char* name : {"File", "Edit"}) draw_menu(name, document, is_on, pending);
  if (ImGui::BeginMenu("Add")) {
    choice = draw_add_choices(document.level());
    ImGui::EndMenu();
  }
  for (const char* name : {"Build", "View", "Play", "Help"}) draw_menu(name, document, is_on, pending);
  const char* reminder = "Tab plays      Space adds      F1 lists the keys";
  const float start = ImGui::GetWindowWidth() - ImGui::CalcTextSize(reminder).x - ImGui::GetFontSize() / 2;
  if (start > ImGui::GetCursorPosX()) {
    ImGui::SetCursorPosX(start);
    ImGui::TextDisabled("%s", reminder);
  }
  ImGui::EndMainMenuBar();
  return choice;
}

bool draw_keys(bool is_wanted) {
  if (!begin_modal("keys", is_wanted, 72)) return false;
  if (ImGui::BeginTable("keys", 4)) {
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 1.35F);
    ImGui::TableNextColumn();
    draw_other_keys("Camera", {{"Right drag", "Look about"},
                               {std::string(viewer::movement_key_names()) + ", " +
                                    viewer::key_names({SDL_SCANCODE_Q, SDL_SCANCODE_E}, " "),
                                "Fly, and faster with Shift"},
                               {"Middle drag", "Orbit, or pan with Shift"},
                               {"Alt+drag", "Orbit"},
                               {"Wheel", "Go nearer or farther"}});
    draw_other_keys("Tools",
                    {{"1 2 3", "Move, turn, scale"},
                     {"4 5", "Sculpt, scatter"},
                     {"6 7 8", "Ruler, line of sight, lane"},
                     {viewer::key_names({SDL_SCANCODE_LEFTBRACKET, SDL_SCANCODE_RIGHTBRACKET}, " ") + ", Ctrl+wheel",
                      "Brush radius"},
                     {"Shift+wheel", "Brush strength"},
                     {"Shift+drag", "Brush the other way"}});
    draw_other_keys("Selecting and dragging", {{"Click, drag", "Select one, or all in a box"},
                                               {"Shift+click", "Add to the selection"},
                                               {"Ctrl+click", "Select or unselect"},
                                               {"Ctrl", "Switch snapping in a drag"},
                                               {"X Y Z", "Keep the gizmo to an axis"},
                                               {"Digits, Enter", "Drag it by an exact amount"},
                                               {"Esc", "Take the drag back"}});
    ImGui::TableNextColumn();
    draw_bound_keys("Build", "Build");
    draw_key(6, "Shift, wheel", "Height, as you draw");
    ImGui::TableNextColumn();
    draw_bound_keys("Edit", "Edit");
    draw_bound_keys("Add", "");
    draw_bound_keys("File", "File");
    ImGui::TableNextColumn();
    draw_bound_keys("Play", "Play");
    draw_key(6, "Tab", "Back to editing");
    draw_key(6, "Shift+Tab", "Back, at the player");
    draw_bound_keys("View", "View");
    ImGui::EndTable();
  }
  ImGui::Spacing();
  const bool is_closed = ImGui::Button("Close  (Esc)");
  ImGui::EndPopup();
  return !is_closed;
}

}  // namespace surefoot::editor
