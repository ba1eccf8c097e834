#include "editor/scene/trigger_outlines.hpp"

#include "base/linear.hpp"
#include "viewer/scene/hit_shapes.hpp"
#include "viewer/scene/outlines.hpp"

namespace surefoot::editor {

void add_trigger_outlines(const SceneNode& node, const Vec3& focus, double body_height,
                          std::vector<viewer::Line>& lines) {
  for (const ModelTrigger& trigger : node.triggers) {
    viewer::LineCollector collector(lines, viewer::outline_color(Role::trigger));
    debug_draw(trigger.hull, node.pose, DebugKind::trigger, collector,
               around(focus, splat(viewer::outline_range * body_height)));
  }
}

}  // namespace surefoot::editor
