#include "editor/screen/filing.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "editor/model/level_files.hpp"
#include "io/text.hpp"
#include "surefoot/model.hpp"
#include "viewer/modes/catalog.hpp"

namespace surefoot::editor {
namespace {

Question::Answer cancel() { return {"Cancel", Question::escape, {}}; }

std::filesystem::path whole_path(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored);
}

std::filesystem::path as_level_name(std::filesystem::path file) {
  const std::string extension = io::lower_case(file.extension().string());
  if (extension != ".json") file += extension == ".level" ? ".json" : ".level.json";
  return file;
}

std::filesystem::path untitled_level(const std::filesystem::path& folder) {
  std::filesystem::path file = folder / "untitled.level.json";
  for (int number = 2; is_taken(file); ++number) file = folder / ("untitled-" + std::to_string(number) + ".level.json");
  return file;
}

std::optional<Error> check_folder_of(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!file.has_parent_path() || std::filesystem::is_directory(file.parent_path(), ignored)) return std::nullopt;
  return Error{file.string() + ": no such folder"};
}

std::filesystem::path typed_file(const Question& question) { return question.folder / io::trim(question.name); }

std::filesystem::path typed_level(const Question& question) { return as_level_name(typed_file(question)); }

}  // namespace

double hero_height(const Level& level) { return settings_of(player_character(level)).height; }

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  return whole_path(one) == whole_path(other);
}

Result<std::filesystem::path> file_to_edit(const std::optional<std::string>& name) {
  if (!name) return untitled_level("");
  if (name->empty()) return Error{"the name of the level is empty"};
  if (const viewer::BundledGame* bundled = viewer::find_bundled(*name);
      bundled != nullptr && !can_be_opened(as_level_name(*name))) {
    if (bundled->file.empty()) return Error{std::string(bundled->title) + " is not a level, so it cannot be edited"};
    return viewer::find_example(bundled->file);
  }
  if (is_taken(*name) || is_model_file(*name)) return std::filesystem::path(*name);
  if (const auto error = check_folder_of(*name)) return *error;
  return as_level_name(*name);
}

Filing::Filing(Tell tell, std::function<void(Keeper)> take) : tell_(std::move(tell)), take_(std::move(take)) {}

std::string Filing::name() const { return keeper_->file().filename().string(); }

void Filing::keep(Keeper keeper) {
  keeper_.reset();
  keeper_.emplace(std::move(keeper));
  failure_.clear();
  question_.reset();
  if (keeper_->offered_recovery()) offer_recovery();
}

void Filing::close(bool is_unasked) {
  const bool has_work = is_unasked && keeper_ && keeper_->has_unsaved_work();
  const std::string file = has_work ? keeper_->file().string() : "";
  keeper_.reset();
  question_.reset();
  if (has_work) tell_(file + ": was not saved; open it again to recover the work", true);
}

void Filing::tend(double seconds) {
  if (const auto error = keeper_ ? keeper_->tend(seconds) : std::nullopt) tell_(error->message, true);
}

void Filing::offer_recovery() {
  const auto recover = [this](const Question&) {
    if (const auto error = keeper_->recover()) tell_(error->message, true);
  };
  const std::string warning = keeper_->is_newer_than_offer()
                                  ? "\n\nThe file has changed since, and the work to recover lacks those changes."
                                  : "";
  // Esc gives no answer here, so that a reflex cannot throw the work away.
  question_ = {
      "Recover your work?",
      "The editor ended before the last changes to " + name() + " were saved. Recovering them can be undone." + warning,
      {{"Recover", Question::enter, recover},
       {"No, discard it", 'n', [this](const Question&) { keeper_->decline_recovery(); }}}};
}

void Filing::answer(char key) {
  if (!question_) return;
  const auto found = std::ranges::find(question_->answers, key, &Question::Answer::key);
  if (found == question_->answers.end()) return;
  const auto act = found->act;
  Question asked = *std::exchange(question_, std::nullopt);
  if (asked.form != Question::Form::plain && key == Question::enter) {
    std::error_code ignored;
    if (io::trim(asked.name).empty()) return ask_again(std::move(asked), "Type a name, or choose a file.");
    if (std::filesystem::is_directory(typed_file(asked), ignored)) {
      asked.folder = whole_path(typed_file(asked));
      asked.name.clear();
      return ask_again(std::move(asked), "");
    }
  }
  if (act) act(asked);
}

