#include "editor/model/groups.hpp"

#include "editor/model/documents.hpp"
#include "editor/properties/outliner_model.hpp"

namespace surefoot::editor {
namespace groups_test {

using Names = std::vector<std::string>;

/// The box and the door are a group, which is selected.
EditorDocument document_with_group() {
  EditorDocument document = document_with({Prefab::box, Prefab::sphere, Prefab::door});
  document.select({object_called(document, "box"), object_called(document, "door")});
  EXPECT_TRUE(is_done(group_selection(document)));
  return document;
}

TEST(Group, IsJoinedRenamedAndTakenApart) {
  EditorDocument document = document_with_group();
  EXPECT_TRUE(is_done(rename_group(document, "group", "gate")));
  document.select({object_called(document, "box"), object_called(document, "door"), object_called(document, "sphere")});
  EXPECT_TRUE(is_done(group_selection(document)));
  EXPECT_EQ(members_of(document.level(), "gate").size(), 3);
  EXPECT_TRUE(is_done(ungroup_selection(document)));
  EXPECT_TRUE(group_names(document.level()).empty());
  EXPECT_TRUE(is_refused(ungroup_selection(document), "in a group"));
}

TEST(Group, RefusesANameThatIsEmptyTakenOrNotValid) {
  EditorDocument document = document_with_group();
  EXPECT_TRUE(is_done(duplicate_selection(document, {0, 0, 5})));
  EXPECT_TRUE(is_refused(rename_group(document, "group", ""), "needs a name"));
  EXPECT_TRUE(is_refused(rename_group(document, "group", "group 2"), "another group"));
  EXPECT_TRUE(is_refused(rename_group(document, "group", "a|b"), "group"));
}

TEST(Group, GetsAFreeNameWhenItIsCopiedWhileASingleMemberGetsNone) {
  EditorDocument document = document_with_group();
  EXPECT_TRUE(is_done(paste(document, copy_selection(document), Vec3{0, 0, 9})));
  EXPECT_TRUE(is_done(add_group_copy(document, "group", {0, 0, -9})));
  EXPECT_EQ(group_names(document.level()), (Names{"group", "group 2", "group 3"}));
  EXPECT_EQ(document.level().rules.size(), 3);
  document.select({object_called(document, "box")});
  EXPECT_TRUE(is_done(duplicate_selection(document, {1, 0, 0})));
  EXPECT_EQ(document.level().objects.back().group, "");
}

TEST(Group, IsOneLineOfTheOutlinerUntilItIsUnfolded) {
  EditorDocument document = document_with_group();
  const Item door = object_called(document, "door");
  OutlinerModel outliner;
  outliner.sync(document, "");
  const std::size_t line = outliner.line_of(door).value();
  EXPECT_EQ(outliner.lines()[line].group, "group");
  document.select({});
  outliner.click(document, line, {});
  EXPECT_EQ(document.selection().size(), 2);

  outliner.fold_group("group", false);
  outliner.sync(document, "");
  EXPECT_EQ(outliner.line_of(door), line + 2);
  outliner.click(document, line + 2, {});
  EXPECT_EQ(document.selection().size(), 1);
}

}  // namespace groups_test
}  // namespace surefoot::editor
