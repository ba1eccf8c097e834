#include "editor/panels/inspector_fields.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "editor/panels/comma.hpp"
#include "editor/properties/arithmetic.hpp"
#include "io/text.hpp"
#include "level/schema.hpp"
#include "viewer/window/imgui_compat.hpp"

namespace surefoot::editor {
namespace {

/// With as many digits as a drag changes, even far from the origin.
std::string format_for(double number, double step) {
  const double digits = std::log10(std::max(std::abs(number) / step, 1.0)) + 2;
  return "%." + std::to_string(static_cast<int>(std::clamp(digits, 4.0, 15.0))) + 'g';
}

std::string words_for(Layers layers) {
  if (layers == all_layers) return "all";
  std::string words;
  for (int layer = 0; layer < level::layer_count; ++layer) {
    if ((layers >> layer & 1) != 0) words += (words.empty() ? "" : ", ") + std::to_string(layer);
  }
  return words.empty() ? "none" : words;
}

/// Its words are not read as a label, in which "##" would hide the rest.
bool pick(const std::string& words, bool is_chosen) {
  const ImVec2 start = ImGui::GetCursorPos();
  const bool is_picked = ImGui::Selectable("##pick", is_chosen);
  ImGui::SetCursorPos(start);
  ImGui::TextUnformatted(words.c_str());
  return is_picked;
}

std::string shown_as(const Row& row, const std::string& word) {
  return row.note.names == Names::nothing ? in_words(word) : word;
}

/// Dims words while it lives, to show that a value is only the default.
class Dimming {
 public:
  explicit Dimming(bool is_dim) : is_dim_(is_dim) {
    if (is_dim_) ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
  }
  Dimming(const Dimming&) = delete;
  Dimming& operator=(const Dimming&) = delete;
  ~Dimming() { ImGui::PopStyleColor(is_dim_ ? 1 : 0); }

 private:
  bool is_dim_;
};

bool field_button(const Row& row, const std::string& words, float width) {
  const Dimming dimming(!row.is_stated);
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
  const bool is_pressed = ImGui::Button((words + "###button").c_str(), {width, 0});
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  return is_pressed;
}

}  // namespace

void FieldControls::tend() {
  if (holder_ != 0 && ImGui::GetActiveID() == holder_) return;
  // Not every version of Dear ImGui reports an edit when Escape puts a field's text back.
  if (holder_ != 0 && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) form_.cancel();
  form_.release();
  holder_ = 0;
}

bool FieldControls::hold(Form::Hold hold) {
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) {
    form_.cancel();
    return false;
  }
  const ImGuiID active = ImGui::GetActiveID();
  if (active != 0 && active != holder_) form_.release();
  holder_ = active;
  form_.hold(hold);
  return true;
}

void FieldControls::draw(const Row& row, float width) {
  ImGui::SetNextItemWidth(width);
  if (row.sort == Sort::list || row.sort == Sort::record) return draw_add(row, width);
  if (row.sort == Sort::choice || row.sort == Sort::kind || row.note.names != Names::nothing) return draw_choice(row);
  if (row.sort == Sort::text) return draw_text(row);
  if (row.is_absent) return draw_add(row, width);
  if (row.sort == Sort::color) return draw_color(row, width);
  if (row.sort == Sort::layers) return draw_layers(row, width);
  if (row.sort == Sort::vector || row.sort == Sort::corners) return draw_vector(row, width);
  if (row.sort == Sort::flag) {
    if (bool flag = std::get<bool>(row.value); ImGui::Checkbox("##flag", &flag)) form_.set(row.path, flag);
  } else if (double number = std::get<double>(row.value); drag(row, number)) {
    form_.set(row.path, number);
  }
}

