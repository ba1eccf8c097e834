#include "editor/tools/scatter_brush.hpp"
#include "editor/tools/tool_fixture.hpp"

namespace surefoot::editor {
namespace brushes_test {

class Brushes : public ToolTest {
 protected:
  Brushes() { tools.set_tool(Tool::sculpt); }

  /// The height of the ground, in character heights. Nothing over a hole.
  [[nodiscard]] std::optional<double> ground_at(double x, double z) const {
    const auto hit = scene.world().cast_ray(at(x, 20, z), Vec3{0, -40, 0} * body);
    return hit ? std::optional(20 - 40 * hit->fraction) : std::nullopt;
  }
  [[nodiscard]] double height(double x, double z) const { return ground_at(x, z).value(); }
  [[nodiscard]] const std::vector<LevelStroke>& strokes() const {
    return std::get<TerrainShape>(object(ground).shape).strokes;
  }

  void hold(Brush brush, const Vec3& place, double seconds) {
    settings.brush.sculpt = brush;
    press(place);
    wait(seconds);
    release();
  }

  /// How many tufts are drawn within one character height of a point.
  int tufts_near(const Vec3& place) {
    scene.finish_rebuild();
    int count = 0;
    for (const auto& batch : render_scene().batches) {
      for (const viewer::Placement& tuft : batch->placements) {
        if (batch->is_detail && length(tuft.transform.position - place) < body) ++count;
      }
    }
    return count;
  }
};
INSTANTIATE_TEST_SUITE_P(Sizes, Brushes, all_scales(), testing::PrintToStringParamName());

TEST_P(Brushes, GrowAHillInPlaceThatCollidesAtOnceAndIsOneLineAndOneUndoEntry) {
  const std::string before = text();
  press(at(2, 0, 2));
  const double first = height(2, 2);
  EXPECT_GT(first, 0.05);
  wait(2);
  EXPECT_NEAR(height(2, 2), first + 0.95, 0.05);
  EXPECT_NEAR(height(1, 2), height(3, 2), 0.05);
  EXPECT_NEAR(height(4, 2), 0, 1e-4);
  release();
  EXPECT_EQ(strokes().size(), 1U);
  EXPECT_EQ(undo_all(), 1);
  EXPECT_EQ(text(), before);
  EXPECT_NEAR(height(2, 2), 0, 1e-4);
}

TEST_P(Brushes, LayTheSameEvenRidgeAtAnySpeed) {
  std::vector<double> heights;
  for (const int frames : {1, 25}) {
    press(at(-4, 0, 2));
    slide(pixel(at(4, 0, 2)), frames);
    release();
    for (const double x : {-2.0, -0.3, 0.0, 1.9}) heights.push_back(height(x, 2));
    EXPECT_EQ(undo_all(), 1);
  }
  for (const double one : heights) EXPECT_NEAR(one, 0.37, 0.03);
}

TEST_P(Brushes, LowerWithShiftAndAreCancelledByEscape) {
  input.shift = true;
  press(at(2, 0, 2));
  wait(0.5);
  EXPECT_LT(height(2, 2), -0.2);
  EXPECT_TRUE(tools.cancel());
  wait(0.5);
  EXPECT_NEAR(height(2, 2), 0, 1e-4);
  EXPECT_EQ(undo_all(), 0);
}

TEST_P(Brushes, SmoothASpikeAndFlattenToTheHeightOfThePress) {
  edit(SpliceStrokes{0, {0, 0, {{Brush::raise, Vec3{18, 0, 18} * body, {}, 0.4 * body, body / 2}}}});
  hold(Brush::smooth, at(2, 0.25, 2), 1);
  EXPECT_LT(height(2, 2), 0.25);
  EXPECT_GT(height(2.5, 2), 0.01);

  edit(SpliceStrokes{0, {0, 0, {{Brush::raise, Vec3{13, 0, 18} * body, {}, body, body}}}});
  settings.brush.sculpt = Brush::flatten;
  press(at(-3, 1, 2));
  slide(pixel(at(-3, 0, -1)));
  wait(1.5);
  release();
  EXPECT_NEAR(height(-3, -1), 1, 0.01);
}

TEST_P(Brushes, LeadARampUpToABoxAndSayHowSteepItIs) {
  add_box(at(3, 0, 2), {1, 2, 1});
  settings.brush.sculpt = Brush::ramp;
  press(at(-3, 0, 2));
  slide(pixel(at(3, 2, 2)));
  EXPECT_EQ(label_text(), "18.4°\n");
  release();
  EXPECT_EQ(strokes().size(), 1U);
  EXPECT_NEAR(height(0, 2), 1, 0.02);
  EXPECT_NEAR(height(-1.5, 2.5), 0.5, 0.02);

  document.undo();
  press(at(2, 0, 0.9));
  slide(pixel(at(3, 2, 2)));
  EXPECT_NE(label_text().find("too steep"), std::string::npos) << label_text();
  slide(pixel(at(2, 0, 0.9)));
  release();
  EXPECT_EQ(undo_all(), 1);
}

TEST_P(Brushes, CutAHoleAndFillItAgain) {
  settings.brush.sculpt = Brush::cut;
  drag(at(-3, 0, 3), at(3, 0, 3));
  for (const double x : {-3.0, 0.1, 3.0}) EXPECT_FALSE(ground_at(x, 3));
  EXPECT_TRUE(ground_at(0, 0));
  input.shift = true;
  click(at(0, 0, 3));
  EXPECT_TRUE(ground_at(0.1, 3));
  EXPECT_FALSE(ground_at(3, 3));
}

TEST_P(Brushes, WorkInTheWorldsLengthsOnATerrainThatIsTurnedAndScaled) {
  edit(SetPose{0, at(-16, 0, 16), Vec3{0, 90, 0}, Vec3{2, 4, 2}});
  hold(Brush::raise, at(2, 0, 2), 2);
  EXPECT_NEAR(height(2, 2), 1.03, 0.06);
  EXPECT_NEAR(height(4, 2), 0, 1e-4);
}

TEST_P(Brushes, GiveTheGroundThatTheSavedLevelPlaysOn) {
  drag(at(-3, 0, 3), at(3, 0, 1));
  hold(Brush::lower, at(2, 0, -2), 0.4);
  hold(Brush::smooth, at(0, 0, 2), 0.4);
  const LevelWorld saved = build_world(parse_level(text()).value()).value();
  const auto& played = std::get<Terrain>(saved.world.find(saved.ids[0])->shape);
  int differences = 0;
  for (std::uint32_t i = 0; i < 129 * 129; ++i) {
    if (played.sample(i % 129, i / 129) != scene.terrain_of(0)->sample(i % 129, i / 129)) ++differences;
  }
  EXPECT_EQ(differences, 0);
  EXPECT_FALSE(played.is_flat());
}

TEST_P(Brushes, SayThatThereIsNoTerrainUnderThePointer) {
  click(at(20, 2, 40));
  EXPECT_EQ(tools.take_rejections().size(), 1U);
  EXPECT_EQ(undo_all(), 0);
}

TEST_P(Brushes, AreSizedByTheWheelAndByTheHero) {
  const double radius = settings.brush.radius;
  input.control = true;
  point({640, 400});
  turn_wheel(5);
  EXPECT_NEAR(settings.brush.radius / radius, 2, 0.05);
  turn_wheel(-1000);
  EXPECT_NEAR(settings.brush.radius, min_brush_radius * body, body / 1000);
  edit(Splice<LevelCharacter>{0, 1, {{.name = "hero", .height = 10 * body}}});
  EXPECT_NEAR(tools.settings().brush.radius / radius, 10, 0.01);
}

TEST_P(Brushes, StartAPatchOfGrassInOneUndoEntryAndEraseFromIt) {
  tools.set_tool(Tool::scatter);
  drag(at(-4, 0, 3), at(4, 0, 3));
  ASSERT_EQ(level().scatter.size(), 1U);
  for (const double x : {-4.0, 0.0, 4.0}) EXPECT_GT(tufts_near(at(x, 0, 3)), 50);
  EXPECT_EQ(tufts_near(at(0, 0, 0)), 0);
  input.shift = true;
  click(at(0, 0, 3));
  EXPECT_EQ(tufts_near(at(0, 0, 3)), 0);
  EXPECT_GT(tufts_near(at(4, 0, 3)), 50);
  EXPECT_EQ(undo_all(), 2);
  EXPECT_TRUE(level().scatter.empty());
}

TEST_P(Brushes, PaintTheSelectedPatch) {
  ASSERT_FALSE(add_empty_grass(document));
  ASSERT_FALSE(add_empty_grass(document));
  document.select({{ItemKind::scatter, 0}});
  tools.set_tool(Tool::scatter);
  click(at(1, 0, 1));
  ASSERT_EQ(level().scatter[0].dabs.size(), 1U);
  EXPECT_TRUE(is_near(level().scatter[0].dabs[0].position, at(1, 0, 1), body / 20));
  EXPECT_TRUE(level().scatter[1].dabs.empty());
  EXPECT_EQ(undo_all(), 3);
}

}  // namespace brushes_test
}  // namespace surefoot::editor
