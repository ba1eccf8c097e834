#include "editor/model/keeper.hpp"

#include <string>
#include <system_error>
#include <utility>

#include "editor/model/changes.hpp"
#include "editor/model/commands.hpp"
#include "editor/model/level_files.hpp"
#include "editor/model/recovery.hpp"
#include "io/file.hpp"
#include "level/files.hpp"
#include "level/moving.hpp"
#include "level/schema.hpp"
#include "surefoot/model.hpp"

namespace surefoot::editor {
namespace {

namespace fs = std::filesystem;

/// A file that does not exist is as good as an empty one: writing over it loses nothing.
Result<std::string> contents_of(const fs::path& file) {
  std::error_code ignored;
  const fs::file_status status = fs::status(file, ignored);
  if (status.type() == fs::file_type::not_found) return std::string();
  if (fs::is_other(status)) return Error{file.string() + ": is not a regular file"};
  return io::read_file(file, level::max_file_bytes);
}

/// It is asked in every frame, so it reads nothing.
bool holds_nothing(const fs::path& file) {
  std::error_code failure;
  return fs::file_size(file, failure) == 0 || failure;
}

Result<Level> level_around(const fs::path& model, double height) {
  Level level = new_level(level_file_for(model), height);
  level.objects.clear();
  if (auto error = validate(level)) return *error;
  Document document(std::move(level));
  if (auto error = add_model(document, model, {})) return *error;
  return document.level();
}

template <class Record>
Edit replacement(const Level& level, std::vector<Record>& list) {
  return Splice<Record>{0, list_of<Record>(level).size(), std::move(list)};
}

void remove_file(const fs::path& file) {
  std::error_code ignored;
  fs::remove(file, ignored);
}

}  // namespace

struct Keeper::Data {
  Data(Level level, std::string contents) : document(std::move(level)), on_disk(std::move(contents)) {
    for (const fs::path& file : recovery_files_of(document.level().file)) {
      const auto kept = contents_of(file);
      // A crash just after a save leaves one with nothing new in it.
      if (kept && *kept == on_disk) {
        remove_file(file);
      } else if (!offer) {
        offer = file;
      }
    }
  }

  Data(const Data&) = delete;
  Data& operator=(const Data&) = delete;

  ~Data() {
    if (is_worth_keeping()) {
      recovery.write_now();
    } else {
      recovery.remove(true);
    }
  }

  [[nodiscard]] bool has_vanished() const { return !on_disk.empty() && holds_nothing(document.level().file); }
  [[nodiscard]] bool is_unsaved() const { return document.state() != saved || has_vanished(); }
  [[nodiscard]] bool is_worth_keeping() const { return is_unsaved() && document.state() != discarded; }

  Document document;
  /// What was last read from the file or saved to it.
  std::string on_disk;
  /// Whether work that is older than the file has been recovered since then.
  bool is_behind_file = false;
  fs::path in_place_of;
  /// States of the document.
  std::uint64_t saved = document.state();
  std::uint64_t discarded = 0;
  std::optional<fs::path> offer;
  RecoveryWriter recovery{document};
};

Result<Keeper> Keeper::open(const fs::path& file, double height) {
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
                        : is_model ? level_around(file, height)
                                   : new_level(file, height);
  if (!level) return level.error();
  if (auto error = is_new ? validate(*level) : std::nullopt) return *error;
  auto data = std::make_unique<Data>(std::move(*level), std::move(*contents));
  data->recovery.base_on(version);
  if (is_model && !is_new) data->in_place_of = file;
  return Keeper(std::move(data));
}

Keeper::Keeper(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Keeper::Keeper(Keeper&& other) noexcept = default;
Keeper& Keeper::operator=(Keeper&& other) noexcept = default;
Keeper::~Keeper() = default;

Document& Keeper::document() { return data_->document; }
const Document& Keeper::document() const { return data_->document; }
const fs::path& Keeper::file() const { return data_->document.level().file; }
const fs::path& Keeper::opened_in_place_of() const { return data_->in_place_of; }
bool Keeper::has_unsaved_work() const { return data_->is_unsaved(); }
bool Keeper::has_vanished() const { return data_->has_vanished(); }

std::optional<Error> Keeper::check_reading_again() const {
  const auto contents = contents_of(file());
  if (!contents) return contents.error();
  if (!contents->empty()) return std::nullopt;
  const std::string cause = is_taken(file())         ? "it is empty"
                            : data_->on_disk.empty() ? "it has never been saved"
                                                     : "it is gone";
  return Error{file().string() + ": cannot be read again, since " + cause};
}

bool Keeper::has_changed_on_disk() const {
  const auto contents = contents_of(file());
  return !contents || (!contents->empty() && (data_->is_behind_file || *contents != data_->on_disk));
}

std::optional<Error> Keeper::save() { return save_as(file()); }

std::optional<Error> Keeper::save_as(const fs::path& file) {
  if (!file.has_filename()) return Error{'"' + file.string() + "\" is not the name of a file"};
  if (auto error = level::check_save_target(data_->document.level(), file)) return error;
  // A device would take the text and keep none of it.
  if (std::error_code ignored; fs::is_other(file, ignored)) return Error{file.string() + ": is not a regular file"};
  const Level& level = data_->document.level();
  const bool is_moving = file != level.file;
  auto text = is_moving ? level_text(level::moved_to(level, file)) : level_text(level);
  if (!text) return text.error();
  if (auto error = io::write_file(file, *text)) return error;
  data_->recovery.remove(true);
  if (is_moving) data_->document.move_to(file);
  data_->recovery.base_on(time_of(file));
  data_->on_disk = std::move(*text);
  data_->is_behind_file = false;
  data_->in_place_of.clear();
  data_->saved = data_->document.state();
  return std::nullopt;
}

std::optional<Error> Keeper::tend(double seconds) {
  if (data_->is_worth_keeping()) return data_->recovery.tend(seconds);
  data_->recovery.remove(false);
  return std::nullopt;
}

void Keeper::discard() {
  data_->discarded = data_->document.state();
  data_->recovery.remove(true);
}

std::optional<fs::path> Keeper::offered_recovery() const { return data_->offer; }

bool Keeper::is_newer_than_offer() const {
  return data_->offer && !holds_nothing(file()) && time_of(file()) > time_of(*data_->offer);
}

std::optional<Error> Keeper::recover() {
  if (!data_->offer) return Error{file().string() + ": there is no work to recover"};
  auto read = load_level(*data_->offer);
  if (!read) return read.error();
  Level kept = level::moved_to(std::move(*read), file());
  const Level& level = document().level();
  std::vector<Edit> edits{SetSettings{settings_in(kept)}, SetPlayer{kept.player}};
  edits.push_back(replacement(level, kept.characters));
  edits.push_back(replacement(level, kept.objects));
  edits.push_back(replacement(level, kept.rules));
  edits.push_back(replacement(level, kept.scatter));
  edits.push_back(replacement(level, kept.intended));
  document().end_gesture();
  if (auto error = document().apply("Recover", std::move(edits), {})) return error;
  if (is_newer_than_offer()) {
    data_->is_behind_file = true;
    data_->recovery.base_on(std::nullopt);
  }
  // At no moment is the work in memory alone.
  if (!has_unsaved_work() || data_->recovery.write_now()) remove_file(*data_->offer);
  data_->offer.reset();
  return std::nullopt;
}

void Keeper::decline_recovery() {
  if (data_->offer) remove_file(*data_->offer);
  data_->offer.reset();
}

}  // namespace surefoot::editor