void Filing::ask_again(Question question, const std::string& complaint) {
  question.complaint = complaint;
  question_ = std::move(question);
}

void Filing::ask_for_file(const std::string& title, const std::string& verb, std::function<void(const Question&)> act) {
  question_ = {title, "", {{verb, Question::enter, std::move(act)}, cancel()}, Question::Form::file};
  question_->folder = whole_path(keeper_->file()).parent_path();
  question_->height = hero_height(keeper_->document().level());
}

void Filing::open(const std::filesystem::path& file, double height) {
  // Work is not given up for a file that will not open.
  if (keeper_ && keeper_->has_unsaved_work() && is_taken(level_file_for(file))) {
    if (const auto level = load_level(level_file_for(file)); !level) return tell_(level.error().message, true);
  }
  leave([this, file, height] {
    auto keeper = Keeper::open(file, height);
    keeper ? take_(std::move(*keeper)) : tell_(keeper.error().message, true);
  });
}

void Filing::read_again() {
  if (const auto error = keeper_->check_reading_again()) return tell_(error->message, true);
  open(keeper_->file(), hero_height(keeper_->document().level()));
}

void Filing::ask_to_open() {
  ask_for_file("Open a level or a model", "Open", [this](const Question& asked) {
    const std::filesystem::path file = is_taken(typed_file(asked)) ? typed_file(asked) : typed_level(asked);
    can_be_opened(file) ? open(file, asked.height) : ask_again(asked, "There is no such file.");
  });
}

void Filing::ask_for_new() {
  ask_for_file("New level", "Start", [this](const Question& asked) {
    if (is_taken(typed_level(asked))) return ask_again(asked, "A file has that name already.");
    if (const auto error = check_folder_of(typed_level(asked))) return ask_again(asked, error->message);
    if (!(asked.height > 0)) return ask_again(asked, "The height must be above 0.");
    open(typed_level(asked), asked.height);
  });
  question_->form = Question::Form::file_and_height;
  question_->name = untitled_level(question_->folder).filename().string();
}

void Filing::write(const std::optional<std::filesystem::path>& file, const Then& then) {
  const auto error = file ? keeper_->save_as(*file) : keeper_->save();
  failure_ = error ? error->message : "";
  if (!error) {
    tell_("saved " + keeper_->file().string(), false);
    if (then) then();
    return;
  }
  tell_(failure_, true);
  question_ = {"The level was not saved",
               failure_ + "\n\nThe file is as it was, and your work is still here.",
               {{"Save as...", Question::enter, [this, then](const Question&) { ask_to_save_as(then); }},
                {"Try again", 't', [this, file, then](const Question&) { file ? write(file, then) : save(then); }},
                cancel()}};
}

void Filing::save(const Then& then) {
  if (!keeper_->has_changed_on_disk()) return write(std::nullopt, then);
  question_ = {"The file has changed",
               name() + " has changes that were made elsewhere, and that this work lacks. Overwriting it loses them.",
               {{"Save as...", Question::enter, [this, then](const Question&) { ask_to_save_as(then); }},
                {"Overwrite", 'o', [this, then](const Question&) { write(std::nullopt, then); }},
                cancel()}};
}

void Filing::ask_to_save_as(const Then& then) {
  ask_for_file("Save as", "Save", [this, then](const Question& asked) { save_as(asked, then); });
  question_->name = name();
}

void Filing::save_as(const Question& asked, const Then& then) {
  const std::filesystem::path file = typed_level(asked);
  if (is_same_file(file, keeper_->file())) return save(then);
  if (!is_taken(file)) return write(file, then);
  question_ = {"Replace the file?",
               "There is a " + file.filename().string() + " already. Overwriting it loses what it holds.",
               {{"Choose another name", Question::enter, [this, asked](const Question&) { ask_again(asked, ""); }},
                {"Overwrite", 'o', [this, file, then](const Question&) { write(file, then); }},
                cancel()}};
}

void Filing::leave(const Then& then) {
  if (!keeper_ || !keeper_->has_unsaved_work()) return then();
  const auto give_up = [this, then](const Question&) {
    keeper_->discard();
    then();
  };
  question_ = {"Save your work?",
               name() + (keeper_->has_vanished() ? " has been deleted or emptied, so the level is not saved."
                                                 : " has changes that are not saved."),
               {{"Save", Question::enter, [this, then](const Question&) { save(then); }},
                {"No, discard it", 'n', give_up},
                cancel()}};
}

}  // namespace surefoot::editor
