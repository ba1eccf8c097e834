#include "import/gltf_file.hpp"

namespace surefoot::import {
namespace naming_rules_test {

const std::string vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

// The roles of one triangle for each name, which must be the same in both formats.
std::string roles_of(const std::vector<std::string>& names) {
  std::string text = vertices;
  GltfFile file;
  file.set("/scenes", "null").set("/nodes", "[]");
  for (const std::string& name : names) {
    text += "o " + name + "\nf 1 2 3\n";
    file.set("/nodes/-", R"({"mesh": 0, "name": ")" + name + "\"}");
  }
  EXPECT_EQ(roles_in(file.read()), roles_in(obj(text)));
  return roles_in(obj(text));
}

TEST(Noimp, IsLeftOutHoweverItIsSpelt) {
  EXPECT_EQ(roles_of({"a-noimp", "b-NoImp.001", "c_noimp", "d$noimp", "e-noimp_Cube.002", "Floor"}), "Floor");
  EXPECT_EQ(roles_of({"noimp", "Casinoimp", "a-noimport"}), "noimp Casinoimp a-noimport");
}

TEST(Noimp, TakesItsChildrenAndGroupsWithIt) {
  GltfFile file;
  file.set("/nodes", R"([{"name": "Floor", "mesh": 0, "children": [1]}, {"name": "Lights-noimp", "children": [2]},
                         {"name": "Lamp", "mesh": 0}])");
  EXPECT_EQ(roles_in(file.read()), "Floor");
  EXPECT_EQ(roles_in(obj(vertices + "o Lights-noimp\ng Lamp\nf 1 2 3\no Floor\nf 1 2 3")), "Floor");
}

TEST(Colonly, CollidesButIsNotDrawn) {
  EXPECT_EQ(roles_of({"a-colonly", "b-ColOnly.003", "d-col", "Colony"}),
            "a-colonly(hidden) b-ColOnly.003(hidden) d-col Colony");
}

TEST(Convcol, CollidesAsItsConvexHull) {
  // Two opposite edges of a tetrahedron, each with a sliver along it.
  const std::string points = "v 0 0 0\nv 6 0 0\nv 0 1 0\nv 0 0 1\nv 1 0.1 0.1\n";
  for (const char* suffix : {"convcol", "convcolonly"}) {
    const Model model = obj(points + "o Rock-" + suffix + "\nusemtl stone\nf 1 2 5\nf 3 4 5\n").value();
    ASSERT_EQ(model.parts.size(), 2U);
    EXPECT_EQ(model.parts[0].drawn, std::string_view(suffix) == "convcol");
    EXPECT_FALSE(model.parts[0].collides || model.parts[1].drawn);
    const Mesh mesh = collision_mesh(model).value();
    EXPECT_TRUE(mesh.is_closed() && mesh.triangle_count() == 4);
    EXPECT_EQ(mesh.material(3), "stone");
  }
  EXPECT_EQ(roles_of({"a-convcol"}), "a-convcol(ghost) a-convcol(hidden)");
}

TEST(Ucx, CollidesInPlaceOfItsNamesake) {
  EXPECT_EQ(roles_of({"ucx_WALL", "Wall", "Wallpaper"}), "ucx_WALL(hidden) Wall(ghost) Wallpaper");
  EXPECT_EQ(roles_of({"Wall", "UCX_Wall_01", "UCX_Wall_02"}), "Wall(ghost) UCX_Wall_01(hidden) UCX_Wall_02(hidden)");
  EXPECT_EQ(roles_of({"Wall", "UCX_Wall.001"}), "Wall(ghost) UCX_Wall.001(hidden)");
  EXPECT_EQ(roles_of({"Wall", "UCX_Door"}), "Wall UCX_Door(hidden)");
}

TEST(Ucx, StandsOnlyForTheClosestName) {
  EXPECT_EQ(roles_of({"Wall", "Wall.001", "UCX_Wall"}), "Wall(ghost) Wall.001 UCX_Wall(hidden)");
  EXPECT_EQ(roles_of({"Wall", "Wall.001", "UCX_Wall_01.001"}), "Wall Wall.001(ghost) UCX_Wall_01.001(hidden)");
  EXPECT_EQ(roles_of({"Wall", "Wall.001", "UCX_Wall.001_01"}), "Wall Wall.001(ghost) UCX_Wall.001_01(hidden)");
  EXPECT_EQ(roles_of({"Wall", "Wall_01", "UCX_Wall_01"}), "Wall Wall_01(ghost) UCX_Wall_01(hidden)");
}

