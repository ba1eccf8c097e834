#pragma once

#include <memory>

#include "editor/tools/handles.hpp"

namespace surefoot::editor {

/// Moves, turns or scales the selection by one of its handles.
[[nodiscard]] std::unique_ptr<Drag> begin_dragging(Workshop& shop, const Handles& handles, const Grip& grip,
                                                   const Hand& hand);

}  // namespace surefoot::editor
