#include "import/gltf_file.hpp"

namespace surefoot::import {
namespace physics_test {

struct Family {
  std::string body;
  std::string shapes;
  // What a body's "collider" or "trigger" holds to name shape 0.
  std::string first_shape;

  [[nodiscard]] std::string of(int node) const { return "/nodes/" + std::to_string(node) + "/extensions/" + body; }
};

const Family khronos{"KHR_physics_rigid_bodies", "KHR_implicit_shapes", R"({"geometry": {"shape": 0}})"};
const Family omi{"OMI_physics_body", "OMI_physics_shape", R"({"shape": 0})"};
const std::string wall_shape = R"({"type": "box", "box": {"size": [1, 3, 10]}})";

GltfFile& with_shape(GltfFile&& file, const Family& family, const std::string& shape) {
  file.set("/extensions/" + family.shapes + "/shapes", '[' + shape + ']');
  return file.set("/extensionsRequired", "[\"" + family.body + "\", \"" + family.shapes + "\"]");
}

// A model that is nothing but one collider.
Result<Model> lone(const Family& family, const std::string& shape, const std::string& node = "{}") {
  return with_shape({}, family, shape).set("/nodes/0", node).set(family.of(0) + "/collider", family.first_shape).read();
}

Bounds solid_bounds(const Result<Model>& model) {
  EXPECT_EQ(model.error().message, "");
  Bounds bounds;
  if (!model) return bounds;
  for (const ModelPart& part : model->parts) {
    for (std::size_t i = 0; part.collides && i < part.triangle_count; ++i) {
      for (const std::uint32_t corner : model->triangles[part.first_triangle + i]) {
        bounds = merged(bounds, model->vertices[corner]);
      }
    }
  }
  return bounds;
}

// It is positive only if the fronts face outwards.
double volume_of(const Result<Model>& model) {
  double volume = 0;
  for (const auto& corners : corners_of(model)) volume += dot({corners[0], corners[1], corners[2]}, normal_of(corners));
  return volume / 6;
}

TEST(Collider, IsSolidAtItsNodeAndIsNotDrawn) {
  for (const Family& family : {khronos, omi}) {
    const auto model = lone(family, wall_shape, R"({"name": "Wall", "translation": [3, 1.5, 0], "scale": [2, 1, -1]})");
    EXPECT_EQ(roles_in(model), "Wall(hidden)");
    EXPECT_EQ(solid_bounds(model), (Bounds{{2, 0, -5}, {4, 3, 5}}));
    EXPECT_DOUBLE_EQ(volume_of(model), 60);
  }
}

TEST(Collider, HasTheSizesAndDefaultsOfItsSpecification) {
  const std::vector<std::tuple<Family, std::string, Vec3>> shapes{
      {khronos, R"({"type": "box"})", {0.5, 0.5, 0.5}},
      {khronos, R"({"type": "sphere", "sphere": {"radius": 2}})", {2, 2, 2}},
      {khronos, R"({"type": "capsule"})", {0.25, 0.5, 0.25}},
      {khronos, R"({"type": "capsule", "capsule": {"height": 4, "radiusTop": 1, "radiusBottom": 1}})", {1, 3, 1}},
      {khronos, R"({"type": "cylinder", "cylinder": {"height": 4, "radiusTop": 0, "radiusBottom": 1}})", {1, 2, 1}},
      {khronos, R"({"type": "plane", "plane": {"sizeX": 4, "sizeZ": 6}})", {2, 0, 3}},
      {omi, R"({"type": "capsule"})", {0.5, 1, 0.5}},
      {omi, R"({"type": "cylinder"})", {0.5, 1, 0.5}},
      // As Godot writes it, with the caps in the height.
      {omi, R"({"type": "capsule", "capsule": {"height": 4, "radius": 1}})", {1, 2, 1}},
      {omi, R"({"type": "box", "size": [2, 4, 6]})", {1, 2, 3}}};
  for (const auto& [family, shape, corner] : shapes) {
    EXPECT_EQ(solid_bounds(lone(family, shape)), (Bounds{-corner, corner})) << shape;
  }
}

TEST(Collider, ThatIsRoundIsWithinAHundredthOfItsRadius) {
  const Corners faces = corners_of(lone(khronos, R"({"type": "sphere", "sphere": {"radius": 1}})"));
  ASSERT_FALSE(faces.empty());
  for (const auto& face : faces) EXPECT_NEAR(dot({face[0], face[1], face[2]}, normalized(normal_of(face))), 1, 0.01);
}

TEST(Collider, ThatIsAnEndlessPlaneReachesPastTheRestOfTheModel) {
  const auto model = with_shape({}, khronos, R"({"type": "plane"})")
                         .set("/nodes", R"([{"mesh": 0, "translation": [5000, 0, 0]}, {"translation": [0, -1, 0]}])")
                         .set("/scenes/0/nodes/-", 1)
                         .set(khronos.of(1) + "/collider", khronos.first_shape)
                         .read();
  EXPECT_GT(solid_bounds(model).high.x, 10'000);
  EXPECT_EQ(solid_bounds(model).low.y, -1);
  EXPECT_GT(normal_of(corners_of(model).back()).y, 0);
}

TEST(Collider, StandsInForTheMeshOfItsNodeAndForNoOther) {
  for (const Family& family : {khronos, omi}) {
    const auto model = with_shape({}, family, wall_shape)
                           .set("/nodes", R"([{"name": "Floor", "mesh": 0, "children": [1]},
                                              {"name": "Bush", "mesh": 0, "children": [2]}, {"name": "Pot", "mesh": 0}])")
                           .set(family.of(1) + "/collider", family.first_shape)
                           .read();
    EXPECT_EQ(roles_in(model), "Floor Bush(hidden) Bush(ghost) Pot");
  }
}

// As Godot writes a StaticBody3D or an Area3D that holds a shape and a mesh, within a level.
std::string roles_in_body(const Family& family, const std::string& body, const std::string& shape_job) {
  return roles_in(with_shape({}, family, wall_shape)
                      .set("/nodes", R"([{"name": "Floor", "mesh": 0, "children": [1]}, {"children": [2, 3]},
                                         {"name": "Shape"}, {"name": "Look", "mesh": 0}])")
                      .set(family.of(1), body)
                      .set(family.of(2) + '/' + shape_job, family.first_shape)
                      .read());
}

TEST(Collider, StandsInForTheMeshesOfItsBody) {
  EXPECT_EQ(roles_in_body(omi, R"({"motion": {"type": "static"}})", "collider"), "Floor Shape(hidden) Look(ghost)");
  EXPECT_EQ(roles_in_body(khronos, R"({"motion": {"mass": 1}})", "collider"), "Floor Shape(hidden) Look(ghost)");
}

TEST(Collider, StandsInForTheMeshThatHoldsItsBodyAtItsOrigin) {
  GltfFile file;
  file.set("/extensions/OMI_physics_shape/shapes", '[' + wall_shape + ']')
      .set("/nodes", R"([{"name": "Bush", "mesh": 0, "children": [1]}, {"children": [2]}, {"name": "Trunk"}])")
      .set(omi.of(1) + "/motion/type", R"("static")")
      .set(omi.of(2) + "/collider", omi.first_shape);
  EXPECT_EQ(roles_in(file.read()), "Bush(ghost) Trunk(hidden)");
  EXPECT_EQ(roles_in(file.set("/nodes/1/translation", "[3, 0, 0]").read()), "Bush Trunk(hidden)");
}

TEST(Collider, LeavesSolidAMeshOfItsBodyThatItIsBesideOrStandsOn) {
  for (const char* place : {"[40, 0, 0]", "[1, 1.5, 1]", "[1, 1.4999999, 1]"}) {
    GltfFile file;
    file.set_positions({0, 0, 0, 0, 0, 20, 20, 0, 0})
        .set("/extensions/OMI_physics_shape/shapes", '[' + wall_shape + ']')
        .set("/nodes", R"([{"name": "Floor", "mesh": 0, "children": [1]}, {"children": [2]}, {"name": "Wall"}])")
        .set("/nodes/2/translation", place)
        .set(omi.of(2) + "/collider", omi.first_shape);
    EXPECT_EQ(roles_in(file.set(omi.of(0) + "/motion/type", R"("static")").read()), "Floor Wall(hidden)") << place;
    EXPECT_EQ(roles_in(file.set(omi.of(1) + "/motion/type", R"("static")").read()), "Floor Wall(hidden)") << place;
  }
}

TEST(Trigger, IsNotSolidAndNorIsItsMesh) {
  for (const Family& family : {khronos, omi}) {
    EXPECT_EQ(roles_in_body(family, R"({"trigger": {"nodes": [2]}})", "trigger"), "Floor Look(ghost)");
    const auto model = with_shape({}, family, wall_shape)
                           .set("/nodes/0/name", R"("Coin")")
                           .set(family.of(0) + "/trigger", family.first_shape)
                           .read();
    EXPECT_EQ(roles_in(model), "Coin(ghost)");
  }
}

TEST(Trigger, IsListedAsAHullUnderTheNameOfItsNodeOrOfItsCompound) {
  for (const Family& family : {khronos, omi}) {
    GltfFile file;
    file.set("/extensions/" + family.shapes + "/shapes", '[' + wall_shape + ']');
    file.set("/nodes", R"([{"name": "Gate", "mesh": 0, "children": [1]}, {"name": "Left", "translation": [5, 0, 0]}])");
    const Model model = file.set(family.of(1) + "/trigger", family.first_shape).read().value();
    ASSERT_EQ(model.triggers.size(), 1);
    EXPECT_EQ(model.triggers[0].name, "Left");
    EXPECT_EQ(model.triggers[0].hull.bounds().low, (Vec3{4.5, -1.5, -5}));
    EXPECT_EQ(file.set(family.of(0) + "/trigger", R"({"nodes": [1]})").read().value().triggers.at(0).name, "Gate");
  }
}

TEST(Trigger, LeavesTheMeshOfASolidBodySolid) {
  EXPECT_EQ(roles_in_body(omi, R"({"motion": {"type": "static"}})", "trigger"), "Floor Look");
}

TEST(Trigger, IsKnownByItsBodyInOmisEarlyDrafts) {
  for (const auto& [type, roles] : {std::pair{"static", "Shape(hidden) Look(ghost)"}, {"trigger", "Look(ghost)"}}) {
    GltfFile file;
    file.set("/nodes", R"([{"children": [1, 2]}, {"name": "Shape", "extensions": {"OMI_collider": {"collider": 0}}},
                           {"name": "Look", "mesh": 0}])");
    file.set("/extensions/OMI_collider/colliders", R"([{"type": "box", "size": [1, 1, 1]}])");
    EXPECT_EQ(roles_in(file.set(omi.of(0) + "/type", '"' + std::string(type) + '"').read()), roles);
  }
}

