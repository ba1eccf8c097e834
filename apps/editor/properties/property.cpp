#include "editor/properties/property.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "editor/properties/defaults.hpp"
#include "editor/properties/records.hpp"
#include "io/text.hpp"
#include "level/schema.hpp"

namespace surefoot::editor {

/// The operations on properties of one C++ type.
class PropertyAccessor {
 public:
  virtual ~PropertyAccessor() = default;

  [[nodiscard]] virtual PropertyType type() const = 0;
  [[nodiscard]] virtual bool is_optional() const = 0;
  [[nodiscard]] virtual std::span<const std::string_view> options() const = 0;
  [[nodiscard]] virtual bool is_blank(const void* address) const = 0;
  [[nodiscard]] virtual PropertyValue value(const void* address) const = 0;
  [[nodiscard]] virtual std::pair<std::type_index, const void*> contents(const void* address) const = 0;
  [[nodiscard]] virtual std::size_t size(const void* address) const = 0;
  [[nodiscard]] virtual PropertyRef child(const void* address, std::size_t index) const = 0;

  virtual void set(void* address, const PropertyValue& value) const = 0;
  virtual void copy(void* address, const void* other) const = 0;
  virtual void ensure_set(void* address) const = 0;
  virtual void clear(void* address) const = 0;
  virtual void prune(void* address) const = 0;
  virtual void append(void* address) const = 0;
  virtual void erase(void* address, std::size_t index) const = 0;
  virtual void swap_with_next(void* address, std::size_t index) const = 0;

  template <class Stored>
  [[nodiscard]] static PropertyRef property(const Stored& stored, std::string_view key = {}, bool is_required = true);
  [[nodiscard]] static auto contents_of(const PropertyRef& other) { return other.accessor_->contents(other.address_); }
};

namespace {

template <class Type, template <class...> class Family>
constexpr bool is_a = false;
template <template <class...> class Family, class... Arguments>
constexpr bool is_a<Family<Arguments...>, Family> = true;

template <class Stored>
struct Unwrapped {
  using Type = Stored;
};
template <class Inner>
struct Unwrapped<std::optional<Inner>> {
  using Type = Inner;
};

template <class Inner>
constexpr PropertyType property_type_of() {
  if (std::is_same_v<Inner, bool>) return PropertyType::boolean;
  if (std::is_same_v<Inner, double>) return PropertyType::number;
  if (std::is_same_v<Inner, std::int64_t>) return PropertyType::integer;
  if (std::is_same_v<Inner, std::string>) return PropertyType::text;
  if (std::is_same_v<Inner, Vec3>) return PropertyType::vector;
  if (std::is_same_v<Inner, IndexedTriangle>) return PropertyType::triangle;
  if (std::is_same_v<Inner, LevelColor>) return PropertyType::color;
  if (std::is_same_v<Inner, Layers>) return PropertyType::layers;
  if (std::is_enum_v<Inner>) return PropertyType::enumeration;
  if (is_a<Inner, std::variant>) return PropertyType::variant;
  return is_a<Inner, std::vector> ? PropertyType::list : PropertyType::record;
}

template <class Type>
constexpr auto fields_of() {
  // In the file, a character's name is its key.
  if constexpr (std::is_same_v<Type, LevelCharacter>) {
    return std::tuple_cat(std::make_tuple(level::required("name", &Type::name)), level::Schema<Type>::fields);
  } else {
    return level::Schema<Type>::fields;
  }
}

template <class Inner>
constexpr bool has_only_optional_fields() {
  if constexpr (level::IsRecord<Inner>) {
    return std::apply([](const auto&... field) { return ((field.presence == level::Presence::optional) && ...); },
                      fields_of<Inner>());
  }
  return false;
}

/// Such a record turns its ability on by being there, even if it is empty.
template <class Inner>
constexpr bool is_ability = std::is_same_v<Inner, LevelDash> || std::is_same_v<Inner, LevelWallJump>;

template <class Variant>
struct Alternatives;
template <class... Each>
struct Alternatives<std::variant<Each...>> {
  static constexpr std::array names{level::Schema<Each>::type...};
  static std::variant<Each...> blank(std::size_t index) { return std::array{std::variant<Each...>(Each{})...}[index]; }
};

template <class Integer>
Integer to_integer(double number, double least, double most) {
  return std::isnan(number) ? 0 : static_cast<Integer>(std::round(std::clamp(number, least, most)));
}

std::uint32_t to_vertex_index(double number) {
  return to_integer<std::uint32_t>(number, 0, std::numeric_limits<std::uint32_t>::max());
}

template <class Stored>
class TypedAccessor final : public PropertyAccessor {
  using Inner = typename Unwrapped<Stored>::Type;
  static constexpr PropertyType value_type = property_type_of<Inner>();
  static constexpr bool is_wrapped = is_a<Stored, std::optional>;
  static constexpr bool is_implied = has_only_optional_fields<Inner>() && !is_ability<Inner>;

