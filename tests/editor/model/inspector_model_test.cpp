#include "editor/model/documents.hpp"
#include "editor/properties/expression.hpp"

namespace surefoot::editor {
namespace inspector_model_test {

using Words = std::vector<std::string>;

Words choices_at(const InspectorModel& inspector, const std::string& path) {
  return inspector.choices(inspector.row(path).value()).options;
}

TEST(TypedNumbers, AreEvaluatedWholeOrNotAtAll) {
  EXPECT_EQ(evaluate_expression("+.5"), 0.5);
  EXPECT_EQ(evaluate_expression("-1e-3"), -0.001);
  EXPECT_EQ(evaluate_expression("0.30000000000000004"), 0.1 * 3);
  EXPECT_EQ(evaluate_expression("0.1*3"), 0.3);
  EXPECT_EQ(evaluate_expression(" 1 - 1/2*3 + -2 "), -2.5);
  for (const char* typed : {"", "-", "1/", "*2", "1/0", "0/0", "1.234.5", "2e", "1e999", "nan", "1/inf", "1 000"}) {
    EXPECT_FALSE(evaluate_expression(typed)) << typed;
  }
}

TEST(InspectorModel, MakesAMovingPlatformAPickupAGoalAndARuleFromChoicesAlone) {
  EditorDocument document = document_with({Prefab::box, Prefab::box, Prefab::box, Prefab::rule});
  InspectorModel lift = inspector_for(document, "box");
  lift.set("motion", "path");
  lift.add("motion.waypoints");
  lift.set("motion.wait", true);
  inspector_for(document, "box 2").set("role", "pickup");
  InspectorModel goal = inspector_for(document, "box 3");
  EXPECT_FALSE(goal.row("needs"));
  goal.set("role", "goal");
  ASSERT_EQ(choices_at(goal, "needs"), Words{"box 2"});
  goal.add("needs", "box 2");
  EXPECT_EQ(choices_at(goal, "needs"), Words{});
  InspectorModel rule = inspector_for(document, {{ItemKind::rule, 0}});
  rule.set("on", "pickup");
  ASSERT_EQ(choices_at(rule, "object"), Words{"box 2"});
  rule.set("object", "box 2");
  ASSERT_EQ(choices_at(rule, "start"), Words{"box"});
  rule.set("start", "box");
  rule.clear("points");

  EXPECT_EQ(name_of(document.level(), {ItemKind::rule, 0}), "on pickup box 2: start box");
  EXPECT_EQ(object_in(document, "box 3").needs, Words{"box 2"});
  const PathMotion* path = path_of(object_in(document, "box"));
  ASSERT_NE(path, nullptr);
  EXPECT_EQ(path->waypoints, (std::vector<Waypoint>{{{3, 0, 0}}, {{6, 0, 0}}}));
  EXPECT_EQ(path->wait, true);
}

TEST(InspectorModel, MakesOneUndoEntryOfADragAndRemakesNoShapeForAMove) {
  EditorDocument document = document_with({Prefab::box});
  const std::string before = text_of(document);
  const Revisions revisions = document.object_revisions()[1];
  InspectorModel inspector = inspector_for(document, "box");
  inspector.begin_edit(InspectorModel::EditMode::dragging);
  for (int i = 1; i <= 30; ++i) {
    inspector.set_axis("position", 1, dragged_to(*inspector.row("position"), 0.1 * i));
    inspector.sync({});
  }
  inspector.end_edit();
  EXPECT_EQ(object_in(document, "box").position, (Vec3{3.6, 3, 0}));
  EXPECT_EQ(document.object_revisions()[1].content, revisions.content);
  EXPECT_EQ(document.undo_name(), "Set position of box");
  document.undo();
  EXPECT_EQ(text_of(document), before);
}

TEST(InspectorModel, KeepsARefusedChangeAsADraftUntilTheLevelTakesIt) {
  EditorDocument document = document_with({Prefab::capsule});
  const std::string before = text_of(document);
  InspectorModel inspector = inspector_for(document, "capsule");
  inspector.set("shape.radius", 2.0);
  inspector.sync({});
  ASSERT_TRUE(inspector.rejection());
  EXPECT_EQ(inspector.rejection()->path, "shape.radius");
  EXPECT_TRUE(inspector.rejection()->reason.starts_with("shape.height: is the whole capsule"))
      << inspector.rejection()->reason;
  EXPECT_EQ(inspector.row("shape.radius")->value, PropertyValue(2.0));
  EXPECT_EQ(text_of(document), before);

  inspector.set("shape.height", 5.0);
  EXPECT_FALSE(inspector.rejection());
  EXPECT_EQ(std::get<CapsuleShape>(object_in(document, "capsule").shape).radius, 2);
  document.undo();
  EXPECT_EQ(text_of(document), before);
}

TEST(InspectorModel, DropsADraftWhenTheLevelOrTheSelectionChanges) {
  EditorDocument document = document_with({Prefab::box, Prefab::sphere});
  InspectorModel inspector = inspector_for(document, "sphere");
  inspector.set("shape.radius", -1.0);
  document.undo();
  inspector.sync({});
  EXPECT_FALSE(inspector.rejection());
  inspector.set("shape.size", Vec3{-1, 1, 1});
  ASSERT_TRUE(inspector.rejection());
  document.select({});
  inspector.sync({});
  EXPECT_FALSE(inspector.rejection());
  EXPECT_TRUE(inspector.row("title"));
}

TEST(InspectorModel, LeavesNoHalfTypedNameWhenTheWholeIsRefused) {
  EditorDocument document = document_with({Prefab::box, Prefab::door});
  const std::uint64_t state = document.state();
  InspectorModel inspector = inspector_for(document, "door");
  inspector.begin_edit(InspectorModel::EditMode::typing);
  for (const char* typed : {"", "b", "bo", "box"}) {
    inspector.set("name", typed);
    inspector.sync({});
  }
  inspector.end_edit();
  inspector.sync({});
  EXPECT_EQ(document.state(), state);
  EXPECT_EQ(inspector.row("name")->value, PropertyValue("box"));
  EXPECT_TRUE(inspector.rejection());
}

TEST(InspectorModel, UpdatesReferencesOnARename) {
  EditorDocument document = document_with({Prefab::door, Prefab::character, Prefab::rule});
  inspector_for(document, {{ItemKind::rule, 1}}).set("swap", "hero");
  InspectorModel door = inspector_for(document, "door");
  door.begin_edit(InspectorModel::EditMode::typing);
  for (const char* typed : {"", "g", "ground", "gate"}) door.set("name", typed);
  door.end_edit();
  EXPECT_EQ(name_of(document.level(), {ItemKind::rule, 0}), "on use gate: open gate");
  inspector_for(document, {{ItemKind::character, 0}}).set("name", "ape");
  EXPECT_EQ(document.level().player.character, "ape");
  EXPECT_EQ(document.level().rules[1].swap, "ape");
}

TEST(InspectorModel, ChangesEverySelectedItemThatHasTheField) {
  EditorDocument document = document_with({Prefab::box, Prefab::sphere, Prefab::goal});
  InspectorModel inspector = inspector_for(document, {object_called(document, "sphere"),
                                                      {ItemKind::player},
                                                      object_called(document, "goal"),
                                                      object_called(document, "box")});
  inspector.set_axis("position", 2, 7);
  inspector.set("one_way", true);
  inspector.set_axis("shape.size", 0, 9);
  EXPECT_EQ(object_in(document, "box").position, (Vec3{3.6, 0, 7}));
  EXPECT_EQ(object_in(document, "sphere").position, (Vec3{7.2, 0, 7}));
  EXPECT_EQ(object_in(document, "sphere").one_way, true);
  EXPECT_FALSE(object_in(document, "goal").one_way);
  EXPECT_EQ(std::get<BoxShape>(object_in(document, "goal").shape).size, (Vec3{9, 2.5, 2}));
  EXPECT_EQ(document.undo_name(), "Set size of 3 items");
}

TEST(InspectorModel, LeavesNoTraceOfWhatIsPutBack) {
  EditorDocument document = document_with({Prefab::door});
  const std::string before = text_of(document);
  InspectorModel inspector = inspector_for(document, "door");
  inspector.set("look.visible", false);
  inspector.set("motion.wait", false);
  inspector.add("look.color");
  EXPECT_NE(text_of(document), before);
  inspector.clear("look.color");
  inspector.set("motion.wait", true);
  inspector.set("look.visible", true);
  EXPECT_EQ(text_of(document), before);
}

TEST(InspectorModel, AppliesConstraintsToOtherFields) {
  EditorDocument document = document_with({Prefab::sphere, Prefab::rule, Prefab::goal, Prefab::rule, Prefab::intent});
  InspectorModel sphere = inspector_for(document, "sphere");
  sphere.set_axis("scale", 2, 3);
  EXPECT_EQ(object_in(document, "sphere").scale, (Vec3{3, 3, 3}));
  sphere.set("one_way", true);
  sphere.set("role", "hazard");
  EXPECT_EQ(object_in(document, "sphere").role, Role::hazard);
  sphere.set("shape", "box");
  EXPECT_EQ(std::get<BoxShape>(object_in(document, "sphere").shape).center, (Vec3{0, 0.5, 0}));

  inspector_for(document, {{ItemKind::rule, 1}}).set("on", "hit");
  EXPECT_EQ(name_of(document.level(), {ItemKind::rule, 1}), "on hit: 10 points");
  inspector_for(document, {{ItemKind::intent, 0}}).clear("radius");
  EXPECT_FALSE(document.level().intended[0].position);

  inspector_for(document, {{ItemKind::player}}).clear("position");
  InspectorModel settings = inspector_for(document, std::vector<Item>{});
  settings.sync({1, 2, 3});
  settings.set("up", "point");
  EXPECT_EQ(document.level().player.position, (Vec3{1, 2, 3}));
}

TEST(InspectorModel, KeepsATerrainsHeightsInPlaceWhileItsSizeIsTyped) {
  EditorDocument document(Level{.objects = {{"hill", TerrainShape{3, 2, 1, {{1, 2, 3, 4, 5, 6}}}}}});
  const auto terrain = [&] { return std::get<TerrainShape>(object_in(document, "hill").shape); };
  InspectorModel inspector = inspector_for(document, "hill");
  inspector.begin_edit(InspectorModel::EditMode::typing);
  for (const double columns : {2, 0, 4}) inspector.set("shape.columns", columns);
  inspector.end_edit();
  EXPECT_EQ(terrain().heights, (std::vector<double>{1, 2, 3, 3, 4, 5, 6, 6}));
  EXPECT_EQ(inspector.rows("shape.heights", 4, 2).at(1).value, PropertyValue(5.0));
  inspector.add("shape.noise");
  EXPECT_TRUE(terrain().noise);
  EXPECT_FALSE(terrain().heights);
}

TEST(InspectorModel, ReordersAndRemovesEntries) {
  EditorDocument document = document_with({Prefab::platform});
  InspectorModel inspector = inspector_for(document, "platform");
  inspector.add("motion.waypoints");
  inspector.move_up("motion.waypoints.1");
  inspector.clear("motion.waypoints.1");
  EXPECT_EQ(path_of(object_in(document, "platform"))->waypoints, (std::vector<Waypoint>{{{3, 3, 0}}}));
  inspector.clear("motion.waypoints.0");
  EXPECT_EQ(inspector.rejection().value().reason, "motion.waypoints: must hold at least one");
}

TEST(InspectorModel, ShowsDefaultsAndDragsInProportionToTheHero) {
  for (const double height : {0.018, 1.8, 18.0}) {
    EditorDocument document = document_with({Prefab::box}, height);
    const PropertyRow jump = *inspector_for(document, {{ItemKind::character, 0}}).row("jump_height");
    EXPECT_FALSE(jump.is_set);
    EXPECT_DOUBLE_EQ(std::get<double>(jump.value), height / 1.8);
    EXPECT_DOUBLE_EQ(inspector_for(document, "box").row("position")->step, height / 180);
  }
}

TEST(InspectorModel, ShowsTheValuesThatBrakingAndAirDragFollow) {
  EditorDocument document = document_with({});
  InspectorModel hero = inspector_for(document, {{ItemKind::character, 0}});
  hero.set("run_up_time", 0.7);
  hero.set("air_control", 0.2);
  EXPECT_EQ(hero.row("braking_time")->value, PropertyValue(0.7));
  EXPECT_EQ(hero.row("air_drag")->value, PropertyValue(0.2));
  EXPECT_FALSE(hero.row("air_drag")->is_set);
}

TEST(InspectorModel, KeepsAnAbilityWithNoStatedNumbersAndScalesItWithTheHero) {
  EditorDocument document = document_with({});
  const std::string before = text_of(document);
  InspectorModel hero = inspector_for(document, {{ItemKind::character, 0}});
  for (const char* ability : {"dash", "wall_jump"}) {
    EXPECT_TRUE(hero.row(ability)->is_absent);
    hero.add(ability);
  }
  hero.set("dash.time", 0.5);
  hero.clear("dash.time");
  EXPECT_EQ(document.level().characters[0].dash, LevelDash{});
  hero.set("height", 3.6);
  EXPECT_EQ(hero.row("dash.distance")->value, PropertyValue(8.0));
  EXPECT_EQ(hero.row("wall_jump.speed")->value, PropertyValue(10.0));
  EXPECT_EQ(hero.row("climb_speed")->value, PropertyValue(4.0));
  hero.set("height", 1.8);
  hero.clear("dash");
  hero.clear("wall_jump");
  EXPECT_EQ(text_of(document), before);
}

TEST(InspectorModel, TellsAllModesFromNoneAndFromSome) {
  EditorDocument document = document_with({});
  const auto modes = [&] { return document.level().characters[0].modes; };
  InspectorModel hero = inspector_for(document, {{ItemKind::character, 0}});
  hero.add("modes");
  EXPECT_EQ(modes(), std::vector<std::string>{});
  hero.add("modes", "glide");
  EXPECT_EQ(modes(), std::vector<std::string>{"glide"});
  hero.clear("modes.0");
  EXPECT_EQ(modes(), std::vector<std::string>{});
  hero.clear("modes");
  EXPECT_FALSE(modes());
}

TEST(InspectorModel, GivesAnyShapeAnyRole) {
  using enum Prefab;
  for (const Prefab prefab : {ice, belt, sphere, capsule, ramp, stairs, terrain, arc, ladder}) {
    EditorDocument document = document_with({prefab});
    for (const char* role : {"ladder", "water", "hazard", "solid"}) {
      const LevelObject before = document.level().objects[1];
      InspectorModel inspector = inspector_for(document, {{ItemKind::object, 1}});
      inspector.set("role", role);
      EXPECT_EQ(inspector.rejection() ? inspector.rejection()->reason : "", "") << name_of(prefab) << ' ' << role;
      EXPECT_EQ(inspector.row("surface").has_value(), std::string(role) == "solid");
      if (document.level().objects[1] != before) document.undo();
    }
  }
  EditorDocument document = document_with({ramp});
  const LevelShape wedge = object_in(document, "ramp").shape;
  inspector_for(document, "ramp").set("role", "ladder");
  EXPECT_EQ(std::get<BoxShape>(object_in(document, "ramp").shape).size.z, 4);
  EXPECT_EQ(object_in(document, "ramp").look.value().shape, wedge);
}

}  // namespace inspector_model_test
}  // namespace surefoot::editor
