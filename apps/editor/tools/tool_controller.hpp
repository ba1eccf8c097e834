#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/commands.hpp"
#include "editor/model/document.hpp"
#include "editor/scene/scene.hpp"

// The entry point to the viewport's tools, and the input that they take.

namespace surefoot::editor {

/// In the viewport's pixels, from its top left corner.
struct ScreenPoint {
  double x = 0;
  double y = 0;
};

/// The state of the mouse and the movement keys. Presses and drags are found by comparing successive states.
struct InputState {
  ScreenPoint pointer;
  /// False while the pointer is over a panel or outside the window. A drag that has begun continues anyway.
  bool is_over_view = false;
  bool left = false;
  bool middle = false;
  bool right = false;
  /// Notches since the last state, positive away from the user.
  double wheel = 0;
  bool shift = false;
  bool control = false;
  bool alt = false;
  /// The fly keys, each from -1 to 1: right, up and forward.
  Vec3 fly;
};

enum class Tool : std::uint8_t { move, turn, scale, sculpt, scatter, ruler, sight, lane, draw, resize, cut, wire };

/// All but the first are orthographic. They look down, along -Z and along -X.
enum class ViewMode : std::uint8_t { perspective, top, front, side };

/// Where the perspective camera is.
struct CameraPose {
  Vec3 eye;
  /// The up direction, of length 1.
  Vec3 vertical;
  Vec3 heading;
  /// Degrees below the horizon.
  double pitch = 0;
  /// To the point in focus. A length above 0.
  double distance = 1;
};

/// Text that is drawn just above a point of the view.
struct ViewLabel {
  ScreenPoint place;
  std::string text;
};

struct ToolSettings;

/// Runs the viewport's camera and tools. It takes plain input states and adds to a render scene, so it needs no window.
class ToolController {
 public:
  /// Both must outlive it. It syncs the scene with the document whenever it needs to.
  ToolController(EditorDocument& document, EditorScene& scene);
  ~ToolController();

  /// The viewport's size in pixels.
  void set_size(double width, double height);
  /// Call it at least once a frame, and for every press and release. `seconds` is the time since the last call.
  void update(const InputState& input, double seconds);
  /// Cancels the drag or stroke in progress. Returns false if there is none.
  bool cancel();
  /// Takes a character typed during a drag: part of a number, or X, Y or Z for the axis. '\b' deletes one, and '\n'
  /// ends the drag. Returns false if no drag uses it.
  bool type(char letter);
  /// Whether the drag in progress has a use for a lower-case letter's key, which must then not fly the camera.
  [[nodiscard]] bool takes_key(char letter) const;

  [[nodiscard]] Tool tool() const;
  void set_tool(Tool tool);
  [[nodiscard]] ToolSettings& settings();

  /// For `Tool::ruler` and `Tool::sight`, whose lines stay while other tools are used.
  [[nodiscard]] bool has_line(Tool tool) const;
  void clear_line(Tool tool);
  /// Moves the camera to the character's eyes, if there is a line of sight.
  void look_along_sight();

  [[nodiscard]] ViewMode view_mode() const;
  /// An orthographic view is centered on the selection. Going back to perspective finds that camera as it was left.
  void set_view_mode(ViewMode mode);
  [[nodiscard]] CameraPose camera_pose() const;
  void set_camera_pose(const CameraPose& pose);
  /// Looks down on all that has been placed in the level. With nothing but ground, the camera stays by the player.
  void look_over_level();
  /// Brings the selection into view, or the whole level if no selected item has a position.
  void frame_selection();
  /// Looks at a point from a few character heights away, from a side with a clear view.
  void look_at(const Vec3& place);

  /// The ground under the pointer, or under its last position in the viewport.
  [[nodiscard]] std::optional<Vec3> ground_under_pointer() const;
  /// Where to put something that is dropped at a pixel: on the surface there if any, and snapped as the settings say.
  [[nodiscard]] Vec3 place_for(const ScreenPoint& pixel) const;
  /// Adds a prefab at a place that the camera sees. A ladder is fitted to a wall that is there or beside it.
  [[nodiscard]] std::optional<Error> add_prefab(Prefab prefab, const Vec3& place);
  /// Adds a copy of a group that stands on a place. With the grid on, it is moved by whole cells.
  [[nodiscard]] std::optional<Error> add_group(const std::string& group, const Vec3& place);
  /// Makes the selected stairs and ramps rise towards their next side.
  void turn_inclines();
  /// Nothing if the point is behind the camera.
  [[nodiscard]] std::optional<ScreenPoint> pixel_of(const Vec3& point) const;

  /// Fills an empty render scene with the level, the selection, the gizmo and the aids.
  void show(viewer::RenderScene& render_scene) const;
  /// The text to draw over that scene, such as the ruler's length.
  [[nodiscard]] std::vector<ViewLabel> labels() const;
  /// One line for the status bar: what the tool does now, and with which buttons.
  [[nodiscard]] std::string hint() const;
  /// The reasons why edits were rejected since the last call.
  [[nodiscard]] std::vector<std::string> take_rejections();
  /// What edits have done since the last call that the user might not see.
  [[nodiscard]] std::vector<std::string> take_notices();

 private:
  struct Data;
  /// Catches up with any change to the document.
  [[nodiscard]] Data& synced() const;
  std::unique_ptr<Data> data_;
};

}  // namespace surefoot::editor
