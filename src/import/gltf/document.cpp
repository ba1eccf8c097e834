#include "import/gltf/document.hpp"

#include "import/gltf/bytes.hpp"
#include "import/parse_error.hpp"
#include "io/errors.hpp"
#include "io/text.hpp"

namespace surefoot::import {
namespace {

constexpr std::size_t header_bytes = 12;
constexpr std::size_t chunk_header_bytes = 8;

std::string at_byte(std::size_t offset) { return "byte " + std::to_string(offset); }

// Returns as much of the file as the header says belongs to it.
std::string_view check_header(std::string_view bytes) {
  if (bytes.size() < header_bytes) throw ParseError(at_byte(bytes.size()), "the file is cut off inside its header");
  const auto version = load<std::uint32_t>(bytes, 4);
  if (version != 2)
    throw ParseError(at_byte(4),
                     io::unsupported("GLB version " + std::to_string(version) + " is not supported, only 2"));
  const auto length = load<std::uint32_t>(bytes, 8);
  if (length > bytes.size()) {
    throw ParseError(at_byte(bytes.size()),
                     "the file is cut off; its header promises " + std::to_string(length) + " bytes");
  }
  return bytes.substr(0, length);
}

GltfDocument open_binary(std::string_view whole_file) {
  const std::string_view bytes = check_header(whole_file);
  std::optional<std::string_view> text;
  std::optional<std::string_view> binary;
  for (std::size_t offset = header_bytes; offset + chunk_header_bytes <= bytes.size() && !(text && binary);) {
    const auto length = load<std::uint32_t>(bytes, offset);
    const std::string_view type = bytes.substr(offset + 4, 4);
    const std::string_view chunk = bytes.substr(offset + chunk_header_bytes, length);
    if (chunk.size() < length) {
      throw ParseError(at_byte(offset),
                       "a chunk of " + std::to_string(length) + " bytes is cut off by the end of the file");
    }
    if (type == "JSON" && !text) text = chunk;
    if (type == std::string_view("BIN\0", 4) && !binary) binary = chunk;
    offset += chunk_header_bytes + length;
  }
  if (!text) throw ParseError(at_byte(header_bytes), "there is no JSON chunk");
  return {parse_document(*text), binary};
}

void check_version(const JsonField& asset) {
  const JsonField version = asset["version"];
  if (version.text() != "2" && !version.text().starts_with("2.")) {
    version.fail(io::unsupported("glTF " + io::quote(version.text()) + " is not supported, only 2.0"));
  }
  const JsonField least = asset["minVersion"];
  if (least.text_or("2.0") != "2.0")
    least.fail(io::unsupported("glTF " + io::quote(least.text()) + " is not supported, only 2.0"));
}

}  // namespace

GltfDocument open_document(std::string_view bytes) {
  GltfDocument document = bytes.starts_with("glTF") ? open_binary(bytes) : GltfDocument{parse_document(bytes)};
  check_version(document.root()["asset"]);
  check_required_extensions(document.root()["extensionsRequired"]);
  return document;
}

}  // namespace surefoot::import
