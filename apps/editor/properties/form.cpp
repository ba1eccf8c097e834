#include "editor/properties/form.hpp"

#include <algorithm>
#include <utility>

#include "editor/model/commands.hpp"
#include "editor/properties/fit.hpp"
#include "editor/properties/records.hpp"
#include "io/text.hpp"

namespace surefoot::editor {
namespace {

Part part_in(const Record& record) {
  return std::visit([](const auto& whole) { return Part::of(whole); }, record);
}

std::vector<Item> items_for(std::span<const Item> selection) {
  if (selection.empty()) return {{ItemKind::settings}};
  const Item& last = selection.back();
  std::vector<Item> items{last};
  if (last.kind == ItemKind::waypoint) return items;
  std::copy_if(selection.begin(), selection.end() - 1, std::back_inserter(items),
               [&](const Item& item) { return item.kind == last.kind; });
  return items;
}

/// Gives a blank record the fields that it cannot do without.
void furnish(const Slot& slot, const Samples& samples) {
  const auto sample = sample_of(samples, slot.type());
  for (std::size_t i = 0; sample && i < slot.size(); ++i) {
    if (slot[i].is_required()) slot.at(i).copy((*sample)[i]);
  }
}

/// A new kind keeps what the old one had of its optional fields, such as the center of a shape.
void change_kind(const Slot& slot, const Part& old, const Value& word, const Samples& samples) {
  if (old.is_stated() && old.value() == word) return;
  slot.set(word);
  furnish(slot, samples);
  for (std::size_t i = 0; i < slot.size(); ++i) {
    const auto same = old.find(slot[i].key());
    if (same && !slot[i].is_required() && same->has_type_of(slot[i])) slot.at(i).copy(*same);
  }
}

void set_value(const Row& row, const Sheet& before, const Slot& whole, const Value& value) {
  const Slot slot = whole.reach(row.path);
  if (row.sort == Sort::kind) return change_kind(slot, *before.whole.find(row.path), value, before.samples);
  // A switch that is put back is left out again, so that the file shows no trace of it.
  if ((row.sort == Sort::flag || row.sort == Sort::choice) && row.can_clear) {
    slot.clear();
    if (Sheet{whole, before.samples, before.height}.row(row.path)->value == value) return;
  }
  slot.set(value);
}

void add_to(const Row& row, const Sheet& before, const Slot& whole, const Value& value) {
  const bool has_value = !std::holds_alternative<std::monostate>(value);
  if (!row.can_grow && !row.is_absent) return;
  Slot slot = whole.reach(row.path);
  if (row.can_grow) {
    slot.append();
    slot = slot.at(row.size);
  }
  slot.state();
  slot.set(has_value ? value : row.value);
  furnish(slot, before.samples);
}

std::size_t index_of_entry(const Row& row) { return *io::parse_integer(last_step_of(row.path)); }

/// The key of the field that is changed, which for an entry is that of its list.
std::string_view subject_of(std::string_view path) {
  return io::parse_integer(last_step_of(path)) ? last_step_of(parent_of(path)) : last_step_of(path);
}

}  // namespace

void Form::follow(const Vec3& spawn) {
  const std::span<const Item> selection = document_->selection();
  const bool is_same = std::equal(selection.begin(), selection.end(), selection_.begin(), selection_.end());
  if (is_same && revision_ == document_->revision()) {
    if (std::exchange(spawn_, spawn) != spawn) refresh();
    return;
  }
  release();
  drafts_.clear();
  refusal_.reset();
  spawn_ = spawn;
  selection_.assign(selection.begin(), selection.end());
  items_ = items_for(selection);
  refresh();
}

void Form::refresh() {
  revision_ = document_->revision();
  samples_ = samples_for(document_->level(), shown(), spawn_);
  height_ = settings_of(player_character(document_->level())).height;
}

Sheet Form::sheet_for(const Part& whole) const { return {whole, samples_, height_}; }

Part Form::shown() const {
  return drafts_.empty() ? part_of(document_->level(), items_.front()) : part_in(drafts_.front());
}

std::vector<Row> Form::rows(std::string_view path, std::size_t first, std::size_t count) const {
  const Item& item = items_.front();
  if (path.empty() && item.kind == ItemKind::waypoint) return rows("motion.waypoints." + std::to_string(item.part));
  std::vector<Row> found = sheet_for(shown()).rows(path, first, count);
  if (items_.size() > 1) std::erase_if(found, [](const Row& each) { return each.path == "name"; });
  return found;
}

std::optional<Row> Form::row(std::string_view path) const { return sheet_for(shown()).row(path); }

Form::Choices Form::choices(const Row& row) const {
  Choices choices;
  const auto part = shown().find(row.path);
  if (!part) return choices;
  if (row.note.names == Names::nothing) {
    choices.words.assign(part->words().begin(), part->words().end());
    // No rule can be set off by a swap.
    if (part->type() == typeid(GameEventType)) std::erase(choices.words, name_of(GameEventType::swap));
    return choices;
  }
  const Part owner = *shown().find(parent_of(row.is_entry ? parent_of(row.path) : row.path));
  choices = {names_for(document_->level(), owner, row.note.names), lack_of(owner, row.note.names)};
  for (std::size_t i = 0; i < part->size(); ++i) std::erase(choices.words, std::get<std::string>((*part)[i].value()));
  return choices;
}

void Form::set(std::string_view path, const Value& value) {
  change("Set", path,
         [&](const Row& row, const Sheet& before, const Slot& whole) { set_value(row, before, whole, value); });
}

void Form::set_axis(std::string_view path, int axis, double number) {
  change("Set", path, [&](const Row& row, const Sheet& /*before*/, const Slot& whole) {
    const auto* old = std::get_if<Vec3>(&row.value);
    if (old == nullptr) return;
    whole.reach(path).set(Vec3{axis == 0 ? number : old->x, axis == 1 ? number : old->y, axis == 2 ? number : old->z});
  });
}

void Form::add(std::string_view path, const Value& value) {
  change("Add", path,
         [&](const Row& row, const Sheet& before, const Slot& whole) { add_to(row, before, whole, value); });
}

void Form::clear(std::string_view path) {
  change("Clear", path, [&](const Row& row, const Sheet& /*before*/, const Slot& whole) {
    if (!row.can_clear) return;
    if (row.is_entry) return whole.reach(parent_of(path)).erase(index_of_entry(row));
    whole.reach(path).clear();
  });
}

void Form::raise(std::string_view path) {
  change("Reorder", path, [&](const Row& row, const Sheet& /*before*/, const Slot& whole) {
    if (row.is_entry && index_of_entry(row) > 0) whole.reach(parent_of(path)).swap_with_next(index_of_entry(row) - 1);
  });
}

std::vector<Record> Form::records() const {
  if (!drafts_.empty()) return drafts_;
  std::vector<Record> copies;
  copies.reserve(items_.size());
  for (const Item& item : items_) copies.push_back(record_of(document_->level(), item));
  return copies;
}

void Form::change(const char* verb, std::string_view path, const Alter& alter) {
  if (hold_ && held_.empty()) held_ = records();
  std::vector<Record> after = hold_ ? held_ : records();
  const Level& level = document_->level();
  const std::vector<Record>& old = hold_ ? held_ : drafts_;
  // Names are unique, so only one item can take a new one.
  for (std::size_t i = 0; i < (path == "name" ? 1 : after.size()); ++i) {
    const Sheet before = sheet_for(old.empty() ? part_of(level, items_[i]) : part_in(old[i]));
    const auto found = before.row(path);
    if (!found) continue;
    alter(*found, before, Slot(after[i]));
    settle(level, before.whole, path, after[i]);
  }
  offer(verb + (' ' + in_words(subject_of(path))) + " of " + name_of(level, items_), path, std::move(after));
}

void Form::offer(const std::string& name, std::string_view path, std::vector<Record> records) {
  if (!hold_) {
    document_->end_gesture();
  } else if (!owns_gesture()) {
    document_->begin_gesture(name);
    gesture_ = document_->gesture();
  }
  const auto error = document_->apply(name, edits_for(document_->level(), items_, records, spawn_));
  if (error) {
    if (hold_ == Hold::typing) document_->cancel_gesture();
    refusal_ = {std::string(path), without_place(error->message, items_.front(), records.front())};
    drafts_ = std::move(records);
  } else {
    refusal_.reset();
    drafts_.clear();
  }
  refresh();
}

void Form::hold(Hold hold) { hold_ = hold; }

void Form::release() {
  const bool was_current = revision_ == document_->revision();
  if (owns_gesture()) document_->end_gesture();
  // Ending a gesture that changed nothing is no reason to drop the draft.
  if (was_current) revision_ = document_->revision();
  hold_.reset();
  held_.clear();
}

void Form::cancel() {
  if (owns_gesture()) document_->cancel_gesture();
  release();
  revision_ = 0;
  follow(spawn_);
}

}  // namespace surefoot::editor
