#include "editor/model/keeper.hpp"

#include <chrono>
#include <cstdlib>
#include <thread>

#include "editor/model/documents.hpp"
#include "editor/model/failing_disk.hpp"
#include "editor/model/level_files.hpp"
#include "editor/model/random_edits.hpp"
#include "editor/model/recovery.hpp"
#include "io/temporary_folder.hpp"

namespace surefoot::editor {
namespace keeper_test {

namespace fs = std::filesystem;

/// Tends the keeper until `is_over`, or until that returns an error.
template <class IsOver>
std::optional<Error> tend_until(Keeper& keeper, const IsOver& is_over) {
  for (int i = 0; i < 60'000 && !is_over(); ++i) {
    if (auto error = keeper.tend(1)) return error;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return is_over() ? std::nullopt : std::optional(Error{"it never happened"});
}

/// Has a saved level with a box in it.
class Keeping : public testing::Test {
 protected:
  Keeping() { folder.write("yard.level.json", saved); }

  [[nodiscard]] Keeper open() const { return Keeper::open(file).value(); }

  [[nodiscard]] Keeper open_and_edit() const {
    Keeper keeper = open();
    EXPECT_TRUE(is_done(add(keeper.document(), Piece::goal, {2 * 2 * 1.8, 0, 0})));
    return keeper;
  }

  [[nodiscard]] std::ptrdiff_t file_count() const {
    return std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator());
  }

  void wait_for_recovery_file(Keeper& keeper) const {
    EXPECT_TRUE(is_done(tend_until(keeper, [&] { return bytes_of(recovery) == text_of(keeper.document()); })));
  }

  TemporaryFolder folder;
  fs::path file = folder.path() / "yard.level.json";
  fs::path recovery = folder.path() / "yard.level.json.recovery";
  std::string saved = text_of(document_with({Piece::box}));
  std::string edited = text_of(document_with({Piece::box, Piece::goal}));
};

using KeepingDeathTest = Keeping;

TEST_F(Keeping, LosesNothingWhenASaveFailsAtAnyStage) {
  for (const Stage stage : {Stage::opening, Stage::writing, Stage::syncing, Stage::closing, Stage::renaming}) {
    SCOPED_TRACE(static_cast<int>(stage));
    folder.write("yard.level.json", saved);
    Keeper keeper = open_and_edit();
    wait_for_recovery_file(keeper);
    for (const fs::path& target : {file, folder.path() / "other.level.json"}) {
      const auto error = [&] {
        const FailingDisk disk(stage, folder.path());
        return keeper.save_as(target);
      }();
      EXPECT_TRUE(is_refused(error, target.string() + ": cannot be written: "));
      EXPECT_EQ(bytes_of(file), saved);
      EXPECT_EQ(bytes_of(recovery), edited);
      EXPECT_EQ(file_count(), 2);
      EXPECT_EQ(keeper.file(), file);
      EXPECT_TRUE(keeper.has_unsaved_work());
      EXPECT_FALSE(keeper.has_changed_on_disk());
    }
    EXPECT_TRUE(is_done(keeper.save()));
    EXPECT_EQ(bytes_of(file), edited);
    EXPECT_EQ(file_count(), 1);
    EXPECT_FALSE(keeper.has_unsaved_work());
  }
}

TEST_F(Keeping, RefusesToSaveWhereNoLevelCanBe) {
  Keeper keeper = open_and_edit();
  const fs::path model = folder.write("rock.obj", "v 0 0 0\n");
  EXPECT_TRUE(is_refused(keeper.save_as(model), "under the name of a model"));
  EXPECT_TRUE(is_refused(keeper.save_as(folder.path()), "is a folder"));
  EXPECT_TRUE(is_refused(keeper.save_as(folder.path() / "gone" / "a.json"), "cannot be written"));
  EXPECT_TRUE(is_refused(keeper.save_as(""), "is not the name of a file"));
  EXPECT_TRUE(is_refused(keeper.save_as("/dev/null"), "is not a regular file"));
  EXPECT_EQ(bytes_of(model), "v 0 0 0\n");
  EXPECT_TRUE(keeper.has_unsaved_work());
}

TEST_F(Keeping, CountsWorkAsSavedWhenItIsUndoneToWhatTheFileHolds) {
  Keeper keeper = open_and_edit();
  wait_for_recovery_file(keeper);
  keeper.document().undo();
  EXPECT_FALSE(keeper.has_unsaved_work());
  EXPECT_TRUE(is_done(tend_until(keeper, [&] { return !fs::exists(recovery); })));
}

TEST_F(Keeping, CountsADragThatIsTakenBackAfterASaveAsUnsaved) {
  Keeper keeper = open();
  keeper.document().begin_gesture("Move");
  ASSERT_TRUE(is_done(keeper.document().apply("", {SetPose{1, Vec3{9, 9, 9}}})));
  ASSERT_TRUE(is_done(keeper.save()));
  keeper.document().cancel_gesture();
  EXPECT_TRUE(keeper.has_unsaved_work());
}

TEST_F(Keeping, NoticesAFileThatChangedOnDisk) {
  Keeper keeper = open_and_edit();
  folder.write("yard.level.json", saved);
  EXPECT_FALSE(keeper.has_changed_on_disk());

  // Neither its size nor its time gives this away.
  std::string other = saved;
  other[other.find("box")] = 'f';
  const auto time = fs::last_write_time(file);
  fs::last_write_time(folder.write("yard.level.json", other), time);
  EXPECT_TRUE(keeper.has_changed_on_disk());
  ASSERT_TRUE(is_done(keeper.save()));
  EXPECT_FALSE(keeper.has_changed_on_disk());
  fs::remove(file);
  EXPECT_FALSE(keeper.has_changed_on_disk());
}

TEST_F(Keeping, WritesNothingForANewLevelAndNoticesAFileThatTakesItsName) {
  const Keeper keeper = Keeper::open(folder.path() / "new.level.json", 0.03).value();
  EXPECT_EQ(player_character(keeper.document().level()).height, 0.03);
  EXPECT_EQ(file_count(), 1);
  folder.write("new.level.json", saved);
  EXPECT_TRUE(keeper.has_changed_on_disk());
}

TEST_F(Keeping, PutsAModelInALevelBesideItAndOpensThatLevelTheNextTime) {
  const fs::path model = folder.write("arch.obj", "v 0 0 0\n");
  Keeper first = Keeper::open(model).value();
  EXPECT_EQ(first.file(), folder.path() / "arch.level.json");
  EXPECT_EQ(std::get<ModelShape>(object_in(first.document(), "arch").shape).file, "arch.obj");
  EXPECT_TRUE(first.opened_in_place_of().empty());
  ASSERT_TRUE(is_done(add(first.document(), Piece::box, {})));
  ASSERT_TRUE(is_done(first.save()));

  const Keeper second = Keeper::open(model).value();
  EXPECT_EQ(second.file(), first.file());
  EXPECT_EQ(text_of(second.document()), text_of(first.document()));
  EXPECT_EQ(second.opened_in_place_of(), model);
  EXPECT_FALSE(second.has_changed_on_disk());
  folder.write("arch.level.json", "{");
  EXPECT_FALSE(Keeper::open(model));
}

TEST_F(Keeping, CountsALevelWhoseFileHasVanishedAsUnsavedAndDoesNotReadItAgain) {
  {
    Keeper keeper = open();
    EXPECT_TRUE(is_done(keeper.check_reading_again()));
    folder.write("yard.level.json", "");
    EXPECT_TRUE(is_refused(keeper.check_reading_again(), "it is empty"));
    EXPECT_TRUE(keeper.has_unsaved_work());
    ASSERT_TRUE(is_done(keeper.save()));
    EXPECT_FALSE(keeper.has_unsaved_work());
    fs::remove(file);
    EXPECT_TRUE(is_refused(keeper.check_reading_again(), "it is gone"));
    EXPECT_TRUE(keeper.has_unsaved_work());
  }
  EXPECT_EQ(bytes_of(recovery), saved);
  const Keeper fresh = Keeper::open(folder.path() / "new.level.json").value();
  EXPECT_TRUE(is_refused(fresh.check_reading_again(), "never been saved"));
  EXPECT_FALSE(fresh.has_unsaved_work());
}

TEST_F(Keeping, KnowsThatTheFileIsNewerThanRecoveredWorkThroughAnyNumberOfCrashes) {
  folder.write("yard.level.json.recovery", edited);
  fs::last_write_time(recovery, fs::last_write_time(file) - std::chrono::hours(1));
  for (const bool saves : {false, true}) {
    Keeper keeper = open();
    EXPECT_TRUE(keeper.is_newer_than_offer());
    ASSERT_TRUE(is_done(keeper.recover()));
    EXPECT_TRUE(keeper.has_changed_on_disk());
    if (!saves) continue;
    ASSERT_TRUE(is_done(keeper.save()));
    EXPECT_FALSE(keeper.has_changed_on_disk());
    ASSERT_TRUE(is_done(add(keeper.document(), Piece::box, {})));
  }
  Keeper keeper = open();
  EXPECT_FALSE(keeper.is_newer_than_offer());
  ASSERT_TRUE(is_done(keeper.recover()));
  EXPECT_FALSE(keeper.has_changed_on_disk());
}

TEST_F(Keeping, KnowsAfterACrashThatTheFileChangedDuringTheWork) {
  fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
  {
    const Keeper keeper = open_and_edit();
    folder.write("yard.level.json", saved + '\n');
  }
  EXPECT_TRUE(open().is_newer_than_offer());
}

TEST_F(Keeping, WritesAgainARecoveryFileThatASecondEditorDiscarded) {
  {
    Keeper keeper = open_and_edit();
    for (int round = 0; round < 2; ++round) {
      wait_for_recovery_file(keeper);
      open().decline_recovery();
      ASSERT_FALSE(fs::exists(recovery));
    }
  }
  EXPECT_EQ(bytes_of(recovery), edited);
}

TEST_F(Keeping, ListsAndOpensALevelOfWhichThereIsOnlyARecoveryFile) {
  for (const char* name : {"new.level.json.recovery2", "yard.level.json.recovery", "notes.recovery", "props/a.obj"}) {
    folder.write(name, edited);
  }
  EXPECT_EQ(names_to_open(folder.path()), (std::vector<std::string>{"props/", "new.level.json", "yard.level.json"}));
  EXPECT_FALSE(can_be_opened(folder.path() / "other.level.json"));
  EXPECT_TRUE(can_be_opened(folder.path() / "new.level.json"));
  Keeper keeper = Keeper::open(folder.path() / "new.level.json").value();
  ASSERT_TRUE(is_done(keeper.recover()));
  EXPECT_EQ(text_of(keeper.document()), edited);
}

TEST_F(Keeping, DoesNotOpenABrokenLevel) {
  folder.write("yard.level.json", saved.substr(0, 90));
  const auto keeper = Keeper::open(file);
  ASSERT_FALSE(keeper);
  EXPECT_TRUE(keeper.error().message.starts_with(file.string() + ": line ")) << keeper.error().message;
}

TEST_F(KeepingDeathTest, OffersTheWorkAfterACrashInTheMiddleOfASave) {
  const auto crash = [&] {
    Keeper keeper = open_and_edit();
    wait_for_recovery_file(keeper);
    const FailingDisk disk(Stage::crashing, folder.path());
    (void)keeper.save();
  };
  EXPECT_EXIT(crash(), testing::ExitedWithCode(9), "");
  EXPECT_EQ(bytes_of(file), saved);

  Keeper keeper = open();
  EXPECT_EQ(text_of(keeper.document()), saved);
  ASSERT_EQ(keeper.offered_recovery(), recovery);
  ASSERT_TRUE(is_done(keeper.recover()));
  EXPECT_EQ(text_of(keeper.document()), edited);
  EXPECT_TRUE(keeper.has_unsaved_work());
  // A second crash would lose nothing either.
  EXPECT_EQ(bytes_of(recovery_files_of(file).at(0)), edited);
  keeper.document().undo();
  EXPECT_EQ(text_of(keeper.document()), saved);
  keeper.document().redo();
  ASSERT_TRUE(is_done(keeper.save()));
  EXPECT_TRUE(recovery_files_of(file).empty());
}

TEST_F(Keeping, RecoversAnyWorkByteForByte) {
  for (int seed = 0; seed < 4; ++seed) {
    std::string text;
    {
      Keeper keeper = open();
      RandomEdits edits(keeper.document(), seed);
      for (int i = 0; i < 100; ++i) {
        edits.make_one();
        ASSERT_TRUE(is_done(keeper.tend(0.3)));
      }
      text = text_of(keeper.document());
    }
    Keeper keeper = open();
    ASSERT_TRUE(is_done(keeper.recover()));
    EXPECT_EQ(text_of(keeper.document()), text);
    ASSERT_TRUE(is_done(keeper.save()));
  }
}

TEST_F(Keeping, LeavesAnOfferThatWasNotAnswered) {
  folder.write("yard.level.json.recovery", edited);
  {
    Keeper keeper = open();
    ASSERT_TRUE(is_done(add(keeper.document(), Piece::door, {})));
    EXPECT_TRUE(is_done(tend_until(keeper, [&] { return recovery_files_of(file).size() == 2; })));
    ASSERT_TRUE(is_done(keeper.save()));
  }
  EXPECT_EQ(bytes_of(recovery), edited);
  Keeper keeper = open();
  EXPECT_EQ(keeper.offered_recovery(), recovery);
  keeper.decline_recovery();
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Keeping, LeavesNoRecoveryFileOfWorkThatWasGivenUpOrSaved) {
  {
    Keeper keeper = open_and_edit();
    wait_for_recovery_file(keeper);
    keeper.discard();
  }
  EXPECT_EQ(file_count(), 1);
  folder.write("yard.level.json.recovery", saved);
  EXPECT_FALSE(open().offered_recovery());
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Keeping, SaysWhatIsWrongWithABrokenRecoveryFileAndKeepsIt) {
  folder.write("yard.level.json.recovery", edited.substr(0, edited.size() / 2));
  Keeper keeper = open();
  EXPECT_TRUE(is_refused(keeper.recover(), recovery.string() + ": line "));
  EXPECT_EQ(text_of(keeper.document()), saved);
  EXPECT_TRUE(fs::exists(recovery));
}

TEST_F(Keeping, SaysOnceThatTheRecoveryFileCannotBeWrittenAndTriesAgain) {
  fs::create_directory(folder.path() / "sub");
  Keeper keeper = Keeper::open(folder.path() / "sub" / "new.level.json").value();
  ASSERT_TRUE(is_done(add(keeper.document(), Piece::goal, {})));
  fs::remove(folder.path() / "sub");
  EXPECT_TRUE(is_refused(tend_until(keeper, [] { return false; }), "a crash would lose the unsaved work"));
  int calls = 0;
  EXPECT_TRUE(is_done(tend_until(keeper, [&] { return ++calls > 20; })));
  fs::create_directory(folder.path() / "sub");
  EXPECT_TRUE(is_done(tend_until(keeper, [&] { return !recovery_files_of(keeper.file()).empty(); })));
}

TEST_F(Keeping, KeepsPathsRelativeAndTrueWhenSavedInAnotherFolder) {
  Keeper keeper = open();
  Document& document = keeper.document();
  const fs::path rock = folder.write("props/rock.obj", "v 0 0 0\n");
  ASSERT_TRUE(is_done(add_model_scatter(document, rock)));
  ASSERT_TRUE(is_done(add_model(document, rock, {})));
  EXPECT_EQ(std::get<ModelShape>(object_in(document, "rock").shape).file, "props/rock.obj");
  ASSERT_TRUE(is_done(remove_selection(document)));

  const fs::path moved = folder.write("later/deep/yard.level.json", "");
  ASSERT_TRUE(is_done(keeper.save_as(moved)));
  EXPECT_EQ(bytes_of(moved), text_of(document));
  EXPECT_EQ(bytes_of(file), saved);
  EXPECT_EQ(std::get<ModelShape>(*document.level().scatter.at(0).look->shape).file, "../../props/rock.obj");
  // What was only in the history has followed too.
  document.undo();
  EXPECT_EQ(std::get<ModelShape>(object_in(document, "rock").shape).file, "../../props/rock.obj");
  EXPECT_TRUE(is_done(tend_until(keeper, [&] { return !recovery_files_of(moved).empty(); })));
  EXPECT_TRUE(recovery_files_of(file).empty());
}

}  // namespace keeper_test
}  // namespace surefoot::editor
