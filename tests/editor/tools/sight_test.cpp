#include "editor/tools/tool_fixture.hpp"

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

}  // namespace sight_test
}  // namespace surefoot::editor
