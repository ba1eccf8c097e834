#ifndef SUREFOOT_C_BASE_H
#define SUREFOOT_C_BASE_H

// Errors, memory, values and handles. surefoot.h has the rules for every function.

#include <stdbool.h>  // NOLINT(modernize-deprecated-headers): this is C.
#include <stddef.h>   // NOLINT(modernize-deprecated-headers)
#include <stdint.h>   // NOLINT(modernize-deprecated-headers)

#if defined(SUREFOOT_BUILDING_C_API) && defined(_WIN32)
#define SUREFOOT_API __declspec(dllexport)
#elif defined(SUREFOOT_BUILDING_C_API)
#define SUREFOOT_API __attribute__((visibility("default")))
#else
#define SUREFOOT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Errors

/// More may be added at the end.
typedef enum surefoot_status {
  SUREFOOT_OK,
  /// A pointer is null, or a handle is zero.
  SUREFOOT_ERROR_NULL,
  /// A handle or an object's id names nothing, or no longer does.
  SUREFOOT_ERROR_STALE,
  /// A `struct_size` is not one that this version knows.
  SUREFOOT_ERROR_SIZE,
  /// A number is not finite, or is out of its range.
  SUREFOOT_ERROR_VALUE,
  /// A level or a model could not be read.
  SUREFOOT_ERROR_FILE,
  /// The world or the character is a game's, and only the game changes it. Or the call came from a mode or a filter.
  SUREFOOT_ERROR_READ_ONLY,
  /// Memory ran out. This alone can leave the object half changed, and fit only to be destroyed.
  SUREFOOT_ERROR_MEMORY
} surefoot_status;

/// This thread's last error in UTF-8, such as "surefoot_world_add: world: is null". It lasts until the thread's next.
SUREFOOT_API const char* surefoot_error_text(void);

/// The kind of fault behind a status. More may be added at the end.
enum surefoot_code {
  SUREFOOT_CODE_NONE,
  /// An argument, or a value in a file, is out of its range or does not fit with the others.
  SUREFOOT_CODE_INVALID_VALUE,
  /// There is no such file.
  SUREFOOT_CODE_NOT_FOUND,
  SUREFOOT_CODE_CANNOT_READ,
  SUREFOOT_CODE_CANNOT_WRITE,
  /// A file does not follow its format.
  SUREFOOT_CODE_BAD_FORMAT,
  /// A file needs a version or a feature that this build lacks.
  SUREFOOT_CODE_UNSUPPORTED,
  /// The data is larger than a stated limit, or than the memory.
  SUREFOOT_CODE_OVER_LIMIT
};

/// The `surefoot_code` of this thread's last error.
SUREFOOT_API uint32_t surefoot_error_code(void);

/// Such as "0.1.0".
SUREFOOT_API const char* surefoot_version(void);

// ---- Memory

/// Returns null if there is no memory, and the call that needed it then gives `SUREFOOT_ERROR_MEMORY`. The alignment is
/// a power of two, up to 64.
typedef void* (*surefoot_allocate_callback)(void* user_data, size_t size, size_t alignment);
/// It gets the size and the alignment that the memory was allocated with.
typedef void (*surefoot_deallocate_callback)(void* user_data, void* memory, size_t size, size_t alignment);

/// Both callbacks may be called from any thread that uses the library. They must not call it.
typedef struct surefoot_allocator {
  uint32_t struct_size;
  surefoot_allocate_callback allocate;
  surefoot_deallocate_callback deallocate;
  void* user_data;
} surefoot_allocator;

/// The callbacks and `user_data` are kept. Null restores the standard allocator. Call it before any other thread uses
/// the library. It is an error while any of its memory is in use, as by a handle that has not been destroyed.
SUREFOOT_API surefoot_status surefoot_set_allocator(const surefoot_allocator* allocator);

// ---- Values

typedef struct surefoot_vec3 {
  double x, y, z;
} surefoot_vec3;

/// A quaternion of any length. All zero stands for no rotation.
typedef struct surefoot_rotation {
  double x, y, z, w;
} surefoot_rotation;

/// Scales, then rotates, then translates. A scale that is all zero stands for 1, so only the position has to be given.
typedef struct surefoot_transform {
  surefoot_vec3 position;
  surefoot_rotation rotation;
  surefoot_vec3 scale;
} surefoot_transform;

/// How something moves during one tick: its position in a straight line, while it turns steadily about that position.
typedef struct surefoot_movement {
  surefoot_transform from;
  /// Its scale must be that of `from`.
  surefoot_transform to;
  /// The whole turn: its direction is the axis and its length the angle. Zero stands for the shortest that fits.
  surefoot_vec3 turn;
} surefoot_movement;

/// Stands for no sensor, and for no object of a level.
#define SUREFOOT_NONE 0xffffffffu
/// One bit for each of 32 collision layers.
#define SUREFOOT_ALL_LAYERS 0xffffffffu

// ---- Handles

typedef struct surefoot_mesh {
  uintptr_t id;
} surefoot_mesh;

typedef struct surefoot_terrain {
  uintptr_t id;
} surefoot_terrain;

typedef struct surefoot_world {
  uintptr_t id;
} surefoot_world;

typedef struct surefoot_scratch {
  uintptr_t id;
} surefoot_scratch;

typedef struct surefoot_character {
  uintptr_t id;
} surefoot_character;

typedef struct surefoot_sensors {
  uintptr_t id;
} surefoot_sensors;

typedef struct surefoot_watcher {
  uintptr_t id;
} surefoot_watcher;

typedef struct surefoot_camera {
  uintptr_t id;
} surefoot_camera;

typedef struct surefoot_level {
  uintptr_t id;
} surefoot_level;

typedef struct surefoot_game {
  uintptr_t id;
} surefoot_game;

typedef struct surefoot_snapshot {
  uintptr_t id;
} surefoot_snapshot;

typedef struct surefoot_files {
  uintptr_t id;
} surefoot_files;

typedef struct surefoot_mode {
  uintptr_t id;
} surefoot_mode;

#ifdef __cplusplus
}
#endif

#endif
