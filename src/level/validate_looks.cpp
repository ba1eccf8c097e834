#include <vector>

#include "base/linear.hpp"
#include "io/suggestions.hpp"
#include "level/checks.hpp"
#include "level/limits.hpp"
#include "level/references.hpp"

namespace surefoot::level {
namespace {

constexpr double strongest_wind = 10;
constexpr double widest_taper = 100;

Found check_up_to(std::optional<double> number, double most, const JsonPath& place, std::string_view field) {
  if (!number || (*number >= 0 && *number <= most)) return std::nullopt;
  return ValidationError{place.field(field),
                         "must be from 0 to " + io::format_number(most) + ", but is " + io::format_number(*number)};
}

template <class Item, class Check>
Found check_each(const std::vector<Item>& items, const JsonPath& place, const Check& check) {
  if (items.size() > max_items) return too_many(place, items.size(), max_items);
  for (std::size_t i = 0; i < items.size(); ++i) {
    JsonPath at = place.item(i);
    if constexpr (requires { items[i].name; }) at = place.item(i, items[i].name);
    if (auto found = check_numbers(items[i], at)) return found;
    if (auto found = check(items[i], at)) return found;
  }
  return std::nullopt;
}

Found check_part(const LevelPart& part, const JsonPath& place) {
  return first_of({check_scale(part.scale, BoxShape{}, place), check_up_to(part.taper, widest_taper, place, "taper"),
                   check_up_to(part.glow, 1, place, "glow"), check_shape(part.shape, place.field("shape"))});
}

Found check_slopes(const LevelLook& look, const LevelShape& shape, const JsonPath& place) {
  if (look.slopes.empty()) return std::nullopt;
  if (!std::holds_alternative<TerrainShape>(shape)) return ValidationError{place, R"(is only for the shape "terrain")"};
  double before = -1;
  return check_each(look.slopes, place, [&](const LevelSlopeColor& slope, const JsonPath& at) -> Found {
    if (auto found = check_up_to(slope.from, 90, at, "from")) return found;
    if (slope.from <= before) {
      return ValidationError{at.field("from"),
                             "must be above the one before it, which is " + io::format_number(before)};
    }
    before = slope.from;
    return std::nullopt;
  });
}

Found check_ground(const Level& level, const std::string& name, const JsonPath& place) {
  std::vector<std::string_view> names;
  for (const LevelObject& object : level.objects) {
    if (object.name.empty()) continue;
    names.emplace_back(object.name);
    if (object.name != name) continue;
    if (grounds.holds(object)) return std::nullopt;
    return ValidationError{place,
                           "must be a solid that does not move, but " + io::quote(name) +
                               (object.motion ? " has a motion" : " is a " + std::string(word_for(role_of(object))))};
  }
  return ValidationError{place, "no object is called " + io::quote(name) + "; " + io::suggestion(name, names)};
}

Found check_scatter(const Level& level, const LevelScatter& scatter, const JsonPath& place) {
  if (auto found = first_of(
          {check_from_zero(scatter.density, place, "density"), check_above_zero(scatter.min_size, place, "min_size"),
           check_above_zero(scatter.max_size, place, "max_size"),
           check_up_to(scatter.max_slope, 180, place, "max_slope"), check_up_to(scatter.lean, 1, place, "lean")})) {
    return found;
  }
  if (scatter.min_size && scatter.max_size && *scatter.max_size < *scatter.min_size) {
    return ValidationError{place.field("max_size"), R"(cannot be under "min_size")"};
  }
  if (auto found = scatter.on ? check_ground(level, *scatter.on, place.field("on")) : std::nullopt) return found;
  if (auto found = scatter.look ? check_look(*scatter.look, BoxShape{}, place.field("look")) : std::nullopt) {
    return found;
  }
  if (scatter.dabs.size() > max_items) return too_many(place.field("dabs"), scatter.dabs.size(), max_items);
  for (std::size_t i = 0; i < scatter.dabs.size(); ++i) {
    if (check_dab(scatter.dabs[i], {})) return check_dab(scatter.dabs[i], place.field("dabs").item(i));
  }
  return std::nullopt;
}

template <class Record>
Found check_directed(const Record& record, const JsonPath& place) {
  if (auto found = check_numbers(record, place)) return found;
  return record.direction ? check_direction(*record.direction, place, "direction") : std::nullopt;
}

}  // namespace

Found check_dab(const LevelDab& dab, const JsonPath& place) {
  return first_of({check_numbers(dab, place), check_above_zero(dab.radius, place, "radius")});
}

Found check_scale(const std::optional<Vec3>& scale, const LevelShape& shape, const JsonPath& place) {
  if (!scale) return std::nullopt;
  const Vec3 size = absolute(*scale);
  if (size.x == 0 || size.y == 0 || size.z == 0) return ValidationError{place.field("scale"), "no part can be 0"};
  const bool is_round = std::holds_alternative<SphereShape>(shape) || std::holds_alternative<CapsuleShape>(shape) ||
                        std::holds_alternative<ArcShape>(shape);
  if (is_round && size != splat(size.x)) {
    return ValidationError{place.field("scale"), "a sphere, capsule or arc must be scaled alike on every axis"};
  }
  return std::nullopt;
}

Found check_look(const LevelLook& look, const LevelShape& own_shape, const JsonPath& place) {
  const LevelShape& shape = look.shape ? *look.shape : own_shape;
  return first_of({check_numbers(look, place), check_scale(look.scale, shape, place),
                   look.shape ? check_shape(shape, place.field("shape")) : std::nullopt,
                   check_up_to(look.glow, 1, place, "glow"), check_up_to(look.sway, 1, place, "sway"),
                   check_slopes(look, shape, place.field("slopes")),
                   check_each(look.parts, place.field("parts"), check_part)});
}

Found check_scenery(const Level& level) {
  if (level.scatter.size() > max_scatter_patches) {
    return too_many(JsonPath().field("scatter"), level.scatter.size(), max_scatter_patches);
  }
  const JsonPath top;
  const auto check = [&](const LevelScatter& scatter, const JsonPath& at) { return check_scatter(level, scatter, at); };
  return first_of({check_directed(level.light, top.field("light")),
                   check_above_zero(level.fog.distance, top.field("fog"), "distance"),
                   check_directed(level.wind, top.field("wind")),
                   check_up_to(level.wind.strength, strongest_wind, top.field("wind"), "strength"),
                   check_each(level.scatter, top.field("scatter"), check)});
}

}  // namespace surefoot::level
