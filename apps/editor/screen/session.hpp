#pragma once

#include <memory>
#include <optional>

#include "editor/model/cut.hpp"
#include "editor/panels/panel.hpp"
#include "editor/scene/start_keeper.hpp"
#include "editor/screen/actions.hpp"
#include "editor/screen/group_name_popup.hpp"
#include "editor/screen/layout.hpp"
#include "editor/screen/menus.hpp"
#include "editor/screen/problems_panel.hpp"

struct SDL_KeyboardEvent;

namespace surefoot::editor {

/// Everything that belongs to one open level: its scene, its tools and its panels.
class EditorSession {
 public:
  /// The document and the checker must outlive it.
  EditorSession(EditorDocument& document, BackgroundChecker& checker,
                std::function<void(const std::optional<Error>&)> report,
                std::function<void(const std::string&)> notify);

  /// Call it once a frame while editing.
  void update(double seconds);
  /// Passes input to the tools. The pointer is relative to the viewport.
  void handle_input(const InputState& input, double seconds);
  void set_view(const ScreenRect& view);
  /// Performs an action that concerns only the open level, and ignores any other.
  void perform(EditorAction action, bool is_at_pointer);
  /// Handles the keys that choose a tool or change its settings.
  void handle_tool_key(const SDL_KeyboardEvent& key);
  /// Adds it under the pointer, or else in the middle of the viewport.
  void add_model_file(const std::filesystem::path& file);

  /// Both must be called within a Dear ImGui frame.
  void draw_menus(const std::function<bool(EditorAction)>& is_on, PendingActions& pending);
  void draw_panels(const ScreenLayout& layout, PendingActions& pending);
  /// Call it once a frame.
  [[nodiscard]] viewer::RenderScene render_scene();
  /// The camera's direction in the last frame.
  [[nodiscard]] const Vec3& forward() const { return forward_; }

  /// Only the destructor may be called after this.
  [[nodiscard]] std::unique_ptr<Panel> take_asset_browser() { return std::move(asset_browser_); }
  [[nodiscard]] PanelContext& context() { return context_; }
  [[nodiscard]] ProblemsPanel& problems() { return problems_; }
  /// Whether the left button went down in the viewport, and is still held.
  [[nodiscard]] bool is_dragging() const { return is_dragging_; }
  /// Where a new item would go: under the pointer, or else in the middle of the viewport.
  [[nodiscard]] Vec3 place(bool is_at_pointer) const;

 private:
  void copy() const;
  void cut();
  void paste_at(const std::optional<Vec3>& point);
  void duplicate();
  void select_all();
  void perform_blockout(EditorAction action);
  void change_visibility(EditorAction action);
  /// Nothing for an action that is not a toggle of this session's.
  [[nodiscard]] std::optional<bool> is_checked(EditorAction action);
  void add_choice(const AddChoice& choice, const Vec3& where);

  EditorScene scene_;
  ToolController tools_;
  PanelContext context_;
  std::unique_ptr<Panel> outliner_ = make_outliner();
  std::unique_ptr<Panel> inspector_ = make_inspector(context_.document);
  std::unique_ptr<Panel> asset_browser_ = make_asset_browser();
  ProblemsPanel problems_;
  StartKeeper start_keeper_{context_.document, scene_};
  std::function<void(const std::string&)> notify_;
  GroupNamePopup group_name_popup_;

  Cut last_cut_;
  ScreenRect view_;
  Vec3 forward_;
  InputState input_;
  bool is_dragging_ = false;
  /// Where the pointer was when the Add popup was requested, and whether the popup has yet to open.
  Vec3 place_to_add_;
  bool is_adding_ = false;
  std::string prefab_search_;
  /// Whether to bring the Problems tab to the front in the next frame.
  bool wants_problems_ = false;
};

}  // namespace surefoot::editor
