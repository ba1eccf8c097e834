#include "editor/screen/file_controller.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "editor/model/character_scale.hpp"
#include "editor/model/level_files.hpp"
#include "io/text.hpp"
#include "surefoot/model.hpp"

namespace surefoot::editor {
namespace {

Dialog::Button cancel() { return {"Cancel", Dialog::escape, {}}; }

std::filesystem::path canonical_path(const std::filesystem::path& file) {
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
  for (int number = 2; path_exists(file); ++number)
    file = folder / ("untitled-" + std::to_string(number) + ".level.json");
  return file;
}

std::optional<Error> check_folder_of(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!file.has_parent_path() || std::filesystem::is_directory(file.parent_path(), ignored)) return std::nullopt;
  return Error{file.string() + ": no such folder"};
}

std::filesystem::path typed_file(const Dialog& dialog) { return dialog.folder / io::trim(dialog.name); }

std::filesystem::path typed_level(const Dialog& dialog) { return as_level_name(typed_file(dialog)); }

}  // namespace

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  return canonical_path(one) == canonical_path(other);
}

Result<std::filesystem::path> file_to_edit(const std::optional<std::string>& name, viewer::GameList games) {
  if (!name) return untitled_level("");
  if (name->empty()) return Error{"the name of the level is empty"};
  if (const viewer::BundledGame* bundled = viewer::find_bundled(games, *name);
      bundled != nullptr && !can_be_opened(as_level_name(*name))) {
    if (bundled->file.empty()) return Error{std::string(bundled->title) + " is not a level, so it cannot be edited"};
    return viewer::find_example(bundled->file);
  }
  if (path_exists(*name) || is_model_file(*name)) return std::filesystem::path(*name);
  if (const auto error = check_folder_of(*name)) return *error;
  return as_level_name(*name);
}

FileController::FileController(Notify notify, std::function<void(std::unique_ptr<DocumentFile>)> on_opened)
    : notify_(std::move(notify)), on_opened_(std::move(on_opened)) {}

std::string FileController::name() const { return document_file_->file().filename().string(); }

void FileController::set_file(std::unique_ptr<DocumentFile> document_file) {
  document_file_ = std::move(document_file);
  failure_.clear();
  dialog_.reset();
  if (document_file_->pending_recovery()) offer_recovery();
}

void FileController::close(bool is_unasked) {
  const bool has_work = is_unasked && document_file_ && document_file_->has_unsaved_changes();
  const std::string file = has_work ? document_file_->file().string() : "";
  document_file_.reset();
  dialog_.reset();
  if (has_work) notify_(file + ": was not saved; open it again to recover the work", true);
}

void FileController::update(double seconds) {
  if (const auto error = document_file_ ? document_file_->update(seconds) : std::nullopt) notify_(error->message, true);
}

void FileController::offer_recovery() {
  const auto recover = [this](const Dialog&) {
    if (const auto error = document_file_->recover()) notify_(error->message, true);
  };
  const std::string warning = document_file_->is_newer_than_recovery()
                                  ? "\n\nThe file has changed since, and the work to recover lacks those changes."
                                  : "";
  // This dialog has no Esc button, so that a reflex cannot discard the work.
  dialog_ = {
      "Recover your work?",
      "The editor ended before the last changes to " + name() + " were saved. Recovering them can be undone." + warning,
      {{"Recover", Dialog::enter, recover},
       {"No, discard it", 'n', [this](const Dialog&) { document_file_->discard_recovery(); }}}};
}

void FileController::answer(char key) {
  if (!dialog_) return;
  const auto found = std::ranges::find(dialog_->buttons, key, &Dialog::Button::key);
  if (found == dialog_->buttons.end()) return;
  const auto on_click = found->on_click;
  Dialog filled = *std::exchange(dialog_, std::nullopt);
  if (filled.fields != Dialog::Fields::plain && key == Dialog::enter) {
    std::error_code ignored;
    if (io::trim(filled.name).empty()) return ask_again(std::move(filled), "Type a name, or choose a file.");
    if (std::filesystem::is_directory(typed_file(filled), ignored)) {
      filled.folder = canonical_path(typed_file(filled));
      filled.name.clear();
      return ask_again(std::move(filled), "");
    }
  }
  if (on_click) on_click(filled);
}

void FileController::ask_again(Dialog dialog, const std::string& error_text) {
  dialog.error_text = error_text;
  dialog_ = std::move(dialog);
}

