#include "editor/model/mirror.hpp"

#include <algorithm>
#include <unordered_map>

namespace surefoot::editor {

Mirror::Mirror(const Document& document) {
  note_changes(document);
  catch_up();
}

void Mirror::note_changes(const Document& document) {
  const Level& level = document.level();
  Level& rest = changes_.rest = settings_in(level);
  rest.file = level.file;
  rest.characters = level.characters;
  rest.player = level.player;
  rest.rules = level.rules;
  rest.intended = level.intended;
  rest.scatter = level.scatter;

  const std::uint64_t known = newest_stamp_;
  const std::span<const Stamps> all = document.object_stamps();
  const auto is_new = [&](const Stamps& stamps) { return stamps.content > known; };
  changes_.objects.reserve(std::count_if(all.begin(), all.end(), is_new));
  changes_.identities.reserve(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Stamps& stamps = all[i];
    const LevelObject& object = level.objects[i];
    changes_.identities.push_back(stamps.identity);
    newest_stamp_ = std::max({newest_stamp_, stamps.content, stamps.pose, stamps.brushwork});
    if (is_new(stamps)) {
      changes_.objects.emplace_back(i, object);
      continue;
    }
    if (stamps.pose > known) changes_.poses.push_back({i, object.position, object.rotation, object.scale});
    if (stamps.brushwork > known) changes_.strokes.emplace_back(i, std::get<TerrainShape>(object.shape).strokes);
  }
}

const Level& Mirror::catch_up() {
  Changes changes = std::exchange(changes_, {});
  std::vector<LevelObject> objects = std::move(level_.objects);
  if (changes.identities != identities_) {
    std::unordered_map<std::uint64_t, std::size_t> places;
    for (std::size_t i = 0; i < identities_.size(); ++i) places.emplace(identities_[i], i);
    std::vector<LevelObject> old = std::exchange(objects, std::vector<LevelObject>(changes.identities.size()));
    for (std::size_t i = 0; i < objects.size(); ++i) {
      const auto place = places.find(changes.identities[i]);
      if (place != places.end()) objects[i] = std::move(old[place->second]);
    }
    identities_ = std::move(changes.identities);
  }
  for (auto& [index, object] : changes.objects) objects[index] = std::move(object);
  for (auto& [index, strokes] : changes.strokes) {
    std::get<TerrainShape>(objects[index].shape).strokes = std::move(strokes);
  }
  for (const SetPose& pose : changes.poses) {
    LevelObject& object = objects[pose.object];
    object.position = pose.position;
    object.rotation = pose.rotation;
    object.scale = pose.scale;
  }
  level_ = std::move(changes.rest);
  level_.objects = std::move(objects);
  return level_;
}

}  // namespace surefoot::editor
