#include "import/gltf/buffers.hpp"

#include "import/gltf/meshopt.hpp"
#include "import/gltf/uri.hpp"
#include "import/refusal.hpp"

namespace surefoot::import {

View Buffers::view(const Field& reference) {
  const Field views = root_["bufferViews"];
  const std::size_t index = reference.index_in(views);
  const Field view = views.at(index);
  const std::size_t stride = view["byteStride"].whole_or(0);
  const Field extensions = view["extensions"];
  const Field older = extensions["EXT_meshopt_compression"];
  const Field compression = older ? older : extensions["KHR_meshopt_compression"];
  if (!compression) return {slice(view), stride};
  if (!decompressed_views_.contains(index)) {
    decompressed_views_[index] =
        options_.has_decoders ? decode_meshopt(compression, slice(compression), budget_) : std::nullopt;
  }
  if (const std::optional<std::string>& bytes = decompressed_views_[index]) return {*bytes, stride};
  return {plain_copy(view, compression), stride};
}

std::string_view Buffers::plain_copy(const Field& view, const Field& compression) {
  try {
    return slice(view);
  } catch (const Refusal& refusal) {
    const std::string cause = options_.has_decoders
                                  ? "the data is damaged, or newer than the installed meshoptimizer reads; export the "
                                    "model again with \"gltfpack -c\" in place of -cz, or without compression"
                                  : "this build of Surefoot cannot read meshopt compression; export the model without "
                                    "it, or with \"gltfpack -cf\", which adds a plain copy";
    const bool names_a_copy = static_cast<bool>(root_["buffers"].at(view["buffer"].whole())["uri"]);
    compression.refuse(names_a_copy ? cause + ". Its plain copy cannot be read: " + refusal.what() : cause);
  }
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

}  // namespace surefoot::import
