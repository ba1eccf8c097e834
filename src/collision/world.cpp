#include "surefoot/world.hpp"

#include <algorithm>
#include <utility>

#include "base/tolerances.hpp"
#include "collision/mesh/mesh_data.hpp"
#include "collision/world_data.hpp"

namespace surefoot {
namespace {

void apply(const ObjectOptions& options, Collider& collider) {
  collider.layers = options.layers;
  collider.hollow = options.hollow;
  collider.one_way = options.one_way;
  collider.probed = options.probed;
}

bool changes_movement(const Surface& surface) {
  return surface.grip != 1 || surface.speed_scale != 1 || surface.velocity != Vec3{};
}

Result<Collider> collider_for(const Object& object, const Transform& transform) {
  Result<Collider> collider = make_collider(object.shape, transform);
  if (!collider || object.volume == Volume::none || collider->kind == Collider::Kind::box) return collider;
  return Error{"a volume must be a box, and a turned one must be scaled equally on all axes"};
}

/// Whether the turn takes the one rotation to the other.
bool is_consistent(const Movement& movement, const Vec3& turn) {
  const Matrix reached = matrix_of(Rotation::about(turn, length(turn)) * movement.from.rotation);
  const Matrix stated = matrix_of(movement.to.rotation);
  return length(reached.x - stated.x) + length(reached.y - stated.y) <= tolerance::same_rotation;
}

Error stale_id() { return {"the object is not in this world"}; }

std::optional<Error> validate_movement(const Movement& movement, const Vec3& turn) {
  if (!is_usable(movement.to.position - movement.from.position))
    return Error{"position: must be finite and within 1e15"};
  if (!is_usable(turn)) return Error{"rotation: must be finite and not zero"};
  if (movement.from.scale != movement.to.scale) return Error{"scale: must not change during a movement"};
  if (movement.turn != Vec3{} && !is_consistent(movement, turn)) {
    return Error{"turn: must take the first rotation to the second"};
  }
  return std::nullopt;
}

/// Where an object that ends at `end` began.
Transform start_of(const RigidMotion& motion, const Transform& end) {
  return {motion.pivot_at(0), Rotation::about(motion.turn, -length(motion.turn)) * end.rotation, end.scale};
}

/// Teleports an object, and clears its movement. The caller must update the broad phase.
std::optional<Error> put_object(WorldStorage& world, ObjectId id, const Transform& transform) {
  Object& object = *world.objects[id.index];
  Result<Collider> collider = collider_for(object, transform);
  if (!collider) return collider.error();
  collider->id = id;
  apply(object.options, *collider);
  object.transform = transform;
  world.colliders[id.index] = std::move(collider).value();
  world.note_change(id.index);
  return std::nullopt;
}

/// Both movements end in the same place. See `WorldStorage::motions`.
std::optional<Error> move_object(WorldStorage& world, ObjectId id, const Movement& whole, const Movement& since_step) {
  const bool are_alike = since_step.from == whole.from;
  const Vec3 turn = turn_of(whole);
  if (auto error = validate_movement(whole, turn)) return error;
  if (auto error = put_object(world, id, whole.to)) return error;
  Collider& collider = world.colliders[id.index];
  Bounds bounds = collider.bounds();
  if (whole.from.position != whole.to.position || turn != Vec3{} || !are_alike) {
    collider.movement = world.tick_log.add(world.serial, whole);
    if (!world.is_in_moved[id.index]) world.moved.push_back(id.index);
    world.is_in_moved[id.index] = true;
    RigidMotion& motion = world.motions[id.index];
    RigidMotion& later = world.motions_since_step[id.index];
    motion = RigidMotion(whole, turn, bounds);
    later = are_alike ? motion : RigidMotion(since_step, turn_of(since_step), bounds);
    bounds = merged(motion.swept, later.swept);
  }
  world.tree_of(id.index).update(id.index, FloatBounds::enclosing(bounds));
  return std::nullopt;
}

Result<ObjectId> add_object(WorldStorage& world, Object object) {
  if (const auto error = validate(object.options.surface)) return Error{"surface." + error->message};
  Result<Collider> collider = collider_for(object, object.transform);
  if (!collider) return collider.error();
  if (world.free_indices.empty()) {
    world.free_indices.push_back(static_cast<std::uint32_t>(world.objects.size()));
    world.colliders.emplace_back();
    world.objects.emplace_back();
    world.motions.emplace_back();
    world.motions_since_step.emplace_back();
    world.own_velocities.emplace_back();
    world.is_in_moved.push_back(false);
    world.corrections.emplace_back();
    world.revisions.emplace_back();
    world.moved.reserve(world.motions.capacity());
  }
  const std::uint32_t index = world.free_indices.back();
  world.free_indices.pop_back();
  world.own_velocities[index] = {};
  const ObjectId id{index, std::max(world.colliders[index].id.generation + 1, 1U)};
  collider->id = id;
  apply(object.options, *collider);
  world.has_surfaces |= changes_movement(object.options.surface);
  if (object.volume != Volume::none) ++world.volume_count;
  world.objects[index] = std::move(object);
  world.tree_of(index).insert(index, FloatBounds::enclosing(collider->bounds()));
  world.colliders[index] = std::move(collider).value();
  world.note_change(index);
  return id;
}

std::vector<ObjectId> list_objects(const WorldData& world, bool volumes) {
  std::vector<ObjectId> ids;
  for (const Collider& collider : world.colliders) {
    const ObjectId id = collider.id;
    if (world.holds(id) && (world.objects[id.index]->volume != Volume::none) == volumes) ids.push_back(id);
  }
  return ids;
}

}  // namespace

std::optional<Error> validate(const Surface& surface) {
  const auto is_factor = [](double x) { return x >= 0 && x <= tolerance::largest_coordinate; };
  if (!is_factor(surface.grip)) return Error{"grip: must be finite and not negative"};
  if (!is_factor(surface.speed_scale)) return Error{"speed_scale: must be finite and not negative"};
  if (!is_usable(surface.velocity)) return Error{"velocity: must be finite and within 1e15"};
  return std::nullopt;
}

World::World() : contents_(std::make_unique<Contents>()) {}
World::World(const World& other) : World() { *this = other; }
World::World(World&& other) noexcept : World() { contents_.swap(other.contents_); }
World::~World() = default;

World& World::operator=(const World& other) {
  if (this != &other) contents_->storage = other.contents_->storage;
  return *this;
}

World& World::operator=(World&& other) noexcept {
  contents_.swap(other.contents_);
  return *this;
}

const WorldData& World::data() const { return contents_->view; }
WorldStorage& World::storage() { return contents_->storage; }

Result<ObjectId> World::add(const Shape& shape, const Transform& transform, const ObjectOptions& options) {
  return add_object(storage(), {shape, transform, options});
}

Result<ObjectId> World::add_volume(Volume kind, const Box& box, const Transform& transform,
                                   const ObjectOptions& options) {
  if (kind != Volume::ladder && kind != Volume::water) return Error{"kind: must be a ladder or water"};
  return add_object(storage(), {box, transform, options, kind});
}

std::optional<Error> World::set_transform(ObjectId id, const Transform& transform) {
  if (!data().holds(id)) return stale_id();
  WorldStorage& world = contents_->storage;
  if (auto error = put_object(world, id, transform)) return error;
  world.tree_of(id.index).update(id.index, FloatBounds::enclosing(world.colliders[id.index].bounds()));
  return std::nullopt;
}

std::optional<Error> World::set_shape(ObjectId id, const Shape& shape) {
  if (!data().holds(id)) return stale_id();
  Object& object = *storage().objects[id.index];
  Shape before = std::exchange(object.shape, Shape(shape));
  std::optional<Error> error = set_transform(id, object.transform);
  if (error) object.shape = std::move(before);
  return error;
}

void World::next_tick() {
  WorldStorage& world = contents_->storage;
  // Their swept AABBs stay in the broad phase. Most will move again, and one that is too wide changes no result.
  for (const std::uint32_t index : world.moved) {
    world.colliders[index].movement = 0;
    world.is_in_moved[index] = false;
  }
  world.moved.clear();
  world.tick_log.next_tick();
}

std::optional<Error> World::set_movement(ObjectId id, const Movement& movement) {
  if (!data().holds(id)) return stale_id();
  return move_object(contents_->storage, id, movement, movement);
}

std::optional<Error> World::move_to(ObjectId id, const Transform& transform) {
  if (!data().holds(id)) return stale_id();
  WorldStorage& world = contents_->storage;
  const Transform& present = world.objects[id.index]->transform;
  const std::uint64_t earlier = world.colliders[id.index].movement;
  if (earlier == 0) world.corrections[id.index] = 0;
  if (earlier == 0 || world.tick_log.has_missed_tick(earlier, world.corrections[id.index])) {
    return set_movement(id, {present, transform});
  }
  const bool was_played = world.tick_log.was_played(earlier);
  const Transform last_met = was_played ? present : start_of(world.motions_since_step[id.index], present);
  return move_object(world, id, {start_of(world.motions[id.index], present), transform}, {last_met, transform});
}

bool World::set_options(ObjectId id, const ObjectOptions& options) {
  if (!data().holds(id) || validate(options.surface)) return false;
  WorldStorage& world = contents_->storage;
  world.has_surfaces |= changes_movement(options.surface);
  world.objects[id.index]->options = options;
  apply(options, world.colliders[id.index]);
  world.note_change(id.index);
  return true;
}

bool World::remove(ObjectId id) {
  if (!data().holds(id)) return false;
  WorldStorage& world = contents_->storage;
  world.tree_of(id.index).remove(id.index);
  if (world.objects[id.index]->volume != Volume::none) --world.volume_count;
  world.objects[id.index].reset();
  world.colliders[id.index].mesh.reset();
  world.free_indices.push_back(id.index);
  world.note_change(id.index);
  return true;
}

void World::optimize() {
  storage().broad_phase.rebuild();
  if (data().has_volumes()) storage().volume_tree.rebuild();
}

const Object* World::find(ObjectId id) const { return data().holds(id) ? &*data().objects[id.index] : nullptr; }

std::vector<ObjectId> World::objects() const { return list_objects(data(), false); }
std::vector<ObjectId> World::volumes() const { return list_objects(data(), true); }

std::size_t World::size() const {
  const WorldStorage& world = contents_->storage;
  return world.objects.size() - world.free_indices.size() - world.volume_count;
}

std::string_view World::material(const Part& part) const {
  const Object* object = find(part.object);
  if (object == nullptr) return {};
  const HookedString& own = object->options.surface.material;
  const auto* mesh = std::get_if<Mesh>(&object->shape);
  return own.empty() && mesh != nullptr ? mesh->material(part.triangle) : std::string_view(own);
}

std::optional<Triangle> World::triangle(const Part& part) const {
  if (!data().holds(part.object)) return std::nullopt;
  const Collider& collider = data().colliders[part.object.index];
  std::optional<Triangle> stored;
  switch (collider.kind) {
    case Collider::Kind::rounded:
      return std::nullopt;
    case Collider::Kind::box:
      if (part.triangle / 2 >= 6) return std::nullopt;
      return collider.box().face(part.triangle / 2)[part.triangle % 2];
    case Collider::Kind::mesh:
      stored = collider.mesh->data().stored_triangle(part.triangle);
      break;
    case Collider::Kind::terrain:
      stored = std::get<Terrain>(find(part.object)->shape).triangle(part.triangle);
      break;
  }
  if (!stored) return std::nullopt;
  const auto placed = [&](const Vec3& corner) { return collider.frame.to_world(product(corner, collider.extent)); };
  return Triangle{placed(stored->a), placed(stored->b), placed(stored->c)};
}

}  // namespace surefoot
