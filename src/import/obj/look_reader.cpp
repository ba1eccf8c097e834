#include "import/obj/look_reader.hpp"

#include <cmath>

#include "import/external_files.hpp"
#include "import/looks.hpp"
#include "io/encoding.hpp"
#include "io/errors.hpp"
#include "io/text.hpp"

namespace surefoot::import {
namespace {

constexpr std::int64_t no_entry = -1;

/// Takes up to three numbers from `word` on, and leaves it as the word after them.
Vec3 take_numbers(ObjTokenizer& text, std::string_view& word, Vec3 numbers) {
  for (double* part : {&numbers.x, &numbers.y, &numbers.z}) {
    const std::optional<double> number = io::parse_localized_number(word);
    if (!number) break;
    *part = *number;
    word = text.next_word();
  }
  return numbers;
}

/// OBJ and MTL colors are in sRGB.
float srgb_to_linear(double number) {
  const double share = saturate(number);
  return saturate(share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4));
}

std::array<float, 3> vertex_color(ObjTokenizer& text, std::string_view word) {
  take_numbers(text, word, {});
  const Vec3 color = take_numbers(text, word, {0, 0, -1});
  // One number after the position is a weight.
  if (color.z < 0) return {1, 1, 1};
  return {srgb_to_linear(color.x), srgb_to_linear(color.y), srgb_to_linear(color.z)};
}

/// Takes the next number of a corner off its front.
std::int64_t take_entry(const ObjTokenizer& text, std::string_view& corner, std::int64_t so_far, std::int64_t count) {
  const std::size_t slash = corner.find('/');
  corner = slash == std::string_view::npos ? "" : corner.substr(slash + 1);
  const std::string_view word = corner.substr(0, corner.find('/'));
  // Tools that strip the normals or texture coordinates from a file often leave the faces as they were.
  if (word.empty() || count == 0) return no_entry;
  const std::int64_t number = io::parse_integer(word).value_or(0);
  const std::int64_t entry = number > 0 ? number - 1 : so_far + number;
  if (number == 0 || entry < 0 || entry >= count)
    text.fail("there is no normal or texture coordinate " + io::quote(word));
  return entry;
}

}  // namespace

ObjLookReader::ObjLookReader(std::string_view whole, const ImportOptions& options)
    : options_(options), look_(*options.look), budget_(options.limits) {
  for (ObjTokenizer text(whole); text.next_statement();) {
    const std::string_view keyword = text.keyword();
    if (keyword == "mtllib") read_libraries(text);
    if (keyword != "v" && keyword != "vn" && keyword != "vt") continue;
    std::string_view word = text.next_word();
    if (keyword == "v") {
      colors_.push_back(vertex_color(text, word));
    } else {
      (keyword == "vn" ? normals_ : uvs_).push_back(take_numbers(text, word, {}));
    }
  }
}

void ObjLookReader::follow(const ObjTokenizer& text) {
  if (text.keyword() == "vn") ++normals_so_far_;
  if (text.keyword() == "vt") ++uvs_so_far_;
  if (text.keyword() != "usemtl") return;
  const auto found = materials_.find(text.name());
  material_ = found != materials_.end() ? found->second : 0;
}

std::uint32_t ObjLookReader::vertex_of(const ObjTokenizer& text, std::string_view corner, std::uint32_t vertex,
                                       const Vec3& position) {
  std::int64_t uv = no_entry;
  std::int64_t normal = no_entry;
  run_or_warn(look_, [&] {
    uv = take_entry(text, corner, uvs_so_far_, std::ssize(uvs_));
    normal = take_entry(text, corner, normals_so_far_, std::ssize(normals_));
  });
  const auto [entry, is_new] =
      known_.try_emplace({vertex, uv, normal, material_}, static_cast<std::uint32_t>(positions_.size()));
  if (!is_new) return entry->second;
  positions_.push_back(position);
  ModelShade& shade = look_.shades.emplace_back();
  shade.color = colors_[vertex];
  if (normal != no_entry) shade.normal = as_normal(normals_[normal]);
  const auto& [scale, offset] = uv_transforms_[material_];
  // OBJ measures from the bottom of the image.
  if (uv != no_entry) shade.uv = {as_uv(uvs_[uv].x * scale.x + offset.x), as_uv(1 - (uvs_[uv].y * scale.y + offset.y))};
  return entry->second;
}

