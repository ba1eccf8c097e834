#include "editor/screen/prompts.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <cctype>

#include "editor/model/level_files.hpp"
#include "editor/panels/comma.hpp"
#include "editor/panels/theme.hpp"
#include "editor/screen/layout.hpp"

namespace surefoot::editor {
namespace {

std::string label_of(const Question::Answer& answer) {
  if (answer.key == Question::enter) return answer.words + "  (Enter)";
  if (answer.key == Question::escape) return answer.words + "  (Esc)";
  return answer.words + "  (" + static_cast<char>(std::toupper(answer.key)) + ')';
}

}  // namespace

void Prompt::list(const std::filesystem::path& folder) {
  listed_ = folder;
  names_ = names_to_open(folder);
  if (folder.has_relative_path()) names_.insert(names_.begin(), "../");
}

bool Prompt::draw_chooser(Question& question) {
  const float letter = ImGui::GetFontSize();
  bool wants_focus = listed_ != question.folder;
  if (wants_focus) list(question.folder);
  bool is_chosen = false;
  write_wrapped(question.folder.string(), ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
  ImGui::BeginChild("files", {0, 10 * letter}, true);
  for (const std::string& name : names_) {
    if (!ImGui::Selectable(name.c_str(), name == question.name, ImGuiSelectableFlags_AllowDoubleClick)) continue;
    if (name.ends_with('/')) {
      question.folder = (question.folder / name).lexically_normal().parent_path();
    } else {
      question.name = name;
      is_chosen = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    }
  }
  ImGui::EndChild();

  // The name has the keys whenever nothing else does, as after an answer that did not do.
  wants_focus = wants_focus || (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !ImGui::IsAnyItemHovered());
  if (wants_focus) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-8 * letter);
  ImGui::InputText("Name", &question.name, ImGuiInputTextFlags_AutoSelectAll);
  if (question.form == Question::Form::file_and_height) {
    ImGui::SetNextItemWidth(-8 * letter);
    const char* label = "Hero's height";
    take_comma_for_point(label);
    ImGui::InputDouble(label, &question.height, 0, 0, "%g");
  }
  if (!question.complaint.empty()) write_wrapped(question.complaint, theme::bad);
  return is_chosen;
}

std::optional<char> Prompt::draw(Question* question) {
  if (question == nullptr || question->form == Question::Form::plain) listed_.reset();
  if (!begin_sheet("question", question != nullptr, 30)) return std::nullopt;
  std::optional<char> key;
  write_wrapped(question->title, theme::accent);
  ImGui::Spacing();
  if (!question->words.empty()) ImGui::TextWrapped("%s", question->words.c_str());
  if (question->form != Question::Form::plain && draw_chooser(*question)) key = Question::enter;
  ImGui::Dummy({0, ImGui::GetFontSize() / 2});
  for (const Question::Answer& answer : question->answers) {
    if (ImGui::Button(label_of(answer).c_str())) key = answer.key;
    ImGui::SameLine();
  }
  ImGui::EndPopup();
  return key;
}

}  // namespace surefoot::editor
