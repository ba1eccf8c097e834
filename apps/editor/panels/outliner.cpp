#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <optional>
#include <string>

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
  const ImVec2 at{ImGui::GetItemRectMin().x + size * 0.7F, (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2};
  draw_fold_arrow(at, !line.is_folded, ImGui::GetColorU32(theme::accent));
}

void draw_item_line(const PanelContext& context, const Item& item) {
  const Level& level = context.document.level();
  const bool is_waypoint = item.kind == ItemKind::waypoint;
  const std::string name = is_waypoint ? "waypoint " + std::to_string(item.waypoint + 1) : name_of(level, item);
  const std::string type = item.kind == ItemKind::object ? type_name_of(level, item) : "";
  const float indent = ImGui::GetFontSize() * (is_singleton(item) ? 0 : is_waypoint ? 1.6F : 0.8F);
  draw_line_text(name, name.starts_with(type) ? "" : type, indent,
                 has_issue(context.scene, item) ? theme::bad : ImGui::GetStyleColorVec4(ImGuiCol_Text));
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
    const ImGuiIO& keys = ImGui::GetIO();
    ImGui::PushID(index);
    const bool is_selected = line.heading == nullptr && context.document.is_selected(line.item);
    if (ImGui::Selectable("##line", is_selected, ImGuiSelectableFlags_AllowDoubleClick)) {
      model_.click(context.document, index, {keys.KeyCtrl, keys.KeyShift});
      if (line.heading == nullptr && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        context.tools.frame_selection();
    }
    if (line.heading != nullptr) {
      draw_heading_line(line);
    } else {
      draw_item_line(context, line.item);
    }
    ImGui::PopID();
  }

  OutlinerModel model_;
  std::string search_;
  std::optional<Item> revealed_;
};

}  // namespace

std::unique_ptr<Panel> make_outliner() { return std::make_unique<OutlinerPanel>(); }

}  // namespace surefoot::editor