TEST(Collider, MayBeAMeshOrItsConvexHull) {
  // Two opposite faces of a tetrahedron.
  const std::vector<float> open_mesh{0, 0, 0, 0, 6, 0, 6, 0, 0, 0, 0, 0, 0, 0, 6, 0, 6, 0};
  const auto of_khronos = [&](const std::string& geometry) {
    GltfFile file;
    file.set_positions(open_mesh).set("/nodes", R"([{"translation": [1, 0, 0]}, {"children": [2]},
                                                    {"mesh": 0, "translation": [0, 1, 0]}])");
    return file.set(khronos.of(0) + "/collider/geometry", geometry).read();
  };
  const auto of_omi = [&](const std::string& shape) {
    return with_shape({}, omi, shape)
        .set_positions(open_mesh)
        .set("/nodes/0", "{}")
        .set(omi.of(0) + "/collider", omi.first_shape)
        .read();
  };
  EXPECT_EQ(solid_bounds(of_khronos(R"({"node": 1})")), (Bounds{{1, 1, 0}, {7, 7, 6}}));
  EXPECT_EQ(corners_of(of_khronos(R"({"mesh": 0})")).size(), 2);
  EXPECT_DOUBLE_EQ(volume_of(of_khronos(R"({"node": 1, "convexHull": true})")), 36);
  EXPECT_EQ(corners_of(of_omi(R"({"type": "trimesh", "trimesh": {"mesh": 0}})")).size(), 2);
  EXPECT_DOUBLE_EQ(volume_of(of_omi(R"({"type": "convex", "convex": {"mesh": 0}})")), 36);
}

