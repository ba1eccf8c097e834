#include "editor/model/document_file.hpp"

#include <chrono>
#include <cstdlib>
#include <thread>

#include "editor/model/documents.hpp"
#include "editor/model/failing_disk.hpp"
#include "editor/model/level_files.hpp"
#include "editor/model/random_edits.hpp"
#include "editor/model/recovery.hpp"
#include "io/temporary_folder.hpp"
#include "support/sanitized.hpp"

namespace surefoot::editor {
namespace document_file_test {

namespace fs = std::filesystem;

/// Updates the file until `is_over` returns true, or until an update returns an error.
template <class IsOver>
std::optional<Error> update_until(DocumentFile& document_file, const IsOver& is_over) {
  for (int i = 0; i < 60'000 && !is_over(); ++i) {
    if (auto error = document_file.update(1)) return error;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return is_over() ? std::nullopt : std::optional(Error{"it never happened"});
}

/// Has a saved level with a box in it.
class LevelFile : public testing::Test {
 protected:
  LevelFile() { folder.write("yard.level.json", saved); }

  [[nodiscard]] std::unique_ptr<DocumentFile> open() const { return DocumentFile::open(file).value(); }

  [[nodiscard]] std::unique_ptr<DocumentFile> open_and_edit() const {
    auto document_file = open();
    EXPECT_TRUE(is_done(add(document_file->document(), Prefab::goal, {2 * 2 * 1.8, 0, 0})));
    return document_file;
  }

  [[nodiscard]] std::ptrdiff_t file_count() const {
    return std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator());
  }

  void wait_for_recovery_file(DocumentFile& document_file) const {
    EXPECT_TRUE(
        is_done(update_until(document_file, [&] { return bytes_of(recovery) == text_of(document_file.document()); })));
  }

  TemporaryFolder folder;
  fs::path file = folder.path() / "yard.level.json";
  fs::path recovery = folder.path() / "yard.level.json.recovery";
  std::string saved = text_of(document_with({Prefab::box}));
  std::string edited = text_of(document_with({Prefab::box, Prefab::goal}));
};

using LevelFileDeathTest = LevelFile;

TEST_F(LevelFile, LosesNothingWhenASaveFailsAtAnyStage) {
  for (const Stage stage : {Stage::opening, Stage::writing, Stage::syncing, Stage::closing, Stage::renaming}) {
    // The sanitizer opens a pipe to check a virtual call, and reports a fault when no file can be opened.
    if (tests::is_sanitized && stage == Stage::opening) continue;
    SCOPED_TRACE(static_cast<int>(stage));
    folder.write("yard.level.json", saved);
    const auto document_file = open_and_edit();
    wait_for_recovery_file(*document_file);
    for (const fs::path& target : {file, folder.path() / "other.level.json"}) {
      const auto error = [&] {
        const FailingDisk disk(stage, folder.path());
        return document_file->save_as(target);
      }();
      EXPECT_TRUE(is_refused(error, target.string() + ": cannot be written: "));
      EXPECT_EQ(bytes_of(file), saved);
      EXPECT_EQ(bytes_of(recovery), edited);
      EXPECT_EQ(file_count(), 2);
      EXPECT_EQ(document_file->file(), file);
      EXPECT_TRUE(document_file->has_unsaved_changes());
      EXPECT_FALSE(document_file->has_changed_on_disk());
    }
    EXPECT_TRUE(is_done(document_file->save()));
    EXPECT_EQ(bytes_of(file), edited);
    EXPECT_EQ(file_count(), 1);
    EXPECT_FALSE(document_file->has_unsaved_changes());
  }
}

TEST_F(LevelFile, RefusesToSaveWhereNoLevelCanBe) {
  const auto document_file = open_and_edit();
  const fs::path model = folder.write("rock.obj", "v 0 0 0\n");
  EXPECT_TRUE(is_refused(document_file->save_as(model), "under the name of a model"));
  EXPECT_TRUE(is_refused(document_file->save_as(folder.path()), "is a folder"));
  EXPECT_TRUE(is_refused(document_file->save_as(folder.path() / "gone" / "a.json"), "cannot be written"));
  EXPECT_TRUE(is_refused(document_file->save_as(""), "is not the name of a file"));
  EXPECT_TRUE(is_refused(document_file->save_as("/dev/null"), "is not a regular file"));
  EXPECT_EQ(bytes_of(model), "v 0 0 0\n");
  EXPECT_TRUE(document_file->has_unsaved_changes());
}

TEST_F(LevelFile, CountsWorkAsSavedWhenItIsUndoneToWhatTheFileHolds) {
  const auto document_file = open_and_edit();
  wait_for_recovery_file(*document_file);
  document_file->document().undo();
  EXPECT_FALSE(document_file->has_unsaved_changes());
  EXPECT_TRUE(is_done(update_until(*document_file, [&] { return !fs::exists(recovery); })));
}

TEST_F(LevelFile, CountsADragThatIsCancelledAfterASaveAsUnsaved) {
  const auto document_file = open();
  document_file->document().begin_transaction("Move");
  ASSERT_TRUE(is_done(document_file->document().apply("", {SetPose{1, Vec3{9, 9, 9}}})));
  ASSERT_TRUE(is_done(document_file->save()));
  document_file->document().cancel_transaction();
  EXPECT_TRUE(document_file->has_unsaved_changes());
}

TEST_F(LevelFile, NoticesAFileThatChangedOnDisk) {
  const auto document_file = open_and_edit();
  folder.write("yard.level.json", saved);
  EXPECT_FALSE(document_file->has_changed_on_disk());

  // The change is detected even though the file's size and time are the same.
  std::string other = saved;
  other[other.find("box")] = 'f';
  const auto time = fs::last_write_time(file);
  fs::last_write_time(folder.write("yard.level.json", other), time);
  EXPECT_TRUE(document_file->has_changed_on_disk());
  ASSERT_TRUE(is_done(document_file->save()));
  EXPECT_FALSE(document_file->has_changed_on_disk());
  fs::remove(file);
  EXPECT_FALSE(document_file->has_changed_on_disk());
}

TEST_F(LevelFile, WritesNothingForANewLevelAndNoticesAFileThatTakesItsName) {
  const auto document_file = DocumentFile::open(folder.path() / "new.level.json", 0.03).value();
  EXPECT_EQ(player_character(document_file->document().level()).height, 0.03);
  EXPECT_EQ(file_count(), 1);
  folder.write("new.level.json", saved);
  EXPECT_TRUE(document_file->has_changed_on_disk());
}

TEST_F(LevelFile, PutsAModelInALevelBesideItAndOpensThatLevelTheNextTime) {
  const fs::path model = folder.write("arch.obj", "v 0 0 0\n");
  const auto first = DocumentFile::open(model).value();
  EXPECT_EQ(first->file(), folder.path() / "arch.level.json");
  EXPECT_EQ(std::get<ModelShape>(object_in(first->document(), "arch").shape).file, "arch.obj");
  EXPECT_TRUE(first->opened_in_place_of().empty());
  ASSERT_TRUE(is_done(add(first->document(), Prefab::box, {})));
  ASSERT_TRUE(is_done(first->save()));

  const auto second = DocumentFile::open(model).value();
  EXPECT_EQ(second->file(), first->file());
  EXPECT_EQ(text_of(second->document()), text_of(first->document()));
  EXPECT_EQ(second->opened_in_place_of(), model);
  EXPECT_FALSE(second->has_changed_on_disk());
  folder.write("arch.level.json", "{");
  EXPECT_FALSE(DocumentFile::open(model));
}

TEST_F(LevelFile, CountsALevelWhoseFileHasVanishedAsUnsavedAndDoesNotReadItAgain) {
  {
    const auto document_file = open();
    EXPECT_TRUE(is_done(document_file->check_reload()));
    folder.write("yard.level.json", "");
    EXPECT_TRUE(is_refused(document_file->check_reload(), "it is empty"));
    EXPECT_TRUE(document_file->has_unsaved_changes());
    ASSERT_TRUE(is_done(document_file->save()));
    EXPECT_FALSE(document_file->has_unsaved_changes());
    fs::remove(file);
    EXPECT_TRUE(is_refused(document_file->check_reload(), "it is gone"));
    EXPECT_TRUE(document_file->has_unsaved_changes());
  }
  EXPECT_EQ(bytes_of(recovery), saved);
  const auto fresh = DocumentFile::open(folder.path() / "new.level.json").value();
  EXPECT_TRUE(is_refused(fresh->check_reload(), "never been saved"));
  EXPECT_FALSE(fresh->has_unsaved_changes());
}

TEST_F(LevelFile, KnowsThatTheFileIsNewerThanRecoveredWorkThroughAnyNumberOfCrashes) {
  folder.write("yard.level.json.recovery", edited);
  fs::last_write_time(recovery, fs::last_write_time(file) - std::chrono::hours(1));
  for (const bool saves : {false, true}) {
    const auto document_file = open();
    EXPECT_TRUE(document_file->is_newer_than_recovery());
    ASSERT_TRUE(is_done(document_file->recover()));
    EXPECT_TRUE(document_file->has_changed_on_disk());
    if (!saves) continue;
    ASSERT_TRUE(is_done(document_file->save()));
    EXPECT_FALSE(document_file->has_changed_on_disk());
    ASSERT_TRUE(is_done(add(document_file->document(), Prefab::box, {})));
  }
  const auto document_file = open();
  EXPECT_FALSE(document_file->is_newer_than_recovery());
  ASSERT_TRUE(is_done(document_file->recover()));
  EXPECT_FALSE(document_file->has_changed_on_disk());
}

TEST_F(LevelFile, KnowsAfterACrashThatTheFileChangedDuringTheWork) {
  fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
  {
    const auto document_file = open_and_edit();
    folder.write("yard.level.json", saved + '\n');
  }
  EXPECT_TRUE(open()->is_newer_than_recovery());
}

TEST_F(LevelFile, WritesAgainARecoveryFileThatASecondEditorDiscarded) {
  {
    const auto document_file = open_and_edit();
    for (int round = 0; round < 2; ++round) {
      wait_for_recovery_file(*document_file);
      open()->discard_recovery();
      ASSERT_FALSE(fs::exists(recovery));
    }
  }
  EXPECT_EQ(bytes_of(recovery), edited);
}

TEST_F(LevelFile, ListsAndOpensALevelOfWhichThereIsOnlyARecoveryFile) {
  for (const char* name : {"new.level.json.recovery2", "yard.level.json.recovery", "notes.recovery", "props/a.obj"}) {
    folder.write(name, edited);
  }
  EXPECT_EQ(names_to_open(folder.path()), (std::vector<std::string>{"props/", "new.level.json", "yard.level.json"}));
  EXPECT_FALSE(can_be_opened(folder.path() / "other.level.json"));
  EXPECT_TRUE(can_be_opened(folder.path() / "new.level.json"));
  const auto document_file = DocumentFile::open(folder.path() / "new.level.json").value();
  ASSERT_TRUE(is_done(document_file->recover()));
  EXPECT_EQ(text_of(document_file->document()), edited);
}

TEST_F(LevelFile, DoesNotOpenABrokenLevel) {
  folder.write("yard.level.json", saved.substr(0, 90));
  const auto document_file = DocumentFile::open(file);
  ASSERT_FALSE(document_file);
  EXPECT_TRUE(document_file.error().message.starts_with(file.string() + ": line ")) << document_file.error().message;
}

TEST_F(LevelFileDeathTest, OffersTheWorkAfterACrashInTheMiddleOfASave) {
  const auto crash = [&] {
    const auto document_file = open_and_edit();
    wait_for_recovery_file(*document_file);
    const FailingDisk disk(Stage::crashing, folder.path());
    (void)document_file->save();
  };
  EXPECT_EXIT(crash(), testing::ExitedWithCode(9), "");
  EXPECT_EQ(bytes_of(file), saved);

  const auto document_file = open();
  EXPECT_EQ(text_of(document_file->document()), saved);
  ASSERT_EQ(document_file->pending_recovery(), recovery);
  ASSERT_TRUE(is_done(document_file->recover()));
  EXPECT_EQ(text_of(document_file->document()), edited);
  EXPECT_TRUE(document_file->has_unsaved_changes());
  // A second crash would lose nothing either.
  EXPECT_EQ(bytes_of(recovery_files_of(file).at(0)), edited);
  document_file->document().undo();
  EXPECT_EQ(text_of(document_file->document()), saved);
  document_file->document().redo();
  ASSERT_TRUE(is_done(document_file->save()));
  EXPECT_TRUE(recovery_files_of(file).empty());
}

TEST_F(LevelFile, RecoversAnyWorkByteForByte) {
  for (int seed = 0; seed < 4; ++seed) {
    std::string text;
    {
      const auto document_file = open();
      RandomEdits edits(document_file->document(), seed);
      for (int i = 0; i < 100; ++i) {
        edits.make_one();
        ASSERT_TRUE(is_done(document_file->update(0.3)));
      }
      text = text_of(document_file->document());
    }
    const auto document_file = open();
    ASSERT_TRUE(is_done(document_file->recover()));
    EXPECT_EQ(text_of(document_file->document()), text);
    ASSERT_TRUE(is_done(document_file->save()));
  }
}

TEST_F(LevelFile, KeepsAPendingRecoveryFile) {
  folder.write("yard.level.json.recovery", edited);
  {
    const auto document_file = open();
    ASSERT_TRUE(is_done(add(document_file->document(), Prefab::door, {})));
    EXPECT_TRUE(is_done(update_until(*document_file, [&] { return recovery_files_of(file).size() == 2; })));
    ASSERT_TRUE(is_done(document_file->save()));
  }
  EXPECT_EQ(bytes_of(recovery), edited);
  const auto document_file = open();
  EXPECT_EQ(document_file->pending_recovery(), recovery);
  document_file->discard_recovery();
  EXPECT_EQ(file_count(), 1);
}

TEST_F(LevelFile, LeavesNoRecoveryFileOfWorkThatWasGivenUpOrSaved) {
  {
    const auto document_file = open_and_edit();
    wait_for_recovery_file(*document_file);
    document_file->discard();
  }
  EXPECT_EQ(file_count(), 1);
  folder.write("yard.level.json.recovery", saved);
  EXPECT_FALSE(open()->pending_recovery());
  EXPECT_EQ(file_count(), 1);
}

TEST_F(LevelFile, SaysWhatIsWrongWithABrokenRecoveryFileAndKeepsIt) {
  folder.write("yard.level.json.recovery", edited.substr(0, edited.size() / 2));
  const auto document_file = open();
  EXPECT_TRUE(is_refused(document_file->recover(), recovery.string() + ": line "));
  EXPECT_EQ(text_of(document_file->document()), saved);
  EXPECT_TRUE(fs::exists(recovery));
}

TEST_F(LevelFile, SaysOnceThatTheRecoveryFileCannotBeWrittenAndTriesAgain) {
  fs::create_directory(folder.path() / "sub");
  const auto document_file = DocumentFile::open(folder.path() / "sub" / "new.level.json").value();
  ASSERT_TRUE(is_done(add(document_file->document(), Prefab::goal, {})));
  fs::remove(folder.path() / "sub");
  EXPECT_TRUE(is_refused(update_until(*document_file, [] { return false; }), "a crash would lose the unsaved work"));
  int calls = 0;
  EXPECT_TRUE(is_done(update_until(*document_file, [&] { return ++calls > 20; })));
  fs::create_directory(folder.path() / "sub");
  EXPECT_TRUE(is_done(update_until(*document_file, [&] { return !recovery_files_of(document_file->file()).empty(); })));
}

TEST_F(LevelFile, KeepsPathsRelativeAndTrueWhenSavedInAnotherFolder) {
  const auto document_file = open();
  EditorDocument& document = document_file->document();
  const fs::path rock = folder.write("props/rock.obj", "v 0 0 0\n");
  ASSERT_TRUE(is_done(add_model_scatter(document, rock)));
  ASSERT_TRUE(is_done(add_model(document, rock, {})));
  EXPECT_EQ(std::get<ModelShape>(object_in(document, "rock").shape).file, "props/rock.obj");
  ASSERT_TRUE(is_done(remove_selection(document)));

  const fs::path moved = folder.write("later/deep/yard.level.json", "");
  ASSERT_TRUE(is_done(document_file->save_as(moved)));
  EXPECT_EQ(bytes_of(moved), text_of(document));
  EXPECT_EQ(bytes_of(file), saved);
  EXPECT_EQ(std::get<ModelShape>(*document.level().scatter.at(0).look->shape).file, "../../props/rock.obj");
  // Paths that were only in the undo stack are rewritten too.
  document.undo();
  EXPECT_EQ(std::get<ModelShape>(object_in(document, "rock").shape).file, "../../props/rock.obj");
  EXPECT_TRUE(is_done(update_until(*document_file, [&] { return !recovery_files_of(moved).empty(); })));
  EXPECT_TRUE(recovery_files_of(file).empty());
}

}  // namespace document_file_test
}  // namespace surefoot::editor
