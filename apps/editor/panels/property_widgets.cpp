#include "editor/panels/property_widgets.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "editor/panels/widgets.hpp"
#include "editor/properties/expression.hpp"
#include "io/text.hpp"
#include "level/schema.hpp"
#include "viewer/window/imgui_compat.hpp"

namespace surefoot::editor {
namespace {

std::string layers_text(Layers layers) {
  if (layers == all_layers) return "all";
  std::string text;
  for (int layer = 0; layer < level::layer_count; ++layer) {
    if ((layers >> layer & 1) != 0) text += (text.empty() ? "" : ", ") + std::to_string(layer);
  }
  return text.empty() ? "none" : text;
}

/// The text is drawn apart from the label, in which Dear ImGui would hide everything after "##".
bool selectable_text(const std::string& text, bool is_chosen) {
  const ImVec2 start = ImGui::GetCursorPos();
  const bool is_picked = ImGui::Selectable("##pick", is_chosen);
  ImGui::SetCursorPos(start);
  ImGui::TextUnformatted(text.c_str());
  return is_picked;
}

std::string shown_as(const PropertyRow& row, const std::string& word) {
  return row.info.names == NameTarget::none ? label_for_key(word) : word;
}

/// Dim, to show that a value is only the default.
ImVec4 text_color_of(const PropertyRow& row) {
  return ImGui::GetStyleColorVec4(row.is_set ? ImGuiCol_Text : ImGuiCol_TextDisabled);
}

bool field_button(const PropertyRow& row, const std::string& text, float width) {
  ImGui::PushStyleColor(ImGuiCol_Text, text_color_of(row));
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
  const bool is_pressed = ImGui::Button((text + "###button").c_str(), {width, 0});
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);
  return is_pressed;
}

}  // namespace

void PropertyWidgets::update() {
  if (active_widget_ != 0 && ImGui::GetActiveID() == active_widget_) return;
  // Not every version of Dear ImGui reports an edit when Escape restores a field's text.
  if (active_widget_ != 0 && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) inspector_.cancel();
  inspector_.end_edit();
  active_widget_ = 0;
}

bool PropertyWidgets::begin_edit(InspectorModel::EditMode mode) {
  if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) {
    inspector_.cancel();
    return false;
  }
  const ImGuiID active = ImGui::GetActiveID();
  if (active != 0 && active != active_widget_) inspector_.end_edit();
  active_widget_ = active;
  inspector_.begin_edit(mode);
  return true;
}

void PropertyWidgets::draw(const PropertyRow& row, float width) {
  ImGui::SetNextItemWidth(width);
  if (row.type == PropertyType::list || row.type == PropertyType::record) return draw_add(row, width);
  if (row.type == PropertyType::enumeration || row.type == PropertyType::variant || row.info.names != NameTarget::none)
    return draw_choice(row);
  if (row.type == PropertyType::text) return draw_text(row);
  if (row.is_absent) return draw_add(row, width);
  if (row.type == PropertyType::color) return draw_color(row, width);
  if (row.type == PropertyType::layers) return draw_layers(row, width);
  if (row.type == PropertyType::vector || row.type == PropertyType::triangle) return draw_vector(row, width);
  if (row.type == PropertyType::boolean) {
    if (bool flag = std::get<bool>(row.value); ImGui::Checkbox("##flag", &flag)) inspector_.set(row.path, flag);
  } else if (double number = std::get<double>(row.value); drag(row, number)) {
    inspector_.set(row.path, number);
  }
}

void PropertyWidgets::draw_add(const PropertyRow& row, float width) {
  if (row.is_absent) {
    if (field_button(row, std::string(row.info.absent), width)) inspector_.add(row.path);
    const ImVec2 end = ImGui::GetItemRectMax();
    const float height = ImGui::GetFrameHeight();
    ImGui::GetWindowDrawList()->AddText(
        {end.x - (height + ImGui::CalcTextSize("+").x) / 2, end.y - height + ImGui::GetStyle().FramePadding.y},
        ImGui::GetColorU32(ImGuiCol_Text), "+");
  } else if (!row.can_append) {
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
  } else if (row.info.names == NameTarget::none) {
    if (ImGui::Button("Add", {width, 0})) inspector_.add(row.path);
  } else if (ImGui::BeginCombo("##add", "Add", ImGuiComboFlags_HeightLarge)) {
    draw_choices(row);
    ImGui::EndCombo();
  }
}

void PropertyWidgets::draw_choice(const PropertyRow& row) {
  const std::string text =
      row.is_absent ? std::string(row.info.absent) : shown_as(row, std::get<std::string>(row.value));
  ImGui::PushStyleColor(ImGuiCol_Text, text_color_of(row));
  const bool is_open = ImGui::BeginCombo("##choice", text.c_str(), ImGuiComboFlags_HeightLarge);
  ImGui::PopStyleColor();
  if (!is_open) return;
  if (!row.info.absent.empty() && selectable_text(std::string(row.info.absent), row.is_absent))
    inspector_.clear(row.path);
  draw_choices(row);
  ImGui::EndCombo();
}

