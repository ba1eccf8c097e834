#include "import/gltf/buffers.hpp"

#include "import/gltf/meshopt.hpp"
#include "import/gltf/uri.hpp"
#include "import/parse_error.hpp"
#include "io/errors.hpp"

namespace surefoot::import {

BufferView Buffers::view(const JsonField& reference) {
  const JsonField views = root_["bufferViews"];
  const std::size_t index = reference.index_in(views);
  const JsonField view = views.at(index);
  const std::size_t stride = view["byteStride"].whole_or(0);
  const JsonField extensions = view["extensions"];
  const JsonField older = extensions["EXT_meshopt_compression"];
  const JsonField compression = older ? older : extensions["KHR_meshopt_compression"];
  if (!compression) return {slice(view), stride};
  if (!decompressed_views_.contains(index)) {
    decompressed_views_[index] =
        options_.has_decoders ? decode_meshopt(compression, slice(compression), budget_) : std::nullopt;
  }
  if (const std::optional<std::string>& bytes = decompressed_views_[index]) return {*bytes, stride};
  return {fallback_data(view, compression), stride};
}

std::string_view Buffers::fallback_data(const JsonField& view, const JsonField& compression) {
  try {
    return slice(view);
  } catch (const ParseError& thrown) {
    const std::string cause = options_.has_decoders
                                  ? "the data is damaged, or newer than the installed meshoptimizer reads; export the "
                                    "model again with \"gltfpack -c\" in place of -cz, or without compression"
                                  : "this build of Surefoot cannot read meshopt compression; export the model without "
                                    "it, or with \"gltfpack -cf\", which adds a plain copy";
    const bool names_a_copy = static_cast<bool>(root_["buffers"].at(view["buffer"].whole())["uri"]);
    compression.fail(
        io::unsupported(names_a_copy ? cause + ". Its plain copy cannot be read: " + thrown.error.message : cause));
  }
}

std::string_view Buffers::slice(const JsonField& range) {
  const std::string_view bytes = buffer(range["buffer"]);
  const std::uint64_t offset = range["byteOffset"].whole_or(0);
  const std::uint64_t length = range["byteLength"].whole();
  if (offset + length > bytes.size()) {
    range.fail("ends at byte " + std::to_string(offset + length) + ", beyond the " + std::to_string(bytes.size()) +
               " bytes of its buffer");
  }
  return bytes.substr(offset, length);
}

std::string_view Buffers::buffer(const JsonField& reference) {
  const JsonField buffers = root_["buffers"];
  const std::size_t index = reference.index_in(buffers);
  const JsonField buffer = buffers.at(index);
  const JsonField uri = buffer["uri"];
  if (!uri && (index != 0 || !binary_)) buffer.fail("has no uri, and is not the binary chunk of a GLB");
  if (uri && !buffers_.contains(index)) buffers_[index] = read_uri(uri, options_, budget_);
  const std::string_view bytes = uri ? std::string_view(buffers_[index]) : binary_.value_or("");
  const std::uint64_t length = buffer["byteLength"].whole_or(0);
  if (length > bytes.size()) {
    buffer.fail("its data is cut off: " + std::to_string(bytes.size()) + " bytes of " + std::to_string(length));
  }
  return bytes;
}

}  // namespace surefoot::import
