#include "editor/model/random_edits.hpp"

#include <algorithm>
#include <array>

#include "base/linear.hpp"
#include "editor/model/block_set.hpp"
#include "editor/model/blocks.hpp"
#include "editor/model/documents.hpp"
#include "editor/model/groups.hpp"
#include "editor/model/openings.hpp"
#include "editor/model/wiring.hpp"

namespace surefoot::editor {

void RandomEdits::make_one() {
  if (random_.chance(0.7)) select_some();
  if (random_.chance(0.25)) return block_out();
  const int what = random_.below(10);
  if (what < 3) return run_command();
  if (what < 5) return make_transaction();
  if (what < 6) return make_raw_edit();
  fill_in();
}

void RandomEdits::select_some() {
  const std::vector<Item> all = all_items_of(document_.level());
  std::vector<Item> items(random_.chance(0.6) ? 1 : below(5));
  for (Item& item : items) item = all[below(all.size())];
  document_.select(items);
}

void RandomEdits::run_command() {
  const Vec3 place = random_.point(20);
  const std::filesystem::path model = document_.level().file.parent_path() / "props" / "rock.obj";
  switch (random_.below(10)) {
    case 0:
      return void(random_.chance(0.5) ? add_model(document_, model, place) : add_model_scatter(document_, model));
    case 1:
    case 2:
    case 3:
      return void(remove_selection(document_));
    case 4:
      return void(duplicate_selection(document_, place));
    case 5:
      if (random_.chance(0.7)) clipboard_ = copy_selection(document_);
      return void(paste(document_, clipboard_, random_.chance(0.5) ? std::optional(place) : std::nullopt));
    default:
      EXPECT_TRUE(is_done(add(document_, static_cast<Prefab>(random_.below(prefab_count)), place)) ||
                  document_.level().kill_y || player_character(document_.level()).kill_y);
  }
}

void RandomEdits::block_out() {
  if (random_.chance(0.3)) return change_groups();
  (void)document_.apply("Block out", blockout_edits());
}

void RandomEdits::change_groups() {
  const std::vector<std::string> groups = group_names(document_.level());
  const std::string group = groups.empty() ? "" : groups[below(groups.size())];
  switch (random_.below(4)) {
    case 0:
      return void(group_selection(document_));
    case 1:
      return void(ungroup_selection(document_));
    case 2:
      return void(rename_group(document_, group, random_.chance(0.8) ? "hall " + std::to_string(below(4)) : "a|b"));
    default:
      return void(add_group_copy(document_, group, random_.point(20)));
  }
}

std::vector<Edit> RandomEdits::blockout_edits() {
  const Level& level = document_.level();
  const int what = level.objects.empty() ? 0 : random_.below(5);
  const std::size_t index = below(level.objects.size());
  if (what == 0) {
    const BlockPlan plan{static_cast<BlockKind>(random_.below(block_kind_count)), random_.point(20),
                         Vec3{0, 45.0 * random_.below(8), 0}, absolute(random_.point(4)) + splat(2), 0.5};
    return {Splice<LevelObject>{level.objects.size(), 0, blocks_for(level, plan)}};
  }
  if (what == 1) {
    document_.select(with_whole_groups(level, std::vector<Item>{{ItemKind::object, index}}));
    const auto set = BlockSet::of_selection(document_);
    const BoxFace face{random_.below(3), random_.chance(0.5) ? 1 : -1};
    return set ? set->edits_for(level, face, random_.between(-4, 4), 0.5) : std::vector<Edit>{};
  }
  if (what == 2 && can_be_cut(level.objects[index])) {
    const Opening opening{frame_of(level.objects[index]), around(random_.point(0.5), splat(0.6)), 2, {index}};
    if (random_.chance(0.2)) return door_edits(level, opening);
    const auto edits = cut_edits(level, through_adjoining_walls(level, opening, [](std::size_t) { return true; }));
    return edits ? *edits : std::vector<Edit>{};
  }
  const auto moving =
      std::ranges::find_if(level.objects, [](const LevelObject& one) { return one.motion.has_value(); });
  if (moving == level.objects.end()) return {};
  const auto wiring = wire(level, index, static_cast<std::size_t>(moving - level.objects.begin()), random_.chance(0.3));
  return wiring ? wiring->edits : std::vector<Edit>{};
}

void RandomEdits::make_transaction() {
  document_.begin_transaction("Drag");
  for (int left = random_.below(8); left > 0; --left) {
    if (random_.chance(0.1)) {
      run_command();
    } else {
      make_raw_edit();
    }
  }
  if (random_.chance(0.2)) document_.cancel_transaction();
  document_.commit_transaction();
}

void RandomEdits::make_raw_edit() {
  const std::vector<LevelObject>& objects = document_.level().objects;
  std::vector<std::size_t> terrains;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (std::holds_alternative<TerrainShape>(objects[i].shape)) terrains.push_back(i);
  }
  std::vector<Edit> edits;
  for (int left = 1 + random_.below(3); left > 0; --left) {
    const int what = terrains.empty() ? random_.below(2) : random_.below(5);
    const std::size_t ground = terrains.empty() ? 0 : terrains[below(std::min<std::size_t>(terrains.size(), 2))];
    edits.push_back(what == 0   ? pose()
                    : what == 1 ? dabs()
                    : what == 2 ? new_ground(ground)
                                : strokes(ground, std::get<TerrainShape>(objects[ground].shape)));
  }
  (void)document_.apply("Edit", std::move(edits));
}

