#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "arguments.hpp"
#include "objects.hpp"
#include "values.hpp"

using namespace surefoot;
using namespace surefoot::c_api;

namespace {

surefoot_hit hit_of(const std::optional<WorldHit>& hit, const Vec3& displacement) {
  if (!hit) return {};
  return {to_c(hit->object), hit->triangle, to_c(hit->point),
          to_c(hit->normal), hit->fraction, hit->fraction * length(displacement)};
}

surefoot_hit gap_of(const WorldSeparation& gap) {
  return {to_c(gap.object), gap.triangle, to_c(gap.point), to_c(gap.normal), 0, gap.distance};
}

/// `find` fills a buffer. Nearly every call finds few, and so allocates nothing.
template <class Find>
void list_all_hits(const OutputList<surefoot_hit>& list, const Vec3& displacement, const Find& find) {
  std::array<WorldHit, 64> few;
  std::vector<WorldHit> many;
  std::span<WorldHit> found = find(few);
  for (size_t room = few.size(); found.size() == room; room = many.size()) {
    many.resize(4 * room);
    found = find(many);
  }
  list.fill(found, [&](const WorldHit& hit) { return hit_of(hit, displacement); });
}

}  // namespace

surefoot_status surefoot_world_cast_ray(surefoot_world world, surefoot_vec3 origin, surefoot_vec3 displacement,
                                        const surefoot_filter* filter, surefoot_hit* hit) {
  return guarded(__func__, [&] {
    const Vec3 way = from_c(displacement, "displacement");
    deref(hit, "hit") = hit_of(lookup(world).view.cast_ray(from_c(origin, "origin"), way, from_optional(filter)), way);
  });
}

surefoot_status surefoot_world_cast(surefoot_world world, const surefoot_capsule* capsule, surefoot_vec3 displacement,
                                    const surefoot_filter* filter, surefoot_hit* hit) {
  return guarded(__func__, [&] {
    const Capsule shape = from_c(deref(capsule, "capsule"), "capsule");
    const Vec3 way = from_c(displacement, "displacement");
    deref(hit, "hit") = hit_of(lookup(world).view.cast(shape, way, from_optional(filter)), way);
  });
}

surefoot_status surefoot_world_cast_ray_all(surefoot_world world, surefoot_vec3 origin, surefoot_vec3 displacement,
                                            const surefoot_filter* filter, surefoot_hit* hits, size_t capacity,
                                            size_t* count) {
  return guarded(__func__, [&] {
    const Vec3 way = from_c(displacement, "displacement");
    list_all_hits({hits, capacity, count, "hits"}, way, [&](std::span<WorldHit> buffer) {
      return lookup(world).view.cast_ray_all(from_c(origin, "origin"), way, buffer, from_optional(filter));
    });
  });
}

surefoot_status surefoot_world_cast_all(surefoot_world world, const surefoot_capsule* capsule,
                                        surefoot_vec3 displacement, const surefoot_filter* filter, surefoot_hit* hits,
                                        size_t capacity, size_t* count) {
  return guarded(__func__, [&] {
    const Capsule shape = from_c(deref(capsule, "capsule"), "capsule");
    const Vec3 way = from_c(displacement, "displacement");
    list_all_hits({hits, capacity, count, "hits"}, way, [&](std::span<WorldHit> buffer) {
      return lookup(world).view.cast_all(shape, way, buffer, from_optional(filter));
    });
  });
}

surefoot_status surefoot_world_overlap(surefoot_world world, const surefoot_capsule* capsule,
                                       const surefoot_filter* filter, surefoot_hit* hits, size_t capacity,
                                       size_t* count) {
  return guarded(__func__, [&] {
    const OutputList list(hits, capacity, count, "hits");
    const Capsule shape = from_c(deref(capsule, "capsule"), "capsule");
    const World& view = lookup(world).view;
    // Nearly every call finds few, and so allocates nothing.
    std::array<WorldSeparation, 32> few;
    const size_t found = view.overlap(shape, few, from_optional(filter));
    if (std::min(found, capacity) <= few.size()) {
      list.fill(std::span(few).first(std::min(found, capacity)), found, gap_of);
      return;
    }
    std::vector<WorldSeparation> many(found);
    view.overlap(shape, many, from_optional(filter));
    list.fill(many, gap_of);
  });
}

surefoot_status surefoot_world_closest_point(surefoot_world world, surefoot_vec3 point, double max_distance,
                                             const surefoot_filter* filter, surefoot_hit* hit) {
  return guarded(__func__, [&] {
    require(max_distance >= 0, "max_distance", "must be from 0");
    const auto gap = lookup(world).view.closest_point(from_c(point, "point"), max_distance, from_optional(filter));
    deref(hit, "hit") = gap ? gap_of(*gap) : surefoot_hit{};
  });
}

surefoot_status surefoot_world_object_at(surefoot_world world, surefoot_vec3 point, const surefoot_filter* filter,
                                         surefoot_object* object) {
  return guarded(__func__, [&] {
    deref(object, "object") = to_c(lookup(world).view.object_at(from_c(point, "point"), from_optional(filter)));
  });
}
