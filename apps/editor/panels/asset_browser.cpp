#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "editor/assets/asset_library.hpp"
#include "editor/model/character_scale.hpp"
#include "editor/model/commands.hpp"
#include "editor/panels/panel.hpp"
#include "editor/panels/theme.hpp"
#include "editor/panels/thumbnails.hpp"
#include "editor/tools/drop_target.hpp"
#include "io/rounding.hpp"
#include "viewer/window/imgui_compat.hpp"

namespace surefoot::editor {
namespace {

/// In font sizes.
constexpr float tile_side = 5.25F;
constexpr float tip_width = 24;

bool is_broken(const ModelInfo* info) { return info != nullptr && info->error; }

bool is_pointer_over_view() {
  const ImGuiIO& io = ImGui::GetIO();
  return ImRect({0, 0}, io.DisplaySize).Contains(io.MousePos) &&
         !ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

/// Centered in the box if it fits, and otherwise cut short with an ellipsis.
void draw_centered_text(const ImRect& box, const std::string& text, const ImVec4& color) {
  const ImVec2 size = ImGui::CalcTextSize(text.c_str());
  const ImVec2 corner(std::round(box.Min.x + std::max(box.GetWidth() - size.x, 0.0F) / 2),
                      std::round(box.GetCenter().y - size.y / 2));
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  viewer::imgui::draw_text_with_ellipsis(corner, box.Max, text);
  ImGui::PopStyleColor();
}

void draw_model_info(const ModelInfo& info, double player_height) {
  if (info.error) return ImGui::TextColored(theme::bad, "%s", info.error->message.c_str());
  if (info.triangles == 0) {
    ImGui::TextUnformatted("It is collided with, but none of it is drawn.");
  } else {
    const double longest = std::max({info.size.x, info.size.y, info.size.z});
    const auto text = [&](double length) { return io::format_rounded(length, longest); };
    const double heroes = info.size.y / player_height;
    ImGui::Text("%s x %s x %s units, %s times the hero's height", text(info.size.x).c_str(), text(info.size.y).c_str(),
                text(info.size.z).c_str(), io::format_rounded(heroes, longest / player_height).c_str());
    ImGui::Text("%zu triangle%s", info.triangles, info.triangles == 1 ? "" : "s");
  }
  for (const std::string& warning : info.warnings) ImGui::TextColored(theme::accent, "%s", warning.c_str());
}

class AssetBrowser final : public Panel {
 public:
  void update(PanelContext& context, double seconds) override {
    const std::filesystem::path folder = context.document.level().file.parent_path();
    if (!library_ || library_->folder() != folder) {
      library_.emplace(folder);
      thumbnails_.clear();
      searched_revision_.reset();
    }
    const AssetLibrary::Updates updates = library_->update(context.document, seconds);
    for (const std::filesystem::path& file : updates.changed) context.scene.reload_file(file);
    if (updates.thumbnail) thumbnails_.draw(updates.thumbnail->name, updates.thumbnail->render_scene);
    // The browser's tab may be hidden in the middle of a drag.
    if (!std::exchange(was_drawn_, false)) cancel_drag();
  }

  void draw(PanelContext& context) override {
    if (!library_) return;
    was_drawn_ = true;
    draw_search();
    if (ImGui::BeginChild("tiles")) found_.empty() ? draw_empty_hint() : draw_tiles(context);
    ImGui::EndChild();
    if (!dragged_.empty()) update_drag(context);
  }

 private:
  void draw_search() {
    ImGui::SetNextItemWidth(std::min(14 * ImGui::GetFontSize(), ImGui::GetContentRegionAvail().x));
    const bool is_typed = ImGui::InputTextWithHint("##search", "Search", search_.data(), search_.size());
    if (is_typed || searched_revision_ != library_->revision()) found_ = library_->search(search_.data());
    searched_revision_ = library_->revision();
    const ModelListing* listing = library_->listing();
    if (listing == nullptr) return;
    if (listing->is_truncated) {
      ImGui::SameLine();
      ImGui::TextColored(theme::accent, "The level's folder is too large to list whole.");
    } else if (!found_.empty()) {
      ImGui::SameLine();
      ImGui::TextDisabled("Drag a model into the view, or right-click it.");
    }
  }

  void draw_empty_hint() const {
    if (library_->listing() == nullptr) return;
    std::error_code ignored;
    const std::filesystem::path folder = std::filesystem::weakly_canonical(library_->folder() / ".", ignored);
    ImGui::PushTextWrapPos();
    if (library_->listing()->names.empty()) {
      ImGui::TextDisabled("Put .gltf, .glb or .obj files anywhere under %s, and they will show here.",
                          folder.string().c_str());
    } else {
      ImGui::TextDisabled("No model has that in its name or its folder's.");
    }
    ImGui::PopTextWrapPos();
  }

  void draw_tiles(PanelContext& context) {
    const float side = std::round(tile_side * ImGui::GetFontSize());
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const int columns = std::max(static_cast<int>((ImGui::GetContentRegionAvail().x + gap) / (side + gap)), 1);
    const int count = static_cast<int>(found_.size());
    ImGuiListClipper rows;
    rows.Begin((count + columns - 1) / columns);
    while (rows.Step()) {
      for (int index = rows.DisplayStart * columns; index < std::min(rows.DisplayEnd * columns, count); ++index) {
        if (index % columns != 0) ImGui::SameLine();
        ImGui::PushID(found_[index].c_str());
        draw_tile(context, found_[index], side);
        ImGui::PopID();
      }
    }
  }

  void draw_tile(PanelContext& context, const std::string& name, float side) {
    const ModelInfo* info = library_->request_info(name);
    ImGui::InvisibleButton("tile", {side, side + ImGui::GetTextLineHeightWithSpacing()});
    paint_tile(name, info, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
    if (ImGui::IsItemActivated()) {
      if (is_broken(info)) context.report(info->error);
      if (!is_broken(info)) dragged_ = name;
    }
    if (ImGui::IsItemHovered() && !ImGui::IsAnyMouseDown()) draw_tooltip(context, name, info);
    if (is_broken(info) || !ImGui::BeginPopupContextItem("uses")) return;
    const std::filesystem::path file = library_->folder() / name;
    if (ImGui::MenuItem("Place at the origin")) finish_placing(context, add_model(context.document, file, {}));
    if (ImGui::MenuItem("Scatter with the brush")) {
      const std::optional<Error> error = add_model_scatter(context.document, file);
      if (!error) context.tools.set_tool(Tool::scatter);
      context.report(error);
    }
    ImGui::EndPopup();
  }

  /// Switches to a gizmo tool, since a new object is usually moved next.
  static void finish_placing(PanelContext& context, const std::optional<Error>& error) {
    if (!error && context.tools.tool() > Tool::scale) context.tools.set_tool(Tool::move);
    context.report(error);
  }

  void paint_tile(const std::string& name, const ModelInfo* info, const ImRect& tile) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImGuiStyle& style = ImGui::GetStyle();
    const ImRect square(tile.Min, {tile.Max.x, tile.Min.y + tile.GetWidth()});
    const ImVec4& color = is_broken(info) ? theme::bad : style.Colors[ImGuiCol_Text];
    if (ImTextureID image = thumbnails_.find(name)) {
      list.AddImageRounded(image, square.Min, square.Max, {0, 1}, {1, 0}, IM_COL32_WHITE, style.FrameRounding);
    } else {
      list.AddRectFilled(square.Min, square.Max, ImGui::GetColorU32(ImGuiCol_FrameBg), style.FrameRounding);
      draw_centered_text(square, info == nullptr ? "..." : info->error ? "Broken" : "Not drawn", color);
    }
    if (info != nullptr && !info->warnings.empty()) {
      const float font_size = ImGui::GetFontSize();
      const ImRect badge(square.Max.x - 1.25F * font_size, square.Min.y + font_size / 4, square.Max.x - font_size / 4,
                         square.Min.y + 1.25F * font_size);
      list.AddCircleFilled(badge.GetCenter(), font_size / 2, ImColor(theme::accent));
      draw_centered_text(badge, "!", style.Colors[ImGuiCol_FrameBg]);
    }
    if (ImGui::IsItemHovered() || name == dragged_) {
      list.AddRect(square.Min, square.Max, ImColor(theme::accent), style.FrameRounding);
    }
    draw_centered_text({square.GetBL(), tile.Max}, std::filesystem::path(name).stem().string(), color);
  }

  void draw_tooltip(const PanelContext& context, const std::string& name, const ModelInfo* info) const {
    const float font_size = ImGui::GetFontSize();
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(tip_width * font_size);
    if (ImTextureID image = thumbnails_.find(name))
      ImGui::Image(image, {12 * font_size, 12 * font_size}, {0, 1}, {1, 0});
    ImGui::TextUnformatted(name.c_str());
    if (info != nullptr) draw_model_info(*info, player_height(context.document.level()));
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
  }

  void update_drag(PanelContext& context) {
    if (ImGui::IsKeyDown(ImGuiKey_Escape)) return cancel_drag();
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    const bool has_moved = pointer.x != last_pointer_.x || pointer.y != last_pointer_.y;
    last_pointer_ = pointer;
    if (!is_pointer_over_view()) {
      preview_.cancel();
      if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) ImGui::SetTooltip("%s", dragged_.c_str());
    } else if (has_moved || !preview_.is_open()) {
      const ScreenPoint pixel{pointer.x - context.view_corner.x, pointer.y - context.view_corner.y};
      const auto find_place = [&] {
        context.scene.sync(context.document);
        const ModelInfo* info = library_->request_info(dragged_);
        return model_origin_for(context.document.level(),
                                info != nullptr ? info->bounds : model_bounds(library_->folder() / dragged_),
                                drop_target(context.tools, context.tools.place_for(pixel)));
      };
      const std::optional<Error> error =
          preview_model(context.document, library_->folder() / dragged_, find_place, preview_);
      context.report(error);
      if (error) dragged_.clear();
    }
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    dragged_.clear();
    if (!preview_.is_open()) return;
    preview_.commit();
    finish_placing(context, {});
  }

  void cancel_drag() {
    preview_.cancel();
    dragged_.clear();
  }

  std::optional<AssetLibrary> library_;
  Thumbnails thumbnails_;
  bool was_drawn_ = false;

  std::array<char, 128> search_{};
  std::optional<std::uint64_t> searched_revision_;
  std::vector<std::string> found_;

  /// Empty while no tile is being dragged.
  std::string dragged_;
  ImVec2 last_pointer_;
  TransactionHandle preview_;
};

}  // namespace

std::unique_ptr<Panel> make_asset_browser() { return std::make_unique<AssetBrowser>(); }

}  // namespace surefoot::editor
