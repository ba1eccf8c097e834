#include <gtest/gtest.h>

#include <string>

#include "io/temporary_folder.hpp"
#include "surefoot/level.hpp"

namespace surefoot {
namespace read_test {

using Numbers = std::vector<double>;

std::string with(const std::string& fields) { return R"({"format": 1, )" + fields + "}"; }
std::string with_hero(const std::string& fields) { return with(R"("characters": {"hero": {)" + fields + "}}"); }
std::string with_object(const std::string& fields) { return with(R"("objects": [{)" + fields + "}]"); }
std::string with_shape(const std::string& fields) { return with_object(R"("shape": {)" + fields + "}"); }
std::string with_box(const std::string& fields) {
  return with_object(R"("shape": {"type": "box", "size": [1, 1, 1]}, )" + fields);
}

std::string error_in(const std::string& text) { return parse_level(text, "a.level.json").error().message; }
CharacterSettings hero(const std::string& fields) {
  return settings_of(player_character(parse_level(with_hero(fields)).value()));
}

void expect_refused(const std::string& text, const std::string& words) {
  const std::string message = error_in(text);
  EXPECT_TRUE(message.starts_with("a.level.json: ")) << text;
  EXPECT_NE(message.find(words), std::string::npos) << message << "\nlacks: " << words;
}

TEST(FormatOne, AlwaysOpensWithEveryCharacterFieldInItsPlace) {
  const auto level = load_level(SAMPLES "/format_1.level.json");
  ASSERT_TRUE(level) << level.error().message;
  const CharacterSettings s = settings_of(player_character(*level));
  EXPECT_EQ(Numbers({s.height, s.radius, s.crouch_height, s.step_height, s.max_slope}),
            Numbers({2, 0.25, 1.25, 0.5, 50.0}));
  EXPECT_EQ(Numbers({s.run_speed, s.walk_speed, s.crouch_speed, s.run_up_time, s.air_control}),
            Numbers({6, 1.5, 1.75, 0.125, 0.75}));
  EXPECT_EQ(Numbers({s.gravity, s.max_fall_speed, s.jump_height, s.jump_cut, s.coyote_time, s.jump_buffer_time}),
            Numbers({24, 40, 1.125, 0.375, 0.0625, 0.1875}));
  EXPECT_EQ(s.kill_y, -20);
  EXPECT_EQ(s.filter.layers, 0x80000001);
}

TEST(FormatOne, AlwaysOpensWithEveryShape) {
  const Level level = load_level(SAMPLES "/format_1.level.json").value();
  EXPECT_EQ(level.tick_rate, 60);
  EXPECT_EQ(level.kill_y, -50);
  EXPECT_EQ(level.player, (LevelPlayer{"hero", Vec3{1, 0, 2}, Vec3{3, 0, 0}}));
  const std::vector<LevelObject> objects{
      {.name = "floor", .shape = BoxShape{{40, 1, 40}, Vec3{0, -0.5, 0}}, .role = Role::solid},
      {.name = "café \"dome\"", .shape = SphereShape{2, Vec3{0, 1, 0}}, .position = Vec3{-8, 0, 0}, .layers = 6},
      {.shape = CapsuleShape{0.5, 3, Vec3{0, 1.5, 0}}, .position = Vec3{0, 0, -8}},
      {.name = "sail",
       .shape = MeshShape{{{0, 0, 0}, {0, 4, 0}, {0, 0, 3}}, {{0, 1, 2}}},
       .position = Vec3{12, 0, 0},
       .hollow = true},
      {"deck", ModelShape{"deck.obj"}, Vec3{0, 6, 10}, Vec3{0, 90, 0}, Vec3{2, 1, -1}}};
  EXPECT_EQ(level.objects, objects);
}

TEST(Level, NeedsOnlyItsFormat) { EXPECT_EQ(parse_level(R"({"format": 1})").value(), Level{}); }

TEST(Level, ReadsAlikeWithAMarkWindowsLineEndsAndOtherLetterCase) {
  const Level clean = parse_level(with_box(R"("name": "Wall", "role": "solid")")).value();
  const std::string saved =
      "{\"Format\": 1.0,\r\n\"OBJECTS\": [{\"Name\": \"Wall\", \"Role\": \"Solid\", \"scale\": null,\r\n"
      "\"Shape\": {\"Type\": \" BOX\", \"Size\": [1, 1, 1]}}]}\r\n";
  EXPECT_EQ(parse_level("\xef\xbb\xbf" + saved).value(), clean);
  std::string wide = "\xff\xfe";
  for (const char c : saved) wide += {c, '\0'};
  EXPECT_EQ(parse_level(wide).value(), clean);
}

TEST(LevelError, NamesTheFileTheLineTheObjectAndTheLikelySpelling) {
  const std::string text = R"({
    "format": 1,
    "objects": [
      {"name": "a ] \" }, [", "shape": {"type": "box", "size": [1, 1, 1]}},
      {"name": "rock",
       "Shape": {"type": "sphere",
                 "raduis": 1}}
    ]})";
  EXPECT_EQ(
      error_in(text),
      R"(a.level.json: line 7: objects[1] ("rock").shape.raduis: there is no such field; did you mean "radius"?)");
}

