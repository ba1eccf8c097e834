// Jolt's CharacterVirtual, set up as its manual and its samples advise. docs/performance.md lists each choice.

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <string>
#include <vector>

#include "bench/library.hpp"

namespace surefoot::bench {
namespace {

constexpr JPH::ObjectLayer only_layer = 0;

float narrow(double number) { return static_cast<float>(number); }
JPH::Vec3 to_jolt(const Vec3& vector) { return {narrow(vector.x), narrow(vector.y), narrow(vector.z)}; }
JPH::Quat to_jolt(const Rotation& turn) {
  return JPH::Quat(narrow(turn.x), narrow(turn.y), narrow(turn.z), narrow(turn.w)).Normalized();
}

void start_jolt_once() {
  if (JPH::Factory::sInstance != nullptr) return;
  JPH::RegisterDefaultAllocator();
  JPH::Factory::sInstance = new JPH::Factory;
  JPH::RegisterTypes();
}

JPH::CharacterVirtualSettings character_settings(const CharacterSettings& ours) {
  const float radius = narrow(ours.radius);
  const float middle = narrow(ours.height / 2);
  JPH::CharacterVirtualSettings settings;
  settings.mShape = new JPH::RotatedTranslatedShape({0, middle, 0}, JPH::Quat::sIdentity(),
                                                    new JPH::CapsuleShape(middle - radius, radius));
  settings.mMaxSlopeAngle = JPH::DegreesToRadians(narrow(ours.max_slope));
  // Only the round foot may hold the body up.
  settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -radius);
  return settings;
}

class JoltCrowd final : public Crowd {
 public:
  JoltCrowd(JPH::PhysicsSystem& system, const CharacterSettings& ours, std::span<const Vec3> spawns)
      : speed_(ours.run_speed), gravity_(0, narrow(-ours.gravity), 0) {
    update_.mWalkStairsStepUp = {0, narrow(ours.step_height), 0};
    update_.mStickToFloorStepDown = -update_.mWalkStairsStepUp;
    JPH::CharacterVirtualSettings settings = character_settings(ours);
    for (const Vec3& spawn : spawns) {
      settings.mID = JPH::CharacterID::sNextCharacterID();
      characters_.emplace_back(new JPH::CharacterVirtual(&settings, to_jolt(spawn), JPH::Quat::sIdentity(), &system));
      place(characters_.size() - 1, spawn);
    }
  }

  // The velocity is the one that ExtendedUpdate's documentation gives, for ground that does not move.
  void step(std::size_t character, const Vec3& direction, double dt) override {
    JPH::CharacterVirtual& body = *characters_[character];
    const float vertical = grounded(character) ? 0 : body.GetLinearVelocity().GetY();
    body.SetLinearVelocity(to_jolt(direction * speed_) + JPH::Vec3(0, vertical, 0) + gravity_ * narrow(dt));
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
  JPH::Vec3 gravity_;
  JPH::CharacterVirtual::ExtendedUpdateSettings update_;
  JPH::TempAllocatorImpl allocator_{std::size_t{10} << 20};
  std::vector<JPH::Ref<JPH::CharacterVirtual>> characters_;
};

JPH::BodyCreationSettings static_body(const JPH::Shape* shape, const Vec3& position, const Rotation& rotation) {
  return {shape, to_jolt(position), to_jolt(rotation), JPH::EMotionType::Static, only_layer};
}

JPH::BodyCreationSettings box_body(const Box& box, const Transform& transform) {
  const JPH::Vec3 half = to_jolt(box.size / 2);
  const float rounding = std::min(JPH::cDefaultConvexRadius, half.ReduceMin());
  return static_body(new JPH::BoxShape(half, rounding), transform_point(transform, box.center),
                     transform.rotation * box.rotation);
}

Result<JPH::BodyCreationSettings> mesh_body(const scenes::TriangleList& list, const Transform& transform) {
  JPH::VertexList vertices;
  JPH::IndexedTriangleList triangles;
  for (const Vec3& vertex : list.vertices) vertices.emplace_back(narrow(vertex.x), narrow(vertex.y), narrow(vertex.z));
  for (const auto& [a, b, c] : list.triangles) triangles.emplace_back(a, b, c, 0);
  JPH::MeshShapeSettings settings(std::move(vertices), std::move(triangles));
  // The header gives 4 for speed. The default of 8 saves memory.
  settings.mMaxTrianglesPerLeaf = 4;
  const JPH::ShapeSettings::ShapeResult mesh = settings.Create();
  if (mesh.HasError()) return Error{std::string(mesh.GetError().begin(), mesh.GetError().end())};
  return static_body(mesh.Get(), transform.position, transform.rotation);
}

Result<JPH::BodyCreationSettings> body_for(const scenes::Solid& solid) {
  if (solid.transform.scale == Vec3{1, 1, 1}) {
    if (const auto* box = std::get_if<Box>(&solid.shape)) return box_body(*box, solid.transform);
    if (const auto* list = std::get_if<scenes::TriangleList>(&solid.shape)) return mesh_body(*list, solid.transform);
  }
  return Error{"only boxes and meshes with no scale can be given to it"};
}

class JoltStage final : public Stage {
 public:
  explicit JoltStage(std::size_t body_count) {
    layers_.MapObjectToBroadPhaseLayer(only_layer, JPH::BroadPhaseLayer(0));
    // The room for pairs and constraints is for rigid bodies, which are never simulated here.
    system_.Init(static_cast<JPH::uint>(body_count), 0, 1024, 1024, layers_, any_broad_phase_layer_, any_object_layer_);
  }

  /// All in one batch and then optimised, which gives the best broad phase.
  void add(const std::vector<JPH::BodyCreationSettings>& solids) {
    JPH::BodyInterface& bodies = system_.GetBodyInterfaceNoLock();
    std::vector<JPH::BodyID> ids;
    ids.reserve(solids.size());
    for (const JPH::BodyCreationSettings& solid : solids) ids.push_back(bodies.CreateBody(solid)->GetID());
    const int count = static_cast<int>(ids.size());
    bodies.AddBodiesFinalize(ids.data(), count, bodies.AddBodiesPrepare(ids.data(), count),
                             JPH::EActivation::DontActivate);
    system_.OptimizeBroadPhase();
  }

  std::unique_ptr<Crowd> crowd(const CharacterSettings& settings, std::span<const Vec3> spawns) override {
    return std::make_unique<JoltCrowd>(system_, settings, spawns);
  }

 private:
  JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
  JPH::ObjectVsBroadPhaseLayerFilter any_broad_phase_layer_;
  JPH::ObjectLayerPairFilter any_object_layer_;
  JPH::PhysicsSystem system_;
};

Result<std::unique_ptr<Stage>> load(const scenes::Scene& scene) {
  start_jolt_once();
  std::vector<JPH::BodyCreationSettings> bodies;
  for (const scenes::Solid& solid : scene.solids) {
    const Result<JPH::BodyCreationSettings> body = body_for(solid);
    if (!body) return body.error();
    bodies.push_back(*body);
  }
  auto stage = std::make_unique<JoltStage>(bodies.size());
  stage->add(bodies);
  return {std::move(stage)};
}

}  // namespace

const Library jolt_library{"jolt", load};

}  // namespace surefoot::bench
