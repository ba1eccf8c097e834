#include "editor/model/placement.hpp"

#include "editor/model/document_file.hpp"
#include "editor/model/documents.hpp"
#include "io/temporary_folder.hpp"

namespace surefoot::editor {
namespace placement_test {

/// A floor 4 wide, whose middle is at (33, 2, -10), with a spike 1 high at one corner.
constexpr const char* far_floor_obj =
    "v 31 2 -12\nv 31 2 -8\nv 35 2 -8\nv 35 2 -12\nv 35 3 -12\nv 34.9 2 -12\nf 1 2 3\nf 1 3 4\nf 4 5 6\n";

TEST(Dropping, StandsAModelAtThePointerWhereverItsOriginIs) {
  const TemporaryFolder folder;
  const Level level = new_level(folder.path() / "a.level.json");
  const Bounds bounds = model_bounds(folder.write("far.obj", far_floor_obj));
  EXPECT_EQ(model_origin_for(level, bounds, {{1, 5, 1}}), (Vec3{-32, 3, 11}));
  EXPECT_EQ(model_origin_for(level, {{-1, -1, -1}, {1, 1, 1}}, {{1, 5, 1}}), (Vec3{1, 6, 1}));
  EXPECT_EQ(model_origin_for(level, {{0, 0, 0}, {1.2, 1, 3}}, {{4, 0, 4}, 0.5}), (Vec3{3.5, 0, 2.5}));
}

TEST(Dropping, KeepsATreeOnItsTrunkAndAnUnreadableModelOnItsOrigin) {
  const Level level = new_level("a.level.json");
  EXPECT_EQ(model_origin_for(level, {{-1, -0.3, -2}, {2, 6, 1}}, {{1, 5, 1}}), (Vec3{1, 5, 1}));
  EXPECT_EQ(model_origin_for(level, model_bounds("gone.obj"), {{1, 5, 1}}), (Vec3{1, 5, 1}));
}

TEST(Pasting, StandsAModelAtThePointerWhereverItsOriginIs) {
  const TemporaryFolder folder;
  EditorDocument document(new_level(folder.path() / "a.level.json"));
  ASSERT_TRUE(is_done(add_model(document, folder.write("far.obj", far_floor_obj), {})));
  ASSERT_TRUE(is_done(paste(document, copy_selection(document), Vec3{1, 5, 1})));
  EXPECT_EQ(object_in(document, "far 2").position, (Vec3{-32, 3, 11}));
}

TEST(Pasting, KeepsToTheGrid) {
  EditorDocument document = document_with({});
  const auto pasted_at = [&](const LevelObject& object) {
    EXPECT_TRUE(is_done(document.apply("Add", {Splice<LevelObject>{0, 0, {object}}}, {{ItemKind::object, 0}})));
    EXPECT_TRUE(is_done(paste_onto(document, copy_selection(document), DropTarget{{4, 0, 6}, 0.5})));
    return document.level().objects.back().position;
  };
  const BoxShape door{{1.2, 2, 0.2}, Vec3{0.6, 1, 0}};
  EXPECT_EQ(pasted_at({.shape = door, .position = Vec3{1, 0, 1}}), (Vec3{3.5, 0, 6}));
  EXPECT_EQ(pasted_at({.shape = door, .position = Vec3{1.13, 0, 0.77}}), (Vec3{3.5, 0, 6}));
  // Its faces are on the grid, and its middle is not.
  EXPECT_EQ(pasted_at({.shape = BoxShape{{1.5, 1, 1}}, .position = Vec3{0.75, 0.5, 0.5}}), (Vec3{4.25, 0.5, 6}));
}

TEST(Pasting, BeginsALaneAtThePointer) {
  EditorDocument document = document_with({});
  const LevelLane lane{.points = {{{1, 0, 1}, 4}, {{1, 1, 9}, 4}}};
  ASSERT_TRUE(is_done(document.apply("Add", {Splice<LevelLane>{0, 0, {lane}}}, {{ItemKind::lane, 0}})));
  ASSERT_TRUE(is_done(paste(document, copy_selection(document), Vec3{20, 2, 0})));
  EXPECT_EQ(document.level().lanes.at(1).points, (std::vector<LanePoint>{{{20, 2, 0}, 4}, {{20, 3, 8}, 4}}));
}

TEST(NewLevel, StoresItsStart) {
  const TemporaryFolder folder;
  EXPECT_EQ(new_level("a.level.json").player.position, Vec3{});
  const auto opened = DocumentFile::open(folder.write("far.obj", far_floor_obj)).value();
  const Vec3 start = opened->document().level().player.position.value();
  EXPECT_LT(length(start - Vec3{33, 2, -10}), 2);
  EXPECT_NEAR(start.y, 2, 0.02);
}

}  // namespace placement_test
}  // namespace surefoot::editor
