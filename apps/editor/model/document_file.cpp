#include "editor/model/document_file.hpp"

#include <string>
#include <system_error>
#include <utility>

#include "editor/model/changes.hpp"
#include "editor/model/commands.hpp"
#include "editor/model/level_files.hpp"
#include "editor/model/recovery.hpp"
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
  return document.level();
}

void remove_file(const fs::path& file) {
  std::error_code ignored;
  fs::remove(file, ignored);
}

}  // namespace

struct DocumentFile::Data {
  Data(Level level, std::string contents) : document(std::move(level)), on_disk(std::move(contents)) {
    for (const fs::path& file : recovery_files_of(document.level().file)) {
      const auto recovered = contents_of(file);
      // A crash just after a save leaves a recovery file that equals the level's file.
      if (recovered && *recovered == on_disk) {
        remove_file(file);
      } else if (!pending_recovery) {
        pending_recovery = file;
      }
    }
  }

  Data(const Data&) = delete;
  Data& operator=(const Data&) = delete;

  ~Data() {
    if (needs_recovery_file()) {
      recovery.write_now();
    } else {
      recovery.remove(true);
    }
  }

  [[nodiscard]] bool is_file_lost() const { return !on_disk.empty() && is_missing_or_empty(document.level().file); }
  [[nodiscard]] bool is_unsaved() const { return document.state() != saved || is_file_lost(); }
  [[nodiscard]] bool needs_recovery_file() const { return is_unsaved() && document.state() != discarded; }

  EditorDocument document;
  /// What was last read from the file or saved to it.
  std::string on_disk;
  /// Set when the recovered work is older than the file, until the next save.
  bool is_behind_file = false;
  fs::path in_place_of;
  /// Values of `EditorDocument::state`.
  std::uint64_t saved = document.state();
  std::uint64_t discarded = 0;
  std::optional<fs::path> pending_recovery;
  RecoveryWriter recovery{document};
};

Result<DocumentFile> DocumentFile::open(const fs::path& file, double height) {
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
  auto data = std::make_unique<Data>(std::move(*level), std::move(*contents));
  data->recovery.set_base_time(version);
  if (is_model && !is_new) data->in_place_of = file;
  return DocumentFile(std::move(data));
}

DocumentFile::DocumentFile(std::unique_ptr<Data> data) : data_(std::move(data)) {}
DocumentFile::DocumentFile(DocumentFile&& other) noexcept = default;
DocumentFile& DocumentFile::operator=(DocumentFile&& other) noexcept = default;
DocumentFile::~DocumentFile() = default;

EditorDocument& DocumentFile::document() { return data_->document; }
const EditorDocument& DocumentFile::document() const { return data_->document; }
const fs::path& DocumentFile::file() const { return data_->document.level().file; }
const fs::path& DocumentFile::opened_in_place_of() const { return data_->in_place_of; }
bool DocumentFile::has_unsaved_changes() const { return data_->is_unsaved(); }
bool DocumentFile::is_file_lost() const { return data_->is_file_lost(); }

std::optional<Error> DocumentFile::check_reload() const {
  const auto contents = contents_of(file());
  if (!contents) return contents.error();
  if (!contents->empty()) return std::nullopt;
  const std::string cause = path_exists(file())      ? "it is empty"
                            : data_->on_disk.empty() ? "it has never been saved"
                                                     : "it is gone";
  return Error{file().string() + ": cannot be read again, since " + cause};
}

bool DocumentFile::has_changed_on_disk() const {
  const auto contents = contents_of(file());
  return !contents || (!contents->empty() && (data_->is_behind_file || *contents != data_->on_disk));
}

std::optional<Error> DocumentFile::save() { return save_as(file()); }

std::optional<Error> DocumentFile::save_as(const fs::path& file) {
  if (!file.has_filename()) return Error{'"' + file.string() + "\" is not the name of a file"};
  if (auto error = level::check_save_target(data_->document.level(), file)) return error;
  // A device such as /dev/null would accept the text and keep none of it.
  if (std::error_code ignored; fs::is_other(file, ignored)) return Error{file.string() + ": is not a regular file"};
  const Level& level = data_->document.level();
  const bool is_moving = file != level.file;
  auto text = is_moving ? level_text(level::rebased(level, file)) : level_text(level);
  if (!text) return text.error();
  if (auto error = io::write_file(file, *text)) return error;
  data_->recovery.remove(true);
  if (is_moving) data_->document.move_to(file);
  data_->recovery.set_base_time(time_of(file));
  data_->on_disk = std::move(*text);
  data_->is_behind_file = false;
  data_->in_place_of.clear();
  data_->saved = data_->document.state();
  return std::nullopt;
}

std::optional<Error> DocumentFile::update(double seconds) {
  if (data_->needs_recovery_file()) return data_->recovery.update(seconds);
  data_->recovery.remove(false);
  return std::nullopt;
}

void DocumentFile::discard() {
  data_->discarded = data_->document.state();
  data_->recovery.remove(true);
}

std::optional<fs::path> DocumentFile::pending_recovery() const { return data_->pending_recovery; }

bool DocumentFile::is_newer_than_recovery() const {
  return data_->pending_recovery && !is_missing_or_empty(file()) && time_of(file()) > time_of(*data_->pending_recovery);
}

std::optional<Error> DocumentFile::recover() {
  if (!data_->pending_recovery) return Error{file().string() + ": there is no work to recover"};
  auto read = load_level(*data_->pending_recovery);
  if (!read) return read.error();
  Level recovered = level::rebased(std::move(*read), file());
  const Level& level = document().level();
  std::vector<Edit> edits{SetSettings{settings_in(recovered)}, SetPlayer{recovered.player}};
  for_each_list(recovered, [&]<class Record>(std::vector<Record>& list) {
    edits.emplace_back(Splice<Record>{0, list_of<Record>(level).size(), std::move(list)});
  });
  document().commit_transaction();
  if (auto error = document().apply("Recover", std::move(edits), {})) return error;
  if (is_newer_than_recovery()) {
    data_->is_behind_file = true;
    data_->recovery.set_base_time(std::nullopt);
  }
  // Remove the old recovery file only after a new one is written, so that the work is never only in memory.
  if (!has_unsaved_changes() || data_->recovery.write_now()) remove_file(*data_->pending_recovery);
  data_->pending_recovery.reset();
  return std::nullopt;
}

void DocumentFile::discard_recovery() {
  if (data_->pending_recovery) remove_file(*data_->pending_recovery);
  data_->pending_recovery.reset();
}

}  // namespace surefoot::editor
