#include "editor/screen/studio.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/model/measure.hpp"
#include "editor/screen/filing.hpp"
#include "editor/tools/tool_settings.hpp"
#include "viewer/window/sdl.hpp"

namespace surefoot::editor {

Studio::Studio(Document& document, Problems& problems, std::function<void(const std::optional<Error>&)> report)
    : workbench_(document, scene_),
      desk_{document, scene_, workbench_, std::move(report), {}},
      toolbox_(make_toolbox()),
      outliner_(make_outliner()),
      inspector_(make_inspector()),
      shelf_(make_asset_shelf()),
      problems_(problems) {
  scene_.follow(document);
}

Studio::~Studio() = default;

void Studio::tend(double seconds) {
  for (Panel* panel : {toolbox_.get(), outliner_.get(), inspector_.get(), shelf_.get()}) panel->tend(desk_, seconds);
  scene_.follow(desk_.document);
  problems_.tend(desk_, seconds);
}

void Studio::take(const Hand& hand, double seconds) {
  is_dragging_ = hand.left && (is_dragging_ || (!hand_.left && hand.is_over_view));
  hand_ = hand;
  workbench_.take(hand, seconds);
  for (const std::string& refusal : workbench_.take_refusals()) desk_.report(Error{refusal});
}

void Studio::set_view(const Box& view) {
  view_ = view;
  desk_.view_corner = {view.x, view.y};
  workbench_.set_size(view.width, view.height);
}

Vec3 Studio::place(bool is_at_pointer) const {
  return workbench_.place_for(is_at_pointer && hand_.is_over_view ? hand_.place
                                                                  : Pixel{view_.width / 2, view_.height / 2});
}

void Studio::add_model_file(const std::filesystem::path& file) {
  desk_.report(add_model(desk_.document, file, place(true)));
}

void Studio::copy() const {
  const std::string text = copy_selection(desk_.document);
  if (!text.empty()) ImGui::SetClipboardText(text.c_str());
}

void Studio::cut() {
  Result<Cut> taken = cut_selection(desk_.document);
  if (!taken) return desk_.report(taken.error());
  if (taken->text.empty()) return;
  last_cut_ = std::move(*taken);
  ImGui::SetClipboardText(last_cut_.text.c_str());
}

void Studio::paste_at(const std::optional<Vec3>& point) {
  const char* clipboard = ImGui::GetClipboardText();
  const std::string text = clipboard != nullptr ? clipboard : "";
  desk_.report(text == last_cut_.text ? paste(desk_.document, last_cut_, point) : paste(desk_.document, text, point));
}

void Studio::duplicate() {
  // The copy goes beside what it copies, where it can be seen, by a length that reads well in the file.
  Bounds bounds;
  for (const Item& item : desk_.document.selection()) bounds = merged(bounds, scene_.bounds_of(item));
  const double height = hero_height(desk_.document.level());
  const double unit = std::pow(10.0, std::floor(std::log10(height)));
  const double width = bounds.high.x > bounds.low.x ? bounds.high.x - bounds.low.x : height;
  desk_.report(duplicate_selection(desk_.document, {std::ceil(width / unit) * unit, 0, 0}));
}

void Studio::select_all() {
  std::vector<Item> items;
  for (std::size_t index = 0; index < desk_.document.level().objects.size(); ++index) {
    items.push_back({ItemKind::object, index});
  }
  desk_.document.select(std::move(items));
}

void Studio::act(Act act, bool is_at_pointer) {
  Document& document = desk_.document;
  const bool has_selection = !document.selection().empty();
  switch (act) {
    case Act::undo:
      document.undo();
      break;
    case Act::redo:
      document.redo();
      break;
    case Act::cut:
      cut();
      break;
    case Act::copy:
      copy();
      break;
    case Act::paste:
      paste_at(is_at_pointer && hand_.is_over_view ? std::optional(place(true)) : std::nullopt);
      break;
    case Act::duplicate:
      if (has_selection) duplicate();
      break;
    case Act::remove:
      if (has_selection) desk_.report(remove_selection(document));
      break;
    case Act::select_all:
      select_all();
      break;
    case Act::select_none:
      document.select({});
      break;
    case Act::add_here:
      place_to_add_ = place(is_at_pointer);
      is_adding_ = true;
      break;
    case Act::frame:
      workbench_.frame_selection();
      break;
    case Act::ground:
      problems_.shows_ground = !problems_.shows_ground;
      break;
    case Act::route:
      problems_.shows_route = !problems_.shows_route;
      break;
    case Act::next_problem:
      problems_.go_to_next(desk_);
      wants_problems_ = true;
      break;
    default:
      break;
  }
}

void Studio::take_tool_key(const SDL_KeyboardEvent& key) {
  if ((key.keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) != 0) return;
  const SDL_Scancode code = key.keysym.scancode;
  ToolSettings& settings = workbench_.settings();
  if (code == SDL_SCANCODE_LEFTBRACKET || code == SDL_SCANCODE_RIGHTBRACKET) {
    const double height = hero_height(desk_.document.level());
    const double radius = settings.brush.radius * (code == SDL_SCANCODE_LEFTBRACKET ? 0.8 : 1.25);
    settings.brush.radius = std::clamp(tidy(radius), least_brush_radius * height, most_brush_radius * height);
  }
  if (key.repeat != 0) return;
  if (code == SDL_SCANCODE_G) settings.snapping.to_grid = !settings.snapping.to_grid;
  const int number = code - SDL_SCANCODE_1;
  if (number >= 0 && number <= static_cast<int>(Tool::sight)) workbench_.choose(static_cast<Tool>(number));
}

void Studio::draw_menus(const std::function<bool(Act)>& is_on, Wishes& wishes) {
  const auto is_switched_on = [&](Act act) {
    return act == Act::ground ? problems_.shows_ground : act == Act::route ? problems_.shows_route : is_on(act);
  };
  const auto add_at = [&](Piece piece, const Vec3& where) {
    desk_.report(add(desk_.document, piece, where));
    // What has just been added is next put in its place, or brushed on.
    if (piece == Piece::grass) {
      workbench_.choose(Tool::scatter);
    } else if (workbench_.tool() > Tool::scale) {
      workbench_.choose(Tool::move);
    }
  };
  if (const auto piece = draw_menu_bar({desk_.document, is_switched_on}, wishes)) add_at(*piece, place(false));
  if (std::exchange(is_adding_, false)) ImGui::OpenPopup("add");
  if (ImGui::BeginPopup("add")) {
    if (const auto piece = draw_piece_finder(piece_name_)) add_at(*piece, place_to_add_);
    ImGui::EndPopup();
  }
}

void Studio::draw_panels(const Layout& layout, Wishes& wishes) {
  // Any panel may edit, and the next must not meet a scene that is behind the document.
  const auto fill = [&](Panel& panel) {
    scene_.follow(desk_.document);
    panel.draw(desk_);
  };
  draw_in("toolbox", layout.toolbox, [&] { fill(*toolbox_); });
  draw_in("outliner", layout.outliner, [&] { fill(*outliner_); });
  draw_in("inspector", layout.inspector, [&] { fill(*inspector_); });
  draw_in("drawer", layout.drawer, [&] {
    if (!ImGui::BeginTabBar("tabs")) return;
    if (ImGui::BeginTabItem("Assets")) {
      fill(*shelf_);
      ImGui::EndTabItem();
    }
    scene_.follow(desk_.document);
    const ImGuiTabItemFlags flags = std::exchange(wants_problems_, false) ? ImGuiTabItemFlags_SetSelected : 0;
    problems_.shows_findings = ImGui::BeginTabItem((problems_.title(desk_) + "###problems").c_str(), nullptr, flags);
    if (problems_.shows_findings) {
      problems_.draw(desk_, wishes);
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  });
}

viewer::RenderScene Studio::picture() {
  viewer::RenderScene picture;
  workbench_.show(picture);
  forward_ = picture.view.forward;
  problems_.show(desk_.document, picture);
  return picture;
}

}  // namespace surefoot::editor
