#include "editor/tools/tool_fixture.hpp"
#include "io/temporary_folder.hpp"

namespace surefoot::editor {
namespace sight_test {

/// The hero looks from the start along +Z, at a wall.
class Sight : public ToolTest {
 protected:
  Sight() {
    add_box(at(0, 0, 6), {2, 2, 0.2});
    tools.set_tool(Tool::sight);
    click(at(0, 0.9, 5.9));
  }

  [[nodiscard]] bool says(const std::string& words) const { return label_text().find(words) != std::string::npos; }
  [[nodiscard]] BoxShape gate() const { return {Vec3{2, 2, 0.5} * body, Vec3{0, body, 0}}; }
  [[nodiscard]] LevelLook pole_at(double x) const {
    return {.shape = BoxShape{Vec3{0.1, 2, 0.1} * body, Vec3{x, 1, 0} * body}};
  }
};

INSTANTIATE_TEST_SUITE_P(Scales, Sight, all_scales(), testing::PrintToStringParamName());

TEST_P(Sight, PassesTheHitShapeOfACheckpointAndStopsAtItsFlag) {
  LevelObject checkpoint{.name = "flag", .shape = gate(), .position = at(0, 0, 3), .role = Role::checkpoint};
  checkpoint.look = pole_at(0.9);
  const Item flag = add(checkpoint);
  EXPECT_TRUE(says("in sight")) << label_text();
  checkpoint.look = pole_at(0);
  edit(Splice<LevelObject>{flag.index, 1, {checkpoint}});
  EXPECT_TRUE(says("hidden by " + object(flag).name)) << label_text();
}

TEST_P(Sight, PassesWhatIsNotDrawnOrIsTranslucent) {
  add({.shape = gate(), .position = at(0, 0, 1), .role = Role::checkpoint});
  add({.shape = gate(), .position = at(0, 0, 2), .role = Role::checkpoint, .look = LevelLook{.visible = false}});
  add({.shape = gate(), .position = at(0, 0, 3), .look = LevelLook{.visible = false}});
  add({.shape = gate(), .position = at(0, 0, 4), .look = pole_at(0.9)});
  EXPECT_TRUE(says("in sight")) << label_text();
}

TEST_P(Sight, StopsAtALookWhoseHitShapeTheHeroStandsIn) {
  add({.shape = BoxShape{Vec3{4, 4, 8} * body}, .position = at(0, 0, 2), .role = Role::trigger, .look = pole_at(0)});
  EXPECT_TRUE(says("hidden by")) << label_text();
}

TEST_P(Sight, StopsAtScatteredPropsAndNotAtGrass) {
  LevelScatter patch{.name = "wood", .density = 8 / (body * body), .everywhere = false};
  patch.dabs.push_back({.position = at(0, 0, 3), .radius = 1.5 * body});
  edit(Splice<LevelScatter>{0, 0, {patch}});
  scene.finish_rebuild();
  EXPECT_TRUE(says("in sight")) << label_text();
  patch.look = LevelLook{.shape = BoxShape{Vec3{0.6, 4, 0.6} * body}};
  edit(Splice<LevelScatter>{0, 1, {patch}});
  scene.finish_rebuild();
  EXPECT_TRUE(says("hidden by wood")) << label_text();
}

/// One triangle that covers the square from -1 to 1 in X and Y. The texture's quarter at -X and +Y is transparent.
constexpr const char* leaf_gltf =
    R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
  "materials": [{"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
  "textures": [{"source": 0}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
                {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "VEC2", "count": 3}],
  "bufferViews": [{"buffer": 0, "byteLength": 60}],
  "buffers": [{"byteLength": 60, "uri": "data:application/octet-stream;base64,)"
    R"(AACAvwAAgD8AAAAAAABAQAAAgD8AAAAAAACAvwAAQMAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAABA"}],
  "images": [{"uri": "data:image/png;base64,)"
    R"(iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAYAAABytg0kAAAAEklEQVR42mNgSGZgAOL/EAKIAR60BIoyW2HBAAAAAElFTkSuQmCC"}]})";

TEST_P(Sight, PassesWhereATextureIsCutOut) {
  const TemporaryFolder folder;
  const Item leaf = add({.name = "leaf",
                         .shape = ModelShape{folder.write("leaf.gltf", leaf_gltf).string()},
                         .position = at(0, 0.9, 3),
                         .scale = Vec3{body, body, body}});
  for (const double x : {-0.5, 0.5}) {
    for (const double y : {-0.5, 0.5}) {
      edit(SetPose{leaf.index, at(-x, 0.9 - y, 3), {}, object(leaf).scale});
      scene.finish_rebuild();
      EXPECT_TRUE(says(x < 0 && y > 0 ? "in sight" : "hidden by leaf")) << x << ", " << y << ": " << label_text();
    }
  }
}

}  // namespace sight_test
}  // namespace surefoot::editor
