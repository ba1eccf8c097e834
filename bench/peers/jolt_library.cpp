// Jolt's shapes and queries, set up as its manual and its samples advise. docs/performance.md lists each choice.

#include "bench/peers/jolt.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>

namespace surefoot::bench::jolt {
namespace {

/// Room for the inner bodies of the largest crowd.
constexpr JPH::uint most_characters = 100'000;

struct Choices {
  /// The header gives 4 for speed. The default of 8 saves memory.
  JPH::uint leaf_triangles = 4;
  bool quick_build = false;
  bool height_field = false;
  bool shrunken_casts = false;
  /// Whether the system is stepped, which moves kinematic bodies and keeps the broad phase tight.
  bool updates = false;
  Meeting meeting = Meeting::never;
};

void start_once() {
  if (JPH::Factory::sInstance != nullptr) return;
  JPH::RegisterDefaultAllocator();
  JPH::Factory::sInstance = new JPH::Factory;
  JPH::RegisterTypes();
}

struct MadeShape {
  JPH::ShapeSettings::ShapeResult result;
  double microseconds = 0;
};

MadeShape make_jolt_mesh(const scenes::TriangleList& list, const Choices& choices, Clock clock) {
  JPH::VertexList vertices;
  JPH::IndexedTriangleList triangles;
  for (const Vec3& vertex : list.vertices) vertices.emplace_back(narrow(vertex.x), narrow(vertex.y), narrow(vertex.z));
  for (const auto& [a, b, c] : list.triangles) triangles.emplace_back(a, b, c, 0);
  const double start = microseconds_now(clock);
  JPH::MeshShapeSettings settings(std::move(vertices), std::move(triangles));
  settings.mMaxTrianglesPerLeaf = choices.leaf_triangles;
  if (choices.quick_build) settings.mBuildQuality = JPH::MeshShapeSettings::EBuildQuality::FavorBuildSpeed;
  return {settings.Create(), microseconds_now(clock) - start};
}

/// The terrain must be square.
MadeShape make_jolt_height_field(const Terrain& terrain, Clock clock) {
  const std::vector<float> heights = heights_of(terrain);
  const float spacing = narrow(terrain.grid().spacing);
  const double start = microseconds_now(clock);
  const JPH::HeightFieldShapeSettings settings(heights.data(), JPH::Vec3::sZero(), {spacing, 1, spacing},
                                               terrain.grid().columns);
  return {settings.Create(), microseconds_now(clock) - start};
}

Result<MadeShape> make_ground(const scenes::Solid& solid, const Choices& choices, Clock clock) {
  MadeShape made = solid.terrain && choices.height_field
                       ? make_jolt_height_field(*solid.terrain, clock)
                       : make_jolt_mesh(std::get<scenes::TriangleList>(solid.shape), choices, clock);
  if (made.result.HasError()) return Error{std::string(made.result.GetError())};
  return made;
}

JPH::BodyCreationSettings still_body(const JPH::Shape* shape, const Vec3& position, const Rotation& rotation) {
  return {shape, to_jolt(position), to_jolt(rotation), JPH::EMotionType::Static, still_layer};
}

Result<JPH::BodyCreationSettings> body_for(const scenes::Solid& solid, const Choices& choices) {
  const Transform& transform = solid.transform;
  const auto* box = std::get_if<Box>(&solid.shape);
  if (transform.scale != Vec3{1, 1, 1} ||
      (box == nullptr && !std::holds_alternative<scenes::TriangleList>(solid.shape))) {
    return Error{"only boxes and meshes with no scale can be given to it"};
  }
  if (box != nullptr) {
    const JPH::Vec3 half = to_jolt(box->size / 2);
    // A cast with shrunken shapes would meet the box with its edges rounded, and go further than the others.
    const float rounding = choices.shrunken_casts ? 0 : std::min(JPH::cDefaultConvexRadius, half.ReduceMin());
    return still_body(new JPH::BoxShape(half, rounding), transform_point(transform, box->center),
                      transform.rotation * box->rotation);
  }
  const Result<MadeShape> made = make_ground(solid, choices, Clock::wall);
  if (!made) return made.error();
  return still_body(made->result.Get(), transform.position, transform.rotation);
}

/// Still and moving bodies have a tree each. No layer meets another, so a step of the system looks for no pairs.
struct LayerTables {
  static JPH::BroadPhaseLayerInterfaceTable& mapped(JPH::BroadPhaseLayerInterfaceTable& table) {
    table.MapObjectToBroadPhaseLayer(still_layer, JPH::BroadPhaseLayer(0));
    table.MapObjectToBroadPhaseLayer(moving_layer, JPH::BroadPhaseLayer(1));
    return table;
  }

  JPH::BroadPhaseLayerInterfaceTable trees{2, 2};
  JPH::ObjectLayerPairFilterTable pairs{2};
  JPH::ObjectVsBroadPhaseLayerFilterTable tree_pairs{mapped(trees), 2, pairs, 2};
};

class JoltStage final : public Stage {
 public:
  JoltStage(const Subject& subject, std::vector<JPH::BodyCreationSettings> solids, const Choices& choices)
      : choices_(choices) {
    const JPH::uint room = choices.meeting == Meeting::inner_bodies ? most_characters : 0;
    // The room for pairs and constraints is for dynamic bodies, of which there are none.
    system_.Init(static_cast<JPH::uint>(solids.size()) + room, 0, 1024, 1024, layers_.trees, layers_.tree_pairs,
                 layers_.pairs);
    for (const scenes::Mover& mover : subject.movers) {
      solids[mover.solid].mMotionType = JPH::EMotionType::Kinematic;
      solids[mover.solid].mObjectLayer = moving_layer;
    }
    std::vector<JPH::BodyID> ids;
    ids.reserve(solids.size());
    for (const JPH::BodyCreationSettings& solid : solids) ids.push_back(bodies().CreateBody(solid)->GetID());
    for (const scenes::Mover& mover : subject.movers) {
      movers_.push_back(ids[mover.solid]);
      last_poses_.push_back(subject.scene.solids[mover.solid].transform);
    }
    // All in one batch and then optimised, which gives the best broad phase.
    const int count = static_cast<int>(ids.size());
    bodies().AddBodiesFinalize(ids.data(), count, bodies().AddBodiesPrepare(ids.data(), count),
                               JPH::EActivation::DontActivate);
    system_.OptimizeBroadPhase();
  }

