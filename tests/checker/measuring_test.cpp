#include <sstream>

#include "checker/room.hpp"
#include "io/temporary_folder.hpp"

// The rules that need no search, and what becomes of their findings.

namespace surefoot {
namespace measuring_test {

using Status = Finding::Status;

class Measuring : public AtAnySize {
 protected:
  /// Puts the model at the origin.
  void add_model(const std::string& text) {
    room.level.file = folder.path() / "room.level.json";
    folder.write("prop.obj", text);
    room.add("prop", ModelShape{"prop.obj"}, {});
  }

  TemporaryFolder folder;
};
INSTANTIATE_TEST_SUITE_P(Sizes, Measuring, three_sizes());

/// With no name, the box is a part of the object before it.
std::string obj_box(const std::string& name, const Vec3& low, const Vec3& high) {
  std::ostringstream text;
  if (!name.empty()) text << "o " << name << '\n';
  for (std::uint32_t i = 0; i < 12; ++i) {
    const Triangle triangle = box_triangle({high - low, (low + high) / 2}, i);
    for (const Vec3& at : {triangle.a, triangle.b, triangle.c})
      text << "v " << at.x << ' ' << at.y << ' ' << at.z << '\n';
    text << "f -3 -2 -1\n";
  }
  return text.str();
}

TEST_P(Measuring, FindsAStartInsideASolid) {
  room.box("crate", {-0.9, 0, -1}, {1, 2.5, 1});
  const auto found = room.findings("spawn");
  ASSERT_TRUE(is_one_problem(found, {"the start", "inside the solid \"crate\""}));
  EXPECT_EQ(found[0].position, Vec3{});
}

/// Some of a box's faces, in the order -X, +X, -Y, +Y, -Z and +Z. They face out.
MeshShape faces_of(const Box& box, const std::vector<std::uint32_t>& faces) {
  MeshShape mesh;
  for (const std::uint32_t face : faces) {
    for (const std::uint32_t index : {2 * face, 2 * face + 1}) {
      const auto [a, b, c] = box_triangle(box, index);
      const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
      mesh.vertices.insert(mesh.vertices.end(), {a, b, c});
      mesh.triangles.push_back({first, first + 1, first + 2});
    }
  }
  return mesh;
}

TEST_P(Measuring, FindsAStartOrACheckpointInARockThatHasNoBottom) {
  room.add("rock", faces_of({{1.6, 3, 1.6}, {0, 1, 0}}, {0, 1, 3, 4, 5}), {});
  EXPECT_TRUE(is_one_problem(room.findings("spawn"), {"the start", "in the rock", "\"rock\""}));
  room.level.objects.back().position = Vec3{3, 0, 0} * room.size;
  EXPECT_EQ(describe_findings(room.findings("spawn")), "");
  room.box("flag", {1, 0, -1}, {2, 2, 1}, Role::checkpoint).spawn = Vec3{3, 0, 0} * room.size;
  EXPECT_TRUE(is_one_problem(room.findings("spawn"), {"the checkpoint \"flag\"", "in the rock"}));
}

TEST_P(Measuring, FindsAStartBetweenTheFacesOfASlabUnlessThatIsHollow) {
  room.add("slab", faces_of({{9, 3, 9}, {0, 1.6, 0}}, {2, 3}), {});
  room.level.player.position = Vec3{0, 0.1, 0} * room.size;
  EXPECT_TRUE(is_one_problem(room.findings("spawn"), {"in the rock", "\"slab\""}));
  room.level.objects.back().hollow = true;
  EXPECT_EQ(describe_findings(room.findings("spawn")), "");
}

TEST_P(Measuring, PassesAStartInAShelterWhoseFacesAreSingle) {
  room.level.objects.resize(1);
  room.add("shelter", faces_of({{1.6, 3, 1.6}, {0, 1, 0}}, {0, 3, 4, 5}), {});
  EXPECT_EQ(describe_findings(room.findings("spawn")), "");
}

TEST_P(Measuring, FindsAStartWithItsHeadInABeam) {
  room.add("shelves", BoxesShape{{{{1, 1, 1}, {{4, 0.5, 0}}}, {{6, 0.3, 4}, {{2, 1.5, 0}}}}}, {});
  EXPECT_TRUE(is_one_problem(room.findings("spawn"), {"inside the solid \"shelves\""}));
}

TEST_P(Measuring, PassesAStartThatIsALittleLowOrHigh) {
  for (const double height : {-0.1, 2.0}) {
    room.level.player.position = Vec3{0, height * room.size, 0};
    EXPECT_EQ(describe_findings(room.findings("spawn")), "");
  }
}

TEST_P(Measuring, FindsAStartOverNothing) {
  room.level.player.position = Vec3{9, 0, 0} * room.size;
  const auto found = room.findings("spawn");
  ASSERT_TRUE(is_one_problem(found, {"over nothing"}));
  EXPECT_FALSE(found[0].inputs.empty());
}

TEST_P(Measuring, FindsAStartOverNothingWhereNoFallEnds) {
  room.level.up = FixedUp{{1, 0, 0}};
  room.level.player.position = Vec3{0, 9, 0} * room.size;
  EXPECT_TRUE(is_one_problem(room.findings("spawn"), {"over nothing"}));
}

TEST_P(Measuring, FindsAStartInADeadlyHazard) {
  room.box("lava", {-1, 0, -1}, {1, 0.5, 1}, Role::hazard);
  EXPECT_EQ(describe_findings(room.findings("spawn")), "");
  room.level.rules = {{.on = GameEventType::hit, .respawn = true}};
  EXPECT_TRUE(is_one_problem(room.findings("spawn"), {"the hazard \"lava\"", "respawns"}));
}

TEST_P(Measuring, FindsACheckpointInASolidOrOverNothing) {
  room.box("crate", {3, 0, -1}, {5, 2.5, 1});
  room.box("flag", {1, 0, -1}, {2, 2, 1}, Role::checkpoint);
  EXPECT_EQ(describe_findings(room.findings("spawn")), "");
  room.level.objects.back().spawn = Vec3{4, 0, 0} * room.size;
  EXPECT_TRUE(is_one_problem(room.findings("spawn"), {"the checkpoint \"flag\"", "inside the solid \"crate\""}));
  room.level.objects.back().spawn = Vec3{9, 0, 0} * room.size;
  EXPECT_TRUE(is_one_problem(room.findings("spawn"), {"the checkpoint \"flag\"", "over nothing"}));
}

TEST_P(Measuring, PassesACheckpointThatADoorClearsOrABridgeComesUnder) {
  room.box("flag", {1, 0, -1}, {2, 2, 1}, Role::checkpoint).spawn = Vec3{4, 0, 0} * room.size;
  room.box("gate", {3, 0, -1}, {5, 2.5, 1}).motion = SlideMotion{Vec3{6, -2.5, 0} * room.size, 3};
  for (const double x : {4, 10}) {
    room.level.objects[room.level.objects.size() - 2].spawn = Vec3{x, 0, 0} * room.size;
    room.level.rules.clear();
    EXPECT_TRUE(is_one_problem(room.findings("spawn"), {"the checkpoint \"flag\""}));
    room.level.rules = {{.on = GameEventType::use, .object = "gate", .open = "gate"}};
    EXPECT_EQ(describe_findings(room.findings("spawn")), "");
  }
}

TEST_P(Measuring, ChecksTheStartOfABoxBodyWithProbes) {
  room.level.characters[0].mover = CharacterMover::probes;
  EXPECT_EQ(describe_findings(room.findings("spawn")), "");
  room.box("crate", {-0.9, 0, -1}, {1, 2.5, 1});
  EXPECT_TRUE(is_one_problem(room.findings("spawn"), {"inside the solid \"crate\""}));
  room.level.player.position = Vec3{9, 0, 0} * room.size;
  EXPECT_TRUE(is_one_problem(room.findings("spawn"), {"over nothing"}));
}

TEST_P(Measuring, PlacesTheTrianglesOfAMeshThatHaveNoArea) {
  const MeshShape mesh{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {2, 0, 0}}, {{0, 1, 2}, {0, 1, 3}, {2, 2, 1}}};
  room.add("sail", mesh, {2, 1, 0});
  const auto found = room.findings("degenerate");
  ASSERT_TRUE(is_one_problem(found, {"\"sail\"", "2 triangles", "triangles[1]"}));
  EXPECT_LT(length(found[0].position.value_or(Vec3{}) / room.size - Vec3{3, 1, 0}), 1e-9);
  EXPECT_EQ(found[0].spots.size(), 1);
}

TEST_P(Measuring, NamesThePartOfAModelThatHasATriangleWithNoArea) {
  add_model(obj_box("Wall", {2, 0, 0}, {3, 1, 1}) + obj_box("UCX_Wall", {2, 0, 0}, {3, 1, 1}) +
            "o Rope\nv 4 1 0\nv 4 2 0\nv 4 3 0\nf -3 -2 -1\n");
  const auto found = room.findings("degenerate");
  ASSERT_TRUE(is_one_problem(found, {"1 triangle ", "\"Rope\""}));
  EXPECT_LT(length(found[0].position.value_or(Vec3{}) / room.size - Vec3{4, 2, 0}), 1e-9);
}

TEST(Scale, OfASmallHeroWithTheSettingsOfAPersonIsGivenInBodyLengths) {
  Room room;
  room.level.characters = {{.name = "banana", .height = 0.3, .run_speed = 4.8, .camera = {.distance = 3.5}}};
  EXPECT_TRUE(is_one_problem(room.findings("body_scale"), {"\"banana\"", "covers 16 body lengths a second"}));
  EXPECT_TRUE(is_one_problem(room.findings("camera_scale"), {"\"banana\"", "about 7% of the screen's height"}));
}

TEST_P(Measuring, FindsEachSettingThatIsOutOfScale) {
  const auto found_with = [&](std::optional<double> LevelCharacter::*field, double figure) {
    Room changed = room;
    changed.level.characters[0].*field = figure * room.size;
    return changed.findings("body_scale");
  };
  EXPECT_TRUE(is_one_problem(found_with(&LevelCharacter::run_speed, 36), {"20 body lengths a second"}));
  EXPECT_TRUE(is_one_problem(found_with(&LevelCharacter::run_speed, 0.18), {"0.1 body lengths a second"}));
  EXPECT_TRUE(is_one_problem(found_with(&LevelCharacter::jump_height, 18), {"10 body lengths"}));
  EXPECT_TRUE(is_one_problem(found_with(&LevelCharacter::gravity, 1440), {"0.05 seconds"}));
  EXPECT_TRUE(is_one_problem(found_with(&LevelCharacter::gravity, 0.225), {"4 seconds"}));
  EXPECT_EQ(describe_findings(found_with(&LevelCharacter::gravity, 0)), "");

  room.level.characters[0].camera.distance = 0.3 * room.size;
  EXPECT_TRUE(is_one_problem(room.findings("camera_scale"), {"520%"}));
  room.level.characters[0].camera.distance = 0;
  EXPECT_EQ(describe_findings(room.findings("camera_scale")), "");
}

TEST(Scale, IsSoundWithTheDefaultsAtAnyHeight) {
  for (const double size : {1e-4, 0.02, 1.0, 700.0}) {
    for (const CharacterMover mover : {CharacterMover::capsule, CharacterMover::probes}) {
      Room room(size);
      room.level.characters[0].mover = mover;
      EXPECT_EQ(describe_findings(room.report({.skip = {"leak", "pit"}}).findings), "") << size;
    }
  }
}

TEST_P(Measuring, FindsALevelInAnotherUnitThanTheBody) {
  room.level.characters[0].height = 180 * room.size;
  EXPECT_TRUE(is_one_problem(room.findings("level_scale"), {"0.0444 body lengths"}));
}

TEST_P(Measuring, FindsAHazardThatHitsBeyondItsLook) {
  LevelObject& rock = room.add("rock", SphereShape{0.68}, {3, 1, 0}, Role::hazard);
  rock.look = {.shape = SphereShape{0.5}};
  EXPECT_TRUE(is_one_problem(room.findings("hazard_hitbox"), {"\"rock\"", "(0.1 body lengths)"}));
  rock.look = {.scale = Vec3{0.5, 0.5, 0.5}};
  EXPECT_TRUE(is_one_problem(room.findings("hazard_hitbox"), {"(0.189 body lengths)"}));
  for (const LevelLook& fair : {LevelLook{.shape = SphereShape{0.65}}, LevelLook{.shape = BoxShape{{2, 2, 2}}},
                                LevelLook{.scale = Vec3{0.5, 0.5, 0.5}, .visible = false}}) {
    rock.look = fair;
    EXPECT_EQ(describe_findings(room.findings("hazard_hitbox")), "");
  }
}

TEST_P(Measuring, PassesAHazardWithinAnOpenMeshWhoseSunkenHalfIsNotDrawn) {
  const MeshShape tent{{{-2, 0, -2}, {2, 0, -2}, {2, 0, 2}, {-2, 0, 2}, {0, 2, 0}},
                       {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}}};
  LevelObject& spike = room.add("spike", SphereShape{0.6}, {3, 0, 0}, Role::hazard);
  spike.look = {.shape = tent};
  EXPECT_EQ(describe_findings(room.findings("hazard_hitbox")), "");
  spike.position = Vec3{3, 1, 0} * room.size;
  EXPECT_TRUE(is_one_problem(room.findings("hazard_hitbox"), {"\"spike\""}));
}

