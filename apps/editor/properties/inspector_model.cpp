#include "editor/properties/inspector_model.hpp"

#include <algorithm>
#include <utility>

#include "editor/model/character_scale.hpp"
#include "editor/properties/constraints.hpp"
#include "editor/properties/records.hpp"
#include "editor/properties/resizing.hpp"
#include "io/text.hpp"

namespace surefoot::editor {
namespace {

std::vector<Item> items_for(std::span<const Item> selection) {
  if (selection.empty()) return {{ItemKind::settings}};
  const Item& last = selection.back();
  std::vector<Item> items{last};
  if (last.kind == ItemKind::waypoint) return items;
  std::copy_if(selection.begin(), selection.end() - 1, std::back_inserter(items),
               [&](const Item& item) { return item.kind == last.kind; });
  return items;
}

/// Gives a blank record initial values for its required fields.
void fill_required_fields(const MutableProperty& target, const PropertyDefaults& defaults) {
  const auto initial = default_record(defaults, target.record_type());
  for (std::size_t i = 0; initial && i < target.size(); ++i) {
    if (target[i].is_required()) target.at(i).copy((*initial)[i]);
  }
}

/// The new alternative inherits the optional fields that it shares with the old, such as a shape's center.
void change_variant(const MutableProperty& target, const PropertyRef& old, const PropertyValue& word,
                    const PropertyDefaults& defaults) {
  if (old.is_set() && old.value() == word) return;
  target.set(word);
  fill_required_fields(target, defaults);
  for (std::size_t i = 0; i < target.size(); ++i) {
    const auto same = old.find(target[i].key());
    if (same && !target[i].is_required() && same->has_type_of(target[i])) target.at(i).copy(*same);
  }
}

void set_value(const PropertyRow& row, const PropertySheet& before, const MutableProperty& root,
               const PropertyValue& value) {
  const MutableProperty target = root.descend(row.path);
  if (row.type == PropertyType::variant)
    return change_variant(target, *before.root.find(row.path), value, before.defaults);
  // A checkbox or enumeration that is set back to its default is cleared, so that the saved file does not mention it.
  if ((row.type == PropertyType::boolean || row.type == PropertyType::enumeration) && row.can_clear) {
    target.clear();
    if (PropertySheet{root, before.defaults, before.height}.row(row.path)->value == value) return;
  }
  target.set(value);
}

void add_to(const PropertyRow& row, const PropertySheet& before, const MutableProperty& root,
            const PropertyValue& value) {
  const bool has_value = !std::holds_alternative<std::monostate>(value);
  if (!row.can_append && !row.is_absent) return;
  MutableProperty target = root.descend(row.path);
  if (row.can_append) {
    target.append();
    target = target.at(row.size);
  }
  target.ensure_set();
  target.set(has_value ? value : row.value);
  fill_required_fields(target, before.defaults);
}

std::size_t index_of_entry(const PropertyRow& row) { return *io::parse_integer(last_segment_of(row.path)); }

/// The key of the changed field. For a list entry, the key of the list.
std::string_view changed_key_of(std::string_view path) {
  return io::parse_integer(last_segment_of(path)) ? last_segment_of(parent_of(path)) : last_segment_of(path);
}

}  // namespace

void InspectorModel::sync(const Vec3& spawn) {
  const std::span<const Item> selection = document_->selection();
  const bool is_same = std::ranges::equal(selection, selection_);
  if (is_same && revision_ == document_->revision()) {
    if (std::exchange(spawn_, spawn) != spawn) refresh();
    return;
  }
  end_edit();
  drafts_.clear();
  rejection_.reset();
  spawn_ = spawn;
  selection_.assign(selection.begin(), selection.end());
  items_ = items_for(selection);
  refresh();
}

void InspectorModel::refresh() {
  revision_ = document_->revision();
  defaults_ = defaults_for(document_->level(), shown(), spawn_);
  height_ = player_height(document_->level());
}

PropertyRef InspectorModel::shown() const {
  return drafts_.empty() ? property_of(document_->level(), items_.front()) : property_of(drafts_.front());
}

std::vector<PropertyRow> InspectorModel::rows(std::string_view path, std::size_t first, std::size_t count) const {
  const Item& item = items_.front();
  if (path.empty() && item.kind == ItemKind::waypoint) return rows("motion.waypoints." + std::to_string(item.waypoint));
  std::vector<PropertyRow> found = sheet_for(shown()).rows(path, first, count);
  if (items_.size() > 1) std::erase_if(found, [](const PropertyRow& each) { return each.path == "name"; });
  return found;
}

std::optional<PropertyRow> InspectorModel::row(std::string_view path) const { return sheet_for(shown()).row(path); }

InspectorModel::Choices InspectorModel::choices(const PropertyRow& row) const {
  Choices choices;
  const auto property = shown().find(row.path);
  if (!property) return choices;
  if (row.info.names == NameTarget::none) {
    choices.options.assign(property->options().begin(), property->options().end());
    // A swap event cannot trigger a rule.
    if (property->record_type() == typeid(GameEventType)) std::erase(choices.options, name_of(GameEventType::swap));
    return choices;
  }
  const PropertyRef owner = *shown().find(parent_of(row.is_entry ? parent_of(row.path) : row.path));
  choices = {names_for(document_->level(), owner, row.info.names), no_names_hint(owner, row.info.names)};
  for (std::size_t i = 0; i < property->size(); ++i)
    std::erase(choices.options, std::get<std::string>((*property)[i].value()));
  return choices;
}

void InspectorModel::set(std::string_view path, const PropertyValue& value) {
  change("Set", path, [&](const PropertyRow& row, const PropertySheet& before, const MutableProperty& root) {
    set_value(row, before, root, value);
  });
}

void InspectorModel::set_axis(std::string_view path, int axis, double number) {
  change("Set", path, [&](const PropertyRow& row, const PropertySheet& /*before*/, const MutableProperty& root) {
    const auto* old = std::get_if<Vec3>(&row.value);
    if (old == nullptr) return;
    root.descend(path).set(Vec3{axis == 0 ? number : old->x, axis == 1 ? number : old->y, axis == 2 ? number : old->z});
  });
}

void InspectorModel::add(std::string_view path, const PropertyValue& value) {
  change("Add", path, [&](const PropertyRow& row, const PropertySheet& before, const MutableProperty& root) {
    add_to(row, before, root, value);
  });
}

void InspectorModel::clear(std::string_view path) {
  change("Clear", path, [&](const PropertyRow& row, const PropertySheet& /*before*/, const MutableProperty& root) {
    if (!row.can_clear) return;
    if (row.is_entry) return root.descend(parent_of(path)).erase(index_of_entry(row));
    root.descend(path).clear();
  });
}

void InspectorModel::move_up(std::string_view path) {
  change("Reorder", path, [&](const PropertyRow& row, const PropertySheet& /*before*/, const MutableProperty& root) {
    if (row.is_entry && index_of_entry(row) > 0) root.descend(parent_of(path)).swap_with_next(index_of_entry(row) - 1);
  });
}

std::vector<ItemRecord> InspectorModel::records() const {
  if (!drafts_.empty()) return drafts_;
  std::vector<ItemRecord> copies;
  copies.reserve(items_.size());
  for (const Item& item : items_) copies.push_back(record_of(document_->level(), item));
  return copies;
}

const std::optional<Bounds>& InspectorModel::standing_bounds(std::size_t item) {
  while (standing_.size() <= item) {
    standing_.push_back(standing_test_ ? standing_test_(items_[standing_.size()].index) : std::nullopt);
  }
  return standing_[item];
}

void InspectorModel::change(const char* verb, std::string_view path, const Mutation& mutate) {
  if (before_edit_.empty()) standing_.clear();
  if (edit_mode_ && before_edit_.empty()) before_edit_ = records();
  std::vector<ItemRecord> after = edit_mode_ ? before_edit_ : records();
  const Level& level = document_->level();
  const std::vector<ItemRecord>& old = edit_mode_ ? before_edit_ : drafts_;
  // Names are unique, so only one item can take a new one.
  for (std::size_t i = 0; i < (path == "name" ? 1 : after.size()); ++i) {
    const PropertySheet before = sheet_for(old.empty() ? property_of(level, items_[i]) : property_of(old[i]));
    const auto found = before.row(path);
    if (!found) continue;
    mutate(*found, before, MutableProperty(after[i]));
    apply_constraints(level, before.root, path, after[i]);
    if (auto* object = std::get_if<LevelObject>(&after[i]); object != nullptr && is_size_path(path)) {
      keep_footing(level, *before.root.as<LevelObject>(), standing_bounds(i), *object);
    }
  }
  submit(verb + (' ' + label_for_key(changed_key_of(path))) + " of " + name_of(level, items_), path, std::move(after));
}

void InspectorModel::submit(const std::string& name, std::string_view path, std::vector<ItemRecord> records) {
  if (!edit_mode_) {
    document_->commit_transaction();
  } else if (!transaction_.is_open()) {
    transaction_.begin(*document_, name);
  }
  const auto error = document_->apply(name, edits_for(document_->level(), items_, records, spawn_));
  if (error) {
    if (edit_mode_ == EditMode::typing) document_->cancel_transaction();
    rejection_ = {std::string(path), without_item_prefix(error->message, items_.front(), records.front())};
    drafts_ = std::move(records);
  } else {
    rejection_.reset();
    drafts_.clear();
  }
  refresh();
}

void InspectorModel::end_edit() {
  const bool was_current = revision_ == document_->revision();
  transaction_.commit();
  // Committing a transaction that changed nothing raises the revision, which must not drop the draft.
  if (was_current) revision_ = document_->revision();
  edit_mode_.reset();
  before_edit_.clear();
}

void InspectorModel::cancel() {
  transaction_.cancel();
  end_edit();
  revision_ = 0;
  sync(spawn_);
}

}  // namespace surefoot::editor
