// Floats in SIMD lanes, for the tests that rule out the children of a node and the triangles of a leaf. Highway
// compiles this file once for each instruction set, hence the unusual guard.

#if defined(SUREFOOT_MESH_LEAF_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUREFOOT_MESH_LEAF_INL
#undef SUREFOOT_MESH_LEAF_INL
#else
#define SUREFOOT_MESH_LEAF_INL
#endif

#include <hwy/highway.h>

#include "collision/mesh/leaf.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
inline namespace floats {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, MeshLeaf::most>;
using Floats = hn::Vec<FloatTag>;
using FloatMask = hn::Mask<FloatTag>;
using IntegerTag = hn::RebindToSigned<FloatTag>;
using Integers = hn::Vec<IntegerTag>;
inline constexpr FloatTag tag;
inline constexpr IntegerTag integer_tag;
inline constexpr std::size_t width = hn::MaxLanes(tag);

struct Floats3 {
  Floats x, y, z;
};

HWY_INLINE Floats all(float value) { return hn::Set(tag, value); }

HWY_INLINE unsigned bits_of(FloatMask mask) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return mask.raw;
#else
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return bytes[0];
#endif
}

/// The vertices from `first` on.
HWY_INLINE Floats3 vertex_lanes(const MeshLeaf& leaf, std::size_t first) {
  return {hn::LoadU(tag, leaf.coordinates(0) + first), hn::LoadU(tag, leaf.coordinates(1) + first),
          hn::LoadU(tag, leaf.coordinates(2) + first)};
}

/// The vertex indices of one corner of the triangles from `first` on.
HWY_INLINE Integers corner_indices(const MeshLeaf& leaf, std::size_t corner, std::size_t first) {
  const std::uint8_t* bytes = (corner < 2 ? leaf.first_two() : leaf.third()) + first;
  const Integers pairs = hn::PromoteTo(integer_tag, hn::LoadU(hn::Rebind<std::uint8_t, FloatTag>(), bytes));
  if (corner == 1) return hn::ShiftRight<MeshLeaf::Head::bits>(pairs);
  return hn::And(pairs, hn::Set(integer_tag, MeshLeaf::Head::mask));
}

/// Gathers from a table that has a float for each vertex of a leaf.
HWY_INLINE Floats pick(const float* values, Integers indices) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return hn::TableLookupLanes(hn::LoadU(tag, values), hn::IndicesFromVec(tag, indices));
#elif HWY_TARGET == HWY_AVX2
  // A register holds half of the table. The lowest three bits of an index pick a lane, and the fourth picks the half.
  const hn::Indices256<float> lane{indices.raw};
  return hn::IfNegativeThenElse(hn::BitCast(tag, hn::ShiftLeft<28>(indices)),
                                hn::TableLookupLanes(hn::LoadU(tag, values + width), lane),
                                hn::TableLookupLanes(hn::LoadU(tag, values), lane));
#else
  return hn::GatherIndex(tag, values, indices);
#endif
}

/// One corner of the triangles from `first` on, which is a multiple of the width.
HWY_INLINE Floats3 corner_lanes(const MeshLeaf& leaf, std::size_t corner, std::size_t first) {
  const Integers indices = corner_indices(leaf, corner, first);
  return {pick(leaf.coordinates(0), indices), pick(leaf.coordinates(1), indices), pick(leaf.coordinates(2), indices)};
}

}  // namespace floats
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