void FieldControls::draw_add(const Row& row, float width) {
  if (row.is_absent) {
    if (field_button(row, std::string(row.note.absent), width)) form_.add(row.path);
    const ImVec2 end = ImGui::GetItemRectMax();
    const float height = ImGui::GetFrameHeight();
    ImGui::GetWindowDrawList()->AddText(
        {end.x - (height + ImGui::CalcTextSize("+").x) / 2, end.y - height + ImGui::GetStyle().FramePadding.y},
        ImGui::GetColorU32(ImGuiCol_Text), "+");
  } else if (!row.can_grow) {
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
  } else if (row.note.names == Names::nothing) {
    if (ImGui::Button("Add", {width, 0})) form_.add(row.path);
  } else if (ImGui::BeginCombo("##add", "Add", ImGuiComboFlags_HeightLarge)) {
    draw_choices(row);
    ImGui::EndCombo();
  }
}

void FieldControls::draw_choice(const Row& row) {
  const std::string words =
      row.is_absent ? std::string(row.note.absent) : shown_as(row, std::get<std::string>(row.value));
  bool is_open = false;
  {
    const Dimming dimming(!row.is_stated);
    is_open = ImGui::BeginCombo("##choice", words.c_str(), ImGuiComboFlags_HeightLarge);
  }
  if (!is_open) return;
  if (!row.note.absent.empty() && pick(std::string(row.note.absent), row.is_absent)) form_.clear(row.path);
  draw_choices(row);
  ImGui::EndCombo();
}

void FieldControls::draw_choices(const Row& row) {
  constexpr std::size_t most_without_search = 18;
  Form::Choices choices = form_.choices(row);
  if (choices.words.empty()) {
    ImGui::PushTextWrapPos(16 * ImGui::GetFontSize());
    ImGui::TextDisabled("%s", choices.lack.c_str());
    ImGui::PopTextWrapPos();
  }
  if (ImGui::IsWindowAppearing()) search_.clear();
  if (choices.words.size() > most_without_search) {
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(10 * ImGui::GetFontSize());
    ImGui::InputTextWithHint("##search", "Search", &search_);
    const std::string wanted = io::lower_case(search_);
    std::erase_if(choices.words,
                  [&](const std::string& word) { return io::lower_case(word).find(wanted) == std::string::npos; });
  }
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(choices.words.size()), ImGui::GetTextLineHeightWithSpacing());
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Value word = choices.words[i];
      ImGui::PushID(i);
      const bool is_picked = pick(shown_as(row, choices.words[i]), !row.is_absent && row.value == word);
      ImGui::PopID();
      if (is_picked && row.sort == Sort::list) form_.add(row.path, word);
      if (is_picked && row.sort != Sort::list) form_.set(row.path, word);
    }
  }
}

bool FieldControls::drag(const Row& row, double& number) {
  const Dimming dimming(!row.is_stated);
  const auto speed = static_cast<float>(row.step);
  const bool is_whole = row.sort == Sort::whole || row.sort == Sort::corners;
  bool is_dragged = false;
  if (is_whole) {
    auto whole = static_cast<ImS64>(number);
    is_dragged = ImGui::DragScalar("##number", ImGuiDataType_S64, &whole, speed);
    number = static_cast<double>(whole);
  } else {
    take_comma_for_point("##number");
    is_dragged = ImGui::DragScalar("##number", ImGuiDataType_Double, &number, speed, nullptr, nullptr,
                                   format_for(number, row.step).c_str(), ImGuiSliderFlags_NoRoundToFormat);
  }
  const ImGuiID id = ImGui::GetID("##number");
  if (GImGui->TempInputId != id) {
    // Dear ImGui may give its own reading of what was typed once more, after the field has closed.
    if (!is_dragged || ImGui::GetActiveID() != id) return false;
    number = dragged_to(row, number);
    return hold(Form::Hold::dragging);
  }
  // Dear ImGui reads only as far as it understands, and would take "1/2" for 1.
  const char* const text = viewer::imgui::edited_text(id);
  if (text == nullptr) return false;
  constexpr double most_whole = 1e15;
  const std::optional<double> typed = work_out(text);
  if (!typed || (is_whole && std::abs(*typed) > most_whole)) {
    form_.cancel();
    return false;
  }
  number = is_whole ? std::round(*typed) : *typed;
  return hold(Form::Hold::typing);
}

