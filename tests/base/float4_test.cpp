#include "base/float4.hpp"

#include <bit>
#include <limits>
#include <vector>

#include "support/cases.hpp"

namespace surefoot::tests {
namespace float4_test {

using Floats = std::array<float, 4>;

/// The bits of every lane of every operation. All NaNs count as one, since a compiler may choose their signs.
template <class Vector>
std::vector<std::int32_t> results(const Floats& first, const Floats& second) {
  const Vector a{first[0], first[1], first[2], first[3]};
  const Vector b{second[0], second[1], second[2], second[3]};
  const Vector limit = Vector{} + 1e9F;
  const std::array<Vector, 13> floats{-a,
                                      a + b,
                                      a - b,
                                      a * b,
                                      a / b,
                                      a * 0.3F + 2,
                                      1 / b,
                                      at_least(a, b),
                                      at_most(a, b),
                                      magnitude(a),
                                      blend(a < 0, a, b),
                                      shuffle<3, 2, 5, 3>(a, b),
                                      shuffle<0, 7, 1, 4>(a, b)};
  std::vector<std::int32_t> bits;
  for (std::size_t lane = 0; lane < 4; ++lane) {
    for (const Vector& vector : floats) {
      const float value = vector[lane];
      bits.push_back(std::isnan(value) ? -1 : std::bit_cast<std::int32_t>(value));
    }
    bits.push_back((a < b)[lane]);
    bits.push_back(truncated(at_most(at_least(a, -limit), limit))[lane]);
  }
  return bits;
}

TEST(PlainFloat4, GivesTheSameBitsAsTheVectorExtensions) {
  using Limits = std::numeric_limits<float>;
  const std::array awkward{
      0.0F, -0.0F, 1.0F, -1.5F, Limits::denorm_min(), Limits::max(), -Limits::infinity(), Limits::quiet_NaN()};
  Random random(1);
  const auto draw = [&] {
    return random.chance(0.4) ? awkward[random.below(awkward.size())] : static_cast<float>(random.between(-40, 40));
  };
  for (int trial = 0; trial < 5000; ++trial) {
    const Floats a{draw(), draw(), draw(), draw()};
    const Floats b{draw(), draw(), draw(), draw()};
    ASSERT_EQ(results<PlainFloat4>(a, b), results<SimdFloat4>(a, b)) << "trial " << trial;
  }
}

TEST(PlainFloat4, NumbersTheLanesOfAShuffleAcrossBothVectors) {
  EXPECT_EQ((shuffle<3, 4, 0, 7>(PlainFloat4{0, 1, 2, 3}, PlainFloat4{4, 5, 6, 7}).lanes), (Floats{3, 4, 0, 7}));
}

}  // namespace float4_test
}  // namespace surefoot::tests