TEST(Ucx, MayBeAGroupOfTheObjectThatItStandsFor) {
  EXPECT_EQ(roles_in(obj(vertices + "o Wall\ng Bricks\nf 1 2 3\ng UCX_Wall\nf 1 2 3")),
            "Bricks(ghost) UCX_Wall(hidden)");
}

TEST(Ucx, HasSiblingsForBoxesSpheresAndCapsules) {
  for (const std::string prefix : {"UBX_", "USP_", "ucp_"}) {
    EXPECT_EQ(roles_of({"Bush", prefix + "Bush_01"}), "Bush(ghost) " + prefix + "Bush_01(hidden)");
  }
}

// With no scenes, so that every node without a parent is placed.
std::string roles_of_nodes(std::string_view nodes) {
  return roles_in(GltfFile().set("/scenes", "null").set("/nodes", nodes).read());
}

TEST(Ucx, LeavesOtherNodesOfTheSameNameSolid) {
  EXPECT_EQ(roles_of_nodes(R"([{"name": "Wall", "mesh": 0},
                               {"name": "Wall", "mesh": 0, "children": [2]}, {"name": "UCX_Wall", "mesh": 0}])"),
            "Wall Wall(ghost) UCX_Wall(hidden)");
  EXPECT_EQ(roles_of_nodes(R"([{"name": "Wall", "mesh": 0}, {"name": "Wall", "mesh": 0, "translation": [1, 0, 0]},
                               {"name": "UCX_Wall", "mesh": 0, "translation": [1, 0, 0]}])"),
            "Wall Wall(ghost) UCX_Wall(hidden)");
  EXPECT_EQ(
      roles_in(obj(vertices + "v 0 0 9\nv 1 0 9\nv 0 1 9\no Wall\nf 1 2 3\no Wall\nf 4 5 6\no UCX_Wall\nf 1 2 3")),
      "Wall(ghost) Wall UCX_Wall(hidden)");
}

TEST(Ucx, ThatCoversNoMeshStandsOnlyForItsParentOrItsOneSibling) {
  const std::string hull = R"({"name": "UCX_Wall", "mesh": 0, "translation": [0, 0, 50]}, )";
  const std::string walls = R"({"name": "Wall", "mesh": 0}, {"name": "Wall", "mesh": 0})";
  EXPECT_EQ(roles_of_nodes('[' + hull + walls + R"(, {"name": "Room", "children": [2, 0]}])"),
            "Wall Wall(ghost) UCX_Wall(hidden)");
  EXPECT_EQ(roles_of_nodes('[' + hull + walls + R"(, {"name": "Wall", "mesh": 0, "children": [0]}])"),
            "Wall Wall Wall(ghost) UCX_Wall(hidden)");
  EXPECT_EQ(roles_of_nodes('[' + hull + walls + ']'), "UCX_Wall(hidden) Wall Wall");
}

TEST(Ucx, IsMatchedAmongThousandsOfCopiesWithoutTryingEveryPair) {
  constexpr int copies = 3000;
  std::string text;
  std::string wanted;
  for (int copy = 0; copy < copies; ++copy) {
    const std::string z = std::to_string(copy * 7 % copies) + '\n';
    text.append("v 0 0 " + z).append("v 1 0 " + z).append("v 0 1 " + z).append("o Wall\nf -3 -2 -1\n");
    if (copy % 2 == 0) text += "o UCX_Wall\nf -3 -2 -1\n";
    wanted += copy % 2 == 0 ? " Wall(ghost) UCX_Wall(hidden)" : " Wall";
  }
  EXPECT_TRUE(' ' + roles_in(obj(text, {.matching_steps = std::uint64_t{30} * copies})) == wanted);
  EXPECT_TRUE(fails_with(obj(text, {.matching_steps = 100}), {R"(collision meshes of "wall")", "limit of 100"}));
}

