#include "editor/model/changes.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "level/checks.hpp"
#include "level/limits.hpp"
#include "level/validate.hpp"

namespace surefoot::editor {
namespace {

using level::Found;
using level::JsonPath;
using level::ValidationError;

/// Calls `visit` with a pointer to each member of a level that belongs to no other item.
template <class Visit>
void for_each_setting(const Visit& visit) {
  const auto sift = [&]<class Value>(Value Level::*member) {
    constexpr bool is_list = requires(Value list) { list.emplace_back(); };
    if constexpr (!is_list && !std::is_same_v<Value, LevelPlayer>) visit(member);
  };
  std::apply([&](const auto&... field) { (sift(field.member), ...); }, level::Schema<Level>::fields);
}

template <class Record>
void swap_splices(std::span<Splice<Record>> splices, std::vector<Record>& list) {
  const auto is_even = [](const Splice<Record>& splice) { return splice.count == splice.items.size(); };
  for (; !splices.empty() && is_even(splices.front()); splices = splices.subspan(1)) {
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
    Splice<Record> undoing{list.size(), splice.items.size(), {}};
    move_up_to(splice.index + splice.count, undoing.items);
    for (Record& item : splice.items) list.push_back(std::move(item));
    splice = std::move(undoing);
  }
  move_up_to(start + tail.size(), list);
}

template <class Record>
void swap_with(Batch<Record>& batch, Level& level) {
  swap_splices<Record>(batch.splices, list_of<Record>(level));
}

void swap_pose(SetPose& pose, Level& level) {
  LevelObject& object = level.objects[pose.object];
  std::swap(pose.position, object.position);
  std::swap(pose.rotation, object.rotation);
  std::swap(pose.scale, object.scale);
}

void swap_with(Poses& poses, Level& level) {
  for (SetPose& pose : poses) swap_pose(pose, level);
  // One object may be in it twice.
  std::reverse(poses.begin(), poses.end());
}

void swap_with(SpliceStrokes& edit, Level& level) {
  swap_splices<LevelStroke>({&edit.strokes, 1}, std::get<TerrainShape>(level.objects[edit.object].shape).strokes);
}

void swap_with(SpliceDabs& edit, Level& level) {
  swap_splices<LevelDab>({&edit.dabs, 1}, level.scatter[edit.scatter].dabs);
}

void swap_with(SetPlayer& edit, Level& level) { std::swap(edit.player, level.player); }

void swap_with(SetSettings& edit, Level& level) {
  for_each_setting([&](auto member) { std::swap(edit.settings.*member, level.*member); });
}

template <class Record>
bool fits(const Splice<Record>& splice, std::size_t size) {
  return splice.index <= size && splice.count <= size - splice.index;
}

template <class Record>
bool is_same(const Splice<Record>& splice, const std::vector<Record>& list) {
  return splice.count == splice.items.size() && fits(splice, list.size()) &&
         std::equal(splice.items.begin(), splice.items.end(), list.begin() + splice.index);
}

template <class Record>
bool is_same(const Batch<Record>& batch, const Level& level) {
  return std::all_of(batch.splices.begin(), batch.splices.end(),
                     [&](const Splice<Record>& splice) { return is_same(splice, list_of<Record>(level)); });
}

bool is_same(const SetPose& pose, const Level& level) {
  if (pose.object >= level.objects.size()) return false;
  const LevelObject& object = level.objects[pose.object];
  return pose.position == object.position && pose.rotation == object.rotation && pose.scale == object.scale;
}

bool is_same(const Poses& poses, const Level& level) {
  return std::all_of(poses.begin(), poses.end(), [&](const SetPose& pose) { return is_same(pose, level); });
}

const TerrainShape* terrain_at(const Level& level, std::size_t object) {
  return object < level.objects.size() ? std::get_if<TerrainShape>(&level.objects[object].shape) : nullptr;
}

bool is_same(const SpliceStrokes& edit, const Level& level) {
  const TerrainShape* terrain = terrain_at(level, edit.object);
  return terrain != nullptr && is_same(edit.strokes, terrain->strokes);
}

bool is_same(const SpliceDabs& edit, const Level& level) {
  return edit.scatter < level.scatter.size() && is_same(edit.dabs, level.scatter[edit.scatter].dabs);
}

bool is_same(const SetPlayer& edit, const Level& level) { return edit.player == level.player; }
bool is_same(const SetSettings& edit, const Level& level) { return settings_in(edit.settings) == settings_in(level); }

ValidationError out_of_range(const char* what) {
  return {JsonPath(), std::string("the edit is of ") + what + " that the level lacks"};
}

/// Carries edits out one by one, and keeps what is needed to judge the outcome and to take it back.
class Trial {
 public:
  Trial(std::span<Edit> edits, Level& level) : rest_(edits), level_(level) {}

