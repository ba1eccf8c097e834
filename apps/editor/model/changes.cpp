#include "editor/model/changes.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <tuple>
#include <utility>

#include "base/overloaded.hpp"
#include "level/schema.hpp"
#include "level/validate.hpp"

namespace surefoot::editor {
namespace {

using level::JsonPath;
using level::MaybeError;
using level::ValidationError;

/// Calls `visit` with a member pointer for each level-wide setting: every field but the player and the lists.
template <class Visit>
void for_each_setting(const Visit& visit) {
  const auto visit_if_setting = [&]<class Value>(Value Level::*member) {
    constexpr bool is_list = requires(Value list) { list.emplace_back(); };
    if constexpr (!is_list && !std::is_same_v<Value, LevelPlayer>) visit(member);
  };
  std::apply([&](const auto&... field) { (visit_if_setting(field.member), ...); }, level::Schema<Level>::fields);
}

template <class Record>
void swap_splices(std::span<Splice<Record>> splices, std::vector<Record>& list) {
  const auto keeps_size = [](const Splice<Record>& splice) { return splice.count == splice.items.size(); };
  for (; !splices.empty() && keeps_size(splices.front()); splices = splices.subspan(1)) {
    std::swap_ranges(splices[0].items.begin(), splices[0].items.end(), list.begin() + splices[0].index);
  }
  if (splices.empty()) return;

  const std::size_t start = splices.front().index;
  std::vector<Record> tail(std::make_move_iterator(list.begin() + start), std::make_move_iterator(list.end()));
  list.resize(start);
  std::size_t next = start;
  const auto move_up_to = [&](std::size_t end, std::vector<Record>& target) {
    for (; next < end; ++next) target.push_back(std::move(tail[next - start]));
  };
  for (Splice<Record>& splice : splices) {
    move_up_to(splice.index, list);
    Splice<Record> inverse{list.size(), splice.items.size(), {}};
    move_up_to(splice.index + splice.count, inverse.items);
    for (Record& item : splice.items) list.push_back(std::move(item));
    splice = std::move(inverse);
  }
  move_up_to(start + tail.size(), list);
}

void swap_pose(SetPose& pose, Level& level) {
  LevelObject& object = level.objects[pose.object];
  std::swap(pose.position, object.position);
  std::swap(pose.rotation, object.rotation);
  std::swap(pose.scale, object.scale);
}

template <class Record>
bool is_in_range(const Splice<Record>& splice, std::size_t size) {
  return splice.index <= size && splice.count <= size - splice.index;
}

template <class Record>
bool changes_nothing(const Splice<Record>& splice, const std::vector<Record>& list) {
  return splice.count == splice.items.size() && is_in_range(splice, list.size()) &&
         std::equal(splice.items.begin(), splice.items.end(), list.begin() + splice.index);
}

bool changes_nothing(const SetPose& pose, const Level& level) {
  if (pose.object >= level.objects.size()) return false;
  const LevelObject& object = level.objects[pose.object];
  return pose.position == object.position && pose.rotation == object.rotation && pose.scale == object.scale;
}

const TerrainShape* terrain_at(const Level& level, std::size_t object) {
  return object < level.objects.size() ? std::get_if<TerrainShape>(&level.objects[object].shape) : nullptr;
}

ValidationError out_of_range(const char* what) {
  return {JsonPath(), std::string("the edit is of ") + what + " that the level lacks"};
}

/// Applies edits one by one and keeps their inverses. Then it validates only what the edits could have broken.
class EditApplier {
 public:
  EditApplier(std::span<Edit> edits, Level& level) : remaining_(edits), level_(level) {}

  MaybeError run() {
    while (!remaining_.empty()) {
      Edit& edit = remaining_.front();
      remaining_ = remaining_.subspan(1);
      if (auto found = std::visit([&](auto& kind) { return apply(kind); }, edit)) return found;
    }
    for (const std::size_t object : posed_) {
      if (auto found = level::check_pose(level_, object)) return found;
    }
    if (!needs_full_validation_) {
      if (auto found = has_new_start_ ? level::check_player(level_) : std::nullopt) return found;
      return has_new_terrain_work_ ? level::check_total_work(level_) : std::nullopt;
    }
    std::ranges::sort(replaced_);
    replaced_.erase(std::unique(replaced_.begin(), replaced_.end()), replaced_.end());
    return level::first_error(level_, replaced_);
  }

  std::vector<Change>& applied() { return applied_; }