TEST(NavmeshAndOcconly, NeitherCollideNorAreDrawn) {
  EXPECT_EQ(roles_of({"a-navmesh", "b-OccOnly.001", "c-occ", "Navmesh"}),
            "a-navmesh(hidden)(ghost) b-OccOnly.001(hidden)(ghost) c-occ Navmesh");
}

TEST(InvisibleNode, CollidesButIsNotDrawnAndNorAreItsChildren) {
  EXPECT_EQ(roles_of_nodes(R"([{"name": "a", "mesh": 0, "children": [1],
                                "extensions": {"KHR_node_visibility": {"visible": false}}},
                               {"name": "b", "mesh": 0, "extensions": {"KHR_node_visibility": {"visible": true}}},
                               {"name": "c", "mesh": 0, "extensions": {"KHR_node_visibility": {}}}])"),
            "a(hidden) b(hidden) c");
}

TEST(ObjGroup, AnswersToEachOfItsNames) {
  EXPECT_EQ(roles_in(obj(vertices + "g Floor Level\nf 1 2 3\ng Lamp_noimp Level\nf 1 2 3\ng a-colonly b\nf 1 2 3")),
            "Floor Level a-colonly b(hidden)");
  EXPECT_EQ(roles_in(obj(vertices + "g Level Wall\nf 1 2 3\ng Level UCX_Wall\nf 1 2 3")),
            "Level Wall(ghost) Level UCX_Wall(hidden)");
}

TEST(ObjGroup, IsOneThingThoughItIsStatedAgainForEachMaterial) {
  EXPECT_EQ(roles_in(obj(vertices + "g Wall\nusemtl a\nf 1 2 3\ng Wall\nusemtl b\nf 1 2 3\ng UCX_Wall\nf 1 2 3")),
            "Wall(ghost) Wall(ghost) UCX_Wall(hidden)");
}

TEST(ObjName, IsKeptAsItsBytes) {
  EXPECT_EQ(roles_in(obj(vertices + "# caf\xe9\no T\xfcr\nf 1 2 3\no UCX_T\xfcr\nf 1 2 3")),
            "T\xfcr(ghost) UCX_T\xfcr(hidden)");
}

TEST(NamelessNode, AnswersToItsMeshAndToAParentWithNoMesh) {
  GltfFile file;
  file.set("/scenes", "null").set("/nodes", R"([{"name": "Wall", "children": [1]}, {"mesh": 0},
                                                {"name": "UCX_Wall", "children": [3]}, {"mesh": 0}])");
  EXPECT_EQ(roles_in(file.read()), "Wall(ghost) UCX_Wall(hidden)");
  EXPECT_EQ(roles_in(file.set("/meshes/0/name", R"("Cube")").read()), "Cube(ghost) Cube(hidden)");
  EXPECT_TRUE(fails_with(file.set("/meshes/0/name", R"("Cube-noimp")").read(), {"has no triangles"}));
}

TEST(CollisionMesh, HoldsOnlyThePartsThatCollide) {
  Model model = obj(vertices + "v 0 50 0\no Tree\nf 1 2 4\no UCX_Tree\nf 1 2 3").value();
  const Mesh mesh = collision_mesh(model).value();
  EXPECT_EQ(mesh.triangle_count(), 1);
  EXPECT_EQ(mesh.bounds(), (Bounds{{0, 0, 0}, {1, 1, 0}}));
  model.parts[1].triangle_count = 2;
  EXPECT_EQ(collision_mesh(model).error().message, "part \"UCX_Tree\": its run goes past the model's 2 triangles");
}

TEST(CollisionMesh, LosesNoPrecisionToAFarPartThatDoesNotCollide) {
  const Model model = obj("v 0 0 0\nv 0.001 0 0\nv 0 0.001 0\nv 1e9 1e9 0\no Sky\nf 1 2 4\no UCX_Sky\nf 1 2 3").value();
  const Mesh mesh = collision_mesh(model).value();
  ASSERT_EQ(mesh.triangle_count(), 1);
  EXPECT_NEAR(mesh.bounds().high.x, 0.001, 1e-9);
}

}  // namespace naming_rules_test
}  // namespace surefoot::import
