#ifndef SUREFOOT_C_SNAPSHOT_H
#define SUREFOOT_C_SNAPSHOT_H

// Saving and restoring state. surefoot.h has the rules for every function.

#include "surefoot/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A snapshot has room for one game, one character, one watcher and one camera, without their settings. Use it again
/// and again: only its first use allocates. It is an error to restore what it does not hold.
SUREFOOT_API surefoot_status surefoot_snapshot_create(surefoot_snapshot* snapshot);
SUREFOOT_API surefoot_status surefoot_snapshot_destroy(surefoot_snapshot snapshot);

SUREFOOT_API surefoot_status surefoot_game_save(surefoot_game game, surefoot_snapshot snapshot);
/// Takes a snapshot of any game of the same level. A level whose objects have other names or places is another.
SUREFOOT_API surefoot_status surefoot_game_restore(surefoot_game game, surefoot_snapshot snapshot);
SUREFOOT_API surefoot_status surefoot_character_save(surefoot_character character, surefoot_snapshot snapshot);
SUREFOOT_API surefoot_status surefoot_character_restore(surefoot_character character, surefoot_snapshot snapshot);
SUREFOOT_API surefoot_status surefoot_watcher_save(surefoot_watcher watcher, surefoot_snapshot snapshot);
/// Takes a snapshot of any watcher of the same sensors. It ends a sweep.
SUREFOOT_API surefoot_status surefoot_watcher_restore(surefoot_watcher watcher, surefoot_snapshot snapshot);
SUREFOOT_API surefoot_status surefoot_camera_save(surefoot_camera camera, surefoot_snapshot snapshot);
SUREFOOT_API surefoot_status surefoot_camera_restore(surefoot_camera camera, surefoot_snapshot snapshot);

#ifdef __cplusplus
}
#endif

#endif
