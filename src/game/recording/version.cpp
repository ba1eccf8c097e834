#include "surefoot/recording.hpp"

namespace surefoot {

// Raise it with any change that makes some level and input play differently, and then run scripts/goldens.
std::uint32_t simulation_version() { return 2; }

}  // namespace surefoot
