#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/groups.hpp"
#include "editor/panels/panel.hpp"
#include "editor/panels/theme.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/properties/outliner_model.hpp"

namespace surefoot::editor {
namespace {

std::optional<Item> last_selected(const EditorDocument& document) {
  return document.selection().empty() ? std::nullopt : std::optional(document.selection().back());
}

bool has_issue(const EditorScene& scene, const Item& item) {
  return std::ranges::any_of(scene.issues(), [&](const EditorScene::Issue& issue) { return issue.item == item; });
}

/// Each is true if it holds for all the items of a line.
struct LineState {
  bool is_selected = false;
  bool is_hidden = false;
  bool is_locked = false;
};

LineState state_of(const PanelContext& context, const std::vector<Item>& items) {
  if (items.empty()) return {};
  const Visibility& visibility = context.scene.visibility();
  LineState state{true, true, true};
  for (const Item& item : items) {
    state.is_selected &= context.document.is_selected(item);
    state.is_hidden &= visibility.is_hidden(context.document, item);
    state.is_locked &= visibility.is_locked(context.document, item);
  }
  return state;
}

ImVec4 text_color_of(const LineState& state) {
  return ImGui::GetStyleColorVec4(state.is_hidden || state.is_locked ? ImGuiCol_TextDisabled : ImGuiCol_Text);
}

/// A point halfway up the last widget, in font sizes from its left end or, if negative, from its right end.
ImVec2 point_of_line(float font_sizes) {
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  return {(font_sizes < 0 ? high.x : low.x) + font_sizes * ImGui::GetFontSize(), (low.y + high.y) / 2};
}

ImVec2 group_arrow_middle() { return point_of_line(1.5F); }
ImVec2 eye_middle() { return point_of_line(-2.1F); }
ImVec2 lock_middle() { return point_of_line(-0.9F); }
bool is_pointer_on(const ImVec2& icon) {
  return std::abs(ImGui::GetIO().MousePos.x - icon.x) < 0.6F * ImGui::GetFontSize();
}

/// Draws an eye and a padlock over the right end of the last widget.
void draw_toggles(const LineState& state) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float unit = ImGui::GetFontSize() / 16;
  const auto at = [&](const ImVec2& middle, float x, float y) {
    return ImVec2(middle.x + x * unit, middle.y + y * unit);
  };
  const ImVec2 eye = eye_middle();
  const ImU32 eye_color = ImGui::GetColorU32(state.is_hidden ? theme::accent : disabled_color());
  for (const float lid : {-8.0F, 8.0F})
    list.AddBezierQuadratic(at(eye, -7, 0), at(eye, 0, lid), at(eye, 7, 0), eye_color, 1.3F * unit);
  list.AddCircleFilled(eye, 2 * unit, eye_color);
  if (state.is_hidden) list.AddLine(at(eye, -5, 5), at(eye, 5, -6), eye_color, 1.5F * unit);
  const ImVec2 lock = lock_middle();
  const ImU32 lock_color = ImGui::GetColorU32(state.is_locked ? theme::accent : disabled_color());
  list.AddRectFilled(at(lock, -5, -1), at(lock, 5, 6), lock_color, unit);
  list.AddBezierCubic(at(lock, -3, -1), at(lock, -3, -8), at(lock, 3, -8), at(lock, 3, state.is_locked ? -1 : -4),
                      lock_color, 1.5F * unit);
}

/// Draws over the last widget: `text` from `indent`, and `aside` right-aligned if there is room.
void draw_line_text(const std::string& text, const std::string& aside, float indent, const ImVec4& color) {
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float gap = ImGui::GetFontSize() / 2;
  const float top = (low.y + high.y - ImGui::GetFontSize()) / 2;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText({low.x + gap + indent, top}, ImGui::GetColorU32(color), text.c_str());
  const float start = high.x - gap - ImGui::CalcTextSize(aside.c_str()).x;
  if (start < low.x + 2 * gap + indent + ImGui::CalcTextSize(text.c_str()).x) return;
  list.AddText({start, top}, ImGui::GetColorU32(ImGuiCol_TextDisabled), aside.c_str());
}

void draw_heading_line(const OutlinerModel::Line& line) {
  const float size = ImGui::GetFontSize();
  draw_line_text(line.heading, std::to_string(line.count), size * 0.8F, theme::accent);
  draw_fold_arrow(point_of_line(0.7F), !line.is_folded, ImGui::GetColorU32(theme::accent));
}

void draw_group_line(const OutlinerModel::Line& line, const LineState& state, bool has_toggles) {
  const std::string aside = has_toggles ? "" : "group of " + std::to_string(line.count);
  draw_line_text(line.group, aside, 1.6F * ImGui::GetFontSize(), text_color_of(state));
  draw_fold_arrow(group_arrow_middle(), !line.is_folded, ImGui::GetColorU32(text_color_of(state)));
}

void draw_item_line(const PanelContext& context, const Item& item, const LineState& state, bool has_toggles) {
  const Level& level = context.document.level();
  const bool is_waypoint = item.kind == ItemKind::waypoint;
  const std::string name = is_waypoint ? "waypoint " + std::to_string(item.waypoint + 1) : name_of(level, item);
  const std::string type = item.kind == ItemKind::object && !has_toggles ? type_name_of(level, item) : "";
  const bool is_in_group = !group_of(level, is_waypoint ? Item{ItemKind::object, item.index} : item).empty();
  const float depth = (is_singleton(item) ? 0.0F : 1.0F) + (is_waypoint ? 1.0F : 0.0F) + (is_in_group ? 2.0F : 0.0F);
  const float indent = 0.8F * depth * ImGui::GetFontSize();
  draw_line_text(name, name.starts_with(type) ? "" : type, indent,
                 has_issue(context.scene, item) ? theme::bad : text_color_of(state));
  const bool is_cut = ImGui::CalcTextSize(name.c_str()).x + indent + ImGui::GetFontSize() > ImGui::GetItemRectSize().x;
  if (is_cut && ImGui::IsItemHovered()) ImGui::SetTooltip("%s", name.c_str());
}

class OutlinerPanel final : public Panel {
 public:
  void draw(PanelContext& context) override {
    draw_search(context);
    model_.sync(context.document, search_);
    if (ImGui::BeginChild("lines")) {
      reveal_selection(context.document);
      ImGuiListClipper clipper;
      clipper.Begin(static_cast<int>(model_.lines().size()), ImGui::GetTextLineHeightWithSpacing());
      while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_line(context, i);
      }
      if (model_.lines().empty()) ImGui::TextDisabled("Nothing has that name or sort.");
    }
    ImGui::EndChild();
    revealed_ = last_selected(context.document);
  }