 private:
  /// Returns false if the change is a no-op.
  bool perform(Change change) {
    if (is_no_op(change, level_)) return false;
    apply_change(applied_.emplace_back(std::move(change)), level_);
    return true;
  }

  template <class Record>
  MaybeError apply(Splice<Record>& first) {
    if (!is_in_range(first, list_of<Record>(level_).size())) return out_of_range("an item");
    SpliceBatch<Record> batch;
    batch.push_back(std::move(first));
    for (; !remaining_.empty(); remaining_ = remaining_.subspan(1)) {
      auto* next = std::get_if<Splice<Record>>(&remaining_.front());
      if (next == nullptr || !is_in_range(*next, batch.back().index)) break;
      batch.push_back(std::move(*next));
    }
    std::ranges::reverse(batch);
    if (!perform(std::move(batch))) return std::nullopt;
    if constexpr (std::is_same_v<Record, LevelLane>) {
      has_new_terrain_work_ = true;
      return level::check_lanes(level_);
    }
    needs_full_validation_ = true;
    if constexpr (std::is_same_v<Record, LevelObject>) remap_objects(*IndexRemap::of(applied_.back()));
    return std::nullopt;
  }

  void remap_objects(const IndexRemap& index_remap) {
    if (!index_remap.is_in_place()) {
      for (std::vector<std::size_t>* objects : {&posed_, &replaced_}) {
        for (const std::size_t object : std::exchange(*objects, {})) {
          if (const auto index = index_remap.new_index(object)) objects->push_back(*index);
        }
      }
    }
    for (const IndexRemap::Run& run : index_remap.runs) {
      for (std::size_t i = 0; i < run.count; ++i) replaced_.push_back(run.index + i);
    }
  }

  MaybeError apply(SetPose& pose) {
    if (pose.object >= level_.objects.size()) return out_of_range("an object");
    if (changes_nothing(pose, level_)) return std::nullopt;
    if (applied_.empty() || !std::holds_alternative<PoseBatch>(applied_.back())) {
      const std::size_t likely = applied_.empty() ? remaining_.size() + 1 : 1;
      std::get<PoseBatch>(applied_.emplace_back(PoseBatch{})).reserve(likely);
    }
    swap_pose(pose, level_);
    std::get<PoseBatch>(applied_.back()).push_back(pose);
    posed_.push_back(pose.object);
    has_new_terrain_work_ |= !level_.lanes.empty() && terrain_at(level_, pose.object) != nullptr;
    return std::nullopt;
  }

  /// A stroke or a dab refers to nothing else in the level, so each is validated by itself.
  template <class Stroke, class Check>
  static MaybeError check_brush_splice(const Splice<Stroke>& splice, std::size_t size, const JsonPath& path,
                                       const Check& check) {
    if (!is_in_range(splice, size)) return out_of_range("a touch of a brush");
    const std::size_t new_size = size - splice.count + splice.items.size();
    if (new_size > level::max_items) return level::too_many(path, new_size, level::max_items);
    for (std::size_t i = 0; i < splice.items.size(); ++i) {
      if (auto found = check(splice.items[i], path.item(splice.index + i))) return found;
    }
    return std::nullopt;
  }

  MaybeError apply(SpliceStrokes& edit) {
    const TerrainShape* terrain = terrain_at(level_, edit.object);
    if (terrain == nullptr) return out_of_range("a terrain");
    const JsonPath path = level::object_path(level_, edit.object).field("shape").field("strokes");
    MaybeError found = check_brush_splice(edit.strokes, terrain->strokes.size(), path, level::check_stroke);
    if (!found) has_new_terrain_work_ |= perform(std::move(edit));
    return found;
  }

  MaybeError apply(SpliceDabs& edit) {
    if (edit.scatter >= level_.scatter.size()) return out_of_range("a patch of scatter");
    const LevelScatter& scatter = level_.scatter[edit.scatter];
    const JsonPath path = JsonPath().field("scatter").item(edit.scatter, scatter.name).field("dabs");
    MaybeError found = check_brush_splice(edit.dabs, scatter.dabs.size(), path, level::check_dab);
    if (!found) perform(std::move(edit));
    return found;
  }

  MaybeError apply(SetPlayer& edit) {
    needs_full_validation_ |= edit.player.character != level_.player.character;
    has_new_start_ |= perform(std::move(edit));
    return std::nullopt;
  }

  MaybeError apply(SetSettings& edit) {
    needs_full_validation_ |= perform(SetSettings{settings_in(edit.settings)});
    return std::nullopt;
  }

