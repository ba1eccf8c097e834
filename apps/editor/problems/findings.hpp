#pragma once

#include <memory>
#include <span>
#include <vector>

#include "surefoot/check.hpp"
#include "viewer/scene/render_scene.hpp"

// What the editor makes of a checker's report.

namespace surefoot::editor {

/// Whether it is one problem, and not a summary of many or a remark on the check itself.
[[nodiscard]] bool can_be_intended(const Finding& finding);

/// Entries of `Level::intended` that cover such a finding and little else. `object` is what it is about, if that still
/// exists.
[[nodiscard]] std::vector<LevelIntent> intents_for(const Finding& finding, const LevelObject* object,
                                                   double body_height);

/// Where the feet are after each tick of an input, from the start of `game` to the first respawn.
[[nodiscard]] std::vector<Vec3> path_of_input(const Game& game, std::span<const InputRow> inputs);

/// A tile just over the ground at each place. Null if there are none.
[[nodiscard]] std::shared_ptr<const viewer::RenderMesh> tiles_of(std::span<const SurveyPlace> places,
                                                                 const Level& level, const World& world);

void show_path(std::span<const Vec3> path, const viewer::Color& color, viewer::RenderScene& render_scene);
/// A post at the finding's position, and a shorter one at each of its spots.
void show_finding(const Finding& finding, const viewer::Color& color, viewer::RenderScene& render_scene);

}  // namespace surefoot::editor
