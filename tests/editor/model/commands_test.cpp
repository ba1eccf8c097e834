#include <algorithm>
#include <sstream>

#include "editor/model/documents.hpp"
#include "io/temporary_folder.hpp"

namespace surefoot::editor {
namespace commands_test {

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

TEST(Prefabs, MakeAWorldAtAnySize) {
  for (const double height : {0.03, 1.8, 30.0}) {
    const EditorDocument document = document_with_every_prefab(height);
    const auto world = build_world(document.level());
    EXPECT_TRUE(world) << world.error().message;
    EXPECT_NEAR(std::get<BoxShape>(object_in(document, "door").shape).size.y / height, 1.33, 0.01);
  }
}

TEST(Prefabs, AddALaunchPadWithItsRuleWhichFollowsItsCopies) {
  EditorDocument document = document_with({Prefab::launch_pad});
  const Level& level = document.level();
  EXPECT_EQ(name_of(level, {ItemKind::rule, 0}), "on enter launch pad: launch");
  ASSERT_TRUE(is_done(duplicate_selection(document, {0, 0, 3})));
  ASSERT_EQ(level.rules.size(), 2);
  EXPECT_EQ(level.rules[1].object, "launch pad 2");
  EXPECT_EQ(level.rules[1].launch, level.rules[0].launch);
  ASSERT_TRUE(is_done(remove_selection(document)));
  EXPECT_EQ(level.rules.size(), 1);
  for (int i = 0; i < 3; ++i) document.undo();
  EXPECT_EQ(text_of(document), text_of(document_with({})));
}

TEST(Moving, OneObjectChangesOnlyItsLine) {
  EditorDocument document = document_with_every_prefab();
  for (std::size_t i = 0; i < document.level().objects.size(); ++i) {
    std::vector<std::string> lines = lines_of(text_of(document));
    const LevelObject& object = document.level().objects[i];
    const auto name = std::find(lines.begin(), lines.end(), R"(      "name": ")" + object.name + "\",");
    const auto position = std::find_if(name, lines.end(),
                                       [](const std::string& line) { return line.starts_with(R"(      "position")"); });
    ASSERT_NE(position, lines.end());
    *position = std::string(R"(      "position": [0.1, 2, -3])") + (position->ends_with(',') ? "," : "");
    ASSERT_TRUE(is_done(document.apply("Move", {SetPose{i, Vec3{0.1, 2, -3}, object.rotation, object.scale}})));
    EXPECT_EQ(lines_of(text_of(document)), lines);
  }
}

TEST(Deleting, RemovesReferencesToTheItem) {
  EditorDocument document = document_with({Prefab::pickup, Prefab::goal, Prefab::door});
  inspector_for(document, "goal").add("needs", "pickup");
  const std::string before = text_of(document);
  document.select({object_called(document, "door"), object_called(document, "pickup")});
  ASSERT_TRUE(is_done(remove_selection(document)));
  EXPECT_TRUE(document.level().rules.empty());
  EXPECT_TRUE(object_in(document, "goal").needs.empty());
  document.undo();
  EXPECT_EQ(text_of(document), before);
}

TEST(Deleting, WorksForEveryItemButTheSingletons) {
  EditorDocument document = document_with_every_prefab();
  for (const Item& item : all_items_of(document.level())) {
    document.select({item});
    const std::uint64_t state = document.state();
    EXPECT_EQ(remove_selection(document).has_value(), is_singleton(item));
    EXPECT_EQ(document.state() == state, is_singleton(item));
    if (!is_singleton(item)) document.undo();
  }
  document.select(all_items_of(document.level()));
  ASSERT_TRUE(is_done(remove_selection(document)));
  EXPECT_EQ(all_items_of(document.level()).size(), 2);
}

TEST(Duplicating, GivesFreeNamesWhichCopiedRulesFollow) {
  EditorDocument document = document_with({Prefab::door});
  document.select({object_called(document, "door"), {ItemKind::rule, 0}});
  ASSERT_TRUE(is_done(duplicate_selection(document, {0, 0, 5})));
  EXPECT_EQ(object_in(document, "door 2").position->z, 5);
  EXPECT_EQ(document.level().rules.at(0).open, "door");
  EXPECT_EQ(document.level().rules.at(1).open, "door 2");
  EXPECT_TRUE(document.is_selected(object_called(document, "door 2")));
}

TEST(Duplicating, ADoorCopiesItsRuleAndWhatOtherRulesDoToIt) {
  Level level = document_with({Prefab::door, Prefab::trigger}).level();
  level.rules.push_back({.object = "trigger", .points = 10, .close = "door"});
  level.rules.push_back({.object = "trigger", .points = 5});
  EditorDocument document(level);
  document.select({object_called(document, "door")});
  ASSERT_TRUE(is_done(duplicate_selection(document, {0, 0, 5})));
  level.rules.push_back({.on = GameEventType::use, .object = "door 2", .open = "door 2"});
  level.rules.push_back({.object = "trigger", .close = "door 2"});
  EXPECT_TRUE(document.level().rules == level.rules);
  EXPECT_EQ(document.selection().size(), 1);
}

TEST(Pasting, WhatWasCutBringsBackItsRulesScatterAndIntents) {
  Level level = document_with({Prefab::door, Prefab::grass}).level();
  level.scatter.at(0).on = "ground";
  level.intended.push_back({.rule = "leak", .object = "ground"});
  EditorDocument document(level);
  document.select({object_called(document, "ground"), object_called(document, "door")});
  const std::string clipboard = copy_selection(document);
  ASSERT_TRUE(is_done(remove_selection(document)));
  ASSERT_TRUE(is_done(paste(document, clipboard, std::nullopt)));
  EXPECT_EQ(text_of(document), text_of(level));
}

TEST(Placing, LeavesNoNoiseInTheNumbers) {
  EditorDocument document = document_with({});
  for (const Prefab prefab : {Prefab::arc, Prefab::grass, Prefab::intent, Prefab::platform}) {
    ASSERT_TRUE(is_done(add(document, prefab, {0.1, 0.69, 0.1})));
  }
  document.select(all_items_of(document.level()));
  ASSERT_TRUE(is_done(duplicate_selection(document, {0.2, 0, 0})));
  EXPECT_EQ(object_in(document, "arc 2").position.value().x, 0.3);
  ASSERT_TRUE(is_done(paste(document, copy_selection(document), Vec3{-4.72, 0.1, 1.1})));
  document.select({{ItemKind::waypoint, object_called(document, "platform").index, 0}});
  ASSERT_TRUE(is_done(duplicate_selection(document, {0, 0.28, 0})));
  const std::string text = text_of(document);
  for (const char* noise : {"00000000", "99999999"}) EXPECT_EQ(text.find(noise), std::string::npos) << text;
}

TEST(Duplicating, GivesEachPatchOfScatterASeedOfItsOwn) {
  EditorDocument document = document_with({Prefab::grass, Prefab::grass});
  document.select({{ItemKind::scatter, 0}, {ItemKind::scatter, 1}});
  ASSERT_TRUE(is_done(duplicate_selection(document, {})));
  EXPECT_NE(document.level().scatter.at(2).seed, document.level().scatter.at(3).seed);
}

TEST(Pasting, IntoALevelInAnotherFolderKeepsPathsRelativeAndTrue) {
  const TemporaryFolder folder;
  EditorDocument from(new_level(folder.write("one/a.level.json", "")));
  EditorDocument to(new_level(folder.write("two/b.level.json", "")));
  ASSERT_TRUE(is_done(add_model(from, folder.write("one/props/rock.obj", ""), {1, 0, 0})));
  const std::string clipboard = copy_selection(from);
  ASSERT_TRUE(is_done(paste(to, clipboard, Vec3{5, 1, 5})));
  EXPECT_EQ(std::get<ModelShape>(object_in(to, "rock").shape).file, "../one/props/rock.obj");
  EXPECT_EQ(object_in(to, "rock").position, (Vec3{5, 1, 5}));
  ASSERT_TRUE(is_done(paste(from, clipboard, std::nullopt)));
  EXPECT_EQ(std::get<ModelShape>(object_in(from, "rock 2").shape).file, "props/rock.obj");
}

TEST(Pasting, AllOfALevelIntoAnEmptyOneGivesTheSameItems) {
  EditorDocument from = document_with_every_prefab();
  from.select(all_items_of(from.level()));
  EditorDocument to(Level{.file = from.level().file});
  ASSERT_TRUE(is_done(paste(to, copy_selection(from), std::nullopt)));
  EXPECT_TRUE(to.level().objects == from.level().objects);
  EXPECT_TRUE(to.level().rules == from.level().rules);
  EXPECT_TRUE(to.level().scatter == from.level().scatter);
  EXPECT_EQ(to.level().characters.size(), 2);
}

TEST(Pasting, WhatIsNoPartOfALevelSaysWhyAndChangesNothing) {
  EditorDocument document = document_with({Prefab::box});
  const std::uint64_t state = document.state();
  const auto pasting = [&](std::string_view text) { return paste(document, text, Vec3{}); };
  const auto objects = [](const std::string& shape) {
    return R"({"format": 1, "objects": [{"shape": )" + shape + "}]}";
  };
  EXPECT_TRUE(is_refused(pasting(" \r\n"), "it is empty"));
  EXPECT_TRUE(is_refused(pasting("a shopping list"), "line 1"));
  EXPECT_TRUE(is_refused(pasting(R"({"format": 1})"), "it holds no object"));
  EXPECT_TRUE(is_refused(pasting(R"({"format": 1, "rules": [{"on": "goal", "open": "gate"}]})"), "this level lacks"));
  EXPECT_TRUE(is_refused(pasting(objects(R"({"type": "sphere", "radius": -1})")), "radius: must be above 0"));
  EXPECT_TRUE(is_refused(pasting(objects(R"({"type": "boxes", "boxes": []})")), "at least one box"));
  EXPECT_TRUE(is_refused(pasting(objects(R"({"type": "box", "size": [1e308, 1e308, 1]})")), "1e12"));
  EXPECT_EQ(document.state(), state);
}

TEST(Sculpting, IsRefusedBeforeItMakesALevelThatCannotBeSaved) {
  EditorDocument document(Level{.objects = {{.shape = TerrainShape{.columns = 8193, .rows = 8193, .spacing = 1}}}});
  const std::vector<LevelStroke> strokes(100, {.radius = 1e5});
  EXPECT_TRUE(is_refused(document.apply("Sculpt", {SpliceStrokes{0, {0, 0, strokes}}}), "limit"));
}

}  // namespace commands_test
}  // namespace surefoot::editor
