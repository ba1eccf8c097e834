// Bullet's collision world and its kinematic character controller. docs/performance.md lists each choice.

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <deque>

#include "bench/library.hpp"

namespace surefoot::bench {
namespace {

btScalar to_scalar(double number) { return static_cast<btScalar>(number); }
btVector3 to_bullet(const Vec3& vector) { return {to_scalar(vector.x), to_scalar(vector.y), to_scalar(vector.z)}; }
btTransform pose_for(const Vec3& position, const Rotation& turn) {
  const btQuaternion rotation(to_scalar(turn.x), to_scalar(turn.y), to_scalar(turn.z), to_scalar(turn.w));
  return btTransform(rotation.normalized(), to_bullet(position));
}

btCapsuleShape capsule_for(const CharacterSettings& body) {
  return {to_scalar(body.radius), to_scalar(body.height - 2 * body.radius)};
}

/// A shape, with the arrays that Bullet goes on reading.
struct BulletSolid {
  std::vector<btScalar> numbers;
  std::vector<int> indices;
  std::unique_ptr<btTriangleIndexVertexArray> mesh;
  std::unique_ptr<btCollisionShape> shape;
  /// The shape's origin, in the solid's own space.
  Vec3 origin;
  Built built;
  btCollisionObject object;
};

void make_mesh(const scenes::TriangleList& list, Clock clock, BulletSolid& made) {
  for (const auto& [x, y, z] : list.vertices)
    made.numbers.insert(made.numbers.end(), {to_scalar(x), to_scalar(y), to_scalar(z)});
  for (const IndexedTriangle& corners : list.triangles)
    made.indices.insert(made.indices.end(), corners.begin(), corners.end());
  const double start = microseconds_now(clock);
  made.mesh = std::make_unique<btTriangleIndexVertexArray>(
      static_cast<int>(list.triangles.size()), made.indices.data(), static_cast<int>(3 * sizeof(int)),
      static_cast<int>(list.vertices.size()), made.numbers.data(), static_cast<int>(3 * sizeof(btScalar)));
  // A quantised tree has only so many bits for a triangle's number.
  const bool quantised = list.triangles.size() < std::size_t{1} << (31 - MAX_NUM_PARTS_IN_BITS);
  auto shape = std::make_unique<btBvhTriangleMeshShape>(made.mesh.get(), quantised);
  made.built = {microseconds_now(clock) - start, shape->getOptimizedBvh()->calculateSerializeBufferSize() +
                                                     made.numbers.size() * sizeof(btScalar) +
                                                     made.indices.size() * sizeof(int)};
  made.shape = std::move(shape);
}

void make_height_field(const Terrain& terrain, Clock clock, BulletSolid& made) {
  constexpr int up_axis = 1;
  constexpr std::size_t chunk_cells = 16 * 16;
  const auto [columns, rows, spacing] = terrain.grid();
  const auto [low, high] = terrain.bounds();
  made.numbers = heights_of(terrain);
  const double start = microseconds_now(clock);
  auto shape = std::make_unique<btHeightfieldTerrainShape>(static_cast<int>(columns), static_cast<int>(rows),
                                                           made.numbers.data(), to_scalar(low.y), to_scalar(high.y),
                                                           up_axis, /*flipQuadEdges=*/true);
  shape->setLocalScaling(to_bullet({spacing, 1, spacing}));
  shape->buildAccelerator();
  made.built = {microseconds_now(clock) - start,
                made.numbers.size() * sizeof(btScalar) +
                    made.numbers.size() / chunk_cells * sizeof(btHeightfieldTerrainShape::Range)};
  made.shape = std::move(shape);
  made.origin = (low + high) / 2;
}

std::optional<Error> make_solid(const scenes::Solid& solid, bool height_field, Clock clock, BulletSolid& made) {
  const auto* box = std::get_if<Box>(&solid.shape);
  const auto* list = std::get_if<scenes::TriangleList>(&solid.shape);
  if (solid.transform.scale != Vec3{1, 1, 1} || (box == nullptr && list == nullptr)) {
    return Error{"only boxes and meshes with no scale can be given to it"};
  }
  if (box != nullptr) {
    made.shape = std::make_unique<btBoxShape>(to_bullet(box->size / 2));
    made.origin = box->center;
  } else if (solid.terrain && height_field) {
    make_height_field(*solid.terrain, clock, made);
  } else {
    make_mesh(*list, clock, made);
  }
  made.object.setCollisionShape(made.shape.get());
  made.object.setWorldTransform(pose_for(transform_point(solid.transform, made.origin),
                                         solid.transform.rotation * (box != nullptr ? box->rotation : Rotation{})));
  return std::nullopt;
}

class BulletRunners final : public Runners {
 public:
  BulletRunners(btCollisionWorld& world, const CharacterSettings& ours, std::span<const Vec3> spawns, Company company)
      : world_(world), speed_(ours.run_speed), middle_{0, ours.height / 2, 0}, capsule_(capsule_for(ours)) {
    const int meets =
        btBroadphaseProxy::StaticFilter | (company == Company::blocking ? btBroadphaseProxy::CharacterFilter : 0);
    for (const Vec3& spawn : spawns) {
      btPairCachingGhostObject& ghost = ghosts_.emplace_back();
      ghost.setCollisionShape(&capsule_);
      ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
      ghost.setWorldTransform(btTransform::getIdentity());
      auto& controller = controllers_.emplace_back(&ghost, &capsule_, to_scalar(ours.step_height), btVector3(0, 1, 0));
      controller.setGravity(to_bullet({0, -ours.gravity, 0}));
      controller.setMaxSlope(btRadians(to_scalar(ours.max_slope)));
      // This also undoes the turn that the controller gives a capsule, which it takes to lie along Z.
      controller.warp(to_bullet(spawn + middle_));
      world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, meets);
    }
  }

