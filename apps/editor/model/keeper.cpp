#include "editor/model/keeper.hpp"

#include <string>
#include <system_error>
#include <utility>

#include "editor/model/changes.hpp"
#include "editor/model/commands.hpp"
#include "editor/model/recovery.hpp"
#include "io/file.hpp"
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
  return io::read_file(file, document::max_file_bytes);
}

Result<Level> level_around(const fs::path& model, double height) {
  std::error_code ignored;
  if (!fs::is_regular_file(model, ignored)) return Error{model.string() + ": no such file"};
  Level level = new_level(fs::path(model).replace_extension(".level.json"), height);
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

  [[nodiscard]] bool is_worth_keeping() const { return document.state() != saved && document.state() != discarded; }

  Document document;
  /// What was last read from the file or saved to it.
  std::string on_disk;
  /// States of the document.
  std::uint64_t saved = document.state();
  std::uint64_t discarded = 0;
  std::optional<fs::path> offer;
  RecoveryWriter recovery{document};
};

Result<Keeper> Keeper::open(const fs::path& file, double height) {
  if (!file.has_filename()) return Error{'"' + file.string() + "\" is not the name of a file"};
  Result<std::string> contents = is_model_file(file) ? std::string() : contents_of(file);
  if (!contents) return contents.error();
  Result<Level> level = is_model_file(file) ? level_around(file, height)
                        : contents->empty() ? new_level(file, height)
                                            : parse_level(*contents, file);
  if (!level) return level.error();
  if (auto error = contents->empty() ? validate(*level) : std::nullopt) return *error;
  return Keeper(std::make_unique<Data>(std::move(*level), std::move(*contents)));
}

Keeper::Keeper(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Keeper::Keeper(Keeper&& other) noexcept = default;
Keeper& Keeper::operator=(Keeper&& other) noexcept = default;
Keeper::~Keeper() = default;

Document& Keeper::document() { return data_->document; }
const Document& Keeper::document() const { return data_->document; }
const fs::path& Keeper::file() const { return data_->document.level().file; }
bool Keeper::has_unsaved_work() const { return data_->document.state() != data_->saved; }

bool Keeper::has_changed_on_disk() const {
  const auto contents = contents_of(file());
  return !contents || (!contents->empty() && *contents != data_->on_disk);
}

std::optional<Error> Keeper::save() { return save_as(file()); }

std::optional<Error> Keeper::save_as(const fs::path& file) {
  if (!file.has_filename()) return Error{'"' + file.string() + "\" is not the name of a file"};
  if (is_model_file(file)) return Error{file.string() + ": a level cannot be saved under the name of a model"};
  // A device would take the text and keep none of it.
  if (std::error_code ignored; fs::is_other(file, ignored)) return Error{file.string() + ": is not a regular file"};
  const Level& level = data_->document.level();
  const bool is_moving = file != level.file;
  auto text = is_moving ? level_text(document::moved_to(level, file)) : level_text(level);
  if (!text) return text.error();
  if (auto error = io::write_file(file, *text)) return error;
  data_->recovery.remove(true);
  if (is_moving) data_->document.move_to(file);
  data_->on_disk = std::move(*text);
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

std::optional<Error> Keeper::recover() {
  if (!data_->offer) return Error{file().string() + ": there is no work to recover"};
  auto read = load_level(*data_->offer);
  if (!read) return read.error();
  Level kept = document::moved_to(std::move(*read), file());
  const Level& level = document().level();
  std::vector<Edit> edits{SetSettings{settings_in(kept)}, SetPlayer{kept.player}};
  edits.push_back(replacement(level, kept.characters));
  edits.push_back(replacement(level, kept.objects));
  edits.push_back(replacement(level, kept.rules));
  edits.push_back(replacement(level, kept.scatter));
  edits.push_back(replacement(level, kept.intended));
  document().end_gesture();
  if (auto error = document().apply("Recover", std::move(edits), {})) return error;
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
