#pragma once

#include <array>
#include <memory>
#include <vector>

#include "burrow.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::games {

/// Burrow's meshes, which are reused for every run.
class BurrowScene {
 public:
  explicit BurrowScene(const burrow::Run& run);

  /// Sets the atmosphere, and adds everything but the player. The scene's `focus`, `up` and `seconds` must be set.
  void show(const burrow::Run& run, viewer::RenderScene& scene) const;

 private:
  using SharedMesh = std::shared_ptr<const viewer::RenderMesh>;

  void show(const Sensor& sensor, viewer::RenderScene& scene) const;

  /// One for each kind of cave.
  std::vector<SharedMesh> walls_;
  std::vector<SharedMesh> lights_;
  SharedMesh carrot_;
  SharedMesh rock_;
  /// A short segment, repeated to make a root of any span.
  SharedMesh root_;
  SharedMesh shadow_;
};

/// Outlines the player's capsule and the sensors just ahead.
void show_hit_shapes(const burrow::Run& run, viewer::RenderScene& scene);

}  // namespace surefoot::games