  ~BulletRunners() override {
    for (btPairCachingGhostObject& ghost : ghosts_) world_.removeCollisionObject(&ghost);
  }

  void step(std::size_t character, const Vec3& direction, double dt) override {
    controllers_[character].setWalkDirection(to_bullet(direction * (speed_ * dt)));
    controllers_[character].updateAction(&world_, to_scalar(dt));
  }

  void place(std::size_t character, const Vec3& position) override {
    controllers_[character].setLinearVelocity({0, 0, 0});
    controllers_[character].warp(to_bullet(position + middle_));
    world_.updateSingleAabb(&ghosts_[character]);
  }

  [[nodiscard]] Vec3 position(std::size_t character) const override {
    const btVector3& middle = ghosts_[character].getWorldTransform().getOrigin();
    return Vec3{middle.x(), middle.y(), middle.z()} - middle_;
  }

  [[nodiscard]] bool grounded(std::size_t character) const override { return controllers_[character].onGround(); }

 private:
  btCollisionWorld& world_;
  double speed_;
  Vec3 middle_;
  btCapsuleShape capsule_;
  std::deque<btPairCachingGhostObject> ghosts_;
  std::deque<btKinematicCharacterController> controllers_;
};

class BulletStage final : public Stage {
 public:
  std::optional<Error> load(const Subject& subject, bool height_field) {
    company_ = subject.company;
    broad_phase_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
    // By default a sweep may sink 4 cm into a solid.
    world_.getDispatchInfo().m_allowedCcdPenetration = 0.0001F;
    for (const scenes::Solid& solid : subject.scene.solids) {
      BulletSolid& made = solids_.emplace_back();
      if (auto error = make_solid(solid, height_field, Clock::wall, made)) return error;
      world_.addCollisionObject(&made.object, btBroadphaseProxy::StaticFilter,
                                btBroadphaseProxy::AllFilter ^ btBroadphaseProxy::StaticFilter);
    }
    for (const scenes::Mover& mover : subject.movers) {
      movers_.push_back(&solids_[mover.solid].object);
      movers_.back()->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
    broad_phase_.optimize();
    return std::nullopt;
  }

  std::unique_ptr<Runners> runners(const CharacterSettings& settings, std::span<const Vec3> spawns) override {
    return std::make_unique<BulletRunners>(world_, settings, spawns, company_);
  }

  // The controller does its own narrow phase, so this is all that it needs of a step of the world.
  void begin_tick(std::span<const Transform> poses, double /*dt*/) override {
    for (std::size_t index = 0; index < poses.size(); ++index) {
      movers_[index]->setWorldTransform(pose_for(poses[index].position, poses[index].rotation));
      world_.updateSingleAabb(movers_[index]);
    }
    world_.computeOverlappingPairs();
  }

  void cast_rays(std::span<const Query> queries, std::span<double> fractions) override {
    for (std::size_t index = 0; index < queries.size(); ++index) {
      const btVector3 from = to_bullet(queries[index].from);
      const btVector3 to = from + to_bullet(queries[index].displacement);
      btCollisionWorld::ClosestRayResultCallback closest(from, to);
      world_.rayTest(from, to, closest);
      fractions[index] = closest.hasHit() ? closest.m_closestHitFraction : no_hit;
    }
  }

  void cast_bodies(const CharacterSettings& body, std::span<const Query> queries,
                   std::span<double> fractions) override {
    const btCapsuleShape capsule = capsule_for(body);
    const btMatrix3x3& upright = btMatrix3x3::getIdentity();
    for (std::size_t index = 0; index < queries.size(); ++index) {
      const btVector3 from = to_bullet(queries[index].from);
      const btVector3 to = from + to_bullet(queries[index].displacement);
      btCollisionWorld::ClosestConvexResultCallback closest(from, to);
      world_.convexSweepTest(&capsule, btTransform(upright, from), btTransform(upright, to), closest);
      fractions[index] = closest.hasHit() ? closest.m_closestHitFraction : no_hit;
    }
  }

 private:
  Company company_ = Company::ghosts;
  std::deque<BulletSolid> solids_;
  std::vector<btCollisionObject*> movers_;
  btGhostPairCallback ghost_pairs_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btCollisionWorld world_{&dispatcher_, &broad_phase_, &configuration_};
};

Setup bullet_setup(const char* description, bool height_field) {
  const auto load = [height_field](const Subject& subject) -> Result<std::unique_ptr<Stage>> {
    auto stage = std::make_unique<BulletStage>();
    if (const auto error = stage->load(subject, height_field)) return *error;
    return {std::move(stage)};
  };
  const auto build = [height_field](const scenes::Solid& solid, Clock clock) -> Result<Built> {
    BulletSolid made;
    if (const auto error = make_solid(solid, height_field, clock, made)) return *error;
    return made.built;
  };
  return {"bullet", description, load, build};
}

std::vector<Setup> bullet_setups(Work work, const Subject& subject) {
  if (work == Work::box_steps || work == Work::box_casts) return {};
  if (!subject.has_terrain()) return {bullet_setup("", false)};
  if (work == Work::build) return {bullet_setup("height field", true)};
  return {bullet_setup("mesh", false), bullet_setup("height field", true)};
}

}  // namespace

const Library bullet_library{"bullet", bullet_setups};

}  // namespace surefoot::bench
