#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <type_traits>

#include "base/hash.hpp"
#include "io/file.hpp"
#include "level/files.hpp"
#include "level/schema.hpp"
#include "surefoot/height_map.hpp"
#include "surefoot/model.hpp"
#include "surefoot/modes.hpp"
#include "surefoot/recording.hpp"

// The hash follows the document's tables, so it takes in new fields by itself. A record is the sum of its stated
// fields, each hashed with its name, and kinds and choices are hashed as their words. So a level keeps its hash when a
// later release adds optional fields or kinds, or puts them in another order.

namespace surefoot {
namespace recording {
namespace {

constexpr std::array<std::string_view, 12> cosmetic_fields{"look",         "camera",   "intended", "title",
                                                           "instructions", "light",    "fog",      "wind",
                                                           "scatter",      "material", "group",    "bare"};

Result<std::uint64_t> model_hash(const std::filesystem::path& file, const FileSourcePtr& files) {
  const auto model = load_model(file, files);
  if (!model) return model.error();
  Digest digest;
  for (const ModelPart& part : model->parts) {
    if (!part.collides) continue;
    for (const IndexedTriangle& corners :
         std::span(model->triangles).subspan(part.first_triangle, part.triangle_count)) {
      for (const std::uint32_t corner : corners) digest.vector(model->vertices[corner]);
    }
  }
  for (const auto& [name, hull] : model->triggers) {
    digest.text(name);
    for (const auto& [a, b, c] : hull.triangles()) digest.vector(a).vector(b).vector(c);
  }
  return digest.value();
}

Result<std::uint64_t> image_hash(const std::filesystem::path& file, const FileSourcePtr& files) {
  // A RAW file is nothing but its samples, and the terrain's own fields say how they are laid out.
  if (is_raw_height_file(file)) {
    const auto bytes = io::read_file(file, level::max_file_bytes, files);
    if (!bytes) return bytes.error();
    return Digest().text(*bytes).value();
  }
  // With this range each height is the pixel's own 16-bit value.
  const auto map = load_height_map(file, 0, 65535, {}, files);
  if (!map) return map.error();
  Digest digest;
  digest.word(map->columns).word(map->rows);
  for (const float height : map->heights) digest.word(std::lround(height));
  return digest.value();
}

class LevelHasher {
 public:
  explicit LevelHasher(const Level& level) : level_(level) {}

  Result<std::uint64_t> hash() {
    std::uint64_t hash = of(level_);
    for (const auto& mode : level_.modes) hash = named(mode ? mode->name() : "", hash);
    if (error_) return *error_;
    return hash;
  }

 private:
  static std::uint64_t of(double number) { return Digest().number(number).value(); }
  static std::uint64_t of(const Vec3& vector) { return Digest().vector(vector).value(); }
  static std::uint64_t of(std::string_view text) { return Digest().text(text).value(); }
  static std::uint64_t of(const IndexedTriangle& at) { return Digest().word(at[0]).word(at[1]).word(at[2]).value(); }
  static std::uint64_t of(const LevelColor& color) { return of(IndexedTriangle{color.red, color.green, color.blue}); }

  template <class Integer>
  requires std::is_integral_v<Integer>
  static std::uint64_t of(Integer integer) { return static_cast<std::uint64_t>(integer); }

  template <class Enumeration>
  requires std::is_enum_v<Enumeration>
  static std::uint64_t of(Enumeration choice) { return of(level::enum_name(choice)); }

  template <class Value>
  std::uint64_t of(const std::optional<Value>& value) {
    return value ? of(*value) : 0;
  }

  template <class Item>
  std::uint64_t of(const std::vector<Item>& items) {
    Digest digest;
    for (const Item& item : items) digest.word(of(item));
    return digest.value();
  }

  /// The document keys characters by name, so their order must not matter.
  std::uint64_t of(const std::vector<LevelCharacter>& characters) {
    std::uint64_t sum = 0;
    for (const LevelCharacter& character : characters) sum += named(character.name, of(character));
    return sum;
  }

  template <class... Kinds>
  std::uint64_t of(const std::variant<Kinds...>& record) {
    return std::visit([&]<class Kind>(const Kind& kind) { return named(level::Schema<Kind>::type, of(kind)); }, record);
  }

  template <level::IsRecord Record>
  std::uint64_t of(const Record& record) {
    std::uint64_t sum = 0;
    level::for_each_field(record, [&]<class Value>(std::string_view name, const Value& value, level::Presence need) {
      const bool affects_play = std::count(cosmetic_fields.begin(), cosmetic_fields.end(), name) == 0;
      if (affects_play && (need == level::Presence::required || value != Value{}))
        sum += named(name, in(record, value));
    });
    return sum;
  }

  template <class Record, class Value>
  std::uint64_t in(const Record& /*record*/, const Value& value) {
    return of(value);
  }

  // A file is hashed by its contents, and not by its path.
  std::uint64_t in(const ModelShape& /*model*/, const std::string& file) { return of_file(file, models_, model_hash); }
  std::uint64_t in(const LevelHeightImage& /*image*/, const std::string& file) {
    return of_file(file, images_, image_hash);
  }

  template <class Read>
  std::uint64_t of_file(const std::string& name, std::map<std::string, std::uint64_t>& known, const Read& read) {
    const auto [entry, is_new] = known.try_emplace(name);
    if (!is_new || error_) return entry->second;
    if (const auto hash = read(level::file_of(name, level_), level_.files)) {
      entry->second = *hash;
    } else {
      error_ = hash.error();
    }
    return entry->second;
  }

  static std::uint64_t named(std::string_view name, std::uint64_t hash) {
    return Digest().text(name).word(hash).value();
  }

  const Level& level_;
  std::map<std::string, std::uint64_t> models_;
  std::map<std::string, std::uint64_t> images_;
  std::optional<Error> error_;
};

}  // namespace
}  // namespace recording

Result<std::uint64_t> level_hash(const Level& level) {
  if (auto error = validate(level)) return *error;
  return recording::LevelHasher(level).hash();
}

}  // namespace surefoot
