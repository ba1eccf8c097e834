#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "surefoot/level_looks.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

/// The rigid parts of a figure that is 1 high, stands on the origin and faces +Z. Angles are degrees about +X, which
/// tip a thing's top forward.
struct CharacterRig {
  using PartMesh = std::shared_ptr<const RenderMesh>;

  struct Limb {
    /// From the body's origin.
    Vec3 hip;
    /// Where the middle of the sole is at rest.
    Vec3 stance;
    /// Its place in the stride when walking and when running, from 0 to 1.
    double walk_phase = 0;
    double run_phase = 0;
    /// 1 if the knee bends forward, and -1 if back.
    double bend = 1;
  };

  /// An arm, an ear, a tail or a scarf.
  struct Appendage {
    PartMesh mesh;
    bool is_on_head = false;
    Vec3 pivot;
    /// Its angle at rest, and what is added at a run, to and fro in each stride, and while falling.
    double rest = 0;
    double running = 0;
    double swing = 0;
    double falling = 0;
    /// Degrees about +Z, at rest and added in the air.
    double spread = 0;
    double spread_in_air = 0;
    /// Added to its angle in a crouch.
    double crouching = 0;
  };

  /// Its origin is between the hips, at `hip_height`.
  PartMesh body;
  double hip_height = 0;
  /// Its origin is at `neck` from the body's, and its top `head_height` above that.
  PartMesh head;
  Vec3 neck;
  double head_height = 0;

  /// From its origin up +Y for `bone_length`.
  PartMesh thigh;
  PartMesh shin;
  double bone_length = 0;
  /// Its origin is the middle of its sole.
  PartMesh foot;
  double foot_length = 0;
  Vec3 ankle;

  std::vector<Limb> legs;
  std::vector<Appendage> appendages;

  /// How far it leans at a run and in a crouch.
  double run_lean = 0;
  double crouch_lean = 0;
  /// How far the body rises at a run, and how many times in a stride.
  double bounce = 0;
  int bounces = 2;
};

[[nodiscard]] CharacterRig rig_of(const LevelCharacterLook& look);

}  // namespace surefoot::viewer