 public:
  [[nodiscard]] PropertyType type() const override { return value_type; }
  [[nodiscard]] bool is_optional() const override { return is_wrapped && !is_implied; }

  [[nodiscard]] std::span<const std::string_view> options() const override {
    if constexpr (value_type == PropertyType::enumeration) return level::EnumNames<Inner>::names;
    if constexpr (value_type == PropertyType::variant) return Alternatives<Inner>::names;
    return {};
  }

  [[nodiscard]] bool is_blank(const void* address) const override { return stored(address) == Stored{}; }

  [[nodiscard]] PropertyValue value(const void* address) const override {
    [[maybe_unused]] const Inner& now = inner(address);
    if constexpr (value_type == PropertyType::integer) {
      return static_cast<double>(now);
    } else if constexpr (value_type == PropertyType::triangle) {
      return Vec3{static_cast<double>(now[0]), static_cast<double>(now[1]), static_cast<double>(now[2])};
    } else if constexpr (value_type == PropertyType::enumeration) {
      return std::string(level::enum_name(now));
    } else if constexpr (value_type == PropertyType::variant) {
      return std::string(options()[now.index()]);
    } else if constexpr (value_type == PropertyType::record || value_type == PropertyType::list) {
      return {};
    } else {
      return now;
    }
  }

  [[nodiscard]] std::pair<std::type_index, const void*> contents(const void* address) const override {
    if constexpr (value_type == PropertyType::variant) return contents_of(active_alternative(address));
    return {typeid(Inner), &inner(address)};
  }

  [[nodiscard]] std::size_t size(const void* address) const override {
    if (is_optional() && is_blank(address)) return 0;
    if constexpr (value_type == PropertyType::list) return inner(address).size();
    if constexpr (value_type == PropertyType::variant) return active_alternative(address).size();
    if constexpr (value_type == PropertyType::record) return std::tuple_size_v<decltype(fields_of<Inner>())>;
    return 0;
  }

  [[nodiscard]] PropertyRef child(const void* address, [[maybe_unused]] std::size_t index) const override {
    if constexpr (value_type == PropertyType::list) return property(inner(address)[index]);
    if constexpr (value_type == PropertyType::variant) return active_alternative(address)[index];
    PropertyRef found = property(stored(address));
    if constexpr (value_type == PropertyType::record) {
      [[maybe_unused]] const auto consider = [&](const auto& field) {
        if (index-- == 0)
          found = property(inner(address).*field.member, field.name, field.presence == level::Presence::required);
      };
      static constexpr auto fields = fields_of<Inner>();
      std::apply([&](const auto&... field) { (consider(field), ...); }, fields);
    }
    return found;
  }

  void set([[maybe_unused]] void* address, [[maybe_unused]] const PropertyValue& value) const override {
    if constexpr (value_type == PropertyType::integer) {
      // A larger integer could not be read back from the file.
      constexpr double most = level::max_magnitude;
      if (const auto* number = std::get_if<double>(&value)) inner(address) = to_integer<Inner>(*number, -most, most);
    } else if constexpr (value_type == PropertyType::triangle) {
      if (const auto* at = std::get_if<Vec3>(&value))
        inner(address) = {to_vertex_index(at->x), to_vertex_index(at->y), to_vertex_index(at->z)};
    } else if constexpr (value_type == PropertyType::enumeration) {
      if (const auto index = option_index(value)) inner(address) = static_cast<Inner>(*index);
    } else if constexpr (value_type == PropertyType::variant) {
      if (const auto index = option_index(value)) inner(address) = Alternatives<Inner>::blank(*index);
    } else if constexpr (value_type != PropertyType::record && value_type != PropertyType::list) {
      if (const auto* same = std::get_if<Inner>(&value)) inner(address) = *same;
    }
  }

  void copy(void* address, const void* other) const override { *static_cast<Stored*>(address) = stored(other); }
  void ensure_set(void* address) const override { inner(address); }
  void clear(void* address) const override { *static_cast<Stored*>(address) = Stored{}; }

  void prune([[maybe_unused]] void* address) const override {
    if constexpr (is_wrapped && is_implied) {
      if (stored(address) == Inner{}) clear(address);
    }
  }

  void append([[maybe_unused]] void* address) const override {
    if constexpr (value_type == PropertyType::list) inner(address).emplace_back();
  }

  void erase([[maybe_unused]] void* address, [[maybe_unused]] std::size_t index) const override {
    if constexpr (value_type == PropertyType::list) inner(address).erase(inner(address).begin() + index);
  }

  void swap_with_next([[maybe_unused]] void* address, [[maybe_unused]] std::size_t index) const override {
    if constexpr (value_type == PropertyType::list) std::swap(inner(address)[index], inner(address)[index + 1]);
  }

 private:
  static const Stored& stored(const void* address) { return *static_cast<const Stored*>(address); }

  static const Inner& inner(const void* address) {
    if constexpr (is_wrapped) {
      static const Inner blank{};
      return stored(address) ? *stored(address) : blank;
    } else {
      return stored(address);
    }
  }

