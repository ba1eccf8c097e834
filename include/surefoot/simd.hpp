#pragma once

namespace surefoot {

/// The instruction set that the kernels run on here, such as "AVX2". Every one gives the same bits.
[[nodiscard]] const char* simd_target();

}  // namespace surefoot
