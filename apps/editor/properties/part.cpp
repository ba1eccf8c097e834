#include "editor/properties/part.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "editor/properties/samples.hpp"
#include "io/text.hpp"
#include "level/schema.hpp"

namespace surefoot::editor {

/// What can be done with the values of one type.
class Access {
 public:
  virtual ~Access() = default;

  [[nodiscard]] virtual Sort sort() const = 0;
  [[nodiscard]] virtual bool is_optional() const = 0;
  [[nodiscard]] virtual std::span<const std::string_view> words() const = 0;
  [[nodiscard]] virtual bool is_blank(const void* place) const = 0;
  [[nodiscard]] virtual Value value(const void* place) const = 0;
  [[nodiscard]] virtual std::pair<std::type_index, const void*> contents(const void* place) const = 0;
  [[nodiscard]] virtual std::size_t size(const void* place) const = 0;
  [[nodiscard]] virtual Part child(const void* place, std::size_t index) const = 0;

  virtual void set(void* place, const Value& value) const = 0;
  virtual void copy(void* place, const void* other) const = 0;
  virtual void state(void* place) const = 0;
  virtual void clear(void* place) const = 0;
  virtual void prune(void* place) const = 0;
  virtual void append(void* place) const = 0;
  virtual void erase(void* place, std::size_t index) const = 0;
  virtual void swap_with_next(void* place, std::size_t index) const = 0;

  template <class Stored>
  [[nodiscard]] static Part part(const Stored& stored, std::string_view key = {}, bool is_required = true);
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
template <class Bare>
struct Unwrapped<std::optional<Bare>> {
  using Type = Bare;
};

template <class Bare>
constexpr Sort sort_for() {
  if (std::is_same_v<Bare, bool>) return Sort::flag;
  if (std::is_same_v<Bare, double>) return Sort::number;
  if (std::is_same_v<Bare, std::int64_t>) return Sort::whole;
  if (std::is_same_v<Bare, std::string>) return Sort::text;
  if (std::is_same_v<Bare, Vec3>) return Sort::vector;
  if (std::is_same_v<Bare, IndexedTriangle>) return Sort::corners;
  if (std::is_same_v<Bare, LevelColor>) return Sort::color;
  if (std::is_same_v<Bare, Layers>) return Sort::layers;
  if (std::is_enum_v<Bare>) return Sort::choice;
  if (is_a<Bare, std::variant>) return Sort::kind;
  return is_a<Bare, std::vector> ? Sort::list : Sort::record;
}

template <class Type>
constexpr auto fields_of() {
  // In the file, a character's name is its key.
  if constexpr (std::is_same_v<Type, LevelCharacter>) {
    return std::tuple_cat(std::make_tuple(level::Field{"name", &Type::name, level::Need::required}),
                          level::Schema<Type>::fields);
  } else {
    return level::Schema<Type>::fields;
  }
}

template <class Bare>
constexpr bool has_only_optional_fields() {
  if constexpr (level::IsRecord<Bare>) {
    return std::apply([](const auto&... field) { return ((field.need == level::Need::optional) && ...); },
                      fields_of<Bare>());
  }
  return false;
}

template <class Variant>
struct Kinds;
template <class... Each>
struct Kinds<std::variant<Each...>> {
  static constexpr std::array names{level::Schema<Each>::type...};
  static std::variant<Each...> blank(std::size_t index) { return std::array{std::variant<Each...>(Each{})...}[index]; }
};

template <class Whole>
Whole whole_in(double number, double least, double most) {
  return std::isnan(number) ? 0 : static_cast<Whole>(std::round(std::clamp(number, least, most)));
}

std::uint32_t corner_in(double number) {
  return whole_in<std::uint32_t>(number, 0, std::numeric_limits<std::uint32_t>::max());
}

template <class Stored>
class AccessTo final : public Access {
  using Bare = typename Unwrapped<Stored>::Type;
  static constexpr Sort bare_sort = sort_for<Bare>();
  static constexpr bool is_wrapped = is_a<Stored, std::optional>;
  static constexpr bool is_implied = has_only_optional_fields<Bare>();

 public:
  [[nodiscard]] Sort sort() const override { return bare_sort; }
  [[nodiscard]] bool is_optional() const override { return is_wrapped && !is_implied; }

  [[nodiscard]] std::span<const std::string_view> words() const override {
    if constexpr (bare_sort == Sort::choice) return level::Choices<Bare>::names;
    if constexpr (bare_sort == Sort::kind) return Kinds<Bare>::names;
    return {};
  }

