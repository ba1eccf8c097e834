#include <string>
#include <utility>

#include "import/gltf_file.hpp"
#include "import/material_table.hpp"
#include "surefoot/character.hpp"
#include "surefoot/world.hpp"

namespace surefoot::import {
namespace materials_test {

const std::string corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const std::string first_material = "/meshes/0/primitives/0/material";

/// The material of each triangle that collides, with "-" for none.
std::string materials_in(const Result<Model>& model) {
  if (!model) return model.error().message;
  const Result<Mesh> mesh = collision_mesh(*model);
  if (!mesh) return mesh.error().message;
  std::string text;
  for (std::uint32_t i = 0; i < mesh->triangle_count() + mesh->dropped_count(); ++i) {
    text += (i == 0 ? "" : "|") + std::string(mesh->material(i).empty() ? "-" : mesh->material(i));
  }
  return text;
}

GltfFile& add_primitive(GltfFile& file, int mesh, int material) {
  const std::string list = "/meshes/" + std::to_string(mesh) + "/primitives";
  const std::string primitive = R"({"attributes": {"POSITION": 0}, "material": )" + std::to_string(material) + '}';
  return mesh == 0 ? file.set(list + "/-", primitive) : file.set(list, '[' + primitive + ']');
}

TEST(Materials, AreNamedForTheGroundContactsAndRaysPastDroppedAndClippedFaces) {
  const Model model = obj("v 0 0 0\nv 0 0 4\nv 2 0 4\nv 2 0 2\nv 4 0 2\nv 4 0 0\nv 4 0 4\nv 0 3 0\nv 0 3 4\n"
                          "o Leaves-navmesh\nusemtl Leaf\nf 1 2 3\n"
                          "o Yard\nusemtl Sliver\nf 1 1 2\n"
                          "usemtl Wet grass\nf 1 2 3 4 5 6\n"
                          "usemtl Sand\nf 4 3 7 5\n"
                          "g Wall\nusemtl Brick\nf 1 8 9 2\n")
                          .value();
  World world;
  world.add(collision_mesh(model).value()).value();
  for (int x = 0; x < 4; ++x) {
    for (int z = 0; z < 4; ++z) {
      const WorldHit hit = world.cast_ray({x + 0.3, 1, z + 0.6}, {0, -2, 0}).value();
      EXPECT_EQ(world.material(hit), x >= 2 && z >= 2 ? "Sand" : "Wet grass") << x << ' ' << z;
    }
  }
  const CharacterSettings settings;
  Scratch scratch;
  CharacterState body = place(world, settings, {3, 0, 3});
  EXPECT_EQ(world.material(body.ground), "Sand");
  bool has_met_brick = false;
  for (int tick = 0; tick < 64; ++tick) {
    for (const Contact& contact : step(world, settings, body, {.move = {-1, 0, 0}}, 1.0 / 64, scratch).contacts) {
      has_met_brick |= world.material(contact) == "Brick";
    }
  }
  EXPECT_EQ(world.material(body.ground), "Wet grass");
  EXPECT_TRUE(has_met_brick);
}

TEST(Materials, OfAnObjLastUntilTheNextUsemtl) {
  const Result<Model> model = obj(corners +
                                  "f 1 2 3\nusemtl Unused\nusemtl A\nf 1 2 3\nf 1 2\no Next\nf 1 2 3\n"
                                  "o Lamp-noimp\nusemtl Glass\nf 1 2 3\no Last\nusemtl\nf 1 2 3\n"
                                  "usemtl (null)\nf 1 2 3\nusemtl Material #2\nf 1 2 3\nusemtl A\nf 1 2 3\n");
  EXPECT_EQ(materials_in(model), "-|A|A|-|-|Material #2|A");
  EXPECT_EQ(model->materials.names, (std::vector<std::string>{"", "A", "Material #2"}));
}

TEST(Materials, OfAGltfFollowMirroredInstancesAndAreNumberedIfNameless) {
  GltfFile file;
  file.set("/materials", R"([{"name": "Stone"}, {}, {"name": "Stone"}])");
  for (const int material : {0, 1, 2}) add_primitive(file, 0, material);
  file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE",
           file.add_accessor(bytes_of<float>({1, 1, 1, -3, 1, 1}), 5126, "VEC3", 2));
  EXPECT_EQ(materials_in(file.read()), "-|Stone|material_1|Stone|-|Stone|material_1|Stone");
  EXPECT_EQ(file.read()->materials.names.size(), 3);
  ModelLook look;
  EXPECT_EQ(read_model(file.glb(), ModelFormat::gltf, {.look = &look})->materials, file.read()->materials);
}

TEST(Materials, AreThoseOfTheHullThatCollides) {
  GltfFile file;
  file.set("/materials", R"([{"name": "Paint"}, {"name": "Wood"}])").set(first_material, 0);
  add_primitive(file, 1, 1).set("/scenes/0/nodes", "[0, 1]");
  file.set("/nodes", R"([{"name": "Door", "mesh": 0}, {"name": "UCX_Door", "mesh": 1}])");
  EXPECT_EQ(materials_in(file.read()), "Wood");
  file.set("/meshes/1/primitives/0/material", "null");
  EXPECT_EQ(collision_mesh(*file.read())->memory_bytes(), collision_mesh(*GltfFile().read())->memory_bytes());
}

TEST(Materials, PassToAConvexColliderOnlyIfItsMeshHasJustOne) {
  GltfFile file;
  file.set("/materials", R"([{"name": "Rock"}, {"name": "Moss"}])").set(first_material, 0);
  file.set_positions({0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}).set_indices({0, 1, 2, 0, 1, 3});
  file.set("/extensions/OMI_physics_shape/shapes", R"([{"type": "convex", "convex": {"mesh": 0}}])");
  file.set("/nodes/0/extensions/OMI_physics_body/collider/shape", 0);
  EXPECT_EQ(materials_in(file.read()), "Rock|Rock|Rock|Rock");
  EXPECT_EQ(materials_in(add_primitive(file, 0, 1).read()), "-|-|-|-");
}

TEST(Materials, ThatAreBrokenDoNotStopAModelFromLoading) {
  for (const char* reference : {"1", "-1", "0.5", "\"Stone\"", "{}"}) {
    EXPECT_EQ(materials_in(GltfFile().set("/materials", "[{}]").set(first_material, reference).read()), "-");
  }
  for (const char* list : {"null", "7", "{}", "[]"}) {
    EXPECT_EQ(materials_in(GltfFile().set("/materials", list).set(first_material, 0).read()), "-");
  }
  for (const char* list : {"[null]", "[7]", R"([{"name": 7}])", R"([{"name": ""}])"}) {
    EXPECT_EQ(materials_in(GltfFile().set("/materials", list).set(first_material, 0).read()), "material_0");
  }
}

TEST(Materials, TakeMemoryOnlyInAModelThatHasThem) {
  std::string faces;
  for (int i = 0; i < 500; ++i) faces += "f 1 2 3\n";
  const Model plain = obj(corners + faces + "usemtl Unused\n").value();
  EXPECT_EQ(plain.materials.names.capacity() + plain.materials.of_triangle.capacity(), 0);
  const Model named = obj(corners + "usemtl " + std::string(300, 'a') + '\n' + faces).value();
  const std::size_t extra = collision_mesh(named)->memory_bytes() - collision_mesh(plain)->memory_bytes();
  EXPECT_EQ(extra, 2 * 500 + 300 + 2 * sizeof(std::string));
}

TEST(Materials, PastTheLimitOfNamesAreLeftOut) {
  MaterialTable table;
  for (int i = 1; i <= 65537; ++i) table.add_triangles(1, table.number_of(std::to_string(i)));
  table.add_triangles(1, table.number_of("7"));
  const MeshMaterials materials = std::move(table).finish();
  const auto name_at = [&](std::size_t triangle) { return materials.names.at(materials.of_triangle.at(triangle)); };
  EXPECT_EQ(name_at(65534), "65535");
  EXPECT_EQ(name_at(65535), "");
  EXPECT_EQ(name_at(65536), "");
  EXPECT_EQ(name_at(65537), "7");
}

TEST(Materials, AreNoneForTrianglesThatAGameAddsAndAreCheckedOtherwise) {
  Model model = obj(corners + "usemtl A\nf 1 2 3\n").value();
  model.triangles.push_back({0, 2, 1});
  model.parts.push_back({"added", 1, 1});
  EXPECT_EQ(materials_in(model), "A|-");
  model.materials = {{"A"}, {0}};
  EXPECT_EQ(materials_in(model), "materials: must have one entry for each triangle, or none");
  model.materials = {{"A"}, {0, 1}};
  EXPECT_EQ(materials_in(model), "materials: a triangle has an index beyond the names");
}

}  // namespace materials_test
}  // namespace surefoot::import
