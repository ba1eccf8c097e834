// Built and run when configuring, to see that the window's libraries are usable. SDL is loaded only by a window, so
// just its headers are tried.

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <string>

int main() {
  // This fails if the library is of another version than its headers.
  if (!IMGUI_CHECKVERSION()) return 1;
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.DisplaySize = {100, 100};
  unsigned char* pixels = nullptr;
  io.Fonts->GetTexDataAsAlpha8(&pixels, nullptr, nullptr);
  ImGui::NewFrame();
  // A library that was built without its obsolete names lacks these.
  ImGui::PushStyleColor(ImGuiCol_TabActive, ImGui::GetStyleColorVec4(ImGuiCol_NavHighlight));
  ImGui::Selectable("item", false, ImGuiSelectableFlags_DontClosePopups, ImGui::GetContentRegionMax());
  ImGui::PopStyleColor();
  std::string text;
  ImGui::InputText("text", &text);
  ImGui::Render();
  ImGui::DestroyContext();
  return 0;
}
