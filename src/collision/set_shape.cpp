#include <utility>

#include "collision/world_data.hpp"

namespace surefoot {

std::optional<Error> World::set_shape(ObjectId id, const Shape& shape) {
  if (!data().holds(id)) return Error{"the object is not in this world"};
  Object& object = *contents_->storage.objects[id.index];
  Shape before = std::exchange(object.shape, Shape(shape));
  std::optional<Error> error = set_transform(id, object.transform);
  if (error) object.shape = std::move(before);
  return error;
}

}  // namespace surefoot
