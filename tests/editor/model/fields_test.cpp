#include <set>
#include <typeindex>
#include <utility>

#include "editor/model/documents.hpp"
#include "editor/properties/records.hpp"
#include "level/schema.hpp"

namespace surefoot::editor {
namespace fields_test {

/// Each as the name of its record's type and its key.
using Fields = std::set<std::string>;

std::string field_called(std::type_index record, std::string_view key) {
  return record.name() + (' ' + std::string(key));
}

/// Walks the schema's tables, and shares no code with the form.
struct Census {
  template <class Value>
  void count(const Value* /*type*/) {
    if constexpr (level::IsRecord<Value>) {
      const Value record{};
      level::for_each_field(record, [&](std::string_view key, const auto& value, level::Need /*need*/) {
        if (fields.insert(field_called(typeid(Value), key)).second) count(&value);
      });
    }
  }
  template <class Value>
  void count(const std::optional<Value>* /*type*/) {
    count(static_cast<const Value*>(nullptr));
  }
  template <class Value>
  void count(const std::vector<Value>* /*type*/) {
    count(static_cast<const Value*>(nullptr));
  }
  template <class... Kinds>
  void count(const std::variant<Kinds...>* /*type*/) {
    (count(static_cast<const Kinds*>(nullptr)), ...);
  }

  Fields fields;
};

/// Goes through the inspector as a designer who tries every row, and notes the fields that changed the saved level.
class Tour {
 public:
  explicit Tour(Document& document) : document_(document), form_(document) {}

  void visit(const Item& item) {
    document_.select({item});
    form_.follow({});
    item_ = item;
    visit_rows({});
  }

  Fields changed;

 private:
  /// Returns whether any of them changed the level.
  bool visit_rows(const std::string& path) {
    bool has_changed = false;
    for (const Row& row : form_.rows(path, 0, 1)) {
      const std::string field = field_of(row);
      EXPECT_FALSE(row.note.help.empty()) << field << " has no help";
      if (has_changed && changed.contains(field) && row.sort != Sort::kind && row.size == 0) continue;
      const bool is_changed_within = visit_rows(row.path);
      if (!try_row(row) && !is_changed_within) continue;
      changed.insert(field);
      has_changed = true;
    }
    return has_changed;
  }

  [[nodiscard]] std::string field_of(const Row& row) const {
    const std::string_view path = row.is_entry ? parent_of(row.path) : row.path;
    return field_called(part_of(document_.level(), item_).find(parent_of(path))->type(), last_step_of(path));
  }

  bool try_row(const Row& row) {
    const std::vector<std::string> words = form_.choices(row).words;
    bool has_changed = false;
    for (const std::string& word : words) {
      has_changed |= attempt(row, [&] { row.can_grow ? form_.add(row.path, word) : form_.set(row.path, word); });
    }
    if (!words.empty() || row.note.names != Names::nothing) return has_changed;
    if (row.is_absent || row.can_grow) {
      has_changed = attempt(row, [&] { form_.add(row.path); });
      EXPECT_TRUE(has_changed) << row.path << " of " << name_of(document_.level(), item_) << ": " << reason_;
      return has_changed;
    }
    for (const Value& value : others_than(row)) has_changed |= attempt(row, [&] { form_.set(row.path, value); });
    return has_changed;
  }

  static std::vector<Value> others_than(const Row& row) {
    const double step = row.sort == Sort::whole || row.sort == Sort::corners ? 1 : row.step;
    if (const auto* flag = std::get_if<bool>(&row.value)) return {!*flag};
    if (const auto* number = std::get_if<double>(&row.value)) return {*number + step, *number - step};
    if (const auto* text = std::get_if<std::string>(&row.value)) return {'x' + *text};
    if (const auto* vector = std::get_if<Vec3>(&row.value)) return {*vector + Vec3{step, step, step}};
    return {LevelColor{1, 2, 3}, Layers{6}};
  }

  /// Takes the change back, after a look at any rows that it has brought.
  template <class Change>
  bool attempt(const Row& row, const Change& change) {
    const Level before = document_.level();
    change();
    reason_ = form_.refusal() ? form_.refusal()->reason : "";
    const bool has_changed = document_.level() != before;
    if (has_changed) {
      EXPECT_FALSE(validate(document_.level())) << row.path;
      const std::string kind = row.sort == Sort::kind ? std::get<std::string>(form_.row(row.path)->value) : "";
      if (opened_.insert(field_of(row) + ' ' + kind).second) visit_rows(row.path);
      document_.undo();
    }
    form_.cancel();
    EXPECT_TRUE(document_.level() == before) << row.path;
    return has_changed;
  }

  Document& document_;
  Form form_;
  Item item_;
  Fields opened_;
  std::string reason_;
};

TEST(Inspector, ExplainsAndChangesEveryFieldOfTheSchemaAtAnySize) {
  Census census;
  census.count(static_cast<const Level*>(nullptr));
  // These are items of their own, which commands add and remove.
  for (const char* key : {"characters", "player", "objects", "scatter", "rules", "intended"}) {
    census.fields.erase(field_called(typeid(Level), key));
  }
  ASSERT_GT(census.fields.size(), 170);

  for (const double height : {0.03, 1.8, 30.0}) {
    SCOPED_TRACE(height);
    Document document = document_with_every_piece(height);
    form_of(document, {{ItemKind::character, 1}}).set("mover", "probes");
    Tour tour(document);
    for (const Item& item : all_items_of(document.level())) tour.visit(item);
    for (const std::string& field : census.fields) EXPECT_TRUE(tour.changed.contains(field)) << field;
  }
}

/// How many values a saved record states.
std::size_t stated_in(const Part& part) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < part.size(); ++i) count += part[i].is_stated() ? 1 + stated_in(part[i]) : 0;
  return count;
}

std::size_t shown_in(const Form& form, const std::string& path) {
  std::size_t count = 0;
  for (const Row& row : form.rows(path)) {
    EXPECT_FALSE(row.label.empty());
    count += row.is_stated ? 1 + shown_in(form, row.path) : 0;
  }
  return count;
}

TEST(Inspector, ShowsAllThatIsStatedOfEveryKindOfItem) {
  std::vector<Document> documents;
  documents.push_back(document_with_every_piece());
  for (const char* name : {"/format_1.level.json", "/format_1_world.level.json", "/format_1_looks.level.json"}) {
    documents.emplace_back(load_level(SAMPLES + std::string(name)).value());
  }
  std::set<std::size_t> shapes;
  std::set<ItemKind> kinds;
  for (Document& document : documents) {
    const Level& level = document.level();
    for (const Item& item : all_items_of(level)) {
      SCOPED_TRACE(name_of(level, item));
      const Form form = form_of(document, {item});
      ASSERT_EQ(form.items(), std::vector{item});
      Record record = record_of(level, item);
      const bool is_waypoint = item.kind == ItemKind::waypoint;
      const Part part = *Slot(record).find(is_waypoint ? "motion.waypoints." + std::to_string(item.part) : "");
      EXPECT_EQ(shown_in(form, {}), stated_in(part));
      EXPECT_FALSE(sort_of(level, item).empty());
      kinds.insert(item.kind);
      if (item.kind == ItemKind::object) shapes.insert(level.objects[item.index].shape.index());
    }
  }
  EXPECT_EQ(kinds.size(), static_cast<std::size_t>(ItemKind::settings) + 1);
  EXPECT_EQ(shapes.size(), std::variant_size_v<LevelShape>);
}

}  // namespace fields_test
}  // namespace surefoot::editor
