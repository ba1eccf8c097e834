#include <algorithm>
#include <cmath>
#include <map>

#include <gtest/gtest.h>

#include "base/rng.hpp"
#include "editor/model/commands.hpp"
#include "editor/scene/models.hpp"
#include "editor/scene/scene.hpp"
#include "io/temporary_folder.hpp"
#include "viewer/scene/mesh_geometry.hpp"
#include "viewer/scene/scene_builder.hpp"

namespace surefoot::editor {
namespace scene_sync_test {

constexpr Vec3 downward{0, -1, 0};

/// A summary of what is drawn that ignores order and batching: sums over the vertices of all triangles.
struct Digest {
  double corners = 0;
  Vec3 places;
  Vec3 colors;

  void add(const viewer::RenderMesh& mesh, std::span<const viewer::Placement> placements) {
    Vec3 place;
    Vec3 color;
    for (const std::uint32_t index : mesh.indices) {
      place = place + viewer::vector_of(mesh.vertices[index].position);
      color = color + viewer::vector_of(mesh.vertices[index].color);
    }
    const auto count = static_cast<double>(mesh.indices.size());
    for (const viewer::Placement& placement : placements) {
      corners += count;
      places = places + transform_point(placement.transform, mesh.origin + place / count) * count;
      colors = colors + color * (placement.tint.g * placement.tint.a);
    }
  }
};

/// Without `whole`, it leaves out moving and translucent objects, which the editor draws differently from the game.
Digest digest_of(const viewer::RenderScene& render_scene, bool whole) {
  Digest digest;
  for (const auto& batch : render_scene.batches) {
    if (whole || batch->placements[0].tint.a == 1) digest.add(*batch->mesh, batch->placements);
  }
  for (const viewer::MeshInstance& prop : render_scene.instances) {
    if (whole) digest.add(*prop.mesh, {&prop.placement, 1});
  }
  return digest;
}

void expect_alike(const Digest& a, const Digest& b) {
  EXPECT_EQ(a.corners, b.corners);
  EXPECT_LT(length(a.places - b.places), 0.05);
  EXPECT_LT(length(a.colors - b.colors), 0.05);
}

viewer::RenderScene render_scene_of(EditorScene& scene) {
  viewer::RenderScene render_scene;
  scene.show(render_scene);
  return render_scene;
}

/// Makes random edits of every kind that the scene must handle.
class RandomEditor {
 public:
  RandomEditor(EditorDocument& document, std::uint64_t seed) : document_(document), rng_(seed) {}

  void edit() {
    const Level& level = document_.level();
    const std::size_t kind = level.objects.empty() ? 0 : below(16);
    if (kind < 3) return (void)add(document_, static_cast<Prefab>(below(prefab_count)), place());
    if (kind < 4) return (void)add_model(document_, level.file.parent_path() / "rock.obj", place());
    if (kind < 6) return apply(SetPose{below(level.objects.size()), place(), turn(), size()});
    if (kind < 9) return stroke();
    if (kind < 10) return dab();
    if (kind < 11) return restyle();
    if (kind < 12) return use_selection();
    if (kind < 13)
      return document_.is_in_transaction() ? document_.cancel_transaction() : document_.begin_transaction("Drag");
    for (std::size_t count = 1 + below(3); count > 0; --count) kind < 15 ? document_.undo() : document_.redo();
  }

  double between(double low, double high) { return low + (high - low) * rng_.share(); }
  Vec3 place() { return {between(-10, 10), between(-1, 2), between(-10, 10)}; }

 private:
  std::size_t below(std::size_t count) { return rng_.word() % count; }
  std::optional<Vec3> turn() { return below(2) == 0 ? std::optional(place() * 4) : std::nullopt; }
  std::optional<Vec3> size() { return below(2) == 0 ? std::optional(Vec3{1, 1, 1} * between(0.5, 2)) : std::nullopt; }
  /// Some are rejected, which the scene must survive too.
  void apply(Edit edit) { (void)document_.apply("Edit", {std::move(edit)}); }

