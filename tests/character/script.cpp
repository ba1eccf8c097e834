#include "character/script.hpp"

#include <limits>
#include <string>
#include <type_traits>

namespace surefoot::tests {
namespace {

/// Hands each number of a value to `visit`, in the order of the file.
template <class Visit, class Value>
void numbers(const Visit& visit, Value& value) {
  using Type = std::remove_const_t<Value>;
  const auto each = [&](auto&... parts) { (numbers(visit, parts), ...); };
  if constexpr (std::is_arithmetic_v<Type>) {
    visit(value);
  } else if constexpr (std::is_same_v<Type, Vec3>) {
    each(value.x, value.y, value.z);
  } else if constexpr (std::is_same_v<Type, Rotation>) {
    each(value.x, value.y, value.z, value.w);
  } else if constexpr (std::is_same_v<Type, Transform>) {
    each(value.position, value.rotation, value.scale);
  } else if constexpr (std::is_same_v<Type, Box>) {
    each(value.size, value.center, value.rotation);
  } else if constexpr (std::is_same_v<Type, Sphere>) {
    each(value.center, value.radius);
  } else if constexpr (std::is_same_v<Type, Capsule>) {
    each(value.a, value.b, value.radius);
  } else if constexpr (std::is_same_v<Type, IndexedTriangle>) {
    each(value[0], value[1], value[2]);
  } else if constexpr (std::is_same_v<Type, View>) {
    each(value.scale, value.rotation, value.offset);
  } else if constexpr (std::is_same_v<Type, Start>) {
    each(value.at, value.rate, value.speed);
  } else if constexpr (std::is_same_v<Type, CharacterSettings>) {
    each(value.radius, value.crouch_height, value.step_height, value.max_slope, value.gravity, value.jump_height,
         value.run_up_time, value.air_control);
  } else if constexpr (std::is_same_v<Type, Input>) {
    each(value.move, value.jump, value.crouch);
  } else {
    each(value.solid, value.velocity, value.spin);
  }
}

void write_line(std::ostream& out, const char* word, const auto&... values) {
  out << word;
  (numbers([&](auto number) { out << ' ' << number; }, values), ...);
  out << '\n';
}

void write_shape(std::ostream& out, const Box& box) { write_line(out, "box", box); }
void write_shape(std::ostream& out, const Sphere& sphere) { write_line(out, "sphere", sphere); }
void write_shape(std::ostream& out, const Capsule& capsule) { write_line(out, "capsule", capsule); }
void write_shape(std::ostream& out, const TriangleList& list) {
  write_line(out, "mesh", list.vertices.size(), list.triangles.size());
  for (const Vec3& vertex : list.vertices) write_line(out, " ", vertex);
  for (const IndexedTriangle& triangle : list.triangles) write_line(out, " ", triangle);
}

template <class Value>
Value read(std::istream& in, Value value = {}) {
  numbers([&](auto& number) { in >> number; }, value);
  return value;
}

TriangleList read_mesh(std::istream& in) {
  TriangleList list;
  list.vertices.resize(read<std::size_t>(in));
  list.triangles.resize(read<std::size_t>(in));
  for (Vec3& vertex : list.vertices) vertex = read<Vec3>(in);
  for (IndexedTriangle& triangle : list.triangles) triangle = read<IndexedTriangle>(in);
  return list;
}

bool read_solid(std::istream& in, const std::string& word, Scene& scene) {
  Solid solid;
  if (word == "box") {
    solid.shape = read<Box>(in);
  } else if (word == "sphere") {
    solid.shape = read<Sphere>(in);
  } else if (word == "capsule") {
    solid.shape = read<Capsule>(in);
  } else if (word == "mesh") {
    solid.shape = read_mesh(in);
  } else {
    return false;
  }
  std::string at;
  in >> at;
  solid.transform = read<Transform>(in);
  scene.solids.push_back(solid);
  return at == "at";
}

}  // namespace

void write_script(std::ostream& out, const Script& script) {
  out.precision(std::numeric_limits<double>::max_digits10);
  write_line(out, "start", script.view, script.start, script.start.settings, script.moving_solids);
  for (const Solid& solid : script.scene.solids) {
    std::visit([&](const auto& shape) { write_shape(out, shape); }, solid.shape);
    write_line(out, "  at", solid.transform);
  }
  const std::vector<Action>& actions = script.actions;
  for (std::size_t i = 0; i < actions.size();) {
    const Action& action = actions[i];
    if (action.launch) write_line(out, "launch", *action.launch);
    if (action.shift) write_line(out, "shift", *action.shift);
    if (action.drive) write_line(out, "drive", *action.drive);
    const auto holds_on = [&](const Action& next) {
      return next.input == action.input && !next.launch && !next.shift && !next.drive;
    };
    std::size_t ticks = 1;
    while (i + ticks < actions.size() && holds_on(actions[i + ticks])) ++ticks;
    write_line(out, "hold", ticks, action.input);
    i += ticks;
  }
}

std::optional<Script> read_script(std::istream& in) {
  Script script;
  Action action;
  for (std::string word; in >> word;) {
    if (word == "#") {
      std::getline(in, word);
    } else if (word == "start") {
      script.view = read<View>(in, {.name = "saved"});
      script.start = read<Start>(in);
      script.start.settings = read(in, nimble);
      script.moving_solids = read<std::size_t>(in);
    } else if (word == "launch") {
      action.launch = read<Vec3>(in);
    } else if (word == "shift") {
      action.shift = read<Vec3>(in);
    } else if (word == "drive") {
      action.drive = read<Action::Drive>(in);
    } else if (word == "hold") {
      const auto ticks = read<std::size_t>(in);
      action.input = read<Input>(in);
      for (std::size_t tick = 0; tick < ticks; ++tick, action = {action.input}) script.actions.push_back(action);
    } else if (!read_solid(in, word, script.scene)) {
      return std::nullopt;
    }
    if (in.fail()) return std::nullopt;
  }
  return script;
}

}  // namespace surefoot::tests