Edit RandomEdits::pose() {
  const auto maybe = [&](const Vec3& vector) { return random_.chance(0.7) ? std::optional(vector) : std::nullopt; };
  const std::size_t count = document_.level().objects.size();
  const double size = random_.between(0.5, 2);
  return SetPose{below(random_.chance(0.5) ? count + 1 : 3), maybe(random_.point(20)), maybe(random_.point(180)),
                 maybe({size, random_.chance(0.8) ? size : random_.below(2), size})};
}

Edit RandomEdits::strokes(std::size_t object, const TerrainShape& terrain) {
  const std::size_t size = terrain.strokes.size();
  const std::size_t index = random_.chance(0.7) ? size : below(size);
  const LevelStroke stroke{static_cast<Brush>(random_.below(7)), random_.point(8), random_.point(8),
                           random_.between(-0.2, 4), random_.between(0, 1)};
  return SpliceStrokes{object, {index, below(size - index + 1), std::vector(below(3), stroke)}};
}

Edit RandomEdits::new_ground(std::size_t object) {
  LevelObject ground = document_.level().objects[object];
  auto& terrain = std::get<TerrainShape>(ground.shape);
  terrain = {3 + random_.below(4), 3 + random_.below(4), terrain.spacing, {}, {}, {}, {}, terrain.strokes};
  terrain.heights.emplace(terrain.columns * terrain.rows);
  for (double& height : *terrain.heights) height = random_.between(-2, 2);
  for (int left = random_.below(3); left > 0; --left) terrain.holes.push_back({random_.below(3), random_.below(3)});
  return Splice<LevelObject>{object, 1, {ground}};
}

Edit RandomEdits::dabs() {
  const std::vector<LevelScatter>& patches = document_.level().scatter;
  const std::size_t patch = below(patches.size());
  const std::size_t size = patches.empty() ? 0 : patches[patch].dabs.size();
  const std::size_t index = below(size + 1);
  const LevelDab dab{random_.point(20), std::nullopt, random_.between(-0.2, 4), random_.chance(0.3)};
  return SpliceDabs{patch, {index, below(size - index + 1), std::vector(below(3), dab)}};
}

void RandomEdits::fill_in() {
  InspectorModel inspector(document_);
  inspector.sync({});
  std::vector<PropertyRow> rows = inspector.rows();
  PropertyRow row = rows[below(rows.size())];
  while (row.size > 0 && random_.chance(0.7)) {
    rows = inspector.rows(row.path, 0, 20);
    row = rows[below(rows.size())];
  }
  if (random_.chance(0.5)) return alter(inspector, row);
  inspector.begin_edit(random_.chance(0.5) ? InspectorModel::EditMode::dragging : InspectorModel::EditMode::typing);
  for (int left = 3; left > 0; --left) alter(inspector, row);
  if (random_.chance(0.1)) inspector.cancel();
  inspector.end_edit();
}

void RandomEdits::alter(InspectorModel& inspector, const PropertyRow& row) {
  if (row.is_entry && random_.chance(0.3)) return inspector.move_up(row.path);
  if (row.can_clear && row.is_set && random_.chance(0.3)) return inspector.clear(row.path);
  // Heights for a large terrain would only make the texts long.
  if (last_segment_of(row.path) == "heights") return;
  if (row.type == PropertyType::list || row.type == PropertyType::record)
    return inspector.add(row.path, value_for(inspector, row));
  if (row.type == PropertyType::vector) return inspector.set_axis(row.path, random_.below(3), random_.between(-1, 4));
  inspector.set(row.path, value_for(inspector, row));
}

PropertyValue RandomEdits::value_for(const InspectorModel& inspector, const PropertyRow& row) {
  if (const std::vector<std::string> words = inspector.choices(row).options; !words.empty())
    return words[below(words.size())];
  constexpr std::array texts{"", "door", "a|b", "ground", "\"é\\", "props/tree.glb", "hill.png", "gate"};
  switch (row.type) {
    case PropertyType::boolean:
      return random_.chance(0.5);
    case PropertyType::number:
      return std::get<double>(row.value) * random_.between(0.5, 1.5) + random_.between(-0.1, 0.3);
    case PropertyType::integer:
      return random_.chance(0.05) ? 1e300 : random_.between(-1, 12);
    case PropertyType::text:
      return std::string(texts[below(texts.size())]);
    case PropertyType::triangle:
      return random_.point(6);
    case PropertyType::color:
      return LevelColor{static_cast<std::uint8_t>(random_.bits()), 0, 255};
    case PropertyType::layers:
      return static_cast<Layers>(random_.bits());
    default:
      return {};
  }
}

}  // namespace surefoot::editor
