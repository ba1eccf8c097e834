#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "editor/tools/terrain_sampler.hpp"
#include "level/lane_curve.hpp"

namespace surefoot::editor {

/// Remembers what stands along a lane, and moves it with the lane when that changes. Each thing keeps its share of the
/// way between two points, its share of the floor's width, its height above the floor and its angle to the lane.
class LaneCarry {
 public:
  /// Maps `LanePlace::along` from the old lane to the new one, if that has other points.
  using AlongMap = std::function<double(double)>;

  LaneCarry(const ToolContext& context, std::size_t lane);

  /// The edits that replace the lane, and move its strokes, objects, intents and the player's start. Each call starts
  /// from the level as it was when this was made.
  [[nodiscard]] std::vector<Edit> edits_for(LevelLane lane, const AlongMap& along = {}) const;
  /// The rest, which is too slow for every frame of a drag: the objects' motions and spawns, setting down on the
  /// new ground what stood on the old, and the scatter that was painted along the lane. Apply them once, after
  /// `edits_for`.
  [[nodiscard]] std::vector<Edit> final_edits_for(const LevelLane& lane, const AlongMap& along = {}) const;

 private:
  class Warp;

  /// A point that is on the lane.
  struct Anchor {
    Vec3 point;
    double along = 0;
  };

  struct CarriedObject {
    std::size_t index = 0;
    LevelObject object;
    /// A group keeps its shape, so its objects share the anchor of the one that is nearest to a point of the lane.
    Anchor anchor;
    /// For a checkpoint or a trigger that spans the floor, the axis along which it does.
    std::optional<int> spanning_axis;
  };

  /// Nothing for a point that is not on the floor or on the slope of a bank.
  [[nodiscard]] std::optional<Anchor> anchor_at(const Vec3& point) const;
  [[nodiscard]] std::optional<Anchor> anchor_of(std::size_t object) const;
  [[nodiscard]] std::optional<int> spanning_axis_of(std::size_t object, const Anchor& anchor) const;
  void find_objects();
  [[nodiscard]] LevelObject carried(const CarriedObject& carried, const Warp& warp) const;

  [[nodiscard]] LevelDab carried(LevelDab dab, const Warp& warp) const;
  [[nodiscard]] LevelPlayer carried_player(const Warp& warp) const;
  /// What keeps something that was close to the ground as close to it, now that the terrains are `ground`.
  [[nodiscard]] Vec3 lift_for(const Anchor& anchor, const Warp& warp, std::span<const TerrainSampler> ground) const;

  const ToolContext& context_;
  std::vector<TerrainSampler> old_ground_;
  std::size_t index_;
  level::LaneCurve curve_;
  /// For each of the lane's strokes: its position, and its end.
  std::vector<std::pair<Anchor, std::optional<Anchor>>> strokes_;
  std::vector<CarriedObject> objects_;
  std::vector<std::tuple<std::size_t, LevelIntent, Anchor>> intents_;
  LevelPlayer player_;
  std::optional<Anchor> start_;
};

}  // namespace surefoot::editor
