#pragma once

#include <cstdint>
#include <memory>

#include "stage/mode.hpp"

namespace surefoot::game {

[[nodiscard]] std::unique_ptr<Mode> make_burrow_mode(std::uint64_t seed);

}  // namespace surefoot::game
