#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "editor/assets/library.hpp"
#include "editor/assets/placing.hpp"
#include "editor/model/commands.hpp"
#include "editor/panels/desk.hpp"
#include "editor/panels/theme.hpp"
#include "editor/panels/thumbnails.hpp"
#include "io/rounding.hpp"
#include "viewer/window/imgui_compat.hpp"

namespace surefoot::editor {
namespace {

/// In font sizes.
constexpr float tile_side = 5.25F;
constexpr float tip_width = 24;

bool is_broken(const ModelFacts* facts) { return facts != nullptr && facts->error; }

bool is_pointer_over_view() {
  const ImGuiIO& io = ImGui::GetIO();
  return ImRect({0, 0}, io.DisplaySize).Contains(io.MousePos) &&
         !ImGui::IsWindowHovered(ImGuiHoveredFlags_AnyWindow | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

/// In the middle of the box if it fits, and otherwise cut short.
void write_in(const ImRect& box, const std::string& words, const ImVec4& color) {
  const ImVec2 size = ImGui::CalcTextSize(words.c_str());
  const ImVec2 corner(std::round(box.Min.x + std::max(box.GetWidth() - size.x, 0.0F) / 2),
                      std::round(box.GetCenter().y - size.y / 2));
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  viewer::imgui::draw_text_with_ellipsis(corner, box.Max, words);
  ImGui::PopStyleColor();
}

void write_facts(const ModelFacts& facts, double hero_height) {
  if (facts.error) return ImGui::TextColored(theme::bad, "%s", facts.error->message.c_str());
  if (facts.triangles == 0) {
    ImGui::TextUnformatted("It is collided with, but none of it is drawn.");
  } else {
    const double longest = std::max({facts.size.x, facts.size.y, facts.size.z});
    const auto text = [&](double length) { return io::format_rounded(length, longest); };
    const double heroes = facts.size.y / hero_height;
    ImGui::Text("%s x %s x %s units, %s times the hero's height", text(facts.size.x).c_str(),
                text(facts.size.y).c_str(), text(facts.size.z).c_str(),
                io::format_rounded(heroes, longest / hero_height).c_str());
    ImGui::Text("%zu triangle%s", facts.triangles, facts.triangles == 1 ? "" : "s");
  }
  for (const std::string& warning : facts.warnings) ImGui::TextColored(theme::accent, "%s", warning.c_str());
}

class AssetShelf final : public Panel {
 public:
  void tend(Desk& desk, double seconds) override {
    const std::filesystem::path folder = desk.document.level().file.parent_path();
    if (!library_ || library_->folder() != folder) {
      library_.emplace(folder);
      thumbnails_.clear();
      searched_revision_.reset();
    }
    const Library::News news = library_->tend(desk.document, seconds);
    for (const std::filesystem::path& file : news.changed) desk.scene.forget_file(file);
    if (news.portrait) thumbnails_.draw(news.portrait->name, news.portrait->picture);
    // The shelf may be hidden in the middle of a drag.
    if (!std::exchange(was_drawn_, false)) give_up_drag(desk);
  }

  void draw(Desk& desk) override {
    if (!library_) return;
    was_drawn_ = true;
    draw_search();
    if (ImGui::BeginChild("tiles")) found_.empty() ? explain_emptiness() : draw_tiles(desk);
    ImGui::EndChild();
    if (!dragged_.empty()) follow_drag(desk);
  }

 private:
  void draw_search() {
    ImGui::SetNextItemWidth(std::min(14 * ImGui::GetFontSize(), ImGui::GetContentRegionAvail().x));
    const bool is_typed = ImGui::InputTextWithHint("##search", "Search", search_.data(), search_.size());
    if (is_typed || searched_revision_ != library_->revision()) found_ = library_->search(search_.data());
    searched_revision_ = library_->revision();
    const Listing* listing = library_->listing();
    if (listing == nullptr) return;
    if (listing->is_cut_short) {
      ImGui::SameLine();
      ImGui::TextColored(theme::accent, "The level's folder is too large to list whole.");
    } else if (!found_.empty()) {
      ImGui::SameLine();
      ImGui::TextDisabled("Drag a model into the view, or right-click it.");
    }
  }

  void explain_emptiness() const {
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

  void draw_tiles(Desk& desk) {
    const float side = std::round(tile_side * ImGui::GetFontSize());
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const int across = std::max(static_cast<int>((ImGui::GetContentRegionAvail().x + gap) / (side + gap)), 1);
    const int count = static_cast<int>(found_.size());
    ImGuiListClipper rows;
    rows.Begin((count + across - 1) / across);
    while (rows.Step()) {
      for (int index = rows.DisplayStart * across; index < std::min(rows.DisplayEnd * across, count); ++index) {
        if (index % across != 0) ImGui::SameLine();
        ImGui::PushID(found_[index].c_str());
        draw_tile(desk, found_[index], side);
        ImGui::PopID();
      }
    }
  }

  void draw_tile(Desk& desk, const std::string& name, float side) {
    const ModelFacts* facts = library_->ask_about(name);
    ImGui::InvisibleButton("tile", {side, side + ImGui::GetTextLineHeightWithSpacing()});
    paint_tile(name, facts, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()});
    if (ImGui::IsItemActivated()) {
      if (is_broken(facts)) desk.report(facts->error);
      if (!is_broken(facts)) dragged_ = name;
    }
    if (ImGui::IsItemHovered() && !ImGui::IsAnyMouseDown()) draw_tip(desk, name, facts);
    if (is_broken(facts) || !ImGui::BeginPopupContextItem("uses")) return;
    const std::filesystem::path file = library_->folder() / name;
    if (ImGui::MenuItem("Place at the origin")) place(desk, add_model(desk.document, file, {}));
    if (ImGui::MenuItem("Scatter with the brush")) {
      const std::optional<Error> error = add_model_scatter(desk.document, file);
      if (!error) desk.workbench.choose(Tool::scatter);
      desk.report(error);
    }
    ImGui::EndPopup();
  }

  /// What has just been added is next put in its place.
  static void place(Desk& desk, const std::optional<Error>& error) {
    if (!error && desk.workbench.tool() > Tool::scale) desk.workbench.choose(Tool::move);
    desk.report(error);
  }

  void paint_tile(const std::string& name, const ModelFacts* facts, const ImRect& tile) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImGuiStyle& style = ImGui::GetStyle();
    const ImRect square(tile.Min, {tile.Max.x, tile.Min.y + tile.GetWidth()});
    const ImVec4& color = is_broken(facts) ? theme::bad : style.Colors[ImGuiCol_Text];
    if (ImTextureID image = thumbnails_.find(name)) {
      list.AddImageRounded(image, square.Min, square.Max, {0, 1}, {1, 0}, IM_COL32_WHITE, style.FrameRounding);
    } else {
      list.AddRectFilled(square.Min, square.Max, ImGui::GetColorU32(ImGuiCol_FrameBg), style.FrameRounding);
      write_in(square, facts == nullptr ? "..." : facts->error ? "Broken" : "Not drawn", color);
    }
    if (facts != nullptr && !facts->warnings.empty()) {
      const float letter = ImGui::GetFontSize();
      const ImRect badge(square.Max.x - 1.25F * letter, square.Min.y + letter / 4, square.Max.x - letter / 4,
                         square.Min.y + 1.25F * letter);
      list.AddCircleFilled(badge.GetCenter(), letter / 2, ImColor(theme::accent));
      write_in(badge, "!", style.Colors[ImGuiCol_FrameBg]);
    }
    if (ImGui::IsItemHovered() || name == dragged_) {
      list.AddRect(square.Min, square.Max, ImColor(theme::accent), style.FrameRounding);
    }
    write_in({square.GetBL(), tile.Max}, std::filesystem::path(name).stem().string(), color);
  }

  void draw_tip(const Desk& desk, const std::string& name, const ModelFacts* facts) const {
    const float letter = ImGui::GetFontSize();
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(tip_width * letter);
    if (ImTextureID image = thumbnails_.find(name)) ImGui::Image(image, {12 * letter, 12 * letter}, {0, 1}, {1, 0});
    ImGui::TextUnformatted(name.c_str());
    if (facts != nullptr) write_facts(*facts, settings_of(player_character(desk.document.level())).height);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
  }

  void follow_drag(Desk& desk) {
    if (ImGui::IsKeyDown(ImGuiKey_Escape)) return give_up_drag(desk);
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    const bool has_moved = pointer.x != held_at_.x || pointer.y != held_at_.y;
    held_at_ = pointer;
    if (!is_pointer_over_view()) {
      placing_.take_away(desk.document);
      if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) ImGui::SetTooltip("%s", dragged_.c_str());
    } else if (has_moved || !placing_.is_held(desk.document)) {
      const Pixel pixel{pointer.x - desk.view_corner.x, pointer.y - desk.view_corner.y};
      const auto find_place = [&] {
        desk.scene.follow(desk.document);
        return desk.workbench.place_for(pixel);
      };
      const std::optional<Error> error = placing_.hold(desk.document, library_->folder() / dragged_, find_place);
      desk.report(error);
      if (error) dragged_.clear();
    }
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
    dragged_.clear();
    if (!placing_.is_held(desk.document)) return;
    placing_.drop(desk.document);
    place(desk, {});
  }

  void give_up_drag(Desk& desk) {
    placing_.take_away(desk.document);
    dragged_.clear();
  }

  std::optional<Library> library_;
  Thumbnails thumbnails_;
  bool was_drawn_ = false;

  std::array<char, 128> search_{};
  std::optional<std::uint64_t> searched_revision_;
  std::vector<std::string> found_;

  /// Empty while no tile is held.
  std::string dragged_;
  ImVec2 held_at_;
  Placing placing_;
};

}  // namespace

std::unique_ptr<Panel> make_asset_shelf() { return std::make_unique<AssetShelf>(); }

}  // namespace surefoot::editor