  std::span<Edit> remaining_;
  Level& level_;
  std::vector<Change> applied_;
  std::vector<std::size_t> posed_;
  std::vector<std::size_t> replaced_;
  /// Set by edits that could break names, references or limits anywhere in the level.
  bool needs_full_validation_ = false;
  bool has_new_terrain_work_ = false;
  bool has_new_start_ = false;
};

}  // namespace

Level settings_in(const Level& level) {
  Level settings;
  for_each_setting([&](auto member) { settings.*member = level.*member; });
  return settings;
}

std::optional<IndexRemap> IndexRemap::of(const Change& applied) {
  const auto of_batch = []<class Record>(const SpliceBatch<Record>& batch) -> std::optional<IndexRemap> {
    IndexRemap index_remap{kind_of<Record>};
    Run last;
    for (const Splice<Record>& splice : batch) {
      const std::size_t between = splice.index - (last.index + last.count);
      last = {last.old_index + last.old_count + between, splice.items.size(), splice.index, splice.count};
      index_remap.runs.push_back(last);
    }
    return index_remap;
  };
  return std::visit(Overloaded{of_batch, [](const auto& /*other*/) { return std::optional<IndexRemap>(); }}, applied);
}

bool IndexRemap::is_in_place() const {
  return std::ranges::all_of(runs, [](const Run& run) { return run.count == run.old_count; });
}

std::optional<std::size_t> IndexRemap::new_index(std::size_t old_index) const {
  const auto after = std::ranges::partition_point(runs, [&](const Run& run) { return run.old_index <= old_index; });
  if (after == runs.begin()) return old_index;
  const Run& run = *(after - 1);
  const std::size_t offset = old_index - run.old_index;
  if (offset < run.old_count && run.count != run.old_count) return std::nullopt;
  return run.index + run.count + offset - run.old_count;
}

void apply_change(Change& change, Level& level) {
  const Overloaded swap_with_level{
      [&]<class Record>(SpliceBatch<Record>& batch) { swap_splices<Record>(batch, list_of<Record>(level)); },
      [&](PoseBatch& poses) {
        for (SetPose& pose : poses) swap_pose(pose, level);
        // An object may appear twice, so the inverse must run in the opposite order.
        std::ranges::reverse(poses);
      },
      [&](SpliceStrokes& edit) {
        swap_splices<LevelStroke>({&edit.strokes, 1}, std::get<TerrainShape>(level.objects[edit.object].shape).strokes);
      },
      [&](SpliceDabs& edit) {
        swap_splices<LevelDab>({&edit.dabs, 1}, level.scatter[edit.scatter].dabs);
      },
      [&](SetPlayer& edit) { std::swap(edit.player, level.player); },
      [&](SetSettings& edit) {
        for_each_setting([&](auto member) { std::swap(edit.settings.*member, level.*member); });
      }};
  std::visit(swap_with_level, change);
}

bool is_no_op(const Change& change, const Level& level) {
  const Overloaded matches_level{
      [&]<class Record>(const SpliceBatch<Record>& batch) {
        return std::ranges::all_of(batch,
                                   [&](const auto& each) { return changes_nothing(each, list_of<Record>(level)); });
      },
      [&](const PoseBatch& poses) {
        return std::ranges::all_of(poses, [&](const SetPose& pose) { return changes_nothing(pose, level); });
      },
      [&](const SpliceStrokes& edit) {
        const TerrainShape* terrain = terrain_at(level, edit.object);
        return terrain != nullptr && changes_nothing(edit.strokes, terrain->strokes);
      },
      [&](const SpliceDabs& edit) {
        return edit.scatter < level.scatter.size() && changes_nothing(edit.dabs, level.scatter[edit.scatter].dabs);
      },
      [&](const SetPlayer& edit) { return edit.player == level.player; },
      [&](const SetSettings& edit) { return settings_in(edit.settings) == settings_in(level); }};
  return std::visit(matches_level, change);
}

Result<std::vector<Change>> apply_edits(std::vector<Edit> edits, Level& level) {
  EditApplier applier(edits, level);
  const MaybeError error = applier.run();
  std::vector<Change>& applied = applier.applied();
  // Poses were collected in the order of application, and must be undone in the opposite order.
  for (Change& change : applied) {
    if (auto* poses = std::get_if<PoseBatch>(&change)) std::ranges::reverse(*poses);
  }
  if (!error) return std::move(applied);
  std::for_each(applied.rbegin(), applied.rend(), [&](Change& change) { apply_change(change, level); });
  return level::to_error(*error, {});
}

}  // namespace surefoot::editor
