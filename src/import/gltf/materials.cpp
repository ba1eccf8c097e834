#include "import/gltf/materials.hpp"

#include <numbers>

#include "import/gltf/uri.hpp"
#include "import/looks.hpp"
#include "io/text.hpp"

namespace surefoot::import {

void Materials::apply(const JsonField& primitive, const AttributeReader& read, Geometry& geometry) {
  MaterialBinding binding;
  if (const JsonField material = primitive["material"]) run_or_warn(look_, [&] { binding = binding_of(material); });
  geometry.material = binding.material;
  geometry.shades.resize(geometry.vertices.size());
  const auto fill = [&](const std::string& name, const auto& set) {
    if (!primitive["attributes"][name]) return;
    run_or_warn(look_, [&] {
      const std::vector<AttributeValue> values = read(name);
      for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
        set(geometry.shades[vertex], vector_of(values[vertex]));
      }
    });
  };
  fill("NORMAL", [](ModelShade& shade, const Vec3& value) { shade.normal = as_normal(value); });
  fill("COLOR_0", [](ModelShade& shade, const Vec3& value) {
    shade.color = {saturate(value.x), saturate(value.y), saturate(value.z)};
  });
  fill(binding.uv_attribute, [&](ModelShade& shade, const Vec3& value) {
    const Vec3 point{value.x, value.y, 1};
    shade.uv = {as_uv(dot(binding.u, point)), as_uv(dot(binding.v, point))};
  });
}

Materials::MaterialBinding Materials::binding_of(const JsonField& reference) {
  const JsonField list = gltf_.root["materials"];
  const std::size_t index = reference.index_in(list);
  if (const auto known = bindings_.find(index); known != bindings_.end()) return known->second;
  MaterialBinding binding{.material = static_cast<std::uint32_t>(look_.materials.size())};
  ModelMaterial& material = look_.materials.emplace_back();
  run_or_warn(look_, [&] { read_material(list.at(index), material, binding); });
  return bindings_[index] = binding;
}

void Materials::read_material(const JsonField& field, ModelMaterial& material, MaterialBinding& binding) {
  material.name = field["name"].text_or("");
  material.unlit = static_cast<bool>(field["extensions"]["KHR_materials_unlit"]);
  const std::string_view mode = field["alphaMode"].text_or("OPAQUE");
  material.blends = mode == "BLEND";
  if (mode == "MASK") material.alpha_cut_off = saturate(field["alphaCutoff"] ? field["alphaCutoff"].number() : 0.5);

  const JsonField glossy = field["extensions"]["KHR_materials_pbrSpecularGlossiness"];
  const JsonField metallic = field["pbrMetallicRoughness"];
  const auto color = (glossy ? glossy["diffuseFactor"] : metallic["baseColorFactor"]).numbers_or<4>({1, 1, 1, 1});
  material.color = {saturate(color[0]), saturate(color[1]), saturate(color[2]), saturate(color[3])};

  const JsonField info = glossy ? glossy["diffuseTexture"] : metallic["baseColorTexture"];
  if (!info) return;
  const JsonField transform = info["extensions"]["KHR_texture_transform"];
  binding.uv_attribute = "TEXCOORD_" + std::to_string(transform["texCoord"].whole_or(info["texCoord"].whole_or(0)));
  const auto offset = transform["offset"].numbers_or<2>({0, 0});
  const auto scale = transform["scale"].numbers_or<2>({1, 1});
  const double degrees = transform["rotation"] ? as_uv(transform["rotation"].number()) * 180.0 / std::numbers::pi : 0;
  binding.u = {scale[0] * cos_degrees(degrees), scale[1] * sin_degrees(degrees), offset[0]};
  binding.v = {-scale[0] * sin_degrees(degrees), scale[1] * cos_degrees(degrees), offset[1]};

  const JsonField textures = gltf_.root["textures"];
  const JsonField texture = textures.at(info["index"].index_in(textures));
  const JsonField webp = texture["extensions"]["EXT_texture_webp"]["source"];
  if (!texture["source"] && !webp) texture.fail("has no PNG, JPEG or WebP source");
  material.image = image_of(texture["source"] ? texture["source"] : webp);
}

std::optional<std::size_t> Materials::image_of(const JsonField& reference) {
  const JsonField list = gltf_.root["images"];
  const std::size_t index = reference.index_in(list);
  const auto [entry, is_new] = images_.try_emplace(index);
  if (!is_new) return entry->second;
  const JsonField field = list.at(index);
  ModelImage image{.name = field.path()};
  if (const JsonField uri = field["uri"]) {
    image.bytes = read_uri(uri, gltf_.options, gltf_.budget);
    if (!uri.text().starts_with("data:")) image.name += " (" + io::quote(uri.text()) + ")";
  } else {
    const std::string_view bytes = gltf_.buffers.view(field["bufferView"]).bytes;
    gltf_.budget.spend(bytes.size(), field.path());
    image.bytes = bytes;
  }
  entry->second = look_.images.size();
  look_.images.push_back(std::move(image));
  return entry->second;
}

}  // namespace surefoot::import
