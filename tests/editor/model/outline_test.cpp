#include "editor/properties/outline.hpp"

#include "editor/model/documents.hpp"

namespace surefoot::editor {
namespace outline_test {

std::string lines_in(const Outline& outline, const Document& document) {
  std::string text;
  for (const Outline::Line& line : outline.lines()) {
    text += (line.is_heading ? heading_of(line.item.kind) : name_of(document.level(), line.item)) + '|';
  }
  return text;
}

std::string selection_in(const Document& document) {
  std::string text;
  for (const Item& item : document.selection()) text += name_of(document.level(), item) + '|';
  return text;
}

TEST(Outline, ListsEveryItemAndFollowsTheLevel) {
  Document document = document_with_every_piece();
  Outline outline;
  outline.follow(document, "");
  for (const Item& item : all_items_of(document.level())) EXPECT_TRUE(outline.line_of(item));
  while (document.undo()) continue;
  outline.follow(document, "");
  EXPECT_EQ(lines_in(outline, document), "level settings|player|Characters|hero|Objects|ground|");
}

TEST(Outline, FindsByEveryWordOfNameAndSortEvenUnderAFoldedHeading) {
  Document document = document_with({Piece::box, Piece::platform, Piece::door});
  Outline outline;
  outline.fold(ItemKind::object, true);
  outline.follow(document, "");
  EXPECT_TRUE(lines_in(outline, document).ends_with("|Objects|"));
  outline.follow(document, " BOX ");
  EXPECT_EQ(lines_in(outline, document), "Objects|box|platform|");
  outline.select_all(document);
  EXPECT_EQ(selection_in(document), "box|platform|");
  outline.follow(document, "open door");
  EXPECT_EQ(lines_in(outline, document), "Rules|on use door: open door|");
}

TEST(Outline, SelectsOneItemMoreItemsOrARange) {
  Document document = document_with({Piece::box, Piece::platform, Piece::goal});
  Outline outline;
  outline.follow(document, "");
  const auto click = [&](const std::string& name, const Outline::Keys& keys) {
    outline.click(document, outline.line_of(object_called(document, name)).value(), keys);
    return selection_in(document);
  };
  EXPECT_EQ(click("box", {}), "box|");
  EXPECT_EQ(click("goal", {.control = true}), "box|goal|");
  EXPECT_EQ(click("ground", {.shift = true}), "goal|platform|box|ground|");
  EXPECT_EQ(click("platform", {.shift = true}), "goal|platform|");
  EXPECT_EQ(click("goal", {.control = true}), "platform|");
}

}  // namespace outline_test
}  // namespace surefoot::editor