  [[nodiscard]] bool is_blank(const void* place) const override {
    if constexpr (is_wrapped) {
      return !stored(place).has_value();
    } else if constexpr (bare_sort == Sort::list) {
      return stored(place).empty();
    } else {
      return stored(place) == Stored{};
    }
  }

  [[nodiscard]] Value value(const void* place) const override {
    [[maybe_unused]] const Bare& now = bare(place);
    if constexpr (bare_sort == Sort::whole) {
      return static_cast<double>(now);
    } else if constexpr (bare_sort == Sort::corners) {
      return Vec3{static_cast<double>(now[0]), static_cast<double>(now[1]), static_cast<double>(now[2])};
    } else if constexpr (bare_sort == Sort::choice) {
      return std::string(level::word_for(now));
    } else if constexpr (bare_sort == Sort::kind) {
      return std::string(words()[now.index()]);
    } else if constexpr (bare_sort == Sort::record || bare_sort == Sort::list) {
      return {};
    } else {
      return now;
    }
  }

  [[nodiscard]] std::pair<std::type_index, const void*> contents(const void* place) const override {
    if constexpr (bare_sort == Sort::kind) {
      const Part kind = kind_in(place);
      return {kind.type(), std::visit([](const auto& each) -> const void* { return &each; }, bare(place))};
    }
    return {typeid(Bare), &bare(place)};
  }

  [[nodiscard]] std::size_t size(const void* place) const override {
    if (is_optional() && is_blank(place)) return 0;
    if constexpr (bare_sort == Sort::list) return bare(place).size();
    if constexpr (bare_sort == Sort::kind) return kind_in(place).size();
    if constexpr (bare_sort == Sort::record) return std::tuple_size_v<decltype(fields_of<Bare>())>;
    return 0;
  }

  [[nodiscard]] Part child(const void* place, [[maybe_unused]] std::size_t index) const override {
    if constexpr (bare_sort == Sort::list) return part(bare(place)[index]);
    if constexpr (bare_sort == Sort::kind) return kind_in(place)[index];
    Part found = part(stored(place));
    if constexpr (bare_sort == Sort::record) {
      [[maybe_unused]] const auto consider = [&](const auto& field) {
        if (index-- == 0) found = part(bare(place).*field.member, field.name, field.need == level::Need::required);
      };
      static constexpr auto fields = fields_of<Bare>();
      std::apply([&](const auto&... field) { (consider(field), ...); }, fields);
    }
    return found;
  }

  void set([[maybe_unused]] void* place, [[maybe_unused]] const Value& value) const override {
    if constexpr (bare_sort == Sort::whole) {
      // No greater one could be read from a file again.
      constexpr double most = level::max_magnitude;
      if (const auto* number = std::get_if<double>(&value)) bare(place) = whole_in<Bare>(*number, -most, most);
    } else if constexpr (bare_sort == Sort::corners) {
      if (const auto* at = std::get_if<Vec3>(&value))
        bare(place) = {corner_in(at->x), corner_in(at->y), corner_in(at->z)};
    } else if constexpr (bare_sort == Sort::choice) {
      if (const auto index = place_of_word(value)) bare(place) = static_cast<Bare>(*index);
    } else if constexpr (bare_sort == Sort::kind) {
      if (const auto index = place_of_word(value)) bare(place) = Kinds<Bare>::blank(*index);
    } else if constexpr (bare_sort != Sort::record && bare_sort != Sort::list) {
      if (const auto* same = std::get_if<Bare>(&value)) bare(place) = *same;
    }
  }

  void copy(void* place, const void* other) const override { *static_cast<Stored*>(place) = stored(other); }
  void state(void* place) const override { bare(place); }
  void clear(void* place) const override { *static_cast<Stored*>(place) = Stored{}; }

  void prune([[maybe_unused]] void* place) const override {
    if constexpr (is_wrapped && is_implied) {
      if (stored(place) == Bare{}) clear(place);
    }
  }

  void append([[maybe_unused]] void* place) const override {
    if constexpr (bare_sort == Sort::list) bare(place).emplace_back();
  }

  void erase([[maybe_unused]] void* place, [[maybe_unused]] std::size_t index) const override {
    if constexpr (bare_sort == Sort::list) bare(place).erase(bare(place).begin() + index);
  }

  void swap_with_next([[maybe_unused]] void* place, [[maybe_unused]] std::size_t index) const override {
    if constexpr (bare_sort == Sort::list) std::swap(bare(place)[index], bare(place)[index + 1]);
  }

 private:
  static const Stored& stored(const void* place) { return *static_cast<const Stored*>(place); }

  static const Bare& bare(const void* place) {
    if constexpr (is_wrapped) {
      static const Bare blank{};
      return stored(place) ? *stored(place) : blank;
    } else {
      return stored(place);
    }
  }