void PropertyWidgets::draw_choices(const PropertyRow& row) {
  constexpr std::size_t max_without_search = 18;
  InspectorModel::Choices choices = inspector_.choices(row);
  if (choices.options.empty()) {
    ImGui::PushTextWrapPos(16 * ImGui::GetFontSize());
    ImGui::TextDisabled("%s", choices.empty_text.c_str());
    ImGui::PopTextWrapPos();
  }
  if (ImGui::IsWindowAppearing()) search_.clear();
  if (choices.options.size() > max_without_search) {
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(10 * ImGui::GetFontSize());
    ImGui::InputTextWithHint("##search", "Search", &search_);
    const std::string wanted = io::lower_case(search_);
    std::erase_if(choices.options,
                  [&](const std::string& word) { return io::lower_case(word).find(wanted) == std::string::npos; });
  }
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(choices.options.size()), ImGui::GetTextLineHeightWithSpacing());
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const PropertyValue word = choices.options[i];
      ImGui::PushID(i);
      const bool is_picked = selectable_text(shown_as(row, choices.options[i]), !row.is_absent && row.value == word);
      ImGui::PopID();
      if (is_picked && row.type == PropertyType::list) inspector_.add(row.path, word);
      if (is_picked && row.type != PropertyType::list) inspector_.set(row.path, word);
    }
  }
}

bool PropertyWidgets::drag(const PropertyRow& row, double& number) {
  ImGui::PushStyleColor(ImGuiCol_Text, text_color_of(row));
  const auto speed = static_cast<float>(row.step);
  const bool is_integer = row.type == PropertyType::integer || row.type == PropertyType::triangle;
  bool is_dragged = false;
  if (is_integer) {
    auto integer = static_cast<ImS64>(number);
    is_dragged = ImGui::DragScalar("##number", ImGuiDataType_S64, &integer, speed);
    number = static_cast<double>(integer);
  } else {
    accept_decimal_comma("##number");
    const ShownNumber shown = shown_number(number, row.step);
    number = shown.number;
    is_dragged = ImGui::DragScalar("##number", ImGuiDataType_Double, &number, speed, nullptr, nullptr,
                                   shown.format.c_str(), ImGuiSliderFlags_NoRoundToFormat);
  }
  ImGui::PopStyleColor();
  const ImGuiID id = ImGui::GetID("##number");
  if (GImGui->TempInputId != id) {
    // Dear ImGui may report its own parse of the typed text once more, after the field has closed.
    if (!is_dragged || ImGui::GetActiveID() != id) return false;
    number = dragged_to(row, number);
    return begin_edit(InspectorModel::EditMode::dragging);
  }
  // Parse the text here, since Dear ImGui stops at the first operator and would read "1/2" as 1.
  const char* const text = viewer::imgui::edited_text(id);
  if (text == nullptr) return false;
  constexpr double max_integer = 1e15;
  const std::optional<double> typed = evaluate_expression(text);
  if (!typed || (is_integer && std::abs(*typed) > max_integer)) {
    inspector_.cancel();
    return false;
  }
  number = is_integer ? std::round(*typed) : *typed;
  return begin_edit(InspectorModel::EditMode::typing);
}

void PropertyWidgets::draw_vector(const PropertyRow& row, float width) {
  constexpr std::array colors{IM_COL32(226, 86, 76, 255), IM_COL32(110, 196, 84, 255), IM_COL32(84, 140, 240, 255)};
  const Vec3& vector = std::get<Vec3>(row.value);
  const float gap = ImGui::GetFontSize() / 8;
  std::array numbers{vector.x, vector.y, vector.z};
  ImGui::BeginGroup();
  for (int axis = 0; axis < 3; ++axis) {
    if (axis > 0) ImGui::SameLine(0, gap);
    ImGui::PushID(axis);
    ImGui::SetNextItemWidth((width - 2 * gap) / 3);
    if (drag(row, numbers[axis])) inspector_.set_axis(row.path, axis, numbers[axis]);
    ImGui::PopID();
    if (row.type != PropertyType::vector) continue;
    const ImVec2 high = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddRectFilled({ImGui::GetItemRectMin().x + 2 * gap, high.y - gap / 2},
                                              {high.x - 2 * gap, high.y}, colors[axis]);
  }
  ImGui::EndGroup();
}

void PropertyWidgets::draw_text(const PropertyRow& row) {
  std::string text = row.is_absent ? "" : std::get<std::string>(row.value);
  const std::string hint(row.info.absent);
  if (!ImGui::InputTextWithHint("##text", hint.c_str(), &text, ImGuiInputTextFlags_AutoSelectAll)) return;
  if (!begin_edit(InspectorModel::EditMode::typing)) return;
  if (text.empty() && !hint.empty()) return inspector_.clear(row.path);
  inspector_.set(row.path, text);
}

void PropertyWidgets::draw_color(const PropertyRow& row, float width) {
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
  if (ImGui::ColorPicker3("##picker", parts.data(), flags) && begin_edit(InspectorModel::EditMode::dragging)) {
    inspector_.set(row.path, LevelColor{byte(parts[0]), byte(parts[1]), byte(parts[2])});
  }
  ImGui::EndPopup();
}

void PropertyWidgets::draw_layers(const PropertyRow& row, float width) {
  const Layers layers = std::get<Layers>(row.value);
  if (field_button(row, layers_text(layers), width)) ImGui::OpenPopup("layers");
  if (!ImGui::BeginPopup("layers")) return;
  ImGui::PushStyleVar(ImGuiStyleVar_SelectableTextAlign, {0.5F, 0.5F});
  for (int layer = 0; layer < level::layer_count; ++layer) {
    if (layer % 8 != 0) ImGui::SameLine();
    const Layers bit = Layers{1} << layer;
    if (ImGui::Selectable(std::to_string(layer).c_str(), (layers & bit) != 0, ImGuiSelectableFlags_DontClosePopups,
                          {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()})) {
      inspector_.set(row.path, layers ^ bit);
    }
  }
  ImGui::PopStyleVar();
  if (ImGui::Button("All")) inspector_.set(row.path, all_layers);
  ImGui::SameLine();
  if (ImGui::Button("None")) inspector_.set(row.path, Layers{0});
  ImGui::EndPopup();
}

}  // namespace surefoot::editor