  Found run() {
    while (!rest_.empty()) {
      Edit& edit = rest_.front();
      rest_ = rest_.subspan(1);
      if (auto found = std::visit([&](auto& kind) { return take(kind); }, edit)) return found;
    }
    for (const std::size_t object : posed_) {
      if (auto found = level::check_pose(level_, object)) return found;
    }
    if (!has_far_effects_) return has_new_strokes_ ? level::check_total_work(level_) : std::nullopt;
    std::sort(suspects_.begin(), suspects_.end());
    suspects_.erase(std::unique(suspects_.begin(), suspects_.end()), suspects_.end());
    return level::first_fault(level_, suspects_);
  }

  std::vector<Change>& done() { return done_; }

 private:
  bool perform(Change change) {
    if (is_idle(change, level_)) return false;
    carry_out(done_.emplace_back(std::move(change)), level_);
    return true;
  }

  template <class Record>
  Found take(Splice<Record>& first) {
    if (!fits(first, list_of<Record>(level_).size())) return out_of_range("an item");
    Batch<Record> batch;
    batch.splices.push_back(std::move(first));
    for (; !rest_.empty(); rest_ = rest_.subspan(1)) {
      auto* next = std::get_if<Splice<Record>>(&rest_.front());
      if (next == nullptr || !fits(*next, batch.splices.back().index)) break;
      batch.splices.push_back(std::move(*next));
    }
    std::reverse(batch.splices.begin(), batch.splices.end());
    if (!perform(std::move(batch))) return std::nullopt;
    has_far_effects_ = true;
    if constexpr (std::is_same_v<Record, LevelObject>) follow(*Shift::of(done_.back()));
    return std::nullopt;
  }

  void follow(const Shift& shift) {
    if (!shift.is_in_place()) {
      for (std::vector<std::size_t>* objects : {&posed_, &suspects_}) {
        for (const std::size_t object : std::exchange(*objects, {})) {
          if (const auto index = shift.follow(object)) objects->push_back(*index);
        }
      }
    }
    for (const Shift::Run& run : shift.runs()) {
      for (std::size_t i = 0; i < run.count; ++i) suspects_.push_back(run.index + i);
    }
  }

  Found take(SetPose& pose) {
    if (pose.object >= level_.objects.size()) return out_of_range("an object");
    if (is_same(pose, level_)) return std::nullopt;
    if (done_.empty() || !std::holds_alternative<Poses>(done_.back())) {
      const std::size_t likely = done_.empty() ? rest_.size() + 1 : 1;
      std::get<Poses>(done_.emplace_back(Poses{})).reserve(likely);
    }
    swap_pose(pose, level_);
    std::get<Poses>(done_.back()).push_back(pose);
    posed_.push_back(pose.object);
    return std::nullopt;
  }

  /// A stroke or a dab is right or wrong by itself.
  template <class Mark, class Check>
  static Found check_marks(const Splice<Mark>& splice, std::size_t size, const JsonPath& place, const Check& check) {
    if (!fits(splice, size)) return out_of_range("a touch of a brush");
    const std::size_t new_size = size - splice.count + splice.items.size();
    if (new_size > level::max_items) return level::too_many(place, new_size, level::max_items);
    for (std::size_t i = 0; i < splice.items.size(); ++i) {
      if (auto found = check(splice.items[i], place.item(splice.index + i))) return found;
    }
    return std::nullopt;
  }

