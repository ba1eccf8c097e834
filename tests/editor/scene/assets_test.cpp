#include <algorithm>
#include <chrono>
#include <cmath>

#include <gtest/gtest.h>

#include "editor/assets/asset_library.hpp"
#include "editor/model/commands.hpp"
#include "editor/scene/models.hpp"
#include "editor/scene/scene.hpp"
#include "io/temporary_folder.hpp"
#include "viewer/scene/mesh_geometry.hpp"

namespace surefoot::editor {
namespace assets_test {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

/// An asset library, and a scene that gets its updates as it does from the asset browser.
class Assets : public testing::Test {
 protected:
  /// Each write gets a later time than the last, however coarse the file system's clock is.
  fs::path write(const std::string& name, std::string_view bytes) {
    fs::path file = folder.write(name, bytes);
    fs::last_write_time(file, clock += std::chrono::seconds(2));
    return file;
  }

  /// Runs enough frames for any change to be noticed and loaded, with one model visible in the browser.
  void pass(const std::string& in_sight = "", int frames = 6) {
    for (int frame = 0; frame < frames; ++frame) {
      if (!in_sight.empty()) info = library.request_info(in_sight);
      const AssetLibrary::Updates updates = library.update(document, 1);
      for (const fs::path& file : updates.changed) scene.reload_file(file);
      changes += updates.changed.size();
      thumbnails += updates.thumbnail ? 1 : 0;
      scene.sync(document);
      library.wait();
    }
  }

  [[nodiscard]] double top() const {
    return std::round(scene.world().cast_ray({0, 20, 0}, {0, -40, 0}).value().point.y * 1000) / 1000;
  }

