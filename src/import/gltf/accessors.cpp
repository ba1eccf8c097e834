#include "import/gltf/accessors.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "import/gltf/bytes.hpp"
#include "io/text.hpp"

namespace surefoot::import {
namespace {

// The part of its view that holds `count` elements of `owner`, with the stride filled in.
BufferView elements_of(const JsonField& owner, std::uint64_t count, std::size_t element_size, const BufferView& view) {
  const std::uint64_t offset = owner["byteOffset"].whole_or(0);
  const std::size_t stride = view.stride == 0 ? element_size : view.stride;
  if (stride < element_size) {
    owner.fail("its elements of " + std::to_string(element_size) + " bytes do not fit its view's byteStride of " +
               std::to_string(stride));
  }
  if (count == 0) return {};
  const std::size_t size = view.bytes.size();
  if (offset + element_size > size || count - 1 > (size - offset - element_size) / stride) {
    owner.fail(std::to_string(count) + " elements from byte " + std::to_string(offset) + " reach beyond the " +
               std::to_string(size) + " bytes of its buffer view");
  }
  return {view.bytes.substr(offset), stride};
}

std::string_view packed_elements_of(const JsonField& owner, std::uint64_t count, std::size_t size, Buffers& buffers) {
  return elements_of(owner, count, size, {buffers.view(owner["bufferView"]).bytes}).bytes;
}

}  // namespace

ComponentEncoding::ComponentEncoding(const JsonField& owner) {
  const JsonField code = owner["componentType"];
  const std::uint64_t index = code.whole() - static_cast<std::uint64_t>(Type::int8);
  constexpr std::array<double, 7> units{127, 255, 32767, 65535, 2147483647, 4294967295, 0};
  if (index >= units.size()) code.fail(std::to_string(code.whole()) + " is not a known component type");
  type_ = static_cast<Type>(code.whole());
  if (owner["normalized"].flag()) unit_ = units[index];
}

std::size_t ComponentEncoding::size() const {
  if (type_ <= Type::uint8) return 1;
  return type_ <= Type::uint16 ? 2 : 4;
}

bool ComponentEncoding::holds_indices() const { return type_ != Type::float32 && unit_ == 0; }

double ComponentEncoding::dequantize(double stored) const {
  return unit_ == 0 ? stored : std::max(stored / unit_, -1.0);
}

double ComponentEncoding::read(std::string_view bytes, std::size_t offset) const {
  switch (type_) {
    case Type::int8:
      return dequantize(load<std::int8_t>(bytes, offset));
    case Type::uint8:
      return dequantize(load<std::uint8_t>(bytes, offset));
    case Type::int16:
      return dequantize(load<std::int16_t>(bytes, offset));
    case Type::uint16:
      return dequantize(load<std::uint16_t>(bytes, offset));
    case Type::int32:
      return dequantize(load<std::int32_t>(bytes, offset));
    case Type::uint32:
      return dequantize(load<std::uint32_t>(bytes, offset));
    case Type::float32:
      break;
  }
  return load<float>(bytes, offset);
}

Accessor::Accessor(const JsonField& accessor, std::size_t width, Buffers& buffers, ByteBudget& budget)
    : field_(accessor),
      encoding_(accessor),
      count_(accessor["count"].whole()),
      element_size_(width * encoding_.size()) {
  if (const JsonField view = accessor["bufferView"]) {
    dense_ = elements_of(accessor, count_, element_size_, buffers.view(view));
  }
  if (const JsonField sparse = accessor["sparse"]) read_sparse(sparse, buffers, budget);
}

void Accessor::read_sparse(const JsonField& sparse, Buffers& buffers, ByteBudget& budget) {
  const std::uint64_t count = sparse["count"].whole();
  const JsonField indices = sparse["indices"];
  const ComponentEncoding encoding(indices);
  if (!encoding.holds_indices()) indices["componentType"].fail("indices must be whole numbers");
  const std::string_view bytes = packed_elements_of(indices, count, encoding.size(), buffers);
  sparse_values_ = packed_elements_of(sparse["values"], count, element_size_, buffers);
  budget.spend(count * sizeof(std::uint32_t), sparse.path());
  for (std::size_t entry = 0; entry < count; ++entry) {
    const double element = encoding.read(bytes, entry * encoding.size());
    if (element < 0 || element >= static_cast<double>(count_)) {
      indices.fail("index " + io::format_number(element) + " is out of range: there are " + std::to_string(count_) +
                   " elements");
    }
    if (entry > 0 && element <= sparse_elements_.back()) {
      indices.fail("must rise, but entry " + std::to_string(entry) + " does not");
    }
    sparse_elements_.push_back(static_cast<std::uint32_t>(element));
  }
}

double Accessor::number(std::size_t element, std::size_t component) const {
  const std::size_t within = component * encoding_.size();
  const auto sparse = std::lower_bound(sparse_elements_.begin(), sparse_elements_.end(), element);
  double value = 0;
  if (sparse != sparse_elements_.end() && *sparse == element) {
    value = encoding_.read(sparse_values_, (sparse - sparse_elements_.begin()) * element_size_ + within);
  } else if (!dense_.bytes.empty()) {
    value = encoding_.read(dense_.bytes, element * dense_.stride + within);
  }
  if (!std::isfinite(value)) {
    field_.fail("element " + std::to_string(element) + " holds " + (std::isnan(value) ? "NaN" : "infinity") +
                ", not a finite number");
  }
  return value;
}

Vec3 Accessor::vector(std::size_t element) const {
  return {number(element, 0), number(element, 1), number(element, 2)};
}

const Accessor& Accessors::open(const JsonField& reference, std::size_t width) {
  const JsonField accessor = describe(reference);
  std::string wanted = "VEC" + std::to_string(width);
  if (width == 1) wanted = "SCALAR";
  if (width == 16) wanted = "MAT4";
  const JsonField type = accessor["type"];
  if (type.text() != wanted) {
    type.fail("must be " + wanted + " for " + reference.path() + ", not " + io::quote(type.text()));
  }
  return opened_.try_emplace(reference.whole(), accessor, width, buffers_, budget_).first->second;
}

std::vector<AttributeValue> Accessors::read(const JsonField& reference, std::span<const std::uint32_t> elements) {
  const std::string_view type = describe(reference)["type"].text();
  const std::size_t width = type == "VEC2" ? 2 : 3 + static_cast<std::size_t>(type == "VEC4");
  const Accessor& accessor = open(reference, width);
  if (!elements.empty() && elements.back() >= accessor.count()) {
    accessor.field().fail("has fewer elements than there are vertices");
  }
  std::vector<AttributeValue> values(elements.size());
  for (std::size_t i = 0; i < elements.size(); ++i) {
    for (std::size_t part = 0; part < width; ++part) values[i][part] = accessor.number(elements[i], part);
  }
  return values;
}

}  // namespace surefoot::import
