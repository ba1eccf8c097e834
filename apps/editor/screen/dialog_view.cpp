#include "editor/screen/dialog_view.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <cctype>

#include "editor/model/level_files.hpp"
#include "editor/panels/theme.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/screen/layout.hpp"

namespace surefoot::editor {
namespace {

std::string label_of(const Dialog::Button& button) {
  if (button.key == Dialog::enter) return button.text + "  (Enter)";
  if (button.key == Dialog::escape) return button.text + "  (Esc)";
  return button.text + "  (" + static_cast<char>(std::toupper(button.key)) + ')';
}

}  // namespace

bool DialogView::draw_file_chooser(Dialog& dialog) {
  const float font_size = ImGui::GetFontSize();
  bool wants_focus = listed_ != dialog.folder;
  if (wants_focus) {
    listed_ = dialog.folder;
    names_ = names_to_open(dialog.folder);
    if (dialog.folder.has_relative_path()) names_.insert(names_.begin(), "../");
  }
  bool is_chosen = false;
  draw_wrapped_text(dialog.folder.string(), disabled_color());
  ImGui::BeginChild("files", {0, 10 * font_size}, true);
  for (const std::string& name : names_) {
    if (!ImGui::Selectable(name.c_str(), name == dialog.name, ImGuiSelectableFlags_AllowDoubleClick)) continue;
    if (name.ends_with('/')) {
      dialog.folder = (dialog.folder / name).lexically_normal().parent_path();
    } else {
      dialog.name = name;
      is_chosen = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    }
  }
  ImGui::EndChild();

  // Focus the name field whenever nothing else is active, as after a rejected attempt.
  wants_focus = wants_focus || (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !ImGui::IsAnyItemHovered());
  if (wants_focus) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-8 * font_size);
  ImGui::InputText("Name", &dialog.name, ImGuiInputTextFlags_AutoSelectAll);
  if (dialog.fields == Dialog::Fields::file_and_height) {
    ImGui::SetNextItemWidth(-8 * font_size);
    const char* label = "Hero's height";
    accept_decimal_comma(label);
    ImGui::InputDouble(label, &dialog.height, 0, 0, "%g");
  }
  if (!dialog.error_text.empty()) draw_wrapped_text(dialog.error_text, theme::bad);
  return is_chosen;
}

std::optional<char> DialogView::draw(Dialog* dialog) {
  if (dialog == nullptr || dialog->fields == Dialog::Fields::plain) listed_.reset();
  if (!begin_modal("question", dialog != nullptr, 30)) return std::nullopt;
  std::optional<char> key;
  draw_wrapped_text(dialog->title, theme::accent);
  ImGui::Spacing();
  if (!dialog->text.empty()) ImGui::TextWrapped("%s", dialog->text.c_str());
  if (dialog->fields != Dialog::Fields::plain && draw_file_chooser(*dialog)) key = Dialog::enter;
  ImGui::Dummy({0, ImGui::GetFontSize() / 2});
  for (const Dialog::Button& button : dialog->buttons) {
    if (ImGui::Button(label_of(button).c_str())) key = button.key;
    ImGui::SameLine();
  }
  ImGui::EndPopup();
  return key;
}

}  // namespace surefoot::editor