TEST_P(Measuring, ComparesArcsAndSquashedSpheres) {
  LevelObject& arc = room.add("bar", ArcShape{5, 90, 0.2, 1}, {30, 0, 0}, Role::hazard);
  arc.look = {.shape = ArcShape{5, 100, 0.5, 1.5}};
  EXPECT_EQ(describe_findings(room.findings("hazard_hitbox")), "");
  arc.look = {.shape = ArcShape{5, 70, 0.2, 1}};
  EXPECT_TRUE(is_one_problem(room.findings("hazard_hitbox"), {"\"bar\""}));

  arc.shape = BoxShape{{1, 1, 1}};
  arc.scale = Vec3{2, 1, 1} * room.size;
  arc.look = {.shape = SphereShape{0.9}};
  EXPECT_EQ(describe_findings(room.findings("hazard_hitbox")), "");
  arc.look = {.shape = SphereShape{0.5}};
  EXPECT_TRUE(is_one_problem(room.findings("hazard_hitbox"), {"\"bar\""}));
}

TEST_P(Measuring, FindsAHitShapeThatIsFarWiderThanTheBody) {
  room.add("rock", SphereShape{0.5}, {3, 1, 0}, Role::hazard);
  for (const CharacterMover mover : {CharacterMover::capsule, CharacterMover::probes}) {
    room.level.characters[0].mover = mover;
    room.level.characters[0].hit_shape = SphereShape{0.4 * room.size};
    EXPECT_EQ(describe_findings(room.findings("hazard_hitbox")), "");
    room.level.characters[0].hit_shape = SphereShape{1.2 * room.size};
    EXPECT_TRUE(is_one_problem(room.findings("hazard_hitbox"), {"\"hero\"", "(0.5 body lengths)"}));
  }
}

