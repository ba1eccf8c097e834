#include <set>

#include "editor/model/document_file.hpp"
#include "editor/model/documents.hpp"
#include "editor/model/level_snapshot.hpp"
#include "editor/model/random_edits.hpp"
#include "io/temporary_folder.hpp"

namespace surefoot::editor {
namespace undo_test {

constexpr std::size_t edits_in_a_run = 200;

/// The level's text at first, and after each of `count` undo entries.
std::vector<std::string> edit_at_random(EditorDocument& document, std::uint64_t seed, std::size_t count) {
  RandomEdits edits(document, seed);
  std::vector<std::string> texts{text_of(document)};
  while (texts.size() <= count && !testing::Test::HasFailure()) {
    const std::uint64_t state = document.state();
    edits.make_one();
    if (document.state() != state) {
      texts.push_back(text_of(document));
    } else {
      EXPECT_EQ(text_of(document), texts.back()) << "what made no step changed the level";
    }
  }
  return texts;
}

class RandomEditRun : public testing::TestWithParam<int> {
 protected:
  RandomEditRun() {
    std::filesystem::copy(SAMPLES, folder.path());
    constexpr std::array names{"format_1_world.level.json", "format_1_looks.level.json", "new.level.json"};
    file = folder.path() / names[GetParam() % names.size()];
  }

  TemporaryFolder folder;
  std::filesystem::path file;
};

TEST_P(RandomEditRun, IsUndoneAndRedoneByteForByte) {
  const auto document_file = DocumentFile::open(file).value();
  EditorDocument& document = document_file->document();
  ASSERT_TRUE(is_done(document_file->save()));
  const std::vector<std::string> texts = edit_at_random(document, GetParam(), edits_in_a_run);
  ASSERT_EQ(bytes_of(file), texts.front());

  for (std::size_t step = texts.size() - 1; step-- > 0;) {
    ASSERT_TRUE(document.undo());
    ASSERT_EQ(text_of(document), texts[step]) << "after undoing " << document.redo_name();
    for (const Item& item : document.selection()) ASSERT_TRUE(has_item(document.level(), item));
  }
  EXPECT_FALSE(document.undo());
  EXPECT_FALSE(document_file->has_unsaved_changes());
  for (std::size_t step = 1; step < texts.size(); ++step) {
    ASSERT_TRUE(document.redo());
    ASSERT_EQ(text_of(document), texts[step]) << "after redoing " << document.undo_name();
    for (const Item& item : document.selection()) ASSERT_TRUE(has_item(document.level(), item));
  }
  EXPECT_FALSE(document.redo());

  ASSERT_TRUE(is_done(document_file->save()));
  EXPECT_EQ(bytes_of(file), texts.back());
  EXPECT_EQ(text_of(DocumentFile::open(file).value()->document()), texts.back());
  while (document.undo()) continue;
  ASSERT_TRUE(is_done(document_file->save()));
  EXPECT_EQ(bytes_of(file), texts.front());
  EXPECT_EQ(bytes_of(folder.path() / "heights.png"), bytes_of(SAMPLES "/heights.png"));
}

// A snapshot copies only what the revisions say has changed, so it tests the revisions that the scene relies on too.
TEST_P(RandomEditRun, IsCopiedToASnapshotByItsRevisionsAlone) {
  const auto document_file = DocumentFile::open(file).value();
  EditorDocument& document = document_file->document();
  RandomEdits edits(document, GetParam() + 1000);
  scenes::Random random(GetParam());
  LevelSnapshot snapshot(document);
  for (int i = 0; i < 400; ++i) {
    edits.make_one();
    while (random.chance(0.25)) document.undo();
    while (random.chance(0.2)) document.redo();
    if (random.chance(0.02)) document.move_to(folder.path() / (random.chance(0.5) ? "in/a.json" : "b.json"));
    if (random.chance(0.5)) continue;
    snapshot.capture_changes(document);
    ASSERT_TRUE(snapshot.apply_changes() == document.level()) << "after " << document.undo_name();
    std::set<std::uint64_t> uids;
    for (const Revisions& revisions : document.object_revisions()) uids.insert(revisions.uid);
    ASSERT_EQ(uids.size(), document.level().objects.size());
    ASSERT_EQ(document.scatter_revisions().size(), document.level().scatter.size());
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEditRun, testing::Range(0, 9));

Edit move_of(std::size_t object, double x) { return SetPose{object, Vec3{x, 0, 0}}; }

TEST(Transaction, IsOneUndoEntry) {
  EditorDocument document = document_with({Prefab::box});
  const std::string before = text_of(document);
  document.begin_transaction("Move box");
  for (int x = 1; x <= 50; ++x) ASSERT_TRUE(is_done(document.apply("", {move_of(1, x)})));
  document.commit_transaction();
  EXPECT_EQ(document.undo_name(), "Move box");
  document.undo();
  EXPECT_EQ(text_of(document), before);
  document.redo();
  EXPECT_EQ(document.level().objects[1].position->x, 50);
}

TEST(Transaction, ThatEndsWhereItBeganIsNoUndoEntryAndKeepsWhatCanBeRedone) {
  EditorDocument document = document_with({Prefab::box, Prefab::goal});
  document.undo();
  const std::uint64_t state = document.state();
  const double x = document.level().objects[1].position->x;
  document.begin_transaction("Move");
  ASSERT_TRUE(is_done(document.apply("", {move_of(1, 9)})));
  ASSERT_TRUE(is_done(document.apply("", {move_of(1, x)})));
  document.commit_transaction();
  EXPECT_EQ(document.state(), state);
  EXPECT_EQ(document.redo_name(), "Add goal");
}

TEST(UndoStack, BringsBackTheSelection) {
  EditorDocument document = document_with({Prefab::box, Prefab::goal});
  const Item box = object_called(document, "box");
  document.select({box});
  ASSERT_TRUE(is_done(remove_selection(document)));
  EXPECT_TRUE(document.selection().empty());
  document.undo();
  EXPECT_TRUE(document.is_selected(box));
}

TEST(Edits, OfWhichTheLastIsRefusedChangeNothing) {
  EditorDocument document = document_with({Prefab::box});
  const std::string before = text_of(document);
  const std::uint64_t revision = document.revision();
  EXPECT_TRUE(is_refused(document.apply("", {move_of(1, 5), SetPose{1, {}, {}, Vec3{}}}), "scale: no part can be 0"));
  EXPECT_TRUE(is_refused(document.apply("", {move_of(1, 5), move_of(2, 5)}), "that the level lacks"));
  EXPECT_EQ(text_of(document), before);
  EXPECT_EQ(document.revision(), revision);
}

TEST(Edits, OfTheStartAloneAreValidated) {
  EditorDocument document = document_with({});
  Level settings = settings_in(document.level());
  settings.kill_y = -10;
  ASSERT_TRUE(is_done(document.apply("", {SetSettings{settings}})));
  const std::string before = text_of(document);
  LevelPlayer player = document.level().player;
  player.position = Vec3{0, -11, 0};
  EXPECT_TRUE(is_refused(document.apply("", {SetPlayer{player}}), "position: is below kill_y"));
  EXPECT_EQ(text_of(document), before);
  player.position = Vec3{0, -9, 0};
  EXPECT_TRUE(is_done(document.apply("", {SetPlayer{player}})));
}

}  // namespace undo_test
}  // namespace surefoot::editor