void ObjLookReader::add_triangles(std::size_t count) {
  look_.triangle_materials.insert(look_.triangle_materials.end(), count, material_);
}

// The format separates several names by spaces, but exporters write one name with spaces in it.
void ObjLookReader::read_libraries(ObjTokenizer& text) {
  std::string name;
  for (auto word = text.next_word_of_name(); !word.empty() || !name.empty(); word = text.next_word_of_name()) {
    if (!word.empty()) name.append(name.empty() ? "" : " ").append(word);
    if (!word.empty() && !io::lower_case(word).ends_with(".mtl")) continue;
    run_or_warn(look_, [&] { read_library(name, text.location()); });
    name.clear();
  }
}

void ObjLookReader::read_library(const std::string& name, const std::string& location) {
  constexpr std::size_t most_libraries = 1024;
  if (std::count(libraries_.begin(), libraries_.end(), name) > 0) return;
  if (libraries_.size() == most_libraries) throw ParseError(location, too_many("material libraries", most_libraries));
  libraries_.push_back(name);
  ExternalFile file = read_external_file(name, location, options_.folder, options_, budget_);
  const Result<std::string> whole = io::to_unchecked_utf8(std::move(file.bytes));
  if (!whole) throw ParseError(location, io::with_location(io::quote(name), whole.error()));
  bool is_in_material = false;
  for (ObjTokenizer text(*whole); text.next_statement();) {
    if (text.keyword() == "newmtl") {
      look_.materials.push_back({.name = std::string(text.name())});
      materials_[look_.materials.back().name] = static_cast<std::uint32_t>(uv_transforms_.size());
      uv_transforms_.push_back(uv_transforms_.front());
      is_in_material = true;
    } else if (is_in_material && text.keyword() == "kd") {
      std::string_view word = text.next_word();
      const double grey = io::parse_localized_number(word).value_or(1);
      const Vec3 color = take_numbers(text, word, {grey, grey, grey});
      look_.materials.back().color = {srgb_to_linear(color.x), srgb_to_linear(color.y), srgb_to_linear(color.z), 1};
    } else if (is_in_material && text.keyword() == "map_kd") {
      run_or_warn(look_,
                  [&] { read_texture(text, file.path.parent_path(), io::quote(name) + ", " + text.location()); });
    }
  }
}

void ObjLookReader::read_texture(ObjTokenizer& text, const std::filesystem::path& folder, const std::string& location) {
  auto& [scale, offset] = uv_transforms_.back();
  std::string_view word = text.next_word();
  while (word.starts_with('-')) {
    const std::string_view option = word;
    word = text.next_word();
    if (!io::parse_localized_number(word)) {
      word = text.next_word();
      continue;
    }
    const Vec3 numbers = take_numbers(text, word, option == "-s" ? scale : Vec3{});
    if (option == "-s") scale = numbers;
    if (option == "-o") offset = numbers;
  }
  std::string name(word);
  // A comment may follow at once.
  const std::string_view rest = text.name();
  if (!text.next_word_of_name().empty()) name.append(" ").append(rest);
  const std::filesystem::path as_named = folder / name;
  if (!images_.contains(as_named)) {
    ExternalFile file = read_external_file(name, location, folder, options_, budget_);
    const auto [image, is_new] = images_.try_emplace(file.path, look_.images.size());
    if (is_new) look_.images.push_back({io::quote(name), std::move(file.bytes)});
    images_[as_named] = image->second;
  }
  look_.materials.back().image = images_[as_named];
}

}  // namespace surefoot::import
