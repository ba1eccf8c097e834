#ifndef SUREFOOT_H
#define SUREFOOT_H

// Surefoot for C99, and for any language that can call C. These rules hold for every function:
//
// - It returns a status. After an error nothing has changed, and `surefoot_error_text` says what was wrong.
// - A pointer may be null, or is kept, only where that is said. A number that is not finite is an error.
// - A handle is a number, not an address. One that is zero, or whose object was destroyed, is an error.
// - Set each `struct_size` to the size of its struct, also in one that is to be filled. Later versions may add fields
//   to those structs, and still take each earlier size, with defaults for the fields that it lacks. The structs without
//   one never change.
// - A list goes to your buffer, as far as it fits, and `count` is set to its whole length. With a capacity of 0, the
//   buffer may be null.
// - Any number of threads may read an object, and step characters in a world, while none changes or destroys it.
//
// Axes are right-handed with +Y up. Lengths are in any one unit, times in seconds and angles in degrees.

#include "surefoot/c/base.h"
#include "surefoot/c/camera.h"
#include "surefoot/c/character.h"
#include "surefoot/c/character_settings.h"
#include "surefoot/c/character_state.h"
#include "surefoot/c/debug_draw.h"
#include "surefoot/c/files.h"
#include "surefoot/c/level.h"
#include "surefoot/c/mesh.h"
#include "surefoot/c/modes.h"
#include "surefoot/c/queries.h"
#include "surefoot/c/sensors.h"
#include "surefoot/c/shapes.h"
#include "surefoot/c/snapshot.h"
#include "surefoot/c/terrain.h"
#include "surefoot/c/world.h"

#endif
