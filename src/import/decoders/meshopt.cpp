#include "import/gltf/meshopt.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <meshoptimizer.h>

#include "import/gltf/bytes.hpp"
#include "io/errors.hpp"
#include "io/text.hpp"
#include "surefoot/math.hpp"

// The library asserts on a bad stride or count, so they are all checked here first. Its octahedral and quaternion
// filters round differently on each instruction set, so those two are done here.

namespace surefoot::import {
namespace {

using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);

// The densest code there is spends two bits on 256 bytes.
constexpr std::uint64_t greatest_expansion = 1024;

void require_stride(const JsonField& compression, bool is_right, const std::string& rule) {
  if (!is_right) compression["byteStride"].fail("must be " + rule);
}

Decoder decoder_for(const JsonField& compression, std::uint64_t count, std::uint64_t stride) {
  const std::string_view mode = compression["mode"].text();
  if (mode == "ATTRIBUTES") {
    require_stride(compression, stride > 0 && stride <= 256 && stride % 4 == 0, "a multiple of 4, from 4 to 256");
    return meshopt_decodeVertexBuffer;
  }
  if (mode != "TRIANGLES" && mode != "INDICES") compression["mode"].fail(io::quote(mode) + " is not a known mode");
  require_stride(compression, stride == 2 || stride == 4, "2 or 4 for indices");
  if (mode == "INDICES") return meshopt_decodeIndexSequence;
  if (count % 3 != 0) compression["count"].fail("must be a multiple of 3 for triangles");
  return meshopt_decodeIndexBuffer;
}

template <class Integer>
Integer to_normalized(double share) {
  return static_cast<Integer>(std::lround(std::clamp(share, -1.0, 1.0) * std::numeric_limits<Integer>::max()));
}

// The first two numbers place a point on an unfolded octahedron, whose size is the third.
template <class Integer>
std::array<Integer, 4> from_octahedral(const std::array<Integer, 4>& code) {
  Vec3 point{static_cast<double>(code[0]), static_cast<double>(code[1]), static_cast<double>(code[2])};
  point.z -= std::abs(point.x) + std::abs(point.y);
  const double fold = std::max(-point.z, 0.0);
  point.x -= std::copysign(fold, point.x);
  point.y -= std::copysign(fold, point.y);
  const Vec3 unit = normalized(point);
  return {to_normalized<Integer>(unit.x), to_normalized<Integer>(unit.y), to_normalized<Integer>(unit.z), code[3]};
}

// The largest component is left out. The last number holds its index in its low two bits, and the scale above them.
std::array<std::int16_t, 4> from_three_smallest(const std::array<std::int16_t, 4>& code) {
  const double scale = std::sqrt(0.5) / (code[3] | 3);
  const Vec3 rest{code[0] * scale, code[1] * scale, code[2] * scale};
  const std::array parts{std::sqrt(std::max(1 - dot(rest, rest), 0.0)), rest.x, rest.y, rest.z};
  std::array<std::int16_t, 4> rotation{};
  for (int part = 0; part < 4; ++part) rotation[(code[3] + part) & 3] = to_normalized<std::int16_t>(parts[part]);
  return rotation;
}

template <class Element>
void convert_each(std::string& bytes, Element (*convert)(const Element&)) {
  for (std::size_t offset = 0; offset < bytes.size(); offset += sizeof(Element)) {
    const Element element = convert(load<Element>(bytes, offset));
    std::memcpy(&bytes[offset], &element, sizeof element);
  }
}

void apply_filter(const JsonField& compression, std::size_t stride, std::string& bytes) {
  const std::string_view filter = compression["filter"].text_or("NONE");
  if (filter == "OCTAHEDRAL") {
    require_stride(compression, stride == 4 || stride == 8, "4 or 8 for the octahedral filter");
    if (stride == 4) convert_each(bytes, from_octahedral<std::int8_t>);
    if (stride == 8) convert_each(bytes, from_octahedral<std::int16_t>);
  } else if (filter == "QUATERNION") {
    require_stride(compression, stride == 8, "8 for the quaternion filter");
    convert_each(bytes, from_three_smallest);
  } else if (filter == "EXPONENTIAL") {
    require_stride(compression, stride % 4 == 0, "a multiple of 4 for the exponential filter");
    meshopt_decodeFilterExp(bytes.data(), bytes.size() / stride, stride);
  } else if (filter != "NONE") {
    compression["filter"].fail(io::unsupported(io::quote(filter) + " is not a supported filter"));
  }
}

}  // namespace

std::optional<std::string> decode_meshopt(const JsonField& compression, std::string_view packed, ByteBudget& budget) {
  if (compression["filter"].text_or("") == "COLOR") return std::nullopt;
  const std::uint64_t count = compression["count"].whole();
  const std::uint64_t stride = compression["byteStride"].whole();
  const Decoder decode = decoder_for(compression, count, stride);
  if (count * stride > packed.size() * greatest_expansion) {
    compression["count"].fail(std::to_string(count) + " elements cannot come from " + std::to_string(packed.size()) +
                              " compressed bytes");
  }
  budget.spend(count * stride, compression.path());
  std::string bytes(count * stride, '\0');
  const int status =
      decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()), packed.size());
  constexpr int unknown_version = -1;
  if (status == unknown_version) return std::nullopt;
  if (status != 0) compression.fail("the compressed data is damaged or cut off");
  apply_filter(compression, stride, bytes);
  return bytes;
}

}  // namespace surefoot::import
