#pragma once

#include <memory>
#include <string>

#include "editor/tools/workshop.hpp"

namespace surefoot::editor {

/// Null if there is no terrain under the pointer. Shift swaps raising and lowering, and has the hole brush fill.
[[nodiscard]] std::unique_ptr<Drag> begin_sculpting(Workshop& shop, const Hand& hand);
/// The brush on the terrain under the pointer.
void show_sculpt_brush(const Workshop& shop, const Hand& hand, Overlay& overlay);
[[nodiscard]] std::string sculpt_hint(SculptBrush brush);

}  // namespace surefoot::editor
