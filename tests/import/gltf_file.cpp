#include "import/gltf_file.hpp"

#include <nlohmann/json.hpp>

namespace surefoot::import {
namespace {

using nlohmann::json;

std::string word(std::size_t number) { return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(number)}); }

}  // namespace

GltfFile::GltfFile() : json_(std::make_unique<json>()) {
  set("", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})");
  set_positions({0, 0, 0, 1, 0, 0, 0, 1, 0});
}

GltfFile::~GltfFile() = default;

GltfFile& GltfFile::set(const std::string& pointer, std::string_view json) {
  (*json_)[json::json_pointer(pointer)] = json::parse(json);
  return *this;
}

std::size_t GltfFile::add_view(std::string_view bytes) {
  json& views = (*json_)["bufferViews"];
  views.push_back({{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}});
  binary_ += bytes;
  binary_.resize((binary_.size() + 3) / 4 * 4);
  set("/buffers/0/byteLength", binary_.size());
  return views.size() - 1;
}

std::size_t GltfFile::add_accessor(std::string_view bytes, int component_type, std::string_view type,
                                   std::size_t count) {
  const std::size_t view = add_view(bytes);
  json& accessors = (*json_)["accessors"];
  accessors.push_back({{"bufferView", view}, {"componentType", component_type}, {"type", type}, {"count", count}});
  return accessors.size() - 1;
}

GltfFile& GltfFile::set_positions(const std::vector<float>& coordinates) {
  return set("/meshes/0/primitives/0/attributes/POSITION",
             add_accessor(bytes_of(coordinates), 5126, "VEC3", coordinates.size() / 3));
}

GltfFile& GltfFile::set_indices(const std::vector<std::uint32_t>& indices) {
  return set("/meshes/0/primitives/0/indices", add_accessor(bytes_of(indices), 5125, "SCALAR", indices.size()));
}

std::string GltfFile::text() const { return json_->dump(); }

std::string GltfFile::glb() const {
  std::string document = text();
  document.resize((document.size() + 3) / 4 * 4, ' ');
  const std::string chunks =
      word(document.size()) + "JSON" + document + word(binary_.size()) + std::string("BIN\0", 4) + binary_;
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

Result<Model> GltfFile::read(const ImportLimits& limits) const {
  return read_model(glb(), ModelFormat::gltf, {.limits = limits});
}

}  // namespace surefoot::import
