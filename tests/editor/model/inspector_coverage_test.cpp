#include <set>
#include <typeindex>
#include <utility>

#include "editor/model/documents.hpp"
#include "editor/properties/records.hpp"
#include "level/schema.hpp"

namespace surefoot::editor {
namespace inspector_coverage_test {

/// Each is the name of a record type, followed by a key.
using Fields = std::set<std::string>;

std::string field_called(std::type_index record, std::string_view key) {
  return record.name() + (' ' + std::string(key));
}

/// Collects every field from the schema's tables, without using any of the inspector's code.
struct FieldCollector {
  template <class Type>
  void count(const Type* /*type*/) {
    if constexpr (level::IsRecord<Type>) {
      const Type record{};
      level::for_each_field(record, [&](std::string_view key, const auto& value, level::Presence /*need*/) {
        if (fields.insert(field_called(typeid(Type), key)).second) count(&value);
      });
    }
  }
  template <class Type>
  void count(const std::optional<Type>* /*type*/) {
    count(static_cast<const Type*>(nullptr));
  }
  template <class Type>
  void count(const std::vector<Type>* /*type*/) {
    count(static_cast<const Type*>(nullptr));
  }
  template <class... Kinds>
  void count(const std::variant<Kinds...>* /*type*/) {
    (count(static_cast<const Kinds*>(nullptr)), ...);
  }

  Fields fields;
};

/// Tries every row of the inspector, and records the fields that changed the level.
class InspectorWalk {
 public:
  explicit InspectorWalk(EditorDocument& document) : document_(document), inspector_(document) {}

  void visit(const Item& item) {
    document_.select({item});
    inspector_.sync({});
    item_ = item;
    visit_rows({});
  }

  Fields changed;

 private:
  /// Returns whether any of them changed the level.
  bool visit_rows(const std::string& path) {
    bool has_changed = false;
    for (const PropertyRow& row : inspector_.rows(path, 0, 1)) {
      const std::string field = field_of(row);
      EXPECT_FALSE(row.info.help.empty()) << field << " has no help";
      if (has_changed && changed.contains(field) && row.type != PropertyType::variant && row.size == 0) continue;
      const bool is_changed_within = visit_rows(row.path);
      if (!try_row(row) && !is_changed_within) continue;
      changed.insert(field);
      has_changed = true;
    }
    return has_changed;
  }

  [[nodiscard]] std::string field_of(const PropertyRow& row) const {
    const std::string_view path = row.is_entry ? parent_of(row.path) : row.path;
    return field_called(property_of(document_.level(), item_).find(parent_of(path))->record_type(),
                        last_segment_of(path));
  }

  bool try_row(const PropertyRow& row) {
    const std::vector<std::string> words = inspector_.choices(row).options;
    bool has_changed = false;
    for (const std::string& word : words) {
      has_changed |=
          attempt(row, [&] { row.can_append ? inspector_.add(row.path, word) : inspector_.set(row.path, word); });
    }
    if (!words.empty() || row.info.names != NameTarget::none) return has_changed;
    if (row.is_absent || row.can_append) {
      has_changed = attempt(row, [&] { inspector_.add(row.path); });
      EXPECT_TRUE(has_changed) << row.path << " of " << name_of(document_.level(), item_) << ": " << reason_;
      return has_changed;
    }
    for (const PropertyValue& value : others_than(row))
      has_changed |= attempt(row, [&] { inspector_.set(row.path, value); });
    return has_changed;
  }

  static std::vector<PropertyValue> others_than(const PropertyRow& row) {
    const double step = row.type == PropertyType::integer || row.type == PropertyType::triangle ? 1 : row.step;
    if (const auto* flag = std::get_if<bool>(&row.value)) return {!*flag};
    if (const auto* number = std::get_if<double>(&row.value)) return {*number + step, *number - step};
    if (const auto* text = std::get_if<std::string>(&row.value)) return {'x' + *text};
    if (const auto* vector = std::get_if<Vec3>(&row.value)) return {*vector + Vec3{step, step, step}};
    return {LevelColor{1, 2, 3}, Layers{6}};
  }

