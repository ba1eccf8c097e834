#pragma once

#include <array>
#include <memory>
#include <vector>

#include "burrow.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::games {

/// The meshes of Burrow, which serve for every run.
class BurrowScene {
 public:
  explicit BurrowScene(const burrow::Run& run);

  /// Sets the atmosphere, and adds all but the hero. The picture's focus, up and seconds must be set.
  void show(const burrow::Run& run, viewer::RenderScene& scene) const;

 private:
  using SharedMesh = std::shared_ptr<const viewer::RenderMesh>;

  void show(const Sensor& sensor, viewer::RenderScene& scene) const;

  /// One of each for every kind of cave.
  std::vector<SharedMesh> walls_;
  std::vector<SharedMesh> lights_;
  SharedMesh carrot_;
  SharedMesh rock_;
  /// A short length, of which any span is made.
  SharedMesh root_;
  SharedMesh shadow_;
};

/// Outlines what is hit, of the hero and of what is just ahead.
void show_hit_shapes(const burrow::Run& run, viewer::RenderScene& scene);

}  // namespace surefoot::games