TEST(LevelError, ForAMissingFieldGivesTheLineOfWhatLacksIt) {
  EXPECT_EQ(error_in("{\"format\": 1, \"objects\": [\n\n{\n}]}"), "a.level.json: line 3: objects[0].shape: is missing");
}

TEST(Level, InANewerFormatIsRefusedBeforeAnythingElse) {
  expect_refused(R"({"aardvark": 1, "objects": 7, "format": 999})", "in format 999");
}

TEST(Level, IsRefusedWhenItIsNotOne) {
  expect_refused("", "empty");
  expect_refused("[1, 2]", "not a level");
  expect_refused(R"({"objects": []})", R"("format": 1)");
  expect_refused(R"({"format": "1"})", "format: must be a whole number");
  expect_refused(R"({"format": 0})", "format: must be a whole number");
  expect_refused(R"({"format": 1, "objects": [)", "cut off");
  expect_refused(with(R"("objects": )" + std::string(100'000, '[')), "limit of 64");
}

TEST(Level, IsRefusedForAFieldGivenTwice) {
  expect_refused(with(R"("kill_y": 1, "kill_y": 2)"), "twice");
  expect_refused(with(R"("kill_y": 1, "Kill_Y": 2)"), "twice");
}

TEST(Level, IsRefusedForABadTickRateOrPlayer) {
  expect_refused(with(R"("tick_rate": 0)"), "tick_rate: must be from 1");
  expect_refused(with(R"("tick_rate": 1e999)"), "too large");
  expect_refused(with(R"("player": {"position": [0, 0]})"), "player.position: must be a list of 3 numbers");
  expect_refused(with(R"("player": {"velocity": [0, "up", 0]})"), "player.velocity[1]: must be a number");
  expect_refused(with(R"("kill_y": 5, "player": {"position": [0, 0, 0]})"), "player.position: is below kill_y");
  expect_refused(with(R"("characters": {"hero": {}}, "player": {"character": "Hero"})"), R"(did you mean "hero"?)");
  expect_refused(with(R"("characters": {"a": {}, "b": {}})"), "player.character: is missing");
}

TEST(Level, IsRefusedForABadCharacterByTheFieldThatWasStated) {
  for (const char* field : {"height", "radius", "crouch_height", "step_height", "max_slope", "run_speed", "gravity"}) {
    expect_refused(with_hero('"' + std::string(field) + "\": -1"), "characters.hero." + std::string(field) + ": ");
  }
  expect_refused(with_hero(R"("height": 1.8, "radius": 5)"), "half the height, but is 5");
  expect_refused(with_hero(R"("max_slope": "steep")"), R"(max_slope: must be a number, but is the text "steep")");
  expect_refused(with_hero(R"("collides_with": [32])"), "collides_with[0]: must be a whole number from 0 to 31");
}

TEST(Level, IsRefusedForABadObject) {
  expect_refused(with_box(R"("role": "hasard")"), R"(role: "hasard" is not known; did you mean "hazard"?)");
  expect_refused(with_box(R"("name": "a|b")"), "name: a name cannot hold");
  expect_refused(with_box(R"("name": "a\nb")"), "control character");
  expect_refused(with_box(R"("scale": [1, 0, 1])"), "scale: no part can be 0");
  expect_refused(with_box(R"("position": [1e13, 0, 0])"), "position: each number must be");
  expect_refused(with_box(R"("hollow": 1)"), "hollow: must be true or false");
  expect_refused(with_object(R"("shape": {"type": "sphere", "radius": 1}, "scale": [1, 2, 1])"), "scaled alike");
  const std::string twin = R"({"name": "twin", "shape": {"type": "sphere", "radius": 1}})";
  expect_refused(with(R"("objects": [)" + twin + "," + twin + "]"), "objects[0] has this name already");
}

TEST(Level, IsRefusedForABadShape) {
  expect_refused(with_shape(R"("type": "bxo")"), R"(did you mean "box"?)");
  expect_refused(with_shape(R"("size": [1, 1, 1])"), "shape.type: is missing");
  expect_refused(with_shape(R"("type": "box", "size": [1, -1, 1])"), "size: no edge can be negative");
  expect_refused(with_shape(R"("type": "sphere", "radius": 0)"), "radius: must be above 0");
  expect_refused(with_shape(R"("type": "capsule", "radius": 1, "height": 1)"), "height: is the whole capsule");
  expect_refused(with_shape(R"("type": "model", "file": "keep.fbx")"), "file: must name a .glb");
  const std::string mesh = R"("type": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "triangles": )";
  expect_refused(with_shape(mesh + "[[0, 1, 2], [0, 1, 3]]"), "triangles[1]: there is no vertex 3");
  expect_refused(with_shape(mesh + "[[0, -1, 2]]"), "triangles[0][1]: must be a whole number");
  expect_refused(with_shape(mesh + "[[0, 1.5, 2]]"), "triangles[0][1]: must be a whole number");
}

TEST(Level, IsRefusedForAFieldThatDoesNotSuitTheRole) {
  expect_refused(with_box(R"("near_miss": 1)"), R"(near_miss: is only for the role "hazard", but the role is "solid")");
  expect_refused(with_box(R"("role": "goal", "one_way": true)"), "one_way: is only for");
  expect_refused(with_box(R"("role": "hazard", "near_miss": -1)"), "near_miss: must be from 0");
  expect_refused(with_object(R"("role": "goal", "shape": {"type": "model", "file": "a.obj"})"),
                 "shape.type: a goal must be");
  const std::string arc = R"("type": "arc", "tunnel_radius": 5, "tube": 0.28, "clearance": 1.1, "span": )";
  expect_refused(with_shape(arc + "90"), "role: an arc cannot be a solid");
  expect_refused(with_shape(arc + "400"), "shape.span: must be above 0 and at most 360");
  expect_refused(with_box(R"("look": {"shape": {"type": "sphere", "radius": -1}})"), "look.shape.radius: must be");
}

TEST(Level, IsRefusedForABadTerrain) {
  expect_refused(with_shape(R"("type": "terrain", "columns": 1, "rows": 2, "spacing": 1)"), "shape.columns: must be");
  expect_refused(with_shape(R"("type": "terrain", "columns": 2.5, "rows": 2, "spacing": 1)"),
                 "columns: must be a whole");
  const auto terrain = [](const std::string& more) {
    return with_shape(R"("type": "terrain", "columns": 3, "rows": 2, "spacing": 1, )" + more);
  };
  const std::string noise = R"("noise": {"amplitude": 1, "wavelength": 4)";
  expect_refused(terrain(R"("heights": [])"), "heights: must hold columns x rows = 6 numbers, but holds 0");
  expect_refused(terrain(R"("heights": [0, 0, 0, 0, "x", 0])"), "heights[4]: must be a number");
  expect_refused(terrain(noise + R"(, "octaves": 99})"), "noise.octaves: must be");
  expect_refused(terrain(noise + R"(}, "heights": [0, 0, 0, 0, 0, 0])"), "only one base");
  expect_refused(terrain(R"("holes": [{"column": 1, "row": 0, "columns": 2}])"),
                 "holes[0].columns: must be from 1 to 1");
  expect_refused(terrain(R"("strokes": [{"brush": "ramp", "position": [0, 0, 0], "radius": 1}])"), "strokes[0].end: ");
}

TEST(Level, IsRefusedForABadMotion) {
  expect_refused(with_box(R"("name": "lift", "motion": {"velocty": [0, 1, 0]})"),
                 R"(("lift").motion.velocty: there is no)");
  expect_refused(with_box(R"("motion": {"type": "path", "speed": 1, "waypoints": []})"), "waypoints: must hold");
  expect_refused(with_box(R"("motion": {"type": "path", "speed": 0, "waypoints": [{"offset": [1, 0, 0]}]})"),
                 "motion.speed: must be above 0");
  expect_refused(with_box(R"("motion": {"type": "hinge", "angle": 90, "time": 1, "axis": [0, 0, 0]})"),
                 "axis: is a direction");
  expect_refused(with_box(R"("motion": {"type": "slide", "offset": [1, 0, 0], "time": -1})"),
                 "motion.time: must be above 0");
}

TEST(Level, IsRefusedForABadUpCameraOrHitShape) {
  expect_refused(with(R"("up": {"direction": [0, 0, 0]})"), "up.direction: is a direction");
  expect_refused(with(R"("up": {"type": "point"})"), "player.position: is missing");
  expect_refused(with_hero(R"("camera": {"field_of_view": 200})"), "hero.camera.field_of_view: must be");
  expect_refused(with_hero(R"("hit_shape": {"type": "sphere", "radius": 0})"), "hero.hit_shape.radius: must be");
}

TEST(Level, IsRefusedForARuleThatCannotWork) {
  const auto rule = [](const std::string& fields) {
    return with(R"("characters": {"hero": {}}, "objects": [{"name": "gate", "shape": {"type": "sphere", "radius": 1},
      "motion": {"type": "hinge", "angle": 90, "time": 1}}], "rules": [{)" +
                fields + "}]");
  };
  expect_refused(rule(R"("on": "hit", "open": "gaet")"),
                 R"(rules[0].open: no object is called "gaet"; did you mean "gate"?)");
  expect_refused(rule(R"("on": "hit", "start": "gate")"), R"(start: "gate" is not a mover)");
  expect_refused(rule(R"("on": "hit", "object": "gate", "points": 1)"), R"(object: "gate" is not a hazard)");
  expect_refused(rule(R"("on": "hit", "needs": ["gate"], "points": 1)"), R"(needs[0]: "gate" is not a pickup)");
  expect_refused(rule(R"("on": "hit", "swap": "heor")"), R"(did you mean "hero"?)");
  expect_refused(rule(R"("on": "use", "open": "gate")"), "object: is missing");
  expect_refused(rule(R"("on": "respawn", "respawn": true)"), "for ever");
  expect_refused(rule(R"("on": "hit")"), "rules[0]: does nothing");
  expect_refused(with_box(R"("role": "goal", "needs": ["key"])"), R"(needs[0]: no object is called "key")");
}

TEST(Level, ThatIsNotThereIsNamed) {
  const TemporaryFolder folder;
  EXPECT_NE(load_level(folder.path() / "gone.level.json").error().message.find("gone.level.json"), std::string::npos);
}

TEST(CharacterDefaults, FollowFromTheHeight) {
  const CharacterSettings small = hero(R"("height": 0.3)");
  const CharacterSettings wanted = CharacterSettings::for_height(0.3);
  EXPECT_EQ(small.radius, wanted.radius);
  EXPECT_EQ(small.gravity, wanted.gravity);
  EXPECT_EQ(small.crouch_height, wanted.crouch_height);
  EXPECT_EQ(small.max_fall_speed, infinity);
}

TEST(CharacterDefaults, GiveWayToStatedFields) {
  EXPECT_EQ(hero(R"("height": 1.8, "radius": 0.8)").crouch_height, 1.6);
  EXPECT_EQ(hero(R"("height": 1.8, "crouch_height": 0.4)").radius, 0.2);
  EXPECT_EQ(hero(R"("radius": 2)").height, 4);
  EXPECT_EQ(hero(R"("step_height": 3)").height, 6);
  EXPECT_EQ(hero(R"("run_speed": 0.5)").walk_speed, 0.5);
  EXPECT_EQ(hero(R"("run_speed": 0.5)").crouch_speed, 0.5);
}

TEST(Looks, TakeColorsInEitherCaseAndRefuseAnyOtherSpelling) {
  EXPECT_EQ(parse_level(with(R"("fog": {"color": "#0aFF80"})")).value().fog.color, LevelColor({10, 255, 128}));
  for (const std::string color :
       {R"("red")", R"("#fff")", R"("#-12345")", R"("#12345g")", R"("1234567")", "[1, 0, 0]"}) {
    expect_refused(with(R"("fog": {"color": )" + color + "}"), "fog.color: must be a color of six hexadecimal digits");
  }
}

TEST(Looks, AreRefusedOutOfRange) {
  const auto on_hills = [](const std::string& look) {
    return with_object(R"("shape": {"type": "terrain", "columns": 2, "rows": 2, "spacing": 1}, "look": )" + look);
  };
  expect_refused(with_box(R"("look": {"glow": 2})"), "look.glow: must be from 0 to 1, but is 2");
  expect_refused(with_box(R"("look": {"sway": -1})"), "look.sway: must be from 0 to 1");
  expect_refused(with_box(R"("look": {"slopes": [{"from": 0, "color": "#000000"}]})"), "look.slopes: is only for");
  expect_refused(on_hills(R"({"slopes": [{"from": 9, "color": "#000000"}, {"from": 9, "color": "#000000"}]})"),
                 "slopes[1].from: must be above the one before it, which is 9");
  expect_refused(with_box(R"("look": {"parts": [{"shape": {"type": "sphere", "radius": 0}}]})"),
                 "parts[0].shape.radius");
  expect_refused(with_hero(R"("look": {"figure": "rabit"})"), R"(did you mean "rabbit"?)");
  expect_refused(with(R"("light": {"direction": [0, 0, 0]})"), "light.direction: is a direction");
  expect_refused(with(R"("fog": {"distance": 0})"), "fog.distance: must be above 0");
  expect_refused(with(R"("wind": {"strength": 11})"), "wind.strength: must be from 0 to 10");
}

TEST(Scatter, IsRefusedWithoutStillGroundOrOutOfRange) {
  const auto patch = [](const std::string& fields) {
    return with(R"("objects": [{"name": "lift", "shape": {"type": "sphere", "radius": 1}, "motion": {}}],
                   "scatter": [{"name": "moss", )" +
                fields + "}]");
  };
  expect_refused(patch(R"("seed": 1)"), "scatter[0].density: is missing");
  expect_refused(patch(R"("density": -1)"), R"(scatter[0] ("moss").density: must be from 0)");
  expect_refused(patch(R"("density": 1, "on": "lifts")"), R"(no object is called "lifts"; did you mean "lift"?)");
  expect_refused(patch(R"("density": 1, "on": "lift")"), R"(on: must be a solid that does not move)");
  expect_refused(patch(R"("density": 1, "min_size": 2, "max_size": 1)"), "max_size: cannot be under");
  expect_refused(patch(R"("density": 1, "dabs": [{"position": [0, 0, 0], "radius": 0}])"), "dabs[0].radius: must be");
}

}  // namespace read_test
}  // namespace surefoot
