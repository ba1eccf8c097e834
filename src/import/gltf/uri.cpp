#include "import/gltf/uri.hpp"

#include <cstdint>
#include <optional>

#include "import/external_files.hpp"
#include "import/gltf/document.hpp"
#include "io/text.hpp"

namespace surefoot::import {
namespace {

std::optional<std::uint32_t> base64_digit(char letter) {
  if (letter >= 'A' && letter <= 'Z') return letter - 'A';
  if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
  if (letter >= '0' && letter <= '9') return letter - '0' + 52;
  if (letter == '+' || letter == '-') return 62;
  if (letter == '/' || letter == '_') return 63;
  return std::nullopt;
}

std::string base64_decoded(std::string_view text, const JsonField& uri) {
  text = text.substr(0, text.find_last_not_of("= \r\n") + 1);
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t bits = 0;
  std::uint32_t bit_count = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || text[at] == '\r') continue;
    const std::optional<std::uint32_t> digit = base64_digit(text[at]);
    if (!digit) uri.fail(io::quote(text.substr(at, 1)) + " at " + std::to_string(at) + " in the data is not base64");
    bits = (bits << 6U) | *digit;
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes += static_cast<char>(bits >> bit_count);
  }
  return bytes;
}

std::string read_data_uri(const JsonField& uri) {
  const std::string_view text = uri.text();
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) uri.fail("a data: URI needs a comma before its data");
  std::string data = percent_decoded(text.substr(comma + 1));
  if (io::lower_case(text.substr(0, comma)).ends_with(";base64")) return base64_decoded(data, uri);
  return data;
}

bool is_data_uri(const JsonField& uri) { return io::lower_case(uri.text().substr(0, 5)) == "data:"; }

}  // namespace

std::string read_uri(const JsonField& uri, const ImportOptions& options, ByteBudget& budget) {
  if (is_data_uri(uri)) return read_data_uri(uri);
  return read_external_file(uri.text(), uri.path(), options.folder, options, budget).bytes;
}

std::vector<std::filesystem::path> list_gltf_buffers(std::string_view bytes, const ImportOptions& options) {
  const GltfDocument document = open_document(bytes);
  const JsonField buffers = document.root()["buffers"];
  std::vector<std::filesystem::path> files;
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    const JsonField uri = buffers.at(index)["uri"];
    if (!uri || is_data_uri(uri)) continue;
    if (const auto file = locate_external_file(uri.text(), options)) files.push_back(*file);
  }
  return files;
}

}  // namespace surefoot::import
