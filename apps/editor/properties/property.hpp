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

// Reflection over the level's schema, so that the inspector can edit any field without knowing its type. A path of keys
// and list indices addresses a property within a record, as in "motion.waypoints.0.pause".

namespace surefoot::editor {

enum class PropertyType : std::uint8_t {
  boolean,
  number,
  integer,
  text,
  vector,
  /// Three vertex indices.
  triangle,
  color,
  layers,
  /// One of a fixed set of names.
  enumeration,
  record,
  /// A record whose fields depend on a type name, such as a shape.
  variant,
  list,
};

/// Records and lists have no value. An integer is a double, a triangle a vector, and an enumeration or variant a name.
using PropertyValue = std::variant<std::monostate, bool, double, std::string, Vec3, LevelColor, Layers>;

/// A copy of an item's data. For a waypoint that is its object, and for the settings a level with empty lists.
using ItemRecord =
    std::variant<LevelObject, LevelPlayer, LevelCharacter, LevelRule, LevelScatter, LevelIntent, LevelLane, Level>;

class PropertyAccessor;

/// A type-erased, read-only reference to one property, which must outlive it.
class PropertyRef {
 public:
  [[nodiscard]] PropertyType type() const;
  /// Empty for an entry of a list.
  [[nodiscard]] std::string_view key() const { return key_; }
  [[nodiscard]] bool is_required() const { return is_required_; }
  /// Whether it would be written to the saved level.
  [[nodiscard]] bool is_set() const;
  /// Whether it can be absent, as opposed to empty. A record without required fields never counts as absent, unless
  /// it is an ability.
  [[nodiscard]] bool is_optional() const;
  [[nodiscard]] bool has_type_of(const PropertyRef& other) const { return accessor_ == other.accessor_; }

  [[nodiscard]] PropertyValue value() const;
  /// The names that an enumeration or a variant can take.
  [[nodiscard]] std::span<const std::string_view> options() const;

  /// The C++ type of a record, or of a variant's current alternative.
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

/// A property reference that can also write.
class MutableProperty : public PropertyRef {
 public:
  explicit MutableProperty(ItemRecord& record);

  /// Each calls `ensure_set` on the properties that it passes through. `find` must be able to follow the path.
  [[nodiscard]] MutableProperty at(std::size_t index) const;
  [[nodiscard]] MutableProperty descend(std::string_view path) const;

  /// Like `as`, but writable.
  template <class Type>
  [[nodiscard]] Type* edit() const {
    ensure_set();
    return const_cast<Type*>(as<Type>());
  }

  /// Ignores a value of the wrong type and an unknown name. A variant's new alternative has blank fields.
  void set(const PropertyValue& value) const;
  /// The other must be of the same type.
  void copy(const PropertyRef& other) const;
  /// Gives it a blank value if it is absent.
  void ensure_set() const;
  void clear() const;
  /// Clears each optional record along the path that holds nothing but defaults.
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
