#pragma once

#include <vector>

#include "surefoot/level_shapes.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

/// Adds the wireframe of a box, a set of boxes, a sphere, a capsule or an arc. Other shapes add nothing.
void add_outline(const LevelShape& shape, const Transform& transform, const Color& color, std::vector<Line>& lines);

}  // namespace surefoot::viewer
