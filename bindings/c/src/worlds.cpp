#include "arguments.hpp"
#include "objects.hpp"
#include "sized_structs.hpp"
#include "values.hpp"

using namespace surefoot;
using namespace surefoot::c_api;

namespace {

Shape solid_from(const surefoot_shape* given) {
  const surefoot_shape shape = read_sized(given, "shape");
  switch (shape.kind) {
    case SUREFOOT_SHAPE_BOX:
      return from_c(shape.box);
    case SUREFOOT_SHAPE_SPHERE:
      return from_c(shape.sphere);
    case SUREFOOT_SHAPE_CAPSULE:
      return from_c(shape.capsule, "capsule");
    case SUREFOOT_SHAPE_MESH:
      return lookup(shape.mesh).mesh;
    case SUREFOOT_SHAPE_TERRAIN:
      return lookup(shape.terrain).terrain;
    default:
      fail(SUREFOOT_ERROR_VALUE, "kind", "a solid must be a box, a sphere, a capsule, a mesh or a terrain");
  }
}

ObjectOptions object_options_from(const surefoot_object_options* given) {
  const surefoot_object_options options = read_sized(given, "options");
  return {options.layers, options.hollow, options.user_data, options.one_way, !options.unprobed};
}

const Object& object_of(const World& world, surefoot_object object) {
  const Object* found = world.find(from_c(object));
  if (found == nullptr) fail(SUREFOOT_ERROR_STALE, "object", "names nothing in this world");
  return *found;
}

/// Calls `change` with the world and the id, once both are known to be good.
template <class Change>
surefoot_status change_object(const char* function, surefoot_world world, surefoot_object object,
                              const Change& change) {
  return guarded(function, [&] {
    World& own = *lookup_mutable(world).own;
    object_of(own, object);
    change(own, from_c(object));
  });
}

}  // namespace

surefoot_status surefoot_world_create(surefoot_world* world) {
  return guarded(__func__, [&] { create_handle(world); });
}

surefoot_status surefoot_world_clone(surefoot_world world, surefoot_world* copy) {
  return guarded(__func__, [&] {
    surefoot_world& made = deref(copy, "copy");
    made = make_handle<surefoot_world>(lookup(world).view);
  });
}

surefoot_status surefoot_world_destroy(surefoot_world world) {
  return guarded(__func__, [&] { destroy(world); });
}

surefoot_status surefoot_world_add(surefoot_world world, const surefoot_shape* shape,
                                   const surefoot_transform* transform, const surefoot_object_options* options,
                                   surefoot_object* object) {
  return guarded(__func__, [&] {
    World& own = *lookup_mutable(world).own;
    const ObjectOptions chosen = options != nullptr ? object_options_from(options) : ObjectOptions{};
    const ObjectId id = value_or_throw(own.add(solid_from(shape), from_optional(transform), chosen));
    if (object != nullptr) *object = to_c(id);
  });
}

surefoot_status surefoot_world_add_volume(surefoot_world world, uint32_t kind, const surefoot_box* box,
                                          const surefoot_transform* transform, const surefoot_object_options* options,
                                          surefoot_object* object) {
  return guarded(__func__, [&] {
    World& own = *lookup_mutable(world).own;
    const ObjectOptions chosen = options != nullptr ? object_options_from(options) : ObjectOptions{};
    const ObjectId id =
        value_or_throw(own.add_volume(volume_from(kind), from_c(deref(box, "box")), from_optional(transform), chosen));
    if (object != nullptr) *object = to_c(id);
  });
}

surefoot_status surefoot_world_get_volumes(surefoot_world world, surefoot_object* objects, size_t capacity,
                                           size_t* count) {
  const auto convert = [](ObjectId id) { return to_c(id); };
  return guarded(__func__,
                 [&] { OutputList(objects, capacity, count, "objects").fill(lookup(world).view.volumes(), convert); });
}

surefoot_status surefoot_world_get_volume_kind(surefoot_world world, surefoot_object object, uint32_t* kind) {
  return guarded(__func__,
                 [&] { deref(kind, "kind") = static_cast<uint32_t>(object_of(lookup(world).view, object).volume); });
}

surefoot_status surefoot_world_remove(surefoot_world world, surefoot_object object) {
  return change_object(__func__, world, object, [](World& own, ObjectId id) { own.remove(id); });
}