  Found take(SpliceStrokes& edit) {
    const TerrainShape* terrain = terrain_at(level_, edit.object);
    if (terrain == nullptr) return out_of_range("a terrain");
    const JsonPath place = level::place_of_object(level_, edit.object).field("shape").field("strokes");
    Found found = check_marks(edit.strokes, terrain->strokes.size(), place, level::check_stroke);
    if (!found) has_new_strokes_ |= perform(std::move(edit));
    return found;
  }

  Found take(SpliceDabs& edit) {
    if (edit.scatter >= level_.scatter.size()) return out_of_range("a patch of scatter");
    const LevelScatter& scatter = level_.scatter[edit.scatter];
    const JsonPath place = JsonPath().field("scatter").item(edit.scatter, scatter.name).field("dabs");
    Found found = check_marks(edit.dabs, scatter.dabs.size(), place, level::check_dab);
    if (!found) perform(std::move(edit));
    return found;
  }

  Found take(SetPlayer& edit) {
    has_far_effects_ |= perform(std::move(edit));
    return std::nullopt;
  }

  Found take(SetSettings& edit) {
    has_far_effects_ |= perform(SetSettings{settings_in(edit.settings)});
    return std::nullopt;
  }

  std::span<Edit> rest_;
  Level& level_;
  std::vector<Change> done_;
  std::vector<std::size_t> posed_;
  std::vector<std::size_t> suspects_;
  /// Whether names, references or limits may have been broken anywhere in the level.
  bool has_far_effects_ = false;
  bool has_new_strokes_ = false;
};

}  // namespace

Level settings_in(const Level& level) {
  Level settings;
  for_each_setting([&](auto member) { settings.*member = level.*member; });
  return settings;
}

std::optional<Shift> Shift::of(const Change& done) {
  std::optional<Shift> shift;
  const auto measure = [&]<class Record>(const std::vector<Splice<Record>>& splices) {
    shift.emplace().kind_ = kind_of<Record>;
    Run last;
    for (const Splice<Record>& splice : splices) {
      const std::size_t between = splice.index - (last.index + last.count);
      last = {last.old_index + last.old_count + between, splice.items.size(), splice.index, splice.count};
      shift->runs_.push_back(last);
    }
  };
  const auto sift = [&](const auto& kind) {
    if constexpr (requires { kind.splices; }) measure(kind.splices);
  };
  std::visit(sift, done);
  return shift;
}

bool Shift::is_in_place() const {
  return std::all_of(runs_.begin(), runs_.end(), [](const Run& run) { return run.count == run.old_count; });
}

std::optional<std::size_t> Shift::follow(std::size_t old_index) const {
  const auto after =
      std::partition_point(runs_.begin(), runs_.end(), [&](const Run& run) { return run.old_index <= old_index; });
  if (after == runs_.begin()) return old_index;
  const Run& run = *(after - 1);
  const std::size_t offset = old_index - run.old_index;
  if (offset < run.old_count && run.count != run.old_count) return std::nullopt;
  return run.index + run.count + offset - run.old_count;
}

void carry_out(Change& change, Level& level) {
  std::visit([&](auto& kind) { swap_with(kind, level); }, change);
}

bool is_idle(const Change& change, const Level& level) {
  return std::visit([&](const auto& kind) { return is_same(kind, level); }, change);
}

Result<std::vector<Change>> carry_out(std::vector<Edit> edits, Level& level) {
  Trial trial(edits, level);
  const Found fault = trial.run();
  std::vector<Change>& done = trial.done();
  // They were gathered in the order of doing, and are carried out next in that of undoing.
  for (Change& change : done) {
    if (auto* poses = std::get_if<Poses>(&change)) std::reverse(poses->begin(), poses->end());
  }
  if (!fault) return std::move(done);
  std::for_each(done.rbegin(), done.rend(), [&](Change& change) { carry_out(change, level); });
  return level::error_of(*fault, {});
}

}  // namespace surefoot::editor
