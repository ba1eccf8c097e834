#pragma once

#include <vector>

#include "editor/scene/scene_node.hpp"

namespace surefoot::editor {

/// Outlines the triggers in a node's model that are near `focus`.
void add_trigger_outlines(const SceneNode& node, const Vec3& focus, double body_height,
                          std::vector<viewer::Line>& lines);

}  // namespace surefoot::editor
