#include "editor/model/recovery.hpp"

#include <algorithm>
#include <chrono>
#include <string>
#include <system_error>
#include <utility>

#include "io/file.hpp"
#include "level/excerpt.hpp"

namespace surefoot::editor {
namespace {

namespace fs = std::filesystem;

/// In seconds. A crash loses at most this much work, plus what is done during a write.
constexpr double autosave_delay = 1;

constexpr std::string_view recovery_suffix = ".recovery";

/// Such as "a.level.json.recovery", and then "a.level.json.recovery2".
fs::path free_name_beside(const fs::path& file) {
  std::error_code ignored;
  const std::string first = file.string() + std::string(recovery_suffix);
  fs::path name = first;
  for (int number = 2; fs::exists(name, ignored); ++number) name = first + std::to_string(number);
  return name;
}

void date_before(const fs::path& file, fs::file_time_type time) {
  // The resolution of file times on the coarsest file systems.
  constexpr std::chrono::seconds margin(2);
  std::error_code ignored;
  fs::last_write_time(file, time - margin, ignored);
}

}  // namespace

std::optional<std::string> level_recovered_by(const std::string& name) {
  const std::string unnumbered = name.substr(0, name.find_last_not_of("0123456789") + 1);
  if (!unnumbered.ends_with(recovery_suffix)) return std::nullopt;
  return unnumbered.substr(0, unnumbered.size() - recovery_suffix.size());
}

FileTime time_of(const fs::path& file) {
  std::error_code error_code;
  const fs::file_time_type time = fs::last_write_time(file, error_code);
  return error_code ? std::nullopt : FileTime(time);
}

std::vector<fs::path> recovery_files_of(const fs::path& file) {
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  std::error_code error_code;
  std::error_code ignored;
  fs::directory_iterator entry(file.has_parent_path() ? file.parent_path() : ".", error_code);
  for (; !error_code && entry != fs::directory_iterator(); entry.increment(error_code)) {
    const std::string name = entry->path().filename().string();
    if (level_recovered_by(name) != file.filename().string()) continue;
    if (entry->is_regular_file(ignored)) found.emplace_back(entry->last_write_time(ignored), file.parent_path() / name);
  }
  std::sort(found.rbegin(), found.rend());
  std::vector<fs::path> files;
  files.reserve(found.size());
  for (auto& [time, path] : found) files.push_back(std::move(path));
  return files;
}

RecoveryWriter::RecoveryWriter(const EditorDocument& document) : document_(document), snapshot_(document) {}

std::optional<Error> RecoveryWriter::update(double seconds) {
  const bool is_idle = finish_write(false);
  if (is_idle) check_for_deletion();
  waited_ = document_.state() == (is_idle ? written_ : writing_) ? 0 : waited_ + seconds;
  if (is_idle && waited_ >= autosave_delay) start_write();
  return std::exchange(unreported_, std::nullopt);
}

bool RecoveryWriter::write_now() {
  finish_write(true);
  check_for_deletion();
  if (written_ != document_.state()) start_write();
  finish_write(true);
  return written_ == document_.state();
}

void RecoveryWriter::remove(bool wait) {
  waited_ = 0;
  if (!finish_write(wait)) return;
  std::error_code ignored;
  if (written_ != 0) fs::remove(file_, ignored);
  file_.clear();
  written_ = 0;
  is_failing_ = false;
  unreported_.reset();
}

// A second editor on the same level mistakes the file for one that a crash left, and may delete it.
void RecoveryWriter::check_for_deletion() {
  std::error_code ignored;
  if (written_ != 0 && fs::status(file_, ignored).type() == fs::file_type::not_found) written_ = 0;
}

void RecoveryWriter::start_write() {
  if (written_ == 0) file_ = free_name_beside(document_.level().file);
  snapshot_.capture_changes(document_);
  writing_ = document_.state();
  waited_ = 0;
  write_job_ = std::async(std::launch::async, [this, base = base_] {
    const Level& level = snapshot_.apply_changes();
    // A document is always valid, so the snapshot is written without validation.
    std::optional<Error> error = io::write_file(file_, level::excerpt_text(level));
    if (const FileTime version = time_of(level.file); !error && version && version != base)
      date_before(file_, *version);
    return error;
  });
}

bool RecoveryWriter::finish_write(bool wait) {
  if (!write_job_.valid()) return true;
  if (!wait && write_job_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
  const std::optional<Error> error = write_job_.get();
  if (!error) written_ = writing_;
  if (error && !is_failing_) unreported_ = Error{"a crash would lose the unsaved work, since " + error->message};
  is_failing_ = error.has_value();
  return true;
}

}  // namespace surefoot::editor
