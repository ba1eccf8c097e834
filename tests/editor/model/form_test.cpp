#include "editor/model/documents.hpp"
#include "editor/properties/arithmetic.hpp"

namespace surefoot::editor {
namespace form_test {

using Words = std::vector<std::string>;

Words choices_at(const Form& form, const std::string& path) { return form.choices(form.row(path).value()).words; }

TEST(TypedNumbers, AreWorkedOutWholeOrNotAtAll) {
  EXPECT_EQ(work_out("+.5"), 0.5);
  EXPECT_EQ(work_out("-1e-3"), -0.001);
  EXPECT_EQ(work_out("0.30000000000000004"), 0.1 * 3);
  EXPECT_EQ(work_out("0.1*3"), 0.3);
  EXPECT_EQ(work_out(" 1 - 1/2*3 + -2 "), -2.5);
  for (const char* typed : {"", "-", "1/", "*2", "1/0", "0/0", "1.234.5", "2e", "1e999", "nan", "1/inf", "1 000"}) {
    EXPECT_FALSE(work_out(typed)) << typed;
  }
}

TEST(Form, MakesAMoverAPickupAGoalAndARuleFromChoicesAlone) {
  Document document = document_with({Piece::box, Piece::box, Piece::box, Piece::rule});
  Form lift = form_of(document, "box");
  lift.set("motion", "path");
  lift.add("motion.waypoints");
  lift.set("motion.wait", true);
  form_of(document, "box 2").set("role", "pickup");
  Form goal = form_of(document, "box 3");
  EXPECT_FALSE(goal.row("needs"));
  goal.set("role", "goal");
  ASSERT_EQ(choices_at(goal, "needs"), Words{"box 2"});
  goal.add("needs", "box 2");
  EXPECT_EQ(choices_at(goal, "needs"), Words{});
  Form rule = form_of(document, {{ItemKind::rule, 0}});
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

TEST(Form, MakesOneStepOfADragAndRemakesNoShapeForAMove) {
  Document document = document_with({Piece::box});
  const std::string before = text_of(document);
  const Stamps stamps = document.object_stamps()[1];
  Form form = form_of(document, "box");
  form.hold(Form::Hold::dragging);
  for (int i = 1; i <= 30; ++i) {
    form.set_axis("position", 1, dragged_to(*form.row("position"), 0.1 * i));
    form.follow({});
  }
  form.release();
  EXPECT_EQ(object_in(document, "box").position, (Vec3{3.6, 3, 0}));
  EXPECT_EQ(document.object_stamps()[1].content, stamps.content);
  EXPECT_EQ(document.undo_name(), "Set position of box");
  document.undo();
  EXPECT_EQ(text_of(document), before);
}

TEST(Form, KeepsARefusedChangeAsADraftUntilTheLevelTakesIt) {
  Document document = document_with({Piece::capsule});
  const std::string before = text_of(document);
  Form form = form_of(document, "capsule");
  form.set("shape.radius", 2.0);
  form.follow({});
  ASSERT_TRUE(form.refusal());
  EXPECT_EQ(form.refusal()->path, "shape.radius");
  EXPECT_TRUE(form.refusal()->reason.starts_with("shape.height: is the whole capsule")) << form.refusal()->reason;
  EXPECT_EQ(form.row("shape.radius")->value, Value(2.0));
  EXPECT_EQ(text_of(document), before);

  form.set("shape.height", 5.0);
  EXPECT_FALSE(form.refusal());
  EXPECT_EQ(std::get<CapsuleShape>(object_in(document, "capsule").shape).radius, 2);
  document.undo();
  EXPECT_EQ(text_of(document), before);
}

TEST(Form, DropsADraftWhenTheLevelOrTheSelectionChanges) {
  Document document = document_with({Piece::box, Piece::sphere});
  Form form = form_of(document, "sphere");
  form.set("shape.radius", -1.0);
  document.undo();
  form.follow({});
  EXPECT_FALSE(form.refusal());
  form.set("shape.size", Vec3{-1, 1, 1});
  ASSERT_TRUE(form.refusal());
  document.select({});
  form.follow({});
  EXPECT_FALSE(form.refusal());
  EXPECT_TRUE(form.row("title"));
}

TEST(Form, LeavesNoHalfTypedNameWhenTheWholeIsRefused) {
  Document document = document_with({Piece::box, Piece::door});
  const std::uint64_t state = document.state();
  Form form = form_of(document, "door");
  form.hold(Form::Hold::typing);
  for (const char* typed : {"", "b", "bo", "box"}) {
    form.set("name", typed);
    form.follow({});
  }
  form.release();
  form.follow({});
  EXPECT_EQ(document.state(), state);
  EXPECT_EQ(form.row("name")->value, Value("box"));
  EXPECT_TRUE(form.refusal());
}

TEST(Form, HasReferencesFollowANewName) {
  Document document = document_with({Piece::door, Piece::character, Piece::rule});
  form_of(document, {{ItemKind::rule, 1}}).set("swap", "hero");
  Form door = form_of(document, "door");
  door.hold(Form::Hold::typing);
  for (const char* typed : {"", "g", "ground", "gate"}) door.set("name", typed);
  door.release();
  EXPECT_EQ(name_of(document.level(), {ItemKind::rule, 0}), "on use gate: open gate");
  form_of(document, {{ItemKind::character, 0}}).set("name", "ape");
  EXPECT_EQ(document.level().player.character, "ape");
  EXPECT_EQ(document.level().rules[1].swap, "ape");
}

TEST(Form, ChangesEverySelectedItemThatHasTheField) {
  Document document = document_with({Piece::box, Piece::sphere, Piece::goal});
  Form form = form_of(document, {object_called(document, "sphere"),
                                 {ItemKind::player},
                                 object_called(document, "goal"),
                                 object_called(document, "box")});
  form.set_axis("position", 2, 7);
  form.set("one_way", true);
  form.set_axis("shape.size", 0, 9);
  EXPECT_EQ(object_in(document, "box").position, (Vec3{3.6, 0, 7}));
  EXPECT_EQ(object_in(document, "sphere").position, (Vec3{7.2, 0, 7}));
  EXPECT_EQ(object_in(document, "sphere").one_way, true);
  EXPECT_FALSE(object_in(document, "goal").one_way);
  EXPECT_EQ(std::get<BoxShape>(object_in(document, "goal").shape).size, (Vec3{9, 2.5, 2}));
  EXPECT_EQ(document.undo_name(), "Set size of 3 items");
}

TEST(Form, LeavesNoTraceOfWhatIsPutBack) {
  Document document = document_with({Piece::door});
  const std::string before = text_of(document);
  Form form = form_of(document, "door");
  form.set("look.visible", false);
  form.set("motion.wait", false);
  form.add("look.color");
  EXPECT_NE(text_of(document), before);
  form.clear("look.color");
  form.set("motion.wait", true);
  form.set("look.visible", true);
  EXPECT_EQ(text_of(document), before);
}

TEST(Form, HasOtherFieldsFollowAChange) {
  Document document = document_with({Piece::sphere, Piece::rule, Piece::goal, Piece::rule, Piece::intent});
  Form sphere = form_of(document, "sphere");
  sphere.set_axis("scale", 2, 3);
  EXPECT_EQ(object_in(document, "sphere").scale, (Vec3{3, 3, 3}));
  sphere.set("one_way", true);
  sphere.set("role", "hazard");
  EXPECT_EQ(object_in(document, "sphere").role, Role::hazard);
  sphere.set("shape", "box");
  EXPECT_EQ(std::get<BoxShape>(object_in(document, "sphere").shape).center, (Vec3{0, 0.75, 0}));

  form_of(document, {{ItemKind::rule, 1}}).set("on", "hit");
  EXPECT_EQ(name_of(document.level(), {ItemKind::rule, 1}), "on hit: 10 points");
  form_of(document, {{ItemKind::intent, 0}}).clear("radius");
  EXPECT_FALSE(document.level().intended[0].position);

  Form settings = form_of(document, std::vector<Item>{});
  settings.follow({1, 2, 3});
  settings.set("up", "point");
  EXPECT_EQ(document.level().player.position, (Vec3{1, 2, 3}));
}

TEST(Form, KeepsATerrainsHeightsInPlaceWhileItsSizeIsTyped) {
  Document document(Level{.objects = {{"hill", TerrainShape{3, 2, 1, {{1, 2, 3, 4, 5, 6}}}}}});
  const auto terrain = [&] { return std::get<TerrainShape>(object_in(document, "hill").shape); };
  Form form = form_of(document, "hill");
  form.hold(Form::Hold::typing);
  for (const double columns : {2, 0, 4}) form.set("shape.columns", columns);
  form.release();
  EXPECT_EQ(terrain().heights, (std::vector<double>{1, 2, 3, 3, 4, 5, 6, 6}));
  EXPECT_EQ(form.rows("shape.heights", 4, 2).at(1).value, Value(5.0));
  form.add("shape.noise");
  EXPECT_TRUE(terrain().noise);
  EXPECT_FALSE(terrain().heights);
}

TEST(Form, ReordersAndRemovesEntries) {
  Document document = document_with({Piece::platform});
  Form form = form_of(document, "platform");
  form.add("motion.waypoints");
  form.raise("motion.waypoints.1");
  form.clear("motion.waypoints.1");
  EXPECT_EQ(path_of(object_in(document, "platform"))->waypoints, (std::vector<Waypoint>{{{3, 3, 0}}}));
  form.clear("motion.waypoints.0");
  EXPECT_EQ(form.refusal().value().reason, "motion.waypoints: must hold at least one");
}

TEST(Form, ShowsDefaultsAndDragsInProportionToTheHero) {
  for (const double height : {0.018, 1.8, 18.0}) {
    Document document = document_with({Piece::box}, height);
    const Row jump = *form_of(document, {{ItemKind::character, 0}}).row("jump_height");
    EXPECT_FALSE(jump.is_stated);
    EXPECT_DOUBLE_EQ(std::get<double>(jump.value), height / 1.8);
    EXPECT_DOUBLE_EQ(form_of(document, "box").row("position")->step, height / 180);
  }
}

}  // namespace form_test
}  // namespace surefoot::editor