void FieldControls::draw_vector(const Row& row, float width) {
  constexpr std::array colors{IM_COL32(226, 86, 76, 255), IM_COL32(110, 196, 84, 255), IM_COL32(84, 140, 240, 255)};
  const Vec3& vector = std::get<Vec3>(row.value);
  const float gap = ImGui::GetFontSize() / 8;
  std::array numbers{vector.x, vector.y, vector.z};
  ImGui::BeginGroup();
  for (int axis = 0; axis < 3; ++axis) {
    if (axis > 0) ImGui::SameLine(0, gap);
    ImGui::PushID(axis);
    ImGui::SetNextItemWidth((width - 2 * gap) / 3);
    if (drag(row, numbers[axis])) form_.set_axis(row.path, axis, numbers[axis]);
    ImGui::PopID();
    if (row.sort != Sort::vector) continue;
    const ImVec2 high = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddRectFilled({ImGui::GetItemRectMin().x + 2 * gap, high.y - gap / 2},
                                              {high.x - 2 * gap, high.y}, colors[axis]);
  }
  ImGui::EndGroup();
}

void FieldControls::draw_text(const Row& row) {
  std::string text = row.is_absent ? "" : std::get<std::string>(row.value);
  const std::string hint(row.note.absent);
  if (!ImGui::InputTextWithHint("##text", hint.c_str(), &text, ImGuiInputTextFlags_AutoSelectAll)) return;
  if (!hold(Form::Hold::typing)) return;
  if (text.empty() && !hint.empty()) return form_.clear(row.path);
  form_.set(row.path, text);
}

void FieldControls::draw_color(const Row& row, float width) {
  const auto& color = std::get<LevelColor>(row.value);
  const auto share = [](std::uint8_t part) { return static_cast<float>(part) / 255; };
  const auto byte = [](float part) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(part, 0.0F, 1.0F) * 255));
  };
  ImVec4 shares{share(color.red), share(color.green), share(color.blue), 1};
  if (ImGui::ColorButton("##color", shares, ImGuiColorEditFlags_NoTooltip, {width, ImGui::GetFrameHeight()})) {
    ImGui::OpenPopup("picker");
  }
  if (!ImGui::BeginPopup("picker")) return;
  ImGui::SetNextItemWidth(14 * ImGui::GetFontSize());
  std::array parts{shares.x, shares.y, shares.z};
  const auto flags = ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoLabel;
  if (ImGui::ColorPicker3("##picker", parts.data(), flags) && hold(Form::Hold::dragging)) {
    form_.set(row.path, LevelColor{byte(parts[0]), byte(parts[1]), byte(parts[2])});
  }
  ImGui::EndPopup();
}

void FieldControls::draw_layers(const Row& row, float width) {
  const Layers layers = std::get<Layers>(row.value);
  if (field_button(row, words_for(layers), width)) ImGui::OpenPopup("layers");
  if (!ImGui::BeginPopup("layers")) return;
  ImGui::PushStyleVar(ImGuiStyleVar_SelectableTextAlign, {0.5F, 0.5F});
  for (int layer = 0; layer < level::layer_count; ++layer) {
    if (layer % 8 != 0) ImGui::SameLine();
    const Layers bit = Layers{1} << layer;
    if (ImGui::Selectable(std::to_string(layer).c_str(), (layers & bit) != 0, ImGuiSelectableFlags_DontClosePopups,
                          {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()})) {
      form_.set(row.path, layers ^ bit);
    }
  }
  ImGui::PopStyleVar();
  if (ImGui::Button("All")) form_.set(row.path, all_layers);
  ImGui::SameLine();
  if (ImGui::Button("None")) form_.set(row.path, Layers{0});
  ImGui::EndPopup();
}

}  // namespace surefoot::editor
