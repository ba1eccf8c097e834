#include <algorithm>
#include <optional>
#include <utility>

#include "import/compact_vertices.hpp"
#include "import/ear_clipping.hpp"
#include "import/material_table.hpp"
#include "import/naming_rules.hpp"
#include "import/obj/look_reader.hpp"
#include "import/obj/tokenizer.hpp"
#include "import/parse_error.hpp"
#include "import/read.hpp"
#include "io/encoding.hpp"
#include "io/errors.hpp"
#include "io/text.hpp"

// There are three passes over the text: to check the limits before allocating, for the vertices, and for the faces,
// which may come before the vertices that they use.

namespace surefoot::import {
namespace {

struct ObjCounts {
  std::uint64_t vertices = 0;
  std::uint64_t triangles = 0;
};

// Exporters add statements of their own, so unknown ones are skipped. A garbled vertex or face is not: losing a
// vertex would shift every index after it.
void check_other_statement(const ObjTokenizer& text) {
  const std::string_view keyword = text.keyword();
  if (!io::is_utf8(keyword)) text.fail_at_word(keyword, "is not a statement");
  if (keyword == "surf")
    text.fail(io::unsupported("free-form surfaces are not supported; export the model as polygons"));
  if (keyword.size() > 1 && (keyword[0] == 'v' || keyword[0] == 'f') && keyword.find_first_of("0123456789+-.,;") == 1) {
    text.fail(io::quote(keyword) + " is not a statement; its words must be parted by spaces");
  }
}

ObjCounts count_elements(ObjTokenizer text, const ImportLimits& limits) {
  ObjCounts counts;
  while (text.next_statement()) {
    if (text.keyword() == "v") {
      if (++counts.vertices > limits.vertices()) text.fail(too_many("vertices", limits.vertices()));
    } else if (text.keyword() == "f") {
      for (std::uint64_t corners = 1; !text.next_word().empty(); ++corners) counts.triangles += corners >= 3 ? 1 : 0;
      if (counts.triangles > limits.triangles) text.fail(too_many("triangles", limits.triangles));
    } else {
      check_other_statement(text);
    }
  }
  return counts;
}

double read_coordinate(ObjTokenizer& text) {
  const std::string_view word = text.next_word();
  if (word.empty()) text.fail("a vertex needs 3 coordinates");
  if (const std::optional<double> number = io::parse_localized_number(word)) return *number;
  text.fail_at_word(word, "is not a finite number");
}

// A weight or a colour may follow the coordinates.
std::vector<Vec3> read_vertices(ObjTokenizer text, std::size_t count) {
  std::vector<Vec3> vertices;
  vertices.reserve(count);
  while (text.next_statement()) {
    if (text.keyword() == "v")
      vertices.push_back({read_coordinate(text), read_coordinate(text), read_coordinate(text)});
  }
  return vertices;
}

class FaceReader {
 public:
  FaceReader(std::string_view text, const ImportLimits& limits, Model& model, ObjLookReader* looks)
      : text_(text),
        limits_(limits),
        budget_(limits),
        ear_clipper_(limits.splitting_steps),
        model_(model),
        looks_(looks) {}

  void read() {
    while (text_.next_statement()) {
      const std::string_view keyword = text_.keyword();
      if (looks_ != nullptr) looks_->follow(text_);
      if (keyword == "v") ++vertices_so_far_;
      if (keyword == "f" && !object_excluded_ && !group_excluded_) read_face();
      if (keyword == "o") start_object(text_.name());
      if (keyword == "g") read_group();
      if (keyword == "usemtl") use_material(text_.name());
    }
    model_.materials = std::move(materials_).finish();
  }

  [[nodiscard]] const SceneNames& names() const { return names_; }

 private:
  // The faces of one `g` statement.
  struct Run {
    std::vector<std::string> group_names;
    std::string material;
    std::int64_t vertices_so_far = 0;
    SceneNames::Id group = SceneNames::none;
  };

  void start_object(std::string_view name) {
    object_name_ = name;
    object_ = SceneNames::none;
    object_excluded_ = is_excluded(name);
    group_names_.clear();
    group_excluded_ = false;
    last_run_ = {};
    part_is_open_ = false;
  }

  void use_material(std::string_view name) {
    material_ = name;
    material_number_.reset();
  }

  // The format separates names by spaces, but exporters also write one name with spaces in it. So the faces get
  // the whole text as their first name, and each word as a further one.
  void read_group() {
    group_names_.clear();
    if (const std::string_view whole = text_.name(); !whole.empty()) {
      group_names_.emplace_back(whole);
      for (auto word = text_.next_word_of_name(); !word.empty() && word != whole; word = text_.next_word_of_name()) {
        budget_.spend(SceneNames::bytes_for(word), text_.location());
        group_names_.emplace_back(word);
      }
    }
    group_excluded_ = std::any_of(group_names_.begin(), group_names_.end(), is_excluded);
    part_is_open_ = false;
  }

