#include "editor/screen/group_name_popup.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <utility>

#include "editor/model/groups.hpp"
#include "io/text.hpp"

namespace surefoot::editor {

void GroupNamePopup::draw(PanelContext& context) {
  if (const auto group = std::exchange(context.group_to_rename, std::nullopt)) {
    group_ = typed_ = *group;
    ImGui::OpenPopup("group name");
  }
  if (!ImGui::BeginPopup("group name")) return;
  ImGui::TextDisabled("Name of the group");
  if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(12 * ImGui::GetFontSize());
  if (ImGui::InputText("##name", &typed_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
    context.report(rename_group(context.document, group_, std::string(io::trim(typed_))));
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace surefoot::editor
