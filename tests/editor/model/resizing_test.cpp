#include <array>
#include <cstdio>

#include "base/linear.hpp"
#include "editor/model/documents.hpp"
#include "editor/model/placement.hpp"

namespace surefoot::editor {
namespace resizing_test {

Bounds world_bounds_of(const EditorDocument& document, const std::string& name) {
  const LevelObject& object = object_in(document, name);
  const Bounds own = shape_bounds(object.shape);
  return bounds_of(Box{own.high - own.low, center_of(own)}, transform_of(object));
}

TEST(Resizing, MakesCoverAsTallAsIsTypedInOneUndoEntry) {
  EditorDocument document = document_with({Prefab::box});
  const std::string before = text_of(document);
  InspectorModel inspector = inspector_for(document, "box");
  inspector.begin_edit(InspectorModel::EditMode::typing);
  for (const double typed : {0.0, 0.3}) inspector.set_axis("shape.size", 1, typed);
  inspector.end_edit();
  EXPECT_EQ(std::get<BoxShape>(object_in(document, "box").shape), (BoxShape{{1.5, 0.3, 1.5}, Vec3{0, 0.15, 0}}));
  EXPECT_EQ(object_in(document, "box").position, (Vec3{3.6, 0, 0}));
  document.undo();
  EXPECT_EQ(text_of(document), before);
}

TEST(Resizing, LeavesEveryShapeOnTheGround) {
  for (const double height : {0.3, 1.8}) {
    EditorDocument document = document_with({Prefab::sphere, Prefab::capsule, Prefab::ramp, Prefab::box}, height);
    inspector_for(document, "sphere").set("shape.radius", 2.0);
    inspector_for(document, "capsule").set("shape.height", 7.0);
    inspector_for(document, "ramp").set("shape", std::string("box"));
    inspector_for(document, "box").set("shape", std::string("cylinder"));
    for (const char* name : {"sphere", "capsule", "ramp", "box"}) {
      EXPECT_NEAR(world_bounds_of(document, name).low.y, 0, 1e-3) << name;
    }
    EXPECT_NEAR(world_bounds_of(document, "sphere").high.y, 4, 1e-9);
    EXPECT_NEAR(world_bounds_of(document, "capsule").high.y, 7, 1e-9);
  }
}

TEST(Resizing, KeepsADoorOnItsHingeAndAPickupInTheAir) {
  EditorDocument document = document_with({Prefab::door, Prefab::pickup});
  inspector_for(document, "door").set_axis("shape.size", 0, 2);
  EXPECT_EQ(std::get<BoxShape>(object_in(document, "door").shape).center, (Vec3{1, 1.2, 0}));
  inspector_for(document, "pickup").set("shape.radius", 0.5);
  EXPECT_NEAR(center_of(world_bounds_of(document, "pickup")).y, 0.9, 1e-9);
}

TEST(Resizing, RaisesTheMiddleOfWhatStands) {
  EditorDocument document(
      Level{.objects = {{.name = "post", .shape = CylinderShape{1, 2}, .position = Vec3{0, 1, 0}}}});
  InspectorModel inspector = inspector_for(document, "post");
  inspector.set_standing_test([&](std::size_t i) { return shape_bounds(document.level().objects[i].shape); });
  inspector.set("shape.height", 5.0);
  EXPECT_EQ(object_in(document, "post").position, (Vec3{0, 2.5, 0}));
  inspector.set_axis("scale", 1, 2);
  EXPECT_EQ(object_in(document, "post").position, (Vec3{0, 5, 0}));
}

TEST(Numbers, AreShownWithNoExponent) {
  const auto shown = [](double number, double step) {
    const ShownNumber as = shown_number(number, step);
    std::array<char, 64> text{};
    const int size = std::snprintf(text.data(), text.size(), as.format.c_str(), as.number);
    return std::string(text.data(), size);
  };
  EXPECT_EQ(shown(1e-5, 0.01), "0.00001");
  EXPECT_EQ(shown(-3e-17, 0.01), "0");
  EXPECT_EQ(shown(0, 0.01), "0");
  EXPECT_EQ(shown(1.5, 0.01), "1.5");
  EXPECT_EQ(shown(1.0 / 3, 0.01), "0.3333");
  EXPECT_EQ(shown(9.99999, 0.01), "10");
  EXPECT_EQ(shown(120'000, 1000), "120000");
  EXPECT_EQ(shown(-4'000'000.25, 0.01), "-4000000.25");
}

}  // namespace resizing_test
}  // namespace surefoot::editor
