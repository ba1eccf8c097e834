#include "cli/output.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <system_error>
#include <utility>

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

constexpr std::array<std::pair<std::string_view, FileKind>, 13> endings{
    {{".level.json", FileKind::level},
     {".obj", FileKind::obj},
     {".gltf", FileKind::gltf},
     {".glb", FileKind::gltf},
     {".bin", FileKind::model_part},
     {".mtl", FileKind::model_part},
     {".png", FileKind::image},
     {".jpg", FileKind::image},
     {".jpeg", FileKind::image},
     {".webp", FileKind::image},
     {".raw", FileKind::image},
     {".r16", FileKind::image},
     {recording::file_ending, FileKind::recording}}};

constexpr std::array other_model_endings{".3ds",   ".abc", ".blend", ".bsp",  ".dae",  ".fbx",  ".ma",
                                         ".map",   ".max", ".mb",    ".ply",  ".stl",  ".tscn", ".umap",
                                         ".unity", ".usd", ".usda",  ".usdc", ".usdz", ".vox"};
constexpr std::array other_image_endings{".bmp",  ".dds", ".exr", ".gif", ".hdr", ".ktx",
                                         ".ktx2", ".psd", ".tga", ".tif", ".tiff"};

std::optional<FileKind> kind_by_name(const fs::path& file) {
  const std::string name = io::lower_case(file.filename().string());
  const auto is_ending = [&](const char* ending) { return name.ends_with(ending); };
  if (std::any_of(other_model_endings.begin(), other_model_endings.end(), is_ending)) return FileKind::other_model;
  if (std::any_of(other_image_endings.begin(), other_image_endings.end(), is_ending)) return FileKind::image;
  for (const auto& [ending, kind] : endings) {
    if (name.ends_with(ending)) return kind;
  }
  return std::nullopt;
}

/// A level may have any file name, so it is recognised by its contents. No other output is JSON, so any JSON object
/// counts, which protects an invalid level too.
bool contains_level(const fs::path& file) {
  const auto contents = io::read_file(file, level::max_file_bytes);
  return contents && (io::trim(*contents).starts_with('{') || level::parse_excerpt(*contents));
}

/// The kind of an existing file, if it differs from `written`. For a link, its own name and its target's both count.
std::optional<FileKind> other_kind_in(const fs::path& file, FileKind written) {
  for (const fs::path& name : {level::canonical_path(file), file}) {
    if (const auto kind = kind_by_name(name); kind && kind != written) return kind;
  }
  if (written != FileKind::level && contains_level(file)) return FileKind::level;
  return std::nullopt;
}

std::string describe_kind(FileKind kind) {
  constexpr std::array words{"text",    "a level",  "an OBJ model", "a glTF model", "part of a model",
                             "a model", "an image", "a recording"};
  return words.at(static_cast<std::size_t>(kind));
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
  const auto other = holds_data(file) ? other_kind_in(file, written) : std::nullopt;
  if (!other) return std::nullopt;
  return would_be_lost(file, "holds " + describe_kind(*other));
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