TEST_P(Measuring, FindsAPickupThatIsSmallerThanItLooks) {
  LevelObject& coin = room.add("coin", SphereShape{0.2}, {3, 1, 0}, Role::pickup);
  coin.look = {.shape = CapsuleShape{0.2, 1.12}};
  EXPECT_TRUE(is_one_problem(room.findings("pickup_hitbox"), {"\"coin\"", "(0.2 body lengths)"}));
  coin.look = {.shape = BoxShape{{0.1, 0.1, 0.1}}};
  EXPECT_EQ(describe_findings(room.findings("pickup_hitbox")), "");
}

TEST_P(Measuring, FindsASolidThatDiffersFromItsLook) {
  LevelObject& crate = room.box("crate", {2, 0, -1}, {4, 2, 1});
  crate.look = {.scale = Vec3{0.5, 1, 1}};
  EXPECT_TRUE(is_one_problem(room.findings("collision_mesh"), {"\"crate\"", "thin air"}));
  crate.look = {.shape = BoxShape{{3, 3, 3}}};
  EXPECT_TRUE(is_one_problem(room.findings("collision_mesh"), {"sinks"}));
  crate.look = {.shape = BoxShape{{1.9, 2, 2.1}}};
  EXPECT_EQ(describe_findings(room.findings("collision_mesh")), "");
  crate.shape = BoxesShape{{{{1, 2, 2}, {{-0.5, 0, 0}}}, {{1, 2, 2}, {{0.5, 0, 0}}}}};
  EXPECT_EQ(describe_findings(room.findings("collision_mesh")), "");
}