  /// Makes a change, visits any rows that it reveals, and undoes it.
  template <class Change>
  bool attempt(const PropertyRow& row, const Change& change) {
    const Level before = document_.level();
    change();
    reason_ = inspector_.rejection() ? inspector_.rejection()->reason : "";
    const bool has_changed = document_.level() != before;
    if (has_changed) {
      EXPECT_FALSE(validate(document_.level())) << row.path;
      const std::string kind =
          row.type == PropertyType::variant ? std::get<std::string>(inspector_.row(row.path)->value) : "";
      if (opened_.insert(field_of(row) + ' ' + kind).second) visit_rows(row.path);
      document_.undo();
    }
    inspector_.cancel();
    EXPECT_TRUE(document_.level() == before) << row.path;
    return has_changed;
  }

  EditorDocument& document_;
  InspectorModel inspector_;
  Item item_;
  Fields opened_;
  std::string reason_;
};

TEST(Inspector, ExplainsAndChangesEveryFieldOfTheSchemaAtAnySize) {
  FieldCollector collector;
  collector.count(static_cast<const Level*>(nullptr));
  // These are items of their own, which commands add and remove.
  for (const char* key : {"characters", "player", "objects", "scatter", "rules", "intended", "lanes"}) {
    collector.fields.erase(field_called(typeid(Level), key));
  }
  ASSERT_GT(collector.fields.size(), 170);

  for (const double height : {0.03, 1.8, 30.0}) {
    SCOPED_TRACE(height);
    EditorDocument document = document_with_every_prefab(height);
    inspector_for(document, {{ItemKind::character, 1}}).set("mover", "probes");
    inspector_for(document, {{ItemKind::character, 0}}).set("body", "box");
    const LevelLane lane{.points = {{{}, height}, {{0, 0, 4 * height}, height}}};
    ASSERT_FALSE(document.apply("Add lane", {Splice<LevelLane>{0, 0, {lane}}}));
    InspectorWalk walk(document);
    for (const Item& item : all_items_of(document.level())) walk.visit(item);
    for (const std::string& field : collector.fields) EXPECT_TRUE(walk.changed.contains(field)) << field;
  }
}

/// How many properties are set, counted recursively.
std::size_t count_set(const PropertyRef& property) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < property.size(); ++i) count += property[i].is_set() ? 1 + count_set(property[i]) : 0;
  return count;
}

std::size_t count_shown(const InspectorModel& inspector, const std::string& path) {
  std::size_t count = 0;
  for (const PropertyRow& row : inspector.rows(path)) {
    EXPECT_FALSE(row.label.empty());
    count += row.is_set ? 1 + count_shown(inspector, row.path) : 0;
  }
  return count;
}

TEST(Inspector, ShowsEverySetPropertyOfEveryKindOfItem) {
  std::vector<EditorDocument> documents;
  documents.push_back(document_with_every_prefab());
  for (const char* name : {"/format_1.level.json", "/format_1_world.level.json", "/format_1_looks.level.json"}) {
    documents.emplace_back(load_level(SAMPLES + std::string(name)).value());
  }
  documents.emplace_back(Level{.objects = {{.shape = CylinderShape{1, 2}},
                                           {.shape = HullShape{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}},
                                           {.shape = BoxesShape{{{{1, 1, 1}}}}}}});
  std::set<std::size_t> shapes;
  std::set<ItemKind> kinds;
  for (EditorDocument& document : documents) {
    const Level& level = document.level();
    for (const Item& item : all_items_of(level)) {
      SCOPED_TRACE(name_of(level, item));
      const InspectorModel inspector = inspector_for(document, {item});
      ASSERT_EQ(inspector.items(), std::vector{item});
      ItemRecord record = record_of(level, item);
      const bool is_waypoint = item.kind == ItemKind::waypoint;
      const PropertyRef property =
          *MutableProperty(record).find(is_waypoint ? "motion.waypoints." + std::to_string(item.waypoint) : "");
      EXPECT_EQ(count_shown(inspector, {}), count_set(property));
      EXPECT_FALSE(type_name_of(level, item).empty());
      kinds.insert(item.kind);
      if (item.kind == ItemKind::object) shapes.insert(level.objects[item.index].shape.index());
    }
  }
  EXPECT_EQ(kinds.size(), static_cast<std::size_t>(ItemKind::settings) + 1);
  EXPECT_EQ(shapes.size(), std::variant_size_v<LevelShape>);
}

}  // namespace inspector_coverage_test
}  // namespace surefoot::editor
