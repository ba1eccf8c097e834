#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeindex>
#include <variant>

#include "surefoot/level.hpp"

// The values of a level as its schema describes them, whatever their types. A path leads from a record to one of them
// by keys and by places in lists, as in "motion.waypoints.0.pause".

namespace surefoot::editor {

enum class Sort : std::uint8_t {
  flag,
  number,
  whole,
  text,
  vector,
  /// Three whole numbers.
  corners,
  color,
  layers,
  /// One of some words.
  choice,
  record,
  /// A record whose fields depend on a word, such as a shape.
  kind,
  list,
};

/// A record and a list have none. Whole numbers are doubles, corners are vectors, and choices and kinds are words.
using Value = std::variant<std::monostate, bool, double, std::string, Vec3, LevelColor, Layers>;

/// A copy of what an item edits. For a waypoint that is its object, and for the settings a level with empty lists.
using Record = std::variant<LevelObject, LevelPlayer, LevelCharacter, LevelRule, LevelScatter, LevelIntent, Level>;

class Access;

/// Refers to one value, which must outlive it.
class Part {
 public:
  /// For the types of `Record`.
  template <class Whole>
  [[nodiscard]] static Part of(const Whole& whole);

  [[nodiscard]] Sort sort() const;
  /// Empty for an entry of a list.
  [[nodiscard]] std::string_view key() const { return key_; }
  [[nodiscard]] bool is_required() const { return is_required_; }
  /// Whether a saved level would hold it.
  [[nodiscard]] bool is_stated() const;
  /// Whether it may have no value at all, as opposed to an empty one. A record with no required field always has one.
  [[nodiscard]] bool is_optional() const;
  [[nodiscard]] bool has_type_of(const Part& other) const { return access_ == other.access_; }

  [[nodiscard]] Value value() const;
  /// What a choice or a kind may be.
  [[nodiscard]] std::span<const std::string_view> words() const;

  /// The type of a record, or of a kind as it is now.
  [[nodiscard]] std::type_index type() const;
  /// Null unless it is a record of that type.
  template <class Type>
  [[nodiscard]] const Type* as() const {
    return type() == typeid(Type) ? static_cast<const Type*>(contents()) : nullptr;
  }

  /// How many fields or entries it has.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Part operator[](std::size_t index) const;
  [[nodiscard]] std::optional<Part> find(std::string_view path) const;

 private:
  friend class Access;
  friend class Slot;
  Part(const Access& access, const void* place, std::string_view key, bool is_required)
      : access_(&access), place_(place), key_(key), is_required_(is_required) {}

  [[nodiscard]] const void* contents() const;
  /// Nothing if there is no such field or entry.
  [[nodiscard]] std::optional<std::size_t> index_of(std::string_view step) const;

  const Access* access_;
  const void* place_;
  std::string_view key_;
  bool is_required_;
};

/// A part that can be changed.
class Slot : public Part {
 public:
  explicit Slot(Record& record);

  /// Each states this value, and `reach` all on the way. The path must be one that `find` follows.
  [[nodiscard]] Slot at(std::size_t index) const;
  [[nodiscard]] Slot reach(std::string_view path) const;

  /// As `as`.
  template <class Type>
  [[nodiscard]] Type* edit() const {
    state();
    return const_cast<Type*>(as<Type>());
  }

  /// A value of another sort, or a word that is not known, is ignored. A new kind has blank fields.
  void set(const Value& value) const;
  /// The other must be of the same type.
  void copy(const Part& other) const;
  /// Gives it a blank value if it has none.
  void state() const;
  void clear() const;
  /// Leaves out each record within it that says nothing, down the path.
  void prune(std::string_view path) const;

  /// For a list. `append` adds a blank entry.
  void append() const;
  void erase(std::size_t index) const;
  void swap_with_next(std::size_t index) const;

 private:
  explicit Slot(const Part& part) : Part(part) {}
  [[nodiscard]] void* place() const;
};

[[nodiscard]] std::string joined(std::string_view path, std::string_view step);
[[nodiscard]] std::string_view parent_of(std::string_view path);
[[nodiscard]] std::string_view last_step_of(std::string_view path);

}  // namespace surefoot::editor