TEST_P(Measuring, FindsAHullThatStandsOffItsWall) {
  add_model(obj_box("Wall", {3, 0, -1}, {3.2, 2, 1}) + obj_box("UCX_Wall", {2.64, 0, -1}, {3.2, 2, 1}));
  const auto found = room.findings("collision_mesh");
  ASSERT_TRUE(is_one_problem(found, {"the part \"UCX_Wall\" of the solid \"prop\"", "(0.2 body lengths)"}));
  EXPECT_NEAR(found[0].position.value_or(Vec3{}).x / room.size, 2.64, 1e-3);
}

TEST_P(Measuring, FindsAWallThatItsHullCoversOnlyHalfOf) {
  add_model(obj_box("Wall", {3, 0, -1}, {3.2, 2, 1}) + obj_box("UCX_Wall", {3, 0, -1}, {3.2, 2, 0}));
  EXPECT_TRUE(is_one_problem(room.findings("collision_mesh"), {"the part \"Wall\"", "passes through"}));
}

TEST_P(Measuring, FindsAPartThatOnlyCollidesFarFromAllThatIsDrawn) {
  add_model(obj_box("Wall", {4, 0, -1}, {4.2, 2, 1}) + obj_box("Fence-colonly", {2, 0, -1}, {2.1, 2, 1}));
  EXPECT_TRUE(is_one_problem(room.findings("collision_mesh"), {"\"Fence-colonly\"", "thin air"}));
}

