#include "editor/assets/library.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "level/files.hpp"

namespace surefoot::editor {
namespace {

constexpr double seconds_between_listings = 0.5;
/// So that a huge folder does not keep a processor busy.
constexpr double seconds_for_each_entry = 2e-4;

}  // namespace

Library::News Library::tend(const Document& document, double seconds) {
  watch_files_of(document);
  tend_listing(seconds);
  News news{watcher_.tend(seconds)};
  for (const std::filesystem::path& file : news.changed) {
    if (const auto known = known_.find(file); known != known_.end()) known->second.is_fresh = false;
  }
  news.portrait = tend_reading();
  return news;
}

void Library::wait() const {
  watcher_.wait();
  lister_.wait();
  reader_.wait();
}

std::vector<std::string> Library::search(std::string_view words) const {
  std::vector<std::string> found;
  if (!listing_) return found;
  std::ranges::copy_if(listing_->names, std::back_inserter(found),
                       [&](const std::string& name) { return matches(name, words); });
  return found;
}

const ModelFacts* Library::ask_about(const std::string& name) {
  const Known& known = known_[folder_ / name];
  if (!known.is_fresh && wanted_.empty()) wanted_ = name;
  return known.facts ? &*known.facts : nullptr;
}

void Library::watch_files_of(const Document& document) {
  if (std::exchange(watched_revision_, document.revision()) == watched_revision_) return;
  const Level& level = document.level();
  const std::uint64_t seen = newest_stamp_;
  const auto watch_new = [&](const auto& records, std::span<const Stamps> stamps) {
    for (std::size_t i = 0; i < stamps.size(); ++i) {
      if (stamps[i].content <= seen) continue;
      newest_stamp_ = std::max(newest_stamp_, stamps[i].content);
      for (const std::filesystem::path& file : level::files_named_by(records[i], level)) watcher_.watch(file);
    }
  };
  watch_new(level.objects, document.object_stamps());
  watch_new(level.scatter, document.scatter_stamps());
}

void Library::tend_listing(double seconds) {
  if (std::optional<Listing> listing = lister_.take()) {
    if (!listing_ || listing_->names != listing->names) ++revision_;
    until_listing_ = seconds_between_listings + seconds_for_each_entry * static_cast<double>(listing->entries);
    listing_ = std::move(listing);
  }
  until_listing_ -= seconds;
  if (until_listing_ <= 0 && !lister_.is_begun()) lister_.start([folder = folder_] { return list_models(folder); });
}

std::optional<Library::News::Portrait> Library::tend_reading() {
  std::optional<News::Portrait> portrait;
  if (std::optional<Preview> preview = reader_.take()) {
    known_[folder_ / being_read_].facts = std::move(preview->facts);
    portrait = {being_read_, std::move(preview->picture)};
  }
  std::string wanted = std::exchange(wanted_, {});
  if (wanted.empty() || reader_.is_begun()) return portrait;
  being_read_ = std::move(wanted);
  const std::filesystem::path file = folder_ / being_read_;
  known_[file].is_fresh = true;
  watcher_.watch(file);
  reader_.start([file] { return preview_of(file); });
  return portrait;
}

}  // namespace surefoot::editor
