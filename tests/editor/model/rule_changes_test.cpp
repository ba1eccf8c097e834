#include "editor/model/cut.hpp"
#include "editor/model/documents.hpp"

namespace surefoot::editor {
namespace rule_changes_test {

class Notice : public testing::Test {
 protected:
  static Level quest() {
    const auto sensor = [](const std::string& name, Role role) {
      return LevelObject{.name = name, .shape = SphereShape{0.5}, .role = role};
    };
    Level level{.characters = {{.name = "hero"}, {.name = "mouse"}},
                .player = {.character = "hero"},
                .objects = {sensor("exit", Role::goal), sensor("key", Role::pickup), sensor("pad", Role::trigger)}};
    level.objects[0].needs = {"key"};
    level.objects.push_back({.name = "lift", .shape = BoxShape{{1, 1, 1}}, .motion = PathMotion{{{{0, 3, 0}}}, 1}});
    level.rules = {{.on = GameEventType::enter, .object = "pad", .start = "lift"},
                   {.on = GameEventType::exit, .object = "pad", .points = 5, .swap = "mouse"}};
    return level;
  }

  std::string after_deleting(const Item& item) {
    document.select({item});
    EXPECT_TRUE(is_done(remove_selection(document)));
    return document.take_notice();
  }

  EditorDocument document{quest()};
};

TEST_F(Notice, SaysThatACutTakesANeedAwayAndThatThePasteGivesItBack) {
  document.select({object_called(document, "key")});
  const Cut cut = cut_selection(document).value();
  EXPECT_EQ(document.take_notice(), R"("exit" no longer needs "key".)");
  EXPECT_EQ(document.take_notice(), "");
  ASSERT_TRUE(is_done(paste(document, cut, std::nullopt)));
  EXPECT_EQ(document.take_notice(), R"("exit" now needs "key".)");
  document.undo();
  EXPECT_EQ(document.take_notice(), R"("exit" no longer needs "key".)");
}

TEST_F(Notice, NamesTheRulesThatADeletionChanges) {
  EXPECT_EQ(after_deleting({ItemKind::waypoint, 3, 0}), R"(Removed the rule "on enter pad: start lift".)");
  EXPECT_EQ(after_deleting({ItemKind::character, 1}),
            R"(The rule "on exit pad: 5 points, become mouse" is now "on exit pad: 5 points".)");
  EXPECT_EQ(after_deleting(object_called(document, "pad")), R"(Removed the rule "on exit pad: 5 points".)");
}

TEST_F(Notice, SaysThatARuleHasLostItsCondition) {
  const LevelRule rule{.on = GameEventType::goal, .needs = {"key"}, .points = 1};
  ASSERT_TRUE(is_done(document.apply("Add", {Splice<LevelRule>{0, 0, {rule}}})));
  EXPECT_EQ(document.take_notice(), R"x(Added the rule "on goal: 1 point (needs key)".)x");
  EXPECT_EQ(after_deleting(object_called(document, "key")),
            R"x("exit" no longer needs "key". The rule "on goal: 1 point (needs key)" is now "on goal: 1 point".)x");
}

TEST_F(Notice, CoversWhatTheInspectorChangesBesides) {
  inspector_for(document, "key").set("name", std::string("gem"));
  EXPECT_EQ(document.take_notice(), R"("exit" now needs "gem" in place of "key".)");
  inspector_for(document, "exit").set("role", std::string("trigger"));
  EXPECT_EQ(document.take_notice(), R"("exit" no longer needs "gem".)");
  inspector_for(document, {{ItemKind::rule, 0}}).set("on", std::string("jumped"));
  EXPECT_EQ(document.take_notice(), R"(The rule "on enter pad: start lift" is now "on jumped: start lift".)");
}

TEST_F(Notice, IsEmptyForAnEditThatLeavesTheRulesAloneOrIsRefused) {
  ASSERT_TRUE(is_done(add(document, Prefab::box, {})));
  inspector_for(document, "key").set("role", std::string("hazard"));
  inspector_for(document, "lift").clear("motion");
  EXPECT_EQ(document.level().rules, quest().rules);
  EXPECT_EQ(document.take_notice(), "");
}

TEST_F(Notice, WaitsForTheEndOfATransaction) {
  document.begin_transaction("Try");
  EXPECT_EQ(after_deleting(object_called(document, "key")), "");
  document.commit_transaction();
  EXPECT_EQ(document.take_notice(), R"("exit" no longer needs "key".)");
}

TEST_F(Notice, SaysWhatAPasteIntoAnotherLevelLeavesOut) {
  document.select({object_called(document, "exit"), object_called(document, "pad")});
  EditorDocument other = document_with({});
  ASSERT_TRUE(is_done(paste(other, copy_selection(document), std::nullopt)));
  EXPECT_EQ(other.take_notice(),
            R"(This level has no "key", so "exit" was pasted without that need. )"
            R"(This level has no "lift", so the rule "on enter pad: start lift" was left out. )"
            R"(This level has no "mouse", so the rule "on exit pad: 5 points, become mouse" was pasted only in part. )"
            R"(Added the rule "on exit pad: 5 points".)");
}

TEST_F(Notice, CountsWhatItHasNoRoomFor) {
  for (int i = 0; i < 9; ++i) ASSERT_TRUE(is_done(add(document, Prefab::door, {})));
  EXPECT_TRUE(document.take_notice().ends_with(R"(open door 3". There are 6 more changes to rules and needs.)"));
}

}  // namespace rule_changes_test
}  // namespace surefoot::editor
