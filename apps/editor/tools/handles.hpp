#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "editor/tools/workshop.hpp"

namespace surefoot::editor {

/// One of the handles.
struct Grip {
  enum class Kind : std::uint8_t { axis, plane, free };

  Kind kind = Kind::free;
  /// The one that it lies along, or that its plane or its ring lies across.
  int axis = 0;

  /// Whether dragging it moves or scales along an axis.
  [[nodiscard]] constexpr bool frees(int other) const {
    return kind == Kind::free || (kind == Kind::axis) == (other == axis);
  }
  friend constexpr bool operator==(const Grip&, const Grip&) = default;
};

/// The handles that move, turn or scale the selection. They are as large on the screen at any distance.
struct Handles {
  Tool tool = Tool::move;
  Vec3 pivot;
  std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
};

/// The length of an arrow and the radius of a ring, in pixels.
[[nodiscard]] double handle_pixels(const View& view);
[[nodiscard]] viewer::Color color_of_axis(int axis);

/// Nothing if the tool has none, or nothing that is selected has a place.
[[nodiscard]] std::optional<Handles> handles_of(const Workshop& shop, Tool tool);
[[nodiscard]] std::optional<Grip> grip_at(const View& view, const Handles& handles, const Pixel& pixel);
/// With `only_lit` the others are left out.
void show_handles(const View& view, const Handles& handles, const std::optional<Grip>& lit, bool only_lit,
                  Overlay& overlay);

}  // namespace surefoot::editor
