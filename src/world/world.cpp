#include "surefoot/world.hpp"

#include <algorithm>
#include <utility>

#include "world/world_data.hpp"

namespace surefoot {
namespace {

void apply(const ObjectOptions& options, Collider& collider) {
  collider.layers = options.layers;
  collider.hollow = options.hollow;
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
  }
  const std::uint32_t index = data_->free_indices.back();
  data_->free_indices.pop_back();
  const ObjectId id{index, std::max(data_->colliders[index].id.generation + 1, 1U)};
  collider->id = id;
  apply(object.options, *collider);
  data_->tree.insert(index, FloatBounds::enclosing(collider->bounds()));
  data_->colliders[index] = std::move(collider).value();
  data_->objects[index] = std::move(object);
  return id;
}

std::optional<Error> World::set_transform(ObjectId id, const Transform& transform) {
  if (!data_->holds(id)) return Error{"the object is not in this world"};
  Object& object = *data_->objects[id.index];
  Result<Collider> collider = make_collider(object.shape, transform);
  if (!collider) return collider.error();
  collider->id = id;
  apply(object.options, *collider);
  object.transform = transform;
  data_->tree.update(id.index, FloatBounds::enclosing(collider->bounds()));
  data_->colliders[id.index] = std::move(collider).value();
  return std::nullopt;
}

bool World::set_options(ObjectId id, const ObjectOptions& options) {
  if (!data_->holds(id)) return false;
  data_->objects[id.index]->options = options;
  apply(options, data_->colliders[id.index]);
  return true;
}

bool World::remove(ObjectId id) {
  if (!data_->holds(id)) return false;
  data_->tree.remove(id.index);
  data_->objects[id.index].reset();
  data_->colliders[id.index].mesh.reset();
  data_->free_indices.push_back(id.index);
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
