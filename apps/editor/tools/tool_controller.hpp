#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/document.hpp"
#include "editor/scene/scene.hpp"

namespace surefoot::editor {

/// In the window's pixels, from its top left corner.
struct ScreenPoint {
  double x = 0;
  double y = 0;
};

/// The mouse and the keys that steer, at one moment. The workbench finds presses and drags by comparing moments.
struct InputState {
  ScreenPoint pointer;
  /// False while the pointer is on a panel or outside the window. A drag that has begun goes on even so.
  bool is_over_view = false;
  bool left = false;
  bool middle = false;
  bool right = false;
  /// Notches since the last moment, above 0 away from the user.
  double wheel = 0;
  bool shift = false;
  bool control = false;
  bool alt = false;
  /// Each from -1 to 1: to the right, up, and ahead.
  Vec3 fly;
};

enum class Tool : std::uint8_t { move, turn, scale, sculpt, scatter, ruler, sight };

/// The text stand over the place.
struct ViewLabel {
  ScreenPoint place;
  std::string text;
};

struct ToolSettings;

/// The view of a level and the tools that work in it. It knows no device, and draws only by adding to a picture.
class ToolController {
 public:
  /// Both must outlive it. It has the scene follow the document whenever it needs that.
  ToolController(EditorDocument& document, EditorScene& scene);
  ~ToolController();

  /// Of the whole picture, which panels may partly cover.
  void set_size(double width, double height);
  /// Call it at least once a frame, and for every press and release. `seconds` have passed since the last call.
  void update(const InputState& input, double seconds);
  /// Takes back the drag or stroke under way. Returns false if there is none.
  bool cancel();
  /// Takes a character of a number typed in a drag, or X, Y or Z for its axis. '\b' takes one back, and '\n' ends the
  /// drag. Returns false if no drag wants it.
  bool type(char letter);

  [[nodiscard]] Tool tool() const;
  void set_tool(Tool tool);
  /// Snapping, the brushes and the aids that are shown.
  [[nodiscard]] ToolSettings& settings();

  /// For `Tool::ruler` and `Tool::sight`, whose lines stay while other tools are used.
  [[nodiscard]] bool has_line(Tool tool) const;
  void clear_line(Tool tool);
  /// Puts the view at the hero's eyes, if a line of sight is laid.
  void look_along_sight();

  /// Brings the selection into view, or the whole level if nothing with a place is selected.
  void frame_selection();
  /// Looks at a place from a few bodies away, from a side that is open.
  void look_at(const Vec3& place);

  /// The ground under the pointer, or where it last was in the view.
  [[nodiscard]] std::optional<Vec3> ground_under_pointer() const;
  /// Where a thing that is dropped at a pixel goes: on a surface if there is one there, and snapped as the settings
  /// say.
  [[nodiscard]] Vec3 place_for(const ScreenPoint& pixel) const;
  /// Nothing if the point is behind the camera.
  [[nodiscard]] std::optional<ScreenPoint> pixel_of(const Vec3& point) const;

  /// Fills an empty picture with the scene, the selection, the handles and the aids.
  void show(viewer::RenderScene& render_scene) const;
  /// Words to write over that picture, such as a ruler's length.
  [[nodiscard]] std::vector<ViewLabel> labels() const;
  /// One line on what the tool does now, and with which buttons.
  [[nodiscard]] std::string hint() const;
  /// Why edits have been refused since the last call.
  [[nodiscard]] std::vector<std::string> take_rejections();

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace surefoot::editor
