#include "editor/screen/menus.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <initializer_list>
#include <utility>

#include "editor/panels/theme.hpp"
#include "editor/screen/layout.hpp"
#include "io/text.hpp"

namespace surefoot::editor {
namespace {

bool is_possible(Act act, const Document& document) {
  switch (act) {
    case Act::undo:
      return !document.undo_name().empty();
    case Act::redo:
      return !document.redo_name().empty();
    case Act::cut:
    case Act::copy:
    case Act::duplicate:
    case Act::remove:
    case Act::select_none:
      return !document.selection().empty();
    default:
      return true;
  }
}

std::string words_of(const Binding& binding, const Document& document) {
  const std::string step = binding.act == Act::undo   ? document.undo_name()
                           : binding.act == Act::redo ? document.redo_name()
                                                      : "";
  return step.empty() ? binding.words : binding.words + (": " + step);
}

void draw_menu(const char* name, const MenuState& state, Wishes& wishes) {
  if (!ImGui::BeginMenu(name)) return;
  for (const Binding& binding : bindings()) {
    if (binding.menu != name) continue;
    if (binding.starts_a_group) ImGui::Separator();
    if (ImGui::MenuItem(words_of(binding, state.document).c_str(), keys_of(binding).c_str(), state.is_on(binding.act),
                        is_possible(binding.act, state.document))) {
      wishes.act = binding.act;
    }
  }
  ImGui::EndMenu();
}

void draw_key(float column, const std::string& keys, const char* words) {
  const float start = ImGui::GetCursorPosX();
  ImGui::TextUnformatted(keys.c_str());
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + column * ImGui::GetFontSize());
  ImGui::TextDisabled("%s", words);
}

void draw_heading(const char* words) {
  ImGui::Spacing();
  ImGui::TextColored(theme::accent, "%s", words);
}

void draw_bound_keys(const char* heading, std::string_view menu) {
  draw_heading(heading);
  for (const Binding& binding : bindings()) {
    if (binding.menu == menu && binding.key != 0 && *binding.words != '\0')
      draw_key(6, keys_of(binding), binding.words);
  }
}

void draw_other_keys(const char* heading, std::initializer_list<std::pair<const char*, const char*>> keys) {
  draw_heading(heading);
  for (const auto& [key, words] : keys) draw_key(7, key, words);
}

std::optional<Piece> draw_pieces(const std::string& start = "", bool takes_first = false) {
  std::optional<Piece> chosen;
  bool is_first = !start.empty();
  for (int index = 0; index < piece_count; ++index) {
    const auto piece = static_cast<Piece>(index);
    const std::string name(name_of(piece));
    if (!io::lower_case(name).starts_with(start)) continue;
    const bool starts_a_group = piece == Piece::platform || piece == Piece::trigger || piece == Piece::character;
    if (starts_a_group && start.empty()) ImGui::Separator();
    if (ImGui::Selectable(name.c_str(), is_first) || (is_first && takes_first)) chosen = piece;
    is_first = false;
  }
  return chosen;
}

}  // namespace

std::optional<Piece> draw_piece_finder(std::string& typed) {
  if (ImGui::IsWindowAppearing()) typed.clear();
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(8 * ImGui::GetFontSize());
  const bool is_entered = ImGui::InputTextWithHint(
      "##piece", "Add...", &typed, ImGuiInputTextFlags_CharsNoBlank | ImGuiInputTextFlags_EnterReturnsTrue);
  const std::optional<Piece> piece = draw_pieces(io::lower_case(typed), is_entered);
  if (piece) ImGui::CloseCurrentPopup();
  return piece;
}

std::optional<Piece> draw_menu_bar(const MenuState& state, Wishes& wishes) {
  std::optional<Piece> piece;
  if (!ImGui::BeginMainMenuBar()) return piece;
  for (const char* name : {"File", "Edit"}) draw_menu(name, state, wishes);
  if (ImGui::BeginMenu("Add")) {
    piece = draw_pieces();
    ImGui::EndMenu();
  }
  for (const char* name : {"View", "Play", "Help"}) draw_menu(name, state, wishes);
  const char* reminder = "Tab plays      Space adds      F1 lists the keys";
  const float start = ImGui::GetWindowWidth() - ImGui::CalcTextSize(reminder).x - ImGui::GetFontSize() / 2;
  if (start > ImGui::GetCursorPosX()) {
    ImGui::SetCursorPosX(start);
    ImGui::TextDisabled("%s", reminder);
  }
  ImGui::EndMainMenuBar();
  return piece;
}

bool draw_keys(bool is_wanted) {
  if (!begin_sheet("keys", is_wanted, 56)) return false;
  if (ImGui::BeginTable("keys", 3)) {
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 1.35F);
    ImGui::TableNextColumn();
    draw_other_keys("Camera", {{"Right drag", "Look about"},
                               {"W A S D, Q E", "Fly, and faster with Shift"},
                               {"Middle drag", "Orbit, or pan with Shift"},
                               {"Alt+drag", "Orbit"},
                               {"Wheel", "Go nearer or farther"}});
    draw_other_keys("Tools", {{"1 2 3", "Move, turn, scale"},
                              {"4 5", "Sculpt, scatter"},
                              {"6 7", "Ruler, line of sight"},
                              {"[ ], Ctrl+wheel", "Brush radius"},
                              {"Shift+wheel", "Brush strength"},
                              {"Shift+drag", "Brush the other way"},
                              {"G", "Snap to the grid"}});
    draw_other_keys("Selecting and dragging", {{"Click, drag", "Select one, or all in a box"},
                                               {"Shift+click", "Add to the selection"},
                                               {"Ctrl+click", "Select or unselect"},
                                               {"Ctrl", "Switch snapping in a drag"},
                                               {"X Y Z", "Keep a drag to an axis"},
                                               {"Digits, Enter", "Drag by an exact amount"},
                                               {"Esc", "Take the drag back"}});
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