  void stroke() {
    const std::vector<LevelObject>& objects = document_.level().objects;
    const std::size_t first = below(objects.size());
    for (std::size_t i = 0; i < objects.size(); ++i) {
      const std::size_t index = (first + i) % objects.size();
      const auto* terrain = std::get_if<TerrainShape>(&objects[index].shape);
      if (terrain == nullptr) continue;
      LevelStroke stroke{static_cast<Brush>(below(7)), place() + Vec3{20, 0, 20}, {}, between(1, 5)};
      if (stroke.brush == Brush::ramp) stroke.end = stroke.position + place() / 2;
      if (stroke.brush == Brush::raise || stroke.brush == Brush::lower) stroke.strength = between(0.2, 2);
      return apply(
          SpliceStrokes{index, {terrain->strokes.size() - below(terrain->strokes.size() + 1) / 2, 0, {stroke}}});
    }
  }

  void dab() {
    const std::vector<LevelScatter>& scatter = document_.level().scatter;
    if (scatter.empty()) return;
    const std::size_t index = below(scatter.size());
    apply(SpliceDabs{index, {scatter[index].dabs.size(), 0, {{place(), {}, between(1, 4), below(3) == 0}}}});
  }

  void restyle() {
    const Level& level = document_.level();
    if (below(5) == 0) {
      LevelCharacter hero = level.characters[0];
      hero.height = between(1, 3);
      return apply(Splice<LevelCharacter>{0, 1, {hero}});
    }
    const std::size_t index = below(level.objects.size());
    LevelObject object = level.objects[index];
    object.look =
        LevelLook{.visible = below(4) > 0, .color = LevelColor{200, static_cast<std::uint8_t>(below(256)), 0}};
    if (below(3) == 0) object.look->shape = ModelShape{"rock.obj"};
    apply(Splice<LevelObject>{index, 1, {object}});
  }

  void use_selection() {
    document_.select({{ItemKind::object, below(document_.level().objects.size())}});
    (void)(below(2) == 0 ? remove_selection(document_) : duplicate_selection(document_, place()));
  }

  EditorDocument& document_;
  Rng rng_;
};

Level grassy_level(const TemporaryFolder& folder) {
  folder.write("rock.obj", pyramid_obj(1.5));
  return {.file = folder.path() / "level.json",
          .characters = {{.name = "hero"}},
          .player = {.position = Vec3{0, 30, 0}},
          .objects = {{.name = "ground", .shape = TerrainShape{81, 81, 0.5}, .position = Vec3{-20, 0, -20}}},
          .scatter = {{.name = "weeds", .density = 0.5}}};
}

void expect_same_as_rebuilt(EditorScene& followed, const Level& level) {
  const EditorDocument document(level);
  EditorScene fresh;
  fresh.sync(document);
  expect_alike(digest_of(render_scene_of(followed), true), digest_of(render_scene_of(fresh), true));
  EXPECT_EQ(followed.issues().size(), fresh.issues().size());
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const Bounds own = followed.bounds_of({ItemKind::object, i});
    const Bounds other = fresh.bounds_of({ItemKind::object, i});
    EXPECT_LT(length(own.low - other.low) + length(own.high - other.high), 1e-9) << level.objects[i].name;
  }
}

void expect_collision_of(const Level& level, const EditorScene& scene, RandomEditor& random_editor) {
  const LevelWorld built = build_world(level).value();
  ASSERT_EQ(scene.world().size(), built.world.size());
  for (int ray = 0; ray < 40; ++ray) {
    const Vec3 from = random_editor.place() + Vec3{0, 8, 0};
    const Vec3 way = (random_editor.place() - from) * 3;
    const auto own = scene.world().cast(Sphere{from, 0.2}, way);
    const auto other = built.world.cast(Sphere{from, 0.2}, way);
    EXPECT_EQ(own ? own->fraction : -1, other ? other->fraction : -1);
  }
}

TEST(SceneSync, MatchesARebuiltSceneAndTheGameAfterRandomEdits) {
  const TemporaryFolder folder;
  for (std::uint64_t seed = 0; seed < 10 && !HasFailure(); ++seed) {
    EditorDocument document(grassy_level(folder));
    RandomEditor random_editor(document, seed);
    EditorScene scene;
    for (int step = 1; step <= 60 && !HasFailure(); ++step) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", step " + std::to_string(step));
      random_editor.edit();
      // Several edits may come between two frames.
      if (step % 15 != 0 && random_editor.between(0, 1) < 0.3) continue;
      scene.sync(document);
      (void)render_scene_of(scene);
      if (step % 3 == 0) expect_collision_of(document.level(), scene, random_editor);
      if (step % 15 != 0) continue;
      document.commit_transaction();
      scene.sync(document);
      scene.finish_rebuild();
      ASSERT_TRUE(scene.is_up_to_date());
      ASSERT_FALSE(save_level(document.level(), document.level().file));
      const Level saved = load_level(document.level().file).value();
      expect_same_as_rebuilt(scene, saved);
      expect_collision_of(saved, scene, random_editor);
      const Game game = Game::start(saved).value();
      viewer::RenderScene played;
      viewer::SceneBuilder::load(saved, game).value().show(game, 1, played);
      expect_alike(digest_of(render_scene_of(scene), false), digest_of(played, false));
    }
  }
}

