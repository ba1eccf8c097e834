#include "editor/tools/cargo.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_set>

#include "base/heading.hpp"
#include "base/linear.hpp"
#include "editor/tools/selecting.hpp"
#include "editor/tools/tidy.hpp"

namespace surefoot::editor {
namespace {

constexpr int scale_digits = 5;

std::optional<Vec3> position_of(const Workshop& shop, const Item& item) {
  const Level& level = shop.level();
  if (item.kind == ItemKind::object) return level.objects[item.index].position.value_or(Vec3{});
  if (item.kind == ItemKind::waypoint) return place_of_waypoint(level, item);
  if (item.kind == ItemKind::player) return level.player.position.value_or(shop.scene.spawn());
  return item.kind == ItemKind::intent ? level.intended[item.index].position : std::nullopt;
}

/// An object's position, unless that is away from its shape, as at a terrain's corner.
std::optional<Vec3> pivot_of(const Workshop& shop, const Item& item) {
  const auto position = position_of(shop, item);
  if (item.kind != ItemKind::object) return position;
  const Bounds bounds = shop.scene.bounds_of(item);
  if (bounds.empty()) return position;
  const bool is_near = contains(grown(bounds, splat(largest(half_size_of(bounds)) / 2)), {*position, *position});
  if (is_near && !std::holds_alternative<TerrainShape>(shop.level().objects[item.index].shape)) return position;
  return tidy(center_of(bounds), shop.fine_unit());
}

double facing_of_player(const Workshop& shop) {
  const LevelPlayer& player = shop.level().player;
  return player.facing.value_or(player.position ? 0 : shop.scene.spawn_facing());
}

/// A field that has not changed stays as it was, stated or not. One that is back at its default is left out.
template <class Value>
std::optional<Value> restated(const std::optional<Value>& old, const Value& value, const Value& usual) {
  if (value == old.value_or(usual)) return old;
  return value == usual ? std::nullopt : std::optional(value);
}

Vec3 stretched(const Vec3& way, const Carriage& carriage) {
  Vec3 result = way;
  for (int i = 0; i < 3; ++i) {
    result += carriage.axes[i] * (dot(way, carriage.axes[i]) * (component(carriage.stretch, i) - 1));
  }
  return result;
}

bool is_round(const LevelShape& shape) {
  return std::holds_alternative<SphereShape>(shape) || std::holds_alternative<CapsuleShape>(shape) ||
         std::holds_alternative<ArcShape>(shape);
}

/// A round shape grows alike on every axis. One that lies askew cannot shear, and grows as much as its own axes do.
Vec3 stretched_scale(const Vec3& scale, const Rotation& rotation, bool is_even, const Carriage& carriage) {
  const Vec3& stretch = carriage.stretch;
  const double most = stretch.x != 1 ? stretch.x : (stretch.y != 1 ? stretch.y : stretch.z);
  const auto grown_along = [&](double size, const Vec3& axis) {
    const Vec3 image = stretched(axis, carriage);
    const double factor = is_even ? most : std::copysign(length(image), dot(image, axis));
    return with_digits(factor, scale_digits + 1) == 1 ? size : with_digits(size * factor, scale_digits);
  };
  const Matrix axes = matrix_of(rotation);
  return {grown_along(scale.x, axes.x), grown_along(scale.y, axes.y), grown_along(scale.z, axes.z)};
}

/// The shapes that a sensor can have, other than an arc.
std::optional<Shape> simple_shape(const LevelShape& shape) {
  if (const auto* box = std::get_if<BoxShape>(&shape)) return Box{box->size, box->center.value_or(Vec3{})};
  if (const auto* ball = std::get_if<SphereShape>(&shape)) return Sphere{ball->center.value_or(Vec3{}), ball->radius};
  const auto* capsule = std::get_if<CapsuleShape>(&shape);
  if (capsule == nullptr) return std::nullopt;
  const Vec3 center = capsule->center.value_or(Vec3{});
  const Vec3 half{0, capsule->height / 2 - capsule->radius, 0};
  return Capsule{center - half, center + half, capsule->radius};
}

}  // namespace

std::optional<Vec3> pivot_of_selection(const Workshop& shop) {
  Bounds pivots;
  for (const Item& item : shop.document.selection()) {
    if (const auto pivot = pivot_of(shop, item)) pivots = merged(pivots, *pivot);
  }
  return pivots.empty() ? std::nullopt : std::optional(center_of(pivots));
}

Transform lead_of_selection(const Workshop& shop) {
  const std::span<const Item> items = shop.document.selection();
  for (std::size_t i = items.size(); i-- > 0;) {
    const auto position = position_of(shop, items[i]);
    if (!position) continue;
    if (items[i].kind == ItemKind::object) return transform_of(shop.level().objects[items[i].index]);
    if (items[i].kind != ItemKind::player) return {*position};
    const Vec3 up = shop.up_at(*position);
    const Vec3 forward = forward_for(facing_of_player(shop), up);
    return {*position, rotation_of({cross(up, forward), up, forward})};
  }
  return {};
}

Cargo::Cargo(const Workshop& shop, const Vec3& pivot)
    : shop_(shop),
      pivot_(pivot),
      spawn_(*position_of(shop, {ItemKind::player})),
      facing_(facing_of_player(shop)),
      is_held_(shop.level().objects.size()) {
  const Level& level = shop.level();
  std::map<std::size_t, std::vector<std::size_t>, std::greater<>> fitted;
  for (const Item& item : shop.document.selection()) {
    if (item.kind == ItemKind::waypoint) fitted[item.index].push_back(item.part);
    if (item.kind == ItemKind::player) player_ = level.player;
    if (item.kind == ItemKind::intent && level.intended[item.index].position) {
      intents_.emplace_back(item.index, level.intended[item.index]);
    }
    if (item.kind != ItemKind::object) continue;
    const LevelObject& object = level.objects[item.index];
    is_held_[item.index] = true;
    poses_.push_back({item.index, object.position, object.rotation, object.scale});
    if (object.spawn) fitted.try_emplace(item.index);
  }
  for (auto& [index, waypoints] : fitted) fitted_.push_back({index, level.objects[index], std::move(waypoints)});
}

Vec3 Cargo::carried(const Vec3& point, const Carriage& carriage) const {
  Vec3 way = carriage.offset;
  if (carriage.turn != Rotation{} || carriage.stretch != splat(1)) {
    const Vec3 arm = point - pivot_;
    way += tidy(rotate(carriage.turn, stretched(arm, carriage)) - arm, shop_.fine_unit());
  }
  return tidy_sum(point, way, shop_.fine_unit() / 100);
}

SetPose Cargo::carried(const SetPose& pose, const Carriage& carriage) const {
  SetPose result = pose;
  result.position = restated(pose.position, carried(pose.position.value_or(Vec3{}), carriage), {});
  const Vec3 degrees = pose.rotation.value_or(Vec3{});
  if (carriage.turn != Rotation{}) {
    result.rotation = restated(pose.rotation, degrees_of(carriage.turn * Rotation::from_degrees(degrees), degrees), {});
  }
  if (carriage.stretch != splat(1)) {
    const bool is_even = is_round(shop_.level().objects[pose.object].shape);
    const Vec3 scale =
        stretched_scale(pose.scale.value_or(splat(1)), Rotation::from_degrees(degrees), is_even, carriage);
    result.scale = restated(pose.scale, scale, splat(1));
  }
  return result;
}

LevelObject Cargo::carried(const Fitted& fitted, const Carriage& carriage) const {
  LevelObject object = fitted.object;
  const Vec3 home = object.position.value_or(Vec3{});
  const Vec3 home_way = holds(fitted.index) ? carried(home, carriage) - home : Vec3{};
  const double unit = shop_.fine_unit() / 100;
  for (const std::size_t i : fitted.waypoints) {
    Vec3& offset = std::get<PathMotion>(*object.motion).waypoints[i].offset;
    const Vec3 place = home + offset;
    offset = tidy_sum(offset, tidy(carried(place, carriage) - place - home_way, unit), unit);
  }
  if (object.spawn && holds(fitted.index)) object.spawn = carried(*object.spawn, carriage);
  // Its pose is another edit's business.
  const LevelObject& now = shop_.level().objects[fitted.index];
  object.position = now.position;
  object.rotation = now.rotation;
  object.scale = now.scale;
  return object;
}

LevelPlayer Cargo::carried(const LevelPlayer& player, const Carriage& carriage) const {
  LevelPlayer result = player;
  const Vec3 position = carried(spawn_, carriage);
  if (position != spawn_) result.position = player.position ? position : tidy(position, shop_.fine_unit());
  // A facing that was found goes with the place that was found, so it is stated along with the position.
  if (result.position) result.facing = restated(player.facing, facing_, 0.0);
  if (carriage.turn == Rotation{}) return result;
  CharacterState body;
  body.up = shop_.up_at(position);
  body.forward = across(rotate(carriage.turn, forward_for(facing_, shop_.up_at(spawn_))), body.up);
  if (body.forward == Vec3{}) return result;
  const double facing = tidy(facing_of(body), 0.001);
  result.facing = result.position ? restated(player.facing, facing, 0.0) : facing;
  return result;
}

std::vector<Edit> Cargo::edits_for(const Carriage& carriage) const {
  std::vector<Edit> edits;
  edits.reserve(poses_.size() + fitted_.size() + intents_.size() + 1);
  for (const Fitted& fitted : fitted_) {
    LevelObject object = carried(fitted, carriage);
    if (object == shop_.level().objects[fitted.index]) continue;
    edits.emplace_back(Splice<LevelObject>{fitted.index, 1, {std::move(object)}});
  }
  for (const SetPose& pose : poses_) edits.emplace_back(carried(pose, carriage));
  if (player_) edits.emplace_back(SetPlayer{carried(*player_, carriage)});
  for (auto [index, intent] : intents_) {
    intent.position = carried(*intent.position, carriage);
    edits.emplace_back(Splice<LevelIntent>{index, 1, {std::move(intent)}});
  }
  return edits;
}

Bounds Cargo::extent(const Rotation& axes) const {
  const Rotation back = inverse(axes);
  const auto local = [&](const Transform& transform) {
    return Transform{rotate(back, transform.position - pivot_), back * transform.rotation, transform.scale};
  };
  Bounds bounds;
  std::unordered_set<std::uint64_t> others;
  for (const SetPose& pose : poses_) {
    const LevelObject& object = shop_.level().objects[pose.object];
    if (const auto shape = simple_shape(object.shape)) {
      bounds = merged(bounds, bounds_of(*shape, local(transform_of(object))));
    } else {
      others.insert(shop_.document.object_stamps()[pose.object].identity);
    }
  }
  const World& world = shop_.scene.world();
  for (const ObjectId id : others.empty() ? std::vector<ObjectId>{} : world.objects()) {
    const Object& solid = *world.find(id);
    if (others.contains(solid.options.user_data))
      bounds = merged(bounds, bounds_of(solid.shape, local(solid.transform)));
  }
  if (player_) bounds = merged(bounds, local({spawn_}).position);
  return bounds.empty() ? Bounds{{}, {}} : bounds;
}

}  // namespace surefoot::editor
