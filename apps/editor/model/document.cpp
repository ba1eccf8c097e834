#include "editor/model/document.hpp"

#include <algorithm>
#include <utility>

#include "editor/model/step.hpp"
#include "level/files.hpp"

namespace surefoot::editor {
namespace {

template <class Record>
void relocate_batch(Change& change, const level::Relocation& relocate) {
  auto* batch = std::get_if<Batch<Record>>(&change);
  if (batch == nullptr) return;
  for (Splice<Record>& splice : batch->splices) {
    for (Record& record : splice.items) relocate(record);
  }
}

}  // namespace

struct Document::Data {
  Level level;
  Selection selection;
  std::vector<Stamps> object_stamps;
  std::vector<Stamps> scatter_stamps;
  /// The last number that was given to a stamp or a state.
  std::uint64_t last_number = 1;
  std::uint64_t state = 1;
  std::uint64_t revision = 1;

  std::vector<Step> done;
  std::vector<Step> undone;
  std::optional<Step> gesture;
  std::uint64_t gestures_begun = 0;
  Gathering gathering;

  Stamps new_stamps() { return {++last_number, ++last_number, ++last_number, ++last_number}; }

  void restamp(std::vector<Stamps>& stamps, const Shift& shift) {
    if (!shift.is_in_place()) {
      const std::vector<Stamps> old = std::exchange(stamps, {});
      auto next = old.begin();
      for (const Shift::Run& run : shift.runs()) {
        if (run.count == run.old_count) continue;
        stamps.insert(stamps.end(), next, old.begin() + run.old_index);
        for (std::size_t i = 0; i < run.count; ++i) stamps.push_back(new_stamps());
        next = old.begin() + run.old_index + run.old_count;
      }
      stamps.insert(stamps.end(), next, old.end());
    }
    for (const Shift::Run& run : shift.runs()) {
      for (std::size_t i = run.index; i < run.index + run.count; ++i) {
        stamps[i] = {stamps[i].identity, ++last_number, ++last_number, ++last_number};
      }
    }
  }

  /// Brings the stamps and the selection up to date with a change that has been carried out.
  void notice(const Change& change) {
    if (const auto* poses = std::get_if<Poses>(&change)) {
      for (const SetPose& pose : *poses) object_stamps[pose.object].pose = ++last_number;
    } else if (const auto* strokes = std::get_if<SpliceStrokes>(&change)) {
      object_stamps[strokes->object].brushwork = ++last_number;
    } else if (const auto* dabs = std::get_if<SpliceDabs>(&change)) {
      scatter_stamps[dabs->scatter].brushwork = ++last_number;
    } else if (const auto shift = Shift::of(change)) {
      if (shift->kind() == ItemKind::object) restamp(object_stamps, *shift);
      if (shift->kind() == ItemKind::scatter) restamp(scatter_stamps, *shift);
      selection.follow(*shift);
    }
  }

  void record(const std::string& name, std::vector<Change> changes) {
    Step step{name, {}, {state, selection}, {}};
    bool has_new_objects = false;
    for (const Change& change : changes) {
      notice(change);
      has_new_objects |= std::holds_alternative<Batch<LevelObject>>(change);
    }
    // An object that is still there may have lost waypoints.
    if (has_new_objects) selection.drop_what_is_not_in(level);
    state = ++last_number;
    ++revision;
    if (!gesture) {
      step.changes = std::move(changes);
      finish(std::move(step));
      return;
    }
    if (gesture->changes.empty()) gesture->before = step.before;
    for (Change& change : changes) gathering.add(std::move(change), gesture->changes);
  }

  void finish(Step step) {
    step.after = {state, selection};
    done.push_back(std::move(step));
    undone.clear();
  }

  void cross(Step& step, const Step::Side& side) {
    selection = {};
    std::reverse(step.changes.begin(), step.changes.end());
    for (Change& change : step.changes) {
      carry_out(change, level);
      notice(change);
    }
    state = side.state;
    selection = side.selection;
    ++revision;
  }

  bool travel(std::vector<Step>& from, std::vector<Step>& to, Step::Side Step::*side) {
    if (from.empty()) return false;
    cross(from.back(), from.back().*side);
    to.push_back(std::move(from.back()));
    from.pop_back();
    return true;
  }