surefoot_status surefoot_world_optimize(surefoot_world world) {
  return guarded(__func__, [&] { lookup_mutable(world).own->optimize(); });
}

surefoot_status surefoot_world_get_transform(surefoot_world world, surefoot_object object,
                                             surefoot_transform* transform) {
  return guarded(__func__,
                 [&] { deref(transform, "transform") = to_c(object_of(lookup(world).view, object).transform); });
}

surefoot_status surefoot_world_set_transform(surefoot_world world, surefoot_object object,
                                             const surefoot_transform* transform) {
  return change_object(__func__, world, object, [&](World& own, ObjectId id) {
    throw_if_error(own.set_transform(id, from_c(deref(transform, "transform"))));
  });
}

surefoot_status surefoot_world_set_shape(surefoot_world world, surefoot_object object, const surefoot_shape* shape) {
  return change_object(__func__, world, object,
                       [&](World& own, ObjectId id) { throw_if_error(own.set_shape(id, solid_from(shape))); });
}

surefoot_status surefoot_world_get_options(surefoot_world world, surefoot_object object,
                                           surefoot_object_options* options) {
  return guarded(__func__, [&] {
    const ObjectOptions& its = object_of(lookup(world).view, object).options;
    write_sized(options, "options", {sizeof *options, its.layers, its.user_data, its.hollow, its.one_way, !its.probed});
  });
}

surefoot_status surefoot_world_set_options(surefoot_world world, surefoot_object object,
                                           const surefoot_object_options* options) {
  return change_object(__func__, world, object, [&](World& own, ObjectId id) {
    ObjectOptions chosen = object_options_from(options);
    chosen.surface = own.find(id)->options.surface;
    own.set_options(id, chosen);
  });
}

surefoot_status surefoot_world_get_surface(surefoot_world world, surefoot_object object, surefoot_surface* surface) {
  return guarded(__func__, [&] {
    const Surface& its = object_of(lookup(world).view, object).options.surface;
    write_sized(surface, "surface", {.grip = its.grip, .speed_scale = its.speed_scale, .velocity = to_c(its.velocity)});
  });
}

surefoot_status surefoot_world_set_surface(surefoot_world world, surefoot_object object,
                                           const surefoot_surface* surface) {
  return change_object(__func__, world, object, [&](World& own, ObjectId id) {
    const surefoot_surface given = read_sized(surface, "surface");
    ObjectOptions options = own.find(id)->options;
    options.surface.grip = given.grip;
    options.surface.speed_scale = given.speed_scale;
    options.surface.velocity = from_c(given.velocity, "velocity");
    throw_if_error(validate(options.surface));
    own.set_options(id, options);
  });
}

surefoot_status surefoot_world_set_material(surefoot_world world, surefoot_object object, const char* name) {
  return change_object(__func__, world, object, [&](World& own, ObjectId id) {
    ObjectOptions options = own.find(id)->options;
    options.surface.material = &deref(name, "name");
    own.set_options(id, options);
  });
}

surefoot_status surefoot_world_get_material(surefoot_world world, surefoot_object object, uint32_t triangle, char* name,
                                            size_t capacity, size_t* length) {
  return guarded(__func__, [&] {
    const World& view = lookup(world).view;
    object_of(view, object);
    write_text(view.material({from_c(object), triangle}), name, capacity, length);
  });
}

surefoot_status surefoot_world_get_triangle(surefoot_world world, surefoot_object object, uint32_t index,
                                            surefoot_triangle* triangle, bool* found) {
  return guarded(__func__, [&] {
    const World& view = lookup(world).view;
    object_of(view, object);
    write_triangle(view.triangle({from_c(object), index}), triangle, found);
  });
}

surefoot_status surefoot_world_next_tick(surefoot_world world) {
  return guarded(__func__, [&] { lookup_mutable(world).own->next_tick(); });
}

surefoot_status surefoot_world_move_to(surefoot_world world, surefoot_object object,
                                       const surefoot_transform* transform) {
  return change_object(__func__, world, object, [&](World& own, ObjectId id) {
    throw_if_error(own.move_to(id, from_c(deref(transform, "transform"))));
  });
}

surefoot_status surefoot_world_set_movement(surefoot_world world, surefoot_object object,
                                            const surefoot_movement* movement) {
  return change_object(__func__, world, object, [&](World& own, ObjectId id) {
    throw_if_error(own.set_movement(id, from_c(deref(movement, "movement"))));
  });
}
