#pragma once

#include <memory>
#include <span>
#include <vector>

#include "surefoot/check.hpp"
#include "viewer/scene/render_scene.hpp"

// Turns the checker's findings into intents, and into markers for the viewport.

namespace surefoot::editor {

/// Whether the finding is a single problem, and not a summary of many or a remark on the check itself.
[[nodiscard]] bool can_be_intended(const Finding& finding);

/// Entries for `Level::intended` that cover the finding and little else. `object` is its subject, or null.
[[nodiscard]] std::vector<LevelIntent> intents_for(const Finding& finding, const LevelObject* object,
                                                   const Level& level, const World& world);

/// Replays an input on a copy of `game`, and returns the feet's position at each tick until the first respawn.
[[nodiscard]] std::vector<Vec3> path_of_input(const Game& game, std::span<const InputRow> inputs);

/// The reachable-ground overlay: a tile just above the ground at each place. Null if there are no places.
[[nodiscard]] std::shared_ptr<const viewer::RenderMesh> tiles_of(std::span<const SurveyPlace> places,
                                                                 const Level& level, const World& world);

void show_path(std::span<const Vec3> path, const viewer::Color& color, viewer::RenderScene& render_scene);
/// Draws a post at the finding's position, and a shorter one at each of its spots.
void show_finding(const Finding& finding, const viewer::Color& color, viewer::RenderScene& render_scene);

}  // namespace surefoot::editor
