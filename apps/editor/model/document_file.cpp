#include "editor/model/document_file.hpp"

#include <string>
#include <system_error>
#include <utility>

#include "editor/model/commands.hpp"
#include "editor/model/level_files.hpp"
#include "editor/model/stored_start.hpp"
#include "io/file.hpp"
#include "level/files.hpp"
#include "level/schema.hpp"
#include "surefoot/model.hpp"

namespace surefoot::editor {
namespace {

namespace fs = std::filesystem;

/// A missing file reads as empty, since overwriting it loses nothing.
Result<std::string> contents_of(const fs::path& file) {
  std::error_code ignored;
  const fs::file_status status = fs::status(file, ignored);
  if (status.type() == fs::file_type::not_found) return std::string();
  if (fs::is_other(status)) return Error{file.string() + ": is not a regular file"};
  return io::read_file(file, level::max_file_bytes);
}

/// This is called every frame, so it does not read the file.
bool is_missing_or_empty(const fs::path& file) {
  std::error_code error_code;
  return fs::file_size(file, error_code) == 0 || error_code;
}

Result<Level> new_level_with_model(const fs::path& model, double height) {
  Level level = new_level(level_file_for(model), height);
  level.objects.clear();
  if (auto error = validate(level)) return *error;
  EditorDocument document(std::move(level));
  if (auto error = add_model(document, model, {})) return *error;
  level = document.level();
  store_found_start(level);
  return level;
}

void remove_file(const fs::path& file) {
  std::error_code ignored;
  fs::remove(file, ignored);
}

}  // namespace

DocumentFile::DocumentFile(Level level, std::string contents)
    : document_(std::move(level)), on_disk_(std::move(contents)) {
  for (const fs::path& recovery_file : recovery_files_of(file())) {
    const auto recovered = contents_of(recovery_file);
    // A crash just after a save leaves a recovery file that equals the level's file.
    if (recovered && *recovered == on_disk_) {
      remove_file(recovery_file);
    } else if (!pending_recovery_) {
      pending_recovery_ = recovery_file;
    }
  }
}

DocumentFile::~DocumentFile() {
  if (needs_recovery_file()) {
    recovery_.write_now();
  } else {
    recovery_.remove(true);
  }
}

Result<std::unique_ptr<DocumentFile>> DocumentFile::open(const fs::path& file, double height) {
  if (!file.has_filename()) return Error{'"' + file.string() + "\" is not the name of a file"};
  const bool is_model = is_model_file(file);
  if (std::error_code ignored; is_model && !fs::is_regular_file(file, ignored))
    return Error{file.string() + ": no such file"};
  const fs::path level_file = level_file_for(file);
  const FileTime version = time_of(level_file);
  Result<std::string> contents = contents_of(level_file);
  if (!contents) return contents.error();
  const bool is_new = contents->empty();
  Result<Level> level = !is_new    ? parse_level(*contents, level_file)
                        : is_model ? new_level_with_model(file, height)
                                   : new_level(file, height);
  if (!level) return level.error();
  if (auto error = is_new ? validate(*level) : std::nullopt) return *error;
  auto opened = std::make_unique<DocumentFile>(std::move(*level), std::move(*contents));
  opened->recovery_.set_base_time(version);
  if (is_model && !is_new) opened->in_place_of_ = file;
  return opened;
}

bool DocumentFile::is_file_lost() const { return !on_disk_.empty() && is_missing_or_empty(file()); }

std::optional<Error> DocumentFile::check_reload() const {
  const auto contents = contents_of(file());
  if (!contents) return contents.error();
  if (!contents->empty()) return std::nullopt;
  const std::string cause = path_exists(file()) ? "it is empty"
                            : on_disk_.empty()  ? "it has never been saved"
                                                : "it is gone";
  return Error{file().string() + ": cannot be read again, since " + cause};
}

bool DocumentFile::has_changed_on_disk() const {
  const auto contents = contents_of(file());
  return !contents || (!contents->empty() && (is_behind_file_ || *contents != on_disk_));
}

std::optional<Error> DocumentFile::save_as(const fs::path& file) {
  if (!file.has_filename()) return Error{'"' + file.string() + "\" is not the name of a file"};
  if (auto error = level::check_save_target(document_.level(), file)) return error;
  // A device such as /dev/null would accept the text and keep none of it.
  if (std::error_code ignored; fs::is_other(file, ignored)) return Error{file.string() + ": is not a regular file"};
  const Level& level = document_.level();
  const bool is_moving = file != level.file;
  auto text = is_moving ? level_text(level::rebased(level, file)) : level_text(level);
  if (!text) return text.error();
  if (auto error = io::write_file(file, *text)) return error;
  recovery_.remove(true);
  if (is_moving) document_.move_to(file);
  recovery_.set_base_time(time_of(file));
  on_disk_ = std::move(*text);
  is_behind_file_ = false;
  in_place_of_.clear();
  saved_ = document_.state();
  return std::nullopt;
}

std::optional<Error> DocumentFile::update(double seconds) {
  if (needs_recovery_file()) return recovery_.update(seconds);
  recovery_.remove(false);
  return std::nullopt;
}

void DocumentFile::discard() {
  discarded_ = document_.state();
  recovery_.remove(true);
}

bool DocumentFile::is_newer_than_recovery() const {
  return pending_recovery_ && !is_missing_or_empty(file()) && time_of(file()) > time_of(*pending_recovery_);
}

std::optional<Error> DocumentFile::recover() {
  if (!pending_recovery_) return Error{file().string() + ": there is no work to recover"};
  auto read = load_level(*pending_recovery_);
  if (!read) return read.error();
  Level recovered = level::rebased(std::move(*read), file());
  const Level& level = document_.level();
  std::vector<Edit> edits{SetSettings{settings_in(recovered)}, SetPlayer{recovered.player}};
  for_each_list(recovered, [&]<class Record>(std::vector<Record>& list) {
    edits.emplace_back(Splice<Record>{0, list_of<Record>(level).size(), std::move(list)});
  });
  document_.commit_transaction();
  if (auto error = document_.apply("Recover", std::move(edits), {})) return error;
  if (is_newer_than_recovery()) {
    is_behind_file_ = true;
    recovery_.set_base_time(std::nullopt);
  }
  // Remove the old recovery file only after a new one is written, so that the work is never only in memory.
  if (!has_unsaved_changes() || recovery_.write_now()) remove_file(*pending_recovery_);
  pending_recovery_.reset();
  return std::nullopt;
}

void DocumentFile::discard_recovery() {
  if (pending_recovery_) remove_file(*pending_recovery_);
  pending_recovery_.reset();
}

}  // namespace surefoot::editor
