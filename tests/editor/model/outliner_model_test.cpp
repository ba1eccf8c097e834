#include "editor/properties/outliner_model.hpp"

#include "editor/model/documents.hpp"

namespace surefoot::editor {
namespace outliner_model_test {

std::string lines_in(const OutlinerModel& outliner, const EditorDocument& document) {
  std::string text;
  for (const OutlinerModel::Line& line : outliner.lines()) {
    text += (line.heading != nullptr ? line.heading : name_of(document.level(), line.item)) + '|';
  }
  return text;
}

std::string selection_in(const EditorDocument& document) {
  std::string text;
  for (const Item& item : document.selection()) text += name_of(document.level(), item) + '|';
  return text;
}

TEST(OutlinerModel, ListsEveryItemAndFollowsTheLevel) {
  EditorDocument document = document_with_every_prefab();
  OutlinerModel outliner;
  outliner.sync(document, "");
  for (const Item& item : all_items_of(document.level())) EXPECT_TRUE(outliner.line_of(item));
  while (document.undo()) continue;
  outliner.sync(document, "");
  EXPECT_EQ(lines_in(outliner, document), "level settings|player|Characters|hero|Objects|ground|");
}

TEST(OutlinerModel, FindsByEveryWordOfNameAndTypeEvenUnderAFoldedHeading) {
  EditorDocument document = document_with({Prefab::box, Prefab::platform, Prefab::door});
  OutlinerModel outliner;
  outliner.fold(ItemKind::object, true);
  outliner.sync(document, "");
  EXPECT_TRUE(lines_in(outliner, document).ends_with("|Objects|"));
  outliner.sync(document, " BOX ");
  EXPECT_EQ(lines_in(outliner, document), "Objects|box|platform|");
  outliner.select_all(document);
  EXPECT_EQ(selection_in(document), "box|platform|");
  outliner.sync(document, "open door");
  EXPECT_EQ(lines_in(outliner, document), "Rules|on use door: open door|");
}

TEST(OutlinerModel, SelectsOneItemMoreItemsOrARange) {
  EditorDocument document = document_with({Prefab::box, Prefab::platform, Prefab::goal});
  OutlinerModel outliner;
  outliner.sync(document, "");
  const auto click = [&](const std::string& name, const OutlinerModel::Keys& keys) {
    outliner.click(document, outliner.line_of(object_called(document, name)).value(), keys);
    return selection_in(document);
  };
  EXPECT_EQ(click("box", {}), "box|");
  EXPECT_EQ(click("goal", {.control = true}), "box|goal|");
  EXPECT_EQ(click("ground", {.shift = true}), "goal|platform|box|ground|");
  EXPECT_EQ(click("platform", {.shift = true}), "goal|platform|");
  EXPECT_EQ(click("goal", {.control = true}), "platform|");
}

}  // namespace outliner_model_test
}  // namespace surefoot::editor
