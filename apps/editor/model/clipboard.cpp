#include <algorithm>
#include <memory>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "editor/model/character_scale.hpp"
#include "editor/model/commands.hpp"
#include "editor/model/groups.hpp"
#include "editor/model/placement.hpp"
#include "editor/model/references.hpp"
#include "io/text.hpp"
#include "level/excerpt.hpp"
#include "level/files.hpp"

namespace surefoot::editor {
namespace {

NameSet names_of(const std::vector<LevelObject>& objects) {
  NameSet names;
  for (const LevelObject& object : objects) names.insert(object.name);
  return names;
}

/// The part of a record that depends on the named objects, and so is copied along with them.
template <class Record>
std::optional<Record> dependent_part(const NameSet& names, const Record& record) {
  if constexpr (std::is_same_v<Record, LevelScatter>) {
    if (is_in(names, record.on)) return record;
  } else if constexpr (std::is_same_v<Record, LevelIntent>) {
    if (is_in(names, record.object)) return record;
  }
  return std::nullopt;
}

/// Of a rule that another object triggers, only the effects on these objects are copied. Its points would count twice.
std::optional<LevelRule> dependent_part(const NameSet& names, const LevelRule& rule) {
  if (is_in(names, rule.object)) return rule;
  const LevelRule cause{.on = rule.on, .object = rule.object, .needs = rule.needs, .trigger = rule.trigger};
  LevelRule part = cause;
  for (const auto effect : {&LevelRule::open, &LevelRule::close, &LevelRule::start, &LevelRule::stop}) {
    if (is_in(names, rule.*effect)) part.*effect = rule.*effect;
  }
  return part == cause ? std::nullopt : std::optional(part);
}

/// A level that holds only the selected items and the records that depend on the selected objects.
Level excerpt_of(const EditorDocument& document) {
  Level excerpt;
  for_each_list(excerpt, [&]<class Record>(std::vector<Record>& copies) {
    const NameSet names = names_of(excerpt.objects);
    const std::vector<Record>& list = list_of<Record>(document.level());
    for (std::size_t i = 0; i < list.size(); ++i) {
      if (document.is_selected({kind_of<Record>, i})) {
        copies.push_back(list[i]);
      } else if (auto part = dependent_part(names, list[i])) {
        copies.push_back(std::move(*part));
      }
    }
  });
  return excerpt;
}

std::size_t count_in(const Level& excerpt) {
  std::size_t count = 0;
  for_each_list(excerpt, [&](const auto& list) { count += list.size(); });
  return count;
}

void translate(Level& excerpt, const Vec3& offset, double unit) {
  if (offset == Vec3{}) return;
  const auto move = [&](std::optional<Vec3>& point) {
    if (point) *point = rounded_sum(*point, offset, unit);
  };
  for (LevelObject& object : excerpt.objects) {
    object.position = rounded_sum(object.position.value_or(Vec3{}), offset, unit);
    move(object.spawn);
  }
  for (LevelIntent& intent : excerpt.intended) move(intent.position);
  for (LevelScatter& scatter : excerpt.scatter) {
    for (LevelDab& dab : scatter.dabs) {
      dab.position = rounded_sum(dab.position, offset, unit);
      move(dab.end);
    }
  }
  for (LevelLane& lane : excerpt.lanes) {
    for (LanePoint& point : lane.points) point.position = rounded_sum(point.position, offset, unit);
    for (LevelStroke& stroke : lane.strokes) {
      stroke.position = rounded_sum(stroke.position, offset, unit);
      move(stroke.end);
    }
  }
}

/// Objects stand on the target. Without any, the first lane begins there.
Vec3 paste_offset(const Level& level, const Level& excerpt, const DropTarget& target) {
  if (!excerpt.objects.empty()) return drop_offset(level, excerpt.objects, target);
  const bool has_lane = !excerpt.lanes.empty() && !excerpt.lanes.front().points.empty();
  return has_lane ? target.point - excerpt.lanes.front().points.front().position : Vec3{};
}

/// Renames inserted records as needed. The mapping resolves a name to an inserted record, or else to an existing one.
template <class Record>
NameMapping make_names_unique(const std::vector<Record>& existing, std::vector<Record>& inserted) {
  const auto unique = std::make_shared<UniqueNames>(existing);
  std::unordered_map<std::string, std::string> renamed;
  for (Record& record : inserted) {
    const std::string wanted = std::exchange(record.name, unique->take(record.name));
    renamed.emplace(wanted, record.name);
  }
  return [unique, renamed = std::move(renamed)](const std::string& name) -> std::optional<std::string> {
    if (const auto found = renamed.find(name); found != renamed.end()) return found->second;
    return unique->is_taken(name) ? std::optional(name) : std::nullopt;
  };
}

struct Insertion {
  std::vector<Edit> edits;
  std::vector<Item> items;
  std::vector<std::string> losses;
};

/// Wraps a mapping, and adds to `missing` each name that it has nothing for.
NameMapping noting_missing(NameMapping mapping, std::vector<std::string>& missing) {
  return [mapping = std::move(mapping), &missing](const std::string& name) {
    std::optional<std::string> found = mapping(name);
    if (!found && std::ranges::find(missing, name) == missing.end()) missing.push_back(name);
    return found;
  };
}

/// Returns a sentence for each need or rule that is dropped because it names something that the level lacks.
std::vector<std::string> resolve_names(const Level& level, Level& excerpt) {
  std::vector<std::string> missing;
  const RenameMap renames{noting_missing(make_names_unique(level.objects, excerpt.objects), missing),
                          noting_missing(make_names_unique(level.characters, excerpt.characters), missing)};
  make_names_unique(level.scatter, excerpt.scatter);
  make_names_unique(level.lanes, excerpt.lanes);
  separate_groups(level, excerpt.objects);
  std::vector<std::string> losses;
  const auto note_loss = [&](const std::string& loss) {
    losses.push_back("This level has no " + quoted_list(std::exchange(missing, {})) + ", so " + loss + '.');
  };
  for (LevelObject& object : excerpt.objects) {
    remap_references(renames, object);
    if (!missing.empty()) note_loss('"' + object.name + "\" was pasted without that need");
  }
  for (const LevelRule& original : std::exchange(excerpt.rules, {})) {
    LevelRule rule = original;
    const bool is_kept = remap_references(renames, rule);
    if (!missing.empty()) note_loss(describe_rule(original) + (is_kept ? " was pasted only in part" : " was left out"));
    if (is_kept) excerpt.rules.push_back(std::move(rule));
  }
  // A patch whose ground was not copied loses its `on`, and so grows on any solid.
  for (LevelScatter& scatter : excerpt.scatter) remap_references(renames, scatter);
  for (LevelIntent& intent : std::exchange(excerpt.intended, {})) {
    if (remap_references(renames, intent)) excerpt.intended.push_back(std::move(intent));
  }
  return losses;
}

void add_to_insertion(const Level& level, Level excerpt, Insertion& insertion) {
  insertion.losses = resolve_names(level, excerpt);
  if (!excerpt.characters.empty() && level.characters.size() + excerpt.characters.size() > 1) {
    LevelPlayer player = level.player;
    player.character = level.characters.empty() ? excerpt.characters.front().name : player_character(level).name;
    insertion.edits.emplace_back(SetPlayer{player});
  }
  const NameSet names = names_of(excerpt.objects);
  for_each_list(excerpt, [&]<class Record>(std::vector<Record>& list) {
    const std::size_t first = list_of<Record>(level).size();
    for (std::size_t i = 0; i < list.size(); ++i) {
      // Dependent records stay out of the selection, so that the inspector shows the object.
      if (!dependent_part(names, list[i])) insertion.items.push_back({kind_of<Record>, first + i});
    }
    insertion.edits.emplace_back(Splice<Record>{first, 0, std::move(list)});
  });
}

/// Inserts each copy right after its original.
void duplicate_waypoints(const EditorDocument& document, std::size_t index, const Vec3& offset, Insertion& insertion) {
  LevelObject object = document.level().objects[index];
  std::vector<Waypoint>& waypoints = std::get<PathMotion>(*object.motion).waypoints;
  std::size_t point = 0;
  for (const Waypoint& waypoint : std::exchange(waypoints, {})) {
    waypoints.push_back(waypoint);
    if (!document.is_selected({ItemKind::waypoint, index, point++})) continue;
    insertion.items.push_back({ItemKind::waypoint, index, waypoints.size()});
    waypoints.push_back({rounded_sum(waypoint.offset, offset, finest_unit(document.level())), waypoint.pause});
  }
  insertion.edits.emplace_back(Splice<LevelObject>{index, 1, {std::move(object)}});
}

}  // namespace

std::optional<Error> duplicate_selection(EditorDocument& document, const Vec3& offset) {
  if (document.selection().empty()) return std::nullopt;
  Insertion insertion;
  std::unordered_set<std::size_t> paths;
  for (const Item& item : document.selection()) {
    const bool is_alone = item.kind == ItemKind::waypoint && !document.is_selected({ItemKind::object, item.index});
    if (is_alone && paths.insert(item.index).second) duplicate_waypoints(document, item.index, offset, insertion);
  }
  Level excerpt = excerpt_of(document);
  translate(excerpt, offset, finest_unit(document.level()));
  // With the same seed, the copy's instances would coincide with the original's.
  std::int64_t seed = -1;
  for (LevelScatter& scatter : excerpt.scatter) scatter.seed = seed = free_seed(document.level(), seed + 1);
  add_to_insertion(document.level(), std::move(excerpt), insertion);
  if (insertion.items.empty()) return Error{"a level has only one player and one set of settings"};
  return document.apply("Duplicate " + name_of(document.level(), document.selection()), std::move(insertion.edits),
                        std::move(insertion.items));
}

std::string copy_selection(const EditorDocument& document) {
  Level excerpt = excerpt_of(document);
  if (count_in(excerpt) == 0) return {};
  // Paths become absolute, since the text may be pasted into a level in another folder.
  level::change_paths(excerpt,
                      [&](const std::string& name) { return level::absolute_name(document.level().file, name); });
  return level::excerpt_text(excerpt);
}

std::optional<Error> paste(EditorDocument& document, std::string_view text, const std::optional<Vec3>& place) {
  return paste_onto(document, text, place ? std::optional(DropTarget{*place}) : std::nullopt);
}

std::optional<Error> paste_onto(EditorDocument& document, std::string_view text,
                                const std::optional<DropTarget>& target) {
  const auto failure = [](const std::string& cause) { return Error{"the clipboard cannot be pasted: " + cause}; };
  if (io::trim(text).empty()) return failure("it is empty");
  auto excerpt = level::parse_excerpt(text);
  if (!excerpt) return failure(excerpt.error().message);
  if (count_in(*excerpt) == 0) return failure("it holds no object, lane, character, rule, scatter or intent");

  const Level& level = document.level();
  std::unordered_map<std::string, std::string> paths;
  level::change_paths(*excerpt, [&](const std::string& name) {
    const auto [known, is_new] = paths.emplace(name, name);
    if (is_new && level::path_of(name).is_absolute()) {
      known->second = level::relative_name(level.file, level::path_of(name));
    }
    return known->second;
  });
  if (target) translate(*excerpt, paste_offset(level, *excerpt, *target), finest_unit(level));
  Insertion insertion;
  add_to_insertion(level, std::move(*excerpt), insertion);
  if (insertion.items.empty()) return failure("it is only about objects or characters that this level lacks");
  const auto error = document.apply("Paste", std::move(insertion.edits), std::move(insertion.items));
  if (error) return failure(error->message);
  for (std::string& loss : insertion.losses) document.add_to_notice(std::move(loss));
  return std::nullopt;
}

}  // namespace surefoot::editor