  static Bare& bare(void* place) {
    Stored& own = *static_cast<Stored*>(place);
    if constexpr (is_wrapped) {
      return own ? *own : own.emplace();
    } else {
      return own;
    }
  }

  static Part kind_in(const void* place) {
    return std::visit([](const auto& kind) { return part(kind); }, bare(place));
  }

  [[nodiscard]] std::optional<std::size_t> place_of_word(const Value& value) const {
    const auto* word = std::get_if<std::string>(&value);
    const auto found = word != nullptr ? std::find(words().begin(), words().end(), *word) : words().end();
    return found == words().end() ? std::nullopt : std::optional<std::size_t>(found - words().begin());
  }
};

/// Takes the first step off a path.
std::string_view take_step(std::string_view& path) {
  const std::string_view step = path.substr(0, path.find('.'));
  path.remove_prefix(std::min(step.size() + 1, path.size()));
  return step;
}

}  // namespace

template <class Stored>
Part Access::part(const Stored& stored, std::string_view key, bool is_required) {
  static const AccessTo<Stored> access;
  return {access, &stored, key, is_required};
}

template <class Whole>
Part Part::of(const Whole& whole) {
  return Access::part(whole);
}

template Part Part::of(const LevelObject&);
template Part Part::of(const LevelPlayer&);
template Part Part::of(const LevelCharacter&);
template Part Part::of(const LevelRule&);
template Part Part::of(const LevelScatter&);
template Part Part::of(const LevelIntent&);
template Part Part::of(const Level&);

std::optional<Part> sample_of(const Samples& samples, std::type_index type) {
  std::optional<Part> found;
  const auto consider = [&](const auto& sample) {
    if (type == typeid(sample)) found = Access::part(sample);
  };
  std::apply([&](const auto&... sample) { (consider(sample), ...); }, samples);
  return found;
}

Sort Part::sort() const { return access_->sort(); }
bool Part::is_stated() const { return is_required_ || !access_->is_blank(place_); }
bool Part::is_optional() const { return access_->is_optional(); }
Value Part::value() const { return access_->value(place_); }
std::span<const std::string_view> Part::words() const { return access_->words(); }
std::type_index Part::type() const { return access_->contents(place_).first; }
const void* Part::contents() const { return access_->contents(place_).second; }
std::size_t Part::size() const { return access_->size(place_); }
Part Part::operator[](std::size_t index) const { return access_->child(place_, index); }

std::optional<std::size_t> Part::index_of(std::string_view step) const {
  if (sort() == Sort::list) {
    const auto index = static_cast<std::size_t>(io::parse_integer(step).value_or(-1));
    return index < size() ? std::optional(index) : std::nullopt;
  }
  for (std::size_t i = 0; i < size(); ++i) {
    if ((*this)[i].key() == step) return i;
  }
  return std::nullopt;
}

std::optional<Part> Part::find(std::string_view path) const {
  if (path.empty()) return *this;
  const auto index = index_of(take_step(path));
  return index ? (*this)[*index].find(path) : std::nullopt;
}

Slot::Slot(Record& record) : Part(std::visit([](const auto& whole) { return Part::of(whole); }, record)) {}

// A slot is made only from what may be changed.
void* Slot::place() const { return const_cast<void*>(place_); }

Slot Slot::at(std::size_t index) const {
  state();
  return Slot((*this)[index]);
}

Slot Slot::reach(std::string_view path) const {
  if (path.empty()) return *this;
  const std::size_t index = index_of(take_step(path)).value();
  return at(index).reach(path);
}

void Slot::set(const Value& value) const { access_->set(place(), value); }
void Slot::copy(const Part& other) const { access_->copy(place(), other.place_); }
void Slot::state() const { access_->state(place()); }
void Slot::clear() const { access_->clear(place()); }
void Slot::append() const { access_->append(place()); }
void Slot::erase(std::size_t index) const { access_->erase(place(), index); }
void Slot::swap_with_next(std::size_t index) const { access_->swap_with_next(place(), index); }

void Slot::prune(std::string_view path) const {
  if (!is_stated()) return;
  if (const auto index = path.empty() ? std::nullopt : index_of(take_step(path))) at(*index).prune(path);
  access_->prune(place());
}

std::string joined(std::string_view path, std::string_view step) {
  return std::string(path) + (path.empty() ? "" : ".") + std::string(step);
}

std::string_view parent_of(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  return path.substr(0, dot == std::string_view::npos ? 0 : dot);
}

std::string_view last_step_of(std::string_view path) { return path.substr(path.rfind('.') + 1); }

}  // namespace surefoot::editor
