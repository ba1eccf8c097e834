#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>

#include "surefoot/level.hpp"

// The fields of the document, in the order in which they are saved. Reading, checking and writing all follow these
// tables, so a new field needs only a line here and, if it has a range, a rule in validate.cpp.

namespace surefoot::document {

inline constexpr std::size_t max_file_bytes = std::size_t{1} << 30;
inline constexpr std::size_t max_nesting = 64;
inline constexpr std::size_t max_objects = std::size_t{1} << 20;
inline constexpr std::size_t max_characters = 4096;
/// The largest coordinate, size or scale. Products of a few such numbers are still far from overflowing.
inline constexpr double max_magnitude = 1e12;
inline constexpr int layer_count = 32;

enum class Need : bool { optional, required };

template <class Record, class Value>
struct Field {
  constexpr Field(std::string_view key, Value Record::*place, Need how = Need::optional)
      : name(key), member(place), need(how) {}

  std::string_view name;
  Value Record::*member;
  Need need;
};

template <class Record>
struct Schema;

template <>
struct Schema<BoxShape> {
  static constexpr std::string_view type = "box";
  static constexpr std::tuple fields{Field{"size", &BoxShape::size, Need::required},
                                     Field{"center", &BoxShape::center}};
};

template <>
struct Schema<SphereShape> {
  static constexpr std::string_view type = "sphere";
  static constexpr std::tuple fields{Field{"radius", &SphereShape::radius, Need::required},
                                     Field{"center", &SphereShape::center}};
};

template <>
struct Schema<CapsuleShape> {
  static constexpr std::string_view type = "capsule";
  static constexpr std::tuple fields{Field{"radius", &CapsuleShape::radius, Need::required},
                                     Field{"height", &CapsuleShape::height, Need::required},
                                     Field{"center", &CapsuleShape::center}};
};

template <>
struct Schema<MeshShape> {
  static constexpr std::string_view type = "mesh";
  static constexpr std::tuple fields{Field{"vertices", &MeshShape::vertices, Need::required},
                                     Field{"triangles", &MeshShape::triangles, Need::required}};
};

template <>
struct Schema<ModelShape> {
  static constexpr std::string_view type = "model";
  static constexpr auto fields = std::make_tuple(Field{"file", &ModelShape::file, Need::required});
};

template <>
struct Schema<LevelObject> {
  static constexpr std::tuple fields{
      Field{"name", &LevelObject::name},
      Field{"role", &LevelObject::role},
      Field{"shape", &LevelObject::shape, Need::required},
      Field{"position", &LevelObject::position},
      Field{"rotation", &LevelObject::rotation},
      Field{"scale", &LevelObject::scale},
      Field{"layers", &LevelObject::layers},
      Field{"hollow", &LevelObject::hollow},
  };
};

/// A character's name is its key in the document, not a field.
template <>
struct Schema<LevelCharacter> {
  static constexpr std::tuple fields{
      Field{"height", &LevelCharacter::height},
      Field{"radius", &LevelCharacter::radius},
      Field{"crouch_height", &LevelCharacter::crouch_height},
      Field{"step_height", &LevelCharacter::step_height},
      Field{"max_slope", &LevelCharacter::max_slope},
      Field{"run_speed", &LevelCharacter::run_speed},
      Field{"walk_speed", &LevelCharacter::walk_speed},
      Field{"crouch_speed", &LevelCharacter::crouch_speed},
      Field{"run_up_time", &LevelCharacter::run_up_time},
      Field{"air_control", &LevelCharacter::air_control},
      Field{"gravity", &LevelCharacter::gravity},
      Field{"max_fall_speed", &LevelCharacter::max_fall_speed},
      Field{"jump_height", &LevelCharacter::jump_height},
      Field{"jump_cut", &LevelCharacter::jump_cut},
      Field{"coyote_time", &LevelCharacter::coyote_time},
      Field{"jump_buffer_time", &LevelCharacter::jump_buffer_time},
      Field{"kill_y", &LevelCharacter::kill_y},
      Field{"collides_with", &LevelCharacter::collides_with},
  };
};

template <>
struct Schema<LevelPlayer> {
  static constexpr std::tuple fields{Field{"character", &LevelPlayer::character},
                                     Field{"position", &LevelPlayer::position},
                                     Field{"velocity", &LevelPlayer::velocity}};
};

template <>
struct Schema<Level> {
  static constexpr std::tuple fields{Field{"tick_rate", &Level::tick_rate}, Field{"kill_y", &Level::kill_y},
                                     Field{"characters", &Level::characters}, Field{"player", &Level::player},
                                     Field{"objects", &Level::objects}};
};

/// In the order of `Role`.
inline constexpr std::array<std::string_view, 1> role_names{"solid"};

/// Calls `visit(name, value, need)` for each field of a record.
template <class Record, class Visit>
void for_each_field(Record& record, const Visit& visit) {
  std::apply([&](const auto&... field) { (visit(field.name, record.*field.member, field.need), ...); },
             Schema<std::remove_const_t<Record>>::fields);
}

}  // namespace surefoot::document