TEST_P(Measuring, PassesHullsThatMeetInsideAWallAndACrownWithNoHull) {
  add_model(obj_box("Wall", {3, 0, -1}, {5, 2, 1}) + obj_box("UCX_Wall_01", {3, 0, -1}, {4, 2, 1}) +
            obj_box("UCX_Wall_02", {4, 0, -1}, {5, 2, 1}) + obj_box("Tree", {1, 0, 0}, {1.2, 3, 0.2}) +
            obj_box("", {0.2, 3, -1}, {2, 4, 1}) + obj_box("UCX_Tree", {1, 0, 0}, {1.2, 3, 0.2}));
  EXPECT_EQ(describe_findings(room.findings("collision_mesh")), "");
}

TEST_P(Measuring, FindsAnInvisibleFaceThatOnlyAnOpenDoorExposes) {
  room.box("safe", {4, 0, -2}, {5, 2, 2}).look = {.shape = BoxShape{{0.5, 2, 4}, Vec3{0.25, 0, 0}}};
  room.box("lid", {3, 2, -2}, {5, 3, 2});
  LevelObject& door = room.box("door", {3.5, 0, -2}, {4, 2, 2});
  EXPECT_EQ(describe_findings(room.findings("collision_mesh")), "");
  door.motion = SlideMotion{.offset = Vec3{0, -2, 0} * room.size, .time = 1};
  EXPECT_TRUE(is_one_problem(room.findings("collision_mesh"), {"\"safe\"", "thin air"}));
}

TEST_P(Measuring, FindsACrownWithNoHullThatALiftBringsWithinReach) {
  add_model(obj_box("Tree", {1, 0, 0}, {1.2, 3, 0.2}) + obj_box("", {0.2, 3, -1}, {2, 4, 1}) +
            obj_box("UCX_Tree", {1, 0, 0}, {1.2, 3, 0.2}));
  LevelObject& lift = room.box("lift", {1.4, 0, -1}, {3, 0.2, 1});
  EXPECT_EQ(describe_findings(room.findings("collision_mesh")), "");
  lift.motion = PathMotion{.waypoints = {{Vec3{0, 2, 0} * room.size}}, .speed = room.size, .pause = 600};
  EXPECT_TRUE(is_one_problem(room.findings("collision_mesh"), {"\"Tree\"", "passes through"}));
}

TEST(Look, ThatCannotBeOpenedIsAProblem) {
  Room room;
  room.add("coin", SphereShape{0.2}, {3, 1, 0}, Role::pickup).look = {.shape = ModelShape{"no such coin.glb"}};
  EXPECT_TRUE(is_one_problem(room.findings("pickup_hitbox"), {"cannot be opened", "no such coin.glb"}));
}

Room with_unfair_rocks(int count) {
  Room room;
  for (int i = 0; i < count; ++i) {
    room.add("rock " + std::to_string(i), SphereShape{0.5}, {10.0 * i, 9, 0}, Role::hazard).look = {
        .shape = SphereShape{0.2}};
  }
  return room;
}

TEST(Findings, OfOneKindAreSummedUpAfterTheFirstFew) {
  const CheckReport report = with_unfair_rocks(40).report({.only = {"hazard_hitbox"}});
  ASSERT_EQ(report.findings.size(), 11);
  EXPECT_EQ(report.findings.back().count, 30);
  EXPECT_EQ(report.findings.back().spots.size(), 30);
  EXPECT_EQ(count_of(report, Status::problem), 40);
}

