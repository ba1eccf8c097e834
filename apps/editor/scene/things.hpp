#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "editor/scene/blocks.hpp"
#include "editor/scene/meadow.hpp"
#include "editor/scene/thing.hpp"
#include "level/build.hpp"

namespace surefoot::editor {

/// A level's objects and scatter. What they are hit by follows the document at once. What is drawn may take some
/// frames to catch up with a large change.
class Things {
 public:
  /// `forgotten` are files that are to be read again. The level must stay in one folder.
  void follow(const Document& document, std::span<const std::filesystem::path> forgotten);
  /// Returns whether all is drawn as it should be.
  bool catch_up(Effort effort);
  void show(viewer::RenderScene& picture) const;

  /// These two are in the level's order.
  [[nodiscard]] std::span<const std::unique_ptr<Thing>> all() const { return things_; }
  [[nodiscard]] std::span<const Bounds> bounds() const { return bounds_; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Meadow& meadow() const { return meadow_; }
  [[nodiscard]] double body_height() const { return mesh_cache_ ? mesh_cache_->body_height() : 1; }
  /// Grows whenever a solid changes.
  [[nodiscard]] std::uint64_t solid_revision() const { return solid_revision_; }

 private:
  void follow_scale(const Level& level);
  void forget(const Level& level, std::span<const std::filesystem::path> files);
  void rearrange(std::span<const Stamps> stamps);
  void update(Thing& thing, const Stamps& stamps, const Level& level);

  void make(Thing& thing, const Level& level);
  [[nodiscard]] std::optional<Error> make_shapes(Thing& thing, const Level& level);
  [[nodiscard]] std::optional<Error> make_terrain(Thing& thing, const TerrainShape& shape, const Level& level);
  /// These two return false if the thing has to be made anew instead.
  bool move(Thing& thing, const LevelObject& object);
  bool sculpt(Thing& thing, const TerrainShape& shape);
  void remove_solids(Thing& thing);

  void lift(Thing& thing);
  void put_down(Thing& thing);
  void add_to_block(const Thing& thing);
  void redress(Thing& thing);
  bool tend(Thing& thing, Effort& effort);

  std::vector<std::unique_ptr<Thing>> things_;
  /// Side by side, since they are all gone through for every change and every ray.
  std::vector<Stamps> stamps_;
  std::vector<Bounds> bounds_;
  /// The last terrain to be removed, which an undo may soon ask for again.
  std::unique_ptr<Thing> spare_;

  World world_;
  std::uint64_t solid_revision_ = 0;
  level::ShapeMaker maker_;
  LevelUp up_;
  std::optional<viewer::MeshCache> mesh_cache_;
  Blocks blocks_;
  Meadow meadow_;
  /// Where a brush has been since the last frame.
  std::optional<Vec3> brushed_;
};

}  // namespace surefoot::editor
