#include "viewer/scene/outlines.hpp"

#include "base/overloaded.hpp"
#include "level/shapes.hpp"

namespace surefoot::viewer {

void LineCollector::line(const Vec3& from, const Vec3& to, DebugKind kind) {
  if (lines_left_ == 0) return;
  --lines_left_;
  lines_.push_back({from, to, color_ ? *color_ : srgb(color_of(kind)), is_on_top_});
}

void add_outline(const LevelShape& shape, const Transform& transform, const Color& color, std::vector<Line>& lines) {
  LineCollector collector(lines, color);
  const auto draw = [&](const DebugShape& one) { debug_draw(one, transform, DebugKind::solid, collector); };
  const Overloaded draw_lowered{
      draw,
      [&](const std::vector<Box>& boxes) {
        for (const Box& box : boxes) draw(box);
      },
      [](const level::MeshRef& /*mesh*/) {},
      [](const ModelShape* /*model*/) {},
      [](const TerrainShape* /*terrain*/) {},
  };
  std::visit(draw_lowered, level::lower(shape));
}

}  // namespace surefoot::viewer
