#pragma once

// All of surefoot::core.

#include "surefoot/allocator.hpp"
#include "surefoot/camera.hpp"
#include "surefoot/character.hpp"
#include "surefoot/character_settings.hpp"
#include "surefoot/clock.hpp"
#include "surefoot/crowd.hpp"
#include "surefoot/debug_draw.hpp"
#include "surefoot/math.hpp"
#include "surefoot/mesh.hpp"
#include "surefoot/modes.hpp"
#include "surefoot/notes.hpp"
#include "surefoot/passes.hpp"
#include "surefoot/result.hpp"
#include "surefoot/sensors.hpp"
#include "surefoot/shapes.hpp"
#include "surefoot/simd.hpp"
#include "surefoot/stops.hpp"
#include "surefoot/terrain.hpp"
#include "surefoot/world.hpp"