  std::unique_ptr<Runners> runners(const CharacterSettings& settings, std::span<const Vec3> spawns) override {
    return make_runners(system_, settings, spawns, choices_.meeting, !movers_.empty());
  }

  // As in Jolt's samples, characters move when platforms have their velocities but have not yet moved.
  void begin_tick(std::span<const Transform> poses, double dt) override {
    if (choices_.updates) system_.Update(narrow(dt), 1, &allocator_, &jobs_);
    for (std::size_t index = 0; index < poses.size(); ++index) {
      if (!choices_.updates) {
        const Transform last = std::exchange(last_poses_[index], poses[index]);
        bodies().SetPositionAndRotation(movers_[index], to_jolt(last.position), to_jolt(last.rotation),
                                        JPH::EActivation::DontActivate);
      }
      bodies().MoveKinematic(movers_[index], to_jolt(poses[index].position), to_jolt(poses[index].rotation),
                             narrow(dt));
    }
  }

  void cast_rays(std::span<const Query> queries, std::span<double> fractions) override {
    const JPH::NarrowPhaseQuery& world = system_.GetNarrowPhaseQueryNoLock();
    for (std::size_t index = 0; index < queries.size(); ++index) {
      JPH::RayCastResult hit;
      const JPH::RRayCast ray(to_jolt(queries[index].from), to_jolt(queries[index].displacement));
      fractions[index] = world.CastRay(ray, hit) ? hit.mFraction : no_hit;
    }
  }

  void cast_bodies(const CharacterSettings& body, std::span<const Query> queries,
                   std::span<double> fractions) override {
    const JPH::NarrowPhaseQuery& world = system_.GetNarrowPhaseQueryNoLock();
    const JPH::RefConst<JPH::Shape> shape = shape_of_body(body, 0);
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    settings.mUseShrunkenShapeAndConvexRadius = choices_.shrunken_casts;
    for (std::size_t index = 0; index < queries.size(); ++index) {
      const JPH::Vec3 from = to_jolt(queries[index].from);
      const JPH::RShapeCast cast(shape, JPH::Vec3::sOne(), JPH::RMat44::sTranslation(from),
                                 to_jolt(queries[index].displacement));
      JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> closest;
      world.CastShape(cast, settings, from, closest);
      fractions[index] = closest.HadHit() ? closest.mHit.mFraction : no_hit;
    }
  }

 private:
  JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }

  Choices choices_;
  LayerTables layers_;
  JPH::TempAllocatorImpl allocator_{std::size_t{10} << 20};
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  JPH::PhysicsSystem system_;
  std::vector<JPH::BodyID> movers_;
  std::vector<Transform> last_poses_;
};

Setup setup_for(std::string description, const Choices& choices) {
  const auto load = [choices](const Subject& subject) -> Result<std::unique_ptr<Stage>> {
    std::vector<JPH::BodyCreationSettings> bodies;
    for (const scenes::Solid& solid : subject.scene.solids) {
      const Result<JPH::BodyCreationSettings> body = body_for(solid, choices);
      if (!body) return body.error();
      bodies.push_back(*body);
    }
    return {std::make_unique<JoltStage>(subject, std::move(bodies), choices)};
  };
  const auto build = [choices](const scenes::Solid& solid, Clock clock) -> Result<Built> {
    const Result<MadeShape> made = make_ground(solid, choices, clock);
    if (!made) return made.error();
    return Built{made->microseconds, made->result.Get()->GetStats().mSizeBytes};
  };
  // That tree is slower to search than the one that the other measures use, so it is shown apart.
  return {choices.quick_build ? "jolt-quick-build" : "jolt", std::move(description), load, build};
}

std::vector<Setup> setups(Work work, const Subject& subject) {
  start_once();
  if (subject.company == Company::blocking) {
    return {setup_for("inner bodies", {.updates = true, .meeting = Meeting::inner_bodies}),
            setup_for("list of characters", {.meeting = Meeting::list})};
  }
  if (!subject.movers.empty()) return {setup_for("system stepped", {.updates = true}), setup_for("bodies placed", {})};
  if (work == Work::build) {
    if (subject.has_terrain()) return {setup_for("height field", {.height_field = true})};
    return {setup_for("8 a leaf", {.leaf_triangles = 8}), setup_for("", {.leaf_triangles = 8, .quick_build = true})};
  }
  std::vector<Setup> all;
  const auto add = [&](const std::string& ground, bool height_field) {
    all.push_back(setup_for(ground, {.height_field = height_field}));
    if (work != Work::casts && work != Work::box_casts) return;
    all.push_back(setup_for(ground + (ground.empty() ? "" : ", ") + "shrunken shapes",
                            {.height_field = height_field, .shrunken_casts = true}));
  };
  add(subject.has_terrain() ? "mesh" : "", false);
  if (subject.has_terrain()) add("height field", true);
  return all;
}

}  // namespace
}  // namespace surefoot::bench::jolt

const surefoot::bench::Library surefoot::bench::jolt_library{"jolt", jolt::setups};
