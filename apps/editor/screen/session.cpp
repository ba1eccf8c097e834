#include "editor/screen/session.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/model/character_scale.hpp"
#include "editor/model/groups.hpp"
#include "editor/tools/drop_target.hpp"
#include "editor/tools/tool_settings.hpp"
#include "viewer/window/key_names.hpp"
#include "viewer/window/sdl.hpp"

namespace surefoot::editor {
namespace {

std::optional<ViewMode> view_mode_of(EditorAction action) {
  const auto* found = std::ranges::find(view_actions, action);
  return found != view_actions.end() ? std::optional(static_cast<ViewMode>(found - view_actions.begin()))
                                     : std::nullopt;
}

}  // namespace

EditorSession::EditorSession(EditorDocument& document, BackgroundChecker& checker,
                             std::function<void(const std::optional<Error>&)> report,
                             std::function<void(const std::string&)> notify)
    : tools_(document, scene_),
      context_{document, scene_, tools_, std::move(report), {}},
      problems_(checker),
      notify_(std::move(notify)) {}

void EditorSession::update(double seconds) {
  for (Panel* panel : {outliner_.get(), inspector_.get(), asset_browser_.get()}) panel->update(context_, seconds);
  scene_.sync(context_.document);
  problems_.update(context_, seconds);
  ToolSettings& settings = tools_.settings();
  settings.fly_keys = viewer::movement_key_names();
  settings.climb_keys = viewer::key_names({SDL_SCANCODE_Q, SDL_SCANCODE_E}, " and ");
}

void EditorSession::handle_input(const InputState& input, double seconds) {
  is_dragging_ = input.left && (is_dragging_ || (!input_.left && input.is_over_view));
  input_ = input;
  tools_.update(input, seconds);
  for (const std::string& rejection : tools_.take_rejections()) context_.report(Error{rejection});
  for (const std::string& notice : tools_.take_notices()) notify_(notice);
}

void EditorSession::set_view(const ScreenRect& view) {
  view_ = view;
  context_.view_corner = {view.x, view.y};
  tools_.set_size(view.width, view.height);
}

Vec3 EditorSession::place(bool is_at_pointer) const {
  return tools_.place_for(is_at_pointer && input_.is_over_view ? input_.pointer
                                                               : ScreenPoint{view_.width / 2, view_.height / 2});
}

void EditorSession::add_model_file(const std::filesystem::path& file) {
  const DropTarget target = drop_target(tools_, place(true));
  context_.report(
      add_model(context_.document, file, model_origin_for(context_.document.level(), model_bounds(file), target)));
}

void EditorSession::copy() const {
  const std::string text = copy_selection(context_.document);
  if (!text.empty()) ImGui::SetClipboardText(text.c_str());
}

void EditorSession::cut() {
  Result<Cut> taken = cut_selection(context_.document);
  if (!taken) return context_.report(taken.error());
  if (taken->text.empty()) return;
  last_cut_ = std::move(*taken);
  ImGui::SetClipboardText(last_cut_.text.c_str());
}

void EditorSession::paste_at(const std::optional<Vec3>& point) {
  const char* clipboard = ImGui::GetClipboardText();
  const std::string text = clipboard != nullptr ? clipboard : "";
  const auto target = point ? std::optional(drop_target(tools_, *point)) : std::nullopt;
  context_.report(text == last_cut_.text ? paste(context_.document, last_cut_, target)
                                         : paste_onto(context_.document, text, target));
}

void EditorSession::duplicate() {
  // Offset the copy by the selection's width so that it is visible, rounded up to a length that reads well in the file.
  Bounds bounds;
  for (const Item& item : context_.document.selection()) bounds = merged(bounds, scene_.bounds_of(item));
  const double height = player_height(context_.document.level());
  const double grid_step = drop_target(tools_, {}).grid_step;
  const double unit = grid_step > 0 ? grid_step : std::pow(10.0, std::floor(std::log10(height)));
  const double width = bounds.high.x > bounds.low.x ? bounds.high.x - bounds.low.x : height;
  context_.report(duplicate_selection(context_.document, {std::ceil(width / unit) * unit, 0, 0}));
}

void EditorSession::select_all() {
  const Level& level = context_.document.level();
  std::vector<Item> items{{ItemKind::player}};
  for (std::size_t index = 0; index < level.lanes.size(); ++index) items.push_back({ItemKind::lane, index});
  // The inspector shows the kind that is selected last.
  for (std::size_t index = 0; index < level.objects.size(); ++index) items.push_back({ItemKind::object, index});
  context_.document.select(std::move(items));
  scene_.visibility().restrict_selection(context_.document);
}

void EditorSession::perform(EditorAction action, bool is_at_pointer) {
  EditorDocument& document = context_.document;
  switch (action) {
    case EditorAction::undo:
      document.undo();
      break;
    case EditorAction::redo:
      document.redo();
      break;
    case EditorAction::cut:
      return cut();
    case EditorAction::copy:
      return copy();
    case EditorAction::paste:
      return paste_at(is_at_pointer && input_.is_over_view ? std::optional(place(true)) : std::nullopt);
    case EditorAction::duplicate:
      return duplicate();
    case EditorAction::remove:
      return context_.report(remove_selection(document));
    case EditorAction::select_all:
      return select_all();
    case EditorAction::select_none:
      return document.select({});
    case EditorAction::add_here:
      place_to_add_ = place(is_at_pointer);
      is_adding_ = true;
      break;
    case EditorAction::frame:
      return tools_.frame_selection();
    case EditorAction::ground:
      problems_.shows_ground = !problems_.shows_ground;
      break;
    case EditorAction::route:
      problems_.shows_route = !problems_.shows_route;
      break;
    case EditorAction::next_problem:
      problems_.go_to_next(context_);
      wants_problems_ = true;
      break;
    default:
      return perform_blockout(action);
  }
}

void EditorSession::perform_blockout(EditorAction action) {
  if (const auto mode = view_mode_of(action)) return tools_.set_view_mode(*mode);
  ToolSettings& settings = tools_.settings();
  switch (action) {
    case EditorAction::draw_tool:
      if (BlockKind& kind = settings.blocks.kind; tools_.tool() == Tool::draw)
        kind = static_cast<BlockKind>((static_cast<int>(kind) + 1) % block_kind_count);
      return tools_.set_tool(Tool::draw);
    case EditorAction::resize_tool:
      return tools_.set_tool(Tool::resize);
    case EditorAction::cut_tool:
      return tools_.set_tool(Tool::cut);
    case EditorAction::wire_tool:
      return tools_.set_tool(Tool::wire);
    case EditorAction::turn_incline:
      return tools_.turn_inclines();
    case EditorAction::grid:
      settings.snapping.to_grid = !settings.snapping.to_grid;
      break;
    case EditorAction::wires:
      settings.aids.rules = !settings.aids.rules;
      break;
    case EditorAction::group:
      return context_.report(group_selection(context_.document));
    case EditorAction::ungroup:
      return context_.report(ungroup_selection(context_.document));
    case EditorAction::rename_group:
      if (selected_group(context_.document).empty()) return context_.report(Error{"select the group to rename"});
      context_.group_to_rename = selected_group(context_.document);
      break;
    default:
      return change_visibility(action);
  }
}

void EditorSession::change_visibility(EditorAction action) {
  EditorDocument& document = context_.document;
  Visibility& visibility = scene_.visibility();
  if (action == EditorAction::show_all) visibility.show_all();
  if (action == EditorAction::unlock_all) visibility.unlock_all();
  if (action != EditorAction::hide && action != EditorAction::isolate && action != EditorAction::lock) return;
  const std::span<const Item> items = document.selection();
  if (std::ranges::count(items, ItemKind::object, &Item::kind) == 0)
    return context_.report(Error{"select an object first. Only objects can be hidden or locked"});
  if (action == EditorAction::hide) visibility.set_hidden(document, items, true);
  if (action == EditorAction::isolate) visibility.isolate(document, items);
  if (action == EditorAction::lock) visibility.set_locked(document, items, true);
  visibility.restrict_selection(document);
}

void EditorSession::handle_tool_key(const SDL_KeyboardEvent& key) {
  if ((key.keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) != 0) return;
  const SDL_Scancode code = key.keysym.scancode;
  ToolSettings& settings = tools_.settings();
  if (code == SDL_SCANCODE_LEFTBRACKET || code == SDL_SCANCODE_RIGHTBRACKET) {
    const double height = player_height(context_.document.level());
    const double radius = settings.brush.radius * (code == SDL_SCANCODE_LEFTBRACKET ? 0.8 : 1.25);
    settings.brush.radius = std::clamp(round_as_typed(radius), min_brush_radius * height, max_brush_radius * height);
  }
  if (key.repeat != 0) return;
  const int number = code - SDL_SCANCODE_1;
  if (number >= 0 && number <= static_cast<int>(Tool::lane)) tools_.set_tool(static_cast<Tool>(number));
}

std::optional<bool> EditorSession::is_checked(EditorAction action) {
  if (action == EditorAction::ground) return problems_.shows_ground;
  if (action == EditorAction::route) return problems_.shows_route;
  if (action == EditorAction::grid) return tools_.settings().snapping.to_grid;
  if (action == EditorAction::wires) return tools_.settings().aids.rules;
  if (const auto mode = view_mode_of(action)) return mode == tools_.view_mode();
  return std::nullopt;
}

void EditorSession::add_choice(const AddChoice& choice, const Vec3& where) {
  context_.report(choice.prefab ? tools_.add_prefab(*choice.prefab, where) : tools_.add_group(choice.group, where));
  // Switch to the tool that is likely to be wanted next: the brush for grass, a wire for a switch, or else a gizmo.
  if (choice.prefab == Prefab::grass) {
    tools_.set_tool(Tool::scatter);
  } else if (choice.prefab == Prefab::switch_post) {
    tools_.set_tool(Tool::wire);
  } else if (tools_.tool() > Tool::scale) {
    tools_.set_tool(Tool::move);
  }
}

void EditorSession::draw_menus(const std::function<bool(EditorAction)>& is_on, PendingActions& pending) {
  const auto is_switched_on = [&](EditorAction action) { return is_checked(action).value_or(is_on(action)); };
  if (const auto choice = draw_menu_bar(context_.document, is_switched_on, pending)) add_choice(*choice, place(false));
  if (std::exchange(is_adding_, false)) ImGui::OpenPopup("add");
  if (ImGui::BeginPopup("add")) {
    if (const auto choice = draw_add_search(context_.document.level(), prefab_search_))
      add_choice(*choice, place_to_add_);
    ImGui::EndPopup();
  }
  group_name_popup_.draw(context_);
}

void EditorSession::draw_panels(const ScreenLayout& layout, PendingActions& pending) {
  // Any panel may edit the document, so sync the scene before each.
  const auto fill = [&](Panel& panel) {
    scene_.sync(context_.document);
    panel.draw(context_);
  };
  scene_.sync(context_.document);
  draw_in("toolbox", layout.toolbox, [&] { draw_toolbox(context_); });
  draw_in("outliner", layout.outliner, [&] { fill(*outliner_); });
  draw_in("inspector", layout.inspector, [&] { fill(*inspector_); });
  draw_in("drawer", layout.drawer, [&] {
    if (!ImGui::BeginTabBar("tabs")) return;
    if (ImGui::BeginTabItem("Assets")) {
      fill(*asset_browser_);
      ImGui::EndTabItem();
    }
    scene_.sync(context_.document);
    const ImGuiTabItemFlags flags = std::exchange(wants_problems_, false) ? ImGuiTabItemFlags_SetSelected : 0;
    problems_.shows_findings = ImGui::BeginTabItem((problems_.title(context_) + "###problems").c_str(), nullptr, flags);
    if (problems_.shows_findings) {
      problems_.draw(context_, pending);
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  });
}

viewer::RenderScene EditorSession::render_scene() {
  viewer::RenderScene render_scene;
  tools_.show(render_scene);
  forward_ = render_scene.view.forward;
  problems_.show(context_.document, render_scene);
  return render_scene;
}

}  // namespace surefoot::editor