  TemporaryFolder folder;
  fs::file_time_type clock = fs::file_time_type::clock::now() - std::chrono::hours(1);
  EditorDocument document{new_level(folder.path() / "level.json")};
  EditorScene scene;
  AssetLibrary library{folder.path()};
  const ModelInfo* info = nullptr;
  std::size_t changes = 0;
  int thumbnails = 0;
};

TEST_F(Assets, AreListedAndSearchedAsTheyComeAndGo) {
  for (const char* name : {"trees/Oak tall.GLB", "trees/birch.gltf", "rock.obj", "rock.mtl", ".git/a.obj", "._b.obj"}) {
    write(name, "");
  }
  fs::create_directory(folder.path() / "folder.obj");
  fs::create_directory_symlink("..", folder.path() / "trees/circle");
  pass();
  EXPECT_EQ(library.search(""), (Names{"rock.obj", "trees/birch.gltf", "trees/Oak tall.GLB"}));
  EXPECT_EQ(library.search(" oak  TREE "), Names{"trees/Oak tall.GLB"});
  EXPECT_EQ(library.search("oak rock"), Names{});
  const std::uint64_t revision = library.revision();
  pass();
  EXPECT_EQ(library.revision(), revision);
  fs::remove_all(folder.path() / "trees");
  write("a.obj", "");
  pass();
  EXPECT_EQ(library.search(""), (Names{"a.obj", "rock.obj"}));
  EXPECT_GT(library.revision(), revision);
  EXPECT_EQ(thumbnails, 0);
}

TEST_F(Assets, OfAHugeOrMissingFolderAreListedAsFarAsCanBe) {
  for (const char* name : {"z.obj", "a/1.obj", "a/2.obj"}) write(name, "");
  const ModelListing listing = list_models(folder.path(), 2);
  EXPECT_EQ(listing.names, Names{"z.obj"});
  EXPECT_TRUE(listing.is_truncated);
  EXPECT_FALSE(list_models(folder.path(), 4).is_truncated);
  EXPECT_EQ(list_models(folder.path() / "none").names, Names{});
}

TEST_F(Assets, AreReadOnceAndAgainWhenTheyChange) {
  ASSERT_FALSE(add_model(document, write("kit/rock.obj", pyramid_obj(2)), {}));
  pass("kit/rock.obj", 12);
  ASSERT_NE(info, nullptr);
  EXPECT_EQ(info->triangles, 6U);
  EXPECT_EQ(info->size, (Vec3{2, 2, 2}));
  EXPECT_EQ(top(), 2);
  EXPECT_EQ(thumbnails, 1);
  EXPECT_EQ(changes, 0U);

  const std::uint64_t revision = document.revision();
  write("kit/rock.obj", pyramid_obj(5));
  pass("kit/rock.obj", 12);
  EXPECT_EQ(info->size.y, 5);
  EXPECT_EQ(top(), 5);
  EXPECT_EQ(thumbnails, 2);
  EXPECT_EQ(changes, 1U);
  EXPECT_EQ(document.revision(), revision);
}

TEST_F(Assets, ChangeWithTheFilesThatTheyName) {
  ASSERT_FALSE(add_model(document, write("deck.gltf", deck_gltf), {}));
  pass();
  ASSERT_EQ(scene.issues().size(), 1U);
  EXPECT_NE(scene.issues()[0].message.find("there is no file \"deck.bin\""), std::string::npos);
  // The reader finds it in any letter case.
  write("Deck.BIN", deck_bin(3));
  pass();
  EXPECT_TRUE(scene.issues().empty());
  EXPECT_EQ(top(), 3);
  write("Deck.BIN", deck_bin(4));
  pass();
  EXPECT_EQ(top(), 4);
}

TEST_F(Assets, ThatAreScatteredChangeWithTheirMaterials) {
  ASSERT_FALSE(add_model_scatter(document, write("rock.obj", "mtllib rock.mtl\nusemtl stone\n" + pyramid_obj(1))));
  pass("rock.obj");
  EXPECT_EQ(info->warnings.size(), 1U);
  EXPECT_EQ(scene.issues().size(), 1U);
  write("rock.mtl", "newmtl stone\nKd 1 0 0\n");
  pass("rock.obj", 12);
  EXPECT_TRUE(info->warnings.empty());
  EXPECT_TRUE(scene.issues().empty());
}

TEST_F(Assets, AreNotReadWhileTheyAreBeingWritten) {
  ASSERT_FALSE(add_model(document, write("rock.obj", pyramid_obj(2)), {}));
  pass();
  const std::string whole = pyramid_obj(3);
  for (std::size_t size = 0; size < whole.size(); size += 10) {
    write("rock.obj", whole.substr(0, size));
    pass("", 1);
  }
  EXPECT_EQ(changes, 0U);
  write("rock.obj", whole);
  pass();
  EXPECT_EQ(top(), 3);
}

TEST_F(Assets, ThatChangeOutsideTheFolderOrOutOfTheLevelAreReadAgain) {
  const TemporaryFolder elsewhere;
  const fs::path file = elsewhere.write("rock.obj", pyramid_obj(2));
  ASSERT_FALSE(add_model(document, file, {}));
  pass();
  document.undo();
  pass();
  elsewhere.write("rock.obj", pyramid_obj(12));
  pass();
  document.redo();
  pass("", 1);
  EXPECT_EQ(top(), 12);
}

TEST_F(Assets, ThatBreakShowTheirErrorAndHarmNothing) {
  const fs::path file = write("rock.obj", pyramid_obj(2));
  ASSERT_FALSE(add_model(document, file, {}));
  const std::string text = level_text(document.level()).value();
  for (const char* bytes : {"", "v 0 0 0\nf 1 2 9\n", "version https://git-lfs", "gone"}) {
    SCOPED_TRACE(bytes);
    write("rock.obj", bytes);
    if (std::string_view(bytes) == "gone") fs::remove(file);
    pass("rock.obj", 12);
    ASSERT_TRUE(info->error);
    EXPECT_TRUE(info->error->message.starts_with(file.string() + ": "));
    ASSERT_EQ(scene.issues().size(), 1U);
    EXPECT_EQ(scene.issues()[0].message, info->error->message);
    EXPECT_EQ(scene.issues()[0].item, (Item{ItemKind::object, 1}));
    EXPECT_EQ(top(), 0);

    write("rock.obj", pyramid_obj(2));
    pass("rock.obj", 12);
    EXPECT_FALSE(info->error);
    EXPECT_TRUE(scene.issues().empty());
    EXPECT_EQ(top(), 2);
  }
  EXPECT_EQ(level_text(document.level()).value(), text);
}

TEST_F(Assets, FillTheirPreviewsAtAnySizeAndPlace) {
  for (const char* corners : {"v 0 0 0\nv 0.002 0 0\nv 0 0.001 0\n", "v 1e6 0 1e6\nv 1e6 900 1e6\nv 1000010 0 1e6\n"}) {
    const viewer::RenderScene render_scene =
        preview_of(write("a.obj", std::string(corners) + "f 1 2 3\n")).render_scene;
    const viewer::RenderMesh& mesh = *render_scene.instances.at(0).mesh;
    double widest = 0;
    for (const viewer::Vertex& vertex : mesh.vertices) {
      const Vec3 way = mesh.origin + viewer::vector_of(vertex.position) - render_scene.view.eye;
      const double aside =
          std::max(std::abs(dot(way, render_scene.view.right)), std::abs(dot(way, render_scene.view.up)));
      widest = std::max(widest, atan2_degrees(aside, dot(way, render_scene.view.forward)));
    }
    EXPECT_NEAR(2 * widest / render_scene.field_of_view, 0.9, 0.05);
  }
}

TEST_F(Assets, AreDraggedInAsOneUndoEntryAndNeverStandOnThemselves) {
  const fs::path file = write("rock.obj", pyramid_obj(2));
  const auto on_top = [&] {
    scene.sync(document);
    return Vec3{0, top(), 0};
  };
  ASSERT_FALSE(add(document, Prefab::goal, {}));
  document.undo();
  TransactionHandle preview;
  ASSERT_FALSE(preview_model(document, file, on_top, preview));
  preview.cancel();
  EXPECT_EQ(document.level().objects.size(), 1U);
  EXPECT_EQ(document.redo_name(), "Add goal");

  for (int move = 0; move < 3; ++move) ASSERT_FALSE(preview_model(document, file, on_top, preview));
  preview.commit();
  EXPECT_EQ(on_top().y, 2);
  EXPECT_EQ(document.level().objects.size(), 2U);
  EXPECT_EQ(document.undo_name(), "Add rock");
  document.undo();
  EXPECT_FALSE(document.undo());
}

TEST_F(Assets, ShowTheirTriggersAmongTheHitShapes) {
  const fs::path file = write("gate.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
    "extensions": {"OMI_physics_shape": {"shapes": [{"type": "box", "box": {"size": [2, 2, 2]}}]}},
    "nodes": [{"extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}},
              {"translation": [5, 1, 0], "extensions": {"OMI_physics_body": {"trigger": {"shape": 0}}}}]})");
  ASSERT_FALSE(add_model(document, file, {0, 0, 10}));
  pass();
  std::vector<viewer::Line> lines;
  scene.show_hit_shapes({}, lines);
  Bounds outlined;
  for (const viewer::Line& line : lines) {
    if (line.color == viewer::outline_color(Role::trigger)) outlined = merged(merged(outlined, line.from), line.to);
  }
  EXPECT_LT(length(outlined.low - Vec3{4, 0, 9}) + length(outlined.high - Vec3{6, 2, 11}), 1e-6);
}

}  // namespace assets_test
}  // namespace surefoot::editor