 private:
  void draw_search(PanelContext& context) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const char* all = "Select all";
    const float button = ImGui::CalcTextSize(all).x + 2 * style.FramePadding.x + style.ItemSpacing.x;
    ImGui::SetNextItemWidth(search_.empty() ? -FLT_MIN : -button);
    ImGui::InputTextWithHint("##search", "Search by name or sort", &search_, ImGuiInputTextFlags_AutoSelectAll);
    if (search_.empty()) return;
    ImGui::SameLine();
    if (!ImGui::Button(all)) return;
    model_.sync(context.document, search_);
    model_.select_all(context.document);
  }

  /// Scrolls to an item that was selected outside the outliner.
  void reveal_selection(const EditorDocument& document) {
    const std::optional<Item> last = last_selected(document);
    const auto line = last && last != revealed_ ? model_.line_of(*last) : std::nullopt;
    if (!line) return;
    const float pitch = ImGui::GetTextLineHeightWithSpacing();
    const float top = static_cast<float>(*line) * pitch;
    const float height = ImGui::GetWindowHeight();
    if (top < ImGui::GetScrollY() || top + pitch > ImGui::GetScrollY() + height) {
      ImGui::SetScrollY(std::max(0.0F, top - height / 2));
    }
  }

  void draw_line(PanelContext& context, int index) {
    const OutlinerModel::Line& line = model_.lines()[index];
    const std::vector<Item> items = model_.items_of(context.document.level(), index);
    const LineState state = state_of(context, items);
    ImGui::PushID(index);
    if (ImGui::Selectable("##line", state.is_selected, ImGuiSelectableFlags_AllowDoubleClick))
      handle_click(context, index, items, state);
    const bool is_object = line.heading == nullptr && line.item.kind == ItemKind::object;
    const bool has_toggles = is_object && (ImGui::IsItemHovered() || state.is_hidden || state.is_locked);
    if (line.heading != nullptr) {
      draw_heading_line(line);
    } else if (!line.group.empty()) {
      draw_group_line(line, state, has_toggles);
    } else {
      draw_item_line(context, line.item, state, has_toggles);
    }
    if (has_toggles) draw_toggles(state);
    ImGui::PopID();
  }

  void handle_click(PanelContext& context, int index, const std::vector<Item>& items, const LineState& state) {
    const OutlinerModel::Line& line = model_.lines()[index];
    const ImGuiIO& keys = ImGui::GetIO();
    const bool is_object = line.heading == nullptr && line.item.kind == ItemKind::object;
    Visibility& visibility = context.scene.visibility();
    if (is_object && is_pointer_on(eye_middle()))
      return visibility.set_hidden(context.document, items, !state.is_hidden);
    if (is_object && is_pointer_on(lock_middle()))
      return visibility.set_locked(context.document, items, !state.is_locked);
    if (!line.group.empty() && is_pointer_on(group_arrow_middle()))
      return model_.fold_group(line.group, !line.is_folded);
    if (state.is_hidden || state.is_locked)
      return context.report(Error{state.is_hidden ? "it is hidden; click its eye" : "it is locked; click its padlock"});
    model_.click(context.document, index, {keys.KeyCtrl, keys.KeyShift});
    visibility.restrict_selection(context.document);
    if (line.heading != nullptr || !ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) return;
    if (line.group.empty()) return context.tools.frame_selection();
    context.group_to_rename = line.group;
  }

  OutlinerModel model_;
  std::string search_;
  std::optional<Item> revealed_;
};

}  // namespace

std::unique_ptr<Panel> make_outliner() { return std::make_unique<OutlinerPanel>(); }

}  // namespace surefoot::editor