void FileController::ask_for_file(const std::string& title, const std::string& verb,
                                  std::function<void(const Dialog&)> on_click) {
  dialog_ = {title, "", {{verb, Dialog::enter, std::move(on_click)}, cancel()}, Dialog::Fields::file};
  dialog_->folder = canonical_path(document_file_->file()).parent_path();
  dialog_->height = player_height(document_file_->document().level());
}

void FileController::open(const std::filesystem::path& file, double height) {
  // Check the file first, so that the user does not discard work for a level that cannot be opened.
  if (document_file_ && document_file_->has_unsaved_changes() && path_exists(level_file_for(file))) {
    if (const auto level = load_level(level_file_for(file)); !level) return notify_(level.error().message, true);
  }
  confirm_leaving([this, file, height] {
    auto document_file = DocumentFile::open(file, height);
    document_file ? on_opened_(std::move(*document_file)) : notify_(document_file.error().message, true);
  });
}

void FileController::reload() {
  if (const auto error = document_file_->check_reload()) return notify_(error->message, true);
  open(document_file_->file(), player_height(document_file_->document().level()));
}

void FileController::ask_to_open() {
  ask_for_file("Open a level or a model", "Open", [this](const Dialog& filled) {
    const std::filesystem::path file = path_exists(typed_file(filled)) ? typed_file(filled) : typed_level(filled);
    can_be_opened(file) ? open(file, filled.height) : ask_again(filled, "There is no such file.");
  });
}

void FileController::ask_for_new() {
  ask_for_file("New level", "Start", [this](const Dialog& filled) {
    if (path_exists(typed_level(filled))) return ask_again(filled, "A file has that name already.");
    if (const auto error = check_folder_of(typed_level(filled))) return ask_again(filled, error->message);
    if (!(filled.height > 0)) return ask_again(filled, "The height must be above 0.");
    open(typed_level(filled), filled.height);
  });
  dialog_->fields = Dialog::Fields::file_and_height;
  dialog_->name = untitled_level(dialog_->folder).filename().string();
}

void FileController::write(const std::optional<std::filesystem::path>& file, const Continuation& then) {
  const auto error = file ? document_file_->save_as(*file) : document_file_->save();
  failure_ = error ? error->message : "";
  if (!error) {
    notify_("saved " + document_file_->file().string(), false);
    if (then) then();
    return;
  }
  notify_(failure_, true);
  dialog_ = {"The level was not saved",
             failure_ + "\n\nThe file is as it was, and your work is still here.",
             {{"Save as...", Dialog::enter, [this, then](const Dialog&) { ask_to_save_as(then); }},
              {"Try again", 't', [this, file, then](const Dialog&) { file ? write(file, then) : save(then); }},
              cancel()}};
}

void FileController::save(const Continuation& then) {
  if (!document_file_->has_changed_on_disk()) return write(std::nullopt, then);
  dialog_ = {"The file has changed",
             name() + " has changes that were made elsewhere, and that this work lacks. Overwriting it loses them.",
             {{"Save as...", Dialog::enter, [this, then](const Dialog&) { ask_to_save_as(then); }},
              {"Overwrite", 'o', [this, then](const Dialog&) { write(std::nullopt, then); }},
              cancel()}};
}

void FileController::ask_to_save_as(const Continuation& then) {
  ask_for_file("Save as", "Save", [this, then](const Dialog& filled) { save_as(filled, then); });
  dialog_->name = name();
}

void FileController::save_as(const Dialog& filled, const Continuation& then) {
  const std::filesystem::path file = typed_level(filled);
  if (is_same_file(file, document_file_->file())) return save(then);
  if (!path_exists(file)) return write(file, then);
  dialog_ = {"Replace the file?",
             "There is a " + file.filename().string() + " already. Overwriting it loses what it holds.",
             {{"Choose another name", Dialog::enter, [this, filled](const Dialog&) { ask_again(filled, ""); }},
              {"Overwrite", 'o', [this, file, then](const Dialog&) { write(file, then); }},
              cancel()}};
}

void FileController::confirm_leaving(const Continuation& then) {
  if (!document_file_ || !document_file_->has_unsaved_changes()) return then();
  const auto discard_changes = [this, then](const Dialog&) {
    document_file_->discard();
    then();
  };
  dialog_ = {"Save your work?",
             name() + (document_file_->is_file_lost() ? " has been deleted or emptied, so the level is not saved."
                                                      : " has changes that are not saved."),
             {{"Save", Dialog::enter, [this, then](const Dialog&) { save(then); }},
              {"No, discard it", 'n', discard_changes},
              cancel()}};
}

}  // namespace surefoot::editor