TEST(SceneSync, CollidesWithAStrokeAtOnceAndWithItsUndo) {
  EditorDocument document(new_level("level.json"));
  EditorScene scene;
  const auto ground = [&] {
    scene.sync(document);
    const auto hit = scene.world().cast_ray({0, 20, 0}, downward * 40);
    const auto pick = scene.pick_solid({0, 20, 0}, downward);
    EXPECT_EQ(hit.has_value(), pick.has_value());
    return hit ? std::optional(std::round(hit->point.y * 1000) / 1000) : std::nullopt;
  };
  EXPECT_EQ(ground(), 0);
  const Vec3 middle{32, 0, 32};
  document.begin_transaction("Sculpt");
  ASSERT_FALSE(document.apply("", {SpliceStrokes{0, {0, 0, {{Brush::raise, middle, {}, 4, 3}}}}}));
  EXPECT_EQ(ground(), 3);
  ASSERT_FALSE(document.apply("", {SpliceStrokes{0, {1, 0, {{Brush::cut, middle, {}, 2}}}}}));
  EXPECT_EQ(ground(), std::nullopt);
  document.undo();
  EXPECT_EQ(ground(), 0);
  document.redo();
  EXPECT_EQ(ground(), std::nullopt);
}

TEST(SceneSync, KeepsTheMeshesThatAnEditLeavesAloneAndRebuildsOverSeveralFrames) {
  Level level = new_level("level.json");
  level.objects[0].shape = TerrainShape{513, 513, 0.5, {}, LevelNoise{.amplitude = 1, .wavelength = 20}};
  EditorDocument document(std::move(level));
  EditorScene scene;
  scene.sync(document);
  const auto new_batches_after = [&](double radius) {
    const viewer::RenderScene before = render_scene_of(scene);
    EXPECT_FALSE(document.apply("Raise", {SpliceStrokes{0, {0, 0, {{Brush::raise, {100, 0, 100}, {}, radius, 1}}}}}));
    scene.sync(document);
    int frames = 0;
    for (; frames < 200 && !scene.is_up_to_date(); ++frames) (void)render_scene_of(scene);
    EXPECT_TRUE(scene.is_up_to_date());
    const auto is_new = [&](const auto& batch) { return std::ranges::count(before.batches, batch) == 0; };
    return std::pair(std::ranges::count_if(render_scene_of(scene).batches, is_new), frames);
  };
  EXPECT_EQ(new_batches_after(1), std::pair(std::ptrdiff_t{1}, 1));
  const auto [batches, frames] = new_batches_after(100);
  EXPECT_GT(batches, 9);
  EXPECT_GT(frames, 1);
}

TEST(SceneSync, IsUpToDateAfterATransactionThatEndsWithNoEdit) {
  const TemporaryFolder folder;
  EditorDocument document(grassy_level(folder));
  EditorScene scene;
  scene.sync(document);
  (void)render_scene_of(scene);
  document.begin_transaction("Drag");
  ASSERT_FALSE(add(document, Prefab::box, {}));
  scene.sync(document);
  scene.finish_rebuild();
  document.commit_transaction();
  scene.sync(document);
  scene.finish_rebuild();
  expect_same_as_rebuilt(scene, document.level());
}

}  // namespace scene_sync_test
}  // namespace surefoot::editor