  void open_part() {
    if (model_.parts.size() >= limits_.nodes) text_.fail(too_many("objects and groups", limits_.nodes));
    const std::string& name = group_names_.empty() ? object_name_ : group_names_.front();
    budget_.spend(name.size() + material_.size() + SceneNames::bytes_for(name), text_.location());
    if (object_ == SceneNames::none) object_ = names_.add_object({object_name_}, SceneNames::none);
    // Some exporters state a group again for each of its materials. Otherwise the same name is a new group.
    const bool continues = last_run_.group != SceneNames::none && group_names_ == last_run_.group_names &&
                           material_ != last_run_.material && vertices_so_far_ == last_run_.vertices_so_far;
    const SceneNames::Id group = continues ? last_run_.group : names_.add_object(group_names_, object_);
    last_run_ = {group_names_, material_, vertices_so_far_, group};
    names_.add_part(object_, model_.parts.size());
    names_.add_part(group, model_.parts.size());
    model_.parts.push_back({.name = name, .first_triangle = model_.triangles.size()});
    part_is_open_ = true;
  }

  void read_face() {
    face_.clear();
    corners_.clear();
    for (auto word = text_.next_word(); !word.empty(); word = text_.next_word()) {
      face_.push_back(vertex_of(word));
      corners_.push_back(word);
    }
    // Exporters write a stray edge or point as a face. It has no area.
    if (face_.size() < 3) return;
    for (std::size_t corner = 0; looks_ != nullptr && corner < face_.size(); ++corner) {
      face_[corner] = looks_->vertex_of(text_, corners_[corner], face_[corner], model_.vertices[face_[corner]]);
    }
    if (!part_is_open_) open_part();
    if (!ear_clipper_.split(looks_ != nullptr ? looks_->positions() : model_.vertices, face_, model_.triangles)) {
      text_.fail(io::over_limit("splitting the concave faces takes " +
                                too_many("steps", limits_.splitting_steps).message +
                                "; export the model as triangles"));
    }
    model_.parts.back().triangle_count += face_.size() - 2;
    // Blender writes "(null)" for faces that have no material.
    if (!material_number_) material_number_ = materials_.number_of(material_ == "(null)" ? "" : material_);
    materials_.add_triangles(face_.size() - 2, *material_number_);
    if (looks_ != nullptr) looks_->add_triangles(face_.size() - 2);
  }

  // A corner is v, v/vt, v//vn or v/vt/vn. A negative v counts back from the latest vertex.
  [[nodiscard]] std::uint32_t vertex_of(std::string_view corner) const {
    const std::optional<std::int64_t> number = io::parse_integer(corner.substr(0, corner.find('/')));
    if (!number) text_.fail_at_word(corner, "is not a vertex number");
    if (*number == 0) text_.fail("vertex 0 is out of range: vertices are numbered from 1");
    const std::int64_t count = *number > 0 ? std::ssize(model_.vertices) : vertices_so_far_;
    const std::int64_t vertex = *number > 0 ? *number - 1 : count + *number;
    if (vertex < 0 || vertex >= count) {
      text_.fail("vertex " + std::to_string(*number) + " is out of range: there are " + std::to_string(count) +
                 (*number > 0 ? "" : " so far"));
    }
    return static_cast<std::uint32_t>(vertex);
  }

  ObjTokenizer text_;
  ImportLimits limits_;
  ByteBudget budget_;
  EarClipper ear_clipper_;
  Model& model_;
  ObjLookReader* looks_;
  SceneNames names_;
  std::vector<std::uint32_t> face_;
  std::vector<std::string_view> corners_;
  std::int64_t vertices_so_far_ = 0;
  std::string object_name_;
  SceneNames::Id object_ = SceneNames::none;
  std::vector<std::string> group_names_;
  std::string material_;
  // Set by the first face that uses `material_`, so that unused names are not kept.
  std::optional<std::uint16_t> material_number_;
  MaterialTable materials_;
  Run last_run_;
  bool object_excluded_ = false;
  bool group_excluded_ = false;
  bool part_is_open_ = false;
};

void drop_unused_vertices(Model& model) {
  const std::vector<std::uint32_t> used = compact_vertices(model.triangles, model.vertices.size());
  for (std::size_t vertex = 0; vertex < used.size(); ++vertex) model.vertices[vertex] = model.vertices[used[vertex]];
  model.vertices.resize(used.size());
}

// Zero bytes are what a compiler's .obj holds, and what a crash leaves in a file that was being saved.
void check_no_zero_bytes(std::string_view text) {
  const std::string_view before = text.substr(0, text.find('\0'));
  if (before.size() == text.size()) return;
  throw ParseError("line " + std::to_string(1 + std::count(before.begin(), before.end(), '\n')),
                   "a zero byte; the file is damaged or is not Wavefront OBJ text");
}

}  // namespace

Model read_obj(std::string bytes, const ImportOptions& options) {
  const Result<std::string> text = io::to_unchecked_utf8(std::move(bytes));
  if (!text) throw ParseError(text.error());
  check_no_zero_bytes(*text);
  const ObjCounts counts = count_elements(ObjTokenizer(*text), options.limits);
  Model model;
  model.vertices = read_vertices(ObjTokenizer(*text), counts.vertices);
  model.triangles.reserve(counts.triangles);
  std::optional<ObjLookReader> looks;
  if (options.look != nullptr) looks.emplace(*text, options);
  FaceReader faces(*text, options.limits, model, looks ? &*looks : nullptr);
  faces.read();
  if (looks) {
    model.vertices = std::move(looks->positions());
  } else {
    drop_unused_vertices(model);
  }
  faces.names().apply_rules(model, options.limits);
  if (options.look != nullptr) options.look->triangle_materials.resize(model.triangles.size());
  return model;
}

}  // namespace surefoot::import
