#include "model/gltf/buffers.hpp"

#include "model/gltf/meshopt.hpp"
#include "model/gltf/uri.hpp"

namespace surefoot::models {

View Buffers::view(const Field& reference) {
  const Field views = root_["bufferViews"];
  const std::size_t index = reference.index_in(views);
  const Field view = views.at(index);
  const std::size_t stride = view["byteStride"].whole_or(0);
  const Field compression = compression_of(view);
  if (!compression) return {slice(view), stride};
  if (!decompressed_views_.contains(index)) {
    decompressed_views_[index] = decode_meshopt(compression, slice(compression), budget_);
  }
  return {decompressed_views_[index], stride};
}

Field Buffers::compression_of(const Field& view) const {
  Field compression = view["extensions"]["EXT_meshopt_compression"];
  if (compression) return compression;
  // The KHR form may use a codec newer than the installed decoder, so a plain copy is preferred where there is one.
  const Field buffers = root_["buffers"];
  const bool has_plain_copy = static_cast<bool>(buffers.at(view["buffer"].index_in(buffers))["uri"]);
  return has_plain_copy ? compression : view["extensions"]["KHR_meshopt_compression"];
}

std::string_view Buffers::slice(const Field& range) {
  const std::string_view bytes = buffer(range["buffer"]);
  const std::uint64_t offset = range["byteOffset"].whole_or(0);
  const std::uint64_t length = range["byteLength"].whole();
  if (offset + length > bytes.size()) {
    range.refuse("ends at byte " + std::to_string(offset + length) + ", beyond the " + std::to_string(bytes.size()) +
                 " bytes of its buffer");
  }
  return bytes.substr(offset, length);
}

std::string_view Buffers::buffer(const Field& reference) {
  const Field buffers = root_["buffers"];
  const std::size_t index = reference.index_in(buffers);
  const Field buffer = buffers.at(index);
  const Field uri = buffer["uri"];
  if (!uri && (index != 0 || !binary_)) buffer.refuse("has no uri, and is not the binary chunk of a GLB");
  if (uri && !buffers_.contains(index)) buffers_[index] = read_uri(uri, options_, budget_);
  const std::string_view bytes = uri ? std::string_view(buffers_[index]) : binary_.value_or("");
  const std::uint64_t length = buffer["byteLength"].whole_or(0);
  if (length > bytes.size()) {
    buffer.refuse("its data is cut off: " + std::to_string(bytes.size()) + " bytes of " + std::to_string(length));
  }
  return bytes;
}

}  // namespace surefoot::models
