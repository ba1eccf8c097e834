#include "surefoot/world.hpp"

#include <algorithm>
#include <utility>

#include "geometry/capsule_query.hpp"
#include "math/tolerances.hpp"
#include "world/world_data.hpp"

namespace surefoot {
namespace {

void apply(const ObjectOptions& options, Collider& collider) {
  collider.layers = options.layers;
  collider.hollow = options.hollow;
  collider.one_way = options.one_way;
  collider.probed = options.probed;
}

/// Whether the turn takes the one rotation to the other.
bool is_consistent(const Movement& movement, const Vec3& turn) {
  const Matrix reached = matrix_of(Rotation::about(turn, length(turn)) * movement.from.rotation);
  const Matrix stated = matrix_of(movement.to.rotation);
  return length(reached.x - stated.x) + length(reached.y - stated.y) <= tolerance::same_rotation;
}

/// `turn` is that of a movement which goes anywhere, and nothing for an object that is only put in a place.
std::optional<Error> pose(WorldData& world, ObjectId id, const Movement& movement, const std::optional<Vec3>& turn) {
  if (!world.holds(id)) return Error{"the object is not in this world"};
  Object& object = *world.objects[id.index];
  Result<Collider> collider = make_collider(object.shape, movement.to);
  if (!collider) return collider.error();
  collider->id = id;
  collider->moving = turn.has_value();
  apply(object.options, *collider);
  object.transform = movement.to;
  Bounds bounds = collider->bounds();
  if (turn) {
    if (!world.colliders[id.index].moving) world.moved.push_back(id.index);
    world.motions[id.index] = RigidMotion(movement, *turn, bounds);
    bounds = world.motions[id.index].swept;
  }
  world.tree.update(id.index, FloatBounds::enclosing(bounds));
  world.colliders[id.index] = std::move(collider).value();
  world.note_change(id.index);
  return std::nullopt;
}

}  // namespace

World::World() : data_(std::make_unique<WorldData>()) {}
World::World(const World& other) : data_(std::make_unique<WorldData>(*other.data_)) {}
World::World(World&& other) noexcept : World() { data_.swap(other.data_); }
World::~World() = default;

World& World::operator=(const World& other) {
  if (this != &other) *data_ = *other.data_;
  return *this;
}

World& World::operator=(World&& other) noexcept {
  data_.swap(other.data_);
  return *this;
}

Result<ObjectId> World::add(const Shape& shape, const Transform& transform, const ObjectOptions& options) {
  Result<Collider> collider = make_collider(shape, transform);
  if (!collider) return collider.error();
  Object object{shape, transform, options};  // The arguments may point into the lists that are about to grow.
  if (data_->free_indices.empty()) {
    data_->free_indices.push_back(static_cast<std::uint32_t>(data_->objects.size()));
    data_->colliders.emplace_back();
    data_->objects.emplace_back();
    data_->motions.emplace_back();
    data_->revisions.emplace_back();
    data_->moved.reserve(data_->motions.capacity());
  }
  const std::uint32_t index = data_->free_indices.back();
  data_->free_indices.pop_back();
  const ObjectId id{index, std::max(data_->colliders[index].id.generation + 1, 1U)};
  collider->id = id;
  apply(object.options, *collider);
  data_->tree.insert(index, FloatBounds::enclosing(collider->bounds()));
  data_->colliders[index] = std::move(collider).value();
  data_->objects[index] = std::move(object);
  data_->note_change(index);
  return id;
}

std::optional<Error> World::set_transform(ObjectId id, const Transform& transform) {
  return pose(*data_, id, {transform, transform}, std::nullopt);
}

void World::next_tick() {
  // Their swept bounds are left in the tree. Most will move again, and bounds that are too wide change no result.
  for (const std::uint32_t index : data_->moved) data_->colliders[index].moving = false;
  data_->moved.clear();
}

std::optional<Error> World::set_movement(ObjectId id, const Movement& movement) {
  const Vec3 turn = turn_of(movement);
  const Vec3 shift = movement.to.position - movement.from.position;
  if (!is_usable(shift)) return Error{"position: must be finite and within 1e15"};
  if (!is_usable(turn)) return Error{"rotation: must be finite and not zero"};
  if (movement.from.scale != movement.to.scale) return Error{"scale: must not change during a movement"};
  if (movement.turn != Vec3{} && !is_consistent(movement, turn)) {
    return Error{"turn: must take the first rotation to the second"};
  }
  return pose(*data_, id, movement, shift == Vec3{} && turn == Vec3{} ? std::nullopt : std::optional(turn));
}

std::optional<Error> World::move_to(ObjectId id, const Transform& transform) {
  if (!data_->holds(id)) return Error{"the object is not in this world"};
  Transform start = data_->objects[id.index]->transform;
  if (const RigidMotion* earlier = data_->motion_of(id)) {
    start.position = earlier->pivot_at(0);
    start.rotation = Rotation::about(earlier->turn, -length(earlier->turn)) * start.rotation;
  }
  return set_movement(id, {start, transform});
}

bool World::set_options(ObjectId id, const ObjectOptions& options) {
  if (!data_->holds(id)) return false;
  data_->objects[id.index]->options = options;
  apply(options, data_->colliders[id.index]);
  data_->note_change(id.index);
  return true;
}

bool World::remove(ObjectId id) {
  if (!data_->holds(id)) return false;
  data_->tree.remove(id.index);
  data_->objects[id.index].reset();
  data_->colliders[id.index].mesh.reset();
  data_->free_indices.push_back(id.index);
  data_->note_change(id.index);
  return true;
}

void World::optimize() { data_->tree.rebuild(); }

const Object* World::find(ObjectId id) const { return data_->holds(id) ? &*data_->objects[id.index] : nullptr; }

std::vector<ObjectId> World::objects() const {
  std::vector<ObjectId> ids;
  for (const Collider& collider : data_->colliders) {
    if (data_->holds(collider.id)) ids.push_back(collider.id);
  }
  return ids;
}

std::size_t World::size() const { return data_->objects.size() - data_->free_indices.size(); }

}  // namespace surefoot
