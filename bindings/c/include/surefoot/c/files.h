#ifndef SUREFOOT_C_FILES_H
#define SUREFOOT_C_FILES_H

// A game's own source of files. surefoot.h has the rules for every function.

#include "surefoot/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Points `bytes` and `size` at a whole file and returns `SUREFOOT_CODE_NONE`, or else returns another `surefoot_code`,
/// such as `SUREFOOT_CODE_NOT_FOUND`. The path is UTF-8 with forward slashes, and "a/../b" has been shortened to "b".
typedef uint32_t (*surefoot_read_callback)(void* user_data, const char* path, const void** bytes, size_t* size);
/// Follows each read that succeeded, once the bytes have been copied.
typedef void (*surefoot_release_callback)(void* user_data, const void* bytes);

/// A source of files other than the disk, such as your own archives. `release` and `user_data` may be null. All three
/// are kept until the source, and every level that uses it, is destroyed. They are called on the thread that loads.
SUREFOOT_API surefoot_status surefoot_files_create(surefoot_read_callback read, surefoot_release_callback release,
                                                   void* user_data, surefoot_files* files);
SUREFOOT_API surefoot_status surefoot_files_destroy(surefoot_files files);

#ifdef __cplusplus
}
#endif

#endif
