#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <variant>

#include "arguments.hpp"
#include "filters.hpp"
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

QueryShape capsule_from(const surefoot_capsule* capsule) { return from_c(deref(capsule, "capsule"), "capsule"); }

// These serve both kinds of filter.

void cast_ray(surefoot_world world, const surefoot_vec3& origin, const surefoot_vec3& displacement,
              const Filter& filter, surefoot_hit* hit) {
  surefoot_hit& written = deref(hit, "hit");
  const Vec3 way = from_c(displacement, "displacement");
  written = hit_of(lookup(world).view.cast_ray(from_c(origin, "origin"), way, filter), way);
}

void cast_shape(surefoot_world world, const QueryShape& shape, const surefoot_vec3& displacement, const Filter& filter,
                surefoot_hit* hit) {
  surefoot_hit& written = deref(hit, "hit");
  const Vec3 way = from_c(displacement, "displacement");
  const World& view = lookup(world).view;
  written = hit_of(std::visit([&](const auto& one) { return view.cast(one, way, filter); }, shape), way);
}

void list_overlaps(surefoot_world world, const QueryShape& shape, const Filter& filter,
                   const OutputList<surefoot_hit>& list, size_t capacity) {
  const World& view = lookup(world).view;
  const auto find = [&](std::span<WorldSeparation> buffer) {
    return std::visit([&](const auto& one) { return view.overlap(one, buffer, filter); }, shape);
  };
  // Nearly every call finds few, and so allocates nothing.
  std::array<WorldSeparation, 32> few;
  const size_t found = find(few);
  if (std::min(found, capacity) <= few.size()) {
    list.fill(std::span(few).first(std::min(found, capacity)), found, gap_of);
    return;
  }
  HookedVector<WorldSeparation> many(found);
  many.resize(std::min(find(many), found));
  list.fill(many, gap_of);
}

void find_closest_point(surefoot_world world, const surefoot_vec3& point, double max_distance, const Filter& filter,
                        surefoot_hit* hit) {
  surefoot_hit& written = deref(hit, "hit");
  require(max_distance >= 0, "max_distance", "must be from 0");
  const auto gap = lookup(world).view.closest_point(from_c(point, "point"), max_distance, filter);
  written = gap ? gap_of(*gap) : surefoot_hit{};
}

void find_object_at(surefoot_world world, const surefoot_vec3& point, const Filter& filter, surefoot_object* object) {
  surefoot_object& written = deref(object, "object");
  written = to_c(lookup(world).view.object_at(from_c(point, "point"), filter));
}

}  // namespace

surefoot_status surefoot_world_cast_ray(surefoot_world world, surefoot_vec3 origin, surefoot_vec3 displacement,
                                        const surefoot_filter* filter, surefoot_hit* hit) {
  return guarded(__func__, [&] { cast_ray(world, origin, displacement, from_optional(filter), hit); });
}

surefoot_status surefoot_world_cast(surefoot_world world, const surefoot_capsule* capsule, surefoot_vec3 displacement,
                                    const surefoot_filter* filter, surefoot_hit* hit) {
  return guarded(__func__, [&] { cast_shape(world, capsule_from(capsule), displacement, from_optional(filter), hit); });
}

surefoot_status surefoot_world_overlap(surefoot_world world, const surefoot_capsule* capsule,
                                       const surefoot_filter* filter, surefoot_hit* hits, size_t capacity,
                                       size_t* count) {
  return guarded(__func__, [&] {
    list_overlaps(world, capsule_from(capsule), from_optional(filter), {hits, capacity, count, "hits"}, capacity);
  });
}

surefoot_status surefoot_world_closest_point(surefoot_world world, surefoot_vec3 point, double max_distance,
                                             const surefoot_filter* filter, surefoot_hit* hit) {
  return guarded(__func__, [&] { find_closest_point(world, point, max_distance, from_optional(filter), hit); });
}

surefoot_status surefoot_world_object_at(surefoot_world world, surefoot_vec3 point, const surefoot_filter* filter,
                                         surefoot_object* object) {
  return guarded(__func__, [&] { find_object_at(world, point, from_optional(filter), object); });
}

surefoot_status surefoot_query_cast_ray(surefoot_world world, surefoot_vec3 origin, surefoot_vec3 displacement,
                                        const surefoot_query_filter* filter, surefoot_hit* hit) {
  return guarded(__func__, [&] { cast_ray(world, origin, displacement, QueryFilter(filter), hit); });
}

surefoot_status surefoot_query_cast(surefoot_world world, const surefoot_shape* shape, surefoot_vec3 displacement,
                                    const surefoot_query_filter* filter, surefoot_hit* hit) {
  return guarded(__func__, [&] { cast_shape(world, query_shape_from(shape), displacement, QueryFilter(filter), hit); });
}

surefoot_status surefoot_query_cast_ray_all(surefoot_world world, surefoot_vec3 origin, surefoot_vec3 displacement,
                                            const surefoot_query_filter* filter, surefoot_hit* hits, size_t capacity,
                                            size_t* count) {
  return guarded(__func__, [&] {
    const World& view = lookup(world).view;
    const Vec3 from = from_c(origin, "origin");
    const Vec3 way = from_c(displacement, "displacement");
    const QueryFilter chosen(filter);
    const auto find = [&](std::span<WorldHit> buffer) { return view.cast_ray_all(from, way, buffer, chosen); };
    const auto convert = [&](const WorldHit& hit) { return hit_of(hit, way); };
    OutputList(hits, capacity, count, "hits").fill_from_query<WorldHit>(find, convert);
  });
}

surefoot_status surefoot_query_cast_all(surefoot_world world, const surefoot_shape* shape, surefoot_vec3 displacement,
                                        const surefoot_query_filter* filter, surefoot_hit* hits, size_t capacity,
                                        size_t* count) {
  return guarded(__func__, [&] {
    const World& view = lookup(world).view;
    const QueryShape moved = query_shape_from(shape);
    const Vec3 way = from_c(displacement, "displacement");
    const QueryFilter chosen(filter);
    const auto find = [&](std::span<WorldHit> buffer) {
      return std::visit([&](const auto& one) { return view.cast_all(one, way, buffer, chosen); }, moved);
    };
    const auto convert = [&](const WorldHit& hit) { return hit_of(hit, way); };
    OutputList(hits, capacity, count, "hits").fill_from_query<WorldHit>(find, convert);
  });
}

surefoot_status surefoot_query_overlap(surefoot_world world, const surefoot_shape* shape,
                                       const surefoot_query_filter* filter, surefoot_hit* hits, size_t capacity,
                                       size_t* count) {
  return guarded(__func__, [&] {
    list_overlaps(world, query_shape_from(shape), QueryFilter(filter), {hits, capacity, count, "hits"}, capacity);
  });
}

surefoot_status surefoot_query_closest_point(surefoot_world world, surefoot_vec3 point, double max_distance,
                                             const surefoot_query_filter* filter, surefoot_hit* hit) {
  return guarded(__func__, [&] { find_closest_point(world, point, max_distance, QueryFilter(filter), hit); });
}

surefoot_status surefoot_query_object_at(surefoot_world world, surefoot_vec3 point, const surefoot_query_filter* filter,
                                         surefoot_object* object) {
  return guarded(__func__, [&] { find_object_at(world, point, QueryFilter(filter), object); });
}
