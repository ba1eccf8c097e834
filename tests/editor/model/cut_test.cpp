#include "editor/model/cut.hpp"

#include "editor/model/documents.hpp"

namespace surefoot::editor {
namespace cut_test {

/// The key and the mouse come last in their lists, which is where a paste puts them.
Level quest() {
  const auto sensor = [](const std::string& name, Role role) {
    return LevelObject{.name = name, .shape = SphereShape{0.5}, .role = role};
  };
  Level level{.characters = {{.name = "hero"}, {.name = "mouse"}},
              .player = {.character = "mouse"},
              .objects = {sensor("exit", Role::goal), sensor("coin", Role::pickup), sensor("key", Role::pickup)}};
  level.objects[0].needs = {"key", "coin"};
  level.rules = {{.on = GameEventType::goal, .needs = {"coin", "key"}, .points = 5, .swap = "mouse"},
                 {.on = GameEventType::pickup, .object = "coin", .needs = {"key"}, .swap = "mouse"}};
  return level;
}

Cut cut_key_and_mouse(EditorDocument& document) {
  document.select({object_called(document, "key"), {ItemKind::character, 1}});
  return cut_selection(document).value();
}

TEST(Pasting, WhatWasCutRestoresReferencesToItInOneUndoEntry) {
  EditorDocument document(quest());
  const Cut cut = cut_key_and_mouse(document);
  const std::string without = text_of(document);
  EXPECT_EQ(object_in(document, "exit").needs, std::vector<std::string>{"coin"});
  ASSERT_TRUE(is_done(paste(document, cut, std::nullopt)));
  EXPECT_EQ(text_of(document), text_of(quest()));
  EXPECT_TRUE(document.is_selected(object_called(document, "key")));
  document.undo();
  EXPECT_EQ(text_of(document), without);
}

TEST(Pasting, ACutAgainMakesACopyThatNothingNeeds) {
  EditorDocument document(quest());
  const Cut cut = cut_key_and_mouse(document);
  for (int time = 0; time < 2; ++time) ASSERT_TRUE(is_done(paste(document, cut, std::nullopt)));
  EXPECT_EQ(object_in(document, "exit").needs, quest().objects[0].needs);
  EXPECT_EQ(document.level().rules, quest().rules);
}

TEST(Pasting, ACutBringsBackNothingThatWasDeletedSince) {
  EditorDocument document(quest());
  const Cut cut = cut_key_and_mouse(document);
  document.select({object_called(document, "coin")});
  ASSERT_TRUE(is_done(remove_selection(document)));
  ASSERT_TRUE(is_done(paste(document, cut, std::nullopt)));
  EXPECT_EQ(object_in(document, "exit").needs, std::vector<std::string>{"key"});
  ASSERT_EQ(document.level().rules.size(), 1);
  EXPECT_EQ(document.level().rules[0].needs, std::vector<std::string>{"key"});
}

}  // namespace cut_test
}  // namespace surefoot::editor
