#include <algorithm>

#include "base/linear.hpp"
#include "level/checks.hpp"
#include "level/limits.hpp"
#include "level/references.hpp"
#include "level/shapes.hpp"

namespace surefoot::level {
namespace {

constexpr double max_wind_strength = 10;
constexpr double max_taper = 100;

MaybeError check_up_to(std::optional<double> number, double max, const JsonPath& path, std::string_view field) {
  if (!number || (*number >= 0 && *number <= max)) return std::nullopt;
  return ValidationError{path.field(field),
                         "must be from 0 to " + io::format_number(max) + ", but is " + io::format_number(*number)};
}

MaybeError check_part(const LevelPart& part, const JsonPath& path) {
  // A part is only drawn, so even a round one may be scaled unevenly, as a box may.
  return first_of({check_numbers(part, path), check_scale(part.scale, BoxShape{}, path),
                   check_up_to(part.taper, max_taper, path, "taper"), check_up_to(part.glow, 1, path, "glow"),
                   check_shape(part.shape, path.field("shape"))});
}

MaybeError check_slopes(const LevelLook& look, const LevelShape& shape, const JsonPath& path) {
  if (look.slopes.empty()) return std::nullopt;
  if (!std::holds_alternative<TerrainShape>(shape)) return ValidationError{path, R"(is only for the shape "terrain")"};
  double before = -1;
  return check_list(look.slopes, max_items, path, [&](const LevelSlopeColor& slope, const JsonPath& at) -> MaybeError {
    if (auto error = first_of({check_numbers(slope, at), check_up_to(slope.from, 90, at, "from")})) return error;
    if (slope.from <= before) {
      return ValidationError{at.field("from"),
                             "must be above the one before it, which is " + io::format_number(before)};
    }
    before = slope.from;
    return std::nullopt;
  });
}

MaybeError check_ground(const Level& level, const std::string& name, const JsonPath& path) {
  const auto object = std::ranges::find(level.objects, name, &LevelObject::name);
  if (name.empty() || object == level.objects.end()) return no_such_object(level, name, all_objects, path);
  if (static_solids.accepts(*object)) return std::nullopt;
  const std::string reason = object->motion ? " has a motion" : " is a " + std::string(enum_name(role_of(*object)));
  return ValidationError{path, "must be a solid that does not move, but " + io::quote(name) + reason};
}

MaybeError check_scatter(const Level& level, const LevelScatter& scatter, const JsonPath& path) {
  if (auto error = first_of(
          {check_numbers(scatter, path), check_not_negative(scatter.density, path, "density"),
           check_positive(scatter.min_size, path, "min_size"), check_positive(scatter.max_size, path, "max_size"),
           check_up_to(scatter.max_slope, 180, path, "max_slope"), check_up_to(scatter.lean, 1, path, "lean")})) {
    return error;
  }
  if (scatter.min_size && scatter.max_size && *scatter.max_size < *scatter.min_size) {
    return ValidationError{path.field("max_size"), R"(cannot be under "min_size")"};
  }
  if (auto error = scatter.on ? check_ground(level, *scatter.on, path.field("on")) : std::nullopt) return error;
  if (auto error = scatter.look ? check_look(*scatter.look, BoxShape{}, path.field("look")) : std::nullopt) {
    return error;
  }
  return check_list(scatter.dabs, max_items, path.field("dabs"), check_dab);
}

template <class Record>
MaybeError check_with_direction(const Record& record, const JsonPath& path) {
  if (auto error = check_numbers(record, path)) return error;
  return record.direction ? check_direction(*record.direction, path, "direction") : std::nullopt;
}

}  // namespace

MaybeError check_dab(const LevelDab& dab, const JsonPath& path) {
  return first_of({check_numbers(dab, path), check_positive(dab.radius, path, "radius")});
}

MaybeError check_scale(const std::optional<Vec3>& scale, const LevelShape& shape, const JsonPath& path) {
  if (!scale) return std::nullopt;
  const Vec3 size = absolute(*scale);
  if (size.x == 0 || size.y == 0 || size.z == 0) return ValidationError{path.field("scale"), "no part can be 0"};
  if (is_round(shape) && size != splat(size.x)) {
    return ValidationError{path.field("scale"), "a sphere, capsule or arc must be scaled alike on every axis"};
  }
  return std::nullopt;
}

MaybeError check_look(const LevelLook& look, const LevelShape& own_shape, const JsonPath& path) {
  const LevelShape& shape = look.shape ? *look.shape : own_shape;
  return first_of({check_numbers(look, path), check_scale(look.scale, shape, path),
                   look.shape ? check_shape(shape, path.field("shape")) : std::nullopt,
                   check_up_to(look.glow, 1, path, "glow"), check_up_to(look.sway, 1, path, "sway"),
                   check_slopes(look, shape, path.field("slopes")),
                   check_list(look.parts, max_items, path.field("parts"), check_part)});
}

MaybeError check_environment(const Level& level) {
  if (level.scatter.size() > max_scatter_patches) {
    return too_many(JsonPath().field("scatter"), level.scatter.size(), max_scatter_patches);
  }
  const JsonPath top;
  const auto check = [&](const LevelScatter& scatter, const JsonPath& at) { return check_scatter(level, scatter, at); };
  return first_of({check_with_direction(level.light, top.field("light")),
                   check_positive(level.fog.distance, top.field("fog"), "distance"),
                   check_with_direction(level.wind, top.field("wind")),
                   check_up_to(level.wind.strength, max_wind_strength, top.field("wind"), "strength"),
                   check_each(level.scatter, top.field("scatter"), check)});
}

}  // namespace surefoot::level