  [[nodiscard]] bool has_gesture_edits() const { return gesture && !gesture->changes.empty(); }
};

Document::Document(Level level) : data_(std::make_unique<Data>()) {
  data_->level = std::move(level);
  const auto fresh = [&] { return data_->new_stamps(); };
  std::generate_n(std::back_inserter(data_->object_stamps), data_->level.objects.size(), fresh);
  std::generate_n(std::back_inserter(data_->scatter_stamps), data_->level.scatter.size(), fresh);
}

Document::Document(Document&& other) noexcept = default;
Document& Document::operator=(Document&& other) noexcept = default;
Document::~Document() = default;

const Level& Document::level() const { return data_->level; }

std::optional<Error> Document::apply(const std::string& name, std::vector<Edit> edits) {
  auto changes = carry_out(std::move(edits), data_->level);
  if (!changes) return changes.error();
  if (!changes->empty()) data_->record(name, std::move(*changes));
  return std::nullopt;
}

std::optional<Error> Document::apply(const std::string& name, std::vector<Edit> edits, std::vector<Item> chosen) {
  const std::uint64_t before = state();
  if (auto error = apply(name, std::move(edits))) return error;
  select(std::move(chosen));
  if (state() != before && !is_in_gesture()) data_->done.back().after.selection = data_->selection;
  return std::nullopt;
}

void Document::begin_gesture(const std::string& name) {
  end_gesture();
  data_->gesture = Step{.name = name};
  data_->gathering = {};
  ++data_->gestures_begun;
}

void Document::end_gesture() {
  if (!data_->gesture) return;
  const std::vector<Change>& changes = data_->gesture->changes;
  if (std::all_of(changes.begin(), changes.end(), [&](const Change& change) { return is_idle(change, level()); })) {
    // A drag that ends where it began is no step.
    const Selection chosen = data_->selection;
    cancel_gesture();
    data_->selection = chosen;
    return;
  }
  data_->finish(std::move(*data_->gesture));
  data_->gesture.reset();
}

void Document::cancel_gesture() {
  if (data_->has_gesture_edits()) data_->cross(*data_->gesture, data_->gesture->before);
  data_->gesture.reset();
}

bool Document::is_in_gesture() const { return data_->gesture.has_value(); }
std::uint64_t Document::gesture() const { return is_in_gesture() ? data_->gestures_begun : 0; }

bool Document::undo() {
  end_gesture();
  return data_->travel(data_->done, data_->undone, &Step::before);
}

bool Document::redo() {
  end_gesture();
  return data_->travel(data_->undone, data_->done, &Step::after);
}

std::string Document::undo_name() const {
  if (data_->has_gesture_edits()) return data_->gesture->name;
  return data_->done.empty() ? "" : data_->done.back().name;
}

std::string Document::redo_name() const {
  return data_->undone.empty() || data_->has_gesture_edits() ? "" : data_->undone.back().name;
}

std::span<const Item> Document::selection() const { return data_->selection.items(); }
bool Document::is_selected(const Item& item) const { return data_->selection.contains(item); }

void Document::select(std::vector<Item> items) {
  std::erase_if(items, [&](const Item& item) { return !has_item(level(), item); });
  if (std::equal(items.begin(), items.end(), selection().begin(), selection().end())) return;
  data_->selection = Selection(std::move(items));
}

std::uint64_t Document::revision() const { return data_->revision; }
std::uint64_t Document::state() const { return data_->state; }
std::span<const Stamps> Document::object_stamps() const { return data_->object_stamps; }
std::span<const Stamps> Document::scatter_stamps() const { return data_->scatter_stamps; }

void Document::move_to(const std::filesystem::path& file) {
  end_gesture();
  Data& data = *data_;
  const level::Relocation relocate(data.level.file, file);
  for (std::size_t i = 0; i < data.level.objects.size(); ++i) {
    if (relocate(data.level.objects[i])) data.object_stamps[i].content = ++data.last_number;
  }
  for (std::size_t i = 0; i < data.level.scatter.size(); ++i) {
    if (relocate(data.level.scatter[i])) data.scatter_stamps[i].content = ++data.last_number;
  }
  for (std::vector<Step>* steps : {&data.done, &data.undone}) {
    for (Step& step : *steps) {
      for (Change& change : step.changes) {
        relocate_batch<LevelObject>(change, relocate);
        relocate_batch<LevelScatter>(change, relocate);
      }
    }
  }
  data.level.file = file;
  ++data.revision;
}

}  // namespace surefoot::editor
