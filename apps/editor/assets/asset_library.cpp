#include "editor/assets/asset_library.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "level/files.hpp"

namespace surefoot::editor {
namespace {

constexpr double seconds_between_listings = 0.5;
/// The rescan interval grows with the folder, so that a huge one does not keep a processor busy.
constexpr double seconds_for_each_entry = 2e-4;

}  // namespace

AssetLibrary::Updates AssetLibrary::update(const EditorDocument& document, double seconds) {
  watch_files_of(document);
  update_listing(seconds);
  Updates updates{watcher_.update(seconds)};
  for (const std::filesystem::path& file : updates.changed) {
    if (const auto known = cache_.find(file); known != cache_.end()) known->second.is_fresh = false;
  }
  updates.thumbnail = update_loading();
  return updates;
}

void AssetLibrary::wait() const {
  watcher_.wait();
  lister_.wait();
  reader_.wait();
}

std::vector<std::string> AssetLibrary::search(std::string_view words) const {
  std::vector<std::string> found;
  if (!listing_) return found;
  std::ranges::copy_if(listing_->names, std::back_inserter(found),
                       [&](const std::string& name) { return matches_search(name, words); });
  return found;
}

const ModelInfo* AssetLibrary::request_info(const std::string& name) {
  const CachedInfo& known = cache_[folder_ / name];
  if (!known.is_fresh && wanted_.empty()) wanted_ = name;
  return known.info ? &*known.info : nullptr;
}

void AssetLibrary::watch_files_of(const EditorDocument& document) {
  if (std::exchange(watched_revision_, document.revision()) == document.revision()) return;
  const Level& level = document.level();
  const std::uint64_t seen = newest_revision_;
  const auto watch_new = [&](const auto& records, std::span<const Revisions> revisions) {
    for (std::size_t i = 0; i < revisions.size(); ++i) {
      if (revisions[i].content <= seen) continue;
      newest_revision_ = std::max(newest_revision_, revisions[i].content);
      for (const std::filesystem::path& file : level::files_used_by(records[i], level)) watcher_.watch(file);
    }
  };
  watch_new(level.objects, document.object_revisions());
  watch_new(level.scatter, document.scatter_revisions());
}

void AssetLibrary::update_listing(double seconds) {
  if (std::optional<ModelListing> listing = lister_.take()) {
    if (!listing_ || listing_->names != listing->names) ++revision_;
    until_listing_ = seconds_between_listings + seconds_for_each_entry * static_cast<double>(listing->entries);
    listing_ = std::move(listing);
  }
  until_listing_ -= seconds;
  if (until_listing_ <= 0 && !lister_.is_pending()) lister_.start([folder = folder_] { return list_models(folder); });
}

std::optional<AssetLibrary::Updates::Thumbnail> AssetLibrary::update_loading() {
  std::optional<Updates::Thumbnail> thumbnail;
  if (std::optional<ModelPreview> preview = reader_.take()) {
    cache_[folder_ / loading_].info = std::move(preview->info);
    thumbnail = {loading_, std::move(preview->render_scene)};
  }
  std::string wanted = std::exchange(wanted_, {});
  if (wanted.empty() || reader_.is_pending()) return thumbnail;
  loading_ = std::move(wanted);
  const std::filesystem::path file = folder_ / loading_;
  cache_[file].is_fresh = true;
  watcher_.watch(file);
  reader_.start([file] { return preview_of(file); });
  return thumbnail;
}

}  // namespace surefoot::editor
