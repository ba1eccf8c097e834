#include "viewer/gameplay/saving.hpp"

#include <functional>
#include <system_error>

#include "io/file.hpp"

namespace surefoot::viewer {
namespace {

using FileWriter = std::function<std::optional<Error>(const std::filesystem::path&)>;

void save_somewhere(const std::string& what, const std::filesystem::path& wanted, const FileWriter& write,
                    SaveReport& saved) {
  const auto error = write(wanted);
  if (!error) {
    saved.messages.push_back("saved the " + what + " in " + wanted.string());
    return;
  }
  saved.has_failed = true;
  saved.messages.push_back(error->message);
  std::error_code ignored;
  for (const auto& folder : {std::filesystem::path(), std::filesystem::temp_directory_path(ignored)}) {
    const std::filesystem::path file = unused_name(folder / wanted.filename());
    if (write(file)) continue;
    saved.messages.back() += "; the " + what + " is in " + file.string() + " instead";
    return;
  }
}

}  // namespace

std::filesystem::path numbered_name(const std::filesystem::path& wanted, int number) {
  if (number == 1) return wanted;
  return wanted.parent_path() / (wanted.stem().string() + '-' + std::to_string(number) + wanted.extension().string());
}

std::filesystem::path unused_name(const std::filesystem::path& wanted) {
  std::error_code ignored;
  int number = 1;
  while (std::filesystem::exists(std::filesystem::symlink_status(numbered_name(wanted, number), ignored))) ++number;
  return numbered_name(wanted, number);
}

SaveReport save_run(PlayableLevel& level, const RunFiles& files) {
  SaveReport saved;
  if (!files.recording.empty()) {
    const Recording recording = level.recording();
    const FileWriter write = [&](const auto& file) { return save_recording(recording, file); };
    save_somewhere("recording of " + std::to_string(recording.ticks()) + " ticks", files.recording, write, saved);
  }
  if (!files.trace.empty()) {
    const std::string trace = level.trace();
    const FileWriter write = [&](const auto& file) { return io::write_file(file, trace); };
    save_somewhere("trace", files.trace, write, saved);
  }
  return saved;
}

}  // namespace surefoot::viewer
