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

/// The models under a level's folder, each known by its path from there. All that touches the disk is done in the
/// background, and a model is read only if it is asked about or the level has it.
class AssetLibrary {
 public:
  struct Updates {
    /// Models and images that are to be read again, wherever they lie.
    std::vector<std::filesystem::path> changed;
    /// Of the model that has just been read. The library does not keep it.
    struct Thumbnail {
      std::string name;
      viewer::RenderScene render_scene;
    };
    std::optional<Thumbnail> thumbnail;
  };

  explicit AssetLibrary(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Call it every frame, with the time since the last, and always with the same document.
  [[nodiscard]] Updates update(const EditorDocument& document, double seconds);
  /// Until the work in the background is ready for the next `update`.
  void wait() const;

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// Null until the folder has been gone through.
  [[nodiscard]] const ModelListing* listing() const { return listing_ ? &*listing_ : nullptr; }
  /// Grows when the listing's names change.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  [[nodiscard]] std::vector<std::string> search(std::string_view words) const;

  /// Null until the model has been read. Of those that are asked about between two calls of `update`, the first that is
  /// unread or has changed is read next.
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
  /// Stamps only grow, so what has a greater one may name a new file.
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
