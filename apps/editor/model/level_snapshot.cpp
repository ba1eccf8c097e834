#include "editor/model/level_snapshot.hpp"

#include <algorithm>
#include <unordered_map>

namespace surefoot::editor {

LevelSnapshot::LevelSnapshot(const EditorDocument& document) {
  capture_changes(document);
  apply_changes();
}

void LevelSnapshot::capture_changes(const EditorDocument& document) {
  const Level& level = document.level();
  Level& rest = changes_.rest = settings_in(level);
  rest.file = level.file;
  rest.characters = level.characters;
  rest.player = level.player;
  rest.rules = level.rules;
  rest.intended = level.intended;
  rest.scatter = level.scatter;
  rest.lanes = level.lanes;

  const std::uint64_t known = newest_revision_;
  const std::span<const Revisions> all = document.object_revisions();
  const auto is_new = [&](const Revisions& revisions) { return revisions.content > known; };
  changes_.objects.reserve(std::ranges::count_if(all, is_new));
  changes_.uids.reserve(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Revisions& revisions = all[i];
    const LevelObject& object = level.objects[i];
    changes_.uids.push_back(revisions.uid);
    newest_revision_ = std::max({newest_revision_, revisions.content, revisions.pose, revisions.brush});
    if (is_new(revisions)) {
      changes_.objects.emplace_back(i, object);
      continue;
    }
    if (revisions.pose > known) changes_.poses.push_back({i, object.position, object.rotation, object.scale});
    if (revisions.brush > known) changes_.strokes.emplace_back(i, std::get<TerrainShape>(object.shape).strokes);
  }
}

const Level& LevelSnapshot::apply_changes() {
  Changes changes = std::exchange(changes_, {});
  std::vector<LevelObject> objects = std::move(level_.objects);
  if (changes.uids != uids_) {
    std::unordered_map<std::uint64_t, std::size_t> places;
    for (std::size_t i = 0; i < uids_.size(); ++i) places.emplace(uids_[i], i);
    std::vector<LevelObject> old = std::exchange(objects, std::vector<LevelObject>(changes.uids.size()));
    for (std::size_t i = 0; i < objects.size(); ++i) {
      const auto place = places.find(changes.uids[i]);
      if (place != places.end()) objects[i] = std::move(old[place->second]);
    }
    uids_ = std::move(changes.uids);
  }
  for (auto& [index, object] : changes.objects) objects[index] = std::move(object);
  for (auto& [index, strokes] : changes.strokes) {
    std::get<TerrainShape>(objects[index].shape).strokes = std::move(strokes);
  }
  for (const SetPose& pose : changes.poses) set_pose(objects[pose.object], pose);
  level_ = std::move(changes.rest);
  level_.objects = std::move(objects);
  return level_;
}

}  // namespace surefoot::editor
