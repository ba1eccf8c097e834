#pragma once

#include <cstdint>
#include <memory>

#include "viewer/scene/mode.hpp"

namespace surefoot::viewer {

[[nodiscard]] std::unique_ptr<Mode> make_burrow_mode(std::uint64_t seed);

}  // namespace surefoot::viewer
