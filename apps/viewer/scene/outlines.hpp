#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <vector>

#include "surefoot/debug_draw.hpp"
#include "surefoot/level_shapes.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

/// Puts the library's debug drawing into a list of lines, in one colour or else in that of each kind.
class LineCollector final : public DebugRenderer {
 public:
  LineCollector(std::vector<Line>& lines, const std::optional<Color>& color, bool is_on_top = false,
                std::size_t most_lines = std::numeric_limits<std::size_t>::max())
      : lines_(lines), color_(color), is_on_top_(is_on_top), lines_left_(most_lines) {}

  void line(const Vec3& from, const Vec3& to, DebugKind kind) override;
  [[nodiscard]] bool wants_triangles() const override { return false; }

 private:
  std::vector<Line>& lines_;
  std::optional<Color> color_;
  bool is_on_top_;
  std::size_t lines_left_;
};

/// Adds the wireframe of a box, a set of boxes, a sphere, a capsule or an arc. Other shapes add nothing.
void add_outline(const LevelShape& shape, const Transform& transform, const Color& color, std::vector<Line>& lines);

}  // namespace surefoot::viewer