  static Inner& inner(void* address) {
    Stored& own = *static_cast<Stored*>(address);
    if constexpr (is_wrapped) {
      return own ? *own : own.emplace();
    } else {
      return own;
    }
  }

  static PropertyRef active_alternative(const void* address) {
    return std::visit([](const auto& kind) { return property(kind); }, inner(address));
  }

  [[nodiscard]] std::optional<std::size_t> option_index(const PropertyValue& value) const {
    const auto* word = std::get_if<std::string>(&value);
    const auto found = word != nullptr ? std::ranges::find(options(), *word) : options().end();
    return found == options().end() ? std::nullopt : std::optional<std::size_t>(found - options().begin());
  }
};

/// Removes the first segment from a path, and returns it.
std::string_view take_segment(std::string_view& path) {
  const std::string_view segment = path.substr(0, path.find('.'));
  path.remove_prefix(std::min(segment.size() + 1, path.size()));
  return segment;
}

}  // namespace

template <class Stored>
PropertyRef PropertyAccessor::property(const Stored& stored, std::string_view key, bool is_required) {
  static const TypedAccessor<Stored> accessor;
  return {accessor, &stored, key, is_required};
}

PropertyRef property_of(const Level& level, const Item& item) {
  return with_record(level, item, [](const auto& record) { return PropertyAccessor::property(record); });
}

PropertyRef property_of(const ItemRecord& record) {
  return std::visit([](const auto& root) { return PropertyAccessor::property(root); }, record);
}

std::optional<PropertyRef> default_record(const PropertyDefaults& defaults, std::type_index type) {
  std::optional<PropertyRef> found;
  const auto consider = [&](const auto& initial) {
    if (type == typeid(initial)) found = PropertyAccessor::property(initial);
  };
  std::apply([&](const auto&... initial) { (consider(initial), ...); }, defaults);
  return found;
}

PropertyType PropertyRef::type() const { return accessor_->type(); }
bool PropertyRef::is_set() const { return is_required_ || !accessor_->is_blank(address_); }
bool PropertyRef::is_optional() const { return accessor_->is_optional(); }
PropertyValue PropertyRef::value() const { return accessor_->value(address_); }
std::span<const std::string_view> PropertyRef::options() const { return accessor_->options(); }
std::type_index PropertyRef::record_type() const { return accessor_->contents(address_).first; }
const void* PropertyRef::contents() const { return accessor_->contents(address_).second; }
std::size_t PropertyRef::size() const { return accessor_->size(address_); }
PropertyRef PropertyRef::operator[](std::size_t index) const { return accessor_->child(address_, index); }

std::optional<std::size_t> PropertyRef::index_of(std::string_view segment) const {
  if (type() == PropertyType::list) {
    const auto index = static_cast<std::size_t>(io::parse_integer(segment).value_or(-1));
    return index < size() ? std::optional(index) : std::nullopt;
  }
  for (std::size_t i = 0; i < size(); ++i) {
    if ((*this)[i].key() == segment) return i;
  }
  return std::nullopt;
}

std::optional<PropertyRef> PropertyRef::find(std::string_view path) const {
  if (path.empty()) return *this;
  const auto index = index_of(take_segment(path));
  return index ? (*this)[*index].find(path) : std::nullopt;
}

MutableProperty::MutableProperty(ItemRecord& record) : PropertyRef(property_of(record)) {}

// The cast is safe, since a `MutableProperty` is only ever made from a record that is not const.
void* MutableProperty::address() const { return const_cast<void*>(address_); }

MutableProperty MutableProperty::at(std::size_t index) const {
  ensure_set();
  return MutableProperty((*this)[index]);
}

MutableProperty MutableProperty::descend(std::string_view path) const {
  if (path.empty()) return *this;
  const std::size_t index = index_of(take_segment(path)).value();
  return at(index).descend(path);
}

void MutableProperty::set(const PropertyValue& value) const { accessor_->set(address(), value); }
void MutableProperty::copy(const PropertyRef& other) const { accessor_->copy(address(), other.address_); }
void MutableProperty::ensure_set() const { accessor_->ensure_set(address()); }
void MutableProperty::clear() const { accessor_->clear(address()); }
void MutableProperty::append() const { accessor_->append(address()); }
void MutableProperty::erase(std::size_t index) const { accessor_->erase(address(), index); }
void MutableProperty::swap_with_next(std::size_t index) const { accessor_->swap_with_next(address(), index); }

void MutableProperty::prune(std::string_view path) const {
  if (!is_set()) return;
  if (const auto index = path.empty() ? std::nullopt : index_of(take_segment(path))) at(*index).prune(path);
  accessor_->prune(address());
}

std::string join_path(std::string_view path, std::string_view segment) {
  return std::string(path) + (path.empty() ? "" : ".") + std::string(segment);
}

std::string_view parent_of(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  return path.substr(0, dot == std::string_view::npos ? 0 : dot);
}

std::string_view last_segment_of(std::string_view path) { return path.substr(path.rfind('.') + 1); }

}  // namespace surefoot::editor
