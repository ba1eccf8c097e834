#include "cli/output.hpp"

#include <algorithm>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <system_error>
#include <vector>

#include "game/recording/files.hpp"
#include "io/disk_files.hpp"
#include "io/file.hpp"
#include "io/text.hpp"
#include "level/build.hpp"
#include "level/excerpt.hpp"
#include "level/files.hpp"

namespace surefoot::cli {
namespace {

namespace fs = std::filesystem;

/// Reads from the disk, and remembers which files it has read. It is thread-safe.
class ReadLog final : public io::DiskFiles {
 public:
  [[nodiscard]] Result<std::string> read(const fs::path& file, std::uint64_t max_bytes) const override {
    Result<std::string> bytes = DiskFiles::read(file, max_bytes);
    const std::scoped_lock lock(mutex_);
    files_.insert(file);
    return bytes;
  }

  /// By any path or link.
  [[nodiscard]] bool contains(const fs::path& file) const {
    const std::scoped_lock lock(mutex_);
    std::error_code ignored;
    return std::any_of(files_.begin(), files_.end(),
                       [&](const fs::path& logged) { return fs::equivalent(logged, file, ignored); });
  }

 private:
  mutable std::mutex mutex_;
  mutable std::set<fs::path> files_;
};

std::shared_ptr<const ReadLog> read_log() {
  static const auto log = std::make_shared<ReadLog>();
  return log;
}

struct KnownKind {
  FileKind kind;
  const char* description;
  std::vector<std::string_view> endings;
};

const std::vector<KnownKind>& known_kinds() {
  static const std::vector<KnownKind> kinds{
      {FileKind::level, "a level", {".level.json"}},
      {FileKind::obj, "an OBJ model", {".obj"}},
      {FileKind::gltf, "a glTF model", {".gltf", ".glb"}},
      {FileKind::model_part, "part of a model", {".bin", ".mtl"}},
      {FileKind::other_model, "a model", {".3ds",   ".abc", ".blend", ".bsp",  ".dae",  ".fbx",  ".ma",
                                          ".map",   ".max", ".mb",    ".ply",  ".stl",  ".tscn", ".umap",
                                          ".unity", ".usd", ".usda",  ".usdc", ".usdz", ".vox"}},
      {FileKind::image,
       "an image",
       {".png", ".jpg", ".jpeg", ".webp", ".raw", ".r16", ".bmp", ".dds", ".exr", ".gif", ".hdr", ".ktx", ".ktx2",
        ".psd", ".tga", ".tif", ".tiff"}},
      {FileKind::recording, "a recording", {recording::file_ending}}};
  return kinds;
}

/// A level may have any file name, so it is recognised by its contents. No other output is JSON, so any JSON object
/// counts, which protects an invalid level too.
bool contains_level(const fs::path& file) {
  const auto contents = io::read_file(file, level::max_file_bytes);
  return contents && (io::trim(*contents).starts_with('{') || level::parse_excerpt(*contents));
}

/// What an existing file holds, or null if that is unknown or of the kind `written`. For a link, its own name and its
/// target's both count.
const char* other_contents(const fs::path& file, FileKind written) {
  for (const fs::path& path : {level::canonical_path(file), file}) {
    const std::string name = io::lower_case(path.filename().string());
    const auto is_ending = [&](std::string_view ending) { return name.ends_with(ending); };
    for (const KnownKind& known : known_kinds()) {
      if (known.kind != written && std::ranges::any_of(known.endings, is_ending)) return known.description;
    }
  }
  return written != FileKind::level && contains_level(file) ? "a level" : nullptr;
}

/// Pipes, devices and empty files hold nothing to lose.
bool holds_data(const fs::path& file) {
  std::error_code failure;
  return fs::is_regular_file(file, failure) && fs::file_size(file, failure) > 0;
}

Error would_be_lost(const fs::path& file, const std::string& cause) {
  return {file.string() + ": " + cause + ", which would be lost; choose another name"};
}

}  // namespace

FileSourcePtr input_files() { return read_log(); }

std::optional<Error> check_kind(const fs::path& file, FileKind written) {
  const char* other = holds_data(file) ? other_contents(file, written) : nullptr;
  if (other == nullptr) return std::nullopt;
  return would_be_lost(file, std::string("holds ") + other);
}

std::optional<Error> check_output(const fs::path& file, FileKind written, const Level& level) {
  std::error_code ignored;
  if (file.empty()) return Error{"the name of a file to write is empty"};
  if (fs::is_directory(file, ignored)) return Error{file.string() + ": is a folder"};
  if (file.has_parent_path() && !fs::is_directory(file.parent_path(), ignored)) {
    return Error{file.string() + ": no such folder"};
  }
  if (!holds_data(file)) return std::nullopt;
  if (read_log()->contains(file)) return would_be_lost(file, "this run reads that file");
  if (level::uses_file(level, file)) return would_be_lost(file, "the level uses that file");
  return check_kind(file, written);
}

std::optional<Error> write_output(const fs::path& file, FileKind written, std::string_view bytes) {
  if (auto error = check_output(file, written)) return error;
  return io::write_file(file, bytes);
}

bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code ignored;
  return level::canonical_path(fs::absolute(one, ignored)) == level::canonical_path(fs::absolute(other, ignored));
}

}  // namespace surefoot::cli
