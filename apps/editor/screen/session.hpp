#pragma once

#include <memory>
#include <optional>

#include "editor/model/cut.hpp"
#include "editor/panels/panel.hpp"
#include "editor/screen/actions.hpp"
#include "editor/screen/layout.hpp"
#include "editor/screen/menus.hpp"
#include "editor/screen/problems_panel.hpp"

struct SDL_KeyboardEvent;

namespace surefoot::editor {

/// All that belongs to one open level: its scene, the workbench and the panels.
class EditorSession {
 public:
  /// The first two must outlive it.
  EditorSession(EditorDocument& document, BackgroundChecker& checker,
                std::function<void(const std::optional<Error>&)> report);
  EditorSession(const EditorSession&) = delete;
  EditorSession& operator=(const EditorSession&) = delete;
  ~EditorSession();

  /// Call it once in every frame of editing.
  void update(double seconds);
  /// Gives the workbench a moment, whose place is measured in the view.
  void handle_input(const InputState& input, double seconds);
  void set_view(const ScreenRect& view);
  /// Carries out what concerns the open level alone, and ignores the rest.
  void perform(EditorAction action, bool is_at_pointer);
  /// Takes a key that chooses or sets a tool.
  void handle_tool_key(const SDL_KeyboardEvent& key);
  /// In the middle of the view, unless the pointer is in it.
  void add_model_file(const std::filesystem::path& file);

  /// Both belong within a frame of Dear ImGui.
  void draw_menus(const std::function<bool(EditorAction)>& is_on, PendingActions& pending);
  void draw_panels(const ScreenLayout& layout, PendingActions& pending);
  /// Call it once a frame.
  [[nodiscard]] viewer::RenderScene render_scene();
  /// The way that the last picture looked.
  [[nodiscard]] const Vec3& forward() const { return forward_; }

  /// Only the destructor may be called after this.
  [[nodiscard]] std::unique_ptr<Panel> take_asset_browser() { return std::move(asset_browser_); }
  [[nodiscard]] PanelContext& context() { return context_; }
  [[nodiscard]] ProblemsPanel& problems() { return problems_; }
  /// Whether the left button went down in the view, and is still held.
  [[nodiscard]] bool is_dragging() const { return is_dragging_; }
  /// Where a thing would be put, at the pointer or else in the middle of the view.
  [[nodiscard]] Vec3 place(bool is_at_pointer) const;

 private:
  void copy() const;
  void cut();
  void paste_at(const std::optional<Vec3>& point);
  void duplicate();
  void select_all();

  EditorScene scene_;
  ToolController tools_;
  PanelContext context_;
  std::unique_ptr<Panel> toolbox_;
  std::unique_ptr<Panel> outliner_;
  std::unique_ptr<Panel> inspector_;
  std::unique_ptr<Panel> asset_browser_;
  ProblemsPanel problems_;

  Cut last_cut_;
  ScreenRect view_;
  Vec3 forward_;
  InputState input_;
  bool is_dragging_ = false;
  /// Where the pointer was when the Add menu was called to it, and whether that has yet to open.
  Vec3 place_to_add_;
  bool is_adding_ = false;
  std::string prefab_search_;
  /// Whether their tab has yet to come to the front.
  bool wants_problems_ = false;
};

}  // namespace surefoot::editor
