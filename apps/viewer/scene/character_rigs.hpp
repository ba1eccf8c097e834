#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "surefoot/level_looks.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

/// The rigid parts of an avatar that is 1 high, stands on the origin and faces +Z. Angles are in degrees about +X, so a
/// positive one tips a part's top forward.
struct CharacterRig {
  using PartMesh = std::shared_ptr<const RenderMesh>;

  struct Limb {
    /// Relative to the body's origin.
    Vec3 hip;
    /// The rest position of the sole's center.
    Vec3 stance;
    /// The leg's phase offset in the stride cycle when walking and when running, from 0 to 1.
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
    /// Its angle at rest, and what is added to that when running, by the swing of each stride, and when falling.
    double rest = 0;
    double running = 0;
    double swing = 0;
    double falling = 0;
    /// Degrees about +Z, at rest and added in the air.
    double spread = 0;
    double spread_in_air = 0;
    /// Added to its angle in a crouch.
    double crouching = 0;
    /// For an arm, the middle of its hand, relative to the pivot. It is zero for anything else.
    Vec3 hand;
  };

  /// Its origin is between the hips, at `hip_height`.
  PartMesh body;
  double hip_height = 0;
  /// Its origin is at `neck` from the body's, and its top `head_height` above that.
  PartMesh head;
  Vec3 neck;
  double head_height = 0;

  /// Both bones run from their origin along +Y for `bone_length`.
  PartMesh thigh;
  PartMesh shin;
  double bone_length = 0;
  /// Its origin is the middle of its sole.
  PartMesh foot;
  double foot_length = 0;
  Vec3 ankle;

  std::vector<Limb> legs;
  std::vector<Appendage> appendages;

  /// The forward lean when running and when crouching.
  double run_lean = 0;
  double crouch_lean = 0;
  /// How far the body bobs when running, and how many times per stride.
  double bounce = 0;
  int bounces = 2;
};

[[nodiscard]] CharacterRig rig_of(const LevelCharacterLook& look);

}  // namespace surefoot::viewer
