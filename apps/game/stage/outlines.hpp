#pragma once

#include <vector>

#include "stage/picture.hpp"
#include "surefoot/level_shapes.hpp"

namespace surefoot::game {

/// The lines round a box, a set of boxes, a sphere, a capsule or an arc. Other shapes have none.
void add_outline(const LevelShape& shape, const Transform& transform, const Color& color, std::vector<Line>& lines);

}  // namespace surefoot::game
