#pragma once

#include <memory>
#include <optional>
#include <string>

#include "editor/tools/workshop.hpp"

namespace surefoot::editor {

/// The patch of scatter that was selected last, or else the level's last.
[[nodiscard]] std::optional<std::size_t> brushed_patch(const Document& document);
/// Adds and selects a patch of grass that is nowhere yet.
[[nodiscard]] std::optional<Error> add_bare_grass(Document& document);

/// In a level with no patch it starts one of grass. Shift swaps strewing and erasing.
[[nodiscard]] std::unique_ptr<Drag> begin_scattering(Workshop& shop, const Hand& hand);
/// The brush on the solid under the pointer.
void show_scatter_brush(const Workshop& shop, const Hand& hand, Overlay& overlay);
[[nodiscard]] std::string scatter_hint(const Workshop& shop);

}  // namespace surefoot::editor
