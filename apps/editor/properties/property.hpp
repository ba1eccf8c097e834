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

enum class PropertyType : std::uint8_t {
  boolean,
  number,
  integer,
  text,
  vector,
  /// Three whole numbers.
  triangle,
  color,
  layers,
  /// One of some words.
  enumeration,
  record,
  /// A record whose fields depend on a word, such as a shape.
  variant,
  list,
};

/// A record and a list have none. Whole numbers are doubles, corners are vectors, and choices and kinds are words.
using PropertyValue = std::variant<std::monostate, bool, double, std::string, Vec3, LevelColor, Layers>;

/// A copy of what an item edits. For a waypoint that is its object, and for the settings a level with empty lists.
using ItemRecord = std::variant<LevelObject, LevelPlayer, LevelCharacter, LevelRule, LevelScatter, LevelIntent, Level>;

class PropertyAccessor;

/// Refers to one value, which must outlive it.
class PropertyRef {
 public:
  /// For the types of `ItemRecord`.
  template <class Root>
  [[nodiscard]] static PropertyRef of(const Root& root);

  [[nodiscard]] PropertyType type() const;
  /// Empty for an entry of a list.
  [[nodiscard]] std::string_view key() const { return key_; }
  [[nodiscard]] bool is_required() const { return is_required_; }
  /// Whether a saved level would hold it.
  [[nodiscard]] bool is_set() const;
  /// Whether it may have no value at all, as opposed to an empty one. A record with no required field always has one.
  [[nodiscard]] bool is_optional() const;
  [[nodiscard]] bool has_type_of(const PropertyRef& other) const { return accessor_ == other.accessor_; }

  [[nodiscard]] PropertyValue value() const;
  /// What a choice or a kind may be.
  [[nodiscard]] std::span<const std::string_view> options() const;

  /// The type of a record, or of a kind as it is now.
  [[nodiscard]] std::type_index record_type() const;
  /// Null unless it is a record of that type.
  template <class Type>
  [[nodiscard]] const Type* as() const {
    return record_type() == typeid(Type) ? static_cast<const Type*>(contents()) : nullptr;
  }

  /// How many fields or entries it has.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] PropertyRef operator[](std::size_t index) const;
  [[nodiscard]] std::optional<PropertyRef> find(std::string_view path) const;

 private:
  friend class PropertyAccessor;
  friend class MutableProperty;
  PropertyRef(const PropertyAccessor& accessor, const void* address, std::string_view key, bool is_required)
      : accessor_(&accessor), address_(address), key_(key), is_required_(is_required) {}

  [[nodiscard]] const void* contents() const;
  /// Nothing if there is no such field or entry.
  [[nodiscard]] std::optional<std::size_t> index_of(std::string_view segment) const;

  const PropertyAccessor* accessor_;
  const void* address_;
  std::string_view key_;
  bool is_required_;
};

/// A part that can be changed.
class MutableProperty : public PropertyRef {
 public:
  explicit MutableProperty(ItemRecord& record);

  /// Each states this value, and `descend` all on the way. The path must be one that `find` follows.
  [[nodiscard]] MutableProperty at(std::size_t index) const;
  [[nodiscard]] MutableProperty descend(std::string_view path) const;

  /// As `as`.
  template <class Type>
  [[nodiscard]] Type* edit() const {
    ensure_set();
    return const_cast<Type*>(as<Type>());
  }

  /// A value of another sort, or a word that is not known, is ignored. A new kind has blank fields.
  void set(const PropertyValue& value) const;
  /// The other must be of the same type.
  void copy(const PropertyRef& other) const;
  /// Gives it a blank value if it has none.
  void ensure_set() const;
  void clear() const;
  /// Leaves out each record within it that says nothing, down the path.
  void prune(std::string_view path) const;

  /// For a list. `append` adds a blank entry.
  void append() const;
  void erase(std::size_t index) const;
  void swap_with_next(std::size_t index) const;

 private:
  explicit MutableProperty(const PropertyRef& property) : PropertyRef(property) {}
  [[nodiscard]] void* address() const;
};

[[nodiscard]] std::string join_path(std::string_view path, std::string_view segment);
[[nodiscard]] std::string_view parent_of(std::string_view path);
[[nodiscard]] std::string_view last_segment_of(std::string_view path);

}  // namespace surefoot::editor
