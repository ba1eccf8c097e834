#include <imgui.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "editor/panels/panel.hpp"
#include "editor/panels/property_widgets.hpp"
#include "editor/panels/theme.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/scene/footing.hpp"

namespace surefoot::editor {
namespace {

/// How many entries of a list show at once.
constexpr std::size_t page_size = 12;

void show_tooltip(std::string_view title, std::string_view help) {
  if (!ImGui::IsItemHovered()) return;
  ImGui::BeginTooltip();
  if (!title.empty()) ImGui::TextColored(theme::accent, "%s", std::string(title).c_str());
  ImGui::PushTextWrapPos(20 * ImGui::GetFontSize());
  ImGui::TextUnformatted(std::string(help).c_str());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool cross_button(float side) {
  const bool is_pressed = ImGui::InvisibleButton("##cross", {side, ImGui::GetFrameHeight()});
  const ImVec2 middle{ImGui::GetItemRectMin().x + side / 2, ImGui::GetItemRectMin().y + ImGui::GetFrameHeight() / 2};
  const float arm = ImGui::GetFontSize() / 5;
  const ImU32 color =
      ImGui::IsItemHovered() ? ImGui::GetColorU32(theme::bad) : ImGui::GetColorU32(ImGuiCol_TextDisabled);
  for (const float way : {-arm, arm}) {
    ImGui::GetWindowDrawList()->AddLine({middle.x - arm, middle.y - way}, {middle.x + arm, middle.y + way}, color,
                                        arm / 2);
  }
  return is_pressed;
}

class InspectorPanel final : public Panel {
 public:
  explicit InspectorPanel(EditorDocument& document) : document_(document), inspector_(document) {}

  void update(PanelContext& /*context*/, double /*seconds*/) override { widgets_.update(); }

  void draw(PanelContext& context) override {
    // A click on a number edits it as text, and a drag changes it.
    const bool did_click_type = std::exchange(ImGui::GetIO().ConfigDragClickToInputText, true);
    inspector_.sync(context.scene.spawn());
    inspector_.set_standing_test([&scene = context.scene, this](std::size_t object) {
      return bounds_if_standing(scene, document_.level(), object);
    });
    const Item item = inspector_.items().front();
    if (std::exchange(shown_, item) != item) page_starts_.clear();
    draw_title(context.scene, item);
    // The rejection goes below the rows, so that they do not jump while a number is dragged.
    if (ImGui::BeginChild("rows", {0, inspector_.rejection() ? -rejection_height_ : 0})) {
      // Give each item its own widget ids, so that half-typed text does not carry over to another.
      ImGui::PushID(static_cast<int>(item.kind));
      ImGui::PushID(static_cast<int>(item.index));
      ImGui::PushID(static_cast<int>(item.waypoint));
      draw_rows(inspector_.rows());
      for (int i = 0; i < 3; ++i) ImGui::PopID();
    }
    ImGui::EndChild();
    draw_rejection();
    widgets_.update();
    ImGui::GetIO().ConfigDragClickToInputText = did_click_type;
  }

 private:
  void draw_title(const EditorScene& scene, const Item& item) {
    const Level& level = document_.level();
    const std::size_t others = inspector_.items().size() - 1;
    const std::string name = item.kind == ItemKind::rule ? "rule" : name_of(level, item);
    ImGui::TextColored(theme::accent, "%s", name.c_str());
    const std::string aside = others > 0 ? "and " + std::to_string(others) + " more" : type_name_of(level, item);
    if (name.find(aside) == std::string::npos) {
      ImGui::SameLine();
      ImGui::TextDisabled("%s", aside.c_str());
    }
    for (const EditorScene::Issue& issue : scene.issues()) {
      if (issue.item == item) draw_wrapped_text(issue.message, theme::bad);
    }
    ImGui::Separator();
  }

  void draw_rejection() {
    if (!inspector_.rejection()) return;
    const float top = ImGui::GetCursorPosY();
    ImGui::Separator();
    draw_wrapped_text(inspector_.rejection()->reason, theme::bad);
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("Not in the level yet.");
    ImGui::SameLine();
    if (ImGui::Button("Discard")) inspector_.cancel();
    rejection_height_ = ImGui::GetCursorPosY() - top;
  }

  void draw_rows(const std::vector<PropertyRow>& rows) {
    for (const PropertyRow& row : rows) {
      if (!row.info.heading.empty()) {
        ImGui::Spacing();
        ImGui::TextColored(theme::accent, "%s", std::string(row.info.heading).c_str());
      }
      ImGui::PushID(row.path.c_str());
      if (draw_row(row)) draw_children(row);
      ImGui::PopID();
    }
  }

  /// Returns whether its children are shown.
  bool draw_row(const PropertyRow& row) {
    const float font = ImGui::GetFontSize();
    const float end = ImGui::GetContentRegionMax().x - font;
    const float start = std::max(std::min(end * 0.4F, 9 * font), ImGui::GetCursorPosX() + 2.5F * font);
    const bool is_open = draw_label(row, start - ImGui::GetCursorPosX() - font / 4);
    ImGui::SameLine(start);
    if (row.is_entry && row.type == PropertyType::record) {
      draw_move_up(row);
    } else {
      const std::size_t size = row.size;
      widgets_.draw(row, std::max(end - start, font));
      // Reveal an entry that has just been added.
      if (const auto now = inspector_.row(row.path); now && now->size > size) show_last_of(*now);
    }
    if (row.can_clear && row.is_set) {
      ImGui::SameLine(end);
      if (cross_button(font)) inspector_.clear(row.path);
      show_tooltip({}, row.is_entry || row.type == PropertyType::list ? "Remove" : "Back to the default");
    }
    return is_open && row.size > 0;
  }

  void show_last_of(const PropertyRow& row) {
    open_[row.path] = true;
    if (row.type == PropertyType::list) page_starts_[row.path] = (row.size - 1) / page_size * page_size;
  }

  void draw_move_up(const PropertyRow& row) {
    ImGui::BeginDisabled(last_segment_of(row.path) == "0");
    if (ImGui::ArrowButton("##raise", ImGuiDir_Up)) inspector_.move_up(row.path);
    ImGui::EndDisabled();
    show_tooltip({}, "Swap with the one before");
  }

  bool draw_label(const PropertyRow& row, float width) {
    const bool can_fold = (row.type == PropertyType::record || row.type == PropertyType::list) && row.size > 0;
    const bool is_short = row.type == PropertyType::record ? row.label != "camera" : row.size <= 4;
    const auto known = open_.find(row.path);
    bool is_open = !can_fold || (known == open_.end() ? is_short : known->second);
    if (ImGui::InvisibleButton("##label", {std::max(width, 1.0F), ImGui::GetFrameHeight()}) && can_fold) {
      is_open = open_[row.path] = !is_open;
    }
    show_tooltip(row.is_entry ? "" : row.label, row.info.help);

    const bool is_rejected = inspector_.rejection() && inspector_.rejection()->path == row.path;
    const ImU32 color = is_rejected ? ImGui::GetColorU32(theme::bad) : ImGui::GetColorU32(ImGuiCol_Text);
    ImVec2 at{ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y};
    if (can_fold) {
      draw_fold_arrow({at.x + ImGui::GetFontSize() * 0.3F, at.y + ImGui::GetFontSize() / 2}, is_open, color);
      at.x += ImGui::GetFontSize() * 0.8F;
    }
    const std::string text =
        row.label + (row.type == PropertyType::list && !is_open ? " (" + std::to_string(row.size) + ')' : "");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
    list.AddText(at, color, text.c_str());
    list.PopClipRect();
    return is_open;
  }

  void draw_children(const PropertyRow& row) {
    const float indent = ImGui::GetFontSize() * 0.6F;
    const ImVec2 top = ImGui::GetCursorScreenPos();
    ImGui::Indent(indent);
    const std::size_t first = row.type == PropertyType::list && row.size > page_size ? draw_pager(row) : 0;
    draw_rows(inspector_.rows(row.path, first, page_size));
    ImGui::Unindent(indent);
    const float bottom = ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y;
    ImGui::GetWindowDrawList()->AddLine({top.x + indent / 4, top.y}, {top.x + indent / 4, bottom},
                                        ImGui::GetColorU32(ImGuiCol_Separator));
  }

  /// Returns the first entry to show.
  std::size_t draw_pager(const PropertyRow& row) {
    const ImU64 least = 0;
    const ImU64 most = row.size - 1;
    ImU64 first = std::min<ImU64>(page_starts_[row.path], most);
    if (ImGui::ArrowButton("##back", ImGuiDir_Left)) first -= std::min<ImU64>(first, page_size);
    ImGui::SameLine();
    if (ImGui::ArrowButton("##on", ImGuiDir_Right) && first + page_size <= most) first += page_size;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-ImGui::GetFontSize());
    const std::string format = "skip %llu of " + std::to_string(row.size);
    ImGui::DragScalar("##first", ImGuiDataType_U64, &first, 1, &least, &most, format.c_str(),
                      ImGuiSliderFlags_AlwaysClamp);
    return page_starts_[row.path] = first;
  }

  EditorDocument& document_;
  InspectorModel inspector_;
  PropertyWidgets widgets_{inspector_};
  Item shown_;
  /// By path: the groups that the user folded or opened, and the first visible entry of each long list.
  std::map<std::string, bool> open_;
  std::map<std::string, std::size_t> page_starts_;
  float rejection_height_ = 0;
};

}  // namespace

std::unique_ptr<Panel> make_inspector(EditorDocument& document) { return std::make_unique<InspectorPanel>(document); }

}  // namespace surefoot::editor
