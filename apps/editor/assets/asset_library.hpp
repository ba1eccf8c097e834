#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/assets/file_watcher.hpp"
#include "editor/assets/listing.hpp"
#include "editor/assets/preview.hpp"
#include "editor/model/document.hpp"

namespace surefoot::editor {

/// The asset browser's data: the models under a level's folder, by relative path. All disk access is in the background,
/// and a model is loaded only if it is requested or the level uses it.
class AssetLibrary {
 public:
  struct Updates {
    /// Models and images that changed on disk, in this folder or elsewhere.
    std::vector<std::filesystem::path> changed;
    /// The preview of the model that has just been loaded. The library does not keep it.
    struct Thumbnail {
      std::string name;
      viewer::RenderScene render_scene;
    };
    std::optional<Thumbnail> thumbnail;
  };

  explicit AssetLibrary(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Call it every frame, always with the same document.
  [[nodiscard]] Updates update(const EditorDocument& document, double seconds);
  /// Blocks until the background jobs have results for the next `update`.
  void wait() const;

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// Null until the folder has been scanned.
  [[nodiscard]] const ModelListing* listing() const { return listing_ ? &*listing_ : nullptr; }
  /// Grows when the listing's names change.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  [[nodiscard]] std::vector<std::string> search(std::string_view words) const;

  /// Null until the model is loaded. The first missing or stale model requested between two updates is loaded next.
  const ModelInfo* request_info(const std::string& name);

 private:
  struct CachedInfo {
    std::optional<ModelInfo> info;
    bool is_fresh = false;
  };

  void watch_files_of(const EditorDocument& document);
  void update_listing(double seconds);
  [[nodiscard]] std::optional<Updates::Thumbnail> update_loading();

  std::filesystem::path folder_;
  FileWatcher watcher_;
  /// A record with a greater revision may refer to a file that is not watched yet.
  std::uint64_t newest_revision_ = 0;
  std::uint64_t watched_revision_ = 0;

  std::optional<ModelListing> listing_;
  std::uint64_t revision_ = 0;
  double until_listing_ = 0;
  AsyncTask<ModelListing> lister_;

  std::map<std::filesystem::path, CachedInfo> cache_;
  std::string wanted_;
  std::string loading_;
  AsyncTask<ModelPreview> reader_;
};

}  // namespace surefoot::editor
