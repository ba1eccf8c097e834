// Jolt's CharacterVirtual, set up as its manual and its samples advise. docs/performance.md lists each choice.

#include "bench/peers/jolt.hpp"

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>

namespace surefoot::bench::jolt {
namespace {

JPH::CharacterVirtualSettings character_settings(const CharacterSettings& ours, Meeting meeting) {
  const float radius = narrow(ours.radius);
  const float middle = narrow(ours.height / 2);
  JPH::CharacterVirtualSettings settings;
  settings.mShape = new JPH::RotatedTranslatedShape({0, middle, 0}, JPH::Quat::sIdentity(),
                                                    shape_of_body(ours, JPH::cDefaultConvexRadius));
  settings.mMaxSlopeAngle = JPH::DegreesToRadians(narrow(ours.max_slope));
  // Only the foot may hold the body up.
  settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -radius);
  if (meeting == Meeting::inner_bodies) settings.mInnerBodyShape = settings.mShape;
  settings.mInnerBodyLayer = moving_layer;
  return settings;
}

class JoltRunners final : public Runners {
 public:
  JoltRunners(JPH::PhysicsSystem& system, const CharacterSettings& ours, std::span<const Vec3> spawns, Meeting meeting,
              bool ground_moves)
      : speed_(ours.run_speed),
        turns_(ours.box.has_value()),
        ground_moves_(ground_moves),
        gravity_(0, narrow(-ours.gravity), 0) {
    update_.mWalkStairsStepUp = {0, narrow(ours.step_height), 0};
    update_.mStickToFloorStepDown = -update_.mWalkStairsStepUp;
    JPH::CharacterVirtualSettings settings = character_settings(ours, meeting);
    for (const Vec3& spawn : spawns) {
      settings.mID = JPH::CharacterID::sNextCharacterID();
      characters_.emplace_back(new JPH::CharacterVirtual(&settings, to_jolt(spawn), JPH::Quat::sIdentity(), &system));
      if (meeting != Meeting::list) continue;
      list_.Add(characters_.back());
      characters_.back()->SetCharacterVsCharacterCollision(&list_);
    }
    system.OptimizeBroadPhase();
    for (std::size_t character = 0; character < spawns.size(); ++character) place(character, spawns[character]);
  }

  // The velocity is the one that ExtendedUpdate's documentation gives.
  void step(std::size_t character, const Vec3& direction, double dt) override {
    JPH::CharacterVirtual& body = *characters_[character];
    JPH::Vec3 base(0, grounded(character) ? 0 : body.GetLinearVelocity().GetY(), 0);
    if (ground_moves_ && grounded(character)) {
      body.UpdateGroundVelocity();
      base = body.GetGroundVelocity();
    }
    if (turns_ && direction != Vec3{}) {
      body.SetRotation(JPH::Quat::sRotation(JPH::Vec3::sAxisY(), JPH::ATan2(narrow(direction.x), narrow(direction.z))));
    }
    body.SetLinearVelocity(base + to_jolt(direction * speed_) + gravity_ * narrow(dt));
    body.ExtendedUpdate(narrow(dt), gravity_, update_, {}, {}, {}, {}, allocator_);
  }

  void place(std::size_t character, const Vec3& position) override {
    JPH::CharacterVirtual& body = *characters_[character];
    body.SetPosition(to_jolt(position));
    body.SetLinearVelocity(JPH::Vec3::sZero());
    body.RefreshContacts({}, {}, {}, {}, allocator_);
  }

  [[nodiscard]] Vec3 position(std::size_t character) const override {
    const JPH::RVec3 feet = characters_[character]->GetPosition();
    return {feet.GetX(), feet.GetY(), feet.GetZ()};
  }

  [[nodiscard]] bool grounded(std::size_t character) const override {
    return characters_[character]->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
  }

 private:
  double speed_;
  bool turns_;
  bool ground_moves_;
  JPH::Vec3 gravity_;
  JPH::CharacterVirtual::ExtendedUpdateSettings update_;
  JPH::TempAllocatorImpl allocator_{std::size_t{10} << 20};
  JPH::CharacterVsCharacterCollisionSimple list_;
  std::vector<JPH::Ref<JPH::CharacterVirtual>> characters_;
};

}  // namespace

JPH::RefConst<JPH::Shape> shape_of_body(const CharacterSettings& body, float rounding) {
  if (body.box) return new JPH::BoxShape(to_jolt(box_of(body, {.height = body.height}).size / 2), rounding);
  return new JPH::CapsuleShape(narrow(body.height / 2 - body.radius), narrow(body.radius));
}

std::unique_ptr<Runners> make_runners(JPH::PhysicsSystem& system, const CharacterSettings& settings,
                                      std::span<const Vec3> spawns, Meeting meeting, bool ground_moves) {
  return std::make_unique<JoltRunners>(system, settings, spawns, meeting, ground_moves);
}

}  // namespace surefoot::bench::jolt
