#include "scenes/scene.hpp"

namespace surefoot::scenes {
namespace {

struct ToShape {
  Shape operator()(const TriangleList& list) const { return Mesh::build(list.vertices, list.triangles).value(); }
  Shape operator()(const auto& primitive) const { return primitive; }
};

}  // namespace

Scene operator+(Scene first, const Scene& second) {
  first += second;
  return first;
}

Scene& operator+=(Scene& scene, const Scene& more) {
  scene.solids.insert(scene.solids.end(), more.solids.begin(), more.solids.end());
  return scene;
}

Shape shape_of(const Solid& solid) { return solid.terrain ? *solid.terrain : std::visit(ToShape{}, solid.shape); }

World build_world(const Scene& scene) {
  World world;
  for (const Solid& solid : scene.solids) world.add(shape_of(solid), solid.transform).value();
  world.optimize();
  return world;
}

}  // namespace surefoot::scenes
