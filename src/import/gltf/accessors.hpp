#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "import/gltf/buffers.hpp"
#include "import/gltf/geometry.hpp"
#include "surefoot/math.hpp"

namespace surefoot::import {

/// How one number is stored.
class ComponentEncoding {
 public:
  /// From an object with a componentType, and perhaps the normalized flag.
  explicit ComponentEncoding(const JsonField& owner);

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool holds_indices() const;
  /// The value that a stored number stands for.
  [[nodiscard]] double dequantize(double stored) const;
  [[nodiscard]] double read(std::string_view bytes, std::size_t offset) const;

 private:
  enum class Type : std::uint16_t { int8 = 5120, uint8, int16, uint16, int32, uint32, float32 };

  Type type_;
  /// What stands for 1 in a normalised integer, or else 0.
  double unit_ = 0;
};

/// A checked list of numbers or vectors, read in place.
class Accessor {
 public:
  Accessor(const JsonField& accessor, std::size_t width, Buffers& buffers, ByteBudget& budget);

  [[nodiscard]] const JsonField& field() const { return field_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] const ComponentEncoding& encoding() const { return encoding_; }

  /// These throw for a number that is not finite.
  [[nodiscard]] double number(std::size_t element, std::size_t component = 0) const;
  [[nodiscard]] Vec3 vector(std::size_t element) const;

 private:
  void read_sparse(const JsonField& sparse, Buffers& buffers, ByteBudget& budget);

  JsonField field_;
  ComponentEncoding encoding_;
  std::size_t count_;
  std::size_t element_size_;
  /// Empty where the elements are all zero.
  BufferView dense_;
  std::vector<std::uint32_t> sparse_elements_;
  std::string_view sparse_values_;
};

/// A document's accessors, each checked once.
class Accessors {
 public:
  Accessors(const JsonField& root, Buffers& buffers, ByteBudget& budget)
      : list_(root["accessors"]), buffers_(buffers), budget_(budget) {}

  /// The description of the accessor whose index `reference` holds. No data is touched.
  [[nodiscard]] JsonField describe(const JsonField& reference) const { return list_.at(reference.index_in(list_)); }

  /// That accessor, which must have `width` numbers in each element: 1 to 4, or 16 for a matrix.
  [[nodiscard]] const Accessor& open(const JsonField& reference, std::size_t width);

  /// Some elements, in rising order, of that accessor, which must hold vectors.
  [[nodiscard]] std::vector<AttributeValue> read(const JsonField& reference, std::span<const std::uint32_t> elements);

 private:
  JsonField list_;
  Buffers& buffers_;
  ByteBudget& budget_;
  std::map<std::size_t, Accessor> opened_;
};

}  // namespace surefoot::import