TEST(Collider, MayNameItsOwnNode) {
  GltfFile file;
  file.set("/nodes/0/translation", "[0, 0, 2]").set(khronos.of(0) + "/collider/geometry/node", 0);
  EXPECT_EQ(solid_bounds(file.read()), (Bounds{{0, 0, 2}, {1, 1, 2}}));
}

TEST(Collider, ThatIsBrokenIsRefusedWithThePlaceAndTheCause) {
  EXPECT_TRUE(fails_with(lone(khronos, R"({"type": "torus"})"), {R"(shapes[0].type: "torus" is not a known shape)"}));
  EXPECT_TRUE(
      fails_with(lone(omi, R"({"type": "sphere", "sphere": {"radius": -1}})"), {"sphere.radius: must be from 0"}));
  EXPECT_TRUE(fails_with(lone(omi, R"({"type": "trimesh"})"), {"shapes[0].mesh"}));
  EXPECT_TRUE(fails_with(lone(khronos, ""), {"collider.geometry.shape", "out of range"}));
  EXPECT_TRUE(
      fails_with(GltfFile().set(khronos.of(0) + "/collider", "{}").read(), {"must name a shape, a mesh or a node"}));
}

TEST(Collider, CountsTowardsTheLimits) {
  GltfFile file;
  file.set(khronos.of(0) + "/collider/geometry", R"({"mesh": 0, "convexHull": true})");
  EXPECT_TRUE(fails_with(file.read({.triangles = 1}), {"more triangles than the limit of 1"}));
  EXPECT_TRUE(fails_with(file.read({.hull_steps = 10}), {"the convex hulls take more steps than the limit of 10"}));
}

}  // namespace physics_test
}  // namespace surefoot::import