TEST(Intent, CoversOnlyWhatMatchesAllThatItStates) {
  Room room = with_unfair_rocks(3);
  const auto problems_with = [&](const LevelIntent& intent) {
    room.level.intended = {intent};
    return count_of(room.report({.only = {"hazard_hitbox"}}), Status::problem);
  };
  EXPECT_EQ(problems_with({.rule = "Hazard_Hitbox"}), 0);
  EXPECT_EQ(problems_with({.rule = "pickup_hitbox"}), 3);
  EXPECT_EQ(problems_with({.rule = "hazard_hitbox", .position = Vec3{15, 9, 0}, .radius = 6}), 1);
  EXPECT_EQ(problems_with({.rule = "hazard_hitbox", .object = "rock 0", .position = Vec3{15, 9, 0}, .radius = 6}), 3);
  EXPECT_EQ(problems_with({.rule = "hazard_hitbox", .object = "rock 0", .reason = "It is hot."}), 2);
  const Finding meant = room.findings("hazard_hitbox").back();
  EXPECT_EQ(meant.status, Status::intended);
  EXPECT_EQ(meant.reason, "It is hot.");
}

TEST(Intent, ThatCoversNothingGetsANoteIfItsRuleRan) {
  Room room;
  room.level.intended = {{.rule = "degenerate"}};
  const auto found = room.findings("degenerate");
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].status, Status::note);
  EXPECT_EQ(found[0].subject, "the entry intended[0]");
  EXPECT_EQ(describe_findings(room.findings("spawn")), "");
}

TEST(Intent, IsRefusedWithItsPlaceAndCause) {
  const auto error_for = [](const std::string& intent) {
    const auto level =
        parse_level(R"({"format": 1, "objects": [{"name": "floor", "shape": {"type": "box", "size": [9, 1, 9]}}],
                                       "intended": [)" +
                        intent + "]}",
                    "a.json");
    return level ? Checker::start(*level).error().message : level.error().message;
  };
  EXPECT_EQ(error_for(R"({"rule": "leak", "object": "flor"})"),
            R"(a.json: line 2: intended[0].object: no object is called "flor"; did you mean "floor"?)");
  EXPECT_EQ(error_for(R"({"rule": "leaks"})"),
            R"(a.json: intended[0].rule: the checker has no rule "leaks"; did you mean "leak"?)");
  for (const auto& [intent, words] : std::vector<std::pair<std::string, std::string>>{
           {R"({"rule": ""})", "rule: must name"},
           {R"({"rule": "leak", "position": [0, 0, 0]})", "radius: is missing"},
           {R"({"rule": "leak", "radius": 1})", "position: is missing"},
           {R"({"rule": "leak", "position": [0, 0, 0], "radius": -1})", "radius: must be above 0"},
           {R"({"rule": "leak", "position": [1e13, 0, 0], "radius": 1})", "position: each number"}}) {
    EXPECT_NE(error_for(intent).find(words), std::string::npos) << error_for(intent);
  }
}

TEST_P(Measuring, FindsASmallHoleInTheMiddleOfALargeLook) {
  for (const Vec3& at : {Vec3{-31.7, 0, 12.2}, Vec3{3.3, 0, 40.9}, Vec3{17.1, 0, -8.4}}) {
    Room yard(GetParam());
    const auto square = [](const Vec3& middle, double half) {
      return std::vector{middle + Vec3{-half, 0, -half}, middle + Vec3{-half, 0, half}, middle + Vec3{half, 0, half},
                         middle + Vec3{half, 0, -half}};
    };
    MeshShape frame{square({}, 50), {}};
    for (const Vec3& corner : square(at, 0.25)) frame.vertices.push_back(corner);
    for (std::uint32_t i = 0; i < 4; ++i) {
      const std::uint32_t next = (i + 1) % 4;
      frame.triangles.insert(frame.triangles.end(), {{i, next, i + 4}, {next, next + 4, i + 4}});
    }
    yard.add("deck", MeshShape{square({}, 50), {{0, 1, 2}, {0, 2, 3}}}, {0, 20, 0}).look = {.shape = frame};
    const auto found = yard.findings("collision_mesh");
    ASSERT_TRUE(is_one_problem(found, {"\"deck\"", "thin air"}));
    EXPECT_LT(length(*found[0].position / yard.size - at - Vec3{0, 20, 0}), 0.15);
  }
}

}  // namespace measuring_test
}  // namespace surefoot
